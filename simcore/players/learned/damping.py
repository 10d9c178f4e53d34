"""Keeps self-play from going round in circles, as it does where the best play is a mix.

Every few steps the weights are pulled back towards where they were (Lookahead: Zhang and others, 2019), which shrinks
a circle more than it slows progress. The player that is kept is their average over the later part of the training.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from simcore.players.learned.knowledge import Arrays
from simcore.players.learned.layout import CRITIC, POLICY, Layout, rows_of
from simcore.players.learned.network import Network

_STEPS = 25
_COPIES = ("anchor", "average")


class Damper:
    def __init__(
        self, layout: Layout, networks: Sequence[Network], state: Arrays, damping: float, averaged: float
    ) -> None:
        """`damping` is the share of the way that it pulls back, and `averaged` is a share of the training."""
        self._damping, self._averaged = damping, averaged
        self._layout, self._networks, start = layout, networks, layout.arrays(networks)
        self._anchor, self._average = (layout.networks(layout.under(name, state) or start) for name in _COPIES)

    def _rows(self, tower: str) -> Iterator[list[Any]]:
        for each in zip(self._networks, self._anchor, self._average, strict=True):
            yield [rows_of(network, tower)[: self._layout.row_count] for network in each]

    def after_step(self, steps: int, share_done: float) -> None:
        if steps % _STEPS:
            return
        averaged_steps = steps * (1 - (1 - self._averaged) / max(share_done, 1 - self._averaged))
        weight = np.float32(_STEPS / max(averaged_steps, _STEPS))
        for present, anchor, average in self._rows(POLICY):
            anchor += np.float32(1 - self._damping) * (present - anchor)
            present[:] = anchor
            average += weight * (anchor - average)
        self._layout.rounded(self._networks)

    def result(self, steps: int) -> Sequence[Network]:
        if steps < _STEPS:
            return self._networks
        for present, _, average in self._rows(CRITIC):
            average[:] = present
        return self._average

    def state(self) -> Arrays:
        copies = zip(_COPIES, (self._anchor, self._average), strict=True)
        return {key: rows for name, each in copies for key, rows in self._layout.arrays(each, name).items()}
