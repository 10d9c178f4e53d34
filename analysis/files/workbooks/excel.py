"""Scans an .xlsx file with openpyxl, which shows its errors and its formulas."""

import io
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import range_boundaries
from openpyxl.xml.constants import ARC_WORKBOOK, MAX_ROW, REL_NS, SHEET_MAIN_NS

from analysis.files.workbooks.scans import NOT_WORKED_OUT, SheetScan, Unreadable
from simcore.host_warnings import ignoring

_STRICT = "http://purl.oclc.org/ooxml"
_USUAL_NAMESPACES = {f"{_STRICT}/spreadsheetml/main": SHEET_MAIN_NS, f"{_STRICT}/officeDocument/relationships": REL_NS}
_TOO_LARGE_FOR_A_TIME = 10**9 - 10**6
"""In days. calamine crashes on such a number in a cell that is formatted as a time."""
_ABOUT_SAVING = ".*(extension is not supported|will be lost|Print area|Defined names|invalid specification)"
"""openpyxl warns of what it would drop if it saved the file."""

Cells = dict[tuple[int, int], Any]


def scan_excel(archive: ZipFile, path: Path) -> Iterator[tuple[str, SheetScan]]:
    content, zero_is_filler = _in_the_usual_namespaces(archive), _was_never_calculated(archive)
    results = _sheets(content, data_only=True)
    for name, sheet in _sheets(content, data_only=False).items():
        scan = SheetScan(f"{path}, sheet '{name}'")
        cells = _cells(sheet, scan)
        if formulas := [place for cell in cells.values() for place in _filled_by_its_formula(cell, scan)]:
            cells = _cells(results[name], scan)
        for place in formulas:
            if place not in cells or (zero_is_filler and cells[place].value == 0):
                scan.unreadable[place] = NOT_WORKED_OUT
        errors = {place: cell.value for place, cell in cells.items() if cell.data_type == "e"}
        scan.unreadable |= {place: Unreadable(f"holds the error {error}") for place, error in errors.items()}
        if any(cell.data_type == "n" and abs(cell.value) >= _TOO_LARGE_FOR_A_TIME for cell in cells.values()):
            scan.values = {place: cell.value for place, cell in cells.items() if cell.value is not None}
        yield name, scan


def _was_never_calculated(archive: ZipFile) -> bool:
    """XlsxWriter, and so pandas, saves 0 for each formula and sets this flag. openpyxl would report it for any file."""
    settings = fromstring(archive.read(ARC_WORKBOOK)).find("{*}calcPr")
    return settings is not None and (
        settings.get("fullCalcOnLoad") in ("1", "true") or settings.get("calcOnSave") in ("0", "false")
    )


def _in_the_usual_namespaces(archive: ZipFile) -> io.BytesIO:
    """openpyxl does not know those that Excel's "Strict Open XML" has."""
    content = io.BytesIO()
    with ZipFile(content, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            for strict, usual in _USUAL_NAMESPACES.items():
                part = part.replace(strict.encode(), usual.encode())
            copy.writestr(name, part)
    return content


def _sheets(content: io.BytesIO, data_only: bool) -> dict[str, Any]:
    """Without the styles, for which openpyxl refuses many a sound file."""
    reader = ExcelReader(content, read_only=True, data_only=data_only, keep_links=False)
    with ignoring(_ABOUT_SAVING, UserWarning):
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        reader.read_worksheets()
    return {sheet.title: sheet for sheet in reader.wb.worksheets}


def _cells(sheet: Any, scan: SheetScan) -> Cells:
    """Those that hold anything, which may be a formula's empty text."""
    cells: Cells = {}
    sheet.reset_dimensions()
    with ignoring(_ABOUT_SAVING, UserWarning):
        for row in islice(sheet.iter_rows(), MAX_ROW):
            for cell in (cell for cell in row if cell.value is not None or cell.data_type == "str"):
                scan.reach(cell.row - 1, cell.column - 1)
                cells[cell.row - 1, cell.column - 1] = cell
    return cells


def _filled_by_its_formula(cell: Any, scan: SheetScan) -> list[tuple[int, int]]:
    """An array formula fills a range."""
    if cell.data_type != "f":
        return []
    left, top, right, bottom = (each or 1 for each in range_boundaries(getattr(cell.value, "ref", cell.coordinate)))
    scan.reach(bottom - 1, right - 1)
    return list(product(range(top - 1, bottom), range(left - 1, right)))
