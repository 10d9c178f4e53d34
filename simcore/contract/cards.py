"""Card tables and lists, as any game holds them before it packs them for the kernel."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from simcore.contract.values import Kind, Value
from simcore.errors import InputError, fold, quoted, unknown

ALIAS_SEPARATOR = "|"
EFFECT = "effect"
"""The column that holds a card's text, in a game whose cards have any."""
COST = "cost"
"""The column that holds what a card costs to play, in a game that has one."""


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    headers: tuple[str, ...] = ()
    """Other headers that a user's table may give it."""
    assumed: bool = False
    """The shipped values are our assumptions, not the game's facts."""
    default: Value = None
    """For a new card that leaves it out."""
    step: int = 0
    """For a number that bears on a card's strength: the least change that a designer would make."""
    about: str = ""
    """The note on it in the template."""
    synonyms: tuple[str, ...] = ()
    """Headers that often mean this column, but may mean something else."""
    empty: Value = None
    """What an empty cell stands for."""


@dataclass(frozen=True)
class Card:
    values: Mapping[str, Any]
    """By column. An empty cell is None."""
    origin: str
    """Where the card was defined, for messages."""
    changed_at: Mapping[str, str] = field(default_factory=dict)
    """By column: where the user supplied its value."""
    shipped: Mapping[str, Any] | None = None
    """The values that we ship for it, or None for a user's own card."""

    @cached_property
    def id(self) -> str:
        return str(self.values["id"])

    @cached_property
    def name(self) -> str:
        return str(self.values["name"])

    @cached_property
    def tag(self) -> int:
        """A number for the id, by which a user's policy can ask for a card in any match."""
        return zlib.crc32(fold(self.id).encode())

    @property
    def aliases(self) -> list[str]:
        names = (self.values.get("aliases") or "").split(ALIAS_SEPARATOR)
        return [name.strip() for name in names if name.strip()]

    @cached_property
    def texts(self) -> dict[str, str]:
        return {column: value for column, value in self.values.items() if isinstance(value, str)}

    @cached_property
    def _hash(self) -> int:
        # Not Python's own hash of text, which differs in a process that this card is sent to.
        return zlib.crc32(repr(sorted(self.values.items())).encode())

    def __hash__(self) -> int:
        return self._hash

    def __getitem__(self, column: str) -> Any:
        return self.values[column]

    def with_values(self, **values: Any) -> "Card":
        return replace(self, values={**self.values, **values})

    def place(self, *columns: str) -> str:
        """Where to send the user about these columns: to a value that they supplied, if there is one."""
        return next((self.changed_at[name] for name in columns if name in self.changed_at), self.origin)


@dataclass(frozen=True)
class EffectNumber:
    """A number in an effect that a patch may change."""

    meaning: str
    """Numbers of one meaning can be compared from card to card."""
    value: int
    """Without its sign."""
    span: tuple[int, int]
    """Where its digits are in the effect's text."""
    largest: int = 10**9


class CardTable:
    def __init__(self, cards: Iterable[Card]) -> None:
        self._by_id = {fold(card.id): card for card in cards}
        self.ranks = {card.id: rank for rank, card in enumerate(self)}
        self.notes: dict[Any, Any] = {}
        """What a game has worked out from the whole table, and keeps to save time."""
        self.text_notes: dict[Any, Any] = {}
        """The same, but from its texts alone. They are shared with the tables that differ only in numbers."""
        self._ids_by_name: dict[str, list[str]] = {}
        for key, card in self._by_id.items():
            for name in {fold(name) for name in (card.name, *card.aliases)}:
                self._ids_by_name.setdefault(name, []).append(key)
        for key, card in self._by_id.items():
            # Shipped lists must still find a card that the user has renamed.
            if card.shipped:
                self._ids_by_name.setdefault(fold(card.shipped["name"]), [key])

    def __iter__(self) -> Iterator[Card]:
        return iter(self._by_id.values())

    def __len__(self) -> int:
        return len(self._by_id)

    def with_cards(self, changed: Iterable[Card]) -> "CardTable":
        """They take the places of those with their ids."""
        by_id = {fold(card.id): card for card in changed}
        if not all(key in self._by_id and card.texts == self._by_id[key].texts for key, card in by_id.items()):
            return CardTable([*self, *by_id.values()])
        table = copy(self)
        table._by_id, table.notes = self._by_id | by_id, {}
        return table

    def with_id(self, card_id: str) -> Card | None:
        return self._by_id.get(fold(card_id))

    def named(self, name: str) -> list[Card]:
        return [self._by_id[key] for key in self._ids_by_name.get(fold(name), ())]

    def matching(self, text: str) -> list[Card]:
        """The cards that `text` could mean: it is an id, a name, or an id and its name."""
        if card := self.with_id(text):
            return [card]
        if cards := self.named(text):
            return cards
        card_id, _, name = " ".join(text.split()).partition(" ")
        return [card for card in self.named(name) if card is self.with_id(card_id)]

    def find(self, text: str) -> Card:
        """The one card that `text` means. A name that fits several is never guessed."""
        cards = self.matching(text)
        if len(cards) > 1:
            raise fits_several(text, (card.id for card in cards))
        if not cards:
            raise self.no_such_card(text)
        return cards[0]

    def no_such_card(self, text: str, other_spellings: Iterable[str] = ()) -> InputError:
        card_id, _, name = " ".join(text.split()).partition(" ")
        if card := self.with_id(card_id):
            return InputError(f"{card.id} is {quoted(card.name)}, not {quoted(name)}")
        return unknown("card", text, [*self.spellings(), *other_spellings])

    def spellings(self) -> list[str]:
        if (key := self.spellings.__name__) not in self.text_notes:
            self.text_notes[key] = [name for card in self for name in (card.name, *card.aliases, card.id)]
        return list(self.text_notes[key])


def fits_several(text: str, choices: Iterable[str]) -> InputError:
    return InputError(f"{quoted(text)} fits several cards. Use one of their ids: {', '.join(choices)}")


@dataclass(frozen=True)
class Entry:
    """One line of a list."""

    place: str
    copies: int
    text: str
    heading: str = ""
    """Of the part of the list that it stands in, where the format has parts."""
    labels: tuple[str, ...] = ()
    """What else the line says of its card, such as its faction or its set. They tell namesakes apart."""
    is_exact: bool = False
    """A program wrote it, with the name just as the table has it."""


@dataclass(frozen=True)
class CardList:
    """A squad or a deck, as written."""

    name: str
    origin: str
    entries: tuple[Entry, ...]
    about: str = ""


@dataclass(frozen=True)
class Lineup:
    """A list as its game understands it. A game adds whatever it needs for packing."""

    source: CardList
    side: int | None
    """The side that can play it, or None for either."""
    cards: tuple[Card, ...]
    """Every card that it brings, a copy each."""

    def reserves(self) -> tuple[Card, ...]:
        """The cards outside the list that its cards can bring into play."""
        return ()

    def brought(self) -> tuple[Card, ...]:
        """Its cards and its reserves."""
        return (*self.cards, *self.reserves())

    def slots(self) -> Mapping[int, Card]:
        """The card that each bit of a set of its cards stands for."""
        return dict(enumerate(self.cards))
