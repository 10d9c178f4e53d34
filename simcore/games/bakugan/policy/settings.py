"""The policy's settings."""

from enum import IntEnum
from typing import Annotated

from simcore.contract.records import Array, Float, Int32, Int64, Record, Setting

MOST_NAMED = 60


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
