"""Which cards are there?"""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Block, Document, Lead, Paragraph, Table
from analysis.files.card_rows import DERIVED_COLUMNS, CardSource
from analysis.files.changes import Assignments
from analysis.files.games import read_game
from analysis.files.output import write_table
from analysis.studies.basis import assumption_words
from analysis.studies.result import Result
from analysis.studies.setup import load_cards
from simcore.contract.cards import Card, CardTable
from simcore.contract.game import Game
from simcore.contract.values import Whole
from simcore.registry import GameSource

if TYPE_CHECKING:
    import pandas as pd

_SHOWN_OTHERWISE = ("effect", "aliases")


def cards(
    game: GameSource, *, cards: "CardSource | None" = None, set: Assignments = None, out: str | Path | None = None
) -> "CardsResult":
    """The game's cards, after `cards` and `set`. The result's `frame`, edited or not, can be passed as `cards`."""
    found = read_game(game)
    card_set = load_cards(found, cards, set)
    return CardsResult(found, card_set.table).written_to(CardsResult.destination(out, card_set.files))


def _rows(game: Game, cards: Iterable[Card]) -> list[dict[str, Any]]:
    return [{**card.values, "text": game.describe(card), "playable": True} for card in cards]


def card_frame(game: Game, cards: Iterable[Card]) -> "pd.DataFrame":
    import pandas as pd

    names = [*(column.name for column in game.columns), *DERIVED_COLUMNS]
    frame = pd.DataFrame(_rows(game, cards), columns=names, dtype=object)
    # A column that mixes numbers with words, such as a cost of X, keeps both as they are.
    numbers = {
        each.name: object if each.kind.words else "Int64" for each in game.columns if isinstance(each.kind, Whole)
    }
    return frame.astype({**dict.fromkeys(frame, "string"), **numbers, "playable": bool})


def write_cards(game: Game, table: CardTable, frame: "pd.DataFrame", path: Path) -> None:
    if path.suffix != ".xlsx":
        return write_table(frame, path)
    from analysis.files.card_template import write_template

    return write_template(game, table, frame, path)


class CardsResult(Result):
    kinds = ("classes",)

    def __init__(self, game: Game, table: CardTable) -> None:
        self._game, self._table = game, table

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row a card."""
        return card_frame(self._game, self._table)

    def to_dict(self) -> dict[str, Any]:
        return {"game": self._game.name, "cards": _rows(self._game, self._table)}

    def document(self) -> Document:
        blocks: list[Block] = [Lead(self._finding())]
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

    def _finding(self) -> str:
        total, kinds = self._classes().total(), len(self._table)
        different = f", {kinds:,} of them different" if kinds != total else ""
        return f"{self._game.title} has {f'{total:,}' if total else 'no'} cards{different}."

    def _class_table(self, name: str, members: list[Card]) -> Table:
        hidden = (*_SHOWN_OTHERWISE, self._game.class_column)
        columns = [
            column
            for column in self._game.columns
            if column.name not in hidden and any(card[column.name] is not None for card in members)
        ]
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
        return charts.Counts(self._finding(), "Cards", list(counts), list(counts.values()))
