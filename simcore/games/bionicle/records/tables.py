"""What is fixed and public in a match: rule options, and each warrior's card and mask."""

from enum import IntEnum
from typing import Annotated

from simcore.contract.records import Array, Flag, Int8, Int16, Int32, Int64, Record

LARGEST_SQUAD = 15
SIDE_SHIFT = 4
"""Warriors are numbered `side << SIDE_SHIFT` plus their place in the squad, so a squad fills one block of lanes."""
WARRIORS = 2 << SIDE_SHIFT
ByWarrior = Annotated[Array[Int32], WARRIORS]
MOST_STEPS = 4
UNLIMITED = 2**31 - 1


class Victory(IntEnum):
    SUDDEN_DEATH = 0
    LAST_STANDING = 1
    LEADERS = 2
    ONE_TURN = 3


class Directions(IntEnum):
    """Of a step, or of a strike."""

    CROSS = 0
    AROUND = 1
    AHEAD = 2


class Stat(IntEnum):
    STRIKE = 0
    MOVE = 1
    ARMOUR = 2
    BLOCK = 3


STATS = len(Stat)


class Source(IntEnum):
    ABILITY = 0
    POWER = 1


SOURCES = len(Source)


class Aim(IntEnum):
    """What an effect is used on."""

    NOTHING = 0
    SELF = 1
    FRIEND = 2
    ENEMY = 3
    OTHER = 4
    EMPTY_CELL = 5
    HIDDEN_ENEMY = 6
    FALLEN_FRIEND = 7


class Verb(IntEnum):
    WOUND = 0
    HEAL = 1
    CLOSE = 2
    LOCK = 3
    OPEN = 4
    BOOST = 5
    SWAP = 6
    JUMP = 7
    LOOK = 8
    REVIVE = 9


class Step(Record):
    verb: Int8
    stat: Int8
    amount: Int16
    on_self: Flag
    blockable: Flag
    lasting: Flag


class TargetState(IntEnum):
    """The states in which an effect would change a warrior. Only a warrior in one of them is a target."""

    WOUNDED = 0
    OPEN = 1
    CLOSED = 2
    UNLOCKED = 3


class Pool(IntEnum):
    """The cells that an effect's targets are taken from."""

    FRIENDS = 0
    ENEMIES = 1
    EMPTY = 2
    HIDDEN = 3


class Effect(Record):
    aim: Int8
    area: Flag
    distance: Int8
    step_count: Int8
    target_states: Int8
    """A set of `TargetState`."""
    steps: Annotated[Array[Step], MOST_STEPS]
    always: Annotated[Array[Int16], STATS]


class Aiming(Record):
    """The fields of `Effect` that settle its targets, laid out for lanes."""

    distance: ByWarrior
    pools: Annotated[Array[ByWarrior], len(Pool)]
    target_states: Annotated[Array[ByWarrior], len(TargetState)]
    """These two hold every cell where the effect has that member, and none where it has not."""
    area: Int64
    usable: Int64
    """These two are sets of warriors."""


class Options(Record):
    victory: Int8
    reach: Int8
    movement: Int8
    first: Int8
    """A side, or NOBODY to roll for it."""
    closed_moves: Flag
    back_row_acts: Flag
    revivals: Int32
    turn_limit: Int32
    quiet_limit: Int32
    action_die: Int32
    block_from: Int32


class Tables(Record):
    options: Options
    queens: Int8
    ground: Annotated[Array[Int64], 2]
    """The cells that each side may enter: all of them, except in restricted play."""
    squads: Annotated[Array[Int64], 2]
    """Sets of warriors, like the fields below."""
    key_units: Int64
    revivers: Annotated[Array[Int64], len(Source)]
    life: ByWarrior
    strike: ByWarrior
    move: ByWarrior
    tags: Annotated[Array[Int64], len(Source), WARRIORS]
    """Of the card and of the mask."""
    aiming: Annotated[Array[Aiming], len(Source)]
    effects: Annotated[Array[Effect], len(Source), WARRIORS]
