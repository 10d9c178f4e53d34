"""The policy's entry point: it weighs attacks, revivals and moves, then other effects, and takes the best."""

from simcore.compiler.bits import count, count_below, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel, never_inlined
from simcore.compiler.lanes import (
    ALL_LANES,
    LANES,
    NO_LANES,
    Floats,
    Ints,
    at_spots,
    floats_in,
    ints,
    ints_in,
    lane,
    largest,
    maximum,
    only,
    pick,
    store,
)
from simcore.games.bionicle.policy.attention import urgent_places, worth_weighing
from simcore.games.bionicle.policy.effect_values import best_use
from simcore.games.bionicle.policy.field_maps import is_stale, make_maps, measure_distances
from simcore.games.bionicle.policy.fighting import (
    Attacks,
    actions_left,
    appraise,
    best_blows,
    best_of_each,
    closing_costs,
    shots_at,
    strikes_at,
)
from simcore.games.bionicle.policy.formation import choose_cell
from simcore.games.bionicle.policy.ground import best_ground, making_room
from simcore.games.bionicle.policy.policy_state import PolicyState, Purpose, Workspace
from simcore.games.bionicle.policy.ratings import rate_cards, rate_stakes
from simcore.games.bionicle.policy.revivals import best_revivals, choose_return
from simcore.games.bionicle.policy.special_choices import appraise_specials, best_special_strikes, best_special_use
from simcore.games.bionicle.records.state import Act, Actions, Mark, Phase, Private, Public
from simcore.games.bionicle.records.tables import SOURCES, Source, Tables
from simcore.games.bionicle.rules.actions import index_of
from simcore.games.bionicle.rules.roster import has_specials, is_usual, lanes_of, warrior_at

_END_TURN_INDEX = 0

Best = tuple[Floats, Ints, Ints]
"""Each friend's best action so far: its score, its kind, and its target as a set of one."""


@inlined
def _consider(best: Best, actions: Actions, kind: int, scores: Floats, targets: Ints) -> Best:
    """Takes an action of this kind for each friend for which it is legal and better."""
    best_scores, kinds, best_targets = best
    better = (scores > best_scores) & (targets & ints(actions.targets[kind], actions.side) != 0)
    return pick(better, scores, best_scores), pick(better, kind, kinds), pick(better, targets, best_targets)


@inlined
def _is_busy(best: Best, policy_state: PolicyState) -> bool:
    scores, _, _ = best
    return (scores > policy_state.settings.busy) != 0


@inlined
def _is_settled(best: Best, public: Public, actions: Actions, policy_state: PolicyState) -> bool:
    """With points to spare, even the best of attacks may be worth preparing."""
    scores, kinds, _ = best
    reviving = (kinds == Act.ABILITY) & lanes_of(public.roster.aiming[Source.ABILITY].revivers, actions.side)
    return (scores > policy_state.settings.decisive) & (
        reviving if policy_state.workspace.appraisal.spare_points else ALL_LANES
    ) != 0


@inlined
def _take_stock(public: Public, actions: Actions, tables: Tables, policy_state: PolicyState) -> None:
    side, workspace = actions.side, policy_state.workspace
    appraise(public, tables, policy_state, 1 - side)
    store(workspace.appraisal.blows, side, at_spots(workspace.maps.blows, ints(actions.spot, side)))
    workspace.appraisal.spare_points = actions_left(public) > count(ints(actions.targets[Act.STRIKE], side) != 0)


@inlined
def _safe_shots(public: Public, actions: Actions, policy_state: PolicyState, source: int) -> Attacks:
    safe = ints(policy_state.workspace.ratings.uses[source].purpose, actions.side) != Purpose.RECKLESS
    return shots_at(
        public, policy_state, only(safe, ints(actions.affected[source], actions.side)), actions.side, source
    )


@inlined
def _consider_shots(best: Best, actions: Actions, source: int, shots: Attacks, scores: Floats, spots: Ints) -> Best:
    """One that covers an area is aimed at its user."""
    targets = pick(shots.area & (spots != 0), ints(actions.spot, actions.side), spots)
    return _consider(best, actions, source, scores, targets)


@inlined
def _weigh_attacks(
    best: Best, public: Public, actions: Actions, tables: Tables, policy_state: PolicyState, costs: Floats
) -> Best:
    side, appraisal = actions.side, policy_state.workspace.appraisal
    strikes = strikes_at(public, ints(actions.targets[Act.STRIKE], side), side, 0)
    abilities = _safe_shots(public, actions, policy_state, Source.ABILITY)
    powers = _safe_shots(public, actions, policy_state, Source.POWER)
    if has_specials(tables):
        store(appraisal.attack, side, best_blows(public, appraisal, strikes)[0])
        appraise_specials(public, tables, policy_state, 1 - side)
    (attacks, spots), (by_ability, ability_spots), (by_power, power_spots) = best_of_each(
        public, appraisal, strikes, abilities, powers
    )
    if has_specials(tables):
        attacks, spots = best_special_strikes(public, actions, tables, policy_state)
    store(appraisal.attack, side, maximum(attacks, by_ability) if abilities.wounds > 0 else attacks)
    best = _consider(best, actions, Act.STRIKE, attacks - costs, spots)
    best = _consider_shots(best, actions, Source.ABILITY, abilities, by_ability - costs, ability_spots)
    return _consider_shots(best, actions, Source.POWER, powers, by_power, power_spots)


