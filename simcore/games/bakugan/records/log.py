"""The events that a replay is told from."""

from enum import IntEnum
from typing import Annotated, Any

from simcore.compiler.bits import seldom
from simcore.compiler.jit import inlined, kernel
from simcore.contract.records import Array, Int8, Int32, Record, saved_form
from simcore.contract.status import BaseLog
from simcore.errors import KernelError
from simcore.games.bakugan.records.state import State

MOST_EVENTS = 2048


class EventKind(IntEnum):
    TURN = 0
    DRAW = 1
    ENERGIZE = 2
    SELECT = 3
    AIM = 4
    MISS = 5
    OPEN = 6
    TAKE_CORE = 7
    DROP_CORE = 8
    PEEK = 9
    REROLL = 10
    PLAY = 11
    TRIGGER = 12
    COPY = 13
    NEGATE = 14
    HERO = 15
    EVOLVE = 16
    CHANGE = 17
    SET_POWER = 18
    BY_DAMAGE = 19
    BRAWL = 20
    TIE = 21
    VICTOR = 22
    ATTACK = 23
    TEAM_ATTACK = 24
    CARD_ATTACK = 25
    DAMAGE = 26
    STOP = 27
    RETRACT = 28
    DISCARD = 29
    DESTROY = 30
    RETURN = 31
    BOTTOM = 32
    SHUFFLE = 33
    SEARCH = 34
    CONTROL = 35
    REVEAL = 36
    REORDER = 37
    GAIN = 38
    RECHARGE = 39
    BURN = 40
    FREEZE = 41
    COIN = 42
    END_TURN = 43
    IDLE = 44
    SAME_CORE = 45


class Event(Record):
    kind: Int8
    side: Int8
    card: Int8
    """For a Bakugan, its top card."""
    amount: Int32
    detail: Int32
    """By kind: a core, a stat, FrostStrike, whether uncharged, or the card beneath."""


SavedState: Any = saved_form(State)


class Log(BaseLog):
    count: Int32
    events: Annotated[Array[Event], MOST_EVENTS]
    turn_end: SavedState
    """The position just before the latest turn began."""


@kernel
def _record(log: Log, kind: EventKind, side: int, card: int, amount: int, detail: int) -> None:
    if log.count == MOST_EVENTS:
        raise KernelError("one action made more events than the log holds")
    event = log.events[log.count]
    event.kind, event.side, event.card, event.amount, event.detail = kind, side, card, amount, detail
    log.count += 1


@inlined
def note(log: Log, kind: EventKind, side: int, card: int, amount: int, detail: int) -> None:
    if seldom(log.on):
        _record(log, kind, side, card, amount, detail)
