"""Previews an effect: walks its steps as the position stands, and adds up what they would do."""

from simcore.compiler.bits import contains, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.games.bakugan.policy.cores import best_core, gain_from
from simcore.games.bakugan.policy.hand import evo_gain
from simcore.games.bakugan.policy.policy_state import PolicyState
from simcore.games.bakugan.policy.situation import worth_of
from simcore.games.bakugan.policy.step_worth import step_worth
from simcore.games.bakugan.records.state import Item, Private, Public, Stage
from simcore.games.bakugan.records.tables import Step, Tables
from simcore.games.bakugan.records.terms import EVERY, CardType, Counter, Family, Mode, Op, Stat, Trigger, Who
from simcore.games.bakugan.rules.counters import count_for, subject_of
from simcore.games.bakugan.rules.prices import price_of
from simcore.games.bakugan.rules.reading import bit_of, energy_at_hand, is_before, is_open, owner_of
from simcore.games.bakugan.rules.selections import selectable
from simcore.games.bakugan.rules.standing import named_bakugan

_SURE_OF_A_CORE = 0.85
_TURNS_OF_LIFE = 8
"""With decks this small, there is little time left for a Hero or an Evo to pay."""
TO_THE_END = 2**15


@inlined
def _expected(public: Public, tables: Tables, policy_state: PolicyState, step: Step, item: Item) -> int:
    counter = step.counter
    if counter == Counter.ONE:
        return 1
    if counter == Counter.HAND and item.side == public.status.to_move:
        policy_state.workspace.preview.counts_hand = True
        return policy_state.workspace.preview.hand
    policy_state.workspace.preview.counts_earlier_plays |= counter == Counter.FLOW
    return count_for(public, tables, step, item)


@inlined
def _reached(public: Public, tables: Tables, step: Step, item: Item, side: int) -> tuple[bool, bool]:
    """Whether a change would go to the side's active Bakugan, and to the opposing one."""
    own, opposing = public.players[side].active, public.players[1 - side].active
    if not step.selects:
        targets = named_bakugan(public, tables, step, item.side, item.card, subject_of(public, item))
        return contains(targets, own) or step.who == Who.ATTACKS, contains(targets, opposing)
    if item.chosen[step.slot] >= 0:
        return item.chosen[step.slot] == own, item.chosen[step.slot] == opposing
    targets = selectable(public, tables, step, side, item.bakugan) if step.factions else -1
    is_gain = step.who != Who.LOSER
    return is_gain and contains(targets, own), not is_gain and contains(targets, opposing)


@inlined
def _change(
    public: Public, tables: Tables, policy_state: PolicyState, step: Step, item: Item, side: int, amount: int
) -> None:
    preview, (own, opposing) = policy_state.workspace.preview, _reached(public, tables, step, item, side)
    opposing = opposing and not (amount < 0 and policy_state.workspace.situation.enemy_shadows)
    if step.op == Op.SET_POWER:
        preview.power += own * (amount - tables.cards[public.top[public.players[side].active]].power)
    elif step.stat == Stat.POWER:
        preview.power, preview.enemy_power = preview.power + amount * own, preview.enemy_power + amount * opposing
    elif step.stat == Stat.DAMAGE:
        preview.damage, preview.enemy_damage = preview.damage + amount * own, preview.enemy_damage + amount * opposing
    elif step.stat == Stat.FROST:
        preview.frost += amount * own
    elif step.stat == Stat.DOUBLESTRIKE:
        preview.doubles = preview.doubles or (own and amount > 0)


@kernel
def _held(public: Public, private: Private, tables: Tables, bakugan: int, holder: int) -> tuple[float, float]:
    """What the cores of `holder` would give a Bakugan."""
    places, power, damage = public.held[holder], 0.0, 0.0
    while places:
        more_power, more_damage = gain_from(public, private, tables, bakugan, lowest(places))
        power, damage, places = power + more_power, damage + more_damage, without_lowest(places)
    return power, damage


