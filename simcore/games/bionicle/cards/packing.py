"""Turns two checked squads into the kernel's tables and opening state."""

from collections.abc import Iterator, Sequence
from functools import partial

from simcore.contract.cards import Card
from simcore.contract.kernel import Packed
from simcore.contract.rules import Rules
from simcore.contract.status import NOBODY
from simcore.games.bionicle.cards.clause_records import record_of
from simcore.games.bionicle.cards.squads import Member, Squad
from simcore.games.bionicle.cards.table import KEY_CLASSES, MASK_CLASSES, effect_of, is_called, is_warrior
from simcore.games.bionicle.notation import parsed
from simcore.games.bionicle.options import pack_options
from simcore.games.bionicle.records.board import CELLS, FIELD, NOWHERE
from simcore.games.bionicle.records.state import State
from simcore.games.bionicle.records.tables import (
    MOST_RESERVES,
    NO_CLAUSE,
    NO_KIND,
    SIDE_SHIFT,
    WARRIORS,
    PrintedCard,
    Source,
    Tables,
)

_MASK_KINDS = {name: kind for kind, name in enumerate(dict.fromkeys(MASK_CLASSES.values()), NO_KIND + 1)}


def numbered(squads: Sequence[Squad]) -> Iterator[tuple[int, Member]]:
    """Each member, with its number in the kernel."""
    for side, squad in enumerate(squads):
        yield from enumerate(squad.members, start=side << SIDE_SHIFT)


def _reserves(squads: Sequence[Squad]) -> Iterator[tuple[int, int, Card, int]]:
    """Each card that can be summoned, after its side and its place in the tables, and before its copies."""
    for side, squad in enumerate(squads):
        for index, (card, copies) in enumerate(squad.deck, start=WARRIORS + side * MOST_RESERVES):
            yield side, index, card, copies


def warrior_cards(squads: Sequence[Squad]) -> dict[int, Card]:
    """By their places in the tables."""
    fielded = {number: member.warrior for number, member in numbered(squads)}
    return fielded | {index: card for _, index, card, _ in _reserves(squads)}


def pack(squads: Sequence[Squad], rules: Rules) -> Packed:
    """The kernel's `setup` gives the warriors their cards."""
    tables, opening = Tables.new(), _empty_field()
    tables.options = pack_options(rules)
    tables.has_specials = tables.options.masks_regained
    tables.ground[0] = tables.ground[1] = FIELD
    warriors = warrior_cards(squads)
    writer = _CardWriter(tables, warriors)
    for index, card in warriors.items():
        writer.write(Source.ABILITY, index, card)
    for number, member in numbered(squads):
        writer.write(Source.POWER, number, member.mask)
        _add_warrior(opening, tables, number, member)
    for side, index, _, copies in _reserves(squads):
        tables.reserves[side] |= 1 << index
        opening.public.specials.deck[index] = copies
    return Packed(tables, opening)


def _empty_field() -> State:
    state = State.new()
    state.private[1].side = 1
    for cell in range(CELLS):
        state.public.occupant[cell] = state.private[0].known[cell] = state.private[1].known[cell] = NOBODY
    for number in range(WARRIORS):
        state.public.mask_dropped_at[number] = NOWHERE
    return state


class _CardWriter:
    """Cards with the same effect share their clauses."""

    def __init__(self, tables: Tables, warriors: dict[int, Card]) -> None:
        self._tables, self._warriors = tables, warriors
        self._places: dict[str | None, tuple[int, int, int]] = {}
        self._next_clause = NO_CLAUSE + 1

    def write(self, source: Source, index: int, card: Card | None) -> None:
        record: PrintedCard = self._tables.cards[source, index]
        record.tag = card.tag if card else NOBODY
        if card is None:
            return
        effect = effect_of(card)
        record.life, record.mask_kind = (
            effect.life,
            _MASK_KINDS.get(MASK_CLASSES.get(card["class"], card["class"]), NO_KIND),
        )
        if is_warrior(card):
            record.life, record.strike, record.move = card["life"] + effect.life, card["strike"], card["move"]
        for stat, change in enumerate(effect.always):
            record.always[stat] = change
        if card["effect"] not in self._places:
            self._places[card["effect"]] = self._add_clauses(effect)
        record.plain_use, record.first_special, record.special_end = self._places[card["effect"]]

    def _add_clauses(self, effect: parsed.Effect) -> tuple[int, int, int]:
        tables, specials = self._tables, list(effect.clauses)
        plain = next((clause for clause in specials if clause.is_plain_use), None)
        plain_use = self._add(specials.pop(specials.index(plain)), 0) if plain else NO_CLAUSE
        first_special = self._next_clause
        for place, clause in enumerate(specials):
            self._add(clause, place)
            tables.timings |= 1 << clause.timing
            for step in clause.steps:
                tables.stats_against |= bool(step.against) << step.stat
                tables.untils |= 1 << step.until
        tables.has_specials |= bool(specials or effect.life)
        return plain_use, first_special, self._next_clause

    def _add(self, clause: parsed.Clause, place: int) -> int:
        index, self._next_clause = self._next_clause, self._next_clause + 1
        self._tables.clauses[index] = record_of(clause, self._cards_named)
        self._tables.clauses[index].place = place
        return index

    def _cards_named(self, names: tuple[str, ...]) -> int:
        return sum(1 << index for index, card in self._warriors.items() if any(map(partial(is_called, card), names)))


def _add_warrior(state: State, tables: Tables, number: int, member: Member) -> None:
    tables.squads[number >> SIDE_SHIFT] |= 1 << number
    if member.warrior["class"] in KEY_CLASSES:
        tables.key_units |= 1 << number
    if member.warrior["class"] == "queens":
        tables.queens = number
    state.public.unrevealed |= 1 << number
    state.public.masked |= (member.mask is not None) << number
    if member.cell is not None:
        private = state.private[number >> SIDE_SHIFT]
        private.known[member.cell], private.hiding_spot[number] = number, 1 << member.cell
        private.placed |= 1 << number
        private.taken |= 1 << member.cell
