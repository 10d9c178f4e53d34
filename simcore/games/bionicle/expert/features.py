"""The groups of features, and the notes that are made once for each decision."""

from enum import IntEnum
from typing import Annotated

from simcore.contract.features import FeatureSet, flag, kinds, scale, signed
from simcore.contract.records import Array, Int64, Record
from simcore.games.bionicle.policy.policy_state import Purpose, Values
from simcore.games.bionicle.records.board import COLUMNS, ROWS, ROWS_A_SIDE
from simcore.games.bionicle.records.clauses import Stat, Timing, Verb
from simcore.games.bionicle.records.state import Act, Phase
from simcore.games.bionicle.records.tables import SOURCES, ByWarrior, Directions, Victory


class Rank(IntEnum):
    """What a warrior means to the game. The queens are leaders, and so is a key unit that cannot revive."""

    SOLDIER = 0
    LEADER = 1
    REVIVER = 2


class Party(IntEnum):
    """The roles in which a warrior is described for an action."""

    ACTOR = 0
    FRIEND = 1
    ENEMY = 2
    FALLEN = 3


class Spot(IntEnum):
    """The roles in which a cell is described for an action."""

    ORIGIN = 0
    DESTINATION = 1
    FRIEND = 2


class Relation(IntEnum):
    """The roles in which a warrior is described while a side places its squad."""

    OWN = 0
    ENEMY = 1
    AHEAD = 2
    BESIDE = 3
    BEHIND = 4
    """These three stand next to the cell that is weighed."""


class Footing(IntEnum):
    FACE_DOWN = 0
    IN_RESERVE = 1
    IN_CONTACT = 2


class Specialty(IntEnum):
    FIGHTING = 0
    PLACING = 1


RANKS, FOOTINGS = len(Rank), len(Footing)
_SIDES, _GROUPS, _PARTIES, _SPOTS, _RELATIONS = 2, 2 * RANKS, len(Party), len(Spot), len(Relation)
FIRST_VERB_USE = len(Purpose)
USES = FIRST_VERB_USE + Verb.LOOK + 1
"""An effect is known by its purpose, or else by its first verb. The later verbs count as one."""
LIFE_BANDS, FORCE_BANDS = 5, 4
FILES = COLUMNS // 2 + 1
"""The columns, where those that mirror each other count as one."""
FACE_DOWN, DEAD, UNPLACED = ROWS, ROWS + 1, ROWS + 2
"""In place of a row."""
SPECIAL_KIND = len(Act)
FIRST_USE_KIND = SPECIAL_KIND + 1
"""A plain use is of this kind plus its purpose."""
FIRST_PLACING_KIND = FIRST_USE_KIND + len(Purpose)
"""Each place is a kind of its own, so that the network has separate weights for what suits a warrior to it."""
LIVES, STRIKES, MOVES = 10, 4, 3
"""The values that a newcomer's build tells apart."""


