"""What one step of an effect is worth, on each enemy or on each friend."""

from simcore.compiler.bits import count, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import ALL_LANES, NO_LANES, Floats, floats, floats_in, ints, maximum, minimum, only, union
from simcore.games.bionicle.policy.fighting import (
    actions_left,
    appraise,
    attacks_from,
    best_strikes,
    block_chances,
    exposures,
    harm_to_each,
    preparing,
)
from simcore.games.bionicle.policy.ground import best_ground_by_effect
from simcore.games.bionicle.policy.policy_state import PlainStep, PolicyState
from simcore.games.bionicle.records.clauses import Stat, Step, Verb
from simcore.games.bionicle.records.state import Act, Actions, Mark, Public
from simcore.games.bionicle.records.tables import Source, Tables
from simcore.games.bionicle.rules.movement import destinations, empty_cells
from simcore.games.bionicle.rules.roster import lanes_of, warrior_at

_CLOSED_FOR_A_TURN = 2
"""A locked warrior is an easy target in one more turn, which is worth about this many points of strike."""


@inlined
def as_plain(policy_state: PolicyState, step: Step, amount: int) -> PlainStep:
    plain = policy_state.workspace.step
    plain.verb, plain.stat, plain.amount, plain.blockable = step.verb, step.stat, amount, step.blockable
    plain.lasting = step.verb == Verb.BOOST and (step.lasting or step.rounds > 1)
    return plain


@inlined
def _healing(public: Public, tables: Tables, policy_state: PolicyState, side: int, amount: int) -> Floats:
    ratings, wounds = policy_state.workspace.ratings, floats(public.roster.life, side) - floats(public.life_left, side)
    return (
        policy_state.settings.heal
        * floats(ratings.worth, side)
        * floats(ratings.per_life, side)
        * minimum(wounds, amount)
    )


@inlined
def _softening(
    public: Public, actions: Actions, policy_state: PolicyState, closed: int, chances: Floats, armour: Floats
) -> Floats:
    """What this turn's later strikes gain on each enemy, if they hit it with that chance and against that armour."""
    side, appraisal = actions.side, policy_state.workspace.appraisal
    strikers = (ints(actions.targets[Act.STRIKE], side) != 0) & ~closed if actions_left(public) > 1 else NO_LANES
    points_for_all = count(strikers) < actions_left(public)
    sums, best, follow_ups = floats_in(NO_LANES, 0), floats_in(NO_LANES, 0), floats_in(NO_LANES, 0)
    while strikers:
        friend = warrior_at(lowest(strikers), side)
        strikers = without_lowest(strikers)
        harm = harm_to_each(appraisal, 1 - side, public.stats[Stat.STRIKE][friend] - armour)
        in_reach = ints(public.spot, 1 - side) & actions.targets[Act.STRIKE][friend] != 0
        gains = only(in_reach, maximum(chances * harm - appraisal.attack[friend], 0))
        sums, best = sums + gains, maximum(best, gains)
        follow_ups = maximum(follow_ups, floats_in(gains > 0, appraisal.attack[friend]))
    return preparing(policy_state, sums if points_for_all else best, follow_ups)


@inlined
def _menaces(public: Public, policy_state: PolicyState, enemy: int) -> Floats:
    """The wounds that each enemy could deal next turn without moving."""
    workspace, unlocked = policy_state.workspace, ints(public.spot, enemy) & public.marks[Mark.LOCKED] == 0
    wounds = maximum(
        floats(public.stats[Stat.STRIKE], enemy), floats(workspace.ratings.uses[Source.ABILITY].wounds, enemy)
    )
    return only(unlocked & (ints(workspace.maps.reach, enemy) & public.face_up[1 - enemy] != 0), wounds)


@inlined
def _hindering(public: Public, policy_state: PolicyState, step: PlainStep, enemy: int) -> Floats:
    """What a step that does not wound takes from each enemy's own turn, and from the turns after it."""
    weights, menaces = policy_state.settings, _menaces(public, policy_state, enemy)
    if step.verb == Verb.LOCK:
        value = (
            weights.hinder * (menaces + _CLOSED_FOR_A_TURN * floats(policy_state.workspace.ratings.stake, enemy)) * 0.5
        )
        return only(ints(public.spot, enemy) & public.marks[Mark.LOCKED] == 0, value)
    if step.verb != Verb.BOOST:
        return floats_in(ALL_LANES, -weights.hinder * (step.verb == Verb.OPEN))
    taken = floats_in(ALL_LANES, -step.amount)
    if step.stat != Stat.BLOCK:
        taken = minimum(taken, maximum(floats(public.stats[step.stat], enemy), 0))
    value = weights.lasting * step.lasting * taken
    if step.stat == Stat.STRIKE:
        return value + weights.hinder * minimum(taken, menaces)
    return value + only(menaces == 0 if step.stat == Stat.MOVE else NO_LANES, weights.hinder * 0.5 * taken)


