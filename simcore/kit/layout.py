"""The records of a user's game: its own fields, inside those that the contract needs."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Annotated, Any

import numpy as np

from simcore.contract.records import (
    Array,
    Flag,
    Float,
    Int8,
    Int16,
    Int64,
    Record,
    Setting,
    array_of,
    record_type,
    saved_form,
)
from simcore.contract.status import Status
from simcore.contract.values import Whole
from simcore.kit.declared import LARGEST, MOST_BARRED, columns_of
from simcore.runtime.policy_state import BasePolicyState
from simcore.runtime.streams import Stream

MOST_ACTIONS = 4096
MOST_EVENTS = 1024
LONGEST_LIST = 200
TURN, CHOICE = -1, -2
"""Kinds of event, besides the user's."""


class Ending(IntEnum):
    RULES = 0
    TURN_LIMIT = 1
    ENDLESS = 2


class Action(Record):
    value: Int64


class Actions(Record):
    count: Int64
    values: Annotated[Array[Int64], MOST_ACTIONS]


class Barred(Record):
    """The actions that restricted play forbids a side."""

    count: Int64
    values: Annotated[Array[Int64], MOST_BARRED]


class Event(Record):
    kind: Int16
    side: Int8
    amount: Int64


class Log(Record):
    on: Flag
    count: Int64
    events: Annotated[Array[Event], MOST_EVENTS]


class Nothing(Record):
    unused: Int8


def _record_like(name: str, values: Mapping[str, Any]) -> Any:
    def annotation(value: Any) -> Any:
        numbers = np.asarray(value)
        # numba cannot hold an array of booleans in a record, so those are 0 and 1.
        kind = {"b": Int64 if numbers.ndim else Flag, "i": Int64, "f": Float}[numbers.dtype.kind]
        return array_of(kind, *numbers.shape) if numbers.ndim else kind

    return record_type(name, True, **{each: annotation(value) for each, value in values.items()}) if values else Nothing


class Layout:
    def __init__(self, declared: Any) -> None:
        self.metrics = record_type("Metrics", True, **dict.fromkeys(["actions", *declared.metrics], Int64))
        public = record_type(
            "Public", status=Status, own=_record_like("Own", declared.public), metrics=array_of(self.metrics, 2)
        )
        private = self.private = record_type("Private", own=_record_like("Own", declared.private))
        hidden = record_type("Hidden", luck=Int64, dice=Stream, own=_record_like("Own", declared.hidden))
        self.state = record_type("State", public=public, private=array_of(private, 2), hidden=hidden)
        self.log = type("Log", (Log,), {"__annotations__": {"turn_end": saved_form(self.state)}})
        self.numbers = [column.name for column in columns_of(declared) if isinstance(column.kind, Whole)]
        self.tables = record_type(
            "Tables",
            rules=_record_like("Rules", {**declared.rules, "turn_limit": 0}),
            sizes=array_of(Int64, 2),
            cards=array_of(_record_like("Card", dict.fromkeys(self.numbers, 0)), 2, LONGEST_LIST),
            barred=array_of(Barred, 2),
            opening=self.state,
        )
        weights = {
            name: Annotated[
                Int64 if isinstance(value, int) else Float, Setting(value, name, low=-LARGEST, high=LARGEST)
            ]
            for name, value in declared.weights.items()
        }
        self.settings = record_type("Weights", True, **weights) if weights else Nothing
        self.policy_state = type(
            "PolicyState", (BasePolicyState,), {"__annotations__": {"settings": self.settings, "workspace": Nothing}}
        )
