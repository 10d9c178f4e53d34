"""The vector operations against numpy."""

from typing import Annotated

import numpy as np
import pytest

from simcore.compiler import lanes
from simcore.compiler.jit import kernel
from simcore.compiler.lanes import floats, ints, store
from simcore.contract.records import Array, Float, Float32, Int32, Int64, Record


class Operands(Record):
    whole: Annotated[Array[Int32], 32]
    fractions: Annotated[Array[Float32], 32]
    whole_out: Annotated[Array[Int32], 5, 16]
    real_out: Annotated[Array[Float32], 4, 16]
    numbers: Annotated[Array[Int64], 12]
    real_total: Float


@kernel
def work(operands: Operands, chosen: int) -> None:
    a, b, x, y = (
        ints(operands.whole, 0),
        ints(operands.whole, 1),
        floats(operands.fractions, 0),
        floats(operands.fractions, 1),
    )
    store(operands.whole_out[0], 0, (3 - a * 2 + b) & ~b | a << 1 | b >> 2)
    store(operands.whole_out[1], 0, lanes.pick(chosen, lanes.maximum(a, b), lanes.minimum(a, 40)))
    store(operands.whole_out[2], 0, lanes.counts(a))
    store(operands.whole_out[3], 0, lanes.running_total(a))
    store(operands.whole_out[4], 0, lanes.only(chosen, a) + lanes.ints_in(~chosen, 7))
    store(operands.real_out[0], 0, (x + y) * 0.5 - 1 / y)
    store(operands.real_out[1], 0, lanes.maximum(x, y) + lanes.floats_in(chosen, 2))
    store(operands.real_out[2], 0, floats(operands.whole, 1))
    store(operands.real_out[3], 0, lanes.at_spots(operands.fractions, a))
    numbers = operands.numbers
    numbers[0], numbers[1], numbers[2], numbers[3], numbers[4] = a > b, a <= 50, a == b, x >= y, a & 1 != 0
    numbers[5], numbers[6], numbers[7], numbers[8] = lanes.total(a), lanes.union(a), lanes.largest(a), lanes.lane(a, 19)
    numbers[9], numbers[10], numbers[11] = lanes.overlaps(a & b & a >> 1)
    operands.real_total = lanes.total(x)


def bits(flags):
    return sum(1 << int(index) for index in np.flatnonzero(flags))


@pytest.mark.parametrize("seed", range(5))
def test_lanes_agree_with_numpy(seed):
    dice, operands = np.random.default_rng(seed), Operands.new()
    operands.whole, operands.fractions = dice.integers(1, 100, 32), dice.uniform(0.5, 9, 32)
    operands.whole[seed] = operands.whole[16 + seed]
    (a, b), (x, y), chosen = operands.whole.reshape(2, 16), operands.fractions.reshape(2, 16), dice.random(16) < 0.5
    work(operands, bits(chosen))
    assert np.array_equal(
        operands.whole_out,
        [
            (3 - a * 2 + b) & ~b | a << 1 | b >> 2,
            np.where(chosen, np.maximum(a, b), np.minimum(a, 40)),
            np.bitwise_count(a),
            np.cumsum(a),
            np.where(chosen, a, 7),
        ],
    )
    lowest = np.log2(a & -a).astype(int)
    expected = [
        (x + y) * np.float32(0.5) - 1 / y,
        np.maximum(x, y) + np.float32(2) * chosen,
        b,
        operands.fractions[lowest],
    ]
    assert np.array_equal(operands.real_out, expected)
    sets = map(bits, (a > b, a <= 50, a == b, x >= y, a & 1))
    holders = np.array([((a & b & a >> 1) >> member & 1).sum() for member in range(7)])
    overlaps = [bits(holders >= least) for least in (1, 2, 3)]
    assert list(operands.numbers) == [*sets, a.sum(), np.bitwise_or.reduce(a), a.max(), a[3], *overlaps]
    assert operands.real_total == pytest.approx(x.sum(), rel=1e-6)
