"""Turns a list that is kept as a table into the lines of a plain one."""

from collections.abc import Sequence

from analysis.files.sheets import NOTHING, Row, Sheet, header_name, repeated_column
from simcore.contract.values import Whole
from simcore.errors import Problems, fold, quoted, warn

Line = tuple[str, str]
"""Its place and its text."""
END_OF_TITLE = "# (the header)"
"""A line that no file holds, in the place of the first header."""

_SPELLINGS = {
    "count": ("count", "copies", "qty", "quantity", "amount", "количество", "кол_во", "штук", "шт"),
    "id": ("id",),
    "name": ("name", "card", "warrior", "имя", "название", "карта", "воин"),
    "mask": ("mask", "маска"),
    "cell": ("cell", "position", "клетка", "позиция"),
}
_HEADERS = {spelling: name for name, spellings in _SPELLINGS.items() for spelling in spellings}
_MARKS = {"mask": "+ ", "cell": "@ "}


def header_score(cells: Sequence[str]) -> int:
    found = {_HEADERS.get(header_name(cell)) for cell in cells} - {None}
    return len(found) if found & {"id", "name"} else 0


def lines_of(sheet: Sheet) -> list[Line]:
    """What is above the header is given as plain lines, since it may be cards as well as a title."""
    above = sheet.above_the_header(header_score)
    problems = Problems(fault for row in above for fault in row.faults(range(len(row.cells))))
    lines = [(row.place, " ".join(filter(None, row.cells))) for row in above]
    if 0 < len(above) < len(sheet.rows):
        lines.append((sheet.place, END_OF_TITLE))
    for header, rows in sheet.blocks(header_score):
        columns = _columns(header)
        for row in rows:
            for index in (index for index, cell in enumerate(row.cells) if cell and not header.cell(index)):
                warn(f"{row.place_of(index)}: {quoted(row.cells[index])} is under no header, and is ignored")
            with problems.at():
                lines.append((row.place, _line(row, columns)))
    problems.raise_any()
    return lines


def _columns(header: Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, cell in enumerate(header.cells):
        if name := _HEADERS.get(header_name(cell)):
            if name in columns:
                raise repeated_column(header, columns[name], index, name)
            columns[name] = index
        elif cell:
            warn(f"{header.place_of(index)}: column {quoted(cell)} is ignored")
    return columns


def _line(row: Row, columns: dict[str, int]) -> str:
    problems = Problems(row.faults(columns.values()))
    problems.raise_any()
    filled = {name: row.cell(columns[name]) for name in _SPELLINGS if name in columns and row.cell(columns[name])}
    cells = {name: text for name, text in filled.items() if name == "count" or fold(text) not in NOTHING}
    if list(cells) == ["count"]:
        # It may be a heading that stands in the first column.
        return cells["count"]
    if "count" in cells:
        with problems.at(row.place_of(columns["count"])):
            cells["count"] = str(Whole(0, 999).number(cells["count"].strip("xXхХ× ")))
        problems.raise_any()
    return "" if cells.get("count") == "0" else " ".join(_MARKS.get(name, "") + text for name, text in cells.items())
