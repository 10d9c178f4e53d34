"""Reads a CSV, a workbook or a frame as rows of text that know their place."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from analysis.files.formulas import unguarded
from analysis.files.text import LARGEST_TABLE, read_text, visible
from analysis.files.workbooks.grids import read_grids
from analysis.files.workbooks.scans import MOST_CELLS, MOST_ROWS, Unreadable, cell_name
from simcore.errors import InputError, fold, warn

if TYPE_CHECKING:
    import pandas as pd

TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".ods")
UNDER_NO_HEADER = "is under no header. Put quotes around text that holds commas"
NOTHING = ("", "-", "--", "none", "нет")
"""What people write in a cell that they mean to be empty, as `fold` has it."""
_DELIMITERS = ",;\t|"
_HEADER_SEARCH_ROWS = 100
_TOP_LINES = 10 * _HEADER_SEARCH_ROWS

HeaderScore = Callable[[Sequence[str]], int]
"""How much a row looks like the header."""


@dataclass(frozen=True)
class Row:
    place: str
    cells: Sequence[str]
    cell_prefix: str = ""
    """How the places of its cells begin. Empty where it has no cells that a user could find."""
    number: int = 0
    """From 0, as a spreadsheet shows it."""
    typed: str = ""
    """Its line, in a text file."""

    def place_of(self, column: int) -> str:
        return f"{self.cell_prefix}, cell {cell_name(self.number, column)}" if self.cell_prefix else self.place

    @property
    def is_no_title(self) -> bool:
        return len(self.filled) > 1

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    def with_next_cell(self, column: int) -> str:
        """The two as they were typed, where no quote says that the separator between them is one. Otherwise empty."""
        both = self.cell(column), self.cell(column + 1)
        found = all(both) and re.search(r" *[,;] *".join(map(re.escape, both)), self.typed)
        return found[0] if found else ""

    def faults(self, columns: Iterable[int]) -> list[str]:
        cells = ((column, self.cell(column)) for column in columns)
        return [f"{self.place_of(column)}: {cell}" for column, cell in cells if isinstance(cell, Unreadable)]


@dataclass(frozen=True)
class Sheet:
    place: str
    rows: Sequence[Row]
    """Those that are not empty."""
    name: str = ""

    def header(self, score: HeaderScore) -> tuple[int, int]:
        """The best score among its first rows, and the first row that has it."""
        scores = [score(row.cells) for row in self.rows[:_HEADER_SEARCH_ROWS]] or [0]
        return max(scores), scores.index(max(scores))

    def blocks(self, score: HeaderScore) -> Iterator[tuple[Row, Sequence[Row]]]:
        """Each header that has rows under it, and those rows. A sheet may hold one table below another."""
        starts = [number for number, row in enumerate(self.rows) if score(row.cells)]
        for start, stop in pairwise([*starts, len(self.rows)]):
            if stop > start + 1:
                yield self.rows[start], self.rows[start + 1 : stop]

    def above_the_header(self, score: HeaderScore) -> list[Row]:
        return list(takewhile(lambda row: not score(row.cells), self.rows))


@lru_cache(maxsize=4096)
def header_name(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", fold(cell).strip(" :*#."))


def repeated_column(header: Row, first: int, again: int, name: str) -> InputError:
    return InputError(f"{header.place_of(again)}: columns {first + 1} and {again + 1} are both {name}")


def read_sheets(path: Path, header_score: HeaderScore) -> list[Sheet]:
    """Those that are neither empty nor hidden. `header_score` settles a text file's delimiter."""
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        grids, hidden = read_grids(path)
        sheets = [_of_a_workbook(f"{path}, sheet '{name}'", name, grid) for name, grid in grids.items()]
        for sheet in (sheet for sheet in sheets if sheet.name in hidden and sheet.header(header_score)[0]):
            warn(f"{sheet.place}: ignored, since it is hidden")
        sheets = [sheet for sheet in sheets if sheet.name not in hidden]
    elif path.suffix.lower() in TEXT_SUFFIXES:
        sheets = [sheet_of_text(read_text(path, LARGEST_TABLE), str(path), header_score)]
    else:
        raise InputError(f"{path}: a table must be a .csv, .tsv, .xlsx or .ods file")
    return [sheet for sheet in sheets if sheet.rows]


def the_one_sheet(sheets: Sequence[Sheet], header_score: HeaderScore) -> Sheet:
    """The one with a header, or else the only one."""
    found = [sheet for sheet in sheets if sheet.header(header_score)[0]] or sheets
    if len(found) > 1:
        raise InputError(f"{found[0].place}: '{found[1].name}' could be the table too. Keep one to a file")
    for other in (sheet for sheet in sheets if sheet is not found[0]):
        warn(f"{other.place}: ignored, since it has no header row")
    return found[0]


def sheet_of_text(text: str, origin: str, header_score: HeaderScore) -> Sheet:
    if declared := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):
        return _delimited(origin, text[declared.end() :], declared[1], lines_before=1)
    top = [line for line in text.split("\n", _TOP_LINES)[:_TOP_LINES] if len(line) < 10_000]

    def best_header(delimiter: str) -> int:
        rows = (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in top)
        return max(map(header_score, rows), default=0)

    return _delimited(origin, text, max(_DELIMITERS, key=best_header), lines_before=0)


def frame_as_sheet(frame: "pd.DataFrame") -> Sheet:
    if any(frame.index.names):
        frame = frame.reset_index()
    place = "the cards frame"
    rows = [Row(place, [str(name) for name in frame.columns])]
    for label, *values in frame.astype(object).where(frame.notna(), "").itertuples():
        rows.append(Row(f"{place}, row {label}", [_cell_text(value) for value in values]))
    return Sheet(place, [row for row in rows if any(row.cells)])


def _delimited(origin: str, text: str, delimiter: str, lines_before: int) -> Sheet:
    rows, line, cells_read = list[Row](), 1 + lines_before, 0
    lines = text.split("\n")
    try:
        # A quote left open swallows the rows after it, and this end mark with them.
        reader = csv.reader(io.StringIO(text + "\n\0"), delimiter=delimiter, skipinitialspace=True)
        for number, cells in enumerate(reader):
            if "".join(cells).strip():
                place, cells_read = f"{origin}, line {line}", cells_read + len(cells)
                if (len(rows) >= MOST_ROWS or cells_read > MOST_CELLS) and cells != ["\0"]:
                    raise InputError(f"{place}: a table has at most {MOST_ROWS:,} rows and {MOST_CELLS:,} cells")
                typed = "\n".join(lines[line - 1 - lines_before : reader.line_num])
                rows.append(Row(place, [unguarded(cell.strip()) for cell in cells], place, number, typed))
            line = reader.line_num + 1 + lines_before
    except InputError:
        raise
    except (csv.Error, ValueError) as error:
        raise InputError(f"{origin}, line {line}: cannot be read as CSV: {error}") from None
    if rows[-1].cells != ["\0"]:
        raise InputError(f"{rows[-1].place}: a quote is opened and never closed")
    return Sheet(origin, rows[:-1])


def _of_a_workbook(place: str, name: str, grid: Sequence[Sequence[object]]) -> Sheet:
    rows = (
        Row(f"{place}, row {number + 1}", [*map(_cell_text, cells)], place, number) for number, cells in enumerate(grid)
    )
    return Sheet(place, [row for row in rows if any(row.cells)], name)


def _cell_text(value: object) -> str:
    if isinstance(value, Unreadable):
        return value
    if isinstance(value, float):
        # A spreadsheet shows 15 digits. Those after them are the error of its rounding.
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    return visible(str(value)).strip()
