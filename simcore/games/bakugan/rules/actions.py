"""B12: the legal actions of each decision."""

from simcore.compiler.bits import lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.errors import KernelError
from simcore.games.bakugan.records.actions import MOST_ACTIONS, Act, Action, Actions
from simcore.games.bakugan.records.state import Ask, Item, Origin, Private, Progress, Public, State
from simcore.games.bakugan.records.tables import Step, Tables
from simcore.games.bakugan.records.terms import Mode, Op, Trait, Who, Zone
from simcore.games.bakugan.rules.prices import can_play, sorted_for_priority, terms_of
from simcore.games.bakugan.rules.reading import bit_of, controlled, energy_at_hand, first_card, has_trait, team_of
from simcore.games.bakugan.rules.rolling import may_reroll_a_miss
from simcore.games.bakugan.rules.selections import allows, cards_on_table, selectable
from simcore.games.bakugan.rules.steps.cards import takeable
from simcore.games.bakugan.rules.steps.cores import takeable_cores

_MODES = len(Mode)
_SINGLE_MODES = len((Mode.FIRST, Mode.SECOND))


@inlined
def read_action(actions: Actions, index: int, action: Action) -> None:
    action.kind, action.value, action.playable = actions.kinds[index], actions.values[index], actions.playable


@inlined
def _offer_at(actions: Actions, index: int, kind: Act, value: int) -> int:
    """Returns the next index. A loop keeps that itself, since it would have to wait for `count` after each store."""
    actions.kinds[index], actions.values[index] = kind, value
    return index + 1


@inlined
def _offer(actions: Actions, kind: Act, value: int) -> None:
    actions.count = _offer_at(actions, actions.count, kind, value)


@inlined
def _offer_each(actions: Actions, members: int) -> None:
    index = actions.count
    while members:
        index, members = _offer_at(actions, index, Act.CHOOSE, lowest(members)), without_lowest(members)
    actions.count = index


@inlined
def _offer_numbers(actions: Actions, highest: int) -> None:
    if highest >= MOST_ACTIONS:
        raise KernelError("X can be larger than the kernel holds")
    for number in range(highest + 1):
        _offer(actions, Act.CHOOSE, number)


@inlined
def _offer_cards(public: Public, tables: Tables, actions: Actions, kind: Act, cards: int, owner: int) -> None:
    """One for each id. A copy that has been shown goes first, so that it gives no other away."""
    shown, index = public.players[owner].shown, actions.count
    while cards:
        copies = cards & tables.cards[first_card(cards, owner)].copies
        index, cards = _offer_at(actions, index, kind, first_card(copies & shown or copies, owner)), cards ^ copies
    actions.count = index


@inlined
def may_energize_now(public: Public, tables: Tables, side: int) -> bool:
    """B11, `energize=any-window`."""
    return tables.options.energize_in_windows and not (public.turn.sides[side].energized or public.batch_count)


@inlined
def playable_among(public: Public, private: Private, tables: Tables, cards: int) -> int:
    playable, cards = 0, cards & ~(tables.responses[private.side] * (public.batch_count == 0))
    while cards:
        card, cards = first_card(cards, private.side), without_lowest(cards)
        in_hand = private.hand & bit_of(card) != 0
        playable |= bit_of(card) * can_play(public, tables, card, private.side, False, in_hand)
    return playable


@inlined
def _offer_priority(state: State, tables: Tables, side: int, actions: Actions) -> None:
    public, hand = state.public, state.private[side].hand
    playable, doubtful = sorted_for_priority(public, state.private[side], tables, side)
    actions.playable = playable = playable | playable_among(public, state.private[side], tables, doubtful)
    _offer_cards(public, tables, actions, Act.CHOOSE, playable & hand, side)
    _offer_cards(public, tables, actions, Act.CHOOSE, playable & ~hand, side)
    if may_reroll_a_miss(public, tables, side):
        _offer(actions, Act.REROLL, 0)
    if may_energize_now(public, tables, side):
        _offer_cards(public, tables, actions, Act.ENERGIZE, hand, side)


