"""Reads a workbook's values with calamine, and mends them by what a scan of the file has found."""

import io
import zipfile
import zlib
from pathlib import Path
from typing import Any

from analysis.files.text import read_bytes
from analysis.files.workbooks.scans import MOST_CELLS, SheetScan
from simcore.errors import InputError

LARGEST_UNPACKED = 50 * 2**20
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    SyntaxError,
    LookupError,
    ValueError,
    TypeError,
    RuntimeError,
    ArithmeticError,
    AttributeError,
)
"""What the libraries raise for a file that is no sound workbook."""


def read_grids(path: Path) -> tuple[dict[str, list[list[Any]]], set[str]]:
    """By sheet, and the names of the hidden sheets. A cell that is merged down a column has its value in each row."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    content = read_bytes(path)
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        is_excel = "content.xml" not in archive.namelist()
        scans = _scans(archive, is_excel, path)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        # calamine reads merged cells only from Excel's files. The scan finds those of an open document.
        sheets = ((name, workbook.get_sheet_by_name(name, load_merged_cells=is_excel)) for name in scans)
        grids = {name: _grid(each, scans[name], each.merged_cell_ranges if is_excel else ()) for name, each in sheets}
    except InputError:
        raise
    except (*_DAMAGE, CalamineError) as error:
        advice = "If it has a password or is an old .xls, save it as a plain .xlsx"
        raise InputError(f"{path}: cannot be read as a workbook: {error}. {advice}") from None
    return grids, {sheet.name for sheet in workbook.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}


def _scans(archive: zipfile.ZipFile, is_excel: bool, path: Path) -> dict[str, SheetScan]:
    from analysis.files.workbooks.excel import scan_excel
    from analysis.files.workbooks.open_document import scan_open_document

    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        raise InputError(f"{path}: unpacks to more than {LARGEST_UNPACKED // 2**20} MB")
    scans = dict((scan_excel if is_excel else scan_open_document)(archive, path))
    if sum(each.rows * each.columns for each in scans.values()) > MOST_CELLS:
        raise InputError(f"{path}: its sheets hold more than {MOST_CELLS:,} cells")
    return scans


def _grid(sheet: Any, scan: SheetScan, merged_ranges: Any) -> list[list[Any]]:
    grid: list[list[Any]] = sheet.to_python(skip_empty_area=False) if scan.values is None else []
    grid += [[] for _ in range(scan.rows - len(grid))]
    for cells in grid:
        cells += [""] * (scan.columns - len(cells))
    for (row, column), value in {**(scan.values or {}), **scan.unreadable}.items():
        grid[row][column] = value
    filled = 0
    merged = ((first, last, column) for (first, column), (last, _) in merged_ranges or ())
    for first, last, column in (*scan.merged, *merged):
        below = grid[first + 1 : last + 1] if column < scan.columns and filled < MOST_CELLS else []
        filled += len(below)
        # Only rows that hold something, or else a tall title would seem to be many rows.
        for cells in (cells for cells in below if cells.count("") < len(cells)):
            cells[column] = grid[first][column]
    return grid
