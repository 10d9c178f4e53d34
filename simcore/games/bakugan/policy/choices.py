"""The choices inside a card: payment, modes, selections, "may", and picks."""

import math

from simcore.compiler.bits import count
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bakugan.policy.cores import gain_from, in_aim
from simcore.games.bakugan.policy.hand import choose_energy, extreme_card, keep_worth, life_worth
from simcore.games.bakugan.policy.policy_state import PolicyState
from simcore.games.bakugan.policy.preview import TO_THE_END, begin_preview, preview_card, walk
from simcore.games.bakugan.policy.priority import PASS
from simcore.games.bakugan.policy.situation import take_stock, worth_of
from simcore.games.bakugan.policy.step_worth import dead_cards, removal_worth
from simcore.games.bakugan.records.actions import Act, Actions
from simcore.games.bakugan.records.state import CORES_A_SIDE, TEAM_SHIFT, Ask, Item, Private, Public, Stage
from simcore.games.bakugan.records.tables import Role, Step, Tables
from simcore.games.bakugan.records.terms import Op, Trigger, Who, Zone
from simcore.games.bakugan.rules.counters import subject_of
from simcore.games.bakugan.rules.prices import terms_of
from simcore.games.bakugan.rules.reading import bit_of, is_before, is_open, owner_of


@kernel
def _worth_from(
    public: Public,
    private: Private,
    tables: Tables,
    policy_state: PolicyState,
    item: Item,
    index: int,
    taken: int,
    card: int,
) -> float:
    """Of the rest of an item's text from a step on, if the step before it took that many cards, `card` the last."""
    begin_preview(public, policy_state, item, private.side)
    previewed = policy_state.workspace.previewed
    previewed.done, previewed.taken, previewed.last_card = taken > 0, taken, card
    walk(public, private, tables, policy_state, index, TO_THE_END, 1)
    return worth_of(public, policy_state, private.side)


@inlined
def _choose_mode(
    public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState, item: Item
) -> int:
    best, best_worth = 0, -math.inf
    for index in range(actions.count):
        begin_preview(public, policy_state, item, private.side)
        policy_state.workspace.previewed.mode = actions.values[index]
        walk(public, private, tables, policy_state, item.step, TO_THE_END, 1)
        if worth_of(public, policy_state, private.side) >= best_worth:
            best, best_worth = index, worth_of(public, policy_state, private.side)
    return best


@inlined
def _appeal(public: Public, tables: Tables, policy_state: PolicyState, step: Step, value: int, side: int) -> float:
    """Of one thing that could be selected."""
    if step.who == Who.CARD:
        return removal_worth(public, tables, policy_state, step, value, side)
    if not step.selects_bakugan:
        return (value == side) == (step.op == Op.AS and tables.steps[step.jump - 2].op == Op.DRAW)
    is_help = step.op == Op.ATTACH or (step.op != Op.RETRACT and step.who != Who.HOLDER and step.who != Who.LOSER)
    weight = 1 + is_open(public, value) + 2 * (value == public.players[value >> TEAM_SHIFT].active)
    return weight if (value >> TEAM_SHIFT == side) == is_help else -weight


