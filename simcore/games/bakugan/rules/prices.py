"""B5: what a card costs, paying for it, and which cards can be played."""

from simcore.compiler.bits import without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bakugan.records.state import Private, Public
from simcore.games.bakugan.records.tables import DEAREST_LISTED, Tables
from simcore.games.bakugan.records.terms import CardType, Mode, Op, Trait
from simcore.games.bakugan.rules.reading import (
    bit_of,
    controlled,
    energy_at_hand,
    first_card,
    has_trait,
    owner_of,
    yield_of,
)
from simcore.games.bakugan.rules.selections import allows, is_attacked
from simcore.games.bakugan.rules.standing import count_standing, next_in_force, says


@kernel
def _changed_terms(public: Public, tables: Tables, card: int, side: int) -> tuple[int, int, int]:
    printed, this_turn, active = tables.cards[card], public.turn.sides[side], public.players[side].active
    cost = 0 if this_turn.free_evos and printed.type == CardType.EVO else printed.cost
    changes, discards = -this_turn.next_discount, 0
    if printed.type == CardType.FLIP and is_attacked(public, side):
        changes += public.attacks[public.attack_count - 1].frost
    subject = active if printed.bakugan == NOBODY else printed.bakugan
    index = next_in_force(public, tables, printed.price, side, subject)
    while tables.steps[index].op != Op.END:
        step = tables.steps[index]
        if step.op == Op.DISCOUNT:
            changes -= step.amount * count_standing(public, tables, step, side, subject)
        elif step.op == Op.FREE:
            cost = 0
        else:
            discards = step.amount
        index = next_in_force(public, tables, index + 1, side, subject)
    for owner in range(2):
        cards = controlled(public, side, owner) & tables.traits[Trait.DISCOUNTS][owner]
        while cards:
            changes -= says(public, tables, first_card(cards, owner), Op.DISCOUNT, card)
            cards = without_lowest(cards)
    return cost, changes, discards


@inlined
def _has_discounts(public: Public, tables: Tables, side: int) -> bool:
    this_turn = public.turn.sides[side]
    return this_turn.free_evos or this_turn.next_discount != 0 or has_trait(public, tables, side, Trait.DISCOUNTS)


@inlined
def terms_of(public: Public, tables: Tables, card: int, side: int) -> tuple[int, int, int]:
    """Its cost, the sum of the changes to that, and the discards that would make it free (0 if none would)."""
    printed = tables.cards[card]
    if not printed.price and printed.type != CardType.FLIP and not _has_discounts(public, tables, side):
        return int(printed.cost), 0, 0
    return _changed_terms(public, tables, card, side)


@inlined
def price_of(public: Public, tables: Tables, card: int, side: int) -> int:
    """Without discarding, and with an X of 0."""
    cost, changes, _ = terms_of(public, tables, card, side)
    return max(0, cost + changes)


@kernel
def can_play(public: Public, tables: Tables, card: int, side: int, free: bool, from_hand: bool) -> bool:
    if tables.cards[card].type == CardType.EVO and tables.cards[card].bakugan == NOBODY:
        return False
    if tables.barred[owner_of(card)] & bit_of(card):
        return False
    cost, changes, discards = terms_of(public, tables, card, side)
    if free or 0 < discards <= public.players[side].hand_count - from_hand:
        cost = 0
    if cost + changes > energy_at_hand(public, tables, side):
        return False
    return allows(public, tables, card, side, Mode.FIRST) or allows(public, tables, card, side, Mode.SECOND)


@inlined
def within_reach(public: Public, private: Private, tables: Tables, side: int) -> int:
    """The side's hand, and the cards that it can play as though they were in it."""
    pile = public.players[side].discards | private.face_down_discards
    return private.hand | pile & tables.traits[Trait.PLAYABLE_FROM_DISCARDS][side]


@inlined
def sorted_for_priority(public: Public, private: Private, tables: Tables, side: int) -> tuple[int, int]:
    """The cards that can surely be played with priority, and those that need a closer look."""
    cards = within_reach(public, private, tables, side)
    energy = energy_at_hand(public, tables, side)
    if energy > DEAREST_LISTED or _has_discounts(public, tables, side):
        return 0, cards & (tables.plain[side] | tables.particular[side])
    affordable = cards & tables.costing_at_most[energy][side]
    return affordable & tables.plain[side], affordable & tables.particular[side]


@inlined
def pay(public: Public, tables: Tables, side: int, price: int) -> None:
    """B5.1: from the pool, and then by tapping the fewest cards."""
    this_turn, player = public.turn.sides[side], public.players[side]
    if price > this_turn.pool:
        each = yield_of(public, tables, side)
        tapped = (price - this_turn.pool + each - 1) // each
        player.charged -= tapped
        this_turn.pool += tapped * each
    this_turn.pool -= price
    player.tally.energy_spent += price
