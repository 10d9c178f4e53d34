"""Which moves and effects are worth weighing.

Like a person, the policy looks at its attacks and revivals first. With a good one at hand, it looks further only
where something is urgent.
"""

from simcore.compiler.bits import either
from simcore.compiler.jit import inlined
from simcore.compiler.lanes import NO_LANES, Ints, ints, ints_in, only, pick
from simcore.games.bionicle.policy.field_maps import cells_of
from simcore.games.bionicle.policy.policy_state import PolicyState, Purpose
from simcore.games.bionicle.records.board import NO_CELLS
from simcore.games.bionicle.records.state import Actions, Mark, Public
from simcore.games.bionicle.records.tables import Source, Tables
from simcore.games.bionicle.rules.movement import neighbours
from simcore.games.bionicle.rules.roster import lanes_of

ANYWHERE = -1
"""The set of all cells."""


@inlined
def urgent_places(public: Public, actions: Actions, policy_state: PolicyState, in_the_way: int) -> Ints:
    """For each friend of a busy side, the cells that it may pay to go to."""
    side, maps = actions.side, policy_state.workspace.maps
    spots = ints(actions.spot, side)
    fleeing = lanes_of(policy_state.workspace.ratings.precious, side) & (spots & maps.in_danger != 0)
    could_hunt = spots & (maps.at_the_prize | public.marks[Mark.CLOSED]) == 0
    hunting = could_hunt if public.points > 1 else NO_LANES
    cells = ints_in(fleeing, ~maps.in_danger) | ints_in(hunting, maps.at_the_prize) | maps.crossing
    return pick(spots & in_the_way != 0, ANYWHERE, cells)


@inlined
def _urgent_cells(public: Public, policy_state: PolicyState, side: int, precious: int) -> int:
    """Where an effect may matter more than what is at hand."""
    maps = policy_state.workspace.maps
    urgent = precious & maps.in_danger
    hunt = maps.prize | maps.at_the_prize & public.face_up[side]
    return urgent | hunt if public.points > 1 else urgent


@inlined
def _is_seeking(public: Public, policy_state: PolicyState) -> bool:
    """The prize may lie on a cell that nobody has looked at."""
    return policy_state.workspace.maps.hiding & ~public.looked_at != 0


@inlined
def _worth_swapping(
    public: Public, policy_state: PolicyState, spots: Ints, side: int, precious: int, urgent: int
) -> Ints:
    """Changing places with a friend pays only if it takes one of the two out of danger."""
    maps, friends = policy_state.workspace.maps, public.face_up[side]
    hurt = (public.marks[Mark.CLOSED] | public.marks[Mark.WOUNDED] | precious) & friends & maps.in_danger & urgent
    relieving = ints_in(~lanes_of(policy_state.workspace.ratings.precious, side), hurt)
    fleeing = ints_in(spots & hurt != 0, friends & ~maps.in_danger & ~precious)
    return pick(spots & maps.in_danger != 0, fleeing, relieving) | maps.enemies & urgent


@inlined
def _by_purpose(
    public: Public, actions: Actions, tables: Tables, policy_state: PolicyState, source: int, precious: int, urgent: int
) -> Ints:
    side, closed = actions.side, public.marks[Mark.CLOSED]
    maps, ratings = policy_state.workspace.maps, policy_state.workspace.ratings
    spots, purposes = ints(actions.spot, side), ints(ratings.uses[source].purpose, side)
    preparation = ANYWHERE if policy_state.workspace.appraisal.spare_points else urgent
    ready = public.face_up[side] & ~closed & maps.contact if public.points > 1 else NO_CELLS
    exposed = neighbours(ready, tables.options.reach, side) & preparation

    cells = ints_in(purposes == Purpose.OTHER, urgent) | ints_in(purposes == Purpose.RECKLESS, ANYWHERE)
    cells |= ints_in(purposes == Purpose.SOFTEN, exposed)
    cells |= ints_in(purposes == Purpose.ASSAULT, exposed & ~closed | urgent)
    cells |= ints_in(purposes == Purpose.ARM, ready & preparation)
    cells |= ints_in(purposes == Purpose.GUARD, maps.threatened & urgent)
    cells |= ints_in(purposes == Purpose.REOPEN, (maps.threatened | maps.contact) & urgent)
    cells |= ints_in(purposes == Purpose.SCOUT, ANYWHERE if _is_seeking(public, policy_state) else NO_CELLS)
    cells |= only(purposes == Purpose.SWAP, _worth_swapping(public, policy_state, spots, side, precious, urgent))
    return cells & ints(actions.affected[source], side)


@inlined
def worth_weighing(
    public: Public, actions: Actions, tables: Tables, policy_state: PolicyState, is_busy: bool
) -> tuple[Ints, Ints]:
    """For each friend's ability, and for its power: those cells that it could work on and where it may pay."""
    precious = cells_of(public, policy_state.workspace.ratings.precious, actions.side)
    urgent = either(is_busy, _urgent_cells(public, policy_state, actions.side, precious), ANYWHERE)
    return (
        _by_purpose(public, actions, tables, policy_state, Source.ABILITY, precious, urgent),
        _by_purpose(public, actions, tables, policy_state, Source.POWER, precious, urgent),
    )
