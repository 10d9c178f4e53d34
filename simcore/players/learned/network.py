"""The network, and its forward pass.

A tower adds up the rows of a position's features into a hidden layer, and mixes that into a context. A policy's
tower then adds the rows of one action to the context, and scores the result with the output row of that kind of
action. The critic's tower reads the chance of winning and the final margin from its context alone.

The rows of each member are added up and rectified before they join the rest. In one plain sum, a hand with a cheap
strong card and a dear weak one would look the same as a hand with a cheap weak card and a dear strong one.
"""

from enum import IntEnum
from typing import Annotated

from simcore.compiler.jit import inlined, kernel
from simcore.contract.features import MOST_KINDS, Features
from simcore.contract.records import Array, Record
from simcore.players.learned.fixed_point import FixedLayer, empty_sums, round_into, units_of, with_layer
from simcore.players.learned.layers import WIDTH, Layer, Units, dot, load, plus, rectified, save, times, zeros

MOST_ROWS = 2**15


class Row(IntEnum):
    """Where each part of a tower's weights starts."""

    MIXING = 0
    OUTPUTS = MIXING + WIDTH
    HIDDEN_BIAS = OUTPUTS + MOST_KINDS
    CONTEXT_BIAS = HIDDEN_BIAS + 1
    GUIDED = CONTEXT_BIAS + 1
    """For the action that `default` would take."""
    FEATURES = GUIDED + 1


class Judged(IntEnum):
    """The critic's outputs."""

    LOG_ODDS = 0
    MARGIN = 1


class Tower(Record):
    rows: Annotated[Array[Layer], MOST_ROWS]
    rounded: Annotated[Array[FixedLayer], MOST_ROWS]
    """The same, as features are added up. `round_rows` renews them."""


class Network(Record):
    """For one specialty of one side."""

    critic: Tower
    policy: Tower


class Activity(Record):
    """Of one tower, in one position."""

    hidden: Layer
    context: Layer


@kernel
def round_rows(tower: Tower, count: int) -> None:
    for row in range(count):
        round_into(tower.rounded[row], tower.rows[row])


@inlined
def with_features(tower: Tower, units: Units, features: Features, start: int, end: int) -> Units:
    sums = empty_sums()
    for place in range(start, end):
        sums = with_layer(sums, tower.rounded[Row.FEATURES + features.rows[place]])
    return plus(units, units_of(sums))


@kernel
def take_in(tower: Tower, features: Features, activity: Activity) -> None:
    place = min(features.members_start, features.count)
    hidden = with_features(tower, load(tower.rows[Row.HIDDEN_BIAS]), features, 0, place)
    while place < features.count:
        start, place = place + 1, place + 1 + features.rows[place]
        hidden = plus(hidden, rectified(with_features(tower, zeros(), features, start, place)))
    save(activity.hidden, rectified(hidden))
    context = load(tower.rows[Row.CONTEXT_BIAS])
    for unit in range(WIDTH):
        context = plus(context, times(load(tower.rows[Row.MIXING + unit]), activity.hidden.units[unit]))
    save(activity.context, context)


@inlined
def output_of(tower: Tower, units: Units, kind: int) -> float:
    return dot(load(tower.rows[Row.OUTPUTS + kind]), rectified(units))
