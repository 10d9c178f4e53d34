"""The field's geometry.

A set of cells is one integer, a bit a cell. Rows run from Spirit's back row to Makuta's. A *spot* is the set
that holds one cell alone.
"""

import re
from enum import IntEnum

import numpy as np

SPIRIT, MAKUTA = 0, 1
COLUMNS = 5
ROWS = 6
ROWS_A_SIDE = 3
CELLS = ROWS * COLUMNS
NOWHERE = -1
NO_CELLS = 0
FARTHEST = ROWS - 1
FRONT, MIDDLE, BACK = 0, 1, 2
COLUMN_LETTERS = "abcde"


def cell_at(side: int, rank: int, column: int) -> int:
    """`rank` counts from the side's front."""
    row = ROWS_A_SIDE - 1 - rank if side == SPIRIT else ROWS_A_SIDE + rank
    return row * COLUMNS + column


def locate(cell: int) -> tuple[int, int, int]:
    """The side, rank and column of a cell."""
    row, column = divmod(cell, COLUMNS)
    return (SPIRIT, ROWS_A_SIDE - 1 - row, column) if row < ROWS_A_SIDE else (MAKUTA, row - ROWS_A_SIDE, column)


def cell_named(side: int, name: str) -> int | None:
    """The cell of that side's half called, say, `c1`."""
    if not re.fullmatch(f"[{COLUMN_LETTERS}][1-{ROWS_A_SIDE}]", name):
        return None
    return cell_at(side, int(name[1]) - 1, COLUMN_LETTERS.index(name[0]))


def name_of(cell: int) -> str:
    _, rank, column = locate(cell)
    return f"{COLUMN_LETTERS[column]}{rank + 1}"


def _within(distance: int, centre: int) -> int:
    def is_near(cell: int) -> bool:
        rows_apart = abs(cell // COLUMNS - centre // COLUMNS)
        return min(1, distance) <= max(rows_apart, abs(cell % COLUMNS - centre % COLUMNS)) <= distance

    return sum(1 << cell for cell in range(CELLS) if is_near(cell))


RANKS = np.array(
    [
        [sum(1 << cell_at(side, rank, column) for column in range(COLUMNS)) for rank in range(ROWS_A_SIDE)]
        for side in (SPIRIT, MAKUTA)
    ],
    np.int64,
)
"""By side and rank."""
HALVES = RANKS.sum(axis=1)
FIELD = int(HALVES.sum())
FIRST_COLUMN = sum(1 << row * COLUMNS for row in range(ROWS))
LAST_COLUMN = FIRST_COLUMN << COLUMNS - 1
WITHIN = np.array([[_within(distance, cell) for cell in range(CELLS)] for distance in range(ROWS)], np.int64)
"""By distance and cell: the other cells that near, a diagonal counting as one. At distance 0, the cell itself."""


class Shape(IntEnum):
    ANY = 0
    LINE = 1
    ROW = 2
    COLUMN = 3
    AHEAD = 4
    BEHIND = 5
    DIAGONAL = 6


def _shaped(shape: Shape, side: int, centre: int) -> int:
    row, column = divmod(centre, COLUMNS)
    in_row, in_column = (1 << COLUMNS) - 1 << row * COLUMNS, FIRST_COLUMN << column
    lower, higher = in_column & (1 << centre) - 1, in_column & -(2 << centre)
    if shape == Shape.DIAGONAL:
        return sum(1 << cell for cell in range(CELLS) if abs(cell // COLUMNS - row) == abs(cell % COLUMNS - column))
    return {
        Shape.ANY: FIELD,
        Shape.LINE: in_row | in_column,
        Shape.ROW: in_row,
        Shape.COLUMN: in_column,
        Shape.AHEAD: higher if side == SPIRIT else lower,
        Shape.BEHIND: lower if side == SPIRIT else higher,
    }[shape]


SHAPES = np.array([[[_shaped(shape, side, cell) for cell in range(CELLS)] for side in range(2)] for shape in Shape])
"""By shape, by the side of the warrior at its centre, and by that warrior's cell."""


def _between(start: int, end: int) -> int:
    rows, columns = end // COLUMNS - start // COLUMNS, end % COLUMNS - start % COLUMNS
    steps = max(abs(rows), abs(columns))
    if {abs(rows), abs(columns)} - {0, steps}:
        return FIELD
    return sum(1 << start + (end - start) // steps * step for step in range(1, steps))


BETWEEN = np.array([[_between(start, end) for end in range(CELLS)] for start in range(CELLS)])
"""By two cells: those on the straight line between them, or every cell if there is no such line."""

EVERY_ROW = frozenset(range(ROWS))
_ROWS_FROM_HOME = [[*RANKS[side, ::-1], *RANKS[1 - side]] for side in (SPIRIT, MAKUTA)]
ROW_SETS = np.array(
    [
        [sum(cells for row, cells in enumerate(rows) if chosen >> row & 1) for chosen in range(1 << ROWS)]
        for rows in _ROWS_FROM_HOME
    ]
)
"""By side, and by a set of rows that are counted from its back row."""
