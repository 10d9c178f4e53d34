"""Sixteen numbers that a kernel works on at once, such as one for each warrior of a squad.

Operators act lane by lane, and a plain number stands for itself in every lane. A comparison gives the set of
lanes in which it holds, as bits. All this exists in compiled code only: `simcore.compiler.lane_codegen` turns it into
vector instructions, which give the same results on every processor.
"""

from typing import Any, Protocol, Self, TypeVar

from simcore.contract.records import Array

LANES = 16
ALL_LANES = (1 << LANES) - 1
NO_LANES = 0
_ONLY_COMPILED = "lanes can be used only inside a kernel"


class _Lanes(Protocol):
    def __add__(self, other: Self | float) -> Self: ...
    def __radd__(self, other: float) -> Self: ...
    def __sub__(self, other: Self | float) -> Self: ...
    def __rsub__(self, other: float) -> Self: ...
    def __mul__(self, other: Self | float) -> Self: ...
    def __rmul__(self, other: float) -> Self: ...
    def __eq__(self, other: Self | float) -> int: ...  # type: ignore[override]
    def __ne__(self, other: Self | float) -> int: ...  # type: ignore[override]
    def __gt__(self, other: Self | float) -> int: ...
    def __ge__(self, other: Self | float) -> int: ...
    def __le__(self, other: Self | float) -> int: ...


class Ints(_Lanes, Protocol):
    """Of 32 bits each."""

    def __and__(self, other: Self | int) -> Self: ...
    def __or__(self, other: Self | int) -> Self: ...
    def __lshift__(self, other: int) -> Self: ...
    def __rshift__(self, other: int) -> Self: ...
    def __invert__(self) -> Self: ...


class Floats(_Lanes, Protocol):
    """Of 32 bits each."""

    def __truediv__(self, other: Self | float) -> Self: ...
    def __rtruediv__(self, other: float) -> Self: ...


Lanes = TypeVar("Lanes", Ints, Floats)


def ints(array: Array[int], block: int) -> Ints:
    """The items from `block * LANES` on, of an array of Int32."""
    raise TypeError(_ONLY_COMPILED)


def floats(array: Array[int] | Array[float], block: int) -> Floats:
    """The same, of an array of Float32 or Int32."""
    raise TypeError(_ONLY_COMPILED)


def as_floats(lanes: Ints) -> Floats:
    raise TypeError(_ONLY_COMPILED)


def at_spots(array: Array[float], spots: Ints) -> Floats:
    """For each lane, the item of a Float32 array that its set's lowest member names. The array has 32 items."""
    raise TypeError(_ONLY_COMPILED)


def store(array: Array[int] | Array[float], block: int, lanes: Ints | Floats) -> None:
    raise TypeError(_ONLY_COMPILED)


def ints_in(chosen: int, value: int) -> Ints:
    """`value` in the chosen lanes, and 0 in the others."""
    raise TypeError(_ONLY_COMPILED)


def floats_in(chosen: int, value: float) -> Floats:
    raise TypeError(_ONLY_COMPILED)


def only(chosen: int, lanes: Lanes) -> Lanes:
    """With 0 outside the chosen lanes."""
    raise TypeError(_ONLY_COMPILED)


def pick(chosen: int, there: Lanes | float, elsewhere: Lanes) -> Lanes:
    raise TypeError(_ONLY_COMPILED)


def maximum(lanes: Lanes, other: Lanes | float) -> Lanes:
    raise TypeError(_ONLY_COMPILED)


def minimum(lanes: Lanes, other: Lanes | float) -> Lanes:
    raise TypeError(_ONLY_COMPILED)


def counts(sets: Ints) -> Ints:
    """The number of members in each lane's set."""
    raise TypeError(_ONLY_COMPILED)


def running_total(lanes: Ints) -> Ints:
    """Each lane added to those before it."""
    raise TypeError(_ONLY_COMPILED)


def overlaps(sets: Ints) -> tuple[int, int, int]:
    """The members that are in at least one of the sets, in two, and in three."""
    raise TypeError(_ONLY_COMPILED)


def lane(lanes: Lanes, index: int) -> Any:
    """The number in lane `index` modulo LANES."""
    raise TypeError(_ONLY_COMPILED)


def union(sets: Ints) -> int:
    raise TypeError(_ONLY_COMPILED)


def total(lanes: Lanes) -> Any:
    raise TypeError(_ONLY_COMPILED)


def largest(lanes: Lanes) -> Any:
    raise TypeError(_ONLY_COMPILED)
