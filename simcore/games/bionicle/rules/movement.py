"""Steps and reach, on sets of cells."""

from typing import TypeVar

from simcore.compiler.jit import inlined
from simcore.compiler.lanes import Ints, only, pick
from simcore.games.bionicle.records.board import CELLS, COLUMNS, FARTHEST, FIELD, FIRST_COLUMN, LAST_COLUMN, SPIRIT
from simcore.games.bionicle.records.state import Public
from simcore.games.bionicle.records.tables import Directions

Cells = TypeVar("Cells", int, Ints)
"""One set, or one for each warrior of a squad."""

_USUAL_STEPS = 3
"""Always taking this many is quicker than a loop of uneven length."""


@inlined
def neighbours(cells: Cells, directions: int, side: int) -> Cells:
    """The cells one step from any of `cells`, for a warrior of `side`.

    With the other side, it gives the cells from which that warrior would get to them.
    """
    if directions == Directions.AHEAD:
        return (cells << COLUMNS if side == SPIRIT else cells >> COLUMNS) & FIELD
    sideways = (cells & ~LAST_COLUMN) << 1 | (cells & ~FIRST_COLUMN) >> 1
    row = cells | sideways if directions == Directions.AROUND else cells
    return (sideways | row << COLUMNS | row >> COLUMNS) & FIELD


@inlined
def within(cells: Ints, distances: Ints) -> Ints:
    """The cells, and all that lie no further from them than their lane's distance."""
    near = cells
    for distance in range(1, FARTHEST):
        cells |= neighbours(cells, Directions.AROUND, SPIRIT)
        near = pick(distances >= distance, cells, near)
    return pick((distances >= FARTHEST) & (cells != 0), FIELD, near)


@inlined
def empty_cells(public: Public) -> int:
    return FIELD & ~(public.face_up[0] | public.face_up[1] | public.face_down[0] | public.face_down[1])


@inlined
def destinations(spots: Ints, steps: Ints, empty: int, directions: int, side: int) -> Ints:
    """K4.1 to K4.3: the cells within `steps`, by way of empty cells."""
    reached = spots
    for step in range(_USUAL_STEPS):
        reached |= only(steps > step, neighbours(reached, directions, side) & empty)
    step = _USUAL_STEPS
    while steps > step and step < CELLS:
        reached |= only(steps > step, neighbours(reached, directions, side) & empty)
        step += 1
    return reached & ~spots


@inlined
def distance_between(cell: int, other: int) -> int:
    """A diagonal step counts as one."""
    return max(abs(cell // COLUMNS - other // COLUMNS), abs(cell % COLUMNS - other % COLUMNS))
