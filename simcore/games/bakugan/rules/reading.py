"""Plain facts about a position, from its public part."""

from simcore.compiler.bits import contains, count, lowest
from simcore.compiler.jit import inlined
from simcore.contract.status import Outcome
from simcore.games.bakugan.records.state import (
    OWNER_SHIFT,
    SLOT_MASK,
    TEAM_SHIFT,
    TEAM_SIZE,
    Ask,
    Ending,
    Public,
    Stage,
)
from simcore.games.bakugan.records.tables import Tables
from simcore.games.bakugan.records.terms import ALL_FACTIONS, Trait


@inlined
def owner_of(card: int) -> int:
    return card >> OWNER_SHIFT


@inlined
def bit_of(card: int) -> int:
    """The set that holds this card alone."""
    return 1 << (card & SLOT_MASK)


@inlined
def first_card(cards: int, owner: int) -> int:
    return (owner << OWNER_SHIFT) + lowest(cards)


@inlined
def team_of(side: int) -> int:
    """A set of Bakugan."""
    return ((1 << TEAM_SIZE) - 1) << (side << TEAM_SHIFT)


@inlined
def attacks_of(side: int) -> int:
    return (side << TEAM_SHIFT) + TEAM_SIZE


@inlined
def is_before(public: Public, stage: Stage) -> bool:
    """The turn has yet to come to that stage."""
    return public.stage < stage


@inlined
def in_turn(first: int) -> tuple[int, int]:
    """Both sides, that one first."""
    return first, 1 - first


@inlined
def is_open(public: Public, bakugan: int) -> bool:
    return contains(public.open, bakugan)


@inlined
def controlled(public: Public, side: int, owner: int) -> int:
    """Those of the owner's Heroes and top cards that work for `side`."""
    player = public.players[owner]
    return player.live & ~player.stolen if owner == side else player.stolen


@inlined
def controller_of(public: Public, card: int) -> int:
    return owner_of(card) ^ (public.players[owner_of(card)].stolen & bit_of(card) != 0)


@inlined
def count_controlled(public: Public, side: int, first_s: int, second_s: int) -> int:
    """How many the side controls of a set of the first owner's cards and a set of the second's."""
    return count(controlled(public, side, 0) & first_s) + count(controlled(public, side, 1) & second_s)


@inlined
def has_trait(public: Public, tables: Tables, side: int, trait: Trait) -> bool:
    cards = tables.traits[trait]
    if not cards[0] | cards[1]:
        return False
    return controlled(public, side, 0) & cards[0] | controlled(public, side, 1) & cards[1] != 0


@inlined
def card_has(tables: Tables, card: int, trait: int) -> bool:
    return tables.traits[trait][owner_of(card)] & bit_of(card) != 0


@inlined
def factions_of(public: Public, tables: Tables, bakugan: int) -> int:
    top = public.top[bakugan]
    return ALL_FACTIONS if card_has(tables, top, Trait.ALL_FACTIONS) else tables.cards[top].faction


@inlined
def team_cores(public: Public, side: int) -> int:
    first = side << TEAM_SHIFT
    return public.held[first] | public.held[first + 1] | public.held[first + 2]


@inlined
def cores_of(public: Public, tables: Tables, bakugan: int) -> int:
    """The cores that count as attached to it (B10.5)."""
    shares = card_has(tables, public.top[bakugan], Trait.SHARES_CORES)
    return team_cores(public, bakugan >> TEAM_SHIFT) if shares else public.held[bakugan]


@inlined
def has_type_among(tables: Tables, places: int, types: int) -> bool:
    return places & tables.places_of_types[types] != 0


@inlined
def yield_of(public: Public, tables: Tables, side: int) -> int:
    """What one Energy card gives."""
    return 1 + has_trait(public, tables, side, Trait.DOUBLE_ENERGY)


@inlined
def energy_at_hand(public: Public, tables: Tables, side: int) -> int:
    return public.turn.sides[side].pool + public.players[side].charged * yield_of(public, tables, side)


@inlined
def ask(public: Public, question: Ask, side: int) -> None:
    public.ask, public.status.to_move = question, side


@inlined
def win(public: Public, side: int, ending: Ending) -> None:
    public.status.outcome, public.status.end = Outcome.FIRST_SIDE_WINS + side, ending
