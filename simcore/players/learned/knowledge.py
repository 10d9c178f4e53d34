"""What a player has learned, as plain arrays under the names of their features. This much needs no numba."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = Mapping[str, NDArray[Any]]


@dataclass(frozen=True, eq=False)
class Knowledge:
    arrays: Arrays
    """Each is named NETWORK/TOWER/PART. There is a network for each side, or one for both."""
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
