"""Changes to a deck: cards, cores and Characters."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, starmap
from typing import cast

from simcore.cards.editing import CardPool, Dimension, Lines, ListEditor, entry_for, filled
from simcore.contract.cards import Card, CardList, CardTable, Lineup
from simcore.contract.game import Game
from simcore.contract.rules import Rules
from simcore.errors import InputError
from simcore.games.bakugan.cards.decks import CORES, MAIN, TEAM, Deck, part_of, read_deck
from simcore.games.bakugan.cards.mixes import DeckParts, dimensions_of
from simcore.games.bakugan.cards.names import full_name
from simcore.games.bakugan.cards.random_decks import core_worth, random_deck, well_made_deck
from simcore.games.bakugan.cards.table import program_of, symbols_of
from simcore.games.bakugan.records.state import CORES_A_SIDE, TEAM_SIZE
from simcore.games.bakugan.records.terms import Op

_TEAMS_TRIED = 600
_USUAL_COPIES = 3
_NEW_FACTION_SHARE = 0.1


class DeckEditor(ListEditor):
    refits = {f"energy cap {cap}": {"energy_cap": cap, "energy_floor": cap} for cap in (2, 3, 4, 5, 6, 7, 9, 12)}  # noqa: RUF012

    def __init__(self, game: Game, cards: CardTable, rules: Rules) -> None:
        super().__init__(game, cards, rules)
        self._parts = DeckParts(cards)

    @cached_property
    def _best_cores(self) -> Mapping[str, list[str]]:
        """By symbol: enough copies of each to fill a side, the best first."""
        cores = defaultdict[str, list[str]](list)
        for core in sorted(self._parts.cores, key=lambda core: -core_worth(core)):
            cores[core["cores"]] += [core.id] * CORES_A_SIDE
        return cores

    def spelled(self, line: str) -> str:
        card = self.cards.find(line)
        return card.id if "#" in card.name else f"{card.id} {full_name(card)}"

    def read(self, lines: Lines, like: Lineup) -> Lineup:
        return self.read_if_legal(lines, like) or read_deck(self._counted_source(lines, like), self.cards, self.rules)

    def read_if_legal(self, lines: Lines, like: Lineup) -> Lineup | None:
        return self._parts.ids.legal_deck(self._counted_source(lines, like), lines, self._parts.by_id, self.rules)

    def _counted_source(self, lines: Lines, like: Lineup) -> CardList:
        return self._source(starmap(entry_for, Counter(lines).items()), like)

    def aligned(self, lineup: Deck, like: Deck) -> Deck:
        """Decks are shuffled by slot, so the cards that both hold keep theirs."""
        left = list(lineup.main)
        ids = [card.id for card in left]
        held, kept = set(ids), dict[int, Card]()
        for slot, card in enumerate(like.main[: len(left)]):
            if card.id in held and card.id in ids:
                place = ids.index(card.id)
                kept[slot] = left.pop(place)
                del ids[place]
        for slot, card in kept.items():
            left.insert(slot, card)
        return lineup.with_main(left)

    def stock(self, lineup: Deck, owned: Counter[str] | None) -> Mapping[str, int]:
        """A collection that names no Character, or no core, is taken to have those of the deck."""
        if owned is None:
            return super().stock(lineup, None)
        parts = {part_of(self.cards.find(card)) for card in owned}
        return owned + Counter(card.id for card in (*lineup.team, *lineup.cores) if part_of(card) not in parts)

    def newcomers(self, lineup: Deck, pool: CardPool) -> list[Card]:
        held, factions = Counter(self.lines(lineup)), {card["faction"] for card in lineup.team}
        symbols = {card["cores"] for card in lineup.cores}
        cards = [card for card in self._parts.playable_by(lineup.team) if held[card.id] < self.rules["copy_limit"]]
        cards += [card for card in self._parts.cores if card["cores"] in symbols]
        cards += [card for card in self._parts.characters if card["faction"] in factions and not held[card.id]]
        return [card for card in cards if held[card.id] < pool.stock.get(card.id, 0)]

    def bring_in(self, lineup: Deck, card: Card, pool: CardPool) -> Lines:
        lines, dice = self.lines(lineup), pool.dice
        if part_of(card) == TEAM:
            alike = [each for each in lineup.team if each["faction"] == card["faction"]] or lineup.team
            leaving = pool.weak_one([each.id for each in alike])
            return self._around([card if each.id == leaving else each for each in lineup.team], lineup, pool)
        rivals = (
            [each for each in lineup.cores if each["cores"] == card["cores"]] if part_of(card) == CORES else lineup.main
        )
        others, leaving = [each.id for each in rivals if each.id != card.id], ""
        room = min(self.rules["copy_limit"], pool.stock.get(card.id, 0)) - lines.count(card.id)
        copies = (
            1 if part_of(card) == CORES else min(room, dice.choice((1, _USUAL_COPIES, _USUAL_COPIES, _USUAL_COPIES)))
        )
        for _ in range(min(copies, len(others))):
            leaving = leaving if others.count(leaving) > pool.locked[leaving] else pool.weak_one(others)
            others.remove(leaving)
            lines[lines.index(leaving)] = card.id
        return lines

    def shake(self, lineup: Deck, pool: CardPool) -> Lines:
        """Another copy of a card that it has, or now and then a Character of any faction."""
        cards: Sequence[Card] = lineup.main
        if pool.dice.random() < _NEW_FACTION_SHARE:
            cards = [card for card in self._parts.characters if pool.stock.get(card.id)]
        return self.bring_in(lineup, pool.dice.choice(cards), pool)

    def mended(self, lineup: Deck, pool: CardPool) -> Lines:
        locked = [self.cards.find(card) for card in pool.locked.elements()]
        fixed = [card for card in locked if part_of(card) == TEAM]
        needed = {card["faction"] for card in locked if part_of(card) == MAIN} - {card["faction"] for card in fixed}
        if len(fixed) + len(needed) > TEAM_SIZE:
            factions = sorted([*needed, *(card["faction"] for card in fixed)])
            raise InputError(f"they need a team of {', '.join(factions)}, and a team has {TEAM_SIZE} Characters")
        owned = [card for card in self._parts.characters if pool.stock.get(card.id) and card not in fixed]
        failure = InputError("there are too few Characters of the factions needed")
        for attempt in range(_TEAMS_TRIED):
            # The first attempts keep most of the team, and the last none of it.
            kept = pool.shuffled(lineup.team)[: TEAM_SIZE - (attempt > 0) - attempt * TEAM_SIZE // _TEAMS_TRIED]
            order = sorted(pool.shuffled(owned), key=lambda card: card not in kept)
            team = [
                *fixed,
                *(card for faction in sorted(needed) for card in [c for c in order if c["faction"] == faction][:1]),
            ]
            team += [card for card in order if card not in team][: TEAM_SIZE - len(team)]
            try:
                if len(team) == TEAM_SIZE and needed <= {card["faction"] for card in team}:
                    return self._around(team, lineup, pool)
            except InputError as error:
                failure = error
        raise failure

    def _around(self, team: Sequence[Card], lineup: Deck, pool: CardPool) -> Lines:
        """As much of the deck as that team can use. Its own Evos fill the gaps first."""
        locked = [self.cards.find(card) for card in pool.locked.elements()]
        lines, symbols = [card.id for card in team], Counter(each for card in team for each in card["cores"].split("+"))
        if not {card["cores"] for card in locked if part_of(card) == CORES} <= symbols.keys():
            raise InputError("no team was found whose symbols fit the locked cores")
        for symbol, needed in symbols.items():
            fixed, kept = (
                [card.id for card in cards if part_of(card) == CORES and card["cores"] == symbol]
                for cards in (locked, lineup.cores)
            )
            lines += filled(needed, pool, fixed, kept, self._best_cores[symbol])
        ids, limit, old = self._parts.ids, self.rules["copy_limit"], {card.id for card in lineup.team}
        evos = [evo for card in team if card.id not in old for evo in ids.evos_by_character.get(card.id, ())]
        order = ids.playable_among(chain(pool.one_by_one(evos), pool.one_by_one(ids.of_its_factions(team))), team)
        kept = list(ids.playable_among((card.id for card in lineup.main), team))
        fixed = [card.id for card in locked if part_of(card) == MAIN]
        spare = (card for card in order for _ in range(limit))
        return lines + filled(self.rules["deck_size"], pool, fixed, kept, spare, limit)

    def at_random(self, like: Deck, dice: random.Random) -> Lines:
        return random_deck(like, self._parts, self.rules, lambda lines: cast(Deck, self.build(lines, like)), dice)

    def well_made(self, like: Deck, favour: Mapping[str, float], dice: random.Random) -> Lines:
        return well_made_deck(self._parts, self.rules, favour, dice)

    def stand_ins(self, lineup: Deck) -> list[Card]:
        """Actions that only change numbers, Characters with no text, and cores."""
        actions = [card for card in self._parts.playable_by(lineup.team) if card["type"] == "Action"]
        plain = [card for card in actions if all(step.op == Op.CHANGE for step in program_of(card))]
        blank = [card for card in self._parts.characters if not card["effect"]]
        cores = ([each for each in self._parts.cores if each["cores"] == core["cores"]] for core in lineup.cores)
        groups = (plain, blank, *cores, actions, self._parts.characters)
        held = self.lines(lineup)
        return [card for group in groups for card in self.by_ordinariness(group) if card.id not in held]

    def swapped(self, lineup: Deck, card: Card, stand_in: Card) -> Lineup:
        """A Character's stand-in has its faction and symbols, so that the cores and the cards can stay.

        It also takes over its Evos. Otherwise their worth would be counted as the Character's.
        """
        if part_of(card) != part_of(stand_in):
            raise InputError("it belongs to another part of the deck")
        if part_of(card) != MAIN and (
            card["faction"] != stand_in["faction"] or sorted(symbols_of(card)) != sorted(symbols_of(stand_in))
        ):
            raise InputError("its faction or its core symbols differ")
        deck = cast(Deck, super().swapped(lineup, card, stand_in))
        if part_of(card) != TEAM:
            return deck
        team = tuple(stand_in if each.id == card.id else each for each in lineup.team)
        return replace(deck, team=team, evolves=lineup.evolves)

    def dimensions(self, lineup: Deck) -> Mapping[str, Dimension]:
        return dimensions_of(lineup, self._parts, self.rules)
