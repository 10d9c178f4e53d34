"""Lists for a search to start from. The ratings propose them, so that they reach every faction and many shapes."""

import random
from collections.abc import Sequence
from contextlib import suppress

from analysis.experiments.pairs import PairPlayer
from analysis.experiments.whole_game.mixes import Mix, distinct
from analysis.experiments.whole_game.racing import MEETINGS, Trial
from analysis.experiments.whole_game.random_lists import RandomLists
from analysis.experiments.whole_game.survey import Survey
from simcore.contract.cards import Lineup
from simcore.errors import InputError

_LEANINGS = (1.5, 3.0)
_FASHION = 3.0
"""The favour that a card gains from being in its side's mix."""
_CANDIDATES, _FEWEST_GAMES_EACH = 120, 24
_REDUCTION = 4
_FROM_THE_MIX = 12


def starting_lists(
    survey: Survey, side: int, known: Sequence[Lineup], count: int, games: int, player: PairPlayer, dice: random.Random
) -> list[Lineup]:
    """The best one of each faction, or in a game without factions the best `count`. It plays at most `games`."""
    setup, builder = survey.setup, survey.builder
    kinds = [RandomLists(setup, survey.worths.favour(each), builder) for each in _LEANINGS]
    lists = [*known, *_proposals(kinds, side, max(count, len(builder.factions())), games, dice)]
    trial = Trial(setup, builder, side, [(kinds[-1].drawn(1 - side, dice), 1.0) for _ in range(MEETINGS)], player, dice)
    groups = [[each for each in lists if builder.main_faction(each) == name] for name in builder.factions()]
    if any(groups):
        return [best for group in groups for best in _best(trial, group, 1, games * len(group) // len(lists))]
    return _best(trial, lists, count, games)


def restarting_list(survey: Survey, own: Mix, trial: Trial, games: int) -> Lineup:
    """A new list that does well in the trial. It may have the cards of its side's mix, but not their arrangement."""
    favours = [survey.worths.favour(each) for each in _LEANINGS]
    fashion = {card.id for lineup, _ in own for card in lineup.cards}
    favours.append({card: favour + _FASHION * (card in fashion) for card, favour in favours[0].items()})
    kinds = [RandomLists(survey.setup, favour, survey.builder) for favour in favours]
    return _best(trial, _proposals(kinds, trial.side, 1, games, trial.dice), 1, games)[0]


def best_of_the_mix(survey: Survey, own: Mix, trial: Trial, games: int) -> Lineup:
    """Of a few of its lists, so that each restart is likely to take another."""
    lists = [lineup for lineup, _ in own]
    return _best(trial, trial.dice.sample(lists, min(len(lists), _FROM_THE_MIX)), 1, games)[0]


def _best(trial: Trial, lists: Sequence[Lineup], count: int, games: int) -> list[Lineup]:
    lists = distinct(trial.builder, lists)
    stages = [max(count + 1, len(lists) // _REDUCTION**power) for power in (1, 2)]
    return trial.winners(lists, [*stages, count], games)


def _proposals(kinds: Sequence[RandomLists], side: int, fewest: int, games: int, dice: random.Random) -> list[Lineup]:
    number = min(_CANDIDATES, max(fewest, games // 3 // _FEWEST_GAMES_EACH))
    return [_proposed(kinds[place % len(kinds)], side, place // len(kinds), dice) for place in range(number)]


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