@kernel
def _move_cores(
    public: Public, private: Private, tables: Tables, policy_state: PolicyState, step: Step, actor: int
) -> None:
    preview, side = policy_state.workspace.preview, private.side
    own, opposing = public.players[side].active, public.players[1 - side].active
    power = damage = enemy_power = enemy_damage = 0.0
    if step.op == Op.ATTACH and is_open(public, own):
        places = public.field & tables.places_of_types[step.cores]
        power, damage = best_core(public, private, tables, policy_state, own, places)
    elif step.op == Op.DETACH or (step.op == Op.SWAP and public.held[own] and public.held[opposing]):
        enemy_power, enemy_damage = _held(public, private, tables, opposing, opposing)
        enemy_power, enemy_damage = -enemy_power, -enemy_damage
        if step.op == Op.SWAP:
            given, taken = _held(public, private, tables, own, own), _held(public, private, tables, own, opposing)
            power, damage = taken[0] - given[0], taken[1] - given[1]
            enemy_power, enemy_damage = enemy_power + given[0], enemy_damage + given[1]
    elif step.op == Op.REROLL and public.stage == Stage.POWER_WINDOW:
        bakugan = public.players[actor].active
        old = _held(public, private, tables, bakugan, bakugan)
        new = best_core(public, private, tables, policy_state, bakugan, public.field | public.held[bakugan])
        if actor == side:
            preview.rerolls, power, damage = True, _SURE_OF_A_CORE * new[0] - old[0], _SURE_OF_A_CORE * new[1] - old[1]
        else:
            enemy_power, enemy_damage = _SURE_OF_A_CORE * new[0] - old[0], _SURE_OF_A_CORE * new[1] - old[1]
    preview.power, preview.enemy_power = preview.power + power, preview.enemy_power + enemy_power
    preview.damage, preview.enemy_damage = preview.damage + damage, preview.enemy_damage + enemy_damage


@inlined
def _steer(public: Public, tables: Tables, policy_state: PolicyState, step: Step, item: Item, index: int) -> int:
    op = step.op
    if op == Op.TEST:
        return index + 1 if step.low <= _expected(public, tables, policy_state, step, item) <= step.high else step.jump
    if op == Op.EITHER:
        policy_state.workspace.preview.has_modes = True
        return step.jump if item.mode == Mode.SECOND else index + 1
    if op == Op.AS:
        item.actor = item.side if step.who == Who.EACH_PLAYER else 1 - item.side
    elif op == Op.END_AS:
        if step.who == Who.EACH_PLAYER and item.actor == item.side:
            item.actor = 1 - item.side
            return step.jump
        item.actor = item.side
    elif op == Op.MAY and tables.steps[index + 1].op == Op.REROLL and not policy_state.workspace.situation.need:
        item.done = False
        return step.jump
    elif op == Op.COIN:
        item.done = True
    elif op == Op.LATER:
        policy_state.workspace.preview.worth += (
            policy_state.settings.extra / 2 * (tables.steps[index + 1].op != Op.RETRACT)
        )
    return step.jump if op == Op.ELSE or op == Op.LATER or (op == Op.OR and item.mode != Mode.BOTH) else index + 1


@kernel
def walk(
    public: Public, private: Private, tables: Tables, policy_state: PolicyState, index: int, end: int, sign: int
) -> None:
    """Adds the steps from `index` up to `end` to the preview, for the workspace's item. Sign -1 takes changes away."""
    preview, item, side = policy_state.workspace.preview, policy_state.workspace.previewed, private.side
    while index < end and tables.steps[index].op != Op.END:
        step = tables.steps[index]
        if step.family == Family.STEERING:
            index = _steer(public, tables, policy_state, step, item, index)
            continue
        index, item.done = index + 1, True
        if step.family == Family.CONTINUOUS:
            continue
        amount = step.amount * _expected(public, tables, policy_state, step, item)
        if step.family == Family.NUMBERS:
            _change(public, tables, policy_state, step, item, side, amount * sign)
        elif step.op == Op.BY_DAMAGE:
            preview.by_damage = True
        elif step.op == Op.REROLL or (step.family == Family.CORES and step.op != Op.PEEK):
            _move_cores(public, private, tables, policy_state, step, item.actor)
        else:
            worth = step_worth(public, private, tables, policy_state, step, item, min(amount, EVERY))
            preview.worth += worth if item.actor == side else -worth
            item.done = item.taken > 0


