"""What a side remembers of the cards that it was shown. Only a redeal reads it."""

from simcore.compiler.jit import inlined, kernel
from simcore.games.bakugan.records.state import MOST_REMEMBERED, Public, Recollection, State
from simcore.games.bakugan.rules.reading import bit_of, owner_of


@inlined
def taken_since(public: Public, recollection: Recollection, owner: int) -> int:
    """How many of the remembered top cards have left the deck."""
    return max(0, min(recollection.top_count, recollection.deck_count - public.players[owner].deck_count))


@inlined
def outside_the_deck(public: Public, recollection: Recollection, owner: int) -> int:
    cards = recollection.outside
    for depth in range(taken_since(public, recollection, owner)):
        cards |= bit_of(recollection.top[depth])
    return cards


@kernel
def forget_order(state: State, owner: int) -> None:
    """Before a deck changes in any way but by losing its top card."""
    for side in range(2):
        _forget_top(state, side, owner)


@inlined
def _forget_top(state: State, side: int, owner: int) -> None:
    recollection = state.private[side].remembered[owner]
    recollection.outside, recollection.top_count = outside_the_deck(state.public, recollection, owner), 0


@kernel
def remember_top(state: State, side: int, owner: int, seen: int) -> None:
    """The side has just seen that many cards on top of the owner's deck. It keeps those that it knew beneath them."""
    recollection, size = state.private[side].remembered[owner], state.public.players[owner].deck_count
    known = max(seen, recollection.top_count - taken_since(state.public, recollection, owner))
    _forget_top(state, side, owner)
    recollection.deck_count, recollection.top_count = size, min(known, size, MOST_REMEMBERED)
    for depth in range(recollection.top_count):
        recollection.top[depth] = state.hidden.decks[owner][size - 1 - depth]


@inlined
def remember_glimpse(state: State, side: int) -> None:
    """As a look at the top of a deck ends: the cards that were put back in order, and those that were left."""
    owner, seen = state.public.glimpsed_deck, int(state.public.glimpse_start)
    deck, size = state.hidden.decks[owner], state.public.players[owner].deck_count
    while seen < size and state.private[side].glimpse & bit_of(deck[size - 1 - seen]):
        seen += 1
    remember_top(state, side, owner, seen)


@inlined
def note_return(state: State, card: int, secretly: bool) -> None:
    """Before a card goes into its deck. If it goes unseen, it may be any that the opponent had seen."""
    owner = owner_of(card)
    forget_order(state, owner)
    state.private[owner].remembered[owner].outside &= ~bit_of(card)
    state.private[1 - owner].remembered[owner].outside &= 0 if secretly else ~bit_of(card)
