"""The policy's entry point: it weighs attacks, revivals and moves, then other effects, and takes the best."""

from simcore.compiler.bits import count, count_below, lowest, only_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import (
    ALL_LANES,
    NO_LANES,
    Floats,
    Ints,
    at_spots,
    floats,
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
from simcore.games.bionicle.policy.attention import ANYWHERE, urgent_cells, urgent_places, worth_weighing
from simcore.games.bionicle.policy.effect_values import best_use
from simcore.games.bionicle.policy.field_maps import is_stale, make_maps, measure_distances
from simcore.games.bionicle.policy.fighting import actions_left, appraise, best_shots, best_strikes, closing_costs
from simcore.games.bionicle.policy.formation import choose_cell
from simcore.games.bionicle.policy.ground import best_ground, making_room
from simcore.games.bionicle.policy.policy_state import PolicyState, Purpose, Workspace
from simcore.games.bionicle.policy.ratings import rate_cards, rate_stakes
from simcore.games.bionicle.policy.revivals import best_revivals, choose_return
from simcore.games.bionicle.policy.special_choices import appraise_specials, best_special_strikes, best_special_use
from simcore.games.bionicle.records.state import Act, Actions, Mark, Phase, Private, Public
from simcore.games.bionicle.records.tables import SOURCES, Source, Tables
from simcore.games.bionicle.rules.actions import index_of
from simcore.games.bionicle.rules.roster import has_specials, lanes_of, warrior_at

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
def _weigh_attacks(
    best: Best, public: Public, actions: Actions, tables: Tables, policy_state: PolicyState, costs: Floats
) -> Best:
    side, workspace = actions.side, policy_state.workspace
    attacks, spots = best_strikes(public, policy_state, ints(actions.targets[Act.STRIKE], side), side, 0)
    if has_specials(tables):
        store(workspace.appraisal.attack, side, attacks)
        appraise_specials(public, tables, policy_state, 1 - side)
        attacks, spots = best_special_strikes(public, actions, tables, policy_state)
    best = _consider(best, actions, Act.STRIKE, attacks - costs, spots)
    for source in range(SOURCES):
        uses = workspace.ratings.uses[source]
        if not floats(uses.wounds, side) > 0:
            continue
        safe = ints(uses.purpose, side) != Purpose.RECKLESS
        shots, spots = best_shots(
            public, tables, policy_state, only(safe, ints(actions.affected[source], side)), side, source
        )
        spots = pick(lanes_of(public.roster.aiming[source].area, side) & (spots != 0), ints(actions.spot, side), spots)
        if source == Source.ABILITY:
            attacks, shots = maximum(attacks, shots), shots - costs
        best = _consider(best, actions, source, shots, spots)
    store(workspace.appraisal.attack, side, attacks)
    return best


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
    urgent = urgent_cells(public, policy_state, side) if _is_busy(best, policy_state) else ANYWHERE
    for source in range(SOURCES):
        cells = worth_weighing(public, actions, tables, policy_state, source, urgent)
        users = cells != 0
        while users:
            user, user_lane = warrior_at(lowest(users), side), only_lowest(users)
            users ^= user_lane
            value, spot = best_use(public, actions, tables, policy_state, source, user, lane(cells, user))
            best = _consider(best, actions, source, floats_in(user_lane, value), ints_in(user_lane, spot))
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


@kernel
def choose(public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState) -> int:
    _take_notes(public, private, tables, policy_state)
    if public.phase == Phase.PLACING:
        return count_below(actions.own_targets, choose_cell(public, private, actions, tables, policy_state))
    if public.phase == Phase.REVIVING:
        return count_below(actions.own_targets, choose_return(actions.own_targets, policy_state))
    return _choose_act(public, actions, tables, policy_state)
