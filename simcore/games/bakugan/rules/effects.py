"""B6.3: the interpreter. It works an item's steps in order, and leaves off wherever a player must decide."""

from simcore.compiler.bits import count, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.errors import KernelError
from simcore.games.bakugan.records.log import EventKind, Log, note
from simcore.games.bakugan.records.state import TEAM_SHIFT, UNCHOSEN, Ask, Item, Public, Stage, State
from simcore.games.bakugan.records.tables import Step, Tables
from simcore.games.bakugan.records.terms import EVERY, Family, Mode, Op, Who, Zone
from simcore.games.bakugan.rules.combat import begin_attack, cancel
from simcore.games.bakugan.rules.counters import amount_for, holds
from simcore.games.bakugan.rules.memory import remember_top
from simcore.games.bakugan.rules.playing import settle_selection
from simcore.games.bakugan.rules.reading import ask
from simcore.games.bakugan.rules.rolling import begin_reroll, retract
from simcore.games.bakugan.rules.selections import can_select, can_stop, is_attacked
from simcore.games.bakugan.rules.steps.cards import run_card_step, takeable
from simcore.games.bakugan.rules.steps.cores import run_core_step, takeable_cores
from simcore.games.bakugan.rules.steps.targets import targets_of
from simcore.games.bakugan.rules.triggers import set_for_later
from simcore.games.bakugan.rules.turn import cut_turn_short
from simcore.games.bakugan.rules.zones import burn_energy, draw, put_in_energy, take_top
from simcore.runtime.streams import below

_LARGEST = 10**8


@inlined
def _bounded(total: int) -> int:
    if abs(total) > _LARGEST:
        raise KernelError("a card has made a number too large for the kernel's integers")
    return total


@inlined
def _change(public: Public, tables: Tables, step: Step, item: Item, log: Log) -> None:
    amount, targets = amount_for(public, tables, step, item), targets_of(public, tables, step, item)
    item.done = targets != 0
    while targets:
        bakugan = lowest(targets)
        targets = without_lowest(targets)
        changes = public.turn.changes[bakugan]
        if step.op == Op.SET_POWER:
            changes.has_base, changes.base_power = True, amount
        elif amount > 0:
            changes.gains[step.stat] = _bounded(changes.gains[step.stat] + amount)
        else:
            changes.losses[step.stat] = _bounded(changes.losses[step.stat] + amount)
        if amount or step.op == Op.SET_POWER:
            kind = EventKind.CHANGE if step.op == Op.CHANGE else EventKind.SET_POWER
            note(log, kind, bakugan >> TEAM_SHIFT, public.top[bakugan], amount, step.stat)


@kernel
def _work_deck_or_energy(state: State, tables: Tables, step: Step, item: Item, log: Log) -> int:
    """Returns how many cards or points it moved."""
    public, op, side, amount = state.public, step.op, item.actor, amount_for(state.public, tables, step, item)
    player, this_turn = public.players[side], public.turn.sides[side]
    if op == Op.DRAW:
        return draw(state, side, amount, log)
    if op == Op.ENERGIZE_TOP:
        amount = min(amount, player.deck_count)
        for _ in range(amount):
            put_in_energy(state, take_top(state, side), side, False, step.uncharged, log)
    elif op == Op.REVEAL_TOP:
        amount = min(1, player.deck_count)
        item.last_card = state.hidden.decks[side][player.deck_count - 1] if amount else NOBODY
        if amount:
            note(log, EventKind.REVEAL, side, item.last_card, 0, 0)
            for watcher in range(2):
                remember_top(state, watcher, side, 1)
    elif op == Op.GAIN:
        this_turn.pool = _bounded(this_turn.pool + amount)
        note(log, EventKind.GAIN, side, NOBODY, amount, 0)
    elif op == Op.RECHARGE:
        amount = min(amount, player.energy - player.charged)
        player.charged += amount
        this_turn.frozen = min(this_turn.frozen, player.energy - player.charged)
        note(log, EventKind.RECHARGE, side, NOBODY, amount, 0)
    elif op == Op.FREEZE:
        amount = min(amount, public.players[1 - side].charged)
        public.players[1 - side].charged -= amount
        public.turn.sides[1 - side].frozen += amount
        note(log, EventKind.FREEZE, 1 - side, NOBODY, amount, 0)
    elif op == Op.CHEAPEN_NEXT:
        this_turn.next_discount = _bounded(this_turn.next_discount + amount)
    elif op == Op.FREE_EVOS:
        this_turn.free_evos = True
    else:
        sides = 1 << side if op == Op.BURN_DOWN else targets_of(public, tables, step, item)
        energy = public.players[lowest(sides)].energy if sides else 0
        amount = max(0, energy - amount) if op == Op.BURN_DOWN else min(amount, energy)
        for _ in range(amount):
            burn_energy(state, lowest(sides), lowest(sides) != side, log)
    return amount


