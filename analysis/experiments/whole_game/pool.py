"""The set-up of a study of the whole game: who plays, how many games, and the lists that it may start from."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import repeat

from analysis.experiments.field import renamed, unseated_lineups
from analysis.experiments.pairs import games_in
from analysis.experiments.whole_game.random_lists import RandomLists
from analysis.files.cards.tables import shipped_cards
from analysis.files.changes import read_rules
from analysis.files.lists.opening import open_lists
from analysis.files.policies import expert_of
from analysis.specs.options import MOST_GAMES, MatchOptions, WholeGameOptions
from analysis.specs.setup import SEATS, Setup, prepare_unseated, read_lineups
from simcore.contract.cards import Lineup
from simcore.contract.game import Game
from simcore.errors import InputError, ignore_warning, warnings_to

LEAST_GAMES = 200
"""Of a study. With fewer, some of its steps would play none."""


@dataclass(frozen=True)
class Pool:
    setup: Setup
    """Its lists are random ones."""
    given: Sequence[Lineup]
    budget: int
    most_games: int
    """For any one figure that is confirmed."""


def read_pool(options: WholeGameOptions) -> Pool:
    setup, given = pool_setup(options)
    budget = budget_of(setup, options.budget, options.minutes or options.usual_minutes)
    return Pool(setup, given, budget, options.games or MOST_GAMES)


def budget_of(setup: Setup, budget: int | None, minutes: float) -> int:
    if budget is not None and budget < LEAST_GAMES:
        raise InputError(f"--budget: {budget:,} is too small. Give {LEAST_GAMES} or more")
    return budget or max(LEAST_GAMES, games_in(setup, minutes))


def pool_setup(options: MatchOptions) -> tuple[Setup, list[Lineup]]:
    """With the lists that were given. The expert plays, unless the options name a policy."""
    setup, files = prepare_unseated(options)
    game = setup.game
    if not game.default_lists:
        raise InputError(
            f"{game.name} is played without lists, and this study is about the lists that can be built. "
            "Ask verdict whether it is fair, impact what its parts are worth, or compare what a change does"
        )
    setup = setup if options.policy else with_experts(setup)
    given = unseated_lineups(setup, files) if options.lists else []
    usual = usual_shapes(game)
    shapes = (given * 2)[:2] if given and usual[0].side is None else usual
    return with_random_lists(setup.with_lineups(*shapes)), given


def with_experts(setup: Setup) -> Setup:
    """If the game has them."""
    return setup.with_players(expert, expert) if (expert := expert_of(setup.game)) else setup


def usual_shapes(game: Game) -> tuple[Lineup, ...]:
    """The default lists as they are shipped. The user's cards or rules may have made them illegal."""
    with warnings_to(ignore_warning):
        return read_lineups(game, open_lists(game, ()), shipped_cards(game), read_rules(game, ()), repeat(None))


def with_random_lists(setup: Setup) -> Setup:
    """Raises an InputError if the cards and rules allow none."""
    pair = RandomLists(setup).pair(random.Random(0))
    plain = (replace(each, source=replace(each.source, origin="a random list", about="")) for each in pair)
    return replace(setup.with_lineups(*map(renamed, plain, SEATS)), list_arguments=setup.game.default_lists)


def is_a_mirror(setup: Setup) -> bool:
    """The sides are alike, so neither can be favoured."""
    return not setup.game.side_names and setup.players[0] == setup.players[1]


def differs_only_by_seat(setup: Setup) -> bool:
    """One side may be favoured, though either may bring any list."""
    return not is_a_mirror(setup) and setup.lineups[0].side is None
