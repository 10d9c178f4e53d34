"""Steps and reach, on sets of cells."""

from simcore.bionicle.board import FIELD, ROW_STRIDE, SPIRIT
from simcore.bionicle.state import Public
from simcore.bionicle.tables import Directions
from simcore.jit import inlined


@inlined
def neighbours(cells: int, directions: int, side: int) -> int:
    """The cells one step from any of `cells`, for a warrior of `side`.

    With the other side, it gives the cells from which that warrior would get to them.
    """
    if directions == Directions.AHEAD:
        return (cells << ROW_STRIDE if side == SPIRIT else cells >> ROW_STRIDE) & FIELD
    sideways = (cells << 1 | cells >> 1) & FIELD
    row = cells | sideways if directions == Directions.AROUND else cells
    return (sideways | row << ROW_STRIDE | row >> ROW_STRIDE) & FIELD


@inlined
def empty_cells(public: Public) -> int:
    return FIELD & ~(public.face_up[0] | public.face_up[1] | public.face_down[0] | public.face_down[1])


@inlined
def destinations(cell: int, steps: int, empty: int, directions: int, side: int) -> int:
    """K4.1 to K4.3: the cells within `steps`, by way of empty cells."""
    reached, newest = 0, 1 << cell
    while steps > 0 and newest:
        newest = neighbours(newest, directions, side) & empty & ~reached
        reached |= newest
        steps -= 1
    return reached