@inlined
def _answer_attack(state: State, tables: Tables, step: Step, side: int, log: Log) -> bool:
    public = state.public
    if not (can_stop(public, tables, step, side) if step.op == Op.STOP else is_attacked(public, side)):
        return False
    attack = public.attacks[public.attack_count - 1]
    if step.op == Op.RETRACT_AFTER:
        attack.retracts_all = True
        return True
    if step.op == Op.DRAW_DAMAGE:
        draw(state, side, attack.left, log)
    cancel(public, attack, log)
    return True


@inlined
def _change_combat(state: State, tables: Tables, step: Step, item: Item, log: Log) -> bool:
    """Returns whether the item can go straight on. A roll or an attack comes first, and the turn's end ends it."""
    public, op = state.public, step.op
    if op == Op.RETRACT:
        item.done = retract(public, targets_of(public, tables, step, item), log)
    elif op == Op.BY_DAMAGE:
        public.turn.by_damage = item.done = True
        note(log, EventKind.BY_DAMAGE, item.side, NOBODY, 0, 0)
    elif op == Op.REROLL:
        item.done = False
        if public.stage == Stage.POWER_WINDOW:
            begin_reroll(public, item.actor, True, log)
            return False
    elif op == Op.ATTACK:
        damage, item.done = _bounded(amount_for(public, tables, step, item)), True
        note(log, EventKind.CARD_ATTACK, item.actor, item.card, damage, 0)
        begin_attack(public, item.actor, NOBODY, step.factions, damage, 0)
        return False
    elif op == Op.END_TURN:
        cut_turn_short(state, tables, item.side, log)
        return False
    return True


@kernel
def _is_possible(state: State, tables: Tables, step: Step, item: Item) -> bool:
    """B12: a "may" is offered only if its first step could be completed."""
    public, player = state.public, state.public.players[item.actor]
    if step.selects and item.chosen[step.slot] == UNCHOSEN:
        return can_select(public, tables, step, item.side, item.card, item.bakugan)
    if step.op == Op.REROLL:
        return public.stage == Stage.POWER_WINDOW
    if step.op == Op.DRAW or step.op == Op.ENERGIZE_TOP:
        return player.deck_count > 0 and amount_for(public, tables, step, item) > 0
    if step.op == Op.RECHARGE:
        return player.charged < player.energy
    if step.op == Op.ATTACH or step.op == Op.SWAP:
        return takeable_cores(public, tables, step, item) != 0
    if step.family == Family.CARDS and (step.zone == Zone.HAND or step.zone == Zone.DISCARDS):
        cards = count(takeable(state, tables, step, item, item.actor))
        return cards > 0 and (step.amount == EVERY or cards >= amount_for(public, tables, step, item))
    return True


@inlined
def _steer(state: State, tables: Tables, step: Step, item: Item, log: Log) -> int:
    """For a step that only steers: the next one, or the same if it has asked."""
    public, op, here = state.public, step.op, item.step
    if op == Op.TEST:
        return here + 1 if holds(public, tables, step, item) else step.jump
    if op == Op.MAY:
        if not _is_possible(state, tables, tables.steps[here + 1], item):
            item.done = False
            return step.jump
        ask(public, Ask.MAY, item.actor)
        return here
    if op == Op.EITHER:
        if item.mode == UNCHOSEN:
            ask(public, Ask.MODE, item.actor)
            return here
        return step.jump if item.mode == Mode.SECOND else here + 1
    if op == Op.AS:
        if step.who == Who.PLAYER:
            item.actor = item.chosen[step.slot]
        else:
            item.actor = 1 - item.side if step.who == Who.OPPONENT else public.starter
    elif op == Op.END_AS:
        if step.who == Who.EACH_PLAYER and item.actor == public.starter:
            item.actor = 1 - public.starter
            return step.jump
        item.actor = item.side
    elif op == Op.COIN:
        item.done = below(state.hidden.chance, 2) == 0
        note(log, EventKind.COIN, item.actor, NOBODY, 0, item.done)
    elif op == Op.LATER:
        set_for_later(public, item)
    return step.jump if op == Op.ELSE or op == Op.LATER or (op == Op.OR and item.mode != Mode.BOTH) else here + 1


@kernel
def run(state: State, tables: Tables, item: Item, log: Log) -> bool:
    """Returns whether the item's text is over. If not, a decision, a roll, an attack or a card comes first."""
    public = state.public
    while tables.steps[item.step].op != Op.END:
        step = tables.steps[item.step]
        family = step.family
        if step.selects and not settle_selection(public, tables, step, item):
            return False
        if family == Family.STEERING:
            item.step = _steer(state, tables, step, item, log)
            if public.ask != Ask.NOTHING:
                return False
            continue
        if family == Family.CARDS and not run_card_step(state, tables, step, item, log):
            return False
        if family == Family.CORES and not run_core_step(state, tables, step, item, log):
            return False
        item.step += 1
        if family == Family.NUMBERS:
            _change(public, tables, step, item, log)
        elif family == Family.ENERGY:
            item.taken = min(_work_deck_or_energy(state, tables, step, item, log), EVERY)
            item.done = item.taken > 0
        elif family == Family.DEFENCE:
            item.done = _answer_attack(state, tables, step, item.actor, log)
        elif family == Family.COMBAT and not _change_combat(state, tables, step, item, log):
            return False
    return True
