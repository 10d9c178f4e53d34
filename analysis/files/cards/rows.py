"""Finds a card table in a user's file or frame, and gives its rows as text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from analysis.files.headings import is_a_class
from analysis.files.reading import read_once
from analysis.files.sheets import UNDER_NO_HEADER, Row, Sheet, frame_as_sheet, header_name, read_sheets, repeated_column
from analysis.files.workbooks.scans import Unreadable
from simcore.contract.cards import EFFECT, Column
from simcore.contract.game import Game
from simcore.errors import InputError, did_you_mean, quoted, succeeds, warn

if TYPE_CHECKING:
    import pandas as pd

CardSource: TypeAlias = "str | Path | pd.DataFrame"

DERIVED_COLUMNS = ("text", "playable")
"""`cards` writes them for the reader. They are not read back."""
GUIDE_SHEET = "How to write effects"
"""In the template."""
_KEYS = ("id", "name")
KEY_SYNONYMS = {
    "id": ("card id", "card number", "card no", "card code", "номер карты"),
    "name": ("card name", "card", "card title", "warrior", "карта", "воин", "название карты", "имя карты"),
}


@dataclass(frozen=True)
class CardRow:
    row: Row
    columns: Mapping[str, int]
    """By name: where each is in the row."""
    cells: Mapping[str, str]
    """Those that can be read."""
    faults: Sequence[str]
    sheet: str
    """Its place."""
    has_other_columns: bool
    """Its header has some that we do not know."""

    @property
    def place(self) -> str:
        return self.row.place

    @property
    def unread(self) -> list[str]:
        return [name for name in self.columns if name not in self.cells]

    def place_of(self, column: str) -> str:
        return self.row.place_of(self.columns[column]) if column in self.columns else self.place


@read_once
def read_card_rows(game: Game, source: CardSource) -> list[CardRow]:
    """The rows of every sheet that holds a card table, not yet checked."""
    if not game.columns:
        raise InputError(f"{game.name} has no cards, so it takes no card table")
    headers = {header_name(header): column.name for column in game.columns for header in (column.name, *column.headers)}
    exactly, loosely = (partial(_header_score, each) for each in (headers, _synonyms(game) | headers))
    if isinstance(source, str | Path):
        sheets, origin = read_sheets(Path(source).expanduser(), loosely), str(source)
    else:
        sheets, origin = [frame_as_sheet(source)], "the cards frame"
    # Beside a table with our own headers, one with other headers is likely an old or a helper sheet.
    is_exact = any(sheet.header(exactly)[0] for sheet in sheets)
    tables = [sheet for sheet in sheets if sheet.header(exactly if is_exact else loosely)[0]]
    if not tables:
        names = ", ".join(column.name for column in game.columns if column.name not in _KEYS)
        raise InputError(f"{origin}: found no header row. It needs 'id' or 'name', and at least one of {names}")
    blocks = ((sheet, *block) for sheet in tables for block in sheet.blocks(loosely))
    rows = [row for sheet, header, body in blocks for row in _rows_under(game, sheet, header, body, headers)]
    if not rows:
        raise InputError(f"{origin}: there are no cards under the header")
    for sheet in sheets:
        if sheet not in tables and sheet.name != GUIDE_SHEET:
            warn(f"{sheet.place}: ignored, since it has no header row of a card table")
    for row in (row for sheet in tables for row in sheet.above_the_header(loosely) if row.is_no_title):
        warn(f"{row.place}: ignored, since it is above the header")
    return rows


def cut_effect(game: Game, row: Row, column: int) -> list[str]:
    """The fault, if a separator within an effect has pushed its end into the next cell."""
    whole = row.with_next_cell(column)
    advice = "Put quotes around an effect that holds a comma or a semicolon"
    if whole and game.is_an_effect(whole):
        return [f"{row.place_of(column)}: {quoted(whole)} reads as one effect, but is cut into two cells. {advice}"]
    is_spaced_like_prose = f" {row.cell(column + 1)}" in whole and not re.search("[,;] ", row.typed.split(whole)[0])
    if is_spaced_like_prose:
        warn(f"{row.place_of(column)}: the effect ends before {quoted(row.cell(column + 1))}. {advice}")
    return []


def _synonyms(game: Game) -> dict[str, str]:
    return {
        header_name(synonym): column.name
        for column in game.columns
        for synonym in (*KEY_SYNONYMS.get(column.name, ()), *column.synonyms)
    }


def _header_score(headers: Mapping[str, str], cells: Sequence[str]) -> int:
    found = {headers.get(header_name(cell)) for cell in cells} - {None}
    return len(found) if found & {*_KEYS} and len(found) > 1 else 0


def _rows_under(
    game: Game, sheet: Sheet, header: Row, rows: Sequence[Row], headers: Mapping[str, str]
) -> Iterator[CardRow]:
    body = [row for row in rows if not _is_a_remark(game, row)]
    columns = _columns(game, header, body, headers)
    has_other_columns = len(header.filled) > len(columns)
    last_header = max(index for index, cell in enumerate(header.cells) if cell)
    filled = {index for row in body for index, cell in enumerate(row.cells) if cell}
    # In a text file, a value beyond the header is as likely the end of one with a comma in it.
    for index in sorted(index for index in filled if not header.cell(index) and (sheet.name or index < last_header)):
        warn(f"{header.place_of(index)}: the column has no header, and is ignored")
    for row in body:
        cells = {name: row.cell(index) for name, index in columns.items()}
        faults = row.faults(columns.values())
        for index in () if sheet.name else filter(row.cell, range(last_header + 1, len(row.cells))):
            faults.append(f"{row.place_of(index)}: {quoted(row.cells[index])} {UNDER_NO_HEADER}")
        faults += cut_effect(game, row, columns[EFFECT]) if EFFECT in columns and not faults else ()
        if any(cells.values()) or faults:
            readable = {name: text for name, text in cells.items() if not isinstance(text, Unreadable)}
            yield CardRow(row, columns, readable, faults, sheet.place, has_other_columns)


def _is_a_remark(game: Game, row: Row) -> bool:
    """A comment, or the name of a class alone in its row."""
    text, *others = row.filled
    return not others and (text.startswith("# ") or is_a_class(game, text))


def _columns(game: Game, header: Row, body: Sequence[Row], headers: Mapping[str, str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, cell in enumerate(header.cells):
        if name := headers.get(header_name(cell)):
            if name in columns:
                raise repeated_column(header, columns[name], index, name)
            columns[name] = index
    has_values = bool(columns.keys() - {*_KEYS})
    by_name, synonyms = {column.name: column for column in game.columns}, _synonyms(game)
    for index, cell in enumerate(header.cells):
        if (name := synonyms.get(header_name(cell))) and name not in columns:
            texts = [row.cell(index) for row in body if row.cell(index)]
            if any(_could_hold(game, by_name[name], text) for text in texts) if texts else not has_values:
                columns[name] = index
    absent = [spelling for spelling, name in headers.items() if name not in columns]
    for index, cell in enumerate(header.cells):
        if cell and index not in columns.values() and header_name(cell) not in DERIVED_COLUMNS:
            if (name := synonyms.get(header_name(cell))) and name not in columns:
                hint = f" None of its cells reads as a card's {name}."
            else:
                hint = did_you_mean(cell, absent)
            warn(f"{header.place_of(index)}: column {quoted(cell)} is ignored.{hint}")
    return columns


def _could_hold(game: Game, column: Column, text: str) -> bool:
    if column.name == "id":
        return not text.isdecimal()
    return game.is_an_effect(text) if column.name == EFFECT else succeeds(column.kind.read, text)
