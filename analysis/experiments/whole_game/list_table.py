"""The table of the lists that a search has in the running: which cells get games, and the mixes that it gives."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analysis.experiments.cross_play import CrossTable
from analysis.experiments.pairs import PairPlayer
from analysis.experiments.whole_game.mixes import Mix
from analysis.specs.setup import Setup
from analysis.stats.equilibrium import Numbers, nearest_unbeaten, steady_equilibrium
from simcore.cards.building import ListBuilder
from simcore.contract.cards import Lineup

_TOP_UPS, _CELLS_TOPPED_UP = 3, 0.1


@dataclass(frozen=True)
class Width:
    """How many lists a search keeps, and what it spends on telling them apart."""

    lists_kept: int
    """Of a side, besides those of its mix."""
    smallest_share: float
    table_share: float
    """Of the search's games."""
    more_measuring: float
    """The share that goes to measuring the bounds, beyond the usual. Luck is more of their gap where they are close."""


NARROW, WIDE = Width(16, 0.02, 0.11, 0.0), Width(36, 0.008, 0.2, 0.035)


@dataclass(frozen=True)
class Solution:
    mixes: tuple[Mix, Mix]
    """Without the lists' images."""
    value: float
    scores: Sequence[dict[int, float]]
    """By side, and by the identity of a list: its score against the other side's mix."""


class ListTable:
    def __init__(
        self,
        setup: Setup,
        builder: ListBuilder,
        is_mirror: bool,
        width: Width,
        earlier: Sequence[Mix],
        player: PairPlayer,
        dice: random.Random,
    ) -> None:
        """It keeps near the `earlier` mixes, if there are any, until its games show them to be beaten."""
        first, second = list[Lineup](), list[Lineup]()
        self._table = CrossTable(setup, (first, first if is_mirror else second), is_mirror, builder.images)
        self._width, self._player, self._dice, self._is_solved = width, player, dice, False
        self._earlier = earlier

    def lists(self, side: int) -> list[Lineup]:
        return list(self._table.lists[side])

    def add(self, side: int, lists: Sequence[Lineup]) -> None:
        held = self._table.lists[side]
        held.extend([each for each in lists if all(each is not old for old in held)])

    def play_new(self, games: int) -> None:
        unplayed = self._table.unplayed()
        if not unplayed:
            games_of_new = 0
        elif self._width is WIDE and self._is_solved:
            games_of_new = games // 2
        else:
            games_of_new = games
        self._play(unplayed, games_of_new)
        if games > games_of_new:
            self.play_again(games - games_of_new)

    def play_again(self, games: int) -> None:
        """In a wide table, they go to the cells that leave most doubt about a list's score against the other mix."""
        cells = self._table.cells()
        if self._width is NARROW:
            self._play(cells, games)
            return
        for _ in range(_TOP_UPS):
            scores, errors = self._table.scores()
            first, second = self._shares(scores, errors)
            # One more game takes this much from the variances of its row's score and of its column's.
            gains = np.add.outer(first**2, second**2) * errors**4
            cells.sort(key=lambda cell: -gains[cell])
            self._play(cells[: max(1, int(len(cells) * _CELLS_TOPPED_UP))], games // _TOP_UPS)

    def solve(self) -> Solution:
        """It also drops the lists that have fallen far behind."""
        table, least, self._is_solved = self._table, self._width.smallest_share, True
        scores, errors = table.scores()
        shares = self._shares(scores, errors)
        first, second = (_mix_of(lists, each, least) for lists, each in zip(table.lists, shares, strict=True))
        results = scores @ shares[1], 1 - shares[0] @ scores
        by_list = [dict(zip(map(id, table.lists[side]), results[side].tolist(), strict=True)) for side in range(2)]
        kept = [
            sorted({*np.argsort(-result)[: self._width.lists_kept].tolist(), *np.flatnonzero(share >= least)})
            for result, share in zip(results, shares, strict=True)
        ]
        table.keep(kept[0], kept[0 if table.is_mirror else 1])
        return Solution((first, second), float(shares[0] @ scores @ shares[1]), by_list)

    def _shares(self, scores: Numbers, errors: Numbers) -> tuple[Numbers, Numbers]:
        seed, threads = self._dice.getrandbits(32), self._player.context.executors.thread_count
        first, second = steady_equilibrium(scores, errors, self._table.is_mirror, seed, threads)
        if not self._earlier:
            return first, second
        value = float(first @ scores @ second)
        return (
            nearest_unbeaten(self._earlier_shares(0), first, scores - value, errors),
            nearest_unbeaten(self._earlier_shares(1), second, value - scores.T, errors.T),
        )

    def _earlier_shares(self, side: int) -> Numbers:
        shares = {id(lineup): share for lineup, share in self._earlier[side]}
        return np.array([shares.get(id(each), 0.0) for each in self._table.lists[side]])

    def _play(self, cells: Sequence[tuple[int, int]], games: int) -> None:
        if cells:
            numbers = self._player.numbers(max(1, games // len(cells)), len(cells))
            self._table.play(cells, numbers, self._player.context, self._player.progress)


def _mix_of(lists: Sequence[Lineup], shares: Numbers, least: float) -> Mix:
    """The commonest first, and without those that are hardly played."""
    kept = np.where(shares >= min(least, shares.max()), shares, 0)
    return [
        (lists[place], float(kept[place] / kept.sum())) for place in np.argsort(-kept, kind="stable") if kept[place]
    ]
