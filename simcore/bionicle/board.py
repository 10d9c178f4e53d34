"""The field's geometry.

A set of cells is one integer, a bit a cell. Rows run from Spirit's back row to Makuta's, and each has a
sixth, unused bit, so that a shift sideways falls off the field instead of wrapping into the next row.
"""

import re

import numpy as np

SPIRIT, MAKUTA = 0, 1
COLUMNS = 5
ROWS = 6
ROWS_A_SIDE = 3
ROW_STRIDE = COLUMNS + 1
CELLS = ROWS * ROW_STRIDE
NOWHERE = -1
FARTHEST = ROWS - 1
FRONT, MIDDLE, BACK = 0, 1, 2
COLUMN_LETTERS = "abcde"


def cell_at(side: int, rank: int, column: int) -> int:
    """`rank` counts from the side's front."""
    row = ROWS_A_SIDE - 1 - rank if side == SPIRIT else ROWS_A_SIDE + rank
    return row * ROW_STRIDE + column


def locate(cell: int) -> tuple[int, int, int]:
    """The side, rank and column of a cell."""
    row, column = divmod(cell, ROW_STRIDE)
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
        rows_apart = abs(cell // ROW_STRIDE - centre // ROW_STRIDE)
        return max(rows_apart, abs(cell % ROW_STRIDE - centre % ROW_STRIDE)) <= distance

    return sum(1 << cell for cell in range(CELLS) if is_near(cell)) & FIELD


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
WITHIN = np.array([[_within(distance, cell) for cell in range(CELLS)] for distance in range(ROWS)], np.int64)
"""By distance and cell: the cells that near, a diagonal counting as one, the cell itself included."""
