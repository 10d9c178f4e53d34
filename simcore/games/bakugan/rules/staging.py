"""Puts a given hand into a game under way, and makes one energy choice with it."""

from simcore.compiler.bits import only_lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY, Outcome
from simcore.games.bakugan.records.log import Log
from simcore.games.bakugan.records.state import Ending, State
from simcore.games.bakugan.records.tables import Tables
from simcore.games.bakugan.rules.reading import bit_of, first_card
from simcore.games.bakugan.rules.zones import (
    lift,
    put_in_deck,
    put_in_discards,
    put_in_energy,
    put_in_hand,
    shuffle,
    take_from_hand,
    take_top,
)


@inlined
def _copies_to_hold(state: State, tables: Tables, side: int) -> int:
    """From the hand and the deck, or 0 if too many have gone elsewhere."""
    left, wanted, held = state.private[side].hand, state.hidden.staging.hand, 0
    for place in range(state.public.players[side].deck_count):
        left |= bit_of(state.hidden.decks[side][place])
    while wanted:
        copies = left & ~held & tables.cards[first_card(wanted, side)].copies
        if not copies:
            return 0
        held, wanted = held | only_lowest(copies), without_lowest(wanted)
    return held


@inlined
def _exchange_hand(state: State, tables: Tables, side: int, held: int) -> None:
    """A smaller hand must not make a larger deck, which would be life for nothing."""
    player = state.public.players[side]
    size, spare, missing = player.deck_count, state.private[side].hand & ~held, held & ~state.private[side].hand
    while missing:
        lift(state, tables, first_card(missing, side), True)
        put_in_hand(state, first_card(missing, side), False)
        missing = without_lowest(missing)
    while spare:
        take_from_hand(state, first_card(spare, side), True)
        put_in_deck(state, first_card(spare, side), True, True)
        spare = without_lowest(spare)
    shuffle(state, side, state.hidden.shuffles[side])
    while player.deck_count > size:
        put_in_discards(state.public, take_top(state, side))


@kernel
def stage_position(state: State, tables: Tables, side: int, log: Log) -> bool:
    """Returns whether this was the moment. A game that cannot come to it ends, still void."""
    public, staging = state.public, state.hidden.staging
    if not staging.hand or side != staging.side or public.players[side].energy < staging.energy:
        return False
    held = _copies_to_hold(state, tables, side)
    if not held or public.players[side].energy > staging.energy:
        public.status.outcome, public.status.end = Outcome.TIMEOUT, Ending.TURN_LIMIT
        return True
    public.status.is_void = False
    _exchange_hand(state, tables, side, held)
    if staging.choice != NOBODY:
        card = first_card(held & tables.cards[staging.choice].copies, side)
        public.turn.sides[side].energized = True
        take_from_hand(state, card, True)
        put_in_energy(state, card, side, True, False, log)
    return True
