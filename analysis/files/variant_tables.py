"""Reads a table of variants: a row for each, and a column for each thing that they change."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from analysis.files.sheets import HEADER_SEARCH_ROWS, Row, read_sheets
from analysis.files.study_options import assignment
from analysis.files.toml import key_name
from simcore.errors import InputError, InputWarning, Problems, quoted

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

    def best_header(rows: Sequence[Row]) -> tuple[int, int]:
        return max(
            ((header_score(row.cells), -place) for place, row in enumerate(rows[:HEADER_SEARCH_ROWS])), default=(0, 0)
        )

    sheets = read_sheets(path, header_score)
    sheet = max(sheets, key=lambda each: best_header(each.rows)[0])
    score, above = best_header(sheet.rows)
    if not score:
        raise InputError(f"{path}: found no header row. It needs a column such as Tahu.life, a rule's name, or changes")
    for other in (each for each in sheets if each is not sheet and each.rows):
        warnings.warn(f"{other.place}: ignored. The variants are those of {sheet.place}", InputWarning, stacklevel=2)
    header, *rows = sheet.rows[-above:]
    problems = Problems(_header_faults(header, is_known))
    variants = []
    for row in rows:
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
            warnings.warn(f"{header.place}: column {quoted(cell)} is ignored", InputWarning, stacklevel=2)
        elif cell and not is_known(cell):
            faults.append(
                f"{header.place}: column {quoted(cell)} is no option, rule or CARD.FIELD. To keep it, call it 'notes'"
            )
        elif cell and name not in _WRITTEN_OUT and names.index(name) < place:
            faults.append(f"{header.place}: columns {names.index(name) + 1} and {place + 1} are both {quoted(cell)}")
    return faults


def _variant(header: Row, row: Row) -> Variant:
    name, changes, written_out = "", [], []
    for place, cell in ((place, cell) for place, cell in enumerate(row.cells) if cell):
        key = header.cells[place] if place < len(header.cells) else ""
        if not key:
            raise InputError(f"{quoted(cell)} is under no header. Put quotes around text that holds commas")
        if key_name(key) in _NAMES:
            name = cell
        elif key_name(key) in _WRITTEN_OUT:
            written_out.append(cell)
        elif key_name(key) not in _REMARKS:
            changes.append((key, cell))
    return Variant(row.place, name, changes, written_out)
