"""Reads a table of variants: a row for each, and a column for each thing that they change."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from analysis.files.assignments import assignment
from analysis.files.cards.rows import cut_effect
from analysis.files.remarks import is_a_note, is_a_sentence, is_a_total, warn_of_a_note
from analysis.files.sheets import UNDER_NO_HEADER, Row, read_sheets, the_one_sheet
from analysis.files.toml import key_name
from simcore.contract.cards import EFFECT
from simcore.contract.game import Game
from simcore.errors import InputError, Problems, fold, nearest, quoted, warn

_NAMES = ("name", "имя", "название")
_WRITTEN_OUT = ("variant", "changes", "change", "set", "rule")
"""Such a column holds whole changes, parted by semicolons."""
_CARD_FIELD = re.compile(r"[^=;\t]{1,200}\.[^\W\d][\w ]{0,20}")
_BASELINE = re.compile(
    r"base|control|as it|as is|as ship|current|default|original|stock|vanilla|standard|today|unchanged|no change|none|"
    r"status quo|баз|исходн|как есть|без измен|текущ"
)
"""In the name of a row that is meant to change nothing."""
_NO_CHANGE = ("", "-")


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


def read_variants(game: Game, path: Path, keys: Collection[str], fields: Collection[str]) -> list[Variant]:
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
    rows = _without_remarks(rows, columns)
    for row in rows:
        problems += row.faults(columns)
        problems += (fault for place, key in columns.items() for fault in _cut_short(game, row, place, key, columns))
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
        elif guess := cell and nearest(cell, sorted(known)):
            problems.append(
                f"{header.place_of(place)}: column {quoted(cell)} is no option or rule. Did you mean '{guess}'?"
            )
        elif cell:
            warn(f"{header.place_of(place)}: column {quoted(cell)} is ignored")
    return columns


def _without_remarks(rows: Sequence[Row], columns: Mapping[int, str]) -> list[Row]:
    """Totals, and the notes that close the table."""
    name_column = next((place for place, key in columns.items() if key_name(key) in _NAMES), None)
    kept = list[Row]()
    for number, row in reversed(list(enumerate(rows))):
        first, *others = row.filled
        name = "" if name_column is None else row.cell(name_column)
        changes_nothing = all(fold(row.cell(place)) in _NO_CHANGE for place in columns if place != name_column)
        is_a_baseline = changes_nothing and _BASELINE.search(fold(name)) and not is_a_sentence(name)
        is_prose = is_a_note(first) and "=" not in first and all(cell[0].islower() and " " in cell for cell in others)
        is_at_the_end = number > 0 and not kept
        if first.startswith("# ") and not others:
            continue
        if number and (
            is_a_total(first)
            or is_a_total(name)
            or (name_column is not None and not name and _sums_up(row, rows[:number]))
        ):
            warn(f"{row.place}: is taken for a row of totals, and is left out")
        elif (
            is_prose
            and not is_a_baseline
            and (is_a_sentence(" ".join(row.filled)) or (is_at_the_end and changes_nothing))
        ):
            warn_of_a_note(row.place, first)
        else:
            if changes_nothing and not is_a_baseline and any(map(row.cell, columns)):
                subject = quoted(name) if name else "this row"
                warn(f"{row.place}: {subject} changes nothing, so it plays the game as it stands")
            kept.append(row)
    return kept[::-1]


def _sums_up(row: Row, above: Sequence[Row]) -> bool:
    def numbers(place: int) -> list[int]:
        return [int(text) for each in above if (text := each.cell(place)).isdecimal() and len(text) < 10]

    filled = [place for place, cell in enumerate(row.cells) if cell]
    return all(row.cell(place) == str(sum(numbers(place))) for place in filled) and any(
        len(numbers(place)) > 1 for place in filled
    )


def _cut_short(game: Game, row: Row, place: int, key: str, columns: Mapping[int, str]) -> list[str]:
    """The fault, if a separator within a cell has pushed its end into the next one."""
    if key_name(key).endswith(f".{EFFECT}"):
        return cut_effect(game, row, place)
    if key_name(key) not in _WRITTEN_OUT or key_name(columns.get(place + 1, "")) in _WRITTEN_OUT:
        return []
    whole = row.with_next_cell(place)
    _, is_an_effect, effect = whole.rpartition(f".{EFFECT}=")
    is_a_change = re.fullmatch(r"[^=]+\.\w+ ?[+-]?=.+", row.cell(place + 1)) and row.cell(place + 1) != row.cell(place)
    if whole and (is_a_change or (is_an_effect and game.is_an_effect(effect))):
        return [f"{row.place_of(place)}: {quoted(whole)} reads as one cell, but is cut into two. Put quotes around it"]
    return []


def _variant(row: Row, columns: Mapping[int, str]) -> Variant:
    cells = [(key, row.cell(place)) for place, key in columns.items() if fold(row.cell(place)) not in _NO_CHANGE]
    return Variant(
        row.place,
        next((cell for key, cell in cells if key_name(key) in _NAMES), ""),
        [(key, cell) for key, cell in cells if key_name(key) not in (*_NAMES, *_WRITTEN_OUT)],
        [cell for key, cell in cells if key_name(key) in _WRITTEN_OUT],
    )
