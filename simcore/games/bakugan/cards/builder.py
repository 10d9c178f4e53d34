"""Decks that are picked from the whole pool."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, cast

from numpy.random import Generator

from simcore.cards.building import FULL_SET, ListBuilder, Ranks
from simcore.cards.editing import Lines, ListEditor
from simcore.contract.cards import Card, Lineup
from simcore.errors import InputError
from simcore.games.bakugan.cards.decks import CORES, MAIN, TEAM, Deck, part_of
from simcore.games.bakugan.cards.mixes import DeckParts

# It loads numba, which a study that picks no deck should not wait for.
if TYPE_CHECKING:
    from simcore.games.bakugan.cards.picking import Picker

_CORES_ON_OFFER = 2
_LUCKS = 2**53


def _symbols(card: Card) -> list[str]:
    return cast(list[str], card["cores"].split("+"))


class DeckBuilder(ListBuilder):
    ignored_columns = frozenset({"cost", "b_power", "damage"})

    def __init__(self, editor: ListEditor) -> None:
        super().__init__(editor)
        self._parts = DeckParts(self.cards)
        self._ids = self._parts.ids

    @cached_property
    def _picker(self) -> "Picker":
        from simcore.games.bakugan.cards.picking import Picker

        return Picker(self.cards, self.rules)

    def on_offer(self, like: Deck) -> list[Card]:
        cards = (card for card in self.cards if card.id not in self._ids.unplayable)
        return [card for card in cards for _ in range(_CORES_ON_OFFER if card.id in self._ids.cores else 1)]

    def picked(self, order: Ranks, holding: Sequence[Card], like: Deck, noise: Generator) -> Lines:
        held = [self.cards.ranks[card.id] for card in holding]
        return self.ids_at(self._picker.ranks(order, held, int(noise.random() * _LUCKS)))

    def role_of(self, card: Card) -> str:
        return {TEAM: "Character", CORES: f"{card['cores']} core", MAIN: "card of the deck"}[part_of(card)]

    def set_size(self, card: Card) -> int:
        """No rule limits the copies of a core, and a player would pick a team that has room for a good one."""
        return {TEAM: 1, CORES: FULL_SET, MAIN: int(min(FULL_SET, self.rules["copy_limit"]))}[part_of(card)]

    def has_room(self, copies: Mapping[str, int], added: Iterable[str]) -> bool:
        ids, limit = self._ids, self.rules["copy_limit"]
        return all(copies[line] <= (limit if line in ids.main else 1) or line in ids.cores for line in added)

    def needs(self, card: Card) -> Card | None:
        return self.cards.find(self._ids.under[card.id]) if card["type"] == "Evo" else None

    def exchanged(self, lineup: Deck, card: Card, other: Card, dice: random.Random) -> Lineup:
        """A Character brings any cores that fit it, and takes over the Evos, whose worth is not the Character's."""
        if part_of(card) != TEAM:
            deck = cast(Deck, super().exchanged(lineup, card, other, dice))
            if other["type"] == "Evo" and other.id not in deck.evolves:
                raise InputError("its Character is not in the team")
            return deck
        if other["faction"] != card["faction"]:
            raise InputError("its faction differs")
        team, cores = tuple(other if each == card else each for each in lineup.team), list(lineup.cores)
        old, new = Counter(_symbols(card)), Counter(_symbols(other))
        for symbol in (old - new).elements():
            cores.remove(dice.choice([core for core in cores if core["cores"] == symbol]))
        cores += [dice.choice(self._parts.cores_by_symbol[symbol]) for symbol in (new - old).elements()]
        deck = cast(Deck, self.editor.build([each.id for each in (*team, *cores, *lineup.main)], lineup))
        return replace(deck, team=team, evolves=lineup.evolves)

    def factions(self) -> Sequence[str]:
        return sorted({card["faction"] for card in self._parts.characters})

    def faction_of(self, card: Card) -> str | None:
        return None if part_of(card) == CORES else str(card["faction"])
