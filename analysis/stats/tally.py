"""Running totals of a match's rows, in memory that does not grow with the games."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcore.contract.status import NOBODY, Outcome, metric_names

WINS = (Outcome.FIRST_SIDE_WINS, Outcome.SECOND_SIDE_WINS)
"""By side."""
_FIRST_MOVERS = (NOBODY, 0, 1)
_OUTCOMES = tuple(Outcome)
_MOST_CODES_COUNTED = 2**16
"""Counting is quicker than sorting, but takes memory by the largest code."""


def quantile_of(counts: Mapping[int, int], share: float) -> int:
    """The least of the values that at least that share of those counted do not exceed."""
    values = sorted(counts)
    totals = np.cumsum([counts[value] for value in values])
    return values[int(np.searchsorted(totals, share * totals[-1]))]


@dataclass
class Tally:
    games: int = 0
    turns: int = 0
    decisions: int = 0
    seconds: float = 0.0
    endings: Counter[tuple[Outcome, int, int]] = field(default_factory=Counter)
    """Games by outcome, first mover and end."""
    lengths: Counter[tuple[int, Outcome]] = field(default_factory=Counter)
    """Games by their turns and outcome."""
    metrics: Counter[tuple[str, int]] = field(default_factory=Counter)
    """Sums by name and side."""

    def add(self, rows: NDArray[Any]) -> None:
        status = rows["summary"]["status"]
        self.games += len(rows)
        self.turns += int(status["turn"].sum(dtype=np.int64))
        self.decisions += int(rows["summary"]["decisions"].sum())
        shape = (len(Outcome), len(_FIRST_MOVERS), int(status["end"].max()) + 1)
        codes = np.ravel_multi_index((status["outcome"], status["first"] - NOBODY, status["end"]), shape)
        counts = np.bincount(codes, minlength=np.prod(shape)).reshape(shape)
        for outcome, first, end in np.argwhere(counts).tolist():
            self.endings[Outcome(outcome), _FIRST_MOVERS[first], end] += int(counts[outcome, first, end])
        self._add_lengths(status["turn"].astype(np.int64) * len(Outcome) + status["outcome"])
        for name in metric_names(rows):
            for side in range(2):
                self.metrics[name, side] += int(rows["metrics"][name][:, side].sum(dtype=np.int64))

    def _add_lengths(self, codes: NDArray[Any]) -> None:
        if codes.max() < _MOST_CODES_COUNTED:
            (found,) = np.nonzero(by_code := np.bincount(codes))
            counts = by_code[found]
        else:
            found, counts = np.unique(codes, return_counts=True)
        for code, games in zip(found.tolist(), counts.tolist(), strict=True):
            self.lengths[code // len(Outcome), _OUTCOMES[code % len(Outcome)]] += games

    def count(self, outcome: Outcome, first: int | None = None) -> int:
        return sum(n for (each, mover, _), n in self.endings.items() if each == outcome and first in (None, mover))

    def wins(self, side: int, first: int | None = None) -> int:
        return self.count(WINS[side], first)

    def decided(self, first: int | None = None) -> int:
        return self.wins(0, first) + self.wins(1, first)

    @property
    def draws(self) -> int:
        return self.count(Outcome.DRAW)

    @property
    def timeouts(self) -> int:
        return self.count(Outcome.TIMEOUT)