@inlined
def _choose_core(
    public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState, item: Item
) -> int:
    step, can_decline = tables.steps[item.step], actions.kinds[0] == Act.PASS
    gives_away = step.op == Op.SWAP and item.last_core == NOBODY
    if gives_away and can_decline:
        swapped = _worth_from(public, private, tables, policy_state, item, item.step, 0, NOBODY)
        if swapped <= _worth_from(public, private, tables, policy_state, item, item.step + 1, 0, NOBODY):
            return PASS
    best, best_score = 0, 0.0 if can_decline and step.op == Op.ATTACH else -math.inf
    for index in range(can_decline, actions.count):
        place, bakugan = actions.values[index], subject_of(public, item)
        power, damage = gain_from(public, private, tables, bakugan, place)
        # Once the brawl is over, only a core's damage still counts.
        score = in_aim(policy_state, power, damage) if is_before(public, Stage.BRAWL) else damage + power / 10**4
        if step.op == Op.PEEK:
            score = 1.0 * (public.known_cores[place] == NOBODY and place // CORES_A_SIDE != private.side)
        elif gives_away or (step.op == Op.ATTACH and bakugan >> TEAM_SHIFT != private.side):
            score = -score
        if score > best_score:
            best, best_score = index, score
    return best


@inlined
def _best_to_play(
    public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState, step: Step
) -> int:
    """A free card from the deck still costs a card of life, and one from hand could have been kept."""
    can_decline, side = actions.kinds[0] == Act.PASS, private.side
    best, best_worth = 0, 0.0 if can_decline else -math.inf
    for index in range(can_decline, actions.count):
        worth = preview_card(public, private, tables, policy_state, actions.values[index], 0)
        if step.op == Op.PLAY and step.zone == Zone.HAND:
            worth -= policy_state.settings.thrift
        elif step.op == Op.PLAY and step.zone == Zone.TOP:
            worth -= life_worth(public, policy_state, side)
        elif step.zone == Zone.ENEMY_HAND:
            worth += policy_state.settings.card
        if worth > best_worth:
            best, best_worth = index, worth
    return best


@inlined
def _best_to_give_up(
    public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState, item: Item
) -> int:
    """For a discard or a shuffle from one's own hand, which what follows may reward."""
    step, side = tables.steps[item.step], private.side
    if actions.kinds[0] != Act.PASS:
        return extreme_card(public, private, actions, tables, policy_state, False)[0]
    best, best_worth = (
        PASS,
        _worth_from(public, private, tables, policy_state, item, item.step + 1, item.taken, item.last_card),
    )
    for index in range(1, actions.count):
        card = actions.values[index]
        worth = _worth_from(public, private, tables, policy_state, item, item.step + 1, item.taken + 1, card)
        worth += life_worth(public, policy_state, side) * (step.op != Op.DISCARD)
        comes_back = step.op == Op.DISCARD and tables.listeners[Trigger.DISCARDED][side] & bit_of(card) != 0
        worth -= 0.0 if comes_back else keep_worth(public, private, tables, policy_state, card)
        if worth > best_worth:
            best, best_worth = index, worth
    return best


@inlined
def _choose_card(
    public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState, item: Item
) -> int:
    step, last = tables.steps[item.step], actions.count - 1
    if step.op == Op.PLAY or step.op == Op.COPY:
        return _best_to_play(public, private, actions, tables, policy_state, step)
    if step.zone == Zone.HAND and step.op == Op.ENERGIZE and actions.kinds[0] == Act.PASS:
        return choose_energy(public, private, actions, tables, policy_state)
    if step.zone == Zone.HAND:
        return _best_to_give_up(public, private, actions, tables, policy_state, item)
    for index in range(actions.count if step.zone == Zone.DISCARDS and step.op != Op.RETURN else 0):
        card = actions.values[index]
        if actions.kinds[index] == Act.CHOOSE and tables.hints.roles[Role.STOPPING][owner_of(card)] & bit_of(card):
            return index
    return last if step.zone == Zone.THIS else extreme_card(public, private, actions, tables, policy_state, True)[0]


@kernel
def choose_in_item(
    public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState
) -> int:
    question, item, side, last = public.ask, public.frames[public.frame_count - 1], private.side, actions.count - 1
    step = tables.steps[item.step]
    if question == Ask.SELECTION:
        best = 0
        for index in range(1, actions.count):
            appeal = _appeal(public, tables, policy_state, step, actions.values[index], side)
            best = index if appeal > _appeal(public, tables, policy_state, step, actions.values[best], side) else best
        return best
    if question == Ask.PAYMENT:
        return last if count(dead_cards(private, tables)) >= terms_of(public, tables, item.card, side)[2] else PASS
    if question == Ask.SACRIFICE:
        return extreme_card(public, private, actions, tables, policy_state, False)[0]
    take_stock(public, tables, policy_state, side)
    if question == Ask.X:
        # Only as much as turns the brawl.
        need, each = policy_state.workspace.situation.need, max(1, tables.steps[item.step + 1].amount)
        return min(last, (need + each - 1) // each) if need and step.op == Op.SPLIT else last
    if question == Ask.SPLIT:
        return last if is_before(public, Stage.BRAWL) and not public.turn.by_damage else 0
    if question == Ask.MODE:
        return _choose_mode(public, private, actions, tables, policy_state, item)
    if question == Ask.MAY:
        taken = _worth_from(public, private, tables, policy_state, item, item.step + 1, item.taken, item.last_card)
        return last if taken > _worth_from(public, private, tables, policy_state, item, step.jump, 0, NOBODY) else PASS
    if question == Ask.CORE:
        return _choose_core(public, private, actions, tables, policy_state, item)
    return _choose_card(public, private, actions, tables, policy_state, item)
