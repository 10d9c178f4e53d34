"""Builds a match's tables and opening state from compiled cards. `setup` then gives the warriors their cards."""

from simcore.compiler.addresses import clear_record
from simcore.compiler.jit import kernel
from simcore.contract.status import NOBODY
from simcore.games.bionicle.records.board import CELLS, FIELD, NOWHERE
from simcore.games.bionicle.records.clauses import Clause
from simcore.games.bionicle.records.drafts import Draft, LibraryCard
from simcore.games.bionicle.records.state import State
from simcore.games.bionicle.records.tables import (
    CARDS,
    LARGEST_SQUAD,
    MOST_RESERVES,
    NO_CLAUSE,
    SIDE_SHIFT,
    SOURCES,
    WARRIORS,
    Source,
    Tables,
)


@kernel
def _drafted(draft: Draft, source: int, index: int) -> int:
    """Which compiled card has this place in the tables, or NOBODY."""
    if index < WARRIORS:
        side, place = divmod(index, 1 << SIDE_SHIFT)
        return draft.lists[side].cards[source, place] if place < LARGEST_SQUAD else NOBODY
    side, place = divmod(index - WARRIORS, MOST_RESERVES)
    return draft.lists[side].reserves[place] if source == Source.ABILITY else NOBODY


@kernel
def _write_card(
    cards: list[LibraryCard], clauses: list[Clause], draft: Draft, tables: Tables, place: int, next_clause: int
) -> int:
    """`place` counts through the warriors' cards and then the masks. Returns the next clause that is free."""
    source, index = divmod(place, CARDS)
    card = cards[_drafted(draft, source, index)]
    tables.cards[source, index] = card.printed
    printed = tables.cards[source, index]
    for earlier in range(place):
        other_source, other_index = divmod(earlier, CARDS)
        other = _drafted(draft, other_source, other_index)
        if other != NOBODY and cards[other].effect == card.effect:
            twin = tables.cards[other_source, other_index]
            printed.plain_use, printed.first_special = twin.plain_use, twin.first_special
            printed.special_end = twin.special_end
            return next_clause
    for part in range(card.part_count):
        tables.clauses[next_clause + part] = clauses[card.first_part + part]
    printed.plain_use = next_clause if card.has_plain_use else NO_CLAUSE
    printed.first_special, printed.special_end = next_clause + card.has_plain_use, next_clause + card.part_count
    if card.has_specials:
        tables.has_specials = True
    tables.timings |= card.timings
    tables.untils |= card.untils
    tables.stats_against |= card.stats_against
    return next_clause + card.part_count


@kernel
def _field(cards: list[LibraryCard], draft: Draft, side: int, tables: Tables, state: State) -> None:
    squad, public, private = draft.lists[side], state.public, state.private[side]
    private.side, tables.ground[side] = side, FIELD
    for cell in range(CELLS):
        public.occupant[cell] = private.known[cell] = NOBODY
    for place in range(LARGEST_SQUAD):
        number, cell = (side << SIDE_SHIFT) + place, squad.cells[place]
        if squad.cards[Source.ABILITY, place] == NOBODY:
            break
        card, is_masked = cards[squad.cards[Source.ABILITY, place]], squad.cards[Source.POWER, place] != NOBODY
        tables.squads[side] |= 1 << number
        tables.key_units |= card.is_key_unit << number
        tables.queens = number if card.is_queens else tables.queens
        public.unrevealed |= 1 << number
        public.masked |= is_masked << number
        if not is_masked:
            tables.cards[Source.POWER, number].tag = NOBODY
        if cell != NOWHERE:
            private.known[cell], private.hiding_spot[number] = number, 1 << cell
            private.placed |= 1 << number
            private.taken |= 1 << cell
    for place in range(MOST_RESERVES):
        index = WARRIORS + side * MOST_RESERVES + place
        tables.reserves[side] |= (squad.reserves[place] != NOBODY) << index
        public.specials.deck[index] = squad.copies[place]


@kernel
def assemble(cards: list[LibraryCard], clauses: list[Clause], draft: Draft, tables: Tables, opening: State) -> None:
    clear_record(tables)
    clear_record(opening)
    tables.options, tables.has_specials, next_clause = draft.options, draft.options.masks_regained, NO_CLAUSE + 1
    for place in range(SOURCES * CARDS):
        if _drafted(draft, place // CARDS, place % CARDS) != NOBODY:
            next_clause = _write_card(cards, clauses, draft, tables, place, next_clause)
    for number in range(WARRIORS):
        opening.public.mask_dropped_at[number] = NOWHERE
    for side in range(2):
        _field(cards, draft, side, tables, opening)
