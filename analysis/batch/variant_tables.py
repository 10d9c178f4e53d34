"""Reads a table of variants: a row for each, and a column for each thing that they change."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from analysis.files.assignments import assignment
from analysis.files.sheets import UNDER_NO_HEADER, Row, read_sheets, the_one_sheet
from analysis.files.toml import key_name
from simcore.errors import InputError, Problems, fold, nearest, quoted, warn

_NAMES = ("name", "имя", "название")
_WRITTEN_OUT = ("variant", "changes", "change", "set", "rule")
"""Such a column holds whole changes, parted by semicolons."""
_CARD_FIELD = re.compile(r"[^=;\t]{1,200}\.[^\W\d][\w ]{0,20}")


@dataclass(frozen=True)
class Variant:
    place: str
    name: str
    changes: Sequence[tuple[str, str]]
    """Each a key and its value."""
    written_out: Sequence[str]

    @property
    def text(self) -> str:
        return "; ".join([*(assignment(key, value) for key, value in self.changes), *self.written_out])


def read_variants(path: Path, keys: Collection[str], fields: Collection[str]) -> list[Variant]:
    """`keys` are the options and the rules that a column may name, besides any CARD.FIELD with one of `fields`."""
    known = {*keys, *_NAMES, *_WRITTEN_OUT}

    def header_score(cells: Sequence[str]) -> int:
        return sum(key_name(cell) in known or bool(_CARD_FIELD.fullmatch(cell)) for cell in cells)

    sheets = read_sheets(path, header_score)
    if not any(sheet.header(header_score)[0] for sheet in sheets):
        raise InputError(f"{path}: found no header row. It needs a column such as Tahu.life, a rule's name, or changes")
    sheet = the_one_sheet(sheets, header_score)
    _, start = sheet.header(header_score)
    header, *rows = sheet.rows[start:]
    problems = Problems([] if rows else [f"{path}: there are no variants under the header"])
    above = (row for row in sheet.rows[:start] if row.is_no_title)
    problems += (f"{row.place}: is above the header at {header.place}. Keep one table to a file" for row in above)
    columns = _columns(header, known, fields, problems)
    for row in rows:
        problems += row.faults(columns)
        strays = (place for place, cell in enumerate(row.cells) if cell and not header.cell(place))
        problems += (f"{row.place_of(place)}: {quoted(row.cells[place])} {UNDER_NO_HEADER}" for place in strays)
    problems.raise_any()
    return [_variant(row, columns) for row in rows if any(map(row.cell, columns))]


def _columns(header: Row, known: Collection[str], fields: Collection[str], problems: Problems) -> dict[int, str]:
    """One that looks like a misspelt change is refused, and not ignored."""
    columns, names = {}, [key_name(cell) for cell in header.cells]
    for place, (cell, name) in enumerate(zip(header.cells, names, strict=True)):
        if name in known or _CARD_FIELD.fullmatch(cell):
            columns[place] = cell
            if name not in _WRITTEN_OUT and names.index(name) < place:
                problems.append(
                    f"{header.place_of(place)}: columns {names.index(name) + 1} and {place + 1} are both {quoted(cell)}"
                )
        elif name.rpartition("_")[2] in fields or name in fields:
            problems.append(f"{header.place_of(place)}: write column {quoted(cell)} as CARD.FIELD, with a dot")
        elif guess := cell and nearest(cell, sorted(known), only_close=True):
            problems.append(
                f"{header.place_of(place)}: column {quoted(cell)} is no option or rule. Did you mean '{guess}'?"
            )
        elif cell:
            warn(f"{header.place_of(place)}: column {quoted(cell)} is ignored")
    return columns


def _variant(row: Row, columns: Mapping[int, str]) -> Variant:
    cells = [(key, row.cell(place)) for place, key in columns.items() if fold(row.cell(place)) not in ("", "-")]
    return Variant(
        row.place,
        next((cell for key, cell in cells if key_name(key) in _NAMES), ""),
        [(key, cell) for key, cell in cells if key_name(key) not in (*_NAMES, *_WRITTEN_OUT)],
        [cell for key, cell in cells if key_name(key) in _WRITTEN_OUT],
    )
