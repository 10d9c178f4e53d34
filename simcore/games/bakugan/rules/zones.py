"""Moving cards between deck, hand, Energy, discard pile, batch and play."""

from simcore.compiler.bits import count, nth
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bakugan.records.log import EventKind, Log, note
from simcore.games.bakugan.records.state import Public, State
from simcore.games.bakugan.records.tables import Tables
from simcore.games.bakugan.records.terms import CardType, Trait, Trigger, Zone
from simcore.games.bakugan.rules.memory import forget_order, note_return
from simcore.games.bakugan.rules.reading import bit_of, card_has, first_card, owner_of
from simcore.games.bakugan.rules.triggers import fire, fire_own
from simcore.runtime.streams import Stream, below


@inlined
def take_top(state: State, side: int) -> int:
    """From a deck that is not empty."""
    state.public.players[side].deck_count -= 1
    return state.hidden.decks[side][state.public.players[side].deck_count]


@kernel
def shuffle(state: State, side: int, dice: Stream) -> None:
    forget_order(state, side)
    deck, state.public.players[side].known_bottom = state.hidden.decks[side], 0
    for place in range(1, state.public.players[side].deck_count):
        other = below(dice, place + 1)
        deck[place], deck[other] = deck[other], deck[place]


@inlined
def put_in_deck(state: State, card: int, on_top: bool, secretly: bool) -> None:
    deck, player = state.hidden.decks[owner_of(card)], state.public.players[owner_of(card)]
    note_return(state, card, secretly)
    place = player.deck_count
    while place and not on_top:
        deck[place] = deck[place - 1]
        place -= 1
    deck[place] = card
    player.known_bottom = 0 if on_top or secretly else min(player.known_bottom, player.deck_count) + 1
    player.deck_count += 1
    for place in range(player.known_bottom):
        player.bottom[place] = deck[place]


@inlined
def put_in_hand(state: State, card: int, shown: bool) -> None:
    state.private[owner_of(card)].hand |= bit_of(card)
    state.public.players[owner_of(card)].hand_count += 1
    state.public.players[owner_of(card)].shown |= bit_of(card) * shown


@kernel
def draw(state: State, side: int, cards: int, log: Log) -> int:
    """B8.1: a draw from an empty deck is skipped. Returns how many were drawn."""
    cards = max(0, min(cards, state.public.players[side].deck_count))
    for _ in range(cards):
        card = take_top(state, side)
        put_in_hand(state, card, False)
        state.private[side].uses.drawn |= bit_of(card)
        note(log, EventKind.DRAW, side, card, 0, 0)
    return cards


@inlined
def put_in_discards(public: Public, card: int) -> None:
    public.players[owner_of(card)].discards |= bit_of(card)
    public.players[owner_of(card)].discard_count += 1


@inlined
def discard_pile(state: State, side: int) -> int:
    return state.public.players[side].discards | state.private[side].face_down_discards


@inlined
def turn_discards_up(state: State, side: int) -> None:
    state.public.players[side].discards = discard_pile(state, side)
    state.private[side].face_down_discards = 0


@inlined
def take_from_hand(state: State, card: int, secretly: bool) -> None:
    """Once a card leaves unseen, the opponent knows only that those which it was shown are not in the deck."""
    player = state.public.players[owner_of(card)]
    state.private[1 - owner_of(card)].remembered[owner_of(card)].outside |= player.shown * secretly
    state.private[owner_of(card)].hand &= ~bit_of(card)
    player.hand_count -= 1
    player.shown = 0 if secretly else player.shown & ~bit_of(card)


@inlined
def _take_evo(public: Public, tables: Tables, card: int) -> None:
    bakugan, player = tables.cards[card].bakugan, public.players[owner_of(card)]
    player.evos &= ~bit_of(card)
    above = public.top[bakugan]
    if above == card:
        public.top[bakugan] = public.under[card]
        player.live = player.live & ~bit_of(card) | bit_of(public.under[card])
        return
    while public.under[above] != card:
        above = public.under[above]
    public.under[above] = public.under[card]


@inlined
def _take_from_batch(public: Public, card: int) -> bool:
    for place in range(public.batch_count):
        if public.batch[place].holds_card and public.batch[place].card == card:
            public.batch_count -= 1
            for above in range(place, public.batch_count):
                public.batch[above] = public.batch[above + 1]
            for attack in range(public.attack_count):
                public.attacks[attack].floor -= public.attacks[attack].floor > place
            return True
    return False


