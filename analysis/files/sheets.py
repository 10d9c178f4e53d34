"""Reads a CSV, a workbook or a frame as rows of text that know their place."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from analysis.files.formulas import unguarded
from analysis.files.text import read_bytes, read_text
from simcore.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

_TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".ods")
_DELIMITERS = ",;\t|"
_LARGEST_UNPACKED = 200 * 2**20
HEADER_SEARCH_ROWS = 100


@dataclass(frozen=True)
class Row:
    place: str
    cells: Sequence[str]


@dataclass(frozen=True)
class Sheet:
    place: str
    rows: Sequence[Row]
    """Those that are not empty."""


def read_sheets(path: Path, header_score: Callable[[Sequence[str]], int]) -> list[Sheet]:
    """`header_score` says how much a row looks like the header. It settles a text file's delimiter."""
    if path.suffix.lower() in _WORKBOOK_SUFFIXES:
        return _read_workbook(path)
    if path.suffix.lower() not in _TEXT_SUFFIXES:
        raise InputError(f"{path}: a table must be a .csv, .tsv, .xlsx or .ods file")
    text = read_text(path)
    if declared := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):
        return [_read_delimited(path, "\n" + text[declared.end() :], declared[1])]
    top = [line for line in text.split("\n", 10 * HEADER_SEARCH_ROWS) if len(line) < 10_000]

    def best_header(delimiter: str) -> int:
        rows = (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in top)
        return max(map(header_score, rows), default=0)

    return [_read_delimited(path, text, max(_DELIMITERS, key=best_header))]


def frame_as_sheet(frame: "pd.DataFrame") -> Sheet:
    if any(frame.index.names):
        frame = frame.reset_index()
    place = "the cards frame"
    rows = [Row(place, [str(name) for name in frame.columns])]
    for label, values in frame.astype(object).where(frame.notna(), "").iterrows():
        rows.append(Row(f"{place}, row {label}", [_cell_text(value) for value in values]))
    return _sheet(place, rows)


def _read_delimited(path: Path, text: str, delimiter: str) -> Sheet:
    # A quote left open swallows the rows after it, and this end mark with them.
    reader = csv.reader(io.StringIO(text + "\n\0"), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(f"{path}, line {line}", [unguarded(cell.strip()) for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: cannot be read as CSV: {error}") from None
    if rows[-1].cells != ["\0"]:
        raise InputError(f"{rows[-1].place}: a quote is opened and never closed")
    return _sheet(str(path), rows[:-1])


def _read_workbook(path: Path) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook

    content = io.BytesIO(read_bytes(path))
    try:
        if sum(part.file_size for part in zipfile.ZipFile(content).infolist()) > _LARGEST_UNPACKED:
            raise InputError(f"{path}: unpacks to more than {_LARGEST_UNPACKED // 2**20} MB")
        content.seek(0)
        workbook = CalamineWorkbook.from_filelike(content)
        grids = {
            name: workbook.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in workbook.sheet_names
        }
    except (zipfile.BadZipFile, CalamineError) as error:
        raise InputError(f"{path}: cannot be read as a workbook: {error}") from None
    sheets = []
    for name, grid in grids.items():
        place = f"{path}, sheet '{name}'"
        rows = [Row(f"{place}, row {number}", [*map(_cell_text, cells)]) for number, cells in enumerate(grid, 1)]
        sheets.append(_sheet(place, rows))
    return sheets


def _sheet(place: str, rows: list[Row]) -> Sheet:
    return Sheet(place, [row for row in rows if any(row.cells)])


def _cell_text(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value).strip()
