"""Writes what happens to the log, if that is on."""

from simcore.compiler.bits import seldom
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bionicle.records.board import NOWHERE
from simcore.games.bionicle.records.state import MOST_EVENTS, EventKind, Log
from simcore.games.bionicle.records.tables import SIDE_SHIFT, WARRIORS, Source


@kernel
def _record(log: Log, kind: EventKind, side: int, warrior: int, cell: int, detail: int, amount: int) -> None:
    if log.count == MOST_EVENTS:
        log.events[MOST_EVENTS - 1].kind = EventKind.UNTOLD
        return
    event = log.events[log.count]
    event.kind, event.side, event.warrior = kind, side, warrior
    event.cell, event.detail, event.amount, event.rounds, event.until = cell, detail, amount, 0, 0
    event.card = event.mask = NOBODY
    if warrior != NOBODY:
        event.card, event.mask = log.card[Source.ABILITY, warrior], log.card[Source.POWER, warrior]
    event.other_card = log.card[Source.ABILITY, detail] if 0 <= detail < WARRIORS else NOBODY
    log.count += 1


@inlined
def note(log: Log, kind: EventKind, warrior: int, cell: int, detail: int, amount: int) -> None:
    if seldom(log.on):
        _record(log, kind, warrior >> SIDE_SHIFT, warrior, cell, detail, amount)


@inlined
def note_side(log: Log, kind: EventKind, side: int, detail: int, amount: int) -> None:
    if seldom(log.on):
        _record(log, kind, side, NOBODY, NOWHERE, detail, amount)


@inlined
def add_duration(log: Log, rounds: int, until: int) -> None:
    """To the latest event."""
    if seldom(log.on):
        log.events[log.count - 1].rounds, log.events[log.count - 1].until = rounds, until


@inlined
def add_mask(log: Log, mask: int) -> None:
    """To the latest event, whose warrior may have worn another since."""
    if seldom(log.on):
        log.events[log.count - 1].mask = mask
