"""What is fixed and public in a match: rule options, and both decks' cards and cores.

A card's number is `owner << OWNER_SHIFT` plus its slot, and a set of cards holds the slots of one owner.
A Bakugan's number is `side << TEAM_SHIFT` plus its place. A core's is `side * CORES_A_SIDE` plus its place.
"""

from enum import IntEnum
from typing import Annotated

from simcore.contract.records import Array, Flag, Float32, Int8, Int16, Int32, Int64, Record
from simcore.games.bakugan.records.state import BAKUGAN, CARDS, CORES, Item, ThisTurn
from simcore.games.bakugan.records.terms import ALL_CORE_TYPES, MOST_STEPS, CardType, CoreType, Trait, Trigger

CHANCE_STEPS = 2**30
DEAREST_LISTED = 15
ByOwner = Annotated[Array[Int64], 2]
"""A set of cards for each owner."""


class Options(Record):
    face_down_discards: Flag
    energize_in_windows: Flag
    lone_open_wins: Flag
    retract_before_damage: Flag
    team_attack: Annotated[Array[Int8], 2]
    """By side."""
    empty_tie_loses_game: Flag
    same_core_strays: Flag
    cores_known: Flag
    any_stat_target: Flag
    hand_limit: Int32
    hand_size: Int32
    turn_limit: Int32
    open_chance: Int32
    """Out of CHANCE_STEPS, like the rest."""
    first_opens_chance: Int32
    """Given that one of two rollers opens."""
    aim_chance: Int32
    stray_core_chance: Int32
    double_core_chance: Int32


class Step(Record):
    """One instruction. `notation.program.Instruction` explains the fields."""

    cards: ByOwner
    op: Int8
    family: Int8
    who: Int8
    slot: Int8
    zone: Int8
    depth: Int8
    stat: Int8
    counter: Int8
    counted: Int8
    trigger: Int8
    lasts: Int8
    factions: Int8
    cores: Int8
    non: Flag
    friendly: Flag
    enemy: Flag
    older: Flag
    other: Flag
    for_it: Flag
    optional: Flag
    required: Flag
    uncharged: Flag
    mastery: Flag
    selects: Flag
    selects_bakugan: Flag
    takes_from_pile: Flag
    counts_on_resolving: Flag
    amount: Int16
    low: Int16
    high: Int32
    cheapest: Int16
    dearest: Int32
    """These two are in `cards` already, except for a cost of X, which is known only once it is played."""
    jump: Int16


class Card(Record):
    copies: Int64
    """The slots that hold the same id."""
    tag: Int64
    type: Int8
    faction: Int8
    """As a set of one."""
    cost: Int8
    costs_x: Flag
    stays_in_play: Flag
    bakugan: Int8
    """Of a Character, or of an Evo that fits one. Otherwise NOBODY."""
    rank: Int16
    """Its place in the card table, which orders triggers."""
    power: Int16
    damage: Int16
    resolution: Int16
    """Where this clause starts among the steps, like the rest. Step 0 is an END."""
    standing: Int16
    price: Int16
    triggers: Annotated[Array[Int16], len(Trigger)]


class Core(Record):
    type: Int8
    bonus_factions: Int8
    shadow_strike: Int8
    frost_strike: Int16
    power: Int16
    damage: Int16
    bonus_power: Int16
    bonus_damage: Int16


class Role(IntEnum):
    BRAWL = 0
    """It may change who becomes Victor."""
    OFFENCE = 1
    DEFENCE = 2
    BUILDING = 3
    """It does something that outlasts the turn."""
    EARLY = 4
    """It has a trigger that the roll would set off."""
    NEGATING = 5
    STOPPING = 6
    DAMAGE_BRAWL = 7
    """It may change who becomes Victor, once damage decides that."""


class Potential(Record):
    """What a card can do at best, for a policy to glance at."""

    power: Float32
    damage: Float32
    extras: Float32
    """How many other things it does."""
    power_on: Annotated[Array[Int16], len(CoreType)]
    damage_on: Annotated[Array[Int16], len(CoreType)]
    """These two are a Character's or an Evo's numbers while it holds a core of that type."""


