"""The records of a user's game: its own fields, inside those that the contract needs."""

from collections.abc import Mapping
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
from simcore.contract.status import BaseLog, Status
from simcore.kit.card_pool import LARGEST, CardPool, Kind
from simcore.kit.decks.rules import LONGEST_LIST
from simcore.kit.declared import MOST_BARRED, names_its_actions, setting
from simcore.kit.pile_fields import PileFields, numbers_in
from simcore.kit.piles import OWNERS, Pile
from simcore.runtime.policy_state import BasePolicyState
from simcore.runtime.streams import Stream

MOST_ACTIONS = 4096
MOST_EVENTS = 1024
TURN, CHOICE = -1, -2
"""Kinds of event, besides the user's."""


class Action(Record):
    value: Int64


class Actions(Record):
    count: Int64
    values: Annotated[Array[Int64], MOST_ACTIONS]


class Barred(Record):
    """The actions that restricted play forbids a side."""

    count: Int64
    masks: Annotated[Array[Int64], MOST_BARRED]
    values: Annotated[Array[Int64], MOST_BARRED]
    """An action is forbidden if one of the masks leaves its value."""


class Event(Record):
    kind: Int16
    side: Int8
    card: Int16
    target: Int16
    amount: Int64


class Log(BaseLog):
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
        self.piles, self.names_actions = PileFields(declared), names_its_actions(declared)
        self.pool = CardPool(declared.cards, setting(declared, "deck_rules").get("copies", ""))
        has_only_numbers = all(kind == Kind.WHOLE for kind in self.pool.kinds.values())
        needs_names = self.names_actions or _tells_of_cards(declared) or any("id" in c for c in declared.cards.values())
        self.has_pool = bool(declared.cards) and (needs_names or not (has_only_numbers and declared.lists))
        """Without one, a card is no more than a record of its numbers, in its list."""
        self.card = Nothing if self.has_pool else _record_like("Card", dict.fromkeys(self.pool.numbers, 0))
        self.metrics = record_type("Metrics", True, **dict.fromkeys(["actions", *declared.metrics], Int64))
        counts = {
            "sizes": array_of(Int16, self.piles.secret_count, OWNERS),
            "unseen": array_of(Int16, OWNERS, self.pool.size),
        }
        public = record_type(
            "Public",
            status=Status,
            own=_record_like("Own", numbers_in(declared, "public")),
            metrics=array_of(self.metrics, 2),
            **(counts if self.piles.fields else {}),
            **self._piles_of("public"),
        )
        own = {part: _record_like("Own", numbers_in(declared, part)) for part in ("private", "hidden")}
        private = self.private = record_type("Private", own=own["private"], **self._piles_of("private"))
        hidden = record_type(
            "Hidden",
            luck=Int64,
            dice=Stream,
            own=own["hidden"],
            **self._piles_of("hidden"),
            **({"dropped": Int16} if self.piles.fields else {}),
        )
        self.state = record_type("State", public=public, private=array_of(private, 2), hidden=hidden)
        self.log: Any = type("Log", (Log,), {"__annotations__": {"turn_end": saved_form(self.state)}})
        self.tables = record_type(
            "Tables",
            rules=_record_like("Rules", {**declared.rules, "turn_limit": 0}),
            sizes=array_of(Int64, 2),
            **self._cards(),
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
        self.policy_state: Any = type(
            "PolicyState", (BasePolicyState,), {"__annotations__": {"settings": self.settings, "workspace": Nothing}}
        )

    def _piles_of(self, part: str) -> dict[str, Any]:
        return {"piles": array_of(Pile, self.piles.room[part])} if self.piles.fields else {}

    def _cards(self) -> dict[str, Any]:
        if not self.has_pool:
            return {"cards": array_of(self.card, 2, LONGEST_LIST)}
        pool = array_of(self.pool.record, self.pool.size)
        return {"card_count": Int64, "pool": pool, "lists": array_of(Int16, 2, LONGEST_LIST)}


def _tells_of_cards(declared: Any) -> bool:
    return any("{card}" in sentence or "{target}" in sentence for sentence in declared.events.values())
