"""Lays a user's card table over the shipped one."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from analysis.files.read_once import read_once
from analysis.files.sheets import HEADER_SEARCH_ROWS, Row, Sheet, frame_as_sheet, read_sheets
from simcore.cards import Card, CardTable, Column
from simcore.errors import InputError, InputWarning, Problems, fold, nearest, quoted, unknown
from simcore.game import Game
from simcore.values import Value

if TYPE_CHECKING:
    import pandas as pd

CardSource: TypeAlias = "str | Path | pd.DataFrame"

DERIVED_COLUMNS = ("text", "playable")
"""`cards` writes them for the reader. They are not read back."""
_KEYS = ("id", "name")


@dataclass(frozen=True)
class CardRow:
    place: str
    cells: Mapping[str, str]
    """By column name."""
    stray: str = ""
    """A value beyond the last header."""


@read_once
def shipped_cards(game: Game) -> CardTable:
    if game.cards_file is None:
        return CardTable(Card(values, f"card {values['id']}", shipped=values) for values in game.written_cards)
    cards = lay_over(game, CardTable([]), read_card_rows(game, game.cards_file))
    return CardTable(Card(card.values, f"shipped card {card.id}", shipped=card.values) for card in cards)


@read_once
def read_card_rows(game: Game, source: CardSource) -> list[CardRow]:
    """The rows of every sheet that holds a card table, not yet checked."""
    if not game.columns:
        raise InputError(f"{game.name} has no cards, so it takes no card table")
    headers = {_plain(header): column.name for column in game.columns for header in (column.name, *column.headers)}

    def header_score(cells: Sequence[str]) -> int:
        found = {headers.get(_plain(cell)) for cell in cells} - {None}
        return len(found) if found & {*_KEYS} else 0

    if isinstance(source, str | Path):
        sheets, origin = read_sheets(Path(source).expanduser(), header_score), str(source)
    else:
        sheets, origin = [frame_as_sheet(source)], "the cards frame"
    rows: list[CardRow] = []
    skipped = []
    for sheet in sheets:
        scores = [header_score(row.cells) for row in sheet.rows[:HEADER_SEARCH_ROWS]]
        if max(scores, default=0) >= 2:
            rows += _rows_under(sheet, scores.index(max(scores)), headers)
        elif sheet.rows:
            skipped.append(sheet)
    if len(skipped) == sum(bool(sheet.rows) for sheet in sheets):
        names = ", ".join(column.name for column in game.columns if column.name not in _KEYS)
        raise InputError(f"{origin}: found no header row. It needs 'id' or 'name', and at least one of {names}")
    if not rows:
        raise InputError(f"{origin}: there are no cards under the header")
    for sheet in skipped:
        _warn(f"{sheet.place}: ignored, since it has no header row of a card table")
    return rows


def lay_over(game: Game, base: CardTable, rows: Sequence[CardRow]) -> CardTable:
    problems = Problems()
    cards = {fold(card.id): card for card in base}
    seen_at: dict[str, str] = {}
    for row in rows:
        with problems.at(row.place):
            if row.stray:
                raise InputError(f"{quoted(row.stray)} is under no header. Put quotes around text that holds commas")
            card = _changed(game, _card_meant(game, base, row), row)
            if fold(card.id) in seen_at:
                raise InputError(f"{card.name} was already given at {seen_at[fold(card.id)]}")
            seen_at[fold(card.id)], cards[fold(card.id)] = row.place, card
    problems.raise_any()
    return CardTable(cards.values())


def read_cell(column: Column, text: str) -> Value:
    return column.kind.read(text) if text.strip() else None


def _plain(header: str) -> str:
    return re.sub(r"[\s_-]+", "_", fold(header).strip(" :*#"))


def _warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=2)


def _rows_under(sheet: Sheet, header_index: int, headers: Mapping[str, str]) -> Iterator[CardRow]:
    header = sheet.rows[header_index]
    positions = _positions(header, headers)
    body = [row for row in sheet.rows[header_index + 1 :] if row.cells != header.cells]
    last_header = max(index for index, cell in enumerate(header.cells) if cell)
    for index, cell in enumerate(header.cells[:last_header]):
        if not cell and any(row.cells[index : index + 1] not in ([], [""]) for row in body):
            _warn(f"{header.place}: column {index + 1} has no header, and is ignored")
    for row in body:
        cells = {name: row.cells[index] if index < len(row.cells) else "" for name, index in positions.items()}
        is_comment = row.cells[0].startswith("# ") and not any(row.cells[1:])
        if not is_comment:
            yield CardRow(row.place, cells, stray=next(filter(None, row.cells[last_header + 1 :]), ""))


def _positions(header: Row, headers: Mapping[str, str]) -> dict[str, int]:
    positions: dict[str, int] = {}
    for index, cell in enumerate(header.cells):
        if name := headers.get(_plain(cell)):
            if name in positions:
                raise InputError(f"{header.place}: columns {positions[name] + 1} and {index + 1} are both {name}")
            positions[name] = index
    absent = [spelling for spelling, name in headers.items() if name not in positions]
    for cell in header.cells:
        if cell and _plain(cell) not in (*headers, *DERIVED_COLUMNS):
            guess = nearest(cell, absent, only_close=True)
            _warn(f"{header.place}: column {quoted(cell)} is ignored." + (f" Did you mean '{guess}'?" if guess else ""))
    return positions


def _card_meant(game: Game, base: CardTable, row: CardRow) -> Card:
    card_id, name = row.cells.get("id", ""), row.cells.get("name", "")
    if not card_id:
        if not name:
            raise InputError("the row has neither an id nor a name")
        if not base.matching(name):
            raise InputError(f"{unknown('card', name, base.spellings())} To add a card, give it a new id.")
        return base.find(name)
    if card := base.with_id(card_id):
        return card
    if not name:
        raise InputError(f"{unknown('id', card_id, (card.id for card in base))} To add a card, give it a name too.")
    for namesake in base.named(name)[:1]:
        _warn(
            f"{row.place}: the new id {quoted(card_id)} adds another card named {name}. "
            f"To change the shipped one, use its id, {namesake.id}, or none"
        )
    return Card({column.name: column.default for column in game.columns}, row.place)


def _changed(game: Game, card: Card, row: CardRow) -> Card:
    cells = dict(row.cells)
    if card["id"] is None:
        cells = {name: text for name, text in cells.items() if text or card[name] is None}
    elif not (cells.pop("id", "") and cells.get("name")):
        # The name only said which card is meant, perhaps by an alias.
        cells.pop("name", None)
    problems, values = Problems(), dict(card.values)
    for column in game.columns:
        if column.name in cells:
            with problems.at(column.name):
                values[column.name] = read_cell(column, cells[column.name])
    problems.raise_any()
    return replace(card, values=values, changed_at=dict.fromkeys(cells, row.place))
