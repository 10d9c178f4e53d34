"""How a game's lists are built from the whole pool, and how they are told apart. This base suits plain cards."""

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Self, TypeAlias, cast

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from simcore.cards.editing import Lines, ListEditor
from simcore.contract.cards import Card, CardTable, Entry, Lineup
from simcore.contract.game import Game
from simcore.contract.rules import Rules

Trait = tuple[str, str]
"""A card's id and a detail, such as the row that it stands in. With no detail it counts the card's copies."""
Ranks: TypeAlias = NDArray[np.int64]
"""Cards, by their places in the table."""
FULL_SET = 3
"""The most copies that count when a card is judged as a set."""


@dataclass(frozen=True)
class Placement:
    """A line of a list, by ids."""

    card: str
    accessory: str = ""
    cell: str = ""


class ListBuilder:
    ignored_columns: frozenset[str] = frozenset()
    """Those that bear neither on what it picks nor on whether a list is legal."""

    def __init__(self, editor: ListEditor) -> None:
        self.editor, self.cards, self.rules = editor, editor.cards, editor.rules
        self._by_id = {card.id: card for card in self.cards}
        self._ids_by_rank = np.array(list(self._by_id), object)
        self.trait_change = cache(self._trait_change)
        """What more copies of a line, or fewer, add to the traits of a list that held so many."""

    def on_offer(self, like: Any) -> list[Card]:
        """The cards that a list for the same side is picked from. A card is repeated to be picked more than once."""
        return [card for card in self.cards for _ in like.cards]

    def picked(self, order: Ranks, holding: Sequence[Card], like: Any, noise: Generator) -> Lines:
        """The full list of a player who must have `holding`, and prefers the cards on offer in that order.

        It has no card that it could never play. It may turn out to be illegal, or to lack some of `holding`.
        """
        return [*(card.id for card in holding), *self.ids_at(order)][: len(like.cards)]

    def ids_at(self, ranks: Ranks) -> list[str]:
        return cast(list[str], self._ids_by_rank.take(ranks).tolist())

    def role_of(self, card: Card) -> str:
        """Cards of one role can take each other's place."""
        return "card"

    def set_size(self, card: Card) -> int:
        """The copies that a player who wants the card would take, up to `FULL_SET`."""
        return 1

    def has_room(self, copies: Mapping[str, int], added: Iterable[str]) -> bool:
        """False if these copies of lines use a card or a cell of the added lines too often. It may miss a fault."""
        return True

    def price_of(self, card: Card) -> float:
        """The share of a list's allowance that one copy takes, where the rules set one."""
        return 0.0

    def needs(self, card: Card) -> Card | None:
        """The card without which it is of no use."""
        return None

    def untied(self) -> Self:
        """For measuring only: where the rules bind two cards to each other, this one's lists may part them."""
        return self

    def exchanged(self, lineup: Any, card: Card, other: Card, dice: random.Random) -> Lineup:
        """With one copy replaced by a card of the same role. Raises an InputError if that is illegal."""
        lines = self.editor.lines(lineup)
        lines[dice.choice([place for place, line in enumerate(lines) if line == card.id])] = other.id
        return self.editor.build(lines, lineup)

    def reshaped(self, lineup: Any, dice: random.Random) -> Lines:
        """The same choice of cards in another shape, for a search to start from."""
        return self.editor.lines(lineup)

    def images(self, lineup: Any) -> list[Lineup]:
        """The list itself, and those that are just as good by the game's symmetry. A player would pick among them."""
        return [lineup]

    def traits(self, lines: Lines) -> Counter[Trait]:
        """What a list's strength may depend on. Each line adds its own, whatever other lines there are."""
        return Counter([*((line, "") for line in lines), *((line, "held") for line in dict.fromkeys(lines))])

    def _trait_change(self, line: str, held: int, more: int) -> tuple[tuple[Trait, int], ...]:
        traits = self.traits([line] * (held + more))
        traits.subtract(self.traits([line] * held))
        return tuple(traits.items())

    def accessories(self, card: Card) -> list[Card]:
        """The cards of which it may carry one on its line."""
        return []

    def stands_alone(self, card: Card) -> bool:
        """It can have a line of its own."""
        return True

    def placement_of(self, entry: Entry) -> Placement:
        return Placement(self.editor.game.cards_on(entry, self.cards)[0].id)

    def line_for(self, placement: Placement) -> str:
        return placement.card

    def factions(self) -> Sequence[str]:
        """Among which a player chooses, in a game whose sides are alike."""
        return ()

    def faction_of(self, card: Card) -> str | None:
        return None

    def main_faction(self, lineup: Lineup) -> str | None:
        """The one that most of its cards belong to."""
        return self.main_faction_in(Counter(self.editor.lines(lineup))) if self._factions_by_id else None

    def main_faction_in(self, copies: Mapping[str, int]) -> str | None:
        """The same, from the copies of each line. Where cards have factions, a line is a card's id."""
        factions, held = self._factions_by_id, dict[str, int]()
        for line, count in copies.items():
            if faction := factions.get(line):
                held[faction] = held.get(faction, 0) + count
        return max(sorted(held), key=held.__getitem__, default=None)

    @cached_property
    def _factions_by_id(self) -> Mapping[str, str]:
        return {card.id: faction for card in self.cards if (faction := self.faction_of(card))}


def among(ids: Container[str], order: Iterable[str]) -> Iterator[str]:
    """A study picks many thousands of lists, and this sifts a pool several times as fast as a loop does."""
    return filter(ids.__contains__, order)


class HasListEditor(ABC):
    """A game whose lists are more than plain cards derives from this too."""

    @abstractmethod
    def list_editor(self, cards: CardTable, rules: Rules) -> ListEditor: ...

    @abstractmethod
    def list_builder(self, editor: ListEditor) -> ListBuilder: ...


def editor_for(game: Game, cards: CardTable, rules: Rules) -> ListEditor:
    return game.list_editor(cards, rules) if isinstance(game, HasListEditor) else ListEditor(game, cards, rules)


def builder_for(editor: ListEditor) -> ListBuilder:
    return editor.game.list_builder(editor) if isinstance(editor.game, HasListEditor) else ListBuilder(editor)