@inlined
def _weigh_revivals(
    best: Best, public: Public, actions: Actions, tables: Tables, policy_state: PolicyState, costs: Floats
) -> Best:
    side = actions.side
    for source in range(SOURCES):
        if lanes_of(public.roster.aiming[source].revivers, side) & (ints(actions.targets[source], side) != 0):
            values, fallen = best_revivals(public, actions, tables, policy_state, source)
            best = _consider(best, actions, source, values - costs * (source == Source.ABILITY), fallen)
    return best


@inlined
def _weigh_moves(best: Best, public: Public, actions: Actions, tables: Tables, policy_state: PolicyState) -> Best:
    side, in_the_way = actions.side, making_room(public, tables, policy_state, actions.side)
    jumpers = ints(policy_state.workspace.ratings.uses[Source.POWER].purpose, side) == Purpose.TRAVEL
    cells = ints(actions.targets[Act.MOVE], side) | only(jumpers, ints(actions.targets[Act.POWER], side))
    if _is_busy(best, policy_state):
        cells &= urgent_places(public, actions, policy_state, in_the_way)
    if cells != 0:
        spots = ints(actions.spot, side)
        gains, places = best_ground(
            public, actions, tables, policy_state, cells, spots & public.marks[Mark.CLOSED] != 0
        )
        gains += floats_in(spots & in_the_way != 0, policy_state.settings.revive)
        best = _consider(best, actions, Act.MOVE, gains, places)
        best = _consider(best, actions, Act.POWER, gains, only(jumpers, places))
    return best


@inlined
def _weigh_effects(best: Best, public: Public, actions: Actions, tables: Tables, policy_state: PolicyState) -> Best:
    side = actions.side
    ability_cells, power_cells = worth_weighing(public, actions, tables, policy_state, _is_busy(best, policy_state))
    uses = (ability_cells != 0) | (power_cells != 0) << LANES
    while uses:
        (source, place), uses = divmod(lowest(uses), LANES), without_lowest(uses)
        user, cells = warrior_at(place, side), lane(pick(ALL_LANES * source, power_cells, ability_cells), place)
        value, spot = best_use(public, actions, tables, policy_state, source, user, cells)
        best = _consider(best, actions, source, floats_in(1 << place, value), ints_in(1 << place, spot))
    return best


@inlined
def _choose_act(public: Public, actions: Actions, tables: Tables, policy_state: PolicyState) -> int:
    _take_stock(public, actions, tables, policy_state)
    costs = closing_costs(public, tables, policy_state, actions.side)
    store(policy_state.workspace.appraisal.closing_cost, actions.side, costs)
    best = floats_in(ALL_LANES, policy_state.settings.effort), ints_in(ALL_LANES, Act.END_TURN), ints_in(NO_LANES, 0)
    best = _weigh_attacks(best, public, actions, tables, policy_state, costs)
    best = _weigh_revivals(best, public, actions, tables, policy_state, costs)
    if not _is_settled(best, public, actions, policy_state):
        best = _weigh_moves(best, public, actions, tables, policy_state)
        best = _weigh_effects(best, public, actions, tables, policy_state)
    scores, kinds, targets = best
    store(policy_state.workspace.scores.best, actions.side, scores)
    store(policy_state.workspace.scores.kinds, actions.side, kinds)
    store(policy_state.workspace.scores.targets, actions.side, targets)
    if has_specials(tables):
        score, index = best_special_use(public, actions, tables, policy_state, costs)
        if score > largest(scores):
            return index
    number = warrior_at(lowest(scores == largest(scores)), actions.side)
    if lane(kinds, number) == Act.END_TURN:
        return _END_TURN_INDEX
    return index_of(actions, lane(kinds, number), number, lowest(lane(targets, number)))


@inlined
def _take_notes(public: Public, private: Private, tables: Tables, policy_state: PolicyState) -> None:
    workspace, side = policy_state.workspace, private.side
    has_changed = workspace.ratings.roster_changes != public.roster.changes
    if has_changed:
        rate_cards(public, tables, policy_state)
    if has_changed or workspace.ratings.alive != public.alive or workspace.ratings.unrevealed != public.unrevealed:
        rate_stakes(public, tables, side, policy_state)
    if public.phase != Phase.PLACING and is_stale(workspace.maps, public, side):
        make_maps(public, private, tables, policy_state)


@kernel
def notes_on(public: Public, private: Private, tables: Tables, policy_state: PolicyState) -> Workspace:
    """The ratings and the maps, up to date, for a user's policy."""
    _take_notes(public, private, tables, policy_state)
    if public.phase != Phase.PLACING and not policy_state.workspace.maps.measured:
        measure_distances(public, tables, private.side, policy_state)
    return policy_state.workspace


@inlined
def _decide(public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState) -> int:
    _take_notes(public, private, tables, policy_state)
    if public.phase == Phase.PLACING:
        return count_below(actions.own_targets, choose_cell(public, private, actions, tables, policy_state))
    if public.phase == Phase.REVIVING:
        return count_below(actions.own_targets, choose_return(actions.own_targets, policy_state))
    return _choose_act(public, actions, tables, policy_state)


@never_inlined
def _decide_in_any_match(
    public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState
) -> int:
    return _decide(public, private, actions, tables, policy_state)


@kernel
def choose(public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState) -> int:
    if is_usual(tables):
        return _decide(public, private, actions, tables, policy_state)
    return _decide_in_any_match(public, private, actions, tables, policy_state)
