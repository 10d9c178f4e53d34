"""Reads .xlsx and .ods workbooks as grids of values.

calamine reads the values. But it gives an error, a formula that was never worked out and the rest of a merged cell
all as empty, and it would fill the memory for one value in the far corner. So the XML is scanned first.
"""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring, iterparse

from analysis.files.text import read_bytes
from simcore.errors import InputError

LARGEST_UNPACKED = 50 * 2**20
MOST_ROWS, MOST_CELLS = 50_000, 2_000_000
"""Cells count up to the last row and column that hold anything, over all sheets."""
_REFERENCE = re.compile(r"([A-Z]{1,3})([0-9]{1,8})")


class Unreadable(str):
    """Stands in a cell that shows no value, and says why."""


_NOT_WORKED_OUT = Unreadable("holds a formula with no saved result. Open the file in a spreadsheet and save it")


def cell_name(row: int, column: int) -> str:
    """Both count from 0."""
    letters, column = "", column + 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


@dataclass
class _SheetScan:
    """Of one sheet."""

    rows: int = 0
    columns: int = 0
    unreadable: dict[tuple[int, int], Unreadable] = field(default_factory=dict)
    merged: list[tuple[int, int, int]] = field(default_factory=list)
    """The first row, the last row and the column of each merged cell."""

    def reach(self, row: int, column: int, place: str) -> None:
        self.rows, self.columns = max(self.rows, row + 1), max(self.columns, column + 1)
        if self.rows > MOST_ROWS or self.rows * self.columns > MOST_CELLS:
            raise InputError(
                f"{place}, cell {cell_name(row, column)}: lies too far out. "
                f"A table has at most {MOST_ROWS:,} rows and {MOST_CELLS:,} cells"
            )


def read_grids(path: Path) -> tuple[dict[str, list[list[Any]]], set[str]]:
    """By sheet, and the names of the hidden sheets. A cell that is merged down a column has its value in each row."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    content = read_bytes(path)
    try:
        scans = _scans(zipfile.ZipFile(io.BytesIO(content)), path)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        grids = {name: workbook.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in scans}
    except InputError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        CalamineError,
        ParseError,
        LookupError,
        ValueError,
        RuntimeError,
        EOFError,
    ) as error:
        advice = "If it has a password or is an old .xls, save it as a plain .xlsx"
        raise InputError(f"{path}: cannot be read as a workbook: {error}. {advice}") from None
    hidden = {sheet.name for sheet in workbook.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
    return {name: _mended(grid, scans[name]) for name, grid in grids.items()}, hidden


def _mended(grid: list[list[Any]], scan: _SheetScan) -> list[list[Any]]:
    grid += [[] for _ in range(scan.rows - len(grid))]
    for cells in grid:
        cells += [""] * (scan.columns - len(cells))
    for (row, column), cause in scan.unreadable.items():
        grid[row][column] = cause
    filled = 0
    for first, last, column in scan.merged:
        below = grid[first + 1 : last + 1] if column < scan.columns and filled < MOST_CELLS else []
        filled += len(below)
        # Only rows that hold something, or else a tall title would seem to be many rows.
        for cells in (cells for cells in below if cells.count("") < len(cells)):
            cells[column] = grid[first][column]
    return grid


def _scans(archive: zipfile.ZipFile, path: Path) -> dict[str, _SheetScan]:
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        raise InputError(f"{path}: unpacks to more than {LARGEST_UNPACKED // 2**20} MB")
    scans = dict((_open_document if "content.xml" in archive.namelist() else _excel)(archive, path))
    if sum(each.rows * each.columns for each in scans.values()) > MOST_CELLS:
        raise InputError(f"{path}: its sheets hold more than {MOST_CELLS:,} cells")
    return scans


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    """Without their namespaces. Of two with one name, LibreOffice's own comes last, and says more."""
    return defaultdict(str, {_local(name): value for name, value in element.attrib.items()})


def _position(reference: str) -> tuple[int, int]:
    if not (found := _REFERENCE.fullmatch(reference.upper())):
        raise ValueError(f"{reference[:20]!r} is no cell")
    column = sum(26**power * (ord(letter) - ord("A") + 1) for power, letter in enumerate(reversed(found[1])))
    return max(0, int(found[2]) - 1), column - 1


def _excel(archive: zipfile.ZipFile, path: Path) -> Iterator[tuple[str, _SheetScan]]:
    links = {each.get("Id"): each.attrib for each in fromstring(archive.read("xl/_rels/workbook.xml.rels"))}
    parts = set()
    for sheet in map(_attributes, fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")):
        part = str(PurePosixPath("/xl", links[sheet["id"]]["Target"])).lstrip("/")
        if links[sheet["id"]]["Type"].endswith("worksheet") and part not in parts:
            parts.add(part)
            with archive.open(part) as xml:
                yield sheet["name"], _excel_sheet(xml, f"{path}, sheet '{sheet['name']}'")


def _excel_sheet(xml: Any, place: str) -> _SheetScan:
    scan, row = _SheetScan(), -1
    for _, element in iterparse(xml):
        if _local(element.tag) == "mergeCell":
            (first, column), (last, _) = (_position(element.attrib["ref"].split(":")[end]) for end in (0, -1))
            scan.merged.append((first, last, column))
        elif _local(element.tag) == "row":
            row, column = int(element.get("r", row + 2)) - 1, -1
            for cell in element:
                row, column = _position(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
                if len(cell):
                    scan.reach(row, column, place)
                    value, kind = cell.findtext("{*}v"), cell.get("t")
                    if kind == "e":
                        scan.unreadable[row, column] = Unreadable(f"holds the error {value}")
                    elif not value and kind not in ("str", "inlineStr") and cell.find("{*}f") is not None:
                        scan.unreadable[row, column] = _NOT_WORKED_OUT
            element.clear()
    return scan


def _open_document(archive: zipfile.ZipFile, path: Path) -> Iterator[tuple[str, _SheetScan]]:
    scan, row, place = _SheetScan(), 0, ""
    with archive.open("content.xml") as xml:
        for event, element in iterparse(xml, ("start", "end")):
            if (event, _local(element.tag)) == ("start", "table") and (name := _attributes(element)["name"]):
                scan, row, place = _SheetScan(), 0, f"{path}, sheet '{name}'"
                yield name, scan
            elif (event, _local(element.tag)) == ("end", "table-row"):
                rows = range(row, row + max(1, int(_attributes(element)["number-rows-repeated"] or 1)))
                _open_document_row(element, rows, scan, place)
                row = rows.stop
                element.clear()


def _open_document_row(element: Element, rows: range, scan: _SheetScan, place: str) -> None:
    columns = range(0)
    for cell in element:
        about = _attributes(cell)
        columns = range(columns.stop, columns.stop + max(1, int(about["number-columns-repeated"] or 1)))
        if about["number-rows-spanned"]:
            scan.merged.append((rows.start, rows.start + int(about["number-rows-spanned"]) - 1, columns.start))
        if about["value-type"] or about["formula"] or about["value"] or about["string-value"]:
            scan.reach(rows[-1], columns[-1], place)
            if about["value-type"] == "error" or not (about["value-type"] or len(cell)):
                shown = "".join(cell.itertext()).strip()
                cause = Unreadable(f"holds the error {shown}") if shown else _NOT_WORKED_OUT
                scan.unreadable |= {(row, column): cause for row in rows for column in columns}
