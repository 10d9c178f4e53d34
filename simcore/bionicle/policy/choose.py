"""The policy's entry point: it weighs attacks, revivals and moves, then other effects, and takes the best."""

from simcore.bionicle.actions import index_of
from simcore.bionicle.policy.attention import ANYWHERE, urgent_cells, urgent_places, worth_weighing
from simcore.bionicle.policy.effect_values import best_use
from simcore.bionicle.policy.fighting import appraise, best_shots, best_strikes, closing_costs
from simcore.bionicle.policy.formation import choose_cell
from simcore.bionicle.policy.ground import best_ground, making_room
from simcore.bionicle.policy.mind import Mind, Outlook, Purpose
from simcore.bionicle.policy.ratings import rate_cards, rate_stakes
from simcore.bionicle.policy.revivals import best_revivals, choose_return
from simcore.bionicle.policy.survey import is_stale, make_survey, measure_distances
from simcore.bionicle.state import Act, Actions, Mark, Phase, Private, Public
from simcore.bionicle.tables import SIDE_SHIFT, Source, Tables
from simcore.bionicle.warriors import lanes_of
from simcore.bits import count, count_below, lowest
from simcore.jit import inlined, kernel
from simcore.lanes import (
    ALL_LANES,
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
def _is_busy(best: Best, mind: Mind) -> bool:
    scores, _, _ = best
    return (scores > mind.settings.busy) != 0


@inlined
def _is_settled(best: Best, actions: Actions, tables: Tables, mind: Mind) -> bool:
    """With points to spare, even the best of attacks may be worth preparing."""
    scores, kinds, _ = best
    reviving = (kinds == Act.ABILITY) & lanes_of(tables.revivers[Source.ABILITY], actions.side)
    return (scores > mind.settings.decisive) & (reviving if mind.workspace.appraisal.spare_points else ALL_LANES) != 0


@inlined
def _take_stock(public: Public, actions: Actions, tables: Tables, mind: Mind) -> None:
    side, outlook = actions.side, mind.workspace
    appraise(public, tables, mind, 1 - side)
    store(outlook.appraisal.blows, side, at_spots(outlook.survey.blows, ints(actions.spot, side)))
    outlook.appraisal.spare_points = public.points > count(ints(actions.targets[Act.STRIKE], side) != 0)


@inlined
def _weigh_attacks(best: Best, public: Public, actions: Actions, tables: Tables, mind: Mind, costs: Floats) -> Best:
    side, outlook = actions.side, mind.workspace
    attacks, spots = best_strikes(public, mind, ints(actions.targets[Act.STRIKE], side), side, 0)
    best = _consider(best, actions, Act.STRIKE, attacks - costs, spots)
    for source in range(Source.POWER + 1):
        uses = outlook.ratings.uses[source]
        if not floats(uses.wounds, side) > 0:
            continue
        safe = ints(uses.purpose, side) != Purpose.RECKLESS
        shots, spots = best_shots(public, tables, mind, only(safe, ints(actions.affected[source], side)), side, source)
        spots = pick(lanes_of(tables.aiming[source].area, side) & (spots != 0), ints(actions.spot, side), spots)
        if source == Source.ABILITY:
            attacks, shots = maximum(attacks, shots), shots - costs
        best = _consider(best, actions, source, shots, spots)
    store(outlook.appraisal.attack, side, attacks)
    return best


@inlined
def _weigh_revivals(best: Best, public: Public, actions: Actions, tables: Tables, mind: Mind, costs: Floats) -> Best:
    side = actions.side
    for source in range(Source.POWER + 1):
        if lanes_of(tables.revivers[source], side) & (ints(actions.targets[source], side) != 0):
            values, fallen = best_revivals(public, actions, tables, mind, source)
            best = _consider(best, actions, source, values - costs * (source == Source.ABILITY), fallen)
    return best


@inlined
def _weigh_moves(best: Best, public: Public, actions: Actions, tables: Tables, mind: Mind) -> Best:
    side, in_the_way = actions.side, making_room(public, tables, mind, actions.side)
    jumpers = ints(mind.workspace.ratings.uses[Source.POWER].purpose, side) == Purpose.TRAVEL
    cells = ints(actions.targets[Act.MOVE], side) | only(jumpers, ints(actions.targets[Act.POWER], side))
    if _is_busy(best, mind):
        cells &= urgent_places(public, actions, mind, in_the_way)
    if cells != 0:
        spots = ints(actions.spot, side)
        gains, places = best_ground(public, actions, tables, mind, cells, spots & public.marks[Mark.CLOSED] != 0)
        gains += floats_in(spots & in_the_way != 0, mind.settings.revive)
        best = _consider(best, actions, Act.MOVE, gains, places)
        best = _consider(best, actions, Act.POWER, gains, only(jumpers, places))
    return best


@inlined
def _weigh_effects(best: Best, public: Public, actions: Actions, tables: Tables, mind: Mind) -> Best:
    side = actions.side
    urgent = urgent_cells(public, mind, side) if _is_busy(best, mind) else ANYWHERE
    for source in range(Source.POWER + 1):
        cells = worth_weighing(public, actions, tables, mind, source, urgent)
        users = cells != 0
        while users:
            user, user_lane = (side << SIDE_SHIFT) + lowest(users), users & -users
            users ^= user_lane
            value, spot = best_use(public, actions, tables, mind, source, user, lane(cells, user))
            best = _consider(best, actions, source, floats_in(user_lane, value), ints_in(user_lane, spot))
    return best


@inlined
def _choose_deed(public: Public, actions: Actions, tables: Tables, mind: Mind) -> int:
    _take_stock(public, actions, tables, mind)
    costs = closing_costs(public, tables, mind, actions.side)
    best = floats_in(ALL_LANES, mind.settings.effort), ints_in(ALL_LANES, Act.END_TURN), ints_in(0, 0)
    best = _weigh_attacks(best, public, actions, tables, mind, costs)
    best = _weigh_revivals(best, public, actions, tables, mind, costs)
    if not _is_settled(best, actions, tables, mind):
        best = _weigh_moves(best, public, actions, tables, mind)
        best = _weigh_effects(best, public, actions, tables, mind)
    scores, kinds, targets = best
    number = (actions.side << SIDE_SHIFT) + lowest(scores == largest(scores))
    if lane(kinds, number) == Act.END_TURN:
        return _END_TURN_INDEX
    return index_of(actions, lane(kinds, number), number, lowest(lane(targets, number)))


@inlined
def _take_notes(public: Public, private: Private, tables: Tables, mind: Mind) -> None:
    outlook, side = mind.workspace, private.side
    if not outlook.rated:
        rate_cards(tables, mind)
    if outlook.ratings.alive != public.alive or outlook.ratings.unrevealed != public.unrevealed:
        rate_stakes(public, tables, side, mind)
    if public.phase != Phase.PLACING and is_stale(outlook.survey, public, side):
        make_survey(public, private, tables, mind)


@kernel
def notes_on(public: Public, private: Private, tables: Tables, mind: Mind) -> Outlook:
    """The ratings and the maps, up to date, for a user's policy."""
    _take_notes(public, private, tables, mind)
    if public.phase != Phase.PLACING and not mind.workspace.survey.measured:
        measure_distances(public, tables, private.side, mind)
    return mind.workspace


@kernel
def choose(public: Public, private: Private, actions: Actions, tables: Tables, mind: Mind) -> int:
    _take_notes(public, private, tables, mind)
    if public.phase == Phase.PLACING:
        return count_below(actions.own_targets, choose_cell(private, actions, tables, mind))
    if public.phase == Phase.REVIVING:
        return count_below(actions.own_targets, choose_return(actions.own_targets, mind))
    return _choose_deed(public, actions, tables, mind)
