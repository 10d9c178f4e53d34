"""The groups of features, and the notes that are made once for each decision or for each game."""

from enum import IntEnum
from typing import Annotated

from simcore.compiler.lanes import LANES
from simcore.contract.features import FeatureSet, flag, kinds, scale, signed
from simcore.contract.records import Array, Flag, Float, Float32, Int16, Int32, Int64, Record
from simcore.games.bakugan.policy.policy_state import Preview
from simcore.games.bakugan.records.actions import Act
from simcore.games.bakugan.records.state import CARDS, CORES, TEAM_SIZE, Ask, Stage
from simcore.games.bakugan.records.tables import YIELDS, ByOwner, Role, Theme
from simcore.games.bakugan.records.terms import CardType, CoreType, Counter, Mode, Op, Stat, Trait, Trigger, Who, Zone
from simcore.players.learned.noting import Description

MOST_PLAYS = 8
"""The playable cards that are previewed together, to see what they could do in one turn."""
MOST_ENERGY = 12
POWER_STEP = 100
CORE_POWER_STEP = 50
ODDS_STEPS = 12
_SIDES = 2


class Seen(IntEnum):
    """The roles in which a card's text is described."""

    ACTION = 0
    OWN_ACTIVE = 1
    ENEMY_ACTIVE = 2
    OWN_HERO = 3
    ENEMY_HERO = 4
    PENDING = 5
    """The card that is asking, or is on top of the batch."""
    IN_HAND = 6


_SEEN = len(Seen)


class Lying(IntEnum):
    """The roles in which a card is described by its forecast. All but the first are for members."""

    ACTION = 0
    IN_HAND = 1
    OWN_HERO = 2
    ENEMY_HERO = 3
    OWN_TEAM = 4
    ENEMY_TEAM = 5


class Specialty(IntEnum):
    PLAYING = 0
    ENERGIZING = 1
    ROLLING = 2
    """Selecting a Bakugan, and aiming it."""


class Wanted(IntEnum):
    """Whose cards ask about a type of core."""

    BY_OWN_ACTIVE = 0
    BY_ENEMY_ACTIVE = 1
    IN_HAND = 2
    BY_ENEMY_UNSEEN = 3
    BY_OWN_FLIPS = 4
    BY_ENEMY_FLIPS = 5


