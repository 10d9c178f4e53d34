"""Finds a card table in a user's file or frame, and gives its rows as text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from analysis.files.headings import is_a_class
from analysis.files.reading import read_once
from analysis.files.sheets import UNDER_NO_HEADER, Row, Sheet, frame_as_sheet, header_name, read_sheets, repeated_column
from analysis.files.workbooks import Unreadable
from simcore.contract.game import Game
from simcore.errors import InputError, nearest, quoted, warn

if TYPE_CHECKING:
    import pandas as pd

CardSource: TypeAlias = "str | Path | pd.DataFrame"

DERIVED_COLUMNS = ("text", "playable")
"""`cards` writes them for the reader. They are not read back."""
GUIDE_SHEET = "How to write effects"
"""In the template."""
_KEYS = ("id", "name")


@dataclass(frozen=True)
class CardRow:
    row: Row
    columns: Mapping[str, int]
    """By name: where each is in the row."""
    cells: Mapping[str, str]
    """Those that can be read."""
    faults: Sequence[str]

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

    def header_score(cells: Sequence[str]) -> int:
        found = {headers.get(header_name(cell)) for cell in cells} - {None}
        return len(found) if found & {*_KEYS} and len(found) > 1 else 0

    if isinstance(source, str | Path):
        sheets, origin = read_sheets(Path(source).expanduser(), header_score), str(source)
    else:
        sheets, origin = [frame_as_sheet(source)], "the cards frame"
    tables = [sheet for sheet in sheets if sheet.header(header_score)[0]]
    if not tables:
        names = ", ".join(column.name for column in game.columns if column.name not in _KEYS)
        raise InputError(f"{origin}: found no header row. It needs 'id' or 'name', and at least one of {names}")
    blocks = ((sheet, *block) for sheet in tables for block in sheet.blocks(header_score))
    rows = [row for sheet, header, body in blocks for row in _rows_under(game, sheet, header, body, headers)]
    if not rows:
        raise InputError(f"{origin}: there are no cards under the header")
    for sheet in sheets:
        if not sheet.header(header_score)[0] and sheet.name != GUIDE_SHEET:
            warn(f"{sheet.place}: ignored, since it has no header row of a card table")
    for row in (row for sheet in tables for row in sheet.above_the_header(header_score) if row.is_no_title):
        warn(f"{row.place}: ignored, since it is above the header")
    return rows


def _rows_under(
    game: Game, sheet: Sheet, header: Row, rows: Sequence[Row], headers: Mapping[str, str]
) -> Iterator[CardRow]:
    columns, body = _columns(header, headers), [row for row in rows if not _is_a_remark(game, row)]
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
        if any(cells.values()) or faults:
            yield CardRow(
                row, columns, {name: text for name, text in cells.items() if not isinstance(text, Unreadable)}, faults
            )


def _is_a_remark(game: Game, row: Row) -> bool:
    """A comment, or the name of a class alone in its row."""
    text, *others = filter(None, row.cells)
    return not others and (text.startswith("# ") or is_a_class(game, text))


def _columns(header: Row, headers: Mapping[str, str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, cell in enumerate(header.cells):
        if name := headers.get(header_name(cell)):
            if name in columns:
                raise repeated_column(header, columns[name], index, name)
            columns[name] = index
    absent = [spelling for spelling, name in headers.items() if name not in columns]
    for index, cell in enumerate(header.cells):
        if cell and header_name(cell) not in (*headers, *DERIVED_COLUMNS):
            guess = nearest(cell, absent, only_close=True)
            hint = f" Did you mean '{guess}'?" if guess else ""
            warn(f"{header.place_of(index)}: column {quoted(cell)} is ignored.{hint}")
    return columns
