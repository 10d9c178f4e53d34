"""Masks that leave a warrior, lie on the field and are put on again (K7.2)."""

from simcore.compiler.bits import contains, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bionicle.records.board import FIELD, NOWHERE
from simcore.games.bionicle.records.state import EventKind, Log, Mark, Public
from simcore.games.bionicle.records.tables import NO_KIND, WARRIORS, Source, Tables
from simcore.games.bionicle.rules.events import add_mask, note
from simcore.games.bionicle.rules.movement import distance_between
from simcore.games.bionicle.rules.roster import (
    add_always,
    aim_from,
    card_of,
    cell_of,
    equip,
    full_life,
    occupants,
    place_of,
)
from simcore.games.bionicle.rules.warriors import set_life


@inlined
def can_wear(public: Public, tables: Tables, number: int) -> bool:
    """It is bare, and of a class that wears masks."""
    return not contains(public.masked, number) and card_of(public, tables, Source.ABILITY, number).mask_kind != NO_KIND


@inlined
def _change_life(public: Public, tables: Tables, number: int) -> None:
    """It keeps its wounds, but the loss of a mask never kills it."""
    wounds = public.roster.life[number] - public.life_left[number]
    public.roster.life[number] = full_life(public, tables, number)
    set_life(public, number, max(1, public.roster.life[number] - wounds))


@kernel
def take_off(public: Public, tables: Tables, number: int, log: Log) -> int:
    """Returns the mask."""
    note(log, EventKind.LOSE_MASK, number, cell_of(public, number), 0, 0)
    add_always(public, tables, Source.POWER, number, -1)
    public.masked &= ~(1 << number)
    public.marks[Mark.MASK_CLOSED] &= ~public.spot[number]
    public.roster.changes += 1
    _change_life(public, tables, number)
    return public.roster.card[Source.POWER, number]


@kernel
def put_on(public: Public, tables: Tables, number: int, mask: int, log: Log) -> None:
    public.mask_dropped_at[mask] = NOWHERE
    equip(public, tables, Source.POWER, number, mask, log)
    public.masked |= 1 << number
    add_always(public, tables, Source.POWER, number, 1)
    aim_from(public, number, cell_of(public, number))
    _change_life(public, tables, number)
    note(log, EventKind.WEAR_MASK, number, cell_of(public, number), 0, 0)


@inlined
def drop(public: Public, mask: int, number: int, log: Log) -> None:
    """On that warrior's cell."""
    public.mask_dropped_at[mask] = place_of(public, number)
    note(log, EventKind.DROP_MASK, number, place_of(public, number), 0, 0)
    add_mask(log, mask)


@kernel
def nearest_mask(public: Public, tables: Tables, number: int, cells: int) -> int:
    """Of those that lie on `cells` and that the warrior could put on, or NOBODY."""
    best, least = NOBODY, 0
    if not can_wear(public, tables, number):
        return best
    for mask in range(WARRIORS):
        cell = public.mask_dropped_at[mask]
        is_its_kind = (
            tables.cards[Source.POWER, mask].mask_kind == card_of(public, tables, Source.ABILITY, number).mask_kind
        )
        if cell != NOWHERE and contains(cells, cell) and is_its_kind:
            distance = distance_between(cell, cell_of(public, number))
            if best == NOBODY or distance < least:
                best, least = mask, distance
    return best


@kernel
def regain_masks(public: Public, tables: Tables, log: Log) -> None:
    """`dropped_masks=regained`."""
    bare = occupants(public, FIELD) & ~public.masked
    while bare:
        number, bare = lowest(bare), without_lowest(bare)
        mask = nearest_mask(public, tables, number, public.spot[number])
        if mask != NOBODY:
            put_on(public, tables, number, mask, log)
