"""Reads a squad from a list, and checks it against K1.4, K1.5 and K2.2 to K2.4."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from operator import attrgetter

from simcore.contract.cards import Card, CardList, CardTable, Entry, Lineup
from simcore.contract.rules import Rules
from simcore.errors import InputError, Problems, fold, quoted
from simcore.games.bionicle.cards.table import (
    KEY_CLASSES,
    MASK_CLASSES,
    WARRIOR_SIDES,
    can_be_summoned,
    chooses_mask,
    effect_of,
    find_mask,
    is_called,
    is_warrior,
    named_mask,
)
from simcore.games.bionicle.notation.parsed import Effect
from simcore.games.bionicle.notation.reader import read_effect
from simcore.games.bionicle.records.board import COLUMNS, MAKUTA, SPIRIT, cell_at, cell_named, locate, name_of
from simcore.games.bionicle.records.tables import CLAUSES_A_SIDE, MOST_RESERVES, SIDE_SHIFT

SIDE_TITLES = ("Spirit", "Makuta")

_ENTRY = re.compile(r"(?P<warrior>.+?)(\+(?P<mask>[^+@]*))?(@(?P<cell>[^+@]*))?")
_CLASS_RANKS = {name: rank for rank, name in enumerate(WARRIOR_SIDES)}
_CYRILLIC_LOOKALIKES = str.maketrans("асе", "ace")


@dataclass(frozen=True)
class Member:
    warrior: Card
    mask: Card | None
    cell: int | None
    place: str
    side: int = field(init=False, compare=False)
    cards: tuple[Card, ...] = field(init=False, compare=False)
    effects: tuple[Effect, ...] = field(init=False, compare=False)
    sort_key: tuple[int, str, str, int] = field(init=False, compare=False)
    clause_count: int = field(init=False, compare=False)
    names_others: bool = field(init=False, compare=False)
    """An effect of its cards names a warrior or a class."""

    def __post_init__(self) -> None:
        """Thousands of random squads share their members. Each `cached_property` would cost more than all of this."""
        warrior, mask, kind = self.warrior, self.mask, self.warrior.values["class"]
        cards, cell = (warrior, mask) if mask else (warrior,), -1 if self.cell is None else self.cell
        sort_key = _CLASS_RANKS[kind], warrior.id, mask.id if mask else "", cell
        effects = tuple(map(effect_of, cards))
        vars(self).update(
            side=WARRIOR_SIDES[kind],
            cards=cards,
            effects=effects,
            sort_key=sort_key,
            clause_count=sum(len(effect.clauses) for effect in effects),
            names_others=any(effect.name_groups for effect in effects),
        )

    @cached_property
    def line(self) -> str:
        mask = self.mask.id if self.mask and chooses_mask(self.warrior) else ""
        return joined_line(self.warrior.id, mask, "" if self.cell is None else name_of(self.cell))

    @cached_property
    def mirrored(self) -> "Member":
        """On the cell that its own becomes when the formation is turned left for right."""
        if self.cell is None:
            return self
        side, rank, column = locate(self.cell)
        return _shared_member(self.warrior, self.mask, cell_at(side, rank, COLUMNS - 1 - column), self.place)


_shared_member = lru_cache(maxsize=4096)(Member)
"""Versions of a table have most of their cards in common."""


def joined_line(warrior: str, mask: str, cell: str) -> str:
    return warrior + (f" + {mask}" if mask else "") + (f" @ {cell}" if cell else "")


@dataclass(frozen=True)
class Squad(Lineup):
    members: tuple[Member, ...]
    """By class and id, so that the order of a list's lines changes no game."""
    deck: tuple[tuple[Card, int], ...] = ()
    """The warriors that it can summon, each with the copies that were left out of the squad."""

    @property
    def names_others(self) -> bool:
        """A summons names its warriors too, so this holds of any squad that has a deck."""
        return any(map(attrgetter("names_others"), self.members))

    def reserves(self) -> tuple[Card, ...]:
        return tuple(card for card, _ in self.deck)

    def slots(self) -> Mapping[int, Card]:
        """Those with an ability or a power to use."""
        warriors, masked = enumerate(self.members), enumerate(self.members, 1 << SIDE_SHIFT)
        abilities = {slot: each.warrior for slot, each in warriors if each.effects[0].can_be_used}
        return abilities | {slot: each.mask for slot, each in masked if each.mask and each.effects[1].can_be_used}


