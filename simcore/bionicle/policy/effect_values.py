"""The features of abilities and powers, read from their compiled steps."""

from simcore.bionicle.board import SPIRIT, WITHIN
from simcore.bionicle.effects import targets
from simcore.bionicle.movement import empty_cells, neighbours
from simcore.bionicle.policy.fighting import (
    best_attack,
    best_strike,
    block_chance,
    blow,
    closing_cost,
    engaging,
    exposure,
    harm,
    hit_chance,
    position,
    preparing,
)
from simcore.bionicle.policy.mind import Mind
from simcore.bionicle.policy.survey import attackers
from simcore.bionicle.state import Act, Action, Mark, Public
from simcore.bionicle.tables import SIDE_SHIFT, UNLIMITED, Aim, Source, Stat, Step, Tables, Verb, Victory
from simcore.bionicle.warriors import after_armour, has_mark
from simcore.bits import count, lowest
from simcore.jit import inlined, kernel

_CLOSED_FOR_A_TURN = 2
"""A locked warrior is an easy target in one more turn, which is worth about this many points of strike."""


@inlined
def _is_closed(public: Public, action: Action, cell: int) -> bool:
    """As it will be once the action has begun."""
    return has_mark(public, Mark.CLOSED, cell) or (action.kind == Act.ABILITY and cell == action.cell)


@kernel
def _softening(
    public: Public, tables: Tables, mind: Mind, action: Action, cell: int, chance: float, pierce: int
) -> float:
    """What this turn's later strikes gain if they hit the enemy on `cell` with `chance`, for `pierce` more."""
    side, enemy = public.status.to_move, public.occupant[cell]
    friends = neighbours(1 << cell, tables.options.reach, 1 - side) & public.face_up[side] & ~public.marks[Mark.CLOSED]
    friends &= ~((action.kind == Act.ABILITY) << action.cell)
    gain, best_gain, follow_up, strikers = 0.0, 0.0, 0.0, count(friends)
    while friends and public.points > 1:
        friend = lowest(friends)
        friends &= friends - 1
        strike = public.warriors[public.occupant[friend]].stats[Stat.STRIKE]
        otherwise = best_strike(public, tables, mind, public.occupant[friend], friend, 0)
        better = chance * harm(public, mind, enemy, after_armour(public, enemy, strike + pierce)) - otherwise
        if better > 0:
            gain, best_gain, follow_up = gain + better, max(best_gain, better), max(follow_up, otherwise)
    return preparing(mind, gain if strikers < public.points else best_gain, follow_up)


@inlined
def _menace(public: Public, mind: Mind, enemy: int, cell: int) -> int:
    """The wounds that an enemy could deal next turn without moving."""
    rating, friends = mind.workspace.ratings[enemy], public.face_up[public.status.to_move]
    strike = public.warriors[enemy].stats[Stat.STRIKE] if WITHIN[1, cell] & friends else 0
    shot = rating.shot_wounds if WITHIN[rating.shot_distance, cell] & friends else 0
    return max(0, strike, shot) * (not has_mark(public, Mark.LOCKED, cell))


@kernel
def _on_enemy(public: Public, tables: Tables, mind: Mind, action: Action, step: Step, cell: int) -> float:
    weights, enemy = mind.settings, public.occupant[cell]
    if step.verb == Verb.CLOSE or step.verb == Verb.LOCK:
        value = 0.0 if has_mark(public, Mark.CLOSED, cell) else _softening(public, tables, mind, action, cell, 1.0, 0)
        if step.verb == Verb.LOCK and not has_mark(public, Mark.LOCKED, cell):
            at_stake = mind.workspace.ratings[enemy].stake
            value += weights.hinder * (_menace(public, mind, enemy, cell) + _CLOSED_FOR_A_TURN * at_stake) / 2
        return value
    if step.verb == Verb.HEAL:
        return -_healing(public, tables, mind, enemy, step.amount)
    if step.verb != Verb.BOOST:
        return -weights.hinder
    taken = min(-step.amount, public.warriors[enemy].stats[step.stat]) if step.stat != Stat.BLOCK else -step.amount
    value = weights.lasting * taken * step.lasting
    if step.stat == Stat.STRIKE:
        return value + weights.hinder * min(taken, _menace(public, mind, enemy, cell))
    if step.stat == Stat.MOVE:
        return value + weights.hinder * taken * (_menace(public, mind, enemy, cell) == 0) / 2
    if step.stat == Stat.ARMOUR:
        return value + _softening(public, tables, mind, action, cell, hit_chance(public, tables, cell), taken)
    if has_mark(public, Mark.CLOSED, cell):
        return value
    return value + _softening(public, tables, mind, action, cell, 1 - block_chance(public, tables, enemy, -taken), 0)


@inlined
def _healing(public: Public, tables: Tables, mind: Mind, number: int, amount: int) -> float:
    rating, wounds = (mind.workspace.ratings[number], tables.profiles[number].life - public.warriors[number].life_left)
    return mind.settings.heal * rating.worth * rating.per_life * min(amount, wounds)


