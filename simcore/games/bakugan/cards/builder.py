"""Decks that are picked from the whole pool."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain, cycle, filterfalse, islice
from typing import cast

from simcore.cards.building import FULL_SET, ListBuilder, among
from simcore.cards.editing import Lines, ListEditor
from simcore.contract.cards import Card, Lineup
from simcore.errors import InputError
from simcore.games.bakugan.cards.decks import CORES, MAIN, TEAM, Deck, part_of, unplayable
from simcore.games.bakugan.cards.mixes import DeckParts
from simcore.games.bakugan.records.state import TEAM_SIZE

_CORES_ON_OFFER = 2
_EVOS_TAKEN = 0.5
"""An Evo that fits the team is taken if it is in this first part of the order. Few fit, so each gets a good chance."""
_FULL_SET_SHARE = 0.6


def _symbols(card: Card) -> list[str]:
    return cast(list[str], card["cores"].split("+"))


def _bringing_most(characters: Iterable[Card], symbols: Counter[str]) -> Card:
    """The first of those that have the most of these symbols."""
    brought = cache(lambda cores: (symbols & Counter(cores.split("+"))).total())
    return max(characters, key=lambda card: brought(card["cores"])) if symbols else next(iter(characters))


class DeckBuilder(ListBuilder):
    ignored_columns = frozenset({"cost", "b_power", "damage"})

    def __init__(self, editor: ListEditor) -> None:
        super().__init__(editor)
        self._parts = DeckParts(self.cards)
        self._ids = self._parts.ids

    @cached_property
    def _small_factions(self) -> set[str]:
        """Those whose cards, Evos aside, are too few to fill a deck."""
        sizes = Counter(self._by_id[card]["faction"] for card in self._ids.main.difference(self._ids.under))
        return {each for each in self.factions() if sizes[each] * self.rules["copy_limit"] < self.rules["deck_size"]}

    def on_offer(self, like: Deck) -> list[Card]:
        idle = unplayable(self.cards)
        cards = (card for card in self.cards if card.id not in idle)
        return [card for card in cards for _ in range(_CORES_ON_OFFER if part_of(card) == CORES else 1)]

    def picked(self, order: Sequence[str], holding: Sequence[Card], like: Deck, dice: random.Random) -> Lines:
        team = self._team(order, holding, dice)
        cores = self._cores([*(card.id for card in holding), *order] if holding else order, team)
        return [card.id for card in team] + cores + self._main(order, holding, team, dice)

    def _team(self, order: Sequence[str], holding: Sequence[Card], dice: random.Random) -> list[Card]:
        """Of at most one, two or three factions, unless it must have more."""
        under = filter(None, map(self.needs, holding))
        team = list(dict.fromkeys([*(card for card in holding if part_of(card) == TEAM), *under]))
        most, symbols = dice.randint(1, TEAM_SIZE), Counter(c["cores"] for c in holding if part_of(c) == CORES)

        def characters() -> Iterator[Card]:
            return map(self._by_id.__getitem__, among(self._ids.characters, order))

        def lacking() -> Counter[str]:
            return symbols - Counter(symbol for card in team for symbol in _symbols(card))

        for faction in dict.fromkeys(card["faction"] for card in holding if part_of(card) == MAIN):
            if all(card["faction"] != faction for card in team):
                alike = [card for card in characters() if card["faction"] == faction]
                team += [_bringing_most(alike, lacking())] if alike else []
        size = len(list(islice(characters(), TEAM_SIZE)))
        while len(team) < size:
            factions, ids = {card["faction"] for card in team}, {card.id for card in team}
            is_open = len(factions) < most or factions <= self._small_factions
            allowed = (card for card in characters() if is_open or card["faction"] in factions)
            spare = (card for card in chain(allowed, characters()) if card.id not in ids)
            team.append(_bringing_most(spare, lacking()) if symbols else next(spare))
        return team

    def _cores(self, order: Sequence[str], team: Sequence[Card]) -> Lines:
        needed = Counter(symbol for card in team for symbol in _symbols(card))
        alike = {symbol: among(self._ids.cores_by_symbol[symbol], order) for symbol in needed}
        return [core for symbol, count in needed.items() for core in islice(cycle(alike[symbol]), count)]

    def _main(self, order: Sequence[str], holding: Sequence[Card], team: Sequence[Card], dice: random.Random) -> Lines:
        size, limit, chance = self.rules["deck_size"], self.rules["copy_limit"], dice.random
        own_evos = {evo for card in team for evo in self._ids.evos_by_character.get(card.id, ())}
        evos = among(own_evos, islice(order, int(_EVOS_TAKEN * len(order)) if own_evos else 0))
        lines = [card.id for card in holding if part_of(card) == MAIN]
        first = dict.fromkeys([*lines, *evos])
        for is_filling in (False, True):
            held = Counter(lines) if lines else {}
            for card in chain(first, filterfalse(first.__contains__, self._ids.playable_among(order, team))):
                copies = limit if is_filling or chance() < _FULL_SET_SHARE else 1 + int(chance() * limit)
                lines += [card] * (copies - held.get(card, 0))
                if len(lines) >= size:
                    return lines[:size]
        return lines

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
