"""Which moves and effects are worth weighing.

Like a person, the policy looks at its attacks and revivals first. With a good one at hand, it looks further only
where something is urgent.
"""

from simcore.bionicle.movement import neighbours
from simcore.bionicle.policy.mind import Mind, Purpose
from simcore.bionicle.policy.survey import cells_of
from simcore.bionicle.state import Actions, Mark, Public
from simcore.bionicle.tables import Tables
from simcore.bionicle.warriors import lanes_of
from simcore.jit import inlined
from simcore.lanes import Ints, ints, ints_in, only, pick

ANYWHERE = -1


@inlined
def urgent_places(public: Public, actions: Actions, mind: Mind, in_the_way: int) -> Ints:
    """For each friend of a busy side, the cells that it may pay to go to."""
    side, survey = actions.side, mind.workspace.survey
    spots = ints(actions.spot, side)
    fleeing = lanes_of(mind.workspace.ratings.precious, side) & (spots & survey.in_danger != 0)
    hunting = (spots & (survey.at_the_prize | public.marks[Mark.CLOSED]) == 0) * (public.points > 1)
    cells = ints_in(fleeing, ~survey.in_danger) | ints_in(hunting, survey.at_the_prize) | survey.crossing
    return pick(spots & in_the_way != 0, ANYWHERE, cells)


@inlined
def urgent_cells(public: Public, mind: Mind, side: int) -> int:
    """Where an effect may matter more than what is at hand."""
    survey = mind.workspace.survey
    urgent = cells_of(public, mind.workspace.ratings.precious, side) & survey.in_danger
    return urgent | (survey.prize | survey.at_the_prize & public.face_up[side]) * (public.points > 1)


@inlined
def _is_seeking(public: Public, mind: Mind) -> bool:
    """The prize may lie on a cell that nobody has looked at."""
    return mind.workspace.survey.hiding & ~public.looked_at != 0


@inlined
def _worth_swapping(public: Public, mind: Mind, spots: Ints, side: int, precious: int, urgent: int) -> Ints:
    """Changing places with a friend pays only if it takes one of the two out of danger."""
    survey, friends = mind.workspace.survey, public.face_up[side]
    hurt = (public.marks[Mark.CLOSED] | public.marks[Mark.WOUNDED] | precious) & friends & survey.in_danger & urgent
    relieving = ints_in(~lanes_of(mind.workspace.ratings.precious, side), hurt)
    fleeing = ints_in(spots & hurt != 0, friends & ~survey.in_danger & ~precious)
    return pick(spots & survey.in_danger != 0, fleeing, relieving) | survey.enemies & urgent


@inlined
def worth_weighing(public: Public, actions: Actions, tables: Tables, mind: Mind, source: int, urgent: int) -> Ints:
    """For each friend, those cells that its effect could work on and where it may pay."""
    side, closed = actions.side, public.marks[Mark.CLOSED]
    survey, ratings = mind.workspace.survey, mind.workspace.ratings
    spots, purposes = ints(actions.spot, side), ints(ratings.uses[source].purpose, side)
    precious = cells_of(public, ratings.precious, side)
    preparation = urgent | ANYWHERE * mind.workspace.appraisal.spare_points
    ready = public.face_up[side] & ~closed & survey.contact * (public.points > 1)
    exposed = neighbours(ready, tables.options.reach, side) & preparation

    cells = ints_in(purposes == Purpose.OTHER, urgent) | ints_in(purposes == Purpose.RECKLESS, ANYWHERE)
    cells |= ints_in(purposes == Purpose.SOFTEN, exposed)
    cells |= ints_in(purposes == Purpose.ASSAULT, exposed & ~closed | urgent)
    cells |= ints_in(purposes == Purpose.ARM, ready & preparation)
    cells |= ints_in(purposes == Purpose.GUARD, survey.threatened & urgent)
    cells |= ints_in(purposes == Purpose.REOPEN, (survey.threatened | survey.contact) & urgent)
    cells |= ints_in(purposes == Purpose.SCOUT, ANYWHERE * _is_seeking(public, mind))
    cells |= only(purposes == Purpose.SWAP, _worth_swapping(public, mind, spots, side, precious, urgent))
    return cells & ints(actions.affected[source], side)