class Feature(FeatureSet):
    ASK = kinds(len(Ask))
    STAGE = kinds(len(Stage))
    TURN = scale(14)
    STARTS = flag()
    VICTOR = flag(_SIDES)
    BY_DAMAGE = flag()
    BATCH = scale(3)
    BATCH_IS_OWN = flag()
    OPPONENT_PASSED = flag()
    ENERGIZES_IN_WINDOWS = flag()
    HAS_HAND_LIMIT = flag()
    OPEN_CHANCE = scale(4)
    AIM_CHANCE = scale(4)
    STEP = kinds(len(Op))
    ZONE = kinds(len(Zone))
    WHO = kinds(len(Who))
    DAMAGE_LEFT = scale(16)
    DAMAGE_LEFT_IS_LETHAL = flag()

    # By side, its own first.
    DECK = scale(40, _SIDES)
    HAND = scale(10, _SIDES)
    ENERGY = scale(12, _SIDES)
    CHARGED = scale(10, _SIDES)
    HAS_ENERGIZED = flag(_SIDES)
    PLAYED = scale(3, _SIDES)
    MISSED = flag(_SIDES)
    HEROES = scale(4, _SIDES)
    EVOS = scale(4, _SIDES)
    OTHERS_OPEN = scale(TEAM_SIZE - 1, _SIDES)
    TEAM_ATTACKS = flag(_SIDES)
    TEAM_POWER = scale(20, _SIDES)
    BEST_CLOSED_POWER = scale(20, _SIDES)
    HAS_SELECTED = flag(_SIDES)
    IS_OPEN = flag(_SIDES)
    POWER = scale(28, _SIDES)
    ATTACK = scale(24, _SIDES)
    FROST = scale(5, _SIDES)
    DOUBLES = flag(_SIDES)
    SHADOWS = flag(_SIDES)
    CORES = scale(4, _SIDES)
    SHORT_OF_LETHAL = signed(12, _SIDES)
    STOPS = scale(10, _SIDES)
    AFFORDABLE_STOPS = scale(10, _SIDES)
    UNSEEN_ROLES = scale(8, _SIDES * len(Role))
    UNSEEN_BEYOND = scale(12, _SIDES)
    UNSEEN_DEAR = scale(8, _SIDES)

    DECK_LEAD = signed(10)
    POWER_LEAD = signed(14)
    NEED = scale(14)
    REPLIES = scale(8)
    WINNING_REPLIES = scale(8, 3)
    DAMAGE_REPLIES = scale(8)
    MOST_SWING = scale(14)
    CAN_TURN_IT = flag()
    MOST_DAMAGE = scale(12)
    CAN_BE_LETHAL = flag()
    DEAD_CARDS = scale(4)
    COST_OF_HAND = signed(10)
    CAN_EMPTY_HAND = flag()
    HELD_TYPES = kinds(len(CardType))
    HELD_ROLES = kinds(len(Role))
    HELD_WAITS = signed(5)

    OPS = kinds(len(Op), _SEEN)
    COUNTERS = kinds(len(Counter), _SEEN)
    TRIGGERS = kinds(len(Trigger), _SEEN)
    GAINS = kinds(len(Stat), _SEEN)
    LOSSES = kinds(len(Stat), _SEEN)
    TRAITS = kinds(len(Trait), _SEEN)

    ACT = kinds(len(Act))
    TYPE = kinds(len(CardType))
    ROLES = kinds(len(Role))
    COST = scale(10)
    WAIT = signed(6)
    COPIES_IN_HAND = scale(2)
    COPIES_UNSEEN = scale(2)
    IS_THE_ENEMY_S = flag()
    IS_DEAD = flag()
    KEEP_WORTH = scale(16)
    EXTRAS = scale(4)
    EVO_POWER = signed(12)
    EVO_DAMAGE = signed(8)
    EVO_IS_ACTIVE = flag()
    EVO_IS_OPEN = flag()

    PRICE = scale(10)
    ENERGY_LEFT = scale(8)
    PLAY_WORTH = signed(14)
    LASTING_WORTH = signed(12)
    ADDS_POWER = signed(14, _SIDES)
    ADDS_DAMAGE = signed(12, _SIDES)
    ADDS_FROST = scale(4)
    ADDS_DOUBLING = flag()
    REROLLS = flag()
    LEAD_AFTER = signed(14)
    TURNS_IT = flag()
    TURNS_IT_WITH_OTHERS = flag()
    LEAD_WITH_OTHERS = signed(14)
    WINNING_REPLIES_AFTER = scale(8)
    MAKES_LETHAL = flag()
    AVERTS_LETHAL = flag()
    LETHAL_WITH_OTHERS = flag()
    BETTER_LATER = signed(8)
    OTHERS_AFFORDABLE = scale(3)
    EMPTIES_HAND = flag()
    STOPS_GIVEN_UP = scale(8)
    STOPS_FROZEN = scale(8)

    BAKUGAN_IS_OWN = flag()
    BAKUGAN_IS_ACTIVE = flag()
    BAKUGAN_IS_OPEN = flag()
    BAKUGAN_POWER = scale(24)
    BAKUGAN_DAMAGE = scale(14)
    BAKUGAN_LEAD = signed(12)
    BAKUGAN_EVO = scale(10, 2)
    BAKUGAN_STOPS = scale(8)

    CORE_TYPE = kinds(len(CoreType))
    CORE_IS_KNOWN = flag()
    CORE_IS_OWN = flag()
    CORE_POWER = signed(14, _SIDES)
    CORE_DAMAGE = signed(8, _SIDES)
    CORE_BELOW_BEST = scale(12, _SIDES)
    CORE_LEAD = signed(14)
    CORE_FROST = scale(4)
    CORE_SHADOWS = flag()

    NUMBER = scale(10)
    NUMBER_LEFT = scale(6)
    MODE = kinds(len(Mode))
    SIDE_IS_OWN = flag()

    MEMBER = kinds(len(Lying))
    LIKELY_YIELDS = scale(5, len(Lying) * YIELDS)
    LIKELY_POWER = scale(16, len(Lying))
    LIKELY_DAMAGE = scale(14, len(Lying))
    OVERRATED = signed(6)
    HELD_COST = scale(8)
    HELD_EVO_POWER = signed(10)
    HELD_EVO_DAMAGE = signed(8)
    HELD_EVO_IS_OPEN = flag()
    MEMBER_IS_OPEN = flag(_SIDES)
    MEMBER_IS_ACTIVE = flag(_SIDES)
    MEMBER_CORES = scale(3, _SIDES)
    MEMBER_EVOS = scale(3, _SIDES)
    DECK_THEMES = scale(5, _SIDES * len(Theme))
    TEAM_TEXT_POWER = scale(8, _SIDES)
    TEAM_DAMAGE = scale(10, _SIDES)
    FORGONE_WORTH = signed(6)
    FORGONE_POWER = scale(10)
    FORGONE_DAMAGE = scale(10)
    EVO_RIVALS = scale(2)
    EVO_OVER_TEAM = signed(6, _SIDES)

    AIMS_ALONE = flag()
    BARE_LEAD = signed(10)
    SECOND_CORE_GAP = scale(6, _SIDES)
    LEAD_IF_TAKEN = signed(8, _SIDES)
    LEAD_AFTER_COIN = signed(8, _SIDES)
    SEEMS_BELOW_BEST = scale(8, _SIDES)
    CORES_AS_GOOD = scale(5, _SIDES)
    CORE_WANTED = scale(2, len(Wanted))
    CORE_EVO_POWER = scale(8)

    PACE = scale(12, _SIDES)
    TURNS_LEFT = scale(8)
    TURNS_TO_USE = signed(5)
    BLOCKS_FURY = scale(2, _SIDES)
    """By the cards in hand that need it empty, and then by those that could still be drawn."""

    ROLL_WORTH = signed(8)
    AIM_ODDS = scale(ODDS_STEPS, _SIDES)
    AIM_REGRET = scale(8)


