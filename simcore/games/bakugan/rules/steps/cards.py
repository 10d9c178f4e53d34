"""The steps that take cards from a zone, one at a time."""

from simcore.compiler.bits import without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bakugan.records.log import EventKind, Log, note
from simcore.games.bakugan.records.state import UNBEGUN, Ask, Item, State
from simcore.games.bakugan.records.tables import Step, Tables
from simcore.games.bakugan.records.terms import EVERY, Op, Who, Zone
from simcore.games.bakugan.rules.counters import amount_for, subject_of
from simcore.games.bakugan.rules.memory import forget_order, remember_glimpse
from simcore.games.bakugan.rules.playing import begin_copy, begin_play
from simcore.games.bakugan.rules.prices import can_play, within_reach
from simcore.games.bakugan.rules.reading import ask, bit_of, controller_of, first_card, owner_of
from simcore.games.bakugan.rules.selections import cards_on_table
from simcore.games.bakugan.rules.zones import (
    discard,
    discard_pile,
    lift,
    put_in_deck,
    put_in_discards,
    put_in_energy,
    put_in_hand,
    shuffle,
)


@inlined
def _is_at_home(state: State, item: Item) -> bool:
    owner = owner_of(item.card)
    if item.home == Zone.PLAY:
        return (state.public.players[owner].heroes | state.public.players[owner].evos) & bit_of(item.card) != 0
    if item.home == Zone.DISCARDS:
        return state.public.players[owner].discards & bit_of(item.card) != 0
    return item.home == Zone.BATCH


@inlined
def _in_zone(state: State, tables: Tables, step: Step, item: Item, owner: int) -> int:
    public, zone, own = state.public, step.zone, owner == item.actor
    if zone == Zone.HAND and own and step.op == Op.PLAY:
        return within_reach(public, state.private[owner], tables, owner)
    if zone == Zone.HAND or zone == Zone.ENEMY_HAND:
        return state.private[owner].hand * (own == (zone == Zone.HAND))
    if zone == Zone.DISCARDS:
        return discard_pile(state, owner) * own
    if zone == Zone.DISCARDED:
        return public.turn.sides[owner].discarded
    if zone == Zone.THIS:
        return bit_of(item.card) * (owner_of(item.card) == owner and _is_at_home(state, item))
    if zone == Zone.IT:
        return bit_of(item.last_card) * (owner_of(item.last_card) == owner)
    if zone == Zone.PLAY or zone == Zone.BATCH:
        cards = cards_on_table(public, tables, step, item.side, item.card, owner)
        if step.who == Who.CARD:
            cards &= bit_of(item.chosen[step.slot]) * (owner_of(item.chosen[step.slot]) == owner)
        return cards
    return state.private[item.actor].glimpse * (public.glimpsed_deck == owner)


@kernel
def takeable(state: State, tables: Tables, step: Step, item: Item, owner: int) -> int:
    """The owner's cards that the step could take next."""
    public, cards = state.public, _in_zone(state, tables, step, item, owner) & step.cards[owner]
    rest = cards if step.op == Op.PLAY else 0
    while rest:
        card = first_card(rest, owner)
        rest = without_lowest(rest)
        is_for_it = not step.for_it or tables.cards[card].bakugan == subject_of(public, item)
        if not (is_for_it and can_play(public, tables, card, item.actor, True, False)):
            cards ^= bit_of(card)
    return cards


@inlined
def _look(state: State, step: Step, side: int, log: Log) -> None:
    public = state.public
    if step.zone == Zone.ENEMY_HAND:
        public.players[1 - side].shown = state.private[1 - side].hand
    elif step.zone == Zone.DECK or step.zone == Zone.TOP or step.zone == Zone.ENEMY_TOP:
        owner = side ^ (step.zone == Zone.ENEMY_TOP)
        public.glimpsed_deck, public.glimpse_start, size = owner, 0, public.players[owner].deck_count
        # The cards looked at may move, so they no longer count as known to lie at the bottom.
        public.players[owner].known_bottom = min(public.players[owner].known_bottom, max(0, size - step.depth))
        public.players[owner].known_bottom *= step.zone != Zone.DECK
        for place in range(size if step.zone == Zone.DECK else min(step.depth, size)):
            card = state.hidden.decks[owner][size - 1 - place]
            state.private[side].glimpse |= bit_of(card)
            if step.zone != Zone.DECK:
                note(log, EventKind.REVEAL, side, card, 0, 0)


