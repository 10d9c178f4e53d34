"""What is fixed and public in a match: the rule options, and every card that can come into play."""

from enum import IntEnum
from typing import Annotated

from simcore.contract.records import Array, Constant, Flag, Int8, Int16, Int32, Int64, Record
from simcore.games.bionicle.records.clauses import BASIC_STATS, Clause

LARGEST_SQUAD = 15
SIDE_SHIFT = 4
"""Warriors are numbered `side << SIDE_SHIFT` plus their place in the squad, so a squad fills one block of lanes."""
WARRIORS = 2 << SIDE_SHIFT
ByWarrior = Annotated[Array[Int32], WARRIORS]
MOST_RESERVES = 15
"""The different cards that one side can summon."""
CARDS = WARRIORS + 2 * MOST_RESERVES
"""A fielded warrior's card and mask have its number. The cards that can be summoned come after those."""
CLAUSES_A_SIDE = 80
NO_CLAUSE = 0
NO_KIND = 0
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


class Source(IntEnum):
    ABILITY = 0
    POWER = 1


SOURCES = len(Source)


class PrintedCard(Record):
    tag: Int64
    life: Int32
    """Of a mask: what it adds."""
    strike: Int32
    move: Int32
    always: Annotated[Array[Int16], BASIC_STATS]
    """What it adds to its own warrior in every position."""
    plain_use: Int16
    """The clause whose targets are found in lanes, for a whole squad at once."""
    first_special: Int16
    special_end: Int16
    """These two bound its other clauses, which are worked out one by one."""
    mask_kind: Int8
    """A mask's class, or the class that a warrior wears."""


class Options(Record):
    victory: Int8
    reach: Annotated[Int8, Constant]
    movement: Annotated[Int8, Constant]
    first: Int8
    """A side, or NOBODY to roll for it."""
    closed_moves: Flag
    back_row_acts: Annotated[Flag, Constant]
    masks_regained: Flag
    revivals: Int32
    turn_limit: Int32
    quiet_limit: Int32
    action_die: Int32
    block_from: Int32


class Tables(Record):
    options: Options
    queens: Int8
    has_specials: Annotated[Flag, Constant]
    """Some card has a special clause, or masks can change hands. Other matches skip all that."""
    timings: Int64
    """The set of those that some special clause has."""
    untils: Int64
    """The set of timings that end some change."""
    stats_against: Int64
    """The set of stats that some card changes against certain enemies only."""
    ground: Annotated[Array[Int64], 2]
    """The cells that each side may enter: all of them, except in restricted play."""
    squads: Annotated[Array[Int64], 2]
    """Sets of warriors as they were fielded, like the next field."""
    key_units: Int64
    reserves: Annotated[Array[Int64], 2]
    """The set of cards that each side can summon."""
    cards: Annotated[Array[PrintedCard], len(Source), CARDS]
    clauses: Annotated[Array[Clause], 1 + 2 * CLAUSES_A_SIDE]
