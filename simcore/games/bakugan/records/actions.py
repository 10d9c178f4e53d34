"""The actions on offer."""

from enum import IntEnum
from typing import Annotated

from simcore.contract.records import Array, Int8, Int16, Int64, Record

MOST_ACTIONS = 256


class Act(IntEnum):
    PASS = 0
    """Or decline, or stop. Where it is legal, it is action 0."""
    CHOOSE = 1
    """With priority, to play that card."""
    REROLL = 2
    ENERGIZE = 3


class Action(Record):
    kind: Int8
    value: Int16
    """A card, a Bakugan, a side, a place on the field, a mode or a number, as the decision has it."""
    playable: Int64
    """The side's own cards that it could have played instead."""


class Actions(Record):
    count: Int64
    playable: Int64
    kinds: Annotated[Array[Int8], MOST_ACTIONS]
    values: Annotated[Array[Int16], MOST_ACTIONS]
