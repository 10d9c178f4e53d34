"""What a player has learned, as plain arrays under the names of their features. This much needs no numba."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = Mapping[str, NDArray[Any]]
_MOST_IN_TWO_BYTES = 900_000
_LARGEST_IN_A_BYTE, _FINEST_STEP = 127, 2**-10


def in_bytes(rows: NDArray[Any]) -> tuple[NDArray[np.int8], NDArray[np.float16]]:
    """Each weight as the nearest whole number of its row's step, and those steps as a column."""
    largest = abs(rows.astype(np.float32)).max(axis=1, keepdims=True, initial=0)
    steps = np.maximum(largest / _LARGEST_IN_A_BYTE, _FINEST_STEP).astype(np.float16)
    return np.rint(rows / steps.astype(np.float32)).astype(np.int8), steps


def from_bytes(counts: NDArray[np.int8], steps: NDArray[np.float16]) -> NDArray[np.float32]:
    return counts.astype(np.float32) * steps.astype(np.float32)


def as_stored(arrays: Arrays) -> Arrays:
    """Rounded to two bytes a weight, or to one where that would make a large file."""
    if sum(array.size for array in arrays.values()) <= _MOST_IN_TWO_BYTES:
        return {name: array.astype(np.float16) for name, array in arrays.items()}
    return {name: from_bytes(*in_bytes(array)) for name, array in arrays.items()}


@dataclass(frozen=True, eq=False)
class Knowledge:
    arrays: Arrays
    """Each is named SIDE/TOWER/PART. Where the sides play alike, the first stands for both."""
    mixes: bool = False
    """It chooses by the odds that it learned, as a bluffer must. Otherwise it keeps closer to its best choice."""
    networks: dict[Any, Any] = field(default_factory=dict, repr=False, init=False)
    """By kernel: the same weights, laid out for it."""

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "networks": {}}

    @cached_property
    def digest(self) -> str:
        total = hashlib.sha256(b"mixes" if self.mixes else b"")
        for name, array in sorted(self.arrays.items()):
            total.update(name.encode() + np.ascontiguousarray(array, "<f4").tobytes())
        return total.hexdigest()
