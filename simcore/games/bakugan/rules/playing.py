"""B6.1 and B6.2: from picking a card, through its choices, onto the batch."""

from simcore.compiler.bits import contains, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bakugan.records.log import EventKind, Log, note
from simcore.games.bakugan.records.state import UNBEGUN, UNCHOSEN, Ask, Item, Origin, Progress, Public, State
from simcore.games.bakugan.records.tables import Step, Tables
from simcore.games.bakugan.records.terms import CardType, Op, Trigger, Who, Zone
from simcore.games.bakugan.rules.counters import subject_of
from simcore.games.bakugan.rules.prices import pay, terms_of
from simcore.games.bakugan.rules.reading import ask, bit_of, owner_of, team_of
from simcore.games.bakugan.rules.selections import can_select, next_announced, selectable
from simcore.games.bakugan.rules.standing import named_bakugan
from simcore.games.bakugan.rules.triggers import fire, fire_own, push_frame, push_item
from simcore.games.bakugan.rules.zones import lift


@kernel
def begin_play(state: State, tables: Tables, card: int, side: int, free: bool) -> None:
    lift(state, tables, card, False)
    item = push_frame(state.public, tables.blank_item)
    item.origin, item.progress, item.card, item.side, item.actor = Origin.CARD, Progress.PAYMENT, card, side, side
    item.holds_card, item.free, item.own_plays = True, free, 1
    # A card taken from the opponent's hand ends in their discard pile, whatever it says.
    item.home = Zone.BATCH if owner_of(card) == side else Zone.NOWHERE
    item.bakugan, item.step = tables.cards[card].bakugan, tables.cards[card].resolution
    item.earlier_plays = state.public.turn.sides[side].played


@inlined
def begin_copy(public: Public, tables: Tables, card: int, source: Item) -> None:
    item = push_frame(public, tables.blank_item)
    item.origin, item.progress, item.card = Origin.COPY, Progress.SELECTIONS, card
    item.side, item.actor, item.step = source.actor, source.actor, tables.cards[card].resolution
    # A copy of the card just played stands in that card's place, for Flow.
    stands_in = source.origin == Origin.TRIGGER and source.own_plays
    item.own_plays = stands_in
    item.earlier_plays = source.earlier_plays if stands_in else public.turn.sides[item.side].played


@inlined
def select(item: Item, step: Step, value: int) -> None:
    item.chosen[step.slot] = value
    if item.bakugan == NOBODY and step.selects_bakugan:
        item.bakugan = value


@kernel
def settle_selection(public: Public, tables: Tables, step: Step, item: Item) -> bool:
    """Makes a step's selection if there is no choice in it. Otherwise it asks, and returns False."""
    if item.chosen[step.slot] != UNCHOSEN:
        return True
    if step.who != Who.CARD:
        options = selectable(public, tables, step, item.side, item.bakugan)
        if not without_lowest(options):
            select(item, step, lowest(options) if options else NOBODY)
            return True
    elif not can_select(public, tables, step, item.side, item.card, item.bakugan):
        select(item, step, NOBODY)
        return True
    ask(public, Ask.SELECTION, item.side)
    return False


@inlined
def _make_choices(public: Public, tables: Tables, item: Item) -> bool:
    while tables.steps[item.step].op != Op.END:
        step = tables.steps[item.step]
        if step.op == Op.EITHER and step.required and item.mode == UNCHOSEN:
            ask(public, Ask.MODE, item.side)
            return False
        if step.op == Op.SPLIT and item.first_share == UNCHOSEN:
            ask(public, Ask.SPLIT, item.side)
            return False
        if step.selects and not settle_selection(public, tables, step, item):
            return False
        item.step = next_announced(tables, item.step, item.mode)
    item.step = tables.cards[item.card].resolution
    return True


@kernel
def _played_on(public: Public, tables: Tables, item: Item) -> int:
    """B6.8: the set of Bakugan that the card changes or may Reroll."""
    bakugan, index, actor = 0, item.step, item.side
    while tables.steps[index].op != Op.END:
        step = tables.steps[index]
        if step.op == Op.AS or step.op == Op.END_AS:
            actor = 1 - item.side if step.op == Op.AS and step.who == Who.OPPONENT else item.side
        elif step.op == Op.REROLL:
            bakugan |= 1 << public.players[actor].active
        elif (step.op == Op.CHANGE or step.op == Op.SET_POWER) and not step.selects:
            bakugan |= named_bakugan(public, tables, step, item.side, item.card, subject_of(public, item))
        elif (step.op == Op.CHANGE or step.op == Op.SET_POWER) and item.chosen[step.slot] != NOBODY:
            bakugan |= 1 << item.chosen[step.slot]
        index = next_announced(tables, index, item.mode)
    return bakugan


@inlined
def _count_as_played(state: State, tables: Tables, item: Item, log: Log) -> None:
    public, card, side = state.public, item.card, item.side
    printed, this_turn = tables.cards[card], public.turn.sides[side]
    cost, changes, _ = terms_of(public, tables, card, side)
    price = max(0, (0 if item.free else cost + item.x) + changes)
    pay(public, tables, side, price)
    note(log, EventKind.PLAY, side, card, price, 0)
    this_turn.played, this_turn.next_discount = this_turn.played + 1, 0
    this_turn.actions_played += printed.type == CardType.ACTION
    this_turn.factions_played |= printed.faction
    this_turn.dearest_played = max(this_turn.dearest_played, printed.cost + item.x)
    public.players[side].tally.cards_played += 1
    state.private[side].uses.played |= bit_of(card) * (owner_of(card) == side)

    fire_own(public, tables, Trigger.PLAY, card, side, Zone.PLAY)
    fire(public, tables, Trigger.PLAYING, side, NOBODY, card, item.x)
    fire(public, tables, Trigger.ENEMY_PLAYING, 1 - side, NOBODY, card, item.x)
    if contains(tables.listened, Trigger.PLAYING_ON_THIS):
        bakugan = _played_on(public, tables, item) & team_of(side)
        while bakugan:
            fire(public, tables, Trigger.PLAYING_ON_THIS, side, lowest(bakugan), card, item.x)
            bakugan = without_lowest(bakugan)


@kernel
def announce(state: State, tables: Tables, item: Item, log: Log) -> None:
    """Goes on with the innermost frame's choices, until one must be asked or the item is on the batch."""
    public = state.public
    if item.progress == Progress.PAYMENT:
        item.progress = Progress.X
        if tables.cards[item.card].price and not item.free:
            cost, _, discards = terms_of(public, tables, item.card, item.side)
            if cost and 0 < discards <= public.players[item.side].hand_count:
                ask(public, Ask.PAYMENT, item.side)
                return
    if item.progress == Progress.SACRIFICE:
        if item.left:
            ask(public, Ask.SACRIFICE, item.side)
            return
        item.left, item.progress = UNBEGUN, Progress.X
    if item.progress == Progress.X:
        item.progress = Progress.SELECTIONS
        if tables.cards[item.card].costs_x and not item.free:
            ask(public, Ask.X, item.side)
            return
    if not _make_choices(public, tables, item):
        return
    item.progress = Progress.ANNOUNCED
    if item.origin == Origin.CARD:
        _count_as_played(state, tables, item, log)
    else:
        note(log, EventKind.COPY, item.side, item.card, 0, 0)
    push_item(public, item)
    public.frame_count -= 1