@inlined
def begin_preview(public: Public, policy_state: PolicyState, item: Item, side: int) -> None:
    policy_state.workspace.preview = policy_state.workspace.blank_preview
    policy_state.workspace.previewed = item
    policy_state.workspace.preview.hand = public.players[side].hand_count


@inlined
def _add_staying(public: Public, private: Private, tables: Tables, policy_state: PolicyState, card: int) -> None:
    """What a Hero or an Evo does from now on."""
    preview, item, printed = policy_state.workspace.preview, policy_state.workspace.previewed, tables.cards[card]
    time_left = min(1.0, min(public.players[0].deck_count, public.players[1].deck_count) / _TURNS_OF_LIFE)
    walk(public, private, tables, policy_state, printed.standing, TO_THE_END, 1)
    if printed.type == CardType.HERO:
        preview.worth += policy_state.settings.hero * (1 + printed.cost) * time_left
        return
    gain, old = evo_gain(public, tables, policy_state, card), tables.cards[public.top[printed.bakugan]]
    preview.worth += policy_state.settings.evolve * gain * (time_left if gain > 0 else 1.0)
    if printed.bakugan == public.players[private.side].active:
        preview.power, preview.damage = (
            preview.power + printed.power - old.power,
            preview.damage + printed.damage - old.damage,
        )
        item.card = public.top[printed.bakugan]
        walk(public, private, tables, policy_state, old.standing, TO_THE_END, -1)


@kernel
def _preview_mode(
    public: Public, private: Private, tables: Tables, policy_state: PolicyState, card: int, mode: int, after: int
) -> None:
    side, printed, item = private.side, tables.cards[card], policy_state.workspace.previewed
    begin_preview(public, policy_state, tables.blank_item, side)
    policy_state.workspace.preview.hand -= (owner_of(card) == side and private.hand & bit_of(card) != 0) + after
    item.card, item.side, item.actor, item.bakugan, item.mode = card, side, side, printed.bakugan, mode
    item.earlier_plays = public.turn.sides[side].played + after
    if printed.costs_x:
        item.x = min(EVERY, max(0, energy_at_hand(public, tables, side) - price_of(public, tables, card, side)))
        item.first_share = item.x * (is_before(public, Stage.BRAWL))
    walk(public, private, tables, policy_state, printed.resolution, TO_THE_END, 1)
    if printed.triggers[Trigger.PLAY]:
        walk(public, private, tables, policy_state, tables.steps[printed.triggers[Trigger.PLAY]].jump, TO_THE_END, 1)
    if printed.stays_in_play:
        _add_staying(public, private, tables, policy_state, card)


@kernel
def preview_card(
    public: Public, private: Private, tables: Tables, policy_state: PolicyState, card: int, after: int
) -> float:
    """Previews playing a card in its better mode, after that many others. Returns its worth."""
    _preview_mode(public, private, tables, policy_state, card, Mode.FIRST, after)
    worth = worth_of(public, policy_state, private.side)
    if policy_state.workspace.preview.has_modes:
        _preview_mode(public, private, tables, policy_state, card, Mode.SECOND, after)
        if worth_of(public, policy_state, private.side) > worth:
            return worth_of(public, policy_state, private.side)
        _preview_mode(public, private, tables, policy_state, card, Mode.FIRST, after)
    return worth
