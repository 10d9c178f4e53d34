"""Rows of weights as whole numbers, two to a lane. Adding up rows is most of a network's work, and this halves it."""

import math
from typing import Annotated

from simcore.compiler.jit import inlined
from simcore.compiler.lanes import ALL_LANES, Floats, Ints, as_floats, ints, ints_in
from simcore.contract.records import Array, Int32, Record
from simcore.players.learned.layers import WIDTH, Layer, Units

STEPS_A_UNIT = 512
"""A sum must then stay within 64 of 0."""
_HALF_BITS = 16
_LOW_HALF = (1 << _HALF_BITS) - 1
_MIDDLE = 1 << _HALF_BITS - 1
"""Each half of a sum starts here, so that it never borrows from the other."""
_PAIRS = WIDTH // 2

Sums = tuple[Ints, Ints]


class FixedLayer(Record):
    pairs: Annotated[Array[Int32], _PAIRS]
    """A unit of the layer's first half in the low bits, and one of its second half in the high bits."""


@inlined
def _in_steps(weight: float) -> int:
    return math.floor(weight * STEPS_A_UNIT + 0.5)


@inlined
def round_into(fixed: FixedLayer, layer: Layer) -> None:
    for unit in range(_PAIRS):
        fixed.pairs[unit] = _in_steps(layer.units[unit]) + (_in_steps(layer.units[_PAIRS + unit]) << _HALF_BITS)


@inlined
def empty_sums() -> Sums:
    middles = ints_in(ALL_LANES, _MIDDLE << _HALF_BITS | _MIDDLE)
    return middles, middles


@inlined
def with_layer(sums: Sums, fixed: FixedLayer) -> Sums:
    return sums[0] + ints(fixed.pairs, 0), sums[1] + ints(fixed.pairs, 1)


@inlined
def _in_units(halves: Ints) -> Floats:
    return as_floats(halves - _MIDDLE) * (1 / STEPS_A_UNIT)


@inlined
def units_of(sums: Sums) -> Units:
    first, second = sums
    return (
        _in_units(first & _LOW_HALF),
        _in_units(second & _LOW_HALF),
        _in_units(first >> _HALF_BITS),
        _in_units(second >> _HALF_BITS),
    )
