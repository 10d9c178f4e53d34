"""The card table as sets of ids, by which a study picks and checks many thousands of decks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import eq
from typing import cast

from simcore.cards.building import among
from simcore.contract.cards import Card, CardList, CardTable
from simcore.contract.rules import Rules
from simcore.games.bakugan.cards.decks import CORES, MAIN, TEAM, Deck, part_of, unplayable
from simcore.games.bakugan.cards.names import character_under
from simcore.games.bakugan.cards.table import symbols_of
from simcore.games.bakugan.records.state import CORES_A_SIDE, TEAM_SIZE

_FIRST_OF_MAIN = TEAM_SIZE + CORES_A_SIDE


class DeckIds:
    """It depends on the table's texts alone, so tables that differ only in numbers share it."""

    def __init__(self, cards: CardTable) -> None:
        self._cards, self._by_factions = cards, dict[frozenset[str], dict[str, None]]()
        team, cores, self._main = ([card for card in cards if part_of(card) == part] for part in (TEAM, CORES, MAIN))
        self.characters, self.cores, self.main = ({card.id for card in part} for part in (team, cores, self._main))
        in_a_deck_s_order = (*team, *sorted(cores, key=symbols_of), *self._main)
        self._places = {card.id: place for place, card in enumerate(in_a_deck_s_order)}

    @classmethod
    def of(cls, cards: CardTable) -> "DeckIds":
        if cls not in cards.text_notes:
            cards.text_notes[cls] = cls(cards)
        return cast(DeckIds, cards.text_notes[cls])

    @cached_property
    def unplayable(self) -> set[str]:
        return unplayable(self._cards)

    @cached_property
    def under(self) -> Mapping[str, str]:
        return {card.id: character_under(card, self._cards).id for card in self._main if card["type"] == "Evo"}

    @cached_property
    def evos_by_character(self) -> Mapping[str, list[str]]:
        evos = defaultdict[str, list[str]](list)
        for evo, character in self.under.items():
            evos[character].append(evo)
        return dict(evos)

    def of_its_factions(self, team: Sequence[Card]) -> Mapping[str, None]:
        """The main deck's cards as an ordered set, with the Evos of other Characters among them."""
        if (factions := frozenset([card.values["faction"] for card in team])) not in self._by_factions:
            self._by_factions[factions] = dict.fromkeys(card.id for card in self._main if card["faction"] in factions)
        return self._by_factions[factions]

    def playable_among(self, cards: Iterable[str], team: Sequence[Card]) -> Iterator[str]:
        """One at a time, for a caller that may need only the first few."""
        under, ids = self.under, {None, *(card.id for card in team)}
        return (card for card in among(self.of_its_factions(team), cards) if under.get(card) in ids)

    def legal_deck(
        self, source: CardList, lines: Sequence[str], by_id: Mapping[str, Card], rules: Rules
    ) -> Deck | None:
        """What `read_deck` makes of these ids, several times as fast. None if that would find a fault."""
        ids = sorted(lines, key=self._places.__getitem__)
        cards, main = tuple(map(by_id.__getitem__, ids)), ids[_FIRST_OF_MAIN:]
        team, cores, held = cards[:TEAM_SIZE], cards[TEAM_SIZE:_FIRST_OF_MAIN], set(main)
        is_legal = (
            len(main) == rules["deck_size"]
            and len(self.characters.intersection(ids[:TEAM_SIZE])) == TEAM_SIZE
            and self.cores.issuperset(ids[TEAM_SIZE:_FIRST_OF_MAIN])
            and self.of_its_factions(team).keys() >= held
            and not any(map(eq, main, main[rules["copy_limit"] :]))
            and _symbols_on(team) == _symbols_on(cores)
        )
        if not is_legal:
            return None
        evos = self.evos_by_character
        evolves = {evo: place for place, card in enumerate(team) for evo in evos.get(card.id, ()) if evo in held}
        return Deck(source, None, cards, team, cores, cards[_FIRST_OF_MAIN:], self._cards.ranks, evolves)


def _symbols_on(cards: Sequence[Card]) -> list[str]:
    return sorted("+".join([card.values["cores"] for card in cards]).split("+"))
