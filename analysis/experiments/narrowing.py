"""What an edit of the cards does, in estimates that come at once and then narrow."""

import random
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from analysis.execution.context import RunContext
from analysis.experiments.pairs import PairPlayer, games_a_pair
from analysis.experiments.trials import Comparison, games_a_row, of_setup, run_trial
from analysis.experiments.whole_game.mixes import rebuilt
from analysis.experiments.whole_game.random_lists import RandomLists
from analysis.specs.setup import Setup
from analysis.stats.intervals import CONFIDENCE
from analysis.stats.paired import Estimate, Pairs, mean_of
from simcore.contract.cards import Card

_FIRST_SECONDS, _LAST_SECONDS = 0.05, 3
_FEWEST_PAIRS = 8


def _stages(setup: Setup) -> Iterator[range]:
    """Each doubles the games so far. They end at a number that is fixed in advance, so the last interval holds."""
    stops, last = [0, games_a_row(setup, None, _FIRST_SECONDS)], games_a_row(setup, None, _LAST_SECONDS)
    while stops[-1] < last:
        stops.append(min(last, 2 * stops[-1]))
    return (range(*each) for each in pairwise(stops))


def in_the_match(before: Setup, after: Setup, context: RunContext) -> Iterator[Comparison]:
    total = Pairs()
    for games in _stages(after):
        total.join(run_trial([of_setup(lambda: before), of_setup(lambda: after)], games, context)[1])
        yield Comparison("after", total, 1)


def for_its_holder(before: Setup, after: Setup, card: Card, context: RunContext) -> Iterator[tuple[Estimate, int]]:
    """For a card that neither list has: what the edit adds to the score of random lists with it, and the games."""
    lists, dice, player = RandomLists(after), random.Random(after.seed), PairPlayer(context)
    side, editor, each, gains = lists.side_with(card), before.editor(), games_a_pair(after) // 4 + 1, list[float]()
    for games in _stages(after) if side is not None else ():
        assert side is not None
        drawn = (
            (lists.holding([card], side, dice), lists.drawn(1 - side, dice))
            for _ in range(max(_FEWEST_PAIRS, len(games) // each))
        )
        rows = [(old, new, other) for new, other in drawn if new and (old := rebuilt(editor, new))]
        if not rows:
            return
        variants = [(after, [(row[version], row[-1])[:: 1 - 2 * side] for row in rows]) for version in range(2)]
        old_results, new_results = player.play_alike(variants, each)
        gains += ((1 - 2 * side) * (new_results.scores - old_results.scores)).tolist()
        yield mean_of(np.array(gains), len(gains) * each, CONFIDENCE), len(gains) * each
