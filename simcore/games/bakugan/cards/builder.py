"""Decks that are picked from the whole pool."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import cast

from simcore.cards.building import FULL_SET, ListBuilder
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


class DeckBuilder(ListBuilder):
    def __init__(self, editor: ListEditor) -> None:
        super().__init__(editor)
        self._parts, self._part_of = DeckParts(self.cards), {card.id: part_of(card) for card in self.cards}

    def on_offer(self, like: Deck) -> list[Card]:
        idle = unplayable(self.cards)
        cards = (card for card in self.cards if card.id not in idle)
        return [card for card in cards for _ in range(_CORES_ON_OFFER if part_of(card) == CORES else 1)]

    def picked(self, order: Sequence[Card], holding: Sequence[Card], like: Deck, dice: random.Random) -> Lines:
        parts = {part: list[Card]() for part in (TEAM, CORES, MAIN)}
        for card in order:
            parts[self._part_of[card.id]].append(card)
        team = self._team(parts[TEAM], holding, dice)
        cores = self._cores([*(card for card in holding if part_of(card) == CORES), *parts[CORES]], team)
        return [card.id for card in (*team, *cores)] + self._main(parts[MAIN], holding, team, dice)

    def _team(self, order: list[Card], holding: Sequence[Card], dice: random.Random) -> list[Card]:
        """Of at most one, two or three factions, unless it must have more."""
        under = filter(None, map(self.needs, holding))
        team = list(dict.fromkeys([*(card for card in holding if part_of(card) == TEAM), *under]))
        most, symbols = dice.randint(1, TEAM_SIZE), Counter(c["cores"] for c in holding if part_of(c) == CORES)

        def lacking(more: Sequence[Card] = ()) -> int:
            return (symbols - Counter(symbol for card in (*team, *more) for symbol in _symbols(card))).total()

        for faction in dict.fromkeys(card["faction"] for card in holding if part_of(card) == MAIN):
            if all(card["faction"] != faction for card in team):
                alike = [card for card in order if card["faction"] == faction]
                team += sorted(alike, key=lambda card: lacking([card]))[:1] if symbols else alike[:1]
        while len(team) < min(TEAM_SIZE, len(order)):
            factions, ids = {card["faction"] for card in team}, {card.id for card in team}
            allowed = (card for card in order if len(factions) < most or card["faction"] in factions)
            spare = (card for card in chain(allowed, order) if card.id not in ids)
            team.append(min(spare, key=lambda card: lacking([card])) if symbols and lacking() else next(spare))
        return team

    def _cores(self, order: list[Card], team: Sequence[Card]) -> list[Card]:
        needed = Counter(symbol for card in team for symbol in _symbols(card))
        alike = {symbol: [core for core in order if core.values["cores"] == symbol] for symbol in needed}
        return [core for symbol, count in needed.items() for core in (alike[symbol] * count)[:count]]

    def _main(self, order: list[Card], holding: Sequence[Card], team: Sequence[Card], dice: random.Random) -> Lines:
        size, limit, under = self.rules["deck_size"], self.rules["copy_limit"], self._parts.under
        factions, ids = {card["faction"] for card in team}, {None, *(card.id for card in team)}
        evos = [card.id for card in order[: int(_EVOS_TAKEN * len(order))] if under.get(card.id, "") in ids]
        held = Counter(card.id for card in holding if part_of(card) == MAIN)
        room = size - held.total()
        for is_filling in (False, True):
            rest = (card.id for card in order if card.values["faction"] in factions and under.get(card.id) in ids)
            first = dict.fromkeys([*held, *evos])
            for card in chain(first, (card for card in rest if card not in first)):
                if room <= 0:
                    break
                copies = limit if is_filling or dice.random() < _FULL_SET_SHARE else dice.randint(1, limit)
                more = max(0, min(room, copies - held[card]))
                held[card], room = held[card] + more, room - more
        return list(held.elements())

    def role_of(self, card: Card) -> str:
        return {TEAM: "Character", CORES: f"{card['cores']} core", MAIN: "card of the deck"}[part_of(card)]

    def set_size(self, card: Card) -> int:
        """No rule limits the copies of a core, and a player would pick a team that has room for a good one."""
        return {TEAM: 1, CORES: FULL_SET, MAIN: int(min(FULL_SET, self.rules["copy_limit"]))}[part_of(card)]

    def needs(self, card: Card) -> Card | None:
        return self.cards.find(self._parts.under[card.id]) if card["type"] == "Evo" else None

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
