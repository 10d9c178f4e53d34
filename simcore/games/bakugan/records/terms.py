"""The words that compiled effects are made of. The notation, the kernel and the English all share them."""

from enum import IntEnum


class Faction(IntEnum):
    AQUOS = 0
    AURELUS = 1
    DARKUS = 2
    HAOS = 3
    PYRUS = 4
    VENTUS = 5


ALL_FACTIONS = (1 << len(Faction)) - 1


class CoreType(IntEnum):
    FIST = 0
    FLAMING_FIST = 1
    SHIELD = 2
    MAGIC_SHIELD = 3
    HELIX = 4


ALL_CORE_TYPES = (1 << len(CoreType)) - 1


class CardType(IntEnum):
    ACTION = 0
    FLIP = 1
    HERO = 2
    EVO = 3
    CHARACTER = 4


STAYING_TYPES = (CardType.HERO, CardType.EVO, CardType.CHARACTER)
"""They stay in play."""
BAKUGAN_TYPES = (CardType.EVO, CardType.CHARACTER)


class Stat(IntEnum):
    POWER = 0
    DAMAGE = 1
    FROST = 2
    DOUBLESTRIKE = 3
    SHADOWSTRIKE = 4


NUMBERED_STATS = (Stat.POWER, Stat.DAMAGE, Stat.FROST)
"""A Bakugan has the others or lacks them."""


class Family(IntEnum):
    """A kind of step. The interpreter has one function for each that resolves."""

    STEERING = 0
    """It only decides which step comes next, or who carries it out."""
    NUMBERS = 1
    """It changes a Bakugan's numbers."""
    COMBAT = 2
    """It changes the course of the brawl or the turn."""
    ENERGY = 3
    """It works on Energy, or on the top of a deck, with no card to pick."""
    DEFENCE = 4
    """It answers an attack."""
    CORES = 5
    CARDS = 6
    """It takes cards from a zone."""
    CONTINUOUS = 7
    """It never resolves: it is read where it stands."""


class Op(IntEnum):
    END = 0
    TEST = 1
    """Jumps unless its counter lies from `low` to `high`."""
    ELSE = 2
    MAY = 3
    EITHER = 4
    """Jumps to the second mode."""
    OR = 5
    """Ends the first mode."""
    AS = 6
    """Begins a block that another player carries out."""
    END_AS = 7
    ON = 8
    """Begins a trigger. Its tests follow, and it jumps to its body."""
    LATER = 9
    """Sets a trigger, whose body follows, and jumps past it."""
    SPLIT = 10
    COIN = 11

    CHANGE = 12
    SET_POWER = 13
    RETRACT = 14
    REROLL = 15
    BY_DAMAGE = 16

    DRAW = 17
    ENERGIZE_TOP = 18
    REVEAL_TOP = 19
    GAIN = 20
    RECHARGE = 21
    BURN = 22
    BURN_DOWN = 23
    FREEZE = 24
    CHEAPEN_NEXT = 25
    FREE_EVOS = 26

    ATTACK = 27
    STOP = 28
    DRAW_DAMAGE = 29
    RETRACT_AFTER = 30
    END_TURN = 31

    ATTACH = 32
    DETACH = 33
    SWAP = 34
    PEEK = 35

    DISCARD = 36
    ENERGIZE = 37
    SHUFFLE = 38
    SEARCH = 39
    PLAY = 40
    COPY = 41
    DESTROY = 42
    RETURN = 43
    BOTTOM = 44
    CONTROL = 45
    NEGATE = 46
    REORDER = 47

    DISCOUNT = 48
    FREE = 49
    FREE_BY_DISCARDING = 50
    WIN = 51


_OPS_BY_FAMILY = {
    Family.STEERING: (
        Op.END,
        Op.TEST,
        Op.ELSE,
        Op.MAY,
        Op.EITHER,
        Op.OR,
        Op.AS,
        Op.END_AS,
        Op.ON,
        Op.LATER,
        Op.SPLIT,
        Op.COIN,
    ),
    Family.NUMBERS: (Op.CHANGE, Op.SET_POWER),
    Family.COMBAT: (Op.RETRACT, Op.REROLL, Op.BY_DAMAGE, Op.ATTACK, Op.END_TURN),
    Family.ENERGY: (
        Op.DRAW,
        Op.ENERGIZE_TOP,
        Op.REVEAL_TOP,
        Op.GAIN,
        Op.RECHARGE,
        Op.BURN,
        Op.BURN_DOWN,
        Op.FREEZE,
        Op.CHEAPEN_NEXT,
        Op.FREE_EVOS,
    ),
    Family.DEFENCE: (Op.STOP, Op.DRAW_DAMAGE, Op.RETRACT_AFTER),
    Family.CORES: (Op.ATTACH, Op.DETACH, Op.SWAP, Op.PEEK),
    Family.CARDS: (
        Op.DISCARD,
        Op.ENERGIZE,
        Op.SHUFFLE,
        Op.SEARCH,
        Op.PLAY,
        Op.COPY,
        Op.DESTROY,
        Op.RETURN,
        Op.BOTTOM,
        Op.CONTROL,
        Op.NEGATE,
        Op.REORDER,
    ),
    Family.CONTINUOUS: (Op.DISCOUNT, Op.FREE, Op.FREE_BY_DISCARDING, Op.WIN),
}
FAMILY_OF = {op: family for family, ops in _OPS_BY_FAMILY.items() for op in ops}


