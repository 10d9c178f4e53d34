"""Running totals of a match's rows, in memory that does not grow with the games."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcore.status import NOBODY, Outcome, metric_names

WINS = (Outcome.FIRST_SIDE_WINS, Outcome.SECOND_SIDE_WINS)
"""By side."""
_FIRST_MOVERS = (NOBODY, 0, 1)


@dataclass
class Tally:
    games: int = 0
    turns: int = 0
    decisions: int = 0
    seconds: float = 0.0
    endings: Counter[tuple[Outcome, int, int]] = field(default_factory=Counter)
    """Games by outcome, first mover and end."""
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
        for name in metric_names(rows):
            for side in range(2):
                self.metrics[name, side] += int(rows["metrics"][name][:, side].sum(dtype=np.int64))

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
