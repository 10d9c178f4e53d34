"""Reads a table of variants: a row for each, and a column for each thing that they change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from analysis.files.sheets import Row, read_sheets, the_one_sheet, warn
from analysis.files.study_options import assignment
from analysis.files.toml import key_name
from simcore.errors import InputError, Problems, quoted

_NAMES = ("name", "имя")
_WRITTEN_OUT = ("variant", "changes", "change", "set", "rule")
"""Such a column holds whole changes, parted by semicolons."""
_REMARKS = ("note", "notes", "comment", "comments", "about", "description", "заметки", "комментарий")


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


def read_variants(path: Path, is_a_key: Callable[[str], bool]) -> list[Variant]:
    def is_known(header: str) -> bool:
        return key_name(header) in (*_NAMES, *_WRITTEN_OUT) or ("=" not in header and is_a_key(header))

    def header_score(cells: Sequence[str]) -> int:
        return sum(
            is_known(cell) and len(cell.split()) < 5 and not any(mark in cell for mark in ";\t") for cell in cells
        )

    sheets = read_sheets(path, header_score)
    if not any(sheet.header(header_score)[0] for sheet in sheets):
        raise InputError(f"{path}: found no header row. It needs a column such as Tahu.life, a rule's name, or changes")
    sheet = the_one_sheet(sheets, header_score)
    header, *rows = sheet.rows[sheet.header(header_score)[1] :]
    problems = Problems(_header_faults(header, is_known))
    variants = []
    for row in rows:
        problems += row.faults(range(len(row.cells)))
        with problems.at(row.place):
            variants.append(_variant(header, row))
    problems += [f"{path}: there are no variants under the header"] * (not rows)
    problems.raise_any()
    return variants


def _header_faults(header: Row, is_known: Callable[[str], bool]) -> list[str]:
    """An unknown column is refused and not ignored, since it may be a misspelt change."""
    faults, names = [], [key_name(cell) for cell in header.cells]
    for place, (cell, name) in enumerate(zip(header.cells, names, strict=True)):
        if name in _REMARKS:
            warn(f"{header.place_of(place)}: column {quoted(cell)} is ignored")
        elif cell and not is_known(cell):
            faults.append(
                f"{header.place_of(place)}: column {quoted(cell)} is no option, rule or CARD.FIELD. To keep it, call it 'notes'"
            )
        elif cell and name not in _WRITTEN_OUT and names.index(name) < place:
            faults.append(
                f"{header.place_of(place)}: columns {names.index(name) + 1} and {place + 1} are both {quoted(cell)}"
            )
    return faults


def _variant(header: Row, row: Row) -> Variant:
    name, changes, written_out = "", [], []
    for place, cell in ((place, cell) for place, cell in enumerate(row.cells) if cell):
        key = header.cell(place)
        if not key:
            raise InputError(f"{quoted(cell)} is under no header. Put quotes around text that holds commas")
        if key_name(key) in _NAMES:
            name = cell
        elif key_name(key) in _WRITTEN_OUT:
            written_out.append(cell)
        elif key_name(key) not in _REMARKS:
            changes.append((key, cell))
    return Variant(row.place, name, changes, written_out)