@kernel
def _boosting(public: Public, tables: Tables, mind: Mind, action: Action, step: Step, friend: int, cell: int) -> float:
    weights, outlook, closed = mind.settings, mind.workspace, _is_closed(public, action, cell)
    value = weights.lasting * step.amount * step.lasting
    if step.stat == Stat.ARMOUR or step.stat == Stat.BLOCK:
        if not attackers(outlook.direct, cell) + attackers(outlook.after_moving, cell):
            return value
        armour, block = step.amount * (step.stat == Stat.ARMOUR), step.amount * (step.stat == Stat.BLOCK)
        before = (1 - block_chance(public, tables, friend, 0) * (not closed)) * exposure(public, mind, friend, cell, 0)
        after = 1 - block_chance(public, tables, friend, block) * (not closed)
        after *= exposure(public, mind, friend, cell, armour)
        # Unlike a retreat, a guard makes the enemy waste its blow, which is worth a little on any warrior.
        return value + before - after + (weights.hinder / 2 if after < before else 0.0)
    if closed or public.points < 2:
        return value
    if step.stat == Stat.STRIKE:
        if not (outlook.contact >> cell) & 1:
            return value
        otherwise = best_attack(public, tables, mind, friend, cell)
        gain = best_strike(public, tables, mind, friend, cell, step.amount) - otherwise
        return value + preparing(mind, max(0.0, gain) if step.amount > 0 else gain, otherwise)
    warrior = public.warriors[friend]
    further = min(step.amount, outlook.steps_to_fight[cell] - warrior.stats[Stat.MOVE])
    if further <= 0 or warrior.moved_in_turn == public.status.turn or not WITHIN[1, cell] & empty_cells(public):
        return value
    step_worth = weights.advance * outlook.ratings[friend].drive
    return value + preparing(mind, step_worth * further, step_worth * 2 * warrior.stats[Stat.MOVE])


@kernel
def _on_friend(public: Public, tables: Tables, mind: Mind, action: Action, step: Step, friend: int, cell: int) -> float:
    if step.verb == Verb.BOOST:
        return _boosting(public, tables, mind, action, step, friend, cell)
    if step.verb == Verb.HEAL:
        return _healing(public, tables, mind, friend, step.amount)
    if step.verb == Verb.WOUND:
        return -harm(public, mind, friend, step.amount)
    closed = _is_closed(public, action, cell)
    value = -mind.settings.hinder * public.warriors[friend].stats[Stat.STRIKE] * (step.verb == Verb.LOCK)
    if closed != (step.verb == Verb.OPEN):
        return value
    # An open warrior is good for one more action, or else for blocking.
    being_open = closing_cost(public, tables, mind, friend, cell)
    if public.points > 1:
        being_open = max(being_open, best_attack(public, tables, mind, friend, cell))
    return being_open / (1 if mind.workspace.spare_points else 2) if closed else value - being_open


@kernel
def _relocating(public: Public, tables: Tables, mind: Mind, action: Action, number: int, cell: int, to: int) -> float:
    closed = _is_closed(public, action, cell)
    value = position(public, tables, mind, number, to, closed) - position(public, tables, mind, number, cell, closed)
    if closed or public.points < 2:
        return value
    return value + engaging(public, tables, mind, number, to, best_attack(public, tables, mind, number, cell))


@kernel
def reviving(public: Public, tables: Tables, mind: Mind, reviver: int, fallen: int) -> float:
    weights, victory = mind.settings, tables.options.victory
    rating = mind.workspace.ratings[fallen]
    value = weights.revive * rating.plain_worth
    if ((tables.revivers[Source.ABILITY] >> fallen) & 1) and public.warriors[fallen].revivals_left:
        value += weights.revive * weights.objective / (1 + count(mind.workspace.revivers))
    if fallen == tables.queens:
        return value + weights.objective
    if (tables.key_units >> fallen) & 1:
        decides = victory == Victory.ONE_TURN or (
            victory != Victory.LEADERS and not (public.alive >> tables.queens) & 1
        )
        return value + weights.restore * (weights.objective if decides else 1.0)
    # A counted revival is kept for a key unit.
    counted = public.warriors[reviver].revivals_left != UNLIMITED and reviver >> SIDE_SHIFT == SPIRIT
    return 0.0 if counted else value


@kernel
def effect_value(public: Public, tables: Tables, mind: Mind, action: Action) -> float:
    side, user = public.status.to_move, action.warrior
    effect = tables.profiles[user].effects[action.kind]
    chosen = targets(public, effect, side, action.cell) if effect.area else 1 << action.target
    value = -closing_cost(public, tables, mind, user, action.cell) if action.kind == Act.ABILITY else 0.0
    doomed = 0
    for index in range(effect.step_count):
        step = effect.steps[index]
        if step.verb == Verb.REVIVE:
            value += reviving(public, tables, mind, user, action.target)
            chosen = 0
        elif step.verb == Verb.LOOK:
            value += mind.settings.look * count(chosen) * (mind.workspace.prize & public.unrevealed != 0)
        elif step.verb == Verb.JUMP or step.verb == Verb.SWAP:
            value += _relocating(public, tables, mind, action, user, action.cell, action.target)
            if (public.face_up[side] >> action.target) & 1:
                value += _relocating(
                    public, tables, mind, action, public.occupant[action.target], action.target, action.cell
                )
        elif step.on_self or effect.aim == Aim.SELF:
            value += _on_friend(public, tables, mind, action, step, user, action.cell)
        else:
            cells = chosen & ~doomed
            while cells:
                cell = lowest(cells)
                cells &= cells - 1
                number = public.occupant[cell]
                if number >> SIDE_SHIFT == side:
                    value += _on_friend(public, tables, mind, action, step, number, cell)
                elif step.verb == Verb.WOUND:
                    value += blow(public, tables, mind, cell, step.amount, step.blockable)
                    dies = after_armour(public, number, step.amount) >= public.warriors[number].life_left
                    doomed |= (dies and not step.blockable) << cell
                else:
                    value += _on_enemy(public, tables, mind, action, step, cell)
    return value
