"""What changes in a game: the position, the actions on offer, and the log."""

from enum import IntEnum
from typing import Annotated, Any

from simcore.contract.records import Array, Flag, Int8, Int16, Int32, Int64, Record, offset_of, saved_form
from simcore.contract.status import BaseLog, Status
from simcore.games.bionicle.records.board import CELLS
from simcore.games.bionicle.records.clauses import BASIC_STATS, LANE_QUALITIES, MOST_CLAUSES, STATS
from simcore.games.bionicle.records.tables import CARDS, SOURCES, WARRIORS, ByWarrior, Source
from simcore.runtime.streams import Stream

MOST_EVENTS = 512
DIE_FACES = 6
MOST_WAITING = 256
MOST_TIMERS = 64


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
    ENDLESS_CHAIN = 9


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
    """A cell; for a revival, the fallen warrior; where the player chooses none, the user's own cell."""
    special: Int16
    """The clause that is used, unless it is the card's plain one."""
    usable: Int64
    """The effects that the side could have used instead, as in `CardUses`."""


class SpecialUse(Record):
    targets: Int64
    """As in `Action`, with an action for each."""
    clause: Int16
    source: Int8
    warrior: Int8


class Actions(Record):
    """Numbered from the side's own choices on, then by warrior, kind and target, and then the special uses.

    Only the side's own squad is filled in.
    """

    count: Int64
    first_special: Int64
    special_count: Int64
    side: Int8
    own_kind: Int8
    """What the side itself can do: end its turn, or give `newcomer` one of the cells in `own_targets`."""
    newcomer: Int8
    usable: Int64
    own_targets: Int64
    named_index: Int64
    named: Action
    """The action whose index was last asked for, so that it need not be worked out again if it is chosen."""
    spot: ByWarrior
    """Of each warrior that may act at all."""
    first_index: ByWarrior
    targets: Annotated[Array[ByWarrior], WARRIOR_ACTS]
    """By kind: a set, with an action for each member, the lowest first."""
    affected: Annotated[Array[ByWarrior], len(Source)]
    """The cells that each plain use could work on."""
    specials: Annotated[Array[SpecialUse], WARRIORS // 2 * SOURCES * MOST_CLAUSES]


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


class Pool(IntEnum):
    """The cells that a plain use takes its targets from."""

    FRIENDS = 0
    ENEMIES = 1
    EMPTY = 2
    HIDDEN = 3


class Aiming(Record):
    """What settles the targets of the warriors' plain uses, laid out for lanes."""

    distance: ByWarrior
    pools: Annotated[Array[ByWarrior], len(Pool)]
    changes: Annotated[Array[ByWarrior], LANE_QUALITIES]
    """These two hold every cell where the clause has that member, and none where it has not."""
    area: Int64
    usable: Int64
    revivers: Int64
    special: Int64
    """Those whose card has special clauses. These four are sets of warriors."""
    clause: Annotated[Array[Int16], WARRIORS]


class Roster(Record):
    """Who the warriors are. It changes when one is summoned, or a mask changes hands."""

    changes: Int32
    squads: Annotated[Array[Int64], 2]
    """Sets of warriors, living and dead."""
    as_fielded: Annotated[Array[Int64], 2]
    """For each side, as in `CardUses`: the cards that are still where its list put them."""
    card: Annotated[Array[Int8], SOURCES, WARRIORS]
    """Places in `Tables.cards`. The mask is the last one that the warrior wore."""
    life: ByWarrior
    strike: ByWarrior
    move: ByWarrior
    aiming: Annotated[Array[Aiming], SOURCES]


class Trigger(Record):
    """A clause that has been set off, and waits its turn."""

    clause: Int16
    source: Int8
    user: Int8
    owner: Int8
    """Whose count of uses it draws on: the user's, or that of the mask which it wore."""
    attacker: Int8
    victim: Int8


class Timer(Record):
    warriors: Int64
    ends: Int32
    """The turn at whose start the change is taken back."""
    amount: Int32
    stat: Int8
    until: Int8
    """As in `Step`."""


class FollowUp(Record):
    """A use that is free, but only as the very next action."""

    clause: Int16
    """NO_CLAUSE if there is none."""
    source: Int8
    user: Int8
    victim: Int8
    """The target of the clause that led to it."""
    repeats_left: Int8
    taken: Int64
    """The set of targets that it may not have again."""


class Specials(Record):
    """What only special clauses need."""

    is_endless: Flag
    next_waiting: Int32
    waiting_end: Int32
    """These two count from the start of the chain, and go round `waiting`."""
    actions_taken: Int32
    """In this turn."""
    just_fallen: Int64
    """The set of warriors that died in this chain."""
    next_points: Annotated[Array[Int32], 2]
    """To add to each side's next roll."""
    deck: Annotated[Array[Int16], CARDS]
    """The copies of each card that are left to summon."""
    uses_made: Annotated[Array[Int16], SOURCES, WARRIORS, MOST_CLAUSES]
    ready_at: Annotated[Array[Int32], SOURCES, WARRIORS, MOST_CLAUSES]
    """These two are by owner, as in `Trigger`."""
    passives: Annotated[Array[ByWarrior], STATS]
    """The part of `stats` that is worked out anew whenever the position changes."""
    passive_stats: Int64
    """The set of stats that have such a part."""
    follow_up: FollowUp
    timers: Annotated[Array[Timer], MOST_TIMERS]
    waiting: Annotated[Array[Trigger], MOST_WAITING]


class Public(Record):
    status: Status
    phase: Int8
    is_judged: Flag
    """Nobody has died or returned since victory was last tested."""
    points: Int32
    last_wound_turn: Int32
    reviving: Action
    return_cells: Int64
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
    """By mask."""
    fell_at: Annotated[Array[Int8], WARRIORS]
    spot: ByWarrior
    """Empty unless the warrior is alive and face up."""
    in_range: Annotated[Array[ByWarrior], len(Source)]
    """The cells that each effect reaches from that spot. Stale while the spot is empty."""
    life_left: ByWarrior
    revivals_left: ByWarrior
    boosts: Annotated[Array[ByWarrior], 2, BASIC_STATS]
    """The part of `stats` that ends when that side's next turn starts."""
    tally: Annotated[Array[Tally], 2]
    stats: Annotated[Array[ByWarrior], STATS]
    """With passive effects and boosts, and not yet floored at 0."""
    roster: Roster
    specials: Specials


PLAIN_SIZE = offset_of(Public, "stats") + BASIC_STATS * Public.dtype["stats"].itemsize // STATS
"""In bytes. What lies beyond matters only in a match with special clauses."""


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
    """Opened anew for each purpose. Within a turn it rolls the blocks, and the dice of effects."""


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
    TRIGGER = 25
    MASK_TRIGGER = 26
    ROLL = 27
    TIMED_BOOST = 28
    SHOVE = 29
    CURE = 30
    POISON = 31
    SHIELD = 32
    GUARD = 33
    MOVE_AGAIN = 34
    LOSE_MASK = 35
    DROP_MASK = 36
    WEAR_MASK = 37
    OPEN_MASK = 38
    SUMMON = 39
    POINTS = 40
    NEXT_POINTS = 41
    UNTOLD = 42
    FOLLOW_UP = 43
    TOKENS = 44
    CARRY = 45
    TARGET = 46
    NO_EFFECT = 47


class Event(Record):
    kind: Int8
    side: Int8
    warrior: Int8
    cell: Int8
    detail: Int32
    """By kind: the other warrior, the cell left behind, the life left, the stat, the turn or a second roll."""
    amount: Int32
    card: Int8
    mask: Int8
    other_card: Int8
    """These three are as the roster had them then."""
    rounds: Int8
    until: Int8


SavedState: Any = saved_form(State)


class Log(BaseLog):
    count: Int32
    card: Annotated[Array[Int8], SOURCES, WARRIORS]
    """A copy of the roster's."""
    events: Annotated[Array[Event], MOST_EVENTS]
    turn_end: SavedState
    """The position just before the latest turn began."""
