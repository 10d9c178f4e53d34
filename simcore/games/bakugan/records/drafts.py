"""A match before it is assembled: compiled cards, and decks that name them by their places."""

from typing import Annotated

from simcore.contract.kernel import CompiledCard
from simcore.contract.records import Array, Flag, Int8, Int32, Int64, Record
from simcore.games.bakugan.records.state import CORES_A_SIDE, LARGEST_DECK, TEAM_SIZE
from simcore.games.bakugan.records.tables import Card, Core, Options, Potential, Step, Yields

SLOTS = LARGEST_DECK + TEAM_SIZE
NAMES = 4
ANY_NAME = 0


class LibraryCard(CompiledCard):
    printed: Card
    """Its clauses start at 1, as if it were the only card."""
    core: Core
    potential: Potential
    yields: Yields
    identity: Int64
    """A digest of its id."""
    names: Annotated[Array[Int64], NAMES]
    """Digests of the names by which a step can ask for it."""
    traits: Int64
    """A set, like the next five."""
    triggers: Int64
    listened: Int64
    roles: Int64
    themes: Int64
    wanted_cores: Int64
    is_plain: Flag
    has_price: Flag
    is_response: Flag
    copies_discards: Flag
    changes_itself: Flag
    """Its continuous text does, as for the next two."""
    changes_team: Flag
    changes_attacks: Flag


class LibraryStep(Record):
    step: Step
    """Its jump counts from the start of its card."""
    is_filtered: Flag
    """Otherwise it takes any card. The filter's costs are in the step."""
    takes_any_x: Flag
    factions: Int8
    types: Int64
    """These two are sets, and an empty one asks for nothing."""
    name: Int64


class DeckDraft(Record):
    cards: Annotated[Array[Int32], SLOTS]
    """By slot, like the next two. NOBODY for an empty one."""
    ranks: Annotated[Array[Int32], SLOTS]
    places: Annotated[Array[Int32], SLOTS]
    """In the team: of a Character, or of the one that an Evo fits. Otherwise NOBODY."""
    cores: Annotated[Array[Int32], CORES_A_SIDE]


class Draft(Record):
    options: Options
    lists: Annotated[Array[DeckDraft], 2]