@inlined
def _offer_modes(public: Public, tables: Tables, step: Step, item: Item, actions: Actions) -> None:
    both = step.mastery and has_trait(public, tables, item.side, Trait.BOTH_MODES)
    for mode in range(_MODES if both else _SINGLE_MODES):
        is_being_played = item.origin == Origin.CARD and item.progress != Progress.ANNOUNCED
        if not is_being_played or allows(public, tables, item.card, item.side, mode):
            _offer(actions, Act.CHOOSE, mode)


@inlined
def _offer_selection(public: Public, tables: Tables, step: Step, item: Item, actions: Actions) -> None:
    if step.who != Who.CARD:
        _offer_each(actions, selectable(public, tables, step, item.side, item.bakugan))
        return
    for owner in range(2):
        cards = cards_on_table(public, tables, step, item.side, item.card, owner)
        while step.zone == Zone.BATCH and cards:
            _offer(actions, Act.CHOOSE, first_card(cards, owner))
            cards = without_lowest(cards)
        for side in range(2):
            _offer_cards(public, tables, actions, Act.CHOOSE, cards & controlled(public, side, owner), owner)


@inlined
def _offer_taking(state: State, tables: Tables, step: Step, item: Item, actions: Actions) -> None:
    if step.optional:
        _offer(actions, Act.PASS, 0)
    for owner in range(2):
        cards, hand = takeable(state, tables, step, item, owner), state.private[owner].hand
        in_hand = cards & hand * (step.zone == Zone.HAND)
        actions.playable |= cards * (step.op == Op.PLAY and owner == item.actor)
        _offer_cards(state.public, tables, actions, Act.CHOOSE, in_hand, owner)
        _offer_cards(state.public, tables, actions, Act.CHOOSE, cards ^ in_hand, owner)


@kernel
def _offer_for_item(state: State, tables: Tables, item: Item, actions: Actions) -> None:
    public, question, step = state.public, state.public.ask, tables.steps[item.step]
    if question == Ask.PAYMENT or question == Ask.X:
        cost, changes, _ = terms_of(public, tables, item.card, item.side)
        spare = energy_at_hand(public, tables, item.side) - cost - changes
        if question == Ask.X:
            _offer_numbers(actions, spare)
            return
        if spare >= 0:
            _offer(actions, Act.PASS, 0)
        _offer(actions, Act.CHOOSE, 0)
    elif question == Ask.SACRIFICE:
        _offer_cards(public, tables, actions, Act.CHOOSE, state.private[item.side].hand, item.side)
    elif question == Ask.MODE:
        _offer_modes(public, tables, step, item, actions)
    elif question == Ask.SPLIT:
        _offer_numbers(actions, item.x)
    elif question == Ask.SELECTION:
        _offer_selection(public, tables, step, item, actions)
    elif question == Ask.MAY:
        _offer(actions, Act.PASS, 0)
        _offer(actions, Act.CHOOSE, 0)
    elif question == Ask.CORE:
        if step.optional and item.last_core == NOBODY:
            _offer(actions, Act.PASS, 0)
        _offer_each(actions, takeable_cores(public, tables, step, item))
    else:
        _offer_taking(state, tables, step, item, actions)
        # Only a redeal can take the last card that fitted out of a hand.
        if not actions.count:
            _offer(actions, Act.PASS, 0)


@kernel
def legal_actions(state: State, tables: Tables, actions: Actions) -> None:
    public, side = state.public, state.public.status.to_move
    question, private = public.ask, state.private[side]
    actions.count = actions.playable = 0
    if question == Ask.PRIORITY:
        _offer(actions, Act.PASS, 0)
        _offer_priority(state, tables, side, actions)
    elif question == Ask.ENERGIZE or question == Ask.HAND_LIMIT:
        if question == Ask.ENERGIZE:
            _offer(actions, Act.PASS, 0)
        _offer_cards(public, tables, actions, Act.CHOOSE, private.hand, side)
    elif question == Ask.SELECT:
        _offer_each(actions, team_of(side) & ~public.open)
    elif question == Ask.AIM:
        _offer_each(actions, public.field)
    elif question == Ask.FLIP:
        _offer(actions, Act.PASS, 0)
        if private.flip != NOBODY:
            actions.playable = bit_of(private.flip)
            _offer(actions, Act.CHOOSE, private.flip)
    else:
        _offer_for_item(state, tables, public.frames[public.frame_count - 1], actions)
