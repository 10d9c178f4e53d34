"""B6.5: triggers wait from their event until the next priority, and then join the batch."""

from simcore.compiler.bits import contains, set_of, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY, Outcome
from simcore.errors import KernelError
from simcore.games.bakugan.records.state import MOST_DELAYED, MOST_FRAMES, MOST_ITEMS, Ending, Item, Origin, Public
from simcore.games.bakugan.records.tables import Tables
from simcore.games.bakugan.records.terms import Op, Repeat, Trigger, Zone
from simcore.games.bakugan.rules.counters import holds
from simcore.games.bakugan.rules.reading import bit_of, controlled, first_card, owner_of

_RANKS = 2**15
MOST_PLAYS_A_TURN = 500
_MOST_ITEMS_A_TURN = 10 * MOST_PLAYS_A_TURN
"""Triggers and copies can go round for ever without a card being played."""
_LOOPING_ITEMS = 50
"""A turn that has had this many, and fills the batch or the lists of triggers, is going round too."""
_LONGEST_BATCH = MOST_ITEMS - 8
"""It leaves room for the step under way to finish."""

_SET_OFF_BY_OWN_PLAY = set_of(Trigger.PLAY, Trigger.PLAYING_ON_THIS, Trigger.PLAYING)


@inlined
def _end_endless_turn(public: Public) -> None:
    public.status.outcome, public.status.end = Outcome.TIMEOUT, Ending.ENDLESS_TURN


@inlined
def push_frame(public: Public, item: Item) -> Item:
    if public.frame_count == MOST_FRAMES:
        raise KernelError("effects are nested deeper than the kernel holds")
    public.frames[public.frame_count] = item
    public.frame_count += 1
    return public.frames[public.frame_count - 1]


@inlined
def push_item(public: Public, item: Item) -> None:
    if public.batch_count == MOST_ITEMS:
        raise KernelError("the batch is longer than the kernel holds")
    public.batch[public.batch_count] = item
    public.batch_count += 1
    public.turn.items += 1
    played = public.turn.sides[0].played + public.turn.sides[1].played
    if played >= MOST_PLAYS_A_TURN or public.turn.items >= _MOST_ITEMS_A_TURN or public.batch_count >= _LONGEST_BATCH:
        _end_endless_turn(public)


@kernel
def _queue(
    public: Public, tables: Tables, index: int, card: int, side: int, home: int, bakugan: int, cause: int, amount: int
) -> bool:
    """Sets off the trigger whose first step is `index`, if it covers the card `cause` and its tests hold.

    `amount` is that card's X, or without a card the damage dealt.
    """
    head = tables.steps[index]
    if cause != NOBODY and not head.cards[owner_of(cause)] & bit_of(cause):
        return False
    if cause != NOBODY and not head.cheapest <= tables.cards[cause].cost + amount <= head.dearest:
        return False
    if public.waiting_count == MOST_ITEMS:
        if public.turn.items < _LOOPING_ITEMS:
            raise KernelError("more triggers are waiting than the kernel holds")
        _end_endless_turn(public)
        return False
    public.waiting[public.waiting_count] = tables.blank_item
    item = public.waiting[public.waiting_count]
    item.origin, item.card, item.side, item.actor, item.home = Origin.TRIGGER, card, side, side, home
    item.bakugan, item.last_card, item.x = bakugan, cause, amount
    item.own_plays = contains(_SET_OFF_BY_OWN_PLAY, head.trigger)
    item.earlier_plays = public.turn.sides[side].played - item.own_plays
    item.step = head.jump if head.op == Op.ON else index + 1
    for test in range(index + 1, item.step):
        if not holds(public, tables, tables.steps[test], item):
            return False
    if head.trigger == Trigger.OPENING:
        push_frame(public, item).origin = Origin.AT_ONCE
    else:
        public.waiting_count += 1
    return True


@kernel
def _fire(public: Public, tables: Tables, trigger: int, side: int, bakugan: int, cause: int, amount: int) -> None:
    for owner in range(2):
        cards = controlled(public, side, owner) & tables.listeners[trigger][owner]
        while cards:
            card = first_card(cards, owner)
            cards = without_lowest(cards)
            own, index = tables.cards[card].bakugan, tables.cards[card].triggers[trigger]
            if min(own, bakugan) == NOBODY or own == bakugan:
                _queue(public, tables, index, card, side, Zone.PLAY, max(own, bakugan), cause, amount)
    kept = 0
    for place in range(public.delayed_count):
        delayed = public.delayed[place]
        head, subject = tables.steps[delayed.step], bakugan if delayed.bakugan == NOBODY else delayed.bakugan
        fired = head.trigger == trigger and delayed.side == side
        fired = fired and _queue(public, tables, delayed.step, delayed.card, side, delayed.home, subject, cause, amount)
        if not fired or head.lasts == Repeat.WHENEVER:
            public.delayed[kept] = delayed
            kept += 1
    public.delayed_count = kept


@inlined
def fire(public: Public, tables: Tables, trigger: Trigger, side: int, bakugan: int, cause: int, amount: int) -> None:
    """Sets off `side`'s triggers for an event. With a Bakugan, those of other Bakugan stay quiet."""
    if contains(tables.listened, trigger):
        _fire(public, tables, trigger, side, bakugan, cause, amount)


@inlined
def fire_own(public: Public, tables: Tables, trigger: Trigger, card: int, side: int, home: Zone) -> None:
    """Sets off a card's trigger for what has happened to the card itself."""
    if tables.cards[card].triggers[trigger]:
        _queue(
            public, tables, tables.cards[card].triggers[trigger], card, side, home, tables.cards[card].bakugan, card, 0
        )


@inlined
def set_for_later(public: Public, item: Item) -> None:
    if public.delayed_count == MOST_DELAYED:
        if public.turn.items < _LOOPING_ITEMS:
            raise KernelError("more triggers are set for later than the kernel holds")
        _end_endless_turn(public)
        return
    delayed = public.delayed[public.delayed_count]
    delayed.step, delayed.card, delayed.side, delayed.bakugan = item.step, item.card, item.side, item.bakugan
    delayed.home = Zone.DISCARDS.value if item.home == Zone.BATCH else item.home
    public.delayed_count += 1


@inlined
def end_delayed(public: Public, tables: Tables) -> None:
    kept = 0
    for place in range(public.delayed_count):
        if tables.steps[public.delayed[place].step].lasts == Repeat.NEXT:
            public.delayed[kept] = public.delayed[place]
            kept += 1
    public.delayed_count = kept


@kernel
def stack_triggers(public: Public, tables: Tables) -> None:
    """The starting player's first, and each side's in the order of the card table."""
    while public.waiting_count and public.status.outcome == Outcome.PLAYING:
        first, first_key = 0, 2 * _RANKS
        for place in range(public.waiting_count):
            item = public.waiting[place]
            key = (item.side != public.starter) * _RANKS + tables.cards[item.card].rank
            if key < first_key:
                first, first_key = place, key
        push_item(public, public.waiting[first])
        public.waiting_count -= 1
        for place in range(first, public.waiting_count):
            public.waiting[place] = public.waiting[place + 1]