class Who(IntEnum):
    NOBODY = 0
    THIS = 1
    """The Bakugan of a Character or an Evo."""
    IT = 2
    """The Bakugan that the effect is about: its own, the first selected, or else the active one."""
    ACTIVE = 3
    OPPOSING = 4
    ATTACKS = 5
    ALL = 6
    OPPONENT = 7
    EACH_PLAYER = 8

    GAINER = 9
    LOSER = 10
    EITHER_ACTIVE = 11
    OPEN = 12
    HOLDER = 13
    PLAYER = 14
    ENERGY_OWNER = 15
    CARD = 16


BAKUGAN_SELECTIONS = (Who.GAINER, Who.LOSER, Who.EITHER_ACTIVE, Who.OPEN, Who.HOLDER)
SELECTIONS = (*BAKUGAN_SELECTIONS, Who.PLAYER, Who.ENERGY_OWNER, Who.CARD)
"""A player picks whom these mean."""


class Zone(IntEnum):
    HAND = 0
    ENEMY_HAND = 1
    DISCARDS = 2
    DISCARDED = 3
    """The cards that either player discarded this turn, wherever they are now."""
    DECK = 4
    TOP = 5
    ENEMY_TOP = 6
    PLAY = 7
    BATCH = 8
    THIS = 9
    IT = 10
    """The card that the last step took, or that set off the trigger."""
    NOWHERE = 11


PILES = (Zone.HAND, Zone.ENEMY_HAND, Zone.DISCARDS, Zone.DISCARDED, Zone.DECK, Zone.TOP, Zone.ENEMY_TOP)
"""Cards are picked from these as the step resolves, and not selected beforehand."""


class Counter(IntEnum):
    """What a condition tests, or an amount is multiplied by."""

    ONE = 0
    HAND = 1
    ENEMY_HAND = 2
    HAND_DEFICIT = 3
    ENERGY = 4
    HEROES = 5
    DISCARDS = 6
    DISCARDED_FLIPS = 7
    CARDS_PLAYED = 8
    ACTIONS_PLAYED = 9
    FACTIONS_PLAYED = 10
    DEAREST_PLAYED = 11
    OPEN_BAKUGAN = 12
    TEAM = 13
    TEAM_CORES = 14
    TEAM_HOLDING = 15
    TURBO = 16
    DOMINATION = 17
    CONTROL = 18
    COPIES = 19
    CORES = 20
    HOLDING = 21
    FACTION = 22
    ALONE = 23

    POWER = 24
    DAMAGE = 25
    FROST = 26
    UNDERDOG = 27
    FLOW = 28
    OTHER_CARDS_PLAYED = 29
    X = 30
    FIRST_SHARE = 31
    SECOND_SHARE = 32
    DEALT = 33
    CARD = 34
    """How many cards the last step took."""
    COST = 35
    DONE = 36


RESOLVING_COUNTERS = (
    Counter.POWER,
    Counter.DAMAGE,
    Counter.FROST,
    Counter.UNDERDOG,
    Counter.FLOW,
    Counter.OTHER_CARDS_PLAYED,
    Counter.X,
    Counter.FIRST_SHARE,
    Counter.SECOND_SHARE,
    Counter.DEALT,
    Counter.CARD,
    Counter.COST,
    Counter.DONE,
)
"""They need an effect that is resolving, so continuous text cannot use them."""


class Trigger(IntEnum):
    PLAY = 0
    DISCARDED = 1
    OPENING = 2
    """As the Bakugan opens, without the batch."""
    OPEN = 3
    VICTOR = 4
    SELECT = 5
    ATTACK = 6
    PLAYING_ON_THIS = 7
    PLAYING = 8
    ENEMY_PLAYING = 9
    DISCARD = 10
    DEALING = 11
    DAMAGED = 12
    END = 13


OWN_TRIGGERS = (Trigger.PLAY, Trigger.DISCARDED)
"""They are about the card itself."""


class Repeat(IntEnum):
    """How long a trigger that an effect has set stays."""

    ONCE = 0
    WHENEVER = 1
    """These two end with the turn."""
    NEXT = 2


class Trait(IntEnum):
    ALL_FACTIONS = 0
    SHARES_CORES = 1
    DOUBLE_ENERGY = 2
    BOTH_MODES = 3
    REROLL_ONCE = 4
    REROLL_ALWAYS = 5
    PLAYABLE_FROM_DISCARDS = 6
    EXTRA_DRAW = 7

    DISCOUNTS = 8
    """From here on, they follow from a card's steps."""
    WINS = 9
    READS_DISCARDS = 10


class Mode(IntEnum):
    FIRST = 0
    SECOND = 1
    BOTH = 2


EVERY = 999
"""The amount of a step that takes all, or any number."""
MOST_SELECTIONS = 3
MOST_STEPS = 48
"""Of one card, once compiled."""
