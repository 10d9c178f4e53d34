"""What the policy keeps for one side: its settings, and what it works out while it decides."""

from typing import Annotated

from simcore.contract.records import Array, Flag, Float, Int32, Int64, Record
from simcore.games.bakugan.policy.settings import Settings
from simcore.games.bakugan.records.state import BAKUGAN, CORES, Item
from simcore.runtime.policy_state import BasePolicyState

MOST_COMBINED = 6
"""The most cards whose combinations are tried, to turn a brawl."""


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
    counts_earlier_plays: Flag
    """It counts the cards played before it."""
    counts_hand: Flag
    hand: Int32
    """The cards left in hand by then."""


class Candidate(Record):
    index: Int32
    price: Int32
    swing: Float
    later_swing: Float
    """If another card is played first."""
    cost: Float


class CoreScores(Record):
    """What it would be worth to one Bakugan to aim at each place."""

    top: Int32
    """The top card that they were worked out for."""
    scored: Int32
    known: Int32
    """These two are sets of places: those that have a score, and those whose core had been turned up by then."""
    by_place: Annotated[Array[Float], CORES]


class Workspace(Record):
    """Only the first two fields are carried from one decision to the next, to save time."""

    has_notes: Flag
    """A learned player's notes are of this game."""
    core_scores: Annotated[Array[CoreScores], BAKUGAN]
    situation: Situation
    preview: Preview
    blank_preview: Preview
    previewed: Item
    candidates: Annotated[Array[Candidate], MOST_COMBINED]


class PolicyState(BasePolicyState):
    settings: Settings
    workspace: Workspace