def read_squad(source: CardList, cards: CardTable, rules: Rules, side: int | None) -> Squad:
    problems, members = Problems(), []
    for entry in source.entries:
        if not (member := cards.notes.get(key := (Member, entry.place, entry.text))):
            with problems.at(entry.place):
                member = cards.notes[key] = _known_member(entry, cards)
        members += [member] * entry.copies if member else []
    every_line_read = not problems

    sides = [member.side for member in members]
    if side is not None and sides and side not in sides:
        raise InputError(
            *problems,
            f"{source.origin}: this is a {SIDE_TITLES[1 - side]} squad. Give Spirit's squad first, then Makuta's",
        )
    if side is None:
        side = MAKUTA if sides.count(MAKUTA) > sides.count(SPIRIT) else SPIRIT
    problems += _clashes(members, side)
    size = sum(entry.copies for entry in source.entries)
    if size > rules["squad_size"]:
        problems.append(f"{source.origin}: {size} warriors, and a squad holds at most {rules['squad_size']}")
    if every_line_read:
        problems += (f"{source.origin}: {gap}" for gap in _gaps(members, side, cards, rules))
        problems += _bare(members, cards) if rules["mask_choice"] == "required" else ()
    problems.raise_any()
    squad = squad_of(source, side, members, cards)
    _check_limits(squad)
    return squad


def squad_of(source: CardList, side: int, members: list[Member], cards: CardTable) -> Squad:
    members = sorted(members, key=attrgetter("sort_key"))
    brought = tuple([card for member in members for card in member.cards])
    return Squad(source, side, brought, tuple(members), _deck(members, side, cards))


def _deck(members: list[Member], side: int, cards: CardTable) -> tuple[tuple[Card, int], ...]:
    """A summoned warrior may summon in its turn."""
    names = [name for each in members if each.names_others for effect in each.effects for name in effect.summons]
    if not names:
        return ()
    used, left = Counter(card.id for member in members for card in member.cards), dict[str, int]()
    while names:
        name = names.pop()
        for card in cards:
            if (
                card.id not in left
                and card["copies"] > used[card.id]
                and can_be_summoned(card, side)
                and is_called(card, name)
            ):
                left[card.id] = card["copies"] - used[card.id]
                names += effect_of(card).summons
    return tuple((card, left[card.id]) for card in cards if card.id in left)


def _check_limits(squad: Squad) -> None:
    if not squad.deck and sum(map(attrgetter("clause_count"), squad.members)) <= CLAUSES_A_SIDE:
        return
    effects = {card.values["effect"] for card in squad.brought()}
    clauses, origin = sum([len(read_effect(text).clauses) for text in effects]), squad.source.origin
    if len(squad.deck) > MOST_RESERVES:
        raise InputError(
            f"{origin}: it could summon {len(squad.deck)} different cards, and {MOST_RESERVES} is the most"
        )
    if clauses > CLAUSES_A_SIDE:
        raise InputError(
            f"{origin}: its different effects have {clauses} clauses in all, and {CLAUSES_A_SIDE} is the most"
        )


def idle_summons(squad: Squad) -> list[str]:
    return [
        f"{squad.source.origin}: {card.name} can never summon {name}, because no copy is left out of the squad"
        for card in {card.id: card for card in squad.cards}.values()
        for name in dict.fromkeys(effect_of(card).summons)
        if not any(is_called(each, name) for each in squad.reserves())
    ]


def _bare(members: list[Member], cards: CardTable) -> Iterator[str]:
    worn, told = Counter(member.mask.id for member in members if member.mask), set[str]()
    for member in members:
        kind = MASK_CLASSES.get(member.warrior["class"])
        if member.mask is None and chooses_mask(member.warrior) and member.place not in told:
            told.add(member.place)
            if left := next((each for each in cards if each["class"] == kind and each["copies"] > worn[each.id]), None):
                name = member.warrior.name
                yield f"{member.place}: mask_choice=required needs a mask here, as in '{name} + {left.name}'"


