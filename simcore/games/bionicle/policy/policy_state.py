"""What the policy keeps for one side: its weights, and the ratings and maps that it works out."""

import math
from enum import IntEnum
from typing import Annotated

from simcore.compiler.addresses import clear_record
from simcore.compiler.jit import inlined
from simcore.compiler.lanes import LANES
from simcore.contract.records import Array, Flag, Float, Float32, Int8, Int32, Int64, Record
from simcore.games.bionicle.policy.settings import Weights
from simcore.games.bionicle.records.board import CELLS
from simcore.games.bionicle.records.tables import WARRIORS, ByWarrior, Source, Tables
from simcore.runtime.policy_state import BasePolicyState

Values = Annotated[Array[Float32], WARRIORS]
SCORED_SPECIALS = 128
MAP_BLOCKS = math.ceil(CELLS / LANES)


class Purpose(IntEnum):
    """What an effect is for, which says where it may be worth weighing."""

    OTHER = 0
    SHOOT = 1
    """Wounds for enemies, and nothing else."""
    ASSAULT = 2
    """Wounds for enemies, and more that does the user no harm."""
    RECKLESS = 3
    """Wounds for enemies, at a price."""
    REVIVE = 4
    SOFTEN = 5
    ARM = 6
    GUARD = 7
    REOPEN = 8
    TRAVEL = 9
    """A mask's jump, which is as good as a move."""
    SWAP = 10
    SCOUT = 11


class Uses(Record):
    """What the policy makes of the warriors' abilities, or of their masks' powers."""

    purpose: ByWarrior
    wounds: Values
    """For an enemy."""
    blockable: Int64
    """A set of warriors."""


class Ratings(Record):
    plain_worth: Values
    stake: Values
    """A warrior's share of the objective."""
    worth: Values
    care: Values
    """What it would cost to leave it where it is sure to be hit hard."""
    force: Values
    """The most wounds that it can deal with one action."""
    drive: Values
    """How much it should seek a fight."""
    per_life: Values
    uses: Annotated[Array[Uses], len(Source)]
    prize: Int64
    """The enemies that the game depends on. A set of warriors, like the rest."""
    precious: Int64
    revivers: Int64
    """The side's own that could revive."""
    alive: Int64
    unrevealed: Int64
    """These two as they were when the stakes were last rated."""
    roster_changes: Int32
    """As it was when the cards were last rated."""


class FieldMaps(Record):
    turn: Int32
    enemies: Int64
    looked_at: Int64
    """These two as they were when it was made. Sets of cells, like the next seven."""
    prize: Int64
    at_the_prize: Int64
    """From which the prize can be struck."""
    crossing: Int64
    """From which the side would uncover the prize."""
    contact: Int64
    """From which an enemy can be struck."""
    in_danger: Int64
    """Which an enemy can hit without moving."""
    threatened: Int64
    """Which an enemy can hit at all."""
    hiding: Int64
    """Where the prize may lie face down."""
    measured: Flag
    """`distance` is up to date."""
    wariness: Float
    enemy_strike: Float
    reach: ByWarrior
    """The cells that each enemy can hit without moving."""
    blows: Annotated[Array[Float32], MAP_BLOCKS * LANES]
    """By cell: how many to expect in the enemy's turn."""
    wounds_on_entry: Annotated[Array[Float32], MAP_BLOCKS * LANES]
    """By cell: what the enemy's triggers deal at once to a warrior that moves there."""
    special_wounds: Annotated[Array[Float32], MAP_BLOCKS * LANES]
    """By cell: what special clauses would deal there beyond an ordinary blow."""
    distance: Annotated[Array[Float32], MAP_BLOCKS * LANES]
    """By cell: the weighted steps to a fight and to the prize."""


class Appraisal(Record):
    """The warriors as they stand in the pending decision."""

    spare_points: Flag
    """There are more points than warriors ready to strike."""
    life_left: Values
    armour: Values
    hit_chance: Values
    per_wound: Values
    per_kill: Values
    """These two are what it is worth to hurt the warrior."""
    blows: Values
    """To expect on its cell."""
    closing_cost: Values
    """Of being unable to block those blows."""
    attack: Values
    """The best that it can do now, by strike or by ability."""


class Scores(Record):
    """What the policy made of the actions, which a learned player takes as features."""

    best: Values
    kinds: ByWarrior
    targets: ByWarrior
    """These three are of each friend's best action."""
    specials: Annotated[Array[Float32], SCORED_SPECIALS]
    """Of the first special uses, in order."""


class PlainStep(Record):
    """A step with its amount worked out, as `step_values` weighs it."""

    verb: Int8
    stat: Int8
    amount: Int32
    blockable: Flag
    lasting: Flag


class Workspace(Record):
    """The policy's workspace. All of it follows from the side's view, and is kept only to save time."""

    planned: Flag
    rank: Annotated[Array[Int8], WARRIORS]
    """The row planned for each warrior."""
    ratings: Ratings
    maps: FieldMaps
    appraisal: Appraisal
    scores: Scores
    step: PlainStep


class PolicyState(BasePolicyState):
    settings: Weights
    workspace: Workspace


@inlined
def forget(tables: Tables, policy_state: PolicyState) -> None:
    """Keeps the ratings of the cards, unless special clauses can change the roster."""
    workspace = policy_state.workspace
    if tables.has_specials:
        clear_record(workspace.ratings)
    workspace.planned, workspace.ratings.alive = False, 0
    clear_record(workspace.maps)
    clear_record(workspace.appraisal)
