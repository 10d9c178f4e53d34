"""What the worlds say: how often the verdict holds, and which unknowns make them differ."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.experiments.trials import share_of
from analysis.stats.balance import Balance, Looks, Ruling, leaning
from analysis.stats.intervals import CONFIDENCE, Share, wilson
from analysis.stats.paired import Estimate
from analysis.stats.tally import WINS
from analysis.stats.variance import groups_of, variance_shares
from analysis.studies.certainty.robustness.unknowns import Unknown, World
from simcore.contract.status import Outcome


@dataclass(frozen=True)
class PlayedWorld:
    world: World
    outcomes: NDArray[Any]


def is_close(counts: NDArray[Any], verdict: Ruling, looks: Looks) -> bool:
    """Those games neither show the verdict nor rule it out."""
    if looks.ruling(counts).balance != Balance.UNDECIDED:
        return False
    if verdict.favoured is None:
        return verdict.balance != Balance.UNDECIDED
    # A side is overpowered only if it still would be with every timeout lost.
    at_worst = wilson(int(counts[WINS[verdict.favoured]]), int(counts.sum() - counts[Outcome.DRAW]), looks.confidence)
    return at_worst is not None and at_worst.high > 0.5 + looks.tolerance


class Worlds:
    def __init__(self, played: Sequence[PlayedWorld], verdict: Ruling, looks: Looks) -> None:
        self.played, self.verdict, self.looks = played, verdict, looks
        self.leanings = [leaning(each.outcomes, looks.tolerance) for each in played]
        self._held = np.array([each == verdict for each in self.leanings], bool)

    def counts(self) -> list[tuple[Ruling, int]]:
        return Counter(self.leanings).most_common()

    @cached_property
    def holds(self) -> Share | None:
        """Its interval also allows for each world whose own games could not tell."""
        if (share := wilson(int(self._held.sum()), len(self._held), CONFIDENCE)) is None:
            return None
        sure = sum(self.looks.ruling(each.outcomes) == self.verdict for each in self.played)
        least, most = (wilson(count, share.trials, CONFIDENCE) or share for count in (sure, sure + self.close))
        return replace(share, low=min(least.low, share.low), high=max(most.high, share.high))

    @cached_property
    def close(self) -> int:
        """How many there are whose games neither show the verdict nor rule it out."""
        return sum(is_close(each.outcomes, self.verdict, self.looks) for each in self.played)

    def holds_if_right(self, unknown: Unknown) -> Share | None:
        """Over the worlds in which that unknown is as we have it."""
        held = self._held[self._is_right(unknown)]
        return wilson(int(held.sum()), len(held), CONFIDENCE)

    def matters_if_right(self, unknown: Unknown) -> bool:
        """The verdict holds clearly more or less often in those worlds than in the others."""
        from scipy.stats import fisher_exact

        is_right = self._is_right(unknown)
        table = [np.bincount(self._held[each], minlength=2) for each in (is_right, ~is_right)]
        return bool(fisher_exact(table).pvalue < (1 - CONFIDENCE) / len(self.played[0].world))

    def _is_right(self, unknown: Unknown) -> NDArray[Any]:
        return np.array([not unknown.is_range and each.world[unknown] == unknown.present for each in self.played], bool)

    @cached_property
    def variance_shares(self) -> dict[Unknown, Estimate]:
        """Of the variance of the win rate between the worlds, for the unknowns that clearly have a share."""
        rated = [(each.world, share.rate) for each in self.played if (share := share_of(each.outcomes))]
        if not rated:
            return {}
        unknowns = list(rated[0][0])
        factors = [groups_of(_as_numbers([world[unknown] for world, _ in rated])) for unknown in unknowns]
        shares = variance_shares(np.array([rate for _, rate in rated]), factors, CONFIDENCE)
        return {unknowns[place]: share for place, share in shares.items()}


def _as_numbers(values: Sequence[Any]) -> Sequence[Any]:
    with suppress(ValueError):
        return [float(value) for value in values]
    return [str(value) for value in values]