def cards_on(entry: Entry, cards: CardTable) -> list[Card]:
    """In a collection a mask may stand alone."""
    if cards.matching(entry.text) or not {*"+@"} & {*entry.text}:
        return [cards.find(entry.text)]
    member = read_member(entry, cards)
    return [member.warrior, *([member.mask] if member.mask and "+" in entry.text else [])]


def _known_member(entry: Entry, cards: CardTable) -> Member:
    """A line means the same cards whatever their numbers are, and a study may try thousands of those."""
    if (key := (Member, entry.text)) not in cards.text_notes:
        member = read_member(entry, cards)
        cards.text_notes[key] = member.warrior.id, member.mask and member.mask.id, member.cell
    warrior, mask, cell = cards.text_notes[key]
    return _shared_member(cards.with_id(warrior), mask and cards.with_id(mask), cell, entry.place)


def read_member(entry: Entry, cards: CardTable) -> Member:
    # A card's own name may hold a + or an @.
    parts = None if cards.matching(entry.text) else _ENTRY.fullmatch(entry.text)
    warrior_text, mask_text, cell_text = parts.group("warrior", "mask", "cell") if parts else (entry.text, None, None)
    if re.search(r"@.*\+", entry.text) and not cards.matching(warrior_text):
        raise InputError("write the mask before the cell, as in 'Tahu + Hau @ c1'")
    warrior = cards.find(warrior_text.strip())
    if not is_warrior(warrior):
        raise InputError(f"{warrior.name} is a mask. Put it on a warrior's line, as in 'WARRIOR + {warrior.name}'")
    cell = None
    if cell_text is not None:
        cell = cell_named(WARRIOR_SIDES[warrior["class"]], fold(cell_text).translate(_CYRILLIC_LOOKALIKES))
        if cell is None:
            raise InputError(f"{quoted(cell_text.strip())} is no cell: columns are Latin a to e, and rows 1 to 3")
    return Member(warrior, _mask(warrior, mask_text, cards), cell, entry.place)


def _mask(warrior: Card, text: str | None, cards: CardTable) -> Card | None:
    named = named_mask(warrior, cards)
    if text is None:
        return named
    if not text.strip():
        raise InputError("a mask's name must follow the +")
    mask = find_mask(warrior, text.strip(), cards)
    if not chooses_mask(warrior) and mask is not named:
        raise InputError(f"the card of {warrior.name} names {named.name if named else 'no mask'}, not {mask.name}")
    return mask


def _clashes(members: list[Member], side: int) -> Iterator[str]:
    used: dict[str, int] = {}
    cells: set[int] = set()
    for member in members:
        if member.side != side:
            yield f"{member.place}: {member.warrior.name} fights for {SIDE_TITLES[1 - side]}, not {SIDE_TITLES[side]}"
        for card in member.cards:
            before = used.get(card.id, 0)
            used[card.id] = before + 1
            if before == card.values["copies"]:
                yield f"{member.place}: too many of {card.name}: the set has {card['copies']}"
        if member.cell is not None:
            if member.cell in cells:
                yield f"{member.place}: cell {name_of(member.cell)} is already taken"
            cells.add(member.cell)


def _gaps(members: list[Member], side: int, cards: CardTable, rules: Rules) -> Iterator[str]:
    classes = [member.warrior.values["class"] for member in members]
    if not members:
        yield "the squad has no warriors"
    elif side == MAKUTA:
        if classes.count("queens") != 1:
            queens = " or ".join(card.name for card in cards if card["class"] == "queens")
            yield f"Makuta must field exactly one card of the queens ({queens})"
    else:
        yield from (f"Spirit must field at least one {name.title()}" for name in KEY_CLASSES if name not in classes)
        if rules["key_units"] == "all":
            fielded = {member.warrior.id for member in members}
            keys = [card for card in cards if card["class"] in KEY_CLASSES and card["copies"]]
            if missing := [card.name for card in keys if card.id not in fielded]:
                yield f"key_units=all needs every Toa and Turaga. Missing: {', '.join(missing)}"
