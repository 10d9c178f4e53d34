"""A whole state from what one side can see."""

from simcore.compiler.addresses import clear_record
from simcore.compiler.bits import contains, count, lowest, nth
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bakugan.records.state import CORES_A_SIDE, Ask, Luck, Private, Public, Recollection, RollStage, State
from simcore.games.bakugan.records.tables import Tables
from simcore.games.bakugan.records.terms import Zone
from simcore.games.bakugan.rules.flow import mix_cores
from simcore.games.bakugan.rules.memory import outside_the_deck, taken_since
from simcore.games.bakugan.rules.reading import bit_of, first_card, owner_of
from simcore.games.bakugan.rules.turn import open_streams
from simcore.runtime.streams import Stream, below, open_stream


@inlined
def _some_of(cards: int, number: int, dice: Stream) -> int:
    chosen = 0
    for _ in range(number):
        chosen |= 1 << nth(cards & ~chosen, below(dice, count(cards & ~chosen)))
    return chosen


@kernel
def out_of_sight(public: Public, tables: Tables, owner: int) -> int:
    """The owner's cards that the public part does not place."""
    player = public.players[owner]
    placed = player.shown | player.discards | player.heroes | player.evos | public.players[1 - owner].foreign_energy
    placed |= player.shown_energy
    for place in range(min(player.known_bottom, player.deck_count)):
        placed |= bit_of(player.bottom[place])
    for place in range(public.batch_count + public.frame_count):
        item = public.batch[place] if place < public.batch_count else public.frames[place - public.batch_count]
        placed |= bit_of(item.card) * (item.holds_card and owner_of(item.card) == owner)
    return tables.decks[owner] & ~placed


@inlined
def _still_on_top(public: Public, recollection: Recollection, owner: int, cards: int) -> int:
    """Those of the cards that the side remembers on top of the deck. While somebody looks at it, they may move."""
    top = 0
    for depth in range(taken_since(public, recollection, owner), recollection.top_count):
        top |= bit_of(recollection.top[depth])
    return top & cards * (public.glimpsed_deck != owner)


@kernel
def _left_for_the_deck(public: Public, private: Private, owner: int, cards: int, glimpse: int, dice: Stream) -> int:
    """Of cards that are out of sight: all of them if the side remembers none, and else a deckful that fits that."""
    recollection, player = private.remembered[owner], public.players[owner]
    top, outside = (
        _still_on_top(public, recollection, owner, cards),
        outside_the_deck(public, recollection, owner) & cards,
    )
    if not top | outside:
        return cards
    room = player.deck_count - min(player.known_bottom, player.deck_count) - count(glimpse)
    return top | _some_of(cards & ~(top | outside), room - count(top), dice)


@kernel
def _deal_deck(state: State, private: Private, owner: int, cards: int, glimpse: int, dice: Stream) -> int:
    """`cards` are out of sight and not glimpsed. Returns those that the deck does not need."""
    public, size = state.public, state.public.players[owner].deck_count
    known, recollection = min(public.players[owner].known_bottom, size), private.remembered[owner]
    top, taken = _still_on_top(public, recollection, owner, cards), taken_since(public, recollection, owner)
    for place in range(known):
        state.hidden.decks[owner][place] = public.players[owner].bottom[place]
    for depth in range(size - known):
        if top:
            card = recollection.top[taken + depth]
        else:
            pool = glimpse if glimpse and depth >= public.glimpse_start else cards
            card = first_card(1 << nth(pool, below(dice, count(pool))), owner)
        state.hidden.decks[owner][size - 1 - depth] = card
        cards, glimpse, top = cards & ~bit_of(card), glimpse & ~bit_of(card), top & ~bit_of(card)
    return cards


@inlined
def _deal_cores(state: State, tables: Tables, side: int, dice: Stream) -> None:
    known, first = state.public.known_cores, side * CORES_A_SIDE
    unknown = ((1 << CORES_A_SIDE) - 1) << first
    for place in range(first, first + CORES_A_SIDE):
        unknown &= ~(1 << known[place]) if known[place] != NOBODY else -1
    # Places and cores are both in order of type, so those that are left match up.
    for place in range(CORES_A_SIDE):
        core = known[first + place] if known[first + place] != NOBODY else lowest(unknown)
        state.private[side].cores[place] = core
        unknown &= ~(1 << core)
    mix_cores(state, tables, side, dice)


@inlined
def _deal_choices(state: State, tables: Tables, opponent: Private, dice: Stream) -> None:
    """What the opponent has aimed at, turned up or is looking at."""
    public, roll, side = state.public, state.public.roll, opponent.side
    is_deciding = public.status.to_move == side
    opponent.aim = opponent.flip = NOBODY
    has_aimed = roll.stage == RollStage.THROW and not is_deciding and side == public.starter
    if has_aimed and contains(roll.rollers, side):
        opponent.aim = lowest(_some_of(public.field, 1, dice))
    if public.ask == Ask.FLIP and is_deciding:
        opponent.flip = public.attacks[public.attack_count - 1].flip
    if public.ask == Ask.CARD and is_deciding and public.glimpsed_deck != NOBODY:
        item, size = public.frames[public.frame_count - 1], public.players[public.glimpsed_deck].deck_count
        step = tables.steps[item.step]
        end = size if step.zone == Zone.DECK else min(size, public.glimpse_start + step.depth - item.taken)
        for depth in range(public.glimpse_start, end):
            opponent.glimpse |= bit_of(state.hidden.decks[public.glimpsed_deck][size - 1 - depth])


@kernel
def redeal(public: Public, private: Private, side: int, tables: Tables, luck: int, state: State) -> None:
    state.public = public
    state.private[side] = private
    enemy, dice = 1 - side, state.hidden.chance
    opponent, player = state.private[enemy], public.players[enemy]
    state.hidden.luck = luck
    open_stream(dice, luck, Luck.REDEAL, 0)

    glimpse = private.glimpse * (public.glimpsed_deck == side)
    own = out_of_sight(public, tables, side) & ~(private.hand | private.energy | private.face_down_discards | glimpse)
    for_deck = _left_for_the_deck(public, private, side, own, glimpse, dice)
    state.hidden.unseen_energy[side] = own & ~for_deck | _deal_deck(state, private, side, for_deck, glimpse, dice)

    glimpse = private.glimpse * (public.glimpsed_deck == enemy)
    cards = out_of_sight(public, tables, enemy) & ~glimpse
    opponent.side, opponent.energy, opponent.glimpse = enemy, player.shown_energy, 0
    opponent.uses.drawn = opponent.uses.playable = opponent.uses.played = opponent.uses.energized = 0
    clear_record(opponent.remembered[side])
    clear_record(opponent.remembered[enemy])
    for_deck = _left_for_the_deck(public, private, enemy, cards, glimpse, dice)
    held = cards & ~for_deck or cards
    opponent.hand = player.shown | _some_of(held, player.hand_count - count(player.shown), dice)
    opponent.face_down_discards = _some_of(held & ~opponent.hand, player.discard_count - count(player.discards), dice)
    cards &= ~(opponent.hand | opponent.face_down_discards)
    state.hidden.unseen_energy[enemy] = cards & ~for_deck | _deal_deck(
        state, private, enemy, cards & for_deck, glimpse, dice
    )
    _deal_cores(state, tables, enemy, dice)
    _deal_choices(state, tables, opponent, dice)
    open_streams(state)
