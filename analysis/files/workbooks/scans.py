"""What must be known of a sheet before calamine reads it.

calamine gives an error and a formula that was never worked out as empty or as 0, and it would fill the memory for one
value in the far corner.
"""

from dataclasses import dataclass, field
from typing import Any

from simcore.errors import InputError

MOST_ROWS, MOST_CELLS = 50_000, 2_000_000
"""Cells count up to the last row and column that hold anything, over all sheets."""


class Unreadable(str):
    """Stands in a cell that shows no value, and says why."""


NOT_WORKED_OUT = Unreadable(
    "holds a formula that was never worked out. Open the file in a spreadsheet, recalculate it, and save it"
)


def cell_name(row: int, column: int) -> str:
    """Both count from 0."""
    letters, column = "", column + 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


@dataclass
class SheetScan:
    place: str
    rows: int = 0
    columns: int = 0
    unreadable: dict[tuple[int, int], Unreadable] = field(default_factory=dict)
    merged: list[tuple[int, int, int]] = field(default_factory=list)
    """The first row, the last row and the column of each merged cell."""
    values: dict[tuple[int, int], Any] | None = None
    """Only for a sheet that calamine cannot be trusted with."""

    def reach(self, row: int, column: int) -> None:
        self.rows, self.columns = max(self.rows, row + 1), max(self.columns, column + 1)
        if self.rows > MOST_ROWS or self.rows * self.columns > MOST_CELLS:
            raise InputError(
                f"{self.place}, cell {cell_name(row, column)}: lies too far out. "
                f"A table has at most {MOST_ROWS:,} rows and {MOST_CELLS:,} cells"
            )
