"""What an ability or a power is worth, read from its compiled steps, and the best target for it."""

import math

from simcore.compiler.bits import count, either, lowest, nth, only_lowest
from simcore.compiler.jit import inlined
from simcore.compiler.lanes import (
    NO_LANES,
    Floats,
    Ints,
    floats,
    floats_in,
    ints,
    ints_in,
    lane,
    largest,
    only,
    pick,
    total,
)
from simcore.games.bionicle.policy.ground import best_ground_by_effect
from simcore.games.bionicle.policy.policy_state import PolicyState
from simcore.games.bionicle.policy.step_values import as_plain, on_enemies, on_friends
from simcore.games.bionicle.records.clauses import Aim, Clause, Pick, Verb
from simcore.games.bionicle.records.state import Actions, Mark, Public
from simcore.games.bionicle.records.tables import Source, Tables
from simcore.games.bionicle.rules.roster import lanes_of, plain_use_of


@inlined
def _step_by_step(
    public: Public,
    actions: Actions,
    tables: Tables,
    policy_state: PolicyState,
    effect: Clause,
    user: int,
    cells: int,
    closed: int,
) -> tuple[float, Floats, Floats]:
    """Its worth apart from its targets, on each friend, and on each enemy. Changes of place are left out."""
    side, appraisal = actions.side, policy_state.workspace.appraisal
    friends, survivors = ints(actions.spot, side) & cells != 0, ints(public.spot, 1 - side) & cells != 0
    apart, for_friends, for_enemies = 0.0, floats_in(NO_LANES, 0), floats_in(NO_LANES, 0)
    for index in range(effect.step_count):
        step = effect.steps[index]
        if step.verb == Verb.JUMP or step.verb == Verb.SWAP or step.verb == Verb.LOOK:
            continue
        plain = as_plain(policy_state, step, step.amount)
        if step.on_self:
            apart += lane(
                on_friends(public, actions, tables, policy_state, plain, lanes_of(1 << user, side), closed), user
            )
            continue
        if friends:
            for_friends += on_friends(public, actions, tables, policy_state, plain, friends, closed)
        if survivors:
            for_enemies += only(survivors, on_enemies(public, actions, tables, policy_state, plain, closed))
            if step.verb == Verb.WOUND and not step.blockable:
                survivors &= floats(appraisal.life_left, 1 - side) + floats(appraisal.armour, 1 - side) > step.amount
    return apart, only(friends, for_friends), for_enemies


@inlined
def _with_swaps(
    public: Public,
    actions: Actions,
    tables: Tables,
    policy_state: PolicyState,
    values: Floats,
    spots: Ints,
    user: int,
    closed: int,
) -> Floats:
    """Adds to each of the targets on `spots` what it is worth that the user changes places with it."""
    side, targets = actions.side, spots != 0
    while targets:
        target = only_lowest(targets)
        targets ^= target
        spot = lane(spots, lowest(target))
        cells = ints_in(lanes_of(1 << user, side), spot) | ints_in(ints(actions.spot, side) == spot, actions.spot[user])
        values += floats_in(
            target,
            total(only(cells != 0, best_ground_by_effect(public, actions, tables, policy_state, cells, closed)[0])),
        )
    return values


@inlined
def _swaps(effect: Clause) -> bool:
    swaps = False
    for index in range(effect.step_count):
        swaps |= effect.steps[index].verb == Verb.SWAP
    return swaps


@inlined
def _best_target(values: Floats, spots: Ints) -> tuple[float, int]:
    values = pick(spots == 0, -math.inf, values)
    best = largest(values)
    return best, lane(spots, lowest(values == best))


@inlined
def best_use(
    public: Public, actions: Actions, tables: Tables, policy_state: PolicyState, source: int, user: int, cells: int
) -> tuple[float, int]:
    """For any effect but a revival: its worth on the best of `cells`, and that spot."""
    side, effect, user_lane = (
        actions.side,
        plain_use_of(public, tables, source, user),
        lanes_of(1 << user, actions.side),
    )
    closed = ints(actions.spot, side) & public.marks[Mark.CLOSED] != 0
    closed |= user_lane if source == Source.ABILITY else NO_LANES
    cells = actions.affected[source][user] if effect.target.pick == Pick.ALL else cells
    value, for_friends, for_enemies = _step_by_step(public, actions, tables, policy_state, effect, user, cells, closed)
    if source == Source.ABILITY:
        value -= policy_state.workspace.appraisal.closing_cost[user]

    if effect.target.aim == Aim.HIDDEN_ENEMY:
        seeking = policy_state.settings.look * (policy_state.workspace.maps.hiding & cells != 0)
        if effect.target.pick == Pick.ALL:
            return value + seeking * math.sqrt(count(cells)), actions.spot[user]
        return value + seeking, 1 << nth(cells, count(cells) // 2)
    if effect.target.aim == Aim.EMPTY_CELL:
        gains, spots = best_ground_by_effect(public, actions, tables, policy_state, ints_in(user_lane, cells), closed)
        return value + lane(gains, user), lane(spots, user)
    if effect.target.pick == Pick.ALL:
        return value + total(for_friends + for_enemies), actions.spot[user]
    friends, enemies = ints(actions.spot, side) & cells, ints(public.spot, 1 - side) & cells
    if _swaps(effect):
        for_friends = _with_swaps(public, actions, tables, policy_state, for_friends, friends, user, closed)
        for_enemies = _with_swaps(public, actions, tables, policy_state, for_enemies, enemies, user, closed)
    on_friend, friend = _best_target(for_friends, friends)
    on_enemy, enemy = _best_target(for_enemies, enemies)
    return value + max(on_friend, on_enemy), either(on_friend > on_enemy, friend, enemy)
