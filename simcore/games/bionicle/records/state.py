"""What changes in a game: the position, the actions on offer, and the log."""

from enum import IntEnum
from typing import Annotated, Any

from simcore.contract.records import Array, Flag, Int8, Int32, Int64, Record, saved_form
from simcore.contract.status import Status
from simcore.games.bionicle.records.board import CELLS
from simcore.games.bionicle.records.tables import STATS, WARRIORS, ByWarrior, Source
from simcore.runtime.streams import Stream

MOST_EVENTS = 512
DIE_FACES = 6


class Phase(IntEnum):
    PLACING = 0
    ACTING = 1
    REVIVING = 2
    """A revival is under way, and waits for its cell."""


class Mark(IntEnum):
    """Sets of cells that follow the face-up warriors around."""

    CLOSED = 0
    LOCKED = 1
    MASK_CLOSED = 2
    WOUNDED = 3


MARKS = len(Mark)


class Luck(IntEnum):
    FIRST_MOVE = 0
    ACTION_DIE = 1
    BLOCK_DIE = 2
    REDEAL = 3


class Ending(IntEnum):
    QUEENS_DEAD = 0
    SPIRIT_LOST = 1
    MAKUTA_WIPED_OUT = 2
    SPIRIT_WIPED_OUT = 3
    KEY_UNITS_DEAD = 4
    NOT_WHOLE = 5
    BOTH_FALLEN = 6
    TURN_LIMIT = 7
    QUIET_LIMIT = 8


class Act(IntEnum):
    ABILITY = 0
    POWER = 1
    """These two equal their `Source`."""
    MOVE = 2
    STRIKE = 3
    END_TURN = 4
    PLACE = 5
    RETURN = 6
    """The cell for a revived warrior."""


WARRIOR_ACTS = Act.END_TURN.value
"""How many kinds of action a warrior has."""


class Action(Record):
    kind: Int8
    warrior: Int8
    cell: Int8
    """Where the warrior stands."""
    target: Int8
    """A cell; for a revival, the fallen warrior; for an area effect, the user's own cell."""
    usable: Int64
    """The effects that the side could have used instead, as in `CardUses`."""


class Actions(Record):
    """Numbered from the side's own choices on, then by warrior, kind and target. Only its own squad is filled in."""

    count: Int64
    side: Int8
    own_kind: Int8
    """What the side itself can do: end its turn, or give `newcomer` one of the cells in `own_targets`."""
    newcomer: Int8
    usable: Int64
    own_targets: Int64
    spot: ByWarrior
    """Of each warrior that may act at all."""
    first_index: ByWarrior
    targets: Annotated[Array[ByWarrior], WARRIOR_ACTS]
    """By kind: a set, with an action for each member, the lowest first."""
    affected: Annotated[Array[ByWarrior], len(Source)]
    """The cells that each usable effect could work on."""


class CardUses(Record):
    """Sets of a side's effects: a block of lanes for the abilities, and then one for the masks' powers."""

    playable: Int64
    played: Int64


class Tally(Record):
    moves: Int64
    strikes: Int64
    abilities: Int64
    powers: Int64
    blocks: Int64
    wounds_dealt: Int64
    deaths: Int64
    revivals: Int64


class Metrics(Tally):
    survivors: Int64
    cards: CardUses


class Public(Record):
    status: Status
    phase: Int8
    points: Int32
    last_wound_turn: Int32
    reviving: Action
    face_up: Annotated[Array[Int64], 2]
    """Sets of cells, like the next three."""
    face_down: Annotated[Array[Int64], 2]
    looked_at: Int64
    marks: Annotated[Array[Int64], MARKS]
    alive: Int64
    """Sets of warriors, like the next four."""
    unrevealed: Int64
    masked: Int64
    moved: Int64
    boosted_by: Annotated[Array[Int64], 2]
    occupant: Annotated[Array[Int8], CELLS]
    """The face-up warrior on each cell, or NOBODY."""
    mask_dropped_at: Annotated[Array[Int8], WARRIORS]
    spot: ByWarrior
    """Empty unless the warrior is alive and face up."""
    in_range: Annotated[Array[ByWarrior], len(Source)]
    """The cells that each effect reaches from that spot. Stale while the spot is empty."""
    life_left: ByWarrior
    revivals_left: ByWarrior
    stats: Annotated[Array[ByWarrior], STATS]
    """With passive effects and boosts, and not yet floored at 0."""
    boosts: Annotated[Array[ByWarrior], 2, STATS]
    """The part of `stats` that ends when that side's next turn starts."""
    tally: Annotated[Array[Tally], 2]


class Private(Record):
    side: Int8
    placed: Int64
    """The set of its warriors that have a cell."""
    taken: Int64
    """The set of cells that they were given."""
    known: Annotated[Array[Int8], CELLS]
    """Who lies face down on each cell, as far as this side knows, or NOBODY."""
    hiding_spot: ByWarrior
    """Of its own warriors, while they lie face down."""
    uses: CardUses


class Hidden(Record):
    luck: Int64
    dice: Stream
    """Opened anew for each purpose. Within a turn it rolls the blocks."""


class State(Record):
    public: Public
    private: Annotated[Array[Private], 2]
    hidden: Hidden


class EventKind(IntEnum):
    FIRST_MOVE = 0
    PLACE = 1
    BATTLE = 2
    TURN = 3
    PASS = 4
    MOVE = 5
    STRIKE = 6
    ABILITY = 7
    POWER = 8
    BLOCK = 9
    BLOCK_FAILS = 10
    WOUND = 11
    DEATH = 12
    HEAL = 13
    CLOSE = 14
    LOCK = 15
    OPEN = 16
    BOOST = 17
    LASTING_BOOST = 18
    SWAP = 19
    JUMP = 20
    LOOK = 21
    REVIVE = 22
    TURN_UP = 23
    STAYS_CLOSED = 24


class Event(Record):
    kind: Int8
    side: Int8
    warrior: Int8
    cell: Int8
    detail: Int32
    """By kind: the other warrior, the cell left behind, the life left, the stat, the turn or a second roll."""
    amount: Int32


SavedState: Any = saved_form(State)


class Log(Record):
    on: Flag
    count: Int32
    events: Annotated[Array[Event], MOST_EVENTS]
    turn_end: SavedState
    """The position just before the latest turn began."""
