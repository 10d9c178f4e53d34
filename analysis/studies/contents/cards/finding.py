"""The card table in words, figures and a plot."""

from collections import Counter
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Block, Document, Lead, Paragraph, Table
from analysis.files.cards.frames import card_frame, card_records, write_cards
from analysis.files.output import TABLE_SUFFIXES
from analysis.findings.basis import assumption_words
from analysis.findings.finding import Finding
from simcore.contract.cards import Card, CardTable
from simcore.contract.game import Game
from simcore.contract.values import Whole

if TYPE_CHECKING:
    import pandas as pd

_SHOWN_OTHERWISE = ("effect", "text", "aliases")


class CardsFinding(Finding):
    kinds = ("classes",)
    editable_suffixes = TABLE_SUFFIXES

    def __init__(self, game: Game, table: CardTable) -> None:
        self._game, self._table = game, table

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row a card."""
        return card_frame(self._game, self._table)

    def to_dict(self) -> dict[str, Any]:
        return {"game": self._game.name, "cards": card_records(self._game, self._table)}

    def document(self) -> Document:
        blocks: list[Block] = [Lead(self.sentence())]
        if assumption := assumption_words(self._game, list(self._table), "different cards"):
            blocks.append(Paragraph(assumption))
        for name in self._classes():
            blocks.append(
                self._class_table(name, [card for card in self._table if card[self._game.class_column] == name])
            )
        return blocks

    def _write(self, path: Path) -> None:
        return (
            write_cards(self._game, self._table, self.frame, path) if path.suffix == ".xlsx" else super()._write(path)
        )

    def _classes(self) -> Counter[str]:
        classes: Counter[str] = Counter()
        for card in self._table:
            classes[card[self._game.class_column]] += card.values.get("copies", 1)
        return classes

    def sentence(self) -> str:
        total, kinds = self._classes().total(), len(self._table)
        different = f", {kinds:,} of them different" if kinds != total else ""
        return f"{self._game.title} has {f'{total:,}' if total else 'no'} cards{different}."

    def _class_table(self, name: str, members: list[Card]) -> Table:
        hidden = (*_SHOWN_OTHERWISE, self._game.class_column)
        columns = [
            column
            for column in self._game.columns
            if column.name not in hidden and any(card[column.name] not in (None, column.empty) for card in members)
        ]
        columns = [each for each in columns if each.name != "id" or any(card.id != card.name for card in members)]
        rows = [
            [
                *("" if card[column.name] is None else str(card[column.name]) for column in columns),
                self._game.describe(card),
            ]
            for card in members
        ]
        numeric = [index for index, column in enumerate(columns) if isinstance(column.kind, Whole)]
        return Table(name, [*(column.name for column in columns), "effect"], rows, numeric)

    def _chart(self, kind: str) -> charts.Chart:
        counts = self._classes()
        return charts.Counts(self.sentence(), "Cards", list(counts), list(counts.values()))
