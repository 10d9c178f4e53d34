"""The policy's settings, and the notes that it makes while it decides."""

from enum import IntEnum
from typing import Annotated

from simcore.contract.records import Array, Flag, Float, Int32, Int64, Record, Setting
from simcore.games.bakugan.records.state import Item
from simcore.runtime.policy_state import BasePolicyState

MOST_NAMED = 60
MOST_COMBINED = 6
"""The most cards whose combinations are tried, to turn a brawl."""


class GiveUp(IntEnum):
    """Which card to energize. Among those that fit equally, the least useful goes."""

    LEAST_USEFUL = 0
    DEAREST = 1
    CHEAPEST = 2
    FLIPS_FIRST = 3
    SPARE_COPIES = 4
    UNPLAYABLE_EVOS = 5
    RANDOM = 6


_GIVE_UP_WORDS = tuple(way.name.lower().replace("_", "-") for way in GiveUp)


class Settings(Record):
    """One unit of worth is one point of damage."""

    give_up: Annotated[Int32, Setting(0, "energy: which card to energize", _GIVE_UP_WORDS)]
    energize_first: Annotated[
        Annotated[Array[Int64], MOST_NAMED],
        Setting(0, "energy: cards to energize before any other, in this order", cards=True),
    ]
    energize_never: Annotated[
        Annotated[Array[Int64], MOST_NAMED], Setting(0, "energy: cards never to energize", cards=True)
    ]
    energy_cap: Annotated[Int32, Setting(6, "energy: stop energizing at this many Energy cards", high=60)]
    energy_floor: Annotated[Int32, Setting(4, "energy: below this many, energize even a good card", high=60)]
    too_good: Annotated[Float, Setting(4.0, "energy: from the floor on, keep a card that is worth more than this")]
    hold_back: Annotated[Int32, Setting(3, "energy: the most to keep for Flips while an attack may come", high=60)]

    offence: Annotated[Float, Setting(1.0, "a point of damage added to an attack", tuned=False)]
    card: Annotated[Float, Setting(2.5, "one more card in hand")]
    life: Annotated[Float, Setting(1.0, "one more card in the deck, which a point of damage takes", tuned=False)]
    peril: Annotated[Float, Setting(12.0, "the size of deck at which its cards count double")]
    energy: Annotated[Float, Setting(0.5, "one Energy to spend this turn")]
    ramp: Annotated[Float, Setting(3.0, "one more Energy card, below the cap")]
    power: Annotated[Float, Setting(1.2, "100 B-Power, on a card in hand, an Evo or a core")]
    extra: Annotated[Float, Setting(2.0, "anything else that a card in hand or an Evo does")]
    wait: Annotated[Float, Setting(0.25, "the share of a card's worth lost for each turn until it is affordable")]
    brawl: Annotated[Float, Setting(4.0, "becoming Victor, besides the damage dealt and avoided")]
    frost: Annotated[Float, Setting(0.08, "each point of FrostStrike, by the damage of the attack")]
    evolve: Annotated[Float, Setting(1.0, "an Evo in play, by how much better it is than the card beneath")]
    hero: Annotated[Float, Setting(1.5, "a Hero in play, by its cost plus one")]
    thrift: Annotated[Float, Setting(1.5, "the least that playing a card from hand must be worth")]
    core_damage: Annotated[
        Float, Setting(0.3, "aiming: a point of damage, against the `power` of 100 B-Power", low=-1000)
    ]
    variety: Annotated[Float, Setting(0.5, "aiming: choosing by chance")]


class Situation(Record):
    """What is at stake in the pending decision."""

    need: Int64
    """How much more it takes to turn the brawl. 0 if there is none to turn."""
    own_number: Int64
    enemy_number: Int64
    """These two are what the brawl compares, while it is open."""
    own_damage: Int64
    enemy_damage: Int64
    attack: Int64
    threat: Int64
    """These two are what the side's attack and the enemy's would deal."""
    attacking: Float
    defending: Float
    """These two are how sure it is that the attack comes."""
    doubles: Flag
    enemy_doubles: Flag
    enemy_shadows: Flag


class Preview(Record):
    power: Float
    enemy_power: Float
    damage: Float
    enemy_damage: Float
    frost: Float
    worth: Float
    """Of all that does not depend on who attacks."""
    doubles: Flag
    by_damage: Flag
    rerolls: Flag
    has_modes: Flag
    likes_company: Flag
    """It counts the cards played before it."""
    hand: Int32
    """The cards left in hand by then."""


class Candidate(Record):
    index: Int32
    price: Int32
    swing: Float
    later_swing: Float
    """If another card is played first."""
    cost: Float


class Notes(Record):
    """Nothing here is carried from one decision to the next."""

    situation: Situation
    preview: Preview
    blank_preview: Preview
    pretend: Item
    candidates: Annotated[Array[Candidate], MOST_COMBINED]


class PolicyState(BasePolicyState):
    settings: Settings
    workspace: Notes
