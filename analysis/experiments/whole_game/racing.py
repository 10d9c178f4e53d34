"""Plays lists of one side against a mix, with the same luck for each, and picks the best."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from analysis.experiments.meetings import Pair
from analysis.experiments.pairs import PairPlayer, PairResults
from analysis.experiments.whole_game.mixes import Mix, in_proportion
from analysis.specs.setup import Setup
from analysis.stats.equilibrium import Numbers
from analysis.stats.paired import SCORE
from simcore.cards.building import ListBuilder
from simcore.contract.cards import Lineup
from simcore.contract.status import Outcome

MEETINGS = 8
"""A list meets at least this many opponents, picked from the mix in proportion to their shares."""
_MOST_MEETINGS = 64
_MARGIN_WORTH = 0.25


@dataclass(frozen=True)
class Trial:
    setup: Setup
    builder: ListBuilder
    side: int
    against: Mix
    player: PairPlayer
    dice: random.Random
    margin_worth: float = _MARGIN_WORTH
    """The margin counts a little, so that a side which never wins can still tell its lists apart."""

    def opponents(self, count: int) -> list[Lineup]:
        places = in_proportion([share for _, share in self.against], count, self.dice)
        return [self.against[place][0] for place in self.dice.sample(places, count)]

    def pairs(self, lineup: Lineup, opponents: Sequence[Lineup]) -> list[Pair]:
        met = zip(cycle(self.builder.images(lineup)), opponents)
        return [(other, own) if self.side else (own, other) for own, other in met]

    def scores(self, results: PairResults, games: int) -> Numbers:
        """By pair."""
        own_wins = Outcome.SECOND_SIDE_WINS if self.side else Outcome.FIRST_SIDE_WINS
        points = results.counts[:, own_wins] + results.counts[:, Outcome.DRAW] * SCORE[Outcome.DRAW]
        return np.asarray(points / games + self.margin_worth * (1 - 2 * self.side) * results.margins)

    def winners(self, lists: Sequence[Lineup], kept: Sequence[int], games: int) -> list[Lineup]:
        """The best first, from a race of at most `games`. `kept` is how many go on after each stage."""
        totals, left = np.zeros(len(lists)), list(range(len(lists)))
        for count in kept:
            a_list = games // len(kept) // max(1, len(left))
            if len(left) > count and (meetings := min(_MOST_MEETINGS, a_list // MEETINGS * MEETINGS)):
                opponents, each = self.opponents(meetings), a_list // meetings
                variants = [(self.setup, self.pairs(lists[place], opponents)) for place in left]
                totals[left] += [self.scores(own, each).sum() * each for own in self.player.play_alike(variants, each)]
            left = sorted(left, key=lambda place: -totals[place])[:count]
        return [lists[place] for place in left]
