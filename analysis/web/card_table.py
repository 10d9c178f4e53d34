"""The designer's card table: its edits, their undoing, and its saved versions."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from analysis.files.cards.frames import card_frame, write_cards
from analysis.files.cards.rows import CardRow, read_card_rows
from analysis.files.cards.tables import lay_over, read_cell
from analysis.files.output import write_table
from analysis.files.sheets import TEXT_SUFFIXES, WORKBOOK_SUFFIXES
from analysis.specs.card_sets import load_cards
from analysis.specs.options import CardOptions
from analysis.web.workspace import CARDS, ConflictError, Workspace, checked_name
from simcore.contract.cards import Card, CardTable
from simcore.errors import InputError, Problems, quoted, unknown

_HISTORY, _VERSIONS = "history", "versions"
_STEP = "step.json"
_NO_PLACE = "this card"


class UploadError(InputError):
    def __init__(self, problems: Iterable[str], rows: list[dict[str, Any]]) -> None:
        super().__init__(*problems)
        self.rows = rows
        """The faulty rows of the file, each with its cells and its problems by column."""


def as_text(value: object) -> str:
    return "" if value is None else str(value)


class CardSheet:
    """Its methods are for use inside the workspace's `reading` or `changing`."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._game = workspace, workspace.game

    def table(self) -> CardTable:
        return load_cards(self._game, CardOptions.read(game=self._game, cards=self._workspace.cards)).table

    def with_cells(self, table: CardTable, card_id: str, cells: Mapping[str, str]) -> tuple[CardTable, Card]:
        """Checked, and not saved. An id that the table lacks adds a card."""
        columns, problems = {column.name: column for column in self._game.columns}, Problems()
        old = table.with_id(card_id) or Card({name: each.default for name, each in columns.items()}, _NO_PLACE)
        values = dict(old.values)
        for name, text in {**cells, "id": old["id"] or card_id}.items():
            with problems.at(name):
                if name not in columns:
                    raise unknown("field", name, columns)
                values[name] = read_cell(columns[name], text)
        problems += (f"{name}: a card needs one" for name in ("id", "name") if not values[name])
        problems.raise_any()
        card = Card(values, _NO_PLACE, {}, old.shipped)
        table = table.with_cards([card])
        try:
            self._game.check_cards(table)
        except InputError as error:
            raise InputError(*(each.removeprefix(f"{_NO_PLACE}: ") for each in error.problems)) from None
        return table, card

    def edit(self, card_id: str, column: str, text: str, seen: str) -> Card:
        """`seen` is the value that the page showed."""
        table = self.table()
        if (old := table.with_id(card_id)) is None or column not in old.values or column == "id":
            raise ConflictError(f"there is no card {quoted(card_id)} with a {column} to change. Reload the page")
        if as_text(old[column]) != seen:
            raise ConflictError(
                f"this was changed to {quoted(as_text(old[column]))} elsewhere, so your edit was not saved"
            )
        table, card = self.with_cells(table, card_id, {column: text})
        self.save(table, f"{old.name}'s {column} from {old[column]!r} to {card[column]!r}")
        return card

    def add(self, cells: Mapping[str, str]) -> Card:
        table, card_id = self.table(), cells.get("id", "").strip()
        if taken := table.with_id(card_id):
            raise InputError(f"id: {taken.name} already has the id {taken.id}")
        table, card = self.with_cells(table, card_id, {name: text for name, text in cells.items() if text.strip()})
        self.save(table, f"adding {card.name}")
        return card

    def take_in(self, name: str, content: bytes) -> None:
        """Lays an uploaded spreadsheet over the table."""
        with self._workspace.uploaded(name, content, (*TEXT_SUFFIXES, *WORKBOOK_SUFFIXES)) as path:
            rows, table = read_card_rows(self._game, path), self.table()
            try:
                table = lay_over(self._game, table, rows)
                self._game.check_cards(table)
            except InputError as error:
                faulty = filter(None, (_with_its_problems(row, error.problems) for row in rows))
                raise UploadError(error.problems, list(faulty)) from None
        self.save(table, f"importing {name}")

    def save(self, table: CardTable, words: str) -> None:
        changed = [card for card in table if card.values != card.shipped]
        self._replace(self._as_csv(changed) if changed else None, words)

    def _replace(self, content: bytes | None, words: str) -> None:
        workspace, before = self._workspace, self._workspace.content(CARDS)
        if content != before:
            folder = f"{_HISTORY}/{workspace.next_number(_HISTORY)}"
            if before is not None:
                workspace.write_record(f"{folder}/{CARDS}", before)
            workspace.write(CARDS, content)
            workspace.write_record(
                f"{folder}/{_STEP}", json.dumps({"words": words, "after": workspace.digest_of(CARDS)}).encode()
            )
            workspace.set_match()

    def _as_csv(self, cards: Iterable[Card]) -> bytes:
        import pandas as pd

        frame = pd.DataFrame(
            [card.values for card in cards], columns=[each.name for each in self._game.columns], dtype=object
        )
        with tempfile.TemporaryDirectory() as folder:
            write_table(frame, path := Path(folder, CARDS))
            return path.read_bytes()

    def as_workbook(self) -> bytes:
        table = self.table()
        with tempfile.TemporaryDirectory() as folder:
            write_cards(self._game, table, card_frame(self._game, table), path := Path(folder, "cards.xlsx"))
            return path.read_bytes()

    def last_step(self) -> tuple[str, dict[str, str]] | None:
        """The folder and the record of the latest change that can be undone."""
        folders = (f"{_HISTORY}/{number}" for number in reversed(self._workspace.numbered(_HISTORY)))
        steps = ((folder, self._workspace.content(f"{folder}/{_STEP}")) for folder in folders)
        return next(((folder, json.loads(step)) for folder, step in steps if step), None)

    def undo(self, seen: str) -> None:
        """`seen` is the change that the page offered to undo."""
        workspace, (folder, step) = self._workspace, self.last_step() or ("", {})
        if step.get("words") != seen:
            raise ConflictError("the cards were changed elsewhere since, so nothing was undone")
        if step["after"] != workspace.digest_of(CARDS):
            raise ConflictError(f"{CARDS} was edited outside the app since, and undoing would lose that edit")
        workspace.write(CARDS, workspace.content(f"{folder}/{CARDS}"))
        shutil.rmtree(workspace.path / folder)
        workspace.set_match()

    def versions(self) -> list[str]:
        files = sorted((self._workspace.path / _VERSIONS).glob("*.csv"), key=lambda each: each.stat().st_mtime)
        return [each.stem for each in files if not each.name.startswith(".")]

    def version_file(self, name: str) -> str:
        return f"{_VERSIONS}/{checked_name(name)}.csv"

    def save_version(self, name: str) -> None:
        if self._workspace.content(self.version_file(name)) is not None:
            raise ConflictError(f"there is already a version called {quoted(name)}")
        table = self.table()
        self._workspace.write(
            self.version_file(name), self._as_csv([c for c in table if c.values != c.shipped] or table)
        )

    def go_back_to(self, name: str) -> None:
        """An empty name stands for the shipped table."""
        options = CardOptions.read(game=self._game, cards=[self.version_file(name)] if name else ())
        self.save(load_cards(self._game, options).table, f"going back to {name or 'the shipped cards'}")


def _with_its_problems(row: CardRow, problems: Iterable[str]) -> dict[str, Any] | None:
    places = {**{row.place_of(name): name for name in row.columns}, row.place: next(iter(row.columns))}
    found = {
        name: each.removeprefix(f"{place}: ")
        for each in problems
        for place, name in places.items()
        if each.startswith(f"{place}: ")
    }
    return {"line": row.row.number + 1, "cells": dict(row.cells), "problems": found} if found else None
