"""The columns of a designer's cards, and the cards as the kernel holds them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from simcore.contract.cards import Card, CardTable, Column, Lineup
from simcore.contract.records import Float, Int16, Int32, Int64, array_of, record_type
from simcore.contract.values import TRUE_OR_FALSE, Real, Text, Whole
from simcore.errors import InputError, fold

LARGEST = 10**9
MOST_CARDS, MOST_ADDED = 5000, 100
CLASS, TEXT = "class", "text"
_MOST_VARIANTS = 28
LONGEST_TEXT = 2000


class Kind(Enum):
    WHOLE = "a whole number"
    FRACTION = "a number"
    FLAG = "True or False"
    WORD = "a word"


def kind_of(values: Sequence[Any]) -> Kind:
    """By the first value that is given. A whole number may stand among fractions."""
    first = next((value for value in values if value is not None), 0)
    if isinstance(first, bool | str):
        return Kind.FLAG if isinstance(first, bool) else Kind.WORD
    return Kind.FRACTION if any(isinstance(value, float) for value in values) else Kind.WHOLE


def kinds_of(cards: Mapping[str, Mapping[str, Any]]) -> dict[str, Kind]:
    names = dict.fromkeys(name for values in cards.values() for name in values if name not in ("id", "name"))
    return {name: kind_of([values.get(name) for values in cards.values()]) for name in names}


@dataclass(frozen=True)
class KitLineup(Lineup):
    pool: CardTable
    reachable: tuple[Card, ...]
    """The cards that the game's code can bring into play."""

    def reserves(self) -> tuple[Card, ...]:
        listed = {card.id for card in self.cards}
        return tuple(card for card in self.reachable if card.id not in listed)


class CardPool:
    """An entry is a card's place in the kernel's array: its place in the table, counted from 1."""

    def __init__(self, cards: Mapping[str, Mapping[str, Any]], limits: str = "") -> None:
        """`limits` is the column that says how many copies a deck may have, which no patch should change."""
        kinds = kinds_of(cards)
        self.class_column = next((each for each in (CLASS, "type") if kinds.get(each) == Kind.WORD), CLASS)
        self.kinds = {name: kind for name, kind in kinds.items() if name != CLASS}
        self.written = [self._values_of(name, values) for name, values in cards.items()]
        own = (self._column(name, kind, limits) for name, kind in self.kinds.items() if name != self.class_column)
        first = (Column("id", Text()), Column("name", Text()), Column(self.class_column, Text(), default="cards"))
        self.columns = (*first, *own) if cards else ()
        self.entries = {each[key]: entry for key in ("name", "id") for entry, each in enumerate(self.written, 1)}
        self.size = 1 + len(cards) + MOST_ADDED + _MOST_VARIANTS
        self.numbers = [name for name, kind in self.kinds.items() if kind in (Kind.WHOLE, Kind.FLAG)]
        self.fractions = [name for name, kind in self.kinds.items() if kind == Kind.FRACTION]
        self.categories = [name for name, kind in self.kinds.items() if kind == Kind.WORD and name != TEXT]
        self.codes = {"": 0}
        """By folded word. All columns share them, so that one can be compared with another."""
        for column in ("name", *self.categories):
            for each in self.written:
                self.codes.setdefault(fold(each[column] or ""), len(self.codes))
        self.record = record_type(
            "PooledCard",
            identity=Int16,
            name=Int32,
            numbers=array_of(Int64, len(self.numbers) or 1),
            fractions=array_of(Float, len(self.fractions) or 1),
            words=array_of(Int32, len(self.categories) or 1),
        )

    def _values_of(self, name: str, values: Mapping[str, Any]) -> dict[str, Any]:
        own = {column: values.get(column) for column in self.kinds}
        own |= {column: str(bool(own[column])).lower() for column, kind in self.kinds.items() if kind == Kind.FLAG}
        own |= {column: own[column] or None for column, kind in self.kinds.items() if kind == Kind.WORD}
        kind = values.get(self.class_column) or "cards"
        return {self.class_column: kind} | own | {self.class_column: kind, "id": values.get("id", name), "name": name}

    @staticmethod
    def _column(name: str, kind: Kind, limits: str) -> Column:
        if kind == Kind.WHOLE:
            return Column(name, Whole(-LARGEST, LARGEST), step=int(name not in (limits, "copies")), empty=0)
        if kind == Kind.FRACTION:
            return Column(name, Real(-LARGEST, LARGEST), empty=0)
        return Column(name, TRUE_OR_FALSE, empty="false") if kind == Kind.FLAG else Column(name, Text(LONGEST_TEXT))

    def words_in(self, column: str) -> dict[str, int]:
        return {"": 0} | {each[column]: self.codes[fold(each[column])] for each in self.written if each[column]}

    def check(self, table: CardTable) -> None:
        if len(table) > len(self.written) + MOST_ADDED:
            raise InputError(f"a card table may add at most {MOST_ADDED} cards. Put more in the game's own table")

    def variants_in(self, lineups: Sequence[KitLineup]) -> tuple[Card, ...]:
        """A study may give one side its own version of a card. The entries of those come after the table's."""
        table = lineups[0].pool
        others = (card for lineup in lineups for card in lineup.cards if not self._is_the_table_s(card, table))
        variants = tuple(dict.fromkeys(others))
        if len(table) + len(variants) >= self.size:
            raise InputError("too many cards differ between the two sides")
        return variants

    @staticmethod
    def _is_the_table_s(card: Card, table: CardTable) -> bool:
        own = table.with_id(card.id)
        return own is card or (own is not None and own.values == card.values)

    def packed(self, table: CardTable, variants: Sequence[Card]) -> NDArray[Any]:
        if variants:
            return self._packed([*table, *variants], table)
        if self not in table.notes:
            table.notes[self] = self._packed([*table], table)
        return cast(NDArray[Any], table.notes[self])

    def _packed(self, cards: Sequence[Card], table: CardTable) -> NDArray[Any]:
        packed, codes = np.zeros(self.size, self.record.dtype), dict(self.codes)

        def rows(read: Any, columns: Sequence[str]) -> list[list[Any]]:
            return [[read(card[column]) for column in columns] or [0] for card in cards]

        def code_of(word: str | None) -> int:
            return codes.setdefault(fold(word or ""), len(codes))

        own = packed[1 : 1 + len(cards)]
        own["identity"] = [1 + table.ranks.get(card.id, place) for place, card in enumerate(cards)]
        # Code still finds a card that the user has renamed.
        own["name"] = [code_of((card.shipped or card.values)["name"]) for card in cards]
        own["numbers"] = rows(lambda value: value == "true" if isinstance(value, str) else value or 0, self.numbers)
        own["fractions"], own["words"] = rows(lambda value: value or 0, self.fractions), rows(code_of, self.categories)
        return packed

    def named_by(self, table: CardTable, texts: set[str]) -> Iterator[Card]:
        """The cards that those texts name, or that another card does."""
        texts = {*map(fold, texts), *(fold(card[column] or "") for card in table for column in self.categories)}
        return (card for card in table if {fold(card.id), fold((card.shipped or card.values)["name"])} & texts)
