"""How a game's describer writes its features."""

import math
from typing import Annotated

from simcore.compiler.bits import contains, lowest, without_lowest
from simcore.compiler.jit import inlined
from simcore.contract.features import MOST_FEATURES, SIZE_BITS, Features
from simcore.contract.records import Array, Int16, Int64, Record

NO_SUBJECT = NO_TARGET = -1
NO_MEMBERS = MOST_FEATURES
LONGEST_MEMBER = 256
_SIZE_MASK = (1 << SIZE_BITS) - 1
_LARGEST_ROOTED = 1e6
_LONGEST_DESCRIPTION = 128


class Description(Record):
    """Features that hold for a whole game. They are worked out once, and can then be noted in any role."""

    count: Int64
    rows: Annotated[Array[Int16], _LONGEST_DESCRIPTION]
    """For role 0."""
    role_sizes: Annotated[Array[Int16], _LONGEST_DESCRIPTION]
    """How much further on each row lies for the next role."""


@inlined
def _row_of(group: int, role: int, value: int) -> int:
    size = group & _SIZE_MASK
    return (group >> SIZE_BITS) + role * size + min(value, size) - 1


@inlined
def note_as(features: Features, group: int, role: int, value: int) -> None:
    """For a scale or a flag. A value of 0 or less needs no row."""
    # The remainder tells the compiler that the row cannot overwrite the count, which can then stay in a register.
    features.rows[features.count % MOST_FEATURES] = _row_of(group, role, value)
    features.count += value > 0


@inlined
def note(features: Features, group: int, value: int) -> None:
    note_as(features, group, 0, value)


@inlined
def note_signed_as(features: Features, group: int, role: int, value: int) -> None:
    note_as(features, group, 2 * role + (value < 0), abs(value))


@inlined
def note_signed(features: Features, group: int, value: int) -> None:
    note_signed_as(features, group, 0, value)


@inlined
def note_kind_as(features: Features, group: int, role: int, kind: int) -> None:
    note_as(features, group, role, kind + 1)


@inlined
def note_kind(features: Features, group: int, kind: int) -> None:
    note_as(features, group, 0, kind + 1)


@inlined
def note_each_as(features: Features, group: int, role: int, kinds: int) -> None:
    """For a set of kinds."""
    while kinds:
        note_kind_as(features, group, role, lowest(kinds))
        kinds = without_lowest(kinds)


@inlined
def add_value(description: Description, group: int, part: int, parts: int, value: int) -> None:
    """For a scale that has several parts in each role."""
    place = description.count
    description.rows[place] = _row_of(group, part, value)
    description.role_sizes[place] = parts * (group & _SIZE_MASK)
    description.count += value > 0 and place + 1 < _LONGEST_DESCRIPTION


@inlined
def add_each(description: Description, group: int, kinds: int) -> None:
    while kinds:
        add_value(description, group, 0, 1, lowest(kinds) + 1)
        kinds = without_lowest(kinds)


@inlined
def note_description(features: Features, description: Description, role: int) -> None:
    start = min(features.count, MOST_FEATURES - _LONGEST_DESCRIPTION)
    for place in range(description.count):
        features.rows[start + place] = description.rows[place] + role * description.role_sizes[place]
    features.count += description.count


@inlined
def root(value: float) -> int:
    """The whole square root, with the value's sign. It tells small values apart finely, and large ones coarsely."""
    # Written so that the processor knows whether it is 0, and so where the next row goes, before it has the root.
    size = max(1, int(math.sqrt(abs(value) if abs(value) < _LARGEST_ROOTED else _LARGEST_ROOTED)))
    return 0 if abs(value) < 1 else -size if value < 0 else size


@inlined
def is_new_subject(features: Features, subject: int) -> bool:
    """If it is, the caller describes the subject and then calls `end_subject`."""
    if features.subject == subject:
        return False
    features.subject, features.count = subject, 0
    return True


@inlined
def end_subject(features: Features) -> None:
    features.shared = features.count


@inlined
def is_new_target(features: Features, target: int) -> bool:
    """If it is, the caller describes it, before all else but the subject, and then calls `end_target`."""
    features.target = target
    return not contains(features.known_targets, target)


@inlined
def end_target(features: Features) -> None:
    features.target_end = features.count


@inlined
def has_room_for_a_member(features: Features) -> bool:
    return features.count + LONGEST_MEMBER < MOST_FEATURES


@inlined
def begin_member(features: Features) -> int:
    """Only members may follow the first one. Returns what `end_member` needs."""
    features.members_start = min(features.members_start, features.count)
    features.count += 1
    return features.count


@inlined
def end_member(features: Features, start: int) -> None:
    features.rows[start - 1] = features.count - start
