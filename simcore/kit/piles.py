"""Piles of cards in the kernel, and the count that lets a redeal deal what a side has not seen.

Everybody knows which cards are out of sight, and whose they were when they went there. That is kept in the public
part. A card carries that origin for as long as it stays out of sight, so a secret move changes nothing that is public
but the piles' sizes.
"""

from enum import IntEnum
from typing import Annotated, Any

from simcore.compiler.jit import for_any_types
from simcore.contract.records import Array, Int16, Record
from simcore.contract.status import Outcome
from simcore.errors import KernelError
from simcore.kit.endings import Ending, end
from simcore.runtime.streams import below

MOST_IN_A_PILE = 400
NO_CARD = 0
ENTRY_BITS = 13
ENTRY = (1 << ENTRY_BITS) - 1
"""A card is its entry in the tables' pool, with its `Owner` above that while it is out of sight."""
OWNER_BITS = 2
OWNER = (1 << OWNER_BITS) - 1
"""A pile is its `Owner`, with its number above that. The public piles come first, then the hidden, then the private."""
_TOO_MANY = f"a pile holds at most {MOST_IN_A_PILE} cards"
NO_SUCH_PLACE = "the pile has no card at that place"
_MOST_DROPPED = 10_000


class Owner(IntEnum):
    FIRST = 1
    SECOND = 2
    SHARED = 3


OWNERS = len(Owner)


class Pile(Record):
    count: Int16
    cards: Annotated[Array[Int16], MOST_IN_A_PILE]
    """The top one is last. Those after it are 0, so that equal piles have equal bytes."""


@for_any_types
def pile_numbered(state: Any, number: int) -> Any:
    place = number - len(state.public.piles)
    if place < 0:
        return state.public.piles[number]
    if place < len(state.hidden.piles):
        return state.hidden.piles[place]
    place, each = place - len(state.hidden.piles), len(state.private[0].piles)
    return state.private[0].piles[place] if place < each else state.private[1].piles[place - each]


@for_any_types
def pile_at(state: Any, pile: int) -> Any:
    return pile_numbered(state, pile >> OWNER_BITS)


@for_any_types
def _count(public: Any, number: int, card: int, change: int) -> None:
    """For a card in a secret pile."""
    origin = (card >> ENTRY_BITS) - 1
    public.sizes[number - len(public.piles), origin] += change
    public.unseen[origin, card & ENTRY] += change


@for_any_types
def _entering(public: Any, pile: int, card: int) -> int:
    if card == NO_CARD:
        raise KernelError("there is no card to put there")
    if pile >> OWNER_BITS < len(public.piles):
        return card & ENTRY
    card = card if card > ENTRY else card | (pile & OWNER) << ENTRY_BITS
    _count(public, pile >> OWNER_BITS, card, 1)
    return card


@for_any_types
def _overflow(state: Any) -> None:
    """A game that runs away times out, and so stops no study. In the first turn, or in a loop, it is a fault."""
    state.hidden.dropped += 1
    if state.public.status.turn <= 1 or state.hidden.dropped > _MOST_DROPPED:
        raise KernelError(_TOO_MANY)
    end(state.public.status, Outcome.TIMEOUT.value, Ending.PILE_LIMIT)


@for_any_types
def append(state: Any, pile: int, card: int) -> None:
    held = pile_at(state, pile)
    if held.count == MOST_IN_A_PILE:
        _overflow(state)
    else:
        held.cards[held.count] = _entering(state.public, pile, card)
        held.count += 1


@for_any_types
def insert(state: Any, pile: int, position: int, card: int) -> None:
    held = pile_at(state, pile)
    last = int(held.count)
    append(state, pile, card)
    if last == MOST_IN_A_PILE:
        return
    card, position = int(held.cards[last]), max(0, position + last) if position < 0 else min(position, last)
    for place in range(last, position, -1):
        held.cards[place] = held.cards[place - 1]
    held.cards[position] = card


