"""Which effects are worth weighing step by step.

Like a person, the policy looks at its attacks and moves first. With a good one at hand, it looks further only
where something is urgent.
"""

from simcore.bionicle.movement import neighbours
from simcore.bionicle.policy.mind import Mind, Purpose
from simcore.bionicle.policy.survey import cells_of
from simcore.bionicle.state import Actions, Mark, Public
from simcore.bionicle.tables import Tables
from simcore.bionicle.warriors import lanes_of
from simcore.jit import inlined
from simcore.lanes import Ints, floats, ints, ints_in, only, pick

_ANYWHERE = -1


@inlined
def _urgent_cells(public: Public, tables: Tables, mind: Mind, side: int, precious: int) -> int:
    survey = mind.workspace.survey
    is_busy = floats(mind.workspace.choice.score, side) > mind.settings.busy
    at_the_prize = neighbours(survey.prize, tables.options.reach, 1 - side) & public.face_up[side] * (public.points > 1)
    return precious & survey.in_danger | survey.prize | at_the_prize if is_busy else _ANYWHERE


@inlined
def _worth_swapping(public: Public, mind: Mind, spots: Ints, side: int, precious: int, urgent: int) -> Ints:
    """Changing places with a friend pays only if it takes one of the two out of danger."""
    survey, friends = mind.workspace.survey, public.face_up[side]
    hurt = (public.marks[Mark.CLOSED] | public.marks[Mark.WOUNDED] | precious) & friends & survey.in_danger & urgent
    relieving = ints_in(~lanes_of(mind.workspace.ratings.precious, side), hurt)
    fleeing = ints_in(spots & hurt != 0, friends & ~survey.in_danger & ~precious)
    return pick(spots & survey.in_danger != 0, fleeing, relieving) | survey.enemies & urgent


@inlined
def worth_weighing(public: Public, actions: Actions, tables: Tables, mind: Mind, source: int) -> Ints:
    """For each friend, those cells that its effect could work on and where it may pay."""
    side, survey, ratings, closed = (
        actions.side,
        mind.workspace.survey,
        mind.workspace.ratings,
        public.marks[Mark.CLOSED],
    )
    spots, purposes = ints(actions.spot, side), ints(ratings.uses[source].purpose, side)
    precious = cells_of(public, ratings.precious, side)
    urgent = _urgent_cells(public, tables, mind, side, precious)
    preparation = urgent | _ANYWHERE * mind.workspace.appraisal.spare_points
    ready = public.face_up[side] & ~closed & survey.contact * (public.points > 1)
    exposed = neighbours(ready, tables.options.reach, side) & preparation

    cells = ints_in(purposes == Purpose.OTHER, urgent) | ints_in(purposes == Purpose.RECKLESS, _ANYWHERE)
    cells |= ints_in(purposes == Purpose.SOFTEN, exposed)
    cells |= ints_in(purposes == Purpose.ASSAULT, exposed & ~closed | urgent)
    cells |= ints_in(purposes == Purpose.ARM, ready & preparation)
    cells |= ints_in(purposes == Purpose.GUARD, survey.threatened & urgent)
    cells |= ints_in(purposes == Purpose.REOPEN, (survey.threatened | survey.contact) & urgent)
    cells |= ints_in(purposes == Purpose.SCOUT, urgent * (ratings.prize & public.unrevealed != 0))
    cells |= only(purposes == Purpose.SWAP, _worth_swapping(public, mind, spots, side, precious, urgent))
    return cells & ints(actions.affected[source], side)
