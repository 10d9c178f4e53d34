"""The policy's entry point: it weighs attacks, revivals and moves, then other effects, and takes the best."""

from simcore.bionicle.actions import index_of
from simcore.bionicle.policy.attention import worth_weighing
from simcore.bionicle.policy.effect_values import best_use
from simcore.bionicle.policy.fighting import appraise, best_shots, best_strikes, closing_costs, consider
from simcore.bionicle.policy.formation import choose_cell
from simcore.bionicle.policy.ground import best_ground, making_room
from simcore.bionicle.policy.mind import Mind, Purpose
from simcore.bionicle.policy.ratings import rate_cards, rate_stakes
from simcore.bionicle.policy.revivals import best_revivals, choose_return
from simcore.bionicle.policy.survey import is_stale, make_survey
from simcore.bionicle.state import Act, Actions, Mark, Phase, Private, Public
from simcore.bionicle.tables import SIDE_SHIFT, Source, Tables
from simcore.bionicle.warriors import lanes_of
from simcore.bits import count, count_below, lowest
from simcore.jit import inlined, kernel
from simcore.lanes import (
    ALL_LANES,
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


@inlined
def _take_stock(public: Public, actions: Actions, tables: Tables, mind: Mind) -> None:
    side, outlook = actions.side, mind.workspace
    appraise(public, tables, mind, 1 - side)
    store(outlook.appraisal.blows, side, at_spots(outlook.survey.blows, ints(actions.spot, side)))
    outlook.appraisal.spare_points = public.points > count(ints(actions.targets[Act.STRIKE], side) != 0)
    store(outlook.choice.score, side, floats_in(ALL_LANES, mind.settings.effort))
    store(outlook.choice.kind, side, ints_in(ALL_LANES, Act.END_TURN))


@inlined
def _weigh_attacks(public: Public, actions: Actions, tables: Tables, mind: Mind) -> None:
    side, outlook = actions.side, mind.workspace
    costs = closing_costs(public, tables, mind, side)
    attacks, spots = best_strikes(public, mind, ints(actions.targets[Act.STRIKE], side), side, 0)
    consider(mind, actions, Act.STRIKE, attacks - costs, spots)
    for source in range(Source.POWER + 1):
        safe = ints(outlook.ratings.uses[source].purpose, side) != Purpose.RECKLESS
        shots, spots = best_shots(public, tables, mind, only(safe, ints(actions.affected[source], side)), side, source)
        spots = pick(lanes_of(tables.aiming[source].area, side) & (spots != 0), ints(actions.spot, side), spots)
        if source == Source.ABILITY:
            attacks, shots = maximum(attacks, shots), shots - costs
        consider(mind, actions, source, shots, spots)
    store(outlook.appraisal.attack, side, attacks)


@inlined
def _weigh_revivals(public: Public, actions: Actions, tables: Tables, mind: Mind) -> None:
    side = actions.side
    for source in range(Source.POWER + 1):
        if lanes_of(tables.revivers[source], side) & (ints(actions.targets[source], side) != 0):
            values, fallen = best_revivals(public, actions, tables, mind, source)
            costs = closing_costs(public, tables, mind, side) * (source == Source.ABILITY)
            consider(mind, actions, source, values - costs, fallen)


@inlined
def _weigh_moves(public: Public, actions: Actions, tables: Tables, mind: Mind) -> None:
    side = actions.side
    spots, jumpers = (
        ints(actions.spot, side),
        ints(mind.workspace.ratings.uses[Source.POWER].purpose, side) == Purpose.TRAVEL,
    )
    cells = ints(actions.targets[Act.MOVE], side) | only(jumpers, ints(actions.targets[Act.POWER], side))
    gains, places = best_ground(public, actions, tables, mind, cells, spots & public.marks[Mark.CLOSED] != 0)
    gains += floats_in(spots & making_room(public, tables, mind, side) != 0, mind.settings.revive)
    consider(mind, actions, Act.MOVE, gains, places)
    consider(mind, actions, Act.POWER, gains, only(jumpers, places))


@inlined
def _weigh_effects(public: Public, actions: Actions, tables: Tables, mind: Mind) -> None:
    side = actions.side
    for source in range(Source.POWER + 1):
        cells = worth_weighing(public, actions, tables, mind, source)
        users = cells != 0
        while users:
            user, user_lane = (side << SIDE_SHIFT) + lowest(users), users & -users
            users ^= user_lane
            value, spot = best_use(public, actions, tables, mind, source, user, lane(cells, user))
            consider(mind, actions, source, floats_in(user_lane, value), ints_in(user_lane, spot))


@inlined
def _choose_deed(public: Public, actions: Actions, tables: Tables, mind: Mind) -> int:
    _take_stock(public, actions, tables, mind)
    _weigh_attacks(public, actions, tables, mind)
    _weigh_revivals(public, actions, tables, mind)
    _weigh_moves(public, actions, tables, mind)
    _weigh_effects(public, actions, tables, mind)
    choice = mind.workspace.choice
    scores = floats(choice.score, actions.side)
    number = (actions.side << SIDE_SHIFT) + lowest(scores == largest(scores))
    if choice.kind[number] == Act.END_TURN:
        return _END_TURN_INDEX
    return index_of(actions, choice.kind[number], number, lowest(choice.target[number]))


@kernel
def choose(public: Public, private: Private, actions: Actions, tables: Tables, mind: Mind) -> int:
    outlook, side = mind.workspace, private.side
    if not outlook.rated:
        rate_cards(tables, mind)
    if outlook.ratings.alive != public.alive or outlook.ratings.unrevealed != public.unrevealed:
        rate_stakes(public, tables, side, mind)
    if public.phase == Phase.PLACING:
        return count_below(actions.own_targets, choose_cell(private, actions, tables, mind))
    if is_stale(outlook.survey, public, side):
        make_survey(public, private, tables, mind)
    if public.phase == Phase.REVIVING:
        return count_below(actions.own_targets, choose_return(actions.own_targets, mind))
    return _choose_deed(public, actions, tables, mind)
