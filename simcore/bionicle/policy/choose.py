"""The policy's entry point."""

from simcore.bionicle.actions import able_cells
from simcore.bionicle.policy.effect_values import effect_value
from simcore.bionicle.policy.fighting import best_attack, blow, closing_cost, engaging, making_room, position
from simcore.bionicle.policy.formation import choose_cell
from simcore.bionicle.policy.mind import Mind
from simcore.bionicle.policy.ratings import rate_cards, rate_stakes
from simcore.bionicle.policy.survey import attackers, survey
from simcore.bionicle.state import Act, Actions, Mark, Phase, Private, Public
from simcore.bionicle.tables import Stat, Tables
from simcore.bionicle.warriors import has_mark
from simcore.bits import count
from simcore.jit import inlined, kernel
from simcore.status import NOBODY


@inlined
def _refresh(public: Public, private: Private, tables: Tables, mind: Mind) -> None:
    outlook, side = mind.workspace, private.side
    if not outlook.rated:
        rate_cards(tables, mind)
    changed = outlook.alive != public.alive or outlook.unrevealed != public.unrevealed
    if changed:
        rate_stakes(public, tables, side, mind)
    if public.phase == Phase.PLACING:
        return
    enemies_moved = outlook.enemies != public.face_up[1 - side] or outlook.looked_at != public.looked_at
    if enemies_moved or outlook.turn != public.status.turn:
        survey(public, private, tables, mind)
    ready = able_cells(public, tables, side) & ~public.marks[Mark.CLOSED] & outlook.contact
    outlook.spare_points = public.points > count(ready)


@inlined
def _choose_return(public: Public, actions: Actions, mind: Mind) -> int:
    """A revived warrior is closed and weak: the safest cell, and of those the nearest to the fight."""
    outlook = mind.workspace
    best, least = 0, 1 << 32
    for index in range(actions.count):
        cell = actions.items[index].target
        danger = 2 * attackers(outlook.direct, cell) + attackers(outlook.after_moving, cell)
        cost = (danger << 8) + outlook.steps_to_fight[cell]
        if cost < least:
            best, least = index, cost
    return best


@inlined
def _choose_action(public: Public, actions: Actions, tables: Tables, mind: Mind) -> int:
    worth_vacating = making_room(public, tables, mind, public.status.to_move)
    best, best_score = 0, -1.0
    mover, staying, attack_now, may_attack, closed = NOBODY, 0.0, 0.0, False, False
    for index in range(actions.count):
        action = actions.items[index]
        number, cell = action.warrior, action.cell
        if action.kind == Act.MOVE:
            if number != mover:
                mover, closed = number, has_mark(public, Mark.CLOSED, cell)
                may_attack = public.points > 1 and not closed
                staying = position(public, tables, mind, number, cell, closed)
                staying -= mind.settings.revive * ((worth_vacating >> cell) & 1) * (public.points > 1)
                attack_now = best_attack(public, tables, mind, number, cell) if may_attack else 0.0
            score = position(public, tables, mind, number, action.target, closed) - staying
            if may_attack:
                score += engaging(public, tables, mind, number, action.target, attack_now)
        elif action.kind == Act.STRIKE:
            score = blow(public, tables, mind, action.target, public.warriors[number].stats[Stat.STRIKE], True)
            score -= closing_cost(public, tables, mind, number, cell)
        elif action.kind == Act.END_TURN:
            score = mind.settings.effort
        else:
            score = effect_value(public, tables, mind, action)
        if score > best_score:
            best, best_score = index, score
    return best


@kernel
def choose(public: Public, private: Private, actions: Actions, tables: Tables, mind: Mind) -> int:
    _refresh(public, private, tables, mind)
    if public.phase == Phase.PLACING:
        return choose_cell(private, actions, tables, mind)
    if public.phase == Phase.REVIVING:
        return _choose_return(public, actions, mind)
    return _choose_action(public, actions, tables, mind)