class Theme(IntEnum):
    """What a card gives its player, what it needs, and what it is."""

    POWER = 0
    DAMAGE = 1
    """These two count a loss for the enemy too."""
    CARDS = 2
    ENEMY_CARDS = 3
    """It takes them away."""
    DISCARDS = 4
    """Its own player must give up cards."""
    ENERGY_CARDS = 5
    SAVINGS = 6
    """Energy for this turn, or something played for less."""
    ENEMY_ENERGY = 7
    ATTACKS = 8
    CORES = 9
    ENEMY_CORES = 10

    NEEDS_PLAYS = 11
    NEEDS_EMPTY_HAND = 12
    NEEDS_ENERGY = 13
    NEEDS_CORES = 14
    NEEDS_HEROES = 15
    NEEDS_DISCARDS = 16

    IS_CHEAP = 17
    IS_HERO = 18
    IS_EVO = 19


YIELDED_THEMES = Theme.NEEDS_PLAYS.value
"""The first themes, which come in amounts."""


class Timing(IntEnum):
    AT_ONCE = 0
    EACH_TURN = 1
    ON_EVENT = 2


YIELDS = YIELDED_THEMES * len(Timing)


MOST_TERMS = 8


class Term(Record):
    """One thing that a card gives. Its steps are counted from the card's `Yields.origin`."""

    needs: Int64
    unless: Int64
    """These two are sets of steps: the tests and triggers that lead to it, and the tests whose `else` does."""
    amount: Float32
    step: Int8
    """Its counter multiplies the amount."""
    gives: Int8
    """A yield, which is `timing * YIELDED_THEMES + theme`."""


class Yields(Record):
    origin: Int16
    """The END before the card's first step."""
    term_count: Int8
    terms: Annotated[Array[Term], MOST_TERMS]


class Hints(Record):
    """Follows from the rest of the tables, and saves policies working it out in every game."""

    roles: Annotated[Array[ByOwner], len(Role)]
    potentials: Annotated[Array[Potential], CARDS]
    core_power: Annotated[Array[Float32], BAKUGAN, 2, CORES]
    core_damage: Annotated[Array[Float32], BAKUGAN, 2, CORES]
    """These two are by holder, and by whether the core is known. If not, it is the mean of those that look alike."""
    yields: Annotated[Array[Yields], CARDS]
    themed: Annotated[Array[ByOwner], len(Theme)]
    """The cards of the deck and the team that have each."""
    action_damage: Annotated[Array[Float32], 2]
    """By owner: the damage of all its Actions together, at a glance."""
    evos_for: Annotated[Array[Int64], BAKUGAN]
    """Sets of their owners' cards."""
    wanting: Annotated[Array[ByOwner], len(CoreType)]
    """The cards that ask whether a core of that type is held: for a bonus, or for a Flip, to Stop its holder."""


class Tables(Record):
    options: Options
    listened: Int64
    """The set of triggers that any card of the match has."""
    decks: ByOwner
    of_type: Annotated[Array[ByOwner], len(CardType)]
    traits: Annotated[Array[ByOwner], len(Trait)]
    listeners: Annotated[Array[ByOwner], len(Trigger)]
    affecting: Annotated[Array[ByOwner], BAKUGAN]
    """The cards whose continuous text may change that Bakugan."""
    barred: ByOwner
    """The cards that restricted play forbids."""
    plain: ByOwner
    """The cards that can be played from hand in any window, for their printed cost."""
    particular: ByOwner
    """Those that can be played from hand, but on terms of their own."""
    responses: ByOwner
    """Those that must select a card on the batch."""
    costing_at_most: Annotated[Array[ByOwner], DEAREST_LISTED + 1]
    blank_item: Item
    blank_turn: ThisTurn
    places_of_types: Annotated[Array[Int16], ALL_CORE_TYPES + 1]
    """By a set of types: the places of such cores. It is public, as a core lies at a place of its type."""
    cores: Annotated[Array[Core], CORES]
    cards: Annotated[Array[Card], CARDS]
    hints: Hints
    steps: Annotated[Array[Step], CARDS * MOST_STEPS]