@inlined
def _put_next_on_top(state: State, card: int) -> None:
    """Below those that have been put back already."""
    public, deck = state.public, state.hidden.decks[owner_of(card)]
    forget_order(state, owner_of(card))
    target = public.players[owner_of(card)].deck_count - 1 - public.glimpse_start
    place = target
    while deck[place] != card:
        place -= 1
    deck[place], deck[target] = deck[target], card
    public.glimpse_start += 1


@kernel
def take_card(state: State, tables: Tables, step: Step, item: Item, card: int, log: Log) -> None:
    public, op, side = state.public, step.op, item.actor
    is_unseen = step.zone == Zone.HAND or state.private[owner_of(card)].face_down_discards & bit_of(card) != 0
    is_secret = op == Op.SEARCH or op == Op.REORDER or (is_unseen and op in (Op.ENERGIZE, Op.SHUFFLE, Op.BOTTOM))
    item.left, item.taken, item.last_card = item.left - 1, item.taken + 1, NOBODY if is_secret else card
    if op == Op.COPY:
        begin_copy(public, tables, card, item)
        return
    if public.glimpsed_deck == owner_of(card):
        state.private[side].glimpse &= ~bit_of(card)
    if op == Op.PLAY:
        begin_play(state, tables, card, side, True)
    elif op == Op.DISCARD:
        discard(state, tables, card, log)
    elif op == Op.ENERGIZE:
        side = controller_of(public, card) if step.zone == Zone.PLAY else side
        lift(state, tables, card, True)
        put_in_energy(state, card, side, True, step.uncharged, log)
        public.players[side].shown_energy |= bit_of(card) * (owner_of(card) == side and not is_secret)
    elif op == Op.CONTROL:
        player = public.players[owner_of(card)]
        player.stolen = player.stolen & ~bit_of(card) | bit_of(card) * (owner_of(card) != side)
        note(log, EventKind.CONTROL, side, card, 0, 0)
    elif op == Op.REORDER:
        _put_next_on_top(state, card)
        note(log, EventKind.REORDER, side, card, public.glimpse_start, 0)
    else:
        lift(state, tables, card, is_secret)
        if op == Op.SHUFFLE or op == Op.BOTTOM:
            put_in_deck(state, card, op == Op.SHUFFLE, is_secret)
            note(log, EventKind.SHUFFLE if op == Op.SHUFFLE else EventKind.BOTTOM, owner_of(card), card, 0, 0)
        elif op == Op.SEARCH or op == Op.RETURN:
            # A search for any card at all shows nothing, since there is nothing to prove.
            put_in_hand(state, card, op == Op.RETURN or step.cards[side] != -1)
            note(log, EventKind.SEARCH if op == Op.SEARCH else EventKind.RETURN, owner_of(card), card, 0, 0)
        else:
            put_in_discards(public, card)
            note(log, EventKind.NEGATE if op == Op.NEGATE else EventKind.DESTROY, side, card, 0, 0)


@inlined
def _is_a_choice(step: Step) -> bool:
    if step.optional or step.op == Op.REORDER:
        return True
    return step.takes_from_pile and step.amount != EVERY


@kernel
def run_card_step(state: State, tables: Tables, step: Step, item: Item, log: Log) -> bool:
    """Returns whether the step is over. If not, it has asked for a card or begun to play one."""
    public, frames = state.public, state.public.frame_count
    if item.left == UNBEGUN:
        item.left, item.taken = max(0, min(amount_for(public, tables, step, item), EVERY)), 0
        _look(state, step, item.actor, log)
    while item.left:
        first_s, second_s = takeable(state, tables, step, item, 0), takeable(state, tables, step, item, 1)
        if not first_s | second_s:
            break
        if _is_a_choice(step):
            ask(public, Ask.CARD, item.actor)
            return False
        take_card(state, tables, step, item, first_card(first_s, 0) if first_s else first_card(second_s, 1), log)
        if public.frame_count != frames:
            return False
    if step.op == Op.SEARCH or (step.op == Op.SHUFFLE and item.taken):
        shuffle(state, item.actor, state.hidden.shuffles[item.actor])
    elif public.glimpsed_deck != NOBODY and step.zone != Zone.DECK:
        remember_glimpse(state, item.actor)
    item.done = item.taken > 0 and (step.optional or step.amount == EVERY or not item.left)
    item.left, public.glimpsed_deck, state.private[item.actor].glimpse = UNBEGUN, NOBODY, 0
    return True
