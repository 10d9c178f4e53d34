"""What changes in a game: the position."""

from enum import IntEnum
from typing import Annotated

from simcore.compiler.bits import set_of
from simcore.contract.records import Array, Flag, Int8, Int16, Int32, Int64, Record
from simcore.contract.status import Status
from simcore.games.bakugan.records.metrics import CardUses, Tally
from simcore.games.bakugan.records.terms import MOST_SELECTIONS, Stat
from simcore.runtime.streams import Stream

OWNER_SHIFT = 6
SLOT_MASK = (1 << OWNER_SHIFT) - 1
CARDS = 2 << OWNER_SHIFT
LARGEST_DECK = 60
"""The Characters take the three slots after these."""
TEAM_SIZE = 3
TEAM_SHIFT = 2
BAKUGAN = 2 << TEAM_SHIFT
"""Each side's fourth number stands for its attacks, which take changes as a Bakugan does."""
CORES_A_SIDE = 6
CORES = 2 * CORES_A_SIDE

MOST_ITEMS = 120
MOST_FRAMES = 64
MOST_DELAYED = 112
"""A trigger that waits until it is used can be set in every turn of a long game."""
MOST_REMEMBERED = 6
UNBEGUN = -1
UNCHOSEN = -2


class Stage(IntEnum):
    """B3, in order. Where the players act in turn, the starting player's stage comes first."""

    DRAW = 0
    FIRST_ENERGIZES = 1
    SECOND_ENERGIZES = 2
    FIRST_SELECTS = 3
    SECOND_SELECTS = 4
    SELECTED_WINDOW = 5
    ROLL = 6
    ROLLED = 7
    POWER_WINDOW = 8
    BRAWL = 9
    VICTOR_WINDOW = 10
    ATTACK = 11
    ATTACKED_WINDOW = 12
    RETRACT = 13
    END_WINDOW = 14
    END_TRIGGERS = 15
    LAST_WINDOW = 16
    RECHARGE = 17
    FIRST_DISCARDS = 18
    SECOND_DISCARDS = 19
    TURN_OVER = 20


class Ask(IntEnum):
    """B12: the pending decision."""

    NOTHING = 0
    PRIORITY = 1
    ENERGIZE = 2
    SELECT = 3
    AIM = 4
    FLIP = 5
    HAND_LIMIT = 6
    PAYMENT = 7
    SACRIFICE = 8
    X = 9
    MODE = 10
    SPLIT = 11
    SELECTION = 12
    MAY = 13
    CARD = 14
    CORE = 15


ASKED_BY_ITEMS = set_of(
    Ask.PAYMENT, Ask.SACRIFICE, Ask.X, Ask.MODE, Ask.SPLIT, Ask.SELECTION, Ask.MAY, Ask.CARD, Ask.CORE
)
"""These decisions are about the innermost frame."""


class Luck(IntEnum):
    """SHUFFLE and ROLL have a purpose for each side."""

    SHUFFLE = 0
    ROLL = 2
    CHANCE = 4
    REDEAL = 5


class Ending(IntEnum):
    DAMAGE = 0
    EMPTY_TIE = 1
    CARD_TEXT = 2
    TURN_LIMIT = 3
    ENDLESS_TURN = 4


class Origin(IntEnum):
    CARD = 0
    COPY = 1
    TRIGGER = 2
    AT_ONCE = 3


class Progress(IntEnum):
    """B12: the choices made on playing, in order."""

    PAYMENT = 0
    SACRIFICE = 1
    X = 2
    SELECTIONS = 3
    ANNOUNCED = 4


class Item(Record):
    """A card, a copy or a trigger: being announced, on the batch, or resolving."""

    origin: Int8
    progress: Int8
    card: Int8
    side: Int8
    actor: Int8
    """Who carries out the present step."""
    home: Int8
    """The zone in which "this" is still the card."""
    bakugan: Int8
    """The one that it is about, or NOBODY for the active one."""
    mode: Int8
    chosen: Annotated[Array[Int8], MOST_SELECTIONS]
    last_card: Int8
    last_core: Int8
    own_plays: Int8
    """1 if it stands for a card that its side has played."""
    holds_card: Flag
    free: Flag
    done: Flag
    """The last step succeeded."""
    step: Int16
    earlier_plays: Int16
    x: Int16
    """Or the damage that set off a trigger."""
    first_share: Int16
    left: Int16
    """How many more the present step takes, or UNBEGUN."""
    taken: Int32
    """Its size rounds the record up to 32 bytes, which are copied at once."""


class Delayed(Record):
    step: Int16
    card: Int8
    side: Int8
    home: Int8
    bakugan: Int8


class Attack(Record):
    defender: Int8
    bakugan: Int8
    """The Victor, or NOBODY for a card's own attack."""
    faction: Int8
    flip: Int8
    """The Flip on offer, if both players have seen it."""
    depth: Int8
    """The frames beneath it."""
    floor: Int8
    """While a Flip interrupts it, the size of the batch beneath that Flip. Otherwise NOBODY."""
    retracts_all: Flag
    frost: Int32
    left: Int32
    dealt: Int32


