"""Plays lists all against all."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.display.progress import Progress
from analysis.execution.context import RunContext
from analysis.experiments.field import Field, Seat, told_apart
from analysis.experiments.trials import play_variants, rates_so_far
from analysis.specs.setup import Setup
from analysis.stats.equilibrium import Numbers
from analysis.stats.paired import HALVES, count_outcomes, mean_points
from simcore.contract.cards import Lineup
from simcore.contract.status import Outcome
from simcore.runtime.engine import Rows

_FROM_THE_OTHER_SIDE = [
    Outcome.PLAYING,
    Outcome.SECOND_SIDE_WINS,
    Outcome.FIRST_SIDE_WINS,
    Outcome.DRAW,
    Outcome.TIMEOUT,
]


@dataclass
class CrossTable:
    """Where any list can take either side it is a mirror: each pair is played once, half from each seat."""

    setup: Setup
    lists: tuple[list[Lineup], list[Lineup]]
    is_mirror: bool
    _counts: dict[tuple[int, int], NDArray[Any]] = field(default_factory=dict)

    @classmethod
    def of(cls, setup: Setup, lineups: Sequence[Lineup], by_seat: bool = False) -> "CrossTable":
        distinct = list({each.source.name: each for each in told_apart(setup, lineups)}.values())
        if not by_seat and all(each.side is None for each in distinct):
            return cls(setup, (distinct, distinct), True)
        first, second = (
            [replace(each, side=side) for each in distinct if each.side in (None, side)] for side in range(2)
        )
        return cls(setup, (first, second), False)

    def unplayed(self) -> list[tuple[int, int]]:
        cells = product(*(range(len(each)) for each in self.lists))
        return [
            (row, column)
            for row, column in cells
            if (row, column) not in self._counts and (row < column or not self.is_mirror)
        ]

    def play(self, games: range, context: RunContext, progress: Progress) -> None:
        cells = self.unplayed()
        self._counts |= {cell: np.zeros(len(Outcome), np.int64) for cell in cells}
        sides = (0, 1) if self.is_mirror else (0,)
        fields = (
            Field(self.setup, self.lists[0][row], tuple(Seat(self.lists[1][column], side, 1) for side in sides))
            for row, column in cells
        )

        def take(number: int, _place: int, rows: Rows, side: int) -> None:
            self._counts[cells[number]] += count_outcomes(rows, side)

        names = [
            f"Against {self.lists[1][column].source.name}, {self.lists[0][row].source.name}" for row, column in cells
        ]
        progress.watch(lambda: rates_so_far(zip(names, map(self._counts.__getitem__, cells), strict=True)))
        play_variants((each.variant() for each in fields), games, context, progress, take)

    def counts(self, row: int, column: int) -> NDArray[Any] | None:
        """The row's games by outcome. None for a list against itself."""
        if self.is_mirror and row >= column:
            return None if row == column else self._counts[column, row][_FROM_THE_OTHER_SIDE]
        return self._counts[row, column]

    def scores(self) -> tuple[Numbers, Numbers]:
        """The rows' scores, with draws and timeouts as halves, and their standard errors."""
        shape = (len(self.lists[0]), len(self.lists[1]))
        scores, errors = np.full(shape, 0.5), np.zeros(shape)
        for cell in np.ndindex(shape):
            if (counts := self.counts(*cell)) is not None:
                scores[cell] = mean_points(counts, HALVES)
                errors[cell] = np.sqrt(counts @ (HALVES - scores[cell]) ** 2 + 1) / counts.sum()
        return scores, errors
