"""Scans an .ods file. No library that we use shows its errors, its formulas or its merged cells."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from analysis.files.workbooks.scans import NOT_WORKED_OUT, SheetScan, Unreadable


def scan_open_document(archive: ZipFile, path: Path) -> Iterator[tuple[str, SheetScan]]:
    scan, row = SheetScan(str(path)), 0
    with archive.open("content.xml") as xml:
        for event, element in iterparse(xml, ("start", "end")):
            if (event, _local(element.tag)) == ("start", "table") and (name := _attributes(element)["name"]):
                scan, row = SheetScan(f"{path}, sheet '{name}'"), 0
                yield name, scan
            elif (event, _local(element.tag)) == ("end", "table-row"):
                rows = range(row, row + max(1, int(_attributes(element)["number-rows-repeated"] or 1)))
                _scan_row(element, rows, scan)
                row = rows.stop
                element.clear()


def _scan_row(element: Element, rows: range, scan: SheetScan) -> None:
    columns = range(0)
    for cell in element:
        about = _attributes(cell)
        columns = range(columns.stop, columns.stop + max(1, int(about["number-columns-repeated"] or 1)))
        if about["number-rows-spanned"]:
            scan.merged.append((rows.start, rows.start + int(about["number-rows-spanned"]) - 1, columns.start))
        if about["value-type"] or about["formula"] or about["value"] or about["string-value"]:
            scan.reach(rows[-1], columns[-1])
            if cause := _why_unreadable(cell, about):
                scan.unreadable |= {(row, column): cause for row in rows for column in columns}


def _why_unreadable(cell: Element, about: dict[str, str]) -> Unreadable | None:
    shown = "".join(cell.itertext()).strip()
    if about["value-type"] == "error":
        return Unreadable(f"holds the error {shown}") if shown else NOT_WORKED_OUT
    # A spreadsheet saves what the cell shows, too. A script leaves that out, and gives the value as 0 or not at all.
    is_filler = not about["value-type"] or (about["formula"] and about["value"] in ("0", "0.0"))
    return NOT_WORKED_OUT if is_filler and not len(cell) else None


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    """Without their namespaces. Of two with one name, LibreOffice's own comes last, and says more."""
    return defaultdict(str, {_local(name): value for name, value in element.attrib.items()})
