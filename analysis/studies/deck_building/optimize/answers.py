"""Adds to a field the lists that its players would bring, once they know what they are to meet."""

import random
from dataclasses import replace

import numpy as np

from analysis.experiments.field import Field, Seat, renamed
from analysis.experiments.pairs import PairPlayer
from analysis.experiments.whole_game.mixes import Mix, counts_between
from analysis.experiments.whole_game.responses import ResponseSearch
from analysis.experiments.whole_game.survey import Survey
from analysis.stats.paired import HALVES, mean_points
from simcore.contract.cards import Lineup

_CHOOSING_SHARE = 0.05


class Answers:
    def __init__(self, against: Field, survey: Survey, player: PairPlayer) -> None:
        self._given, self._survey, self._player = against, survey, player
        self._side, self._dice = 1 - against.side, random.Random(f"answers {against.base.seed}")
        self._search: ResponseSearch | None = None
        self.lists = list[Lineup]()

    def answer(self, own: Lineup, games: int) -> Field:
        """The field with one more answer. Together, the answers are met as often as the opponents that were given."""
        setup, choosing = self._survey.setup, int(games * _CHOOSING_SHARE)
        if self._search is None:
            self._search = ResponseSearch(self._survey.builder, self._hardest(own, choosing), self._side, self._dice)
        mixes = self._seated(own, self._search.best)
        self._search.improve(setup, self._survey.worths, mixes, games - choosing, self._player)
        self.lists.append(renamed(self._search.best, f"answer-{len(self.lists) + 1}"))
        share = sum(seat.share for seat in self._given.seats) / len(self.lists)
        return replace(self._given, seats=(*self._given.seats, *(Seat(e, 1 - self._side, share) for e in self.lists)))

    def _seated(self, own: Lineup, opponent: Lineup) -> list[Mix]:
        return [[(each, 1.0)] for each in Seat(opponent, 1 - self._side, 1).seated(own)]

    def _hardest(self, own: Lineup, games: int) -> Lineup:
        setup, opponents = self._survey.setup, [seat.opponent for seat in self._given.seats]
        counts = (counts_between(setup, self._seated(own, e), games // len(opponents), self._player) for e in opponents)
        return opponents[int(np.argmax([abs(self._side - mean_points(each, HALVES)) for each in counts]))]
