"""The best strike and the best special use, where there are special clauses."""

import math

from simcore.compiler.bits import count, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import NO_LANES, Floats, Ints, floats_in, ints, ints_in, lane
from simcore.contract.status import NOBODY
from simcore.games.bionicle.policy.field_maps import measure_distances
from simcore.games.bionicle.policy.ground import best_ground_by_effect
from simcore.games.bionicle.policy.policy_state import SCORED_SPECIALS, PolicyState
from simcore.games.bionicle.policy.special_values import (
    acts_once_a_side,
    cells_worth,
    chance_of,
    good_for,
    mean_pips,
    subjects_of,
    triggers_worth,
    wounds_set_off,
)
from simcore.games.bionicle.policy.special_worth import harm, hit_chance, wounds_through
from simcore.games.bionicle.policy.step_values import as_plain, on_enemies, on_friends
from simcore.games.bionicle.records.clauses import BASIC_STATS, Aim, Clause, Pick, Stat, Step, Timing, Verb
from simcore.games.bionicle.records.state import Act, Actions, Mark, Public, SpecialUse
from simcore.games.bionicle.records.tables import SIDE_SHIFT, Source, Tables
from simcore.games.bionicle.rules.blows import Blow, blow_of, strike_of
from simcore.games.bionicle.rules.effects import works_on_cells
from simcore.games.bionicle.rules.roster import lanes_of, occupants, uses_left, warrior_at
from simcore.games.bionicle.rules.selection import (
    Parties,
    aimed_at,
    amount_of,
    candidates,
    is_about_cells,
    parties_of,
    picked,
)
from simcore.games.bionicle.rules.special_actions import is_follow_up, parties_of_use, targets_of
from simcore.games.bionicle.rules.special_steps import is_a_shove, shoved_to

_OUT_OF_REACH = 10**6
"""Armour that no blow gets through."""
_A_REPEAT = 0.7
"""Of the first use's worth, since the best target is taken first."""


@kernel
def appraise_specials(public: Public, tables: Tables, policy_state: PolicyState, enemy: int) -> None:
    """Tells the part of the policy that weighs plain uses of the enemies' defences, and of what their deaths do."""
    appraisal, enemies = policy_state.workspace.appraisal, occupants(public, public.face_up[enemy])
    if not policy_state.workspace.maps.measured:
        measure_distances(public, tables, 1 - enemy, policy_state)
    while enemies:
        number, enemies = lowest(enemies), without_lowest(enemies)
        appraisal.life_left[number] += public.stats[Stat.SHIELD][number]
        appraisal.armour[number] = max(0, appraisal.armour[number] + public.stats[Stat.EFFECT_ARMOUR][number])
        if public.stats[Stat.INVULNERABLE][number] > 0:
            appraisal.armour[number] = _OUT_OF_REACH
        if public.stats[Stat.DODGE][number] > 0:
            appraisal.per_wound[number], appraisal.per_kill[number] = appraisal.per_wound[number] / 2, 0
        feared = triggers_worth(public, tables, policy_state, Timing.DEATH, NOBODY, number, 1 << number)
        appraisal.per_kill[number] += feared * policy_state.workspace.maps.wariness


@kernel
def _strike_worth(public: Public, tables: Tables, policy_state: PolicyState, attacker: int, defender: int) -> float:
    chance = hit_chance(public, tables, defender, attacker)
    wounds = wounds_through(
        public, tables, defender, strike_of(public, tables, attacker, defender), attacker, Blow.STRIKE
    )
    dying = 1 << defender if wounds >= public.life_left[defender] else 0
    on_hit = triggers_worth(public, tables, policy_state, Timing.HIT, attacker, defender, dying)
    on_hit += wounds_set_off(public, tables, policy_state, attacker, defender, wounds)
    set_off = chance * on_hit + (1 - chance) * triggers_worth(
        public, tables, policy_state, Timing.BLOCK, attacker, defender, 0
    )
    set_off += triggers_worth(public, tables, policy_state, Timing.STRIKE, attacker, defender, 0)
    return chance * harm(public, policy_state, defender, wounds) + _heeded(policy_state, set_off)


@inlined
def _heeded(policy_state: PolicyState, set_off: float) -> float:
    """Like any danger, that of a trigger is ignored once the game has gone quiet."""
    return set_off * policy_state.workspace.maps.wariness if set_off < 0 else set_off


