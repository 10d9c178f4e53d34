"""Pig's records."""

from enum import IntEnum
from typing import Annotated

from simcore.contract.records import Array, Int8, Int32, Int64, Record
from simcore.contract.status import BaseLog, Status
from simcore.runtime.streams import Stream


class Move(IntEnum):
    ROLL = 0
    HOLD = 1


class Ending(IntEnum):
    TARGET = 0
    TURN_LIMIT = 1


class EventKind(IntEnum):
    TURN = 0
    ROLL = 1
    BUST = 2
    HOLD = 3


class Tables(Record):
    target: Int32
    turn_limit: Int32


class Metrics(Record):
    score: Int32
    busts: Int32


class Public(Record):
    status: Status
    turn_total: Int32
    sides: Annotated[Array[Metrics], 2]


class Private(Record):
    side: Int8


class Hidden(Record):
    luck: Int64
    dice: Stream


class State(Record):
    public: Public
    private: Annotated[Array[Private], 2]
    hidden: Hidden


class Action(Record):
    move: Int8


class Actions(Record):
    """Both moves are always legal, and a move's index is its number."""

    count: Int32


class Event(Record):
    kind: Int8
    side: Int8
    amount: Int32


class Log(BaseLog):
    count: Int32
    events: Annotated[Array[Event], 2]
