"""The features of standing in one place rather than another."""

import math

from simcore.compiler.bits import contains, lowest, only_lowest
from simcore.compiler.jit import inlined, never_inlined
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
    maximum,
    only,
    pick,
    union,
)
from simcore.games.bionicle.policy.field_maps import MOVE_THEN_ACT, measure_distances
from simcore.games.bionicle.policy.fighting import (
    actions_left,
    appraise,
    best_shots,
    best_strikes,
    block_chances,
    exposures,
    harm_to_each,
)
from simcore.games.bionicle.policy.policy_state import PolicyState
from simcore.games.bionicle.records.state import Act, Actions, Mark, Public
from simcore.games.bionicle.records.tables import Directions, Source, Tables
from simcore.games.bionicle.rules.movement import empty_cells, neighbours, within
from simcore.games.bionicle.rules.roster import has_specials, lanes_of


@inlined
def _positions(
    public: Public,
    tables: Tables,
    policy_state: PolicyState,
    side: int,
    blows: Floats,
    distances: Floats,
    crossing: int,
    closed: int,
) -> Floats:
    """What standing in such a place is worth to each friend, apart from what it can attack this turn."""
    ratings = policy_state.workspace.ratings
    # A reviver is of more use behind the line, unless nobody else is fighting.
    held_back = floats_in(lanes_of(ratings.revivers, side), policy_state.workspace.maps.wariness)
    unblocked = 1 - only(~closed, block_chances(public, tables, side, 0))
    idleness = floats(ratings.drive, side) * (1 - held_back) * distances
    return (
        floats_in(crossing, policy_state.settings.cross)
        - idleness
        - unblocked * exposures(public, policy_state, side, blows, 0)
    )


@inlined
def _engaging(
    public: Public, actions: Actions, tables: Tables, policy_state: PolicyState, cells: Ints
) -> tuple[Floats, Ints]:
    """What each friend gains this turn by attacking from one of its `cells`, and the cells that allow it."""
    side, reach, maps, appraisal = (
        actions.side,
        tables.options.reach,
        policy_state.workspace.maps,
        policy_state.workspace.appraisal,
    )
    in_reach = neighbours(cells, reach, side) & maps.enemies
    by_strike, struck = best_strikes(public, policy_state, in_reach & ~ints(actions.targets[Act.STRIKE], side), side, 0)
    attack, firing_places = by_strike, neighbours(struck, reach, 1 - side)
    if (floats(policy_state.workspace.ratings.uses[Source.ABILITY].wounds, side) > 0) & (cells != 0):
        distances = ints(public.roster.aiming[Source.ABILITY].distance, side)
        worth_a_shot = pick(in_reach != 0, maps.prize, ints_in(ALL_LANES, maps.enemies))
        in_range = within(cells, distances) & worth_a_shot & ~ints(actions.affected[Source.ABILITY], side)
        by_shot, shot = best_shots(public, policy_state, in_range, side, Source.ABILITY)
        attack = maximum(by_strike, by_shot)
        firing_places = pick(by_shot > by_strike, within(shot, distances), firing_places)
    attack_now = floats(appraisal.attack, side)
    gains = attack if appraisal.spare_points else (attack - attack_now) * MOVE_THEN_ACT
    return only(attack > attack_now, gains), firing_places


@inlined
def best_ground(
    public: Public, actions: Actions, tables: Tables, policy_state: PolicyState, cells: Ints, closed: int
) -> tuple[Floats, Ints]:
    """What each friend gains by going to the best of its `cells`, and that spot. Without cells, it gains -inf."""
    side, maps = actions.side, policy_state.workspace.maps
    if not maps.measured:
        measure_distances(public, tables, side, policy_state)
    gains, firing_places = floats_in(NO_LANES, 0), ints_in(NO_LANES, 0)
    if actions_left(public) > 1:
        gains, firing_places = _engaging(public, actions, tables, policy_state, only(~closed, cells))
    if has_specials(tables):
        appraise(public, tables, policy_state, side)
    best, best_spots, places = floats_in(ALL_LANES, -math.inf), ints_in(NO_LANES, 0), union(cells)
    while places:
        spot, cell = only_lowest(places), lowest(places)
        places ^= spot
        blows, distance = floats_in(ALL_LANES, maps.blows[cell]), floats_in(ALL_LANES, maps.distance[cell])
        crossing = ALL_LANES if contains(maps.crossing, cell) else NO_LANES
        value = _positions(public, tables, policy_state, side, blows, distance, crossing, closed)
        value += only(firing_places & spot != 0, gains)
        if has_specials(tables):
            wounds = floats_in(ALL_LANES, maps.wounds_on_entry[cell])
            value -= harm_to_each(policy_state.workspace.appraisal, side, wounds)
        better = (value > best) & (cells & spot != 0)
        best, best_spots = pick(better, value, best), pick(better, spot, best_spots)
    spots = ints(actions.spot, side)
    blows, distance = floats(policy_state.workspace.appraisal.blows, side), at_spots(maps.distance, spots)
    staying = _positions(public, tables, policy_state, side, blows, distance, spots & maps.crossing != 0, closed)
    return best - staying, best_spots


@never_inlined
def best_ground_by_effect(
    public: Public, actions: Actions, tables: Tables, policy_state: PolicyState, cells: Ints, closed: int
) -> tuple[Floats, Ints]:
    """The same as a call, since an effect that changes places is seldom weighed."""
    return best_ground(public, actions, tables, policy_state, cells, closed)


@inlined
def making_room(public: Public, tables: Tables, policy_state: PolicyState, side: int) -> int:
    """The cells worth vacating, since an open reviver next to them has work to do and no room for it."""
    if actions_left(public) < 2 or not (
        policy_state.workspace.ratings.revivers and public.roster.squads[side] & ~public.alive
    ):
        return 0
    revivers = only(lanes_of(policy_state.workspace.ratings.revivers, side), ints(public.spot, side))
    room = neighbours(union(revivers) & ~public.marks[Mark.CLOSED], Directions.AROUND, side)
    return 0 if room & empty_cells(public) else room