class Feature(FeatureSet):
    PHASE = kinds(len(Phase))
    POINTS = scale(8)
    TURN = scale(10)
    QUIET_TURNS = scale(8)
    NEAR_TIMEOUT = scale(4)
    VICTORY = kinds(len(Victory))
    REACH = kinds(len(Directions))
    MOVEMENT = kinds(len(Directions))
    CLOSED_MOVES = flag()
    BACK_ROW_ACTS = flag()
    REVIVALS_ARE_COUNTED = flag()
    HAS_SPECIALS = flag()
    MOVED_FIRST = flag()
    READY_TO_STRIKE = scale(6)
    SPARE_POINTS = signed(4)
    BEST_SCORE = scale(12)
    GOOD_ACTIONS = scale(6)
    PRIZE_IS_HIDDEN = flag()

    # By side, its own first.
    ALIVE = scale(15, _SIDES)
    HIDDEN = scale(5, _SIDES)
    ALL_LIFE = scale(24, _SIDES)
    ALL_FORCE = scale(16, _SIDES)
    IN_CONTACT = scale(7, _SIDES)
    CLOSED_IN_CONTACT = scale(5, _SIDES)
    REVIVALS = scale(8, _SIDES)
    REVIVERS_AWAKE = scale(5, _SIDES)
    REVIVERS_OPEN = scale(4, _SIDES)
    ROOM_TO_REVIVE = scale(5, _SIDES)
    CAN_CROSS = scale(3, _SIDES)
    MASKS = scale(8, _SIDES)
    SHOOTERS = scale(6, _SIDES)
    HELPERS = scale(6, _SIDES)
    FORCE_IN_CONTACT = scale(12, _SIDES)
    FORCE_ON_ITS_WAY = scale(8, _SIDES)

    # A row for each warrior, by side and rank.
    EACH_ROW = kinds(UNPLACED + 1, _GROUPS)
    EACH_LIFE = scale(14, _GROUPS)
    EACH_FORCE = scale(6, _GROUPS)
    EACH_PERIL = scale(6, _GROUPS)
    EACH_ROOM = scale(4, _GROUPS)
    EACH_IS_CLOSED = flag(_GROUPS)

    # The same by side and footing.
    EACH_BUILD = kinds(LIFE_BANDS * FORCE_BANDS, _SIDES * FOOTINGS)
    EACH_ABILITY = kinds(len(Purpose), _SIDES * FOOTINGS)
    EACH_POWER = kinds(len(Purpose), _SIDES * FOOTINGS)

    RANK = kinds(RANKS, _PARTIES)
    LIFE = scale(14, _PARTIES)
    WOUNDS = scale(8, _PARTIES)
    STRIKE = scale(7, _PARTIES)
    SHOT = scale(5, _PARTIES)
    MOVE = scale(4, _PARTIES)
    ARMOUR = scale(3, _PARTIES)
    BLOCK = signed(3, _PARTIES)
    IS_CLOSED = flag(_PARTIES)
    IS_LOCKED = flag(_PARTIES)
    IS_HIDDEN = flag(_PARTIES)
    HAS_MOVED = flag(_PARTIES)
    MASK_IS_READY = flag(_PARTIES)
    STAKE = scale(8, _PARTIES)
    ABILITY = kinds(USES, _PARTIES)
    POWER = kinds(USES, _PARTIES)
    RANGE = scale(3, _PARTIES * SOURCES)
    IS_AREA = flag(_PARTIES * SOURCES)
    TIMINGS = kinds(len(Timing), _PARTIES)
    TRAITS = kinds(len(Stat), _PARTIES)
    ATTACK_NOW = scale(10, _PARTIES)
    ITS_BEST_SCORE = scale(10)
    ITS_BEST_KIND = kinds(len(Act))
    IS_ITS_BEST = flag()
    BLOCKS_A_FRIEND = scale(5)
    BLOCKS_AN_ENEMY = flag()

    ROW = kinds(ROWS, _SPOTS)
    FROM_THE_MIDDLE = scale(COLUMNS // 2, _SPOTS)
    BLOWS = scale(8, _SPOTS)
    PERIL = scale(8, _SPOTS)
    ONE_BLOW_KILLS = flag(_SPOTS)
    ENEMIES_BESIDE = scale(4, _SPOTS)
    CLOSED_ENEMIES_BESIDE = scale(2, _SPOTS)
    FRIENDS_BESIDE = scale(5, _SPOTS)
    ROOM_BESIDE = scale(4, _SPOTS)
    AT_THE_PRIZE = flag(_SPOTS)
    BESIDE_OWN = flag(_SPOTS * RANKS)
    BESIDE_ENEMY = flag(_SPOTS * RANKS)
    STOPS_AN_ENEMY = flag(_SPOTS)
    DISTANCE = scale(10, _SPOTS)

    KIND = kinds(FIRST_USE_KIND + len(Purpose))
    SOURCE = kinds(SOURCES)
    ADVANCE = signed(3)
    NEARER = signed(5)
    SAFER = signed(5)
    UNCOVERS = flag()
    STRIKE_FROM_THERE = scale(10)
    KILLS_FROM_THERE = flag()
    SHOT_FROM_THERE = scale(10)
    ENEMIES_IN_RANGE = scale(3)
    PARTNER_PERIL = scale(8)
    PARTNER_STRIKE = scale(10)

    CARD_RANK = kinds(RANKS, _RELATIONS)
    CARD_LIFE = scale(12, _RELATIONS)
    CARD_STRIKE = scale(5, _RELATIONS)
    CARD_SHOT = scale(4, _RELATIONS)
    CARD_RANGE = scale(3, _RELATIONS)
    CARD_MOVE = scale(2, _RELATIONS)
    CARD_ARMOUR = scale(2, _RELATIONS)
    CARD_ABILITY = kinds(USES, _RELATIONS)
    CARD_POWER = kinds(USES, _RELATIONS)
    CARD_CELL = kinds(ROWS_A_SIDE * FILES)
    CARD_COVER = scale(10)
    CARD_LEANING = signed(5)
    WAITING = scale(14)
    FREE_IN_ROW = scale(COLUMNS, ROWS_A_SIDE)
    WAITING_WITH_MORE_LIFE = scale(8)
    WAITING_WITH_MORE_FORCE = scale(8)
    WAITING_OF_ITS_RANK = scale(5)
    BUILD = kinds(LIVES * STRIKES * MOVES)
    ABILITY_WITH_POWER = kinds((1 + USES) ** SOURCES)
    PLACE = kinds(ROWS_A_SIDE * FILES)
    BEHIND_OR_AHEAD = kinds(RANKS, 2)
    PLACED_IN_ROW = scale(4)
    COVER = scale(10)
    COVERED_FORCE = scale(5)
    LEANING = signed(5)
    NEAR_IN_COLUMNS = scale(COLUMNS, RANKS)

    HARM = scale(14)
    HIT_CHANCE = scale(6)
    KILLS = flag()
    LIFE_AFTER = scale(10)
    EXCESS = scale(3)
    OTHERS_CAN_STRIKE = scale(4)
    OTHERS_COULD_KILL = scale(6)
    OTHERS_CAN_ARRIVE = scale(3)
    MENACES = flag(RANKS)
    TARGET_ROW = kinds(ROWS)
    TARGET_BESIDE_REVIVER = flag()
    TARGET_BESIDE_LEADER = flag()
    TARGET_REACHES = scale(4)
    TARGET_COULD_KILL = scale(2)

    VERBS = kinds(len(Verb))
    BOOSTS = kinds(len(Stat))
    AMOUNT = signed(6)
    HURTS_ITSELF = flag()
    LASTS = flag()
    COST = kinds(3)
    IS_COUNTED = flag()
    ON_ITSELF = flag()
    REACHES = scale(4, _SIDES)
    WOUNDED_REACHED = scale(3)
    KILLS_AT_ONCE = scale(3)
    SAFE_RETURN = flag()
    SPECIAL_SCORE = signed(12)


class Notes(Record):
    ranked: Annotated[Array[Int64], RANKS]
    """Sets of warriors."""
    beside: Annotated[Array[Int64], 2, RANKS]
    """By side: the cells around its warriors of that rank."""
    stops: Annotated[Array[Int64], 2]
    """By side: the cells that it could move to."""
    spots: ByWarrior
    """With the side's own face-down warriors."""
    reach: ByWarrior
    """The cells that each warrior can hit without moving."""
    approach: ByWarrior
    """Those that it can strike after a move."""
    force: Values
    in_contact: Annotated[Array[Int64], 2]
    """By side: the lanes of those that stand where they can strike an enemy."""
    weight_to_the_right: Int64
    """While placing: each placed warrior's life and force, times its columns to the right of the middle."""