@inlined
def _take_from_deck(state: State, card: int) -> None:
    deck, player = state.hidden.decks[owner_of(card)], state.public.players[owner_of(card)]
    forget_order(state, owner_of(card))
    player.deck_count -= 1
    place, carried = player.deck_count, deck[player.deck_count]
    while carried != card:
        place -= 1
        deck[place], carried = carried, deck[place]


@kernel
def lift(state: State, tables: Tables, card: int, secretly: bool) -> None:
    """Takes a card from wherever it is, Energy aside."""
    public, owner, bit = state.public, owner_of(card), bit_of(card)
    player, private = public.players[owner], state.private[owner]
    if private.hand & bit:
        take_from_hand(state, card, secretly)
    elif discard_pile(state, owner) & bit:
        player.discards, private.face_down_discards = player.discards & ~bit, private.face_down_discards & ~bit
        player.discard_count -= 1
    elif player.heroes & bit:
        player.heroes, player.live, player.stolen = player.heroes & ~bit, player.live & ~bit, player.stolen & ~bit
    elif player.evos & bit:
        _take_evo(public, tables, card)
    elif not _take_from_batch(public, card):
        for place in range(public.frame_count):
            if public.frames[place].holds_card and public.frames[place].card == card:
                public.frames[place].holds_card, public.frames[place].home = False, Zone.NOWHERE
                return
        _take_from_deck(state, card)


@kernel
def discard(state: State, tables: Tables, card: int, log: Log) -> None:
    """From hand, setting off triggers."""
    public, side = state.public, owner_of(card)
    take_from_hand(state, card, False)
    put_in_discards(public, card)
    public.turn.sides[side].discarded |= bit_of(card)
    note(log, EventKind.DISCARD, side, card, 0, 0)
    fire_own(public, tables, Trigger.DISCARDED, card, side, Zone.DISCARDS)
    fire(public, tables, Trigger.DISCARD, side, NOBODY, card, 0)


@kernel
def put_in_energy(state: State, card: int, side: int, seen: bool, uncharged: bool, log: Log) -> None:
    """B5.4. `seen` says whether `side` knows which card it is."""
    player, private = state.public.players[side], state.private[side]
    if owner_of(card) != side:
        player.foreign_energy |= bit_of(card)
    elif seen:
        private.energy |= bit_of(card)
        private.uses.energized |= bit_of(card)
    else:
        state.hidden.unseen_energy[side] |= bit_of(card)
    player.energy += 1
    player.charged += not uncharged
    note(log, EventKind.ENERGIZE, side, card, player.energy, uncharged)


@kernel
def burn_energy(state: State, side: int, charged_first: bool, log: Log) -> None:
    """B5.5: destroys one Energy card of a side that has some."""
    player, this_turn = state.public.players[side], state.public.turn.sides[side]
    own = state.private[side].energy | state.hidden.unseen_energy[side]
    pick = below(state.hidden.chance, player.energy)
    if pick < count(own):
        card = first_card(1 << nth(own, pick), side)
        state.private[side].energy &= ~bit_of(card)
        state.hidden.unseen_energy[side] &= ~bit_of(card)
        player.shown_energy &= ~bit_of(card)
    else:
        card = first_card(1 << nth(player.foreign_energy, pick - count(own)), 1 - side)
        player.foreign_energy &= ~bit_of(card)
    player.energy -= 1
    player.charged = min(player.energy, max(0, player.charged - charged_first))
    this_turn.frozen = min(this_turn.frozen, player.energy - player.charged)
    put_in_discards(state.public, card)
    note(log, EventKind.BURN, side, card, player.energy, 0)


@inlined
def put_in_play(state: State, tables: Tables, card: int, side: int, log: Log) -> None:
    """B6.4: a Hero or an Evo that has resolved."""
    public = state.public
    player, bakugan = public.players[owner_of(card)], tables.cards[card].bakugan
    player.live |= bit_of(card)
    if tables.cards[card].type == CardType.HERO:
        player.heroes |= bit_of(card)
        note(log, EventKind.HERO, side, card, 0, 0)
    else:
        player.evos |= bit_of(card)
        player.live &= ~bit_of(public.top[bakugan])
        public.turn.sides[side].evolved |= bit_of(card)
        public.under[card], public.top[bakugan] = public.top[bakugan], card
        note(log, EventKind.EVOLVE, side, card, 0, public.under[card])
    if card_has(tables, card, Trait.READS_DISCARDS):
        turn_discards_up(state, side)
