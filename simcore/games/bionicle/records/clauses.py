"""A card's effect as the kernel reads it: clauses, their steps, and the warriors or cells that they speak of."""

from enum import IntEnum
from typing import Annotated

from simcore.contract.records import Array, Flag, Int8, Int16, Int64, Record

MOST_CLAUSES = 4
MOST_STEPS = 4
LARGEST_VALUE = 999


class Stat(IntEnum):
    """A number that a warrior has. It has a trait, such as FLYING, while that number is above 0."""

    STRIKE = 0
    MOVE = 1
    ARMOUR = 2
    BLOCK = 3
    STRIKE_ARMOUR = 4
    EFFECT_ARMOUR = 5
    """These two are armour against strikes only, and against effects only."""
    RANGE = 6
    POISON = 7
    REGENERATION = 8
    SHIELD = 9
    DODGE = 10
    TOKENS = 11
    FROZEN = 12
    """Locked again at the start of its turn."""
    FLYING = 13
    PIERCING = 14
    UNBLOCKABLE = 15
    INVULNERABLE = 16
    IMMUNE = 17
    INVISIBLE = 18
    TAUNT = 19
    BODYGUARD = 20
    STEADFAST = 21
    VIGILANT = 22
    LUCKY = 23
    SILENCED = 24
    MASK_SILENCED = 25
    DISARMED = 26
    ROOTED = 27


STATS = len(Stat)
BASIC_STATS = Stat.BLOCK + 1
"""Those that plain cards can change."""
AFFLICTIONS = (Stat.POISON, Stat.SILENCED, Stat.MASK_SILENCED, Stat.DISARMED, Stat.ROOTED)
CURABLE = sum(1 << stat for stat in AFFLICTIONS)


class Aim(IntEnum):
    """Whom or what a part of a clause speaks of."""

    NOTHING = 0
    SELF = 1
    FRIEND = 2
    ENEMY = 3
    OTHER = 4
    EMPTY_CELL = 5
    HIDDEN_ENEMY = 6
    FALLEN_FRIEND = 7
    ATTACKER = 8
    """Who did what set a trigger off."""
    VICTIM = 9
    """To whom it was done."""
    TARGET = 10
    SUBJECT = 11
    """In a condition: each warrior that the step would apply to."""


class Pick(IntEnum):
    """Which of those that fit are taken."""

    CHOSEN = 0
    ALL = 1
    NEAREST = 2
    WEAKEST = 3
    STRONGEST = 4
    RANDOM = 5


class Quality(IntEnum):
    WOUNDED = 0
    OPEN = 1
    CLOSED = 2
    UNLOCKED = 3
    POISONED = 4
    MASKED = 5
    UNWOUNDED = 6
    UNMASKED = 7
    MOVED = 8
    DEAD = 9
    UNMOVED = 10
    AFFLICTED = 11


LANE_QUALITIES = Quality.UNLOCKED + 1
"""Those that the targets of a plain clause can need."""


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
    PUSH = 10
    PULL = 11
    ADVANCE = 12
    RETREAT = 13
    CURE = 14
    KILL = 15
    ATTACK = 16
    CONTROL = 17
    MOVE_AGAIN = 18
    STEAL_MASK = 19
    DROP_MASK = 20
    DESTROY_MASK = 21
    RECOVER_MASK = 22
    OPEN_MASK = 23
    SUMMON = 24
    REVEAL = 25
    GAIN = 26
    LOSE = 27
    CHOOSE = 28
    CARRY = 29


class Timing(IntEnum):
    """When a clause works. All but the first two and the last are triggers."""

    USED = 0
    ALWAYS = 1
    TURN_START = 2
    TURN_END = 3
    STRIKE = 4
    HIT = 5
    BLOCK = 6
    WOUND = 7
    DEATH = 8
    MOVE = 9
    REVIVAL = 10
    REVEAL = 11
    HEAL = 12
    FOLLOW_UP = 13
    """It can be used straight after the clause before it."""


class Selector(Record):
    cards: Int64
    """The set of warriors' cards that fit, by their places in `Tables.cards`."""
    aim: Int8
    pick: Int8
    most: Int8
    distance: Int8
    pattern: Int8
    """A `Shape`. numpy keeps that name for itself."""
    rows: Int8
    """A set, counted from the back row of the user's side."""
    in_sight: Flag
    with_self: Flag
    centre: Int8
    """The `Aim` from which the distance and the shape are measured."""
    qualities: Int16
    """A set of `Quality`, all of which are needed."""
    least_life: Int16
    most_life: Int16
    least_tokens: Int16


class Condition(Record):
    counted: Selector
    least: Int8
    """How many must fit. It is 0 if nothing is counted."""
    negated: Flag
    pips: Int8
    """The set of rolls that pass, or 0 if no die is asked."""
    is_about_step: Flag
    """It asks whether the step before it worked."""


class Step(Record):
    verb: Int8
    stat: Int8
    amount: Int16
    on_self: Flag
    blockable: Flag
    lasting: Flag
    is_simple: Flag
    """It has a fixed amount and no condition, and applies to the target or the user."""
    piercing: Flag
    next_turn: Flag
    may_be_negative: Flag
    of_printed: Flag
    """The amount is a multiple of the printed stat."""
    dice: Int8
    """Below 0, their sum is taken away."""
    faces: Int8
    rounds: Int8
    until: Int8
    """The `Timing` that ends the change when it happens to its warrior, or USED for none."""
    per_token: Flag
    largest: Int16
    summoned: Int64
    """A set of cards, as in `Selector`."""
    subject: Selector
    """It aims at nothing if the step applies to the clause's target."""
    for_each: Selector
    against: Condition
    """Of the other warrior in a blow, as seen from the one that has the change."""
    condition: Condition


class Clause(Record):
    timing: Int8
    step_count: Int8
    cost: Int8
    place: Int8
    """Among its card's clauses."""
    rolls: Flag
    """One of its conditions asks for a die."""
    travels: Flag
    """It brings one of its own side to the cell that it is aimed at."""
    role: Int8
    """Of a trigger: whether `watched` must be the ATTACKER or the VICTIM."""
    changes: Int16
    """A set of `Quality`. It would change a warrior that has any of them, and no other is a target."""
    only_looks: Flag
    """So a warrior that has been looked at is no target."""
    uses: Int16
    """In a game, or 0 for any number."""
    pause: Int16
    """The turns, of either side, until it works again."""
    tokens: Int16
    """That it costs."""
    repeats: Int8
    """How often one use lets the player work it."""
    distinct: Flag
    """Each repeat needs another target."""
    leads_on: Flag
    """The next clause is its follow-up."""
    target: Selector
    watched: Selector
    condition: Condition
    steps: Annotated[Array[Step], MOST_STEPS]