@kernel
def best_special_strikes(
    public: Public, actions: Actions, tables: Tables, policy_state: PolicyState
) -> tuple[Floats, Ints]:
    """As `best_strikes`, with what each strike would set off."""
    values, spots = floats_in(NO_LANES, 0), ints_in(NO_LANES, 0)
    strikers = ints(actions.targets[Act.STRIKE], actions.side) != 0
    while strikers:
        place, strikers = lowest(strikers), without_lowest(strikers)
        attacker = warrior_at(place, actions.side)
        best, best_spot, cells = 0.0, 0, int(actions.targets[Act.STRIKE][attacker])
        while cells:
            cell, cells = lowest(cells), without_lowest(cells)
            value = _strike_worth(public, tables, policy_state, attacker, public.occupant[cell])
            if value > best:
                best, best_spot = value, 1 << cell
        values, spots = values + floats_in(1 << place, best), spots | ints_in(1 << place, best_spot)
    return values, spots


@kernel
def _going_to(
    public: Public, actions: Actions, tables: Tables, policy_state: PolicyState, number: int, cell: int, closed: int
) -> float:
    if actions.spot[number] == 1 << cell:
        return 0.0
    cells = ints_in(lanes_of(1 << number, actions.side), 1 << cell)
    gain: float = lane(best_ground_by_effect(public, actions, tables, policy_state, cells, closed)[0], number)
    return gain


@inlined
def _prepares_a_strike(step: Step) -> bool:
    is_a_token = step.verb == Verb.CLOSE or step.verb == Verb.LOCK or step.verb == Verb.OPEN
    return is_a_token or (step.verb == Verb.BOOST and step.stat < BASIC_STATS)


@kernel
def _own_step(
    public: Public,
    actions: Actions,
    tables: Tables,
    policy_state: PolicyState,
    step: Step,
    parties: Parties,
    number: int,
    closed: int,
) -> float:
    """To the side to move, which can follow the step up. `closed` holds the friends that are closed by then."""
    is_a_friend, user = number >> SIDE_SHIFT == actions.side, parties.user
    amount = amount_of(public, step, parties, number, mean_pips(step))
    if _prepares_a_strike(step) and public.spot[number] | actions.spot[number] * is_a_friend:
        plain = as_plain(policy_state, step, amount)
        if is_a_friend:
            values = on_friends(
                public, actions, tables, policy_state, plain, lanes_of(1 << number, actions.side), closed
            )
        else:
            values = on_enemies(public, actions, tables, policy_state, plain, closed)
        value: float = lane(values, number)
        return value * (min(step.rounds + step.lasting, 2) if step.verb == Verb.LOCK else 1)
    if is_a_shove(step.verb) and is_a_friend and public.spot[number]:
        end = shoved_to(public, tables, step.verb, user, parties.cell, number, amount)
        return _going_to(public, actions, tables, policy_state, number, end, closed)
    value = good_for(public, tables, policy_state, step, parties, number) * (1 if is_a_friend else -1)
    if step.verb == Verb.SWAP and public.spot[number]:
        value += _going_to(public, actions, tables, policy_state, user, lowest(public.spot[number]), closed)
    elif (step.verb == Verb.WOUND or step.verb == Verb.KILL) and public.spot[number] and public.spot[user]:
        wounds = (
            public.life_left[number]
            if step.verb == Verb.KILL
            else wounds_through(public, tables, number, amount, user, blow_of(step))
        )
        value += _heeded(policy_state, wounds_set_off(public, tables, policy_state, user, number, wounds))
    return value


@kernel
def _use_worth(
    public: Public,
    actions: Actions,
    tables: Tables,
    policy_state: PolicyState,
    clause: Clause,
    parties: Parties,
    closed: int,
) -> float:
    value, dead = 0.0, 0
    for index in range(clause.step_count):
        step = clause.steps[index]
        subjects, chance = subjects_of(public, tables, step, parties), chance_of(step.condition)
        mover = parties.victim if step.verb == Verb.CARRY else parties.user if step.verb == Verb.JUMP else NOBODY
        if subjects and mover >> SIDE_SHIFT == actions.side:
            value += chance * _going_to(public, actions, tables, policy_state, mover, lowest(subjects), closed)
        elif works_on_cells(step):
            value += chance * cells_worth(public, tables, policy_state, step, parties, subjects)
        subjects = 0 if works_on_cells(step) else subjects & ~dead
        while subjects:
            number = lowest(subjects)
            subjects &= ~(public.roster.squads[number >> SIDE_SHIFT] if acts_once_a_side(step) else 1 << number)
            value += chance * _own_step(public, actions, tables, policy_state, step, parties, number, closed)
            if step.verb == Verb.WOUND and not step.blockable and public.spot[number]:
                wounds = amount_of(public, step, parties, number, abs(step.dice))
                dead |= (
                    wounds_through(public, tables, number, wounds, parties.user, blow_of(step))
                    >= public.life_left[number]
                ) << number
    return value * chance_of(clause.condition)