class RollStage(IntEnum):
    IDLE = 0
    FIRST_AIMS = 1
    SECOND_AIMS = 2
    THROW = 3
    OPENED = 4


class Roll(Record):
    stage: Int8
    rollers: Int8
    opened: Int8
    """These two are sets of sides."""
    depth: Int8
    """The frames beneath it."""
    reports: Flag
    """The innermost of them wants to know whether its Reroll opened."""


class Changes(Record):
    gains: Annotated[Array[Int32], len(Stat)]
    losses: Annotated[Array[Int32], len(Stat)]
    has_base: Flag
    base_power: Int32


class SideTurn(Record):
    """Of one side, in this turn."""

    discarded: Int64
    evolved: Int64
    played: Int16
    actions_played: Int16
    factions_played: Int8
    dearest_played: Int16
    energized: Flag
    missed: Flag
    """Its last roll."""
    rerolled: Flag
    free_evos: Flag
    next_discount: Int32
    pool: Int32
    frozen: Int32
    """Uncharged Energy cards that will not recharge."""


class ThisTurn(Record):
    sides: Annotated[Array[SideTurn], 2]
    changes: Annotated[Array[Changes], BAKUGAN]
    items: Int32
    opened: Int8
    """A set of Bakugan."""
    victor: Int8
    by_damage: Flag
    team_attack: Flag


class Player(Record):
    deck_count: Int8
    hand_count: Int8
    discard_count: Int8
    energy: Int8
    charged: Int8
    active: Int8
    shown: Int64
    """The cards that the opponent knows to be in its hand. A set of its own cards, like the next six."""
    discards: Int64
    """Those face up."""
    heroes: Int64
    stolen: Int64
    """Its Heroes that the opponent controls."""
    evos: Int64
    live: Int64
    """Its Heroes and top cards, whose text counts."""
    shown_energy: Int64
    """Those that both players saw become Energy."""
    foreign_energy: Int64
    """The opponent's cards among its Energy."""
    known_bottom: Int8
    bottom: Annotated[Array[Int8], LARGEST_DECK]
    """The first `known_bottom` cards of its deck, which both players saw go there, if they have not been drawn."""
    tally: Tally


class Public(Record):
    status: Status
    stage: Int8
    ask: Int8
    starter: Int8
    last_victor: Int8
    """Before the first brawl, the first starting player."""
    priority: Int8
    passes: Int8
    open: Int8
    """A set of Bakugan."""
    batch_count: Int8
    waiting_count: Int8
    frame_count: Int8
    attack_count: Int8
    delayed_count: Int8
    glimpsed_deck: Int8
    glimpse_start: Int8
    """How many cards lie above those that a player is looking at."""
    roll: Roll
    field: Int16
    """A set of places on the field, like `held`."""
    held: Annotated[Array[Int16], BAKUGAN]
    top: Annotated[Array[Int8], BAKUGAN]
    known_cores: Annotated[Array[Int8], CORES]
    """The core that lies at each place, or NOBODY. A place shows its type and who brought it."""
    players: Annotated[Array[Player], 2]
    turn: ThisTurn
    under: Annotated[Array[Int8], CARDS]
    """The card beneath each Evo in play."""
    batch: Annotated[Array[Item], MOST_ITEMS]
    waiting: Annotated[Array[Item], MOST_ITEMS]
    """Triggers that will join the batch."""
    frames: Annotated[Array[Item], MOST_FRAMES]
    """Items being announced or resolved, the innermost last."""
    attacks: Annotated[Array[Attack], MOST_FRAMES]
    delayed: Annotated[Array[Delayed], MOST_DELAYED]


class Recollection(Record):
    """What a side remembers of one deck's cards, beyond what the public part says."""

    outside: Int64
    """Cards that it has seen, and that cannot be in the deck."""
    deck_count: Int8
    top_count: Int8
    top: Annotated[Array[Int8], MOST_REMEMBERED]
    """The first cards of the deck, from the top down, when it had `deck_count`. Some may have left it since."""


class Private(Record):
    side: Int8
    aim: Int8
    flip: Int8
    cores: Annotated[Array[Int8], CORES_A_SIDE]
    """The core at each of its own places."""
    hand: Int64
    energy: Int64
    """Those that it has seen."""
    face_down_discards: Int64
    glimpse: Int64
    """The cards of a deck that it is looking at."""
    uses: CardUses
    remembered: Annotated[Array[Recollection], 2]
    """By owner."""


class Staging(Record):
    """A position to study: when the side could first energize with this much Energy, it holds this hand."""

    side: Int8
    energy: Int8
    hand: Int64
    """Any copies of these cards will do."""
    choice: Int8
    """A card of that hand, or NOBODY."""


class Hidden(Record):
    staging: Staging
    luck: Int64
    rolls: Annotated[Array[Stream], 2]
    shuffles: Annotated[Array[Stream], 2]
    chance: Stream
    unseen_energy: Annotated[Array[Int64], 2]
    decks: Annotated[Array[Annotated[Array[Int8], LARGEST_DECK]], 2]
    """Card numbers, the top one last."""


class State(Record):
    public: Public
    private: Annotated[Array[Private], 2]
    hidden: Hidden