class Play(Record):
    """A card that could be played now."""

    index: Int64
    price: Int64
    worth: Float
    swing: Float
    damage: Float
    later_worth: Float
    later_swing: Float
    later_damage: Float
    """These three are if another card is played first."""
    preview: Preview


class Prospects(Record):
    """What the cores on the field would add to one side's active Bakugan."""

    damage: Annotated[Array[Int32], LANES]
    power: Annotated[Array[Int32], LANES]
    seeming: Annotated[Array[Int32], LANES]
    """The same, from what both sides know."""
    payoffs: Annotated[Array[Float32], CORES * LANES]
    """By the other side's aim and then its own: the damage that it can expect to deal, less what it takes."""
    odds: Annotated[Array[Float32], LANES]
    worths: Annotated[Array[Float32], LANES]
    """These two are for each aim, when both sides mix theirs as well as they can."""
    best: Int64
    second_best: Int64
    best_seeming: Int64


class Forecast(Record):
    given: Int64
    """The set of the yields that have an amount."""
    amounts: Annotated[Array[Float], YIELDS]
    power: Float
    damage: Float
    """These two are in all, with its printed numbers."""
    steps: Annotated[Array[Int16], YIELDS]
    """Each amount, as its feature gives it."""


class Notes(Record):
    energy: Int64
    lead: Int64
    """In the brawl, or as it is likely to be before the roll."""
    can_empty_hand: Flag
    active: Annotated[Array[Int64], 2]
    power: Annotated[Array[Int64], 2]
    attack: Annotated[Array[Int64], 2]
    frost: Annotated[Array[Int64], 2]
    unseen: Annotated[Array[Int64], 2]
    """Each side's cards that could still be drawn, or be in a hand that cannot be seen."""
    stops: Annotated[Array[Int64], 2]
    """Those of them that could Stop the other side's active Bakugan. These six are by side."""
    bare_power: Annotated[Array[Int64], 2]
    bare_attack: Annotated[Array[Int64], 2]
    """These two are without the core that `power` expects it to take."""
    pace: Annotated[Array[Float], 2]
    prospects: Annotated[Array[Prospects], 2]
    """These four are by side too."""
    turns_left: Int64
    roll_worth: Float
    best_core: Annotated[Array[Float], 2]
    """By role: the B-Power that `default` expects from the field. It is noted only where a core is to be picked."""
    read: ByOwner
    """The cards whose text has been described in this game."""
    foreseen: ByOwner
    """The cards whose forecast is up to date."""
    settled: ByOwner
    """Those of them whose forecast holds for the whole game."""
    replies: Int64
    """The enemy's unseen cards that could change the brawl, and that it can afford."""
    top_power: Int64
    """Of the card that an Evo among those would cover."""
    play_count: Int64
    plays: Annotated[Array[Play], MOST_PLAYS + 1]
    """The last is for any other card that must be previewed."""
    best_swing: Annotated[Array[Float], MOST_ENERGY + 1]
    best_damage: Annotated[Array[Float], MOST_ENERGY + 1]
    """These two are by the Energy spent."""
    themes: Annotated[Array[Description], 2]
    """Of each side's deck."""
    texts: Annotated[Array[Description], CARDS]
    forecasts: Annotated[Array[Forecast], CARDS]