@for_any_types
def pop(state: Any, pile: int, position: int) -> int:
    held = pile_at(state, pile)
    last = int(held.count) - 1
    if last < 0:
        raise KernelError("a card is taken from an empty pile")
    position += (last + 1) * (position < 0)
    if not 0 <= position <= last:
        raise KernelError(NO_SUCH_PLACE)
    card = int(held.cards[position])
    for place in range(position, last):
        held.cards[place] = held.cards[place + 1]
    held.cards[last], held.count = NO_CARD, last
    if card > ENTRY:
        _count(state.public, pile >> OWNER_BITS, card, -1)
    return card


@for_any_types
def identity(tables: Any, card: int) -> int:
    return int(tables.pool[card & ENTRY].identity)


@for_any_types
def place_of(held: Any, tables: Any, card: int) -> int:
    wanted = identity(tables, card)
    for place in range(held.count):
        if identity(tables, int(held.cards[place])) == wanted:
            return place
    raise KernelError("that card is not in the pile")


@for_any_types
def copies_in(held: Any, tables: Any, card: int) -> int:
    wanted, copies = identity(tables, card), 0
    for place in range(held.count):
        copies += identity(tables, int(held.cards[place])) == wanted
    return copies


@for_any_types
def clear(state: Any, pile: int) -> None:
    for _ in range(pile_at(state, pile).count):
        pop(state, pile, -1)


@for_any_types
def draw(state: Any, pile: int, source: int, count: int) -> int:
    drawn = max(0, min(count, int(pile_at(state, source).count)))
    for _ in range(drawn):
        append(state, pile, pop(state, source, -1))
    return drawn


@for_any_types
def move_all(state: Any, pile: int, target: int) -> None:
    if pile != target:
        held = pile_at(state, pile)
        for place in range(held.count):
            append(state, target, int(held.cards[place]))
        clear(state, pile)


@for_any_types
def shuffle(state: Any, held: Any) -> None:
    for place in range(1, held.count):
        other = below(state.hidden.dice, place + 1)
        held.cards[place], held.cards[other] = held.cards[other], held.cards[place]


@for_any_types
def _count_pile(state: Any, number: int, change: int) -> None:
    held = pile_numbered(state, number)
    for place in range(held.count):
        _count(state.public, number, int(held.cards[place]), change)


@for_any_types
def _deal_one(state: Any, card: int, slots: int) -> None:
    """To one of the places that are still open for cards of its origin."""
    public, origin, secret = state.public, (card >> ENTRY_BITS) - 1, 0
    slot = below(state.hidden.dice, slots)
    while slot >= public.sizes[secret, origin]:
        slot, secret = slot - int(public.sizes[secret, origin]), secret + 1
    held = pile_numbered(state, len(public.piles) + secret)
    held.cards[held.count] = card
    held.count += 1
    _count(public, len(public.piles) + secret, card, -1)


@for_any_types
def deal_unseen(state: Any, side: int) -> None:
    """Fills the secret piles that are not that side's. The public counts run down meanwhile, and are then put back."""
    public, each = state.public, len(state.private[0].piles)
    secret = range(len(public.piles), len(public.piles) + len(public.sizes))
    first_own = secret.start + len(state.hidden.piles) + side * each
    for number in secret:
        held = pile_numbered(state, number)
        if first_own <= number < first_own + each:
            _count_pile(state, number, -1)
        else:
            for place in range(held.count):
                held.cards[place] = NO_CARD
            held.count = 0
    for origin in range(OWNERS):
        slots = 0
        for place in range(len(public.sizes)):
            slots += int(public.sizes[place, origin])
        entry = 0
        while slots:
            if public.unseen[origin, entry]:
                _deal_one(state, entry | (origin + 1) << ENTRY_BITS, slots)
                slots -= 1
            else:
                entry += 1
    for number in secret:
        _count_pile(state, number, 1)
        if not first_own <= number < first_own + each:
            shuffle(state, pile_numbered(state, number))
