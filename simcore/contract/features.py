"""What a learned player is told of a position and of each action.

A game declares its features in groups, as the members of a `FeatureSet`. Each value that a group can take has one row
of weights in the network, and a description is a list of such rows.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Any, NamedTuple, Self

from simcore.contract.records import Array, Flag, Int16, Int64, Record

MOST_FEATURES = 2048
"""In one description."""
MOST_TARGETS = 64
MOST_KINDS = 32
"""Of action."""
MOST_SPECIALTIES = 3
SIZE_BITS = 8


class Shape(NamedTuple):
    size: int
    roles: int
    """Each role, such as one's own side and the other, has rows of its own."""
    is_ordered: bool
    """What is learned about one value carries over to its neighbours."""

    @property
    def rows(self) -> int:
        return self.size * self.roles


def scale(largest: int, roles: int = 1) -> Shape:
    """A count from 0 up. Anything larger counts as the largest."""
    return Shape(largest, roles, is_ordered=True)


def signed(largest: int, roles: int = 1) -> Shape:
    return scale(largest, 2 * roles)


def flag(roles: int = 1) -> Shape:
    return scale(1, roles)


def kinds(count: int, roles: int = 1) -> Shape:
    """Values from 0 up that have no order."""
    return Shape(count, roles, is_ordered=False)


class FeatureSet(IntEnum):
    """A member is declared by its `Shape`. Its number holds its first row and its size, for kernels to read.

    Stored players hold their weights under these names. So a group may be added, and so may values at the end of one.
    All else that a release has keeps its meaning.
    """

    shape: Shape

    def __new__(cls, size: int, roles: int, is_ordered: bool) -> Self:
        number = packed_group(sum(member.shape.rows for member in cls.__members__.values()), size)
        member = int.__new__(cls, number)
        member._value_, member.shape = number, Shape(size, roles, is_ordered)
        return member

    @classmethod
    def groups(cls) -> dict[str, Shape]:
        return {member.name.lower(): member.shape for member in cls}


def packed_group(first_row: int, size: int) -> int:
    return first_row << SIZE_BITS | size


class Features(Record):
    count: Int64
    kind: Int64
    """Of the decision or the action that is described. Each kind of action is scored by weights of its own."""
    specialty: Int64
    """Of the decision, counted from 0. Each specialty has a network of its own."""
    is_secret: Flag
    """Both sides take this decision at once, so a choice that can be foreseen can be countered."""
    subject: Int64
    shared: Int64
    """Actions with one subject, such as a warrior, share this many features, which are worked out once."""
    target: Int64
    target_end: Int64
    """The features of an action's target come next, up to here. They are left out if the target is known."""
    known_targets: Int64
    """The set of those that have been described in this decision."""
    members_start: Int64
    """A position may end with members, such as the cards of a hand. Each is its length, and then its rows."""
    rows: Annotated[Array[Int16], MOST_FEATURES]


@dataclass(frozen=True, eq=False)
class Describer:
    """Both kernels run straight after `default` has chosen, so they may read its workspace."""

    groups: dict[str, Shape]
    """In the order of their rows."""
    notes: type[Record]
    """What `position` works out for `action` to use."""
    position: Callable[[Any, Any, Any, Any, Any, Any, Any], None]
    """(public, private, actions, tables, policy_state, notes, features)."""
    action: Callable[[Any, Any, Any, Any, Any, Any, int, Any], None]
    """The same, with the action's index before `features`."""
    sides_alike: bool
    """A description is relative to the side that decides, so one network can play both."""
    is_general: bool = False
    """It was made from a game's records, by code that knows nothing of the game."""
    specialties: int = 1
    marks_secrets: bool = False
    """It sets `is_secret`. Otherwise a player that mixes its choices does so in every decision."""
    is_routine: Callable[[Any, Any, Any], bool] | None = None
    """(public, actions, tables): so little hangs on the decision that it is left to `default`, to save time."""
