"""Tries what a search picked with stronger players, since it may only exploit the heuristic's habits."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from analysis.execution.context import RunContext
from analysis.execution.playing import compiled_match
from analysis.experiments.field import Field
from analysis.experiments.trials import Comparison, Variant, run_trial
from analysis.files.policies import SIMULATIONS, expert_of, searching
from analysis.specs.setup import Setup
from simcore.contract.game import Game
from simcore.players.player import Player

SIMULATIONS_TO_CHECK = 30
_DEEPER = 4
_SHARE_OF_BUDGET = 0.2
_FEWEST_GAMES = 100
"""With fewer, the check could show nothing."""
_ENOUGH_GAMES = 10_000
"""To know a win rate within a point, or a paired change in half of them within about two."""
_BUDGET_FOR_ONE_OF_THOSE = 10


def with_stronger(setup: Setup) -> Setup:
    return setup.with_players(*(_stronger(setup.game, player) for player in setup.players))


def _stronger(game: Game, player: Player) -> Player:
    """The expert if there is one, and otherwise a search. A search gets several times the simulations."""
    if player.simulations:
        simulations = min(SIMULATIONS.high, player.simulations * _DEEPER)
        name = player.name.replace(str(player.simulations), str(simulations), 1)
        return replace(player, name=name, simulations=simulations)
    return (not player.has_learned and expert_of(game)) or searching(player, SIMULATIONS_TO_CHECK)


def games_to_check(stronger: Setup, effort: float, budget: int) -> int:
    """Those that `effort` buys. Experts are quick, so they play enough to conclude unless the whole budget is small."""
    games = int(effort / stronger.effort)
    if any(player.simulations for player in stronger.players):
        return games
    return min(max(games, min(_ENOUGH_GAMES, budget // _BUDGET_FOR_ONE_OF_THOSE)), 4 * _ENOUGH_GAMES)


def with_stronger_players(setup: Setup, budget: int) -> tuple[Setup, int] | None:
    """The set-up with stronger players on both sides, and the games that they are to play."""
    stronger = with_stronger(setup)
    games = games_to_check(stronger, budget * _SHARE_OF_BUDGET * setup.effort, budget)
    searches = any(player.simulations for player in setup.players)
    return (stronger, games) if games >= _FEWEST_GAMES and not searches else None


def stronger_check(
    against: Field, budget: int, context: RunContext, variants: Callable[[Field], Sequence[Variant]]
) -> tuple[str, Comparison] | None:
    """The stronger player's name, and the second variant against the first. Both are made for the stronger field."""
    if (stronger := with_stronger_players(against.base, budget)) is None:
        return None
    against, games = replace(against, base=stronger[0]), stronger[1] // 2
    compiled_match(against.setup(), context)
    with context.progress.track("Checking with stronger players", 2 * games) as shown:
        _, pairs = run_trial(variants(against), range(games), context, shown)
    return " and ".join(dict.fromkeys(against.base.policies)), Comparison("after", pairs, 1)
