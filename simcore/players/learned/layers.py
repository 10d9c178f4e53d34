"""Arithmetic on one layer of a network, in lanes. Every sum has a fixed order, so all processors agree."""

from typing import Annotated

from simcore.compiler.jit import inlined
from simcore.compiler.lanes import (
    ALL_LANES,
    LANES,
    NO_LANES,
    Floats,
    floats,
    floats_in,
    lane,
    maximum,
    minimum,
    pick,
    store,
    total,
)
from simcore.contract.records import Array, Float32, Record

Units = tuple[Floats, Floats, Floats, Floats]
WIDTH = 4 * LANES
LEAK = 0.125

_SQUARINGS = 10
_LEAST_EXPONENT = -40.0


class Layer(Record):
    units: Annotated[Array[Float32], WIDTH]


@inlined
def zeros() -> Units:
    block = floats_in(NO_LANES, 0)
    return block, block, block, block


@inlined
def load(layer: Layer) -> Units:
    units = layer.units
    return floats(units, 0), floats(units, 1), floats(units, 2), floats(units, 3)


@inlined
def save(layer: Layer, units: Units) -> None:
    store(layer.units, 0, units[0])
    store(layer.units, 1, units[1])
    store(layer.units, 2, units[2])
    store(layer.units, 3, units[3])


@inlined
def plus(left: Units, right: Units) -> Units:
    return left[0] + right[0], left[1] + right[1], left[2] + right[2], left[3] + right[3]


@inlined
def times(units: Units, factor: float) -> Units:
    return units[0] * factor, units[1] * factor, units[2] * factor, units[3] * factor


@inlined
def add_to(layer: Layer, units: Units) -> None:
    save(layer, plus(load(layer), units))


@inlined
def dot(left: Units, right: Units) -> float:
    product: float = total(left[0] * right[0] + left[1] * right[1] + (left[2] * right[2] + left[3] * right[3]))
    return product


@inlined
def rectified(units: Units) -> Units:
    """A leaky ReLU. With a plain one, most units soon sank below 0 for good."""
    leaked = times(units, LEAK)
    first, second = maximum(units[0], leaked[0]), maximum(units[1], leaked[1])
    return first, second, maximum(units[2], leaked[2]), maximum(units[3], leaked[3])


@inlined
def back_through(gates: Units, push: Units) -> Units:
    """A push on what `rectified` made of `gates`, as a push on those."""
    leaked = times(push, LEAK)
    first, second = pick(gates[0] > 0, push[0], leaked[0]), pick(gates[1] > 0, push[1], leaked[1])
    return first, second, pick(gates[2] > 0, push[2], leaked[2]), pick(gates[3] > 0, push[3], leaked[3])


@inlined
def exps_below_zero(exponents: Floats) -> Floats:
    """As the limit of (1 + x/n)^n, since the C library's `exp` differs from one system to another."""
    powers = 1 + maximum(minimum(exponents, 0), _LEAST_EXPONENT) / (1 << _SQUARINGS)
    for _ in range(_SQUARINGS):
        powers *= powers
    return powers


@inlined
def logistics(log_odds: Floats) -> Floats:
    odds = exps_below_zero(minimum(log_odds, 0 - log_odds))
    return pick(log_odds >= 0, 1.0, odds) / (1 + odds)


@inlined
def logistic(log_odds: float) -> float:
    chance: float = lane(logistics(floats_in(ALL_LANES, log_odds)), 0)
    return chance