@inlined
def on_enemies(
    public: Public, actions: Actions, tables: Tables, policy_state: PolicyState, step: PlainStep, closed: int
) -> Floats:
    """What one step is worth on each enemy. `closed` holds the friends that are closed by then."""
    enemy, appraisal = 1 - actions.side, policy_state.workspace.appraisal
    chances, armour = floats(appraisal.hit_chance, enemy), floats(appraisal.armour, enemy)
    if step.verb == Verb.WOUND:
        harm = harm_to_each(appraisal, enemy, step.amount - armour)
        return harm * chances if step.blockable else harm
    if step.verb == Verb.HEAL:
        return 0 - _healing(public, tables, policy_state, enemy, step.amount)
    if step.verb == Verb.CLOSE or step.verb == Verb.LOCK:
        chances = floats_in(ALL_LANES, 1)
    elif step.verb == Verb.BOOST and step.stat == Stat.ARMOUR:
        armour = maximum(floats(public.stats[Stat.ARMOUR], enemy) + step.amount, 0)
    elif step.verb == Verb.BOOST and step.stat == Stat.BLOCK:
        are_open = ints(public.spot, enemy) & public.marks[Mark.CLOSED] == 0
        chances = 1 - only(are_open, block_chances(public, tables, enemy, step.amount))
    return _hindering(public, policy_state, step, enemy) + _softening(
        public, actions, policy_state, closed, chances, armour
    )


@inlined
def _guarding(
    public: Public, tables: Tables, policy_state: PolicyState, step: PlainStep, side: int, closed: int
) -> Floats:
    blows = floats(policy_state.workspace.appraisal.blows, side)
    armour, block = step.amount * (step.stat == Stat.ARMOUR), step.amount * (step.stat == Stat.BLOCK)
    before = exposures(public, policy_state, side, blows, 0) * (
        1 - only(~closed, block_chances(public, tables, side, 0))
    )
    after = exposures(public, policy_state, side, blows, armour)
    after *= 1 - only(~closed, block_chances(public, tables, side, block))
    # Unlike a retreat, a guard makes the enemy waste its blow, which is worth a little on any warrior.
    return before - after + floats_in(before > after, policy_state.settings.hinder / 2)


@kernel
def _hastening(
    public: Public, actions: Actions, tables: Tables, policy_state: PolicyState, amount: int, friends: int
) -> Floats:
    side, near = actions.side, ints(actions.targets[Act.MOVE], actions.side)
    steps = only(friends & ~lanes_of(public.moved, side), ints(public.stats[Stat.MOVE], side) + amount)
    within_steps = (
        destinations(ints(actions.spot, side), steps, empty_cells(public), tables.options.movement, side) & ~near
    )
    if not union(within_steps):
        return floats_in(NO_LANES, 0)
    otherwise = maximum(best_ground_by_effect(public, actions, tables, policy_state, only(friends, near), 0)[0], 0)
    gains = maximum(best_ground_by_effect(public, actions, tables, policy_state, within_steps, 0)[0] - otherwise, 0)
    return preparing(policy_state, gains, otherwise)


@inlined
def _boosting(
    public: Public,
    actions: Actions,
    tables: Tables,
    policy_state: PolicyState,
    step: PlainStep,
    friends: int,
    closed: int,
) -> Floats:
    side = actions.side
    if step.stat == Stat.ARMOUR or step.stat == Stat.BLOCK:
        return _guarding(public, tables, policy_state, step, side, closed)
    if actions_left(public) < 2:
        return floats_in(NO_LANES, 0)
    if step.stat == Stat.MOVE:
        return _hastening(public, actions, tables, policy_state, step.amount, friends & ~closed)
    targets = only(friends & ~closed, ints(actions.targets[Act.STRIKE], side))
    otherwise = floats(policy_state.workspace.appraisal.attack, side)
    gains = only(targets != 0, best_strikes(public, policy_state, targets, side, step.amount)[0] - otherwise)
    return preparing(policy_state, maximum(gains, 0) if step.amount > 0 else minimum(gains, 0), otherwise)


@inlined
def _being_open(public: Public, actions: Actions, tables: Tables, policy_state: PolicyState, friends: int) -> Floats:
    """An open warrior is good for one more action, or else for blocking."""
    value = floats(policy_state.workspace.appraisal.closing_cost, actions.side)
    if actions_left(public) < 2:
        return value
    spots = only(friends, ints(actions.spot, actions.side))
    return maximum(value, attacks_from(public, tables, policy_state, spots, actions.side))


@inlined
def on_friends(
    public: Public,
    actions: Actions,
    tables: Tables,
    policy_state: PolicyState,
    step: PlainStep,
    friends: int,
    closed: int,
) -> Floats:
    """What one step is worth on each of `friends`. `closed` holds those that are closed by then."""
    weights, side = policy_state.settings, actions.side
    if step.verb == Verb.BOOST:
        lasting = weights.lasting * step.amount * step.lasting
        return _boosting(public, actions, tables, policy_state, step, friends, closed) + lasting
    if step.verb == Verb.HEAL:
        return _healing(public, tables, policy_state, side, step.amount)
    if step.verb == Verb.WOUND:
        appraise(public, tables, policy_state, side)
        return 0 - harm_to_each(policy_state.workspace.appraisal, side, floats_in(ALL_LANES, step.amount))
    if step.verb == Verb.OPEN:
        share = 1.0 if policy_state.workspace.appraisal.spare_points else 0.5
        return only(closed, _being_open(public, actions, tables, policy_state, friends & closed) * share)
    lost_turn = weights.hinder * (step.verb == Verb.LOCK) * floats(public.stats[Stat.STRIKE], side)
    return 0 - lost_turn - only(~closed, _being_open(public, actions, tables, policy_state, friends & ~closed))
