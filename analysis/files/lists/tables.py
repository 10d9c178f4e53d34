"""Turns a list that is kept as a table into the lines of a plain one."""

from collections.abc import Sequence

from analysis.files.lists.lines import Line
from analysis.files.lists.sideboards import is_a_sideboard
from analysis.files.remarks import is_a_note, is_a_total
from analysis.files.sheets import NOTHING, Row, Sheet, header_name, repeated_column
from simcore.contract.values import Whole
from simcore.errors import Problems, fold, quoted, warn

_SPELLINGS = {
    "count": ("count", "copies", "qty", "quantity", "amount", "количество", "кол_во", "штук", "шт"),
    "id": ("id",),
    "name": ("name", "card", "warrior", "имя", "название", "карта", "воин"),
    "mask": ("mask", "маска"),
    "cell": ("cell", "position", "клетка", "позиция"),
}
_SYNONYMS = {
    "count": ("number_of_copies", "no._of_copies", "card_count", "кол", "число"),
    "id": ("card_id", "card_number", "card_no", "card_code", "номер_карты"),
    "name": ("card_name", "cardname", "card_title", "warrior_name", "название_карты", "имя_карты"),
}
"""They count only where no header has one of the spellings above."""
_HEADERS, _OTHER_HEADERS = (
    {spelling: name for name, spellings in table.items() for spelling in spellings} for table in (_SPELLINGS, _SYNONYMS)
)
_LABELS = ("faction", "set", "type", "card_type", "class", "section", "board", "фракция", "набор", "тип", "класс")
_MARKS = {"mask": "+ ", "cell": "@ "}
_COUNT = Whole(0, 999)


def header_score(cells: Sequence[str]) -> int:
    found = {_HEADERS.get(name) or _OTHER_HEADERS.get(name) for name in map(header_name, cells)} - {None}
    return len(found) + any(header_name(cell) in _LABELS for cell in cells) if found & {"id", "name"} else 0


def lines_of(sheet: Sheet) -> list[Line]:
    """What is above the header is given as plain lines, since it may be cards as well as a title."""
    above = sheet.above_the_header(header_score)
    problems = Problems(
        fault for row in above if not is_a_total(row.filled[0]) for fault in row.faults(range(len(row.cells)))
    )
    has_counts = any(row.is_no_title for row in above)
    lines = [Line(row.place, _joined(row), has_an_empty_count=has_counts) for row in above]
    if 0 < len(above) < len(sheet.rows):
        lines.append(Line(sheet.place, "", is_the_header=True))
    for header, rows in sheet.blocks(header_score):
        columns = _columns(header, rows)
        labels = [index for index, cell in enumerate(header.cells) if header_name(cell) in _LABELS]
        for row in rows:
            if _is_a_remark(row, columns):
                lines.append(Line(row.place, _joined(row)))
                continue
            for index in (index for index, cell in enumerate(row.cells) if cell and not header.cell(index)):
                warn(f"{row.place_of(index)}: {quoted(row.cells[index])} is under no header, and is ignored")
            with problems.at():
                row_labels = tuple(filter(None, map(row.cell, labels)))
                lines.append(Line(row.place, _text(row, columns), row_labels, has_an_empty_count="count" in columns))
    problems.raise_any()
    return lines


def _joined(row: Row) -> str:
    """Of a total's row, only its label and its first figure."""
    if label := next(filter(is_a_total, row.filled), None):
        return " ".join([label, *[cell for cell in row.filled if cell.isdecimal()][:1]])
    return " ".join(row.filled)


def _is_a_remark(row: Row, columns: dict[str, int]) -> bool:
    """A total, a sideboard's heading, or a note whose commas have cut it into cells."""
    read = [row.cell(index) for index in columns.values()]
    if any(map(is_a_total, [row.filled[0], *read])):
        return True
    is_a_heading = not row.is_no_title and not any(read) and is_a_sideboard(row.filled[0])
    has_no_figure = not any(character.isdigit() for cell in row.filled[1:] for character in cell)
    count = row.cell(columns["count"]) if "count" in columns else ""
    return is_a_heading or (bool(count) and has_no_figure and is_a_note(row.filled[0]))


def _columns(header: Row, rows: Sequence[Row]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, cell in enumerate(header.cells):
        if name := _HEADERS.get(header_name(cell)):
            if name in columns:
                raise repeated_column(header, columns[name], index, name)
            columns[name] = index
    for index, cell in enumerate(header.cells):
        if name := _OTHER_HEADERS.get(header_name(cell)):
            columns.setdefault(name, index)
    # Before a name, a number that is only the writer's own id would read as a count.
    if {"id", "name"} <= columns.keys() and any(row.cell(columns["id"]).isdecimal() for row in rows):
        del columns["id"]
    for index, cell in enumerate(header.cells):
        if cell and index not in columns.values() and header_name(cell) not in _LABELS:
            warn(f"{header.place_of(index)}: column {quoted(cell)} is ignored")
    return columns


def _text(row: Row, columns: dict[str, int]) -> str:
    problems = Problems(row.faults(columns.values()))
    problems.raise_any()
    filled = {name: row.cell(columns[name]) for name in _SPELLINGS if name in columns and row.cell(columns[name])}
    cells = {name: text for name, text in filled.items() if name == "count" or fold(text) not in NOTHING}
    if list(cells) == ["count"]:
        # It may be a heading that stands in the first column.
        return cells["count"]
    if "count" in cells:
        with problems.at(row.place_of(columns["count"])):
            cells["count"] = f"{_COUNT.number(cells['count'].strip('xXхХ× ').removesuffix('.').removesuffix('шт'))}x"
        problems.raise_any()
    return "" if cells.get("count") == "0x" else " ".join(_MARKS.get(name, "") + text for name, text in cells.items())
