"""Plays lists all against all."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.display.progress import Progress
from analysis.execution.context import RunContext
from analysis.experiments.field import told_apart
from analysis.experiments.meetings import Meeting, Played, play_meetings
from analysis.experiments.trials import rates_so_far, shared_out
from analysis.specs.setup import Setup
from analysis.stats.equilibrium import Numbers
from analysis.stats.paired import HALVES
from simcore.contract.cards import Lineup
from simcore.contract.status import Outcome

Cell: TypeAlias = tuple[int, int]
"""A row and a column."""

_MOST_SEATED_SINGLY = 30
_FROM_THE_OTHER_SIDE = [
    Outcome.PLAYING,
    Outcome.SECOND_SIDE_WINS,
    Outcome.FIRST_SIDE_WINS,
    Outcome.DRAW,
    Outcome.TIMEOUT,
]


def _itself(lineup: Lineup) -> list[Lineup]:
    return [lineup]


@lru_cache(maxsize=16)
def _in_equal_parts(games: range, count: int) -> Sequence[range]:
    return shared_out(games, [1] * count)


@dataclass
class CrossTable:
    """In a mirror any list can take either side, with the same player. Each pair then plays half from each seat."""

    setup: Setup
    lists: tuple[list[Lineup], list[Lineup]]
    is_mirror: bool
    images: Callable[[Lineup], Sequence[Lineup]] = _itself
    """The lists that stand for one, in equal parts."""
    _counts: dict[Cell, NDArray[Any]] = field(default_factory=dict)

    @classmethod
    def of(cls, setup: Setup, lineups: Sequence[Lineup], by_seat: bool = False) -> "CrossTable":
        distinct = list({each.source.name: each for each in told_apart(setup, lineups)}.values())
        if not by_seat and all(each.side is None for each in distinct):
            return cls(setup, (distinct, distinct), True)
        first, second = (
            [replace(each, side=side) for each in distinct if each.side in (None, side)] for side in range(2)
        )
        return cls(setup, (first, second), False)

    def cells(self) -> list[Cell]:
        cells = product(*(range(len(each)) for each in self.lists))
        return [(row, column) for row, column in cells if row < column or not self.is_mirror]

    def unplayed(self) -> list[Cell]:
        return [cell for cell in self.cells() if cell not in self._counts]

    def keep(self, rows: Sequence[int], columns: Sequence[int]) -> None:
        """Drops the other lists. The places are in order, and in a mirror they are the same."""
        kept = [self.lists[0][row] for row in rows]
        self.lists = kept, kept if self.is_mirror else [self.lists[1][column] for column in columns]
        moves = zip(product(range(len(rows)), range(len(columns))), product(rows, columns), strict=True)
        self._counts = {new: self._counts[old] for new, old in moves if old in self._counts}

    def play(self, cells: Sequence[Cell], games: range, context: RunContext, progress: Progress) -> None:
        """The games are added to those that the cells have."""
        self._counts |= {cell: np.zeros(len(Outcome), np.int64) for cell in cells if cell not in self._counts}
        seats = list[tuple[Cell, int]]()

        def meetings() -> Iterator[Meeting]:
            for cell, side, meeting in self._meetings(cells, games):
                seats.append((cell, side))
                yield meeting

        def take(chunk: Played) -> None:
            for (cell, side), counts in zip(seats[chunk.meetings], chunk.counts(), strict=True):
                self._counts[cell] += counts[_FROM_THE_OTHER_SIDE] if side else counts

        play_meetings(meetings(), take, context, progress, singly=len(cells) <= _MOST_SEATED_SINGLY)

    def _meetings(self, cells: Sequence[Cell], games: range) -> Iterator[tuple[Cell, int, Meeting]]:
        """Each with its cell, and the side that the row's list takes."""
        owns, others = (
            {place: self.images(lists[place]) for place in {cell[side] for cell in cells}}
            for side, lists in enumerate(self.lists)
        )
        for cell in cells:
            row, column = cell
            seats = list(product(others[column], range(2 if self.is_mirror else 1)))
            for own, own_games in zip(owns[row], _in_equal_parts(games, len(owns[row])), strict=True):
                for (other, side), part in zip(seats, _in_equal_parts(own_games, len(seats)), strict=True):
                    if part:
                        yield cell, side, Meeting(self.setup, (other, own) if side else (own, other), part)

    def so_far(self) -> list[str]:
        names = (
            f"Against {self.lists[1][column].source.name}, {self.lists[0][row].source.name}"
            for row, column in self._counts
        )
        return rates_so_far(zip(names, self._counts.values(), strict=True))

    def counts(self, row: int, column: int) -> NDArray[Any] | None:
        """The row's games by outcome. None for a list against itself."""
        if self.is_mirror and row >= column:
            return None if row == column else self._counts[column, row][_FROM_THE_OTHER_SIDE]
        return self._counts[row, column]

    def scores(self) -> tuple[Numbers, Numbers]:
        """The rows' scores, with draws and timeouts as halves, and their standard errors."""
        shape = (len(self.lists[0]), len(self.lists[1]))
        scores, errors = np.full(shape, 0.5), np.zeros(shape)
        by_cell = {cell: own for cell in np.ndindex(shape) if (own := self.counts(*cell)) is not None}
        if by_cell:
            cells, counts = tuple(np.transpose(list(by_cell))), np.array(list(by_cell.values()))
            games = counts.sum(axis=1)
            scores[cells] = means = counts @ HALVES / np.maximum(1, games)
            errors[cells] = np.sqrt((counts * (HALVES - means[:, None]) ** 2).sum(axis=1) + 1) / games
        return scores, errors
