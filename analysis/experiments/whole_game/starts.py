"""Lists for a search to start from. The ratings propose them, so that they reach every faction and many shapes."""

import random
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from analysis.experiments.pairs import PairPlayer
from analysis.experiments.whole_game.random_lists import RandomLists
from analysis.experiments.whole_game.survey import Survey
from simcore.contract.cards import Lineup
from simcore.errors import InputError

_LEANINGS = (1.5, 3.0)
_CANDIDATES, _FEWEST_GAMES_EACH = 120, 40
_OPPONENTS = 8
_REDUCTION = 5


def starting_lists(
    survey: Survey, side: int, known: Sequence[Lineup], count: int, games: int, player: PairPlayer, dice: random.Random
) -> list[Lineup]:
    """The best one of each faction, or in a game without factions the best `count`. It plays at most `games`."""
    setup, builder = survey.setup, survey.builder
    kinds = [RandomLists(setup, survey.worths.favour(each), builder) for each in _LEANINGS]
    number = min(_CANDIDATES, max(count, len(builder.factions()), games // 2 // _FEWEST_GAMES_EACH))
    lists = [
        *known,
        *(_proposed(kinds[place % len(kinds)], side, place // len(kinds), dice) for place in range(number)),
    ]
    opponents = [kinds[-1].drawn(1 - side, dice) for _ in range(_OPPONENTS)]
    for kept in (max(count, len(lists) // _REDUCTION), count):
        if each := games // 2 // len(lists) // _OPPONENTS:
            pairs = ((other, own) if side else (own, other) for own in lists for other in opponents)
            results = player.play(setup, pairs, each)
            scores = (1 - 2 * side) * (results.scores + results.margins).reshape(len(lists), -1).mean(axis=1)
            lists = [lists[place] for place in np.argsort(-scores, kind="stable").tolist()]
        groups = [[each for each in lists if builder.main_faction(each) == name] for name in builder.factions()]
        lists = [each for group in groups for each in group[: kept // count]] or lists[:kept]
    return lists


def _proposed(kind: RandomLists, side: int, number: int, dice: random.Random) -> Lineup:
    """The factions take turns."""
    builder = kind.builder
    factions, lineup = builder.factions(), kind.drawn(side, dice)
    for _ in range(4 * len(factions)):
        if builder.main_faction(lineup) != factions[number % len(factions)]:
            lineup = kind.drawn(side, dice)
    with suppress(InputError):
        return builder.editor.build(builder.reshaped(lineup, dice), lineup)
    return lineup