@kernel
def _aimed(public: Public, tables: Tables, clause: Clause, parties: Parties, target: int) -> Parties:
    if clause.target.pick != Pick.CHOSEN or clause.target.aim == Aim.SELF:
        members = picked(public, clause.target, parties, candidates(public, tables, clause, parties))
    elif is_about_cells(clause.target) or clause.target.aim == Aim.FALLEN_FRIEND:
        members = 1 << target
    else:
        members = 1 << public.occupant[target]
    return aimed_at(parties, clause.target, members)


@inlined
def _follow_up_worth(
    public: Public, actions: Actions, tables: Tables, policy_state: PolicyState, index: int, led: Parties, closed: int
) -> float:
    """Of its best target, in the position as it is before the clause that leads to it."""
    clause, best = tables.clauses[index], 0.0
    parties = parties_of(led.user, led.cell, NOBODY, lowest(led.targets) if led.targets else NOBODY, 0, 0)
    targets = targets_of(public, tables, clause, parties, 0)
    while targets:
        aimed = _aimed(public, tables, clause, parties, lowest(targets))
        best = max(best, _use_worth(public, actions, tables, policy_state, clause, aimed, closed))
        targets = without_lowest(targets)
    return best


@inlined
def _net_worth(public: Public, policy_state: PolicyState, clause: Clause, use: SpecialUse, worth: float) -> float:
    """A use that is counted is kept for a good moment, and one that costs more must be worth more."""
    weights, cost = policy_state.settings, 0
    if not is_follow_up(public, use.clause, use.source, use.warrior):
        left, cost = uses_left(public, clause, use.source, use.warrior), clause.cost
        worth -= weights.busy * policy_state.workspace.maps.wariness / left
    if not cost:
        return worth + weights.decisive * (worth > weights.effort)
    return worth if policy_state.workspace.appraisal.spare_points and cost < public.points else worth / cost


@kernel
def best_special_use(
    public: Public, actions: Actions, tables: Tables, policy_state: PolicyState, costs: Floats
) -> tuple[float, int]:
    """Its score, and its index among the actions. `costs` has what it costs each friend to be closed."""
    best, best_index, index, side = -math.inf, 0, actions.first_special, actions.side
    for place in range(actions.special_count):
        use = actions.specials[place]
        clause, user, targets = tables.clauses[use.clause], use.warrior, use.targets
        closed, price = ints(actions.spot, side) & public.marks[Mark.CLOSED] != 0, 0.0
        is_fresh = not is_follow_up(public, use.clause, use.source, user)
        repeats = (min(clause.repeats, count(targets)) if clause.distinct else clause.repeats) if is_fresh else 1
        if use.source == Source.ABILITY and is_fresh:
            closed, price = closed | lanes_of(1 << user, side), lane(costs, user)
            # A free use goes before all else, so it must also be better than the attack that it rules out.
            price += policy_state.workspace.appraisal.attack[user] * (clause.cost == 0)
        while targets:
            parties = parties_of_use(public, clause, user, lowest(actions.spot[user]))
            parties = _aimed(public, tables, clause, parties, lowest(targets))
            worth = _use_worth(public, actions, tables, policy_state, clause, parties, closed)
            worth *= 1 + (repeats - 1) * _A_REPEAT
            if clause.leads_on:
                worth += _follow_up_worth(public, actions, tables, policy_state, use.clause + 1, parties, closed)
            score = _net_worth(public, policy_state, clause, use, worth - price)
            if index - actions.first_special < SCORED_SPECIALS:
                policy_state.workspace.scores.specials[index - actions.first_special] = score
            if score > best:
                best, best_index = score, index
            targets, index = without_lowest(targets), index + 1
    return best, best_index
