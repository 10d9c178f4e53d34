"""What the worlds say: how often the verdict holds, and which unknowns make them differ."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.experiments.trials import share_of
from analysis.stats.balance import Balance, Looks, Ruling, leaning
from analysis.stats.intervals import CONFIDENCE, Share, wilson
from analysis.stats.paired import Estimate
from analysis.stats.tally import WINS
from analysis.stats.variance import chance_of_overlap, groups_of, independent_draws, variance_shares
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
        # A few worlds that are wrongly taken as sure hardly move a share of hundreds, so the looks need no allowance.
        self._one_look = Looks(looks.stops[-1:], looks.tolerance)
        self.leanings = [leaning(each.outcomes, looks.tolerance) for each in played]
        self._held = np.array([each == verdict for each in self.leanings], bool)

    def counts(self) -> list[tuple[Ruling, int]]:
        return Counter(self.leanings).most_common()

    @cached_property
    def holds(self) -> Share | None:
        """Its interval also allows for each world whose own games could not tell."""
        if not self.played:
            return None
        worlds = [each.world for each in self.played]
        worth = independent_draws(self._held, [_groups(worlds, unknown) for unknown in self.variance_shares])
        held = int(self._held.sum())
        sure = sum(self._one_look.ruling(each.outcomes) == self.verdict for each in self.played)
        least, most = (
            wilson(count * worth / len(worlds), worth, CONFIDENCE)
            for count in (min(held, sure), max(held, sure + self.close))
        )
        assert least and most
        return Share(held, len(worlds), least.low, most.high)

    @cached_property
    def close(self) -> int:
        """How many there are whose games neither show the verdict nor rule it out."""
        return sum(is_close(each.outcomes, self.verdict, self._one_look) for each in self.played)

    def holds_if_right(self, unknown: Unknown) -> Share | None:
        """Over the worlds in which that unknown is as we have it."""
        held = self._held[self._is_right(unknown)]
        return wilson(int(held.sum()), len(held), CONFIDENCE)

    def matters_if_right(self, unknown: Unknown) -> bool:
        """The verdict holds clearly more or less often in those worlds than in the others."""
        return chance_of_overlap(self._held, self._is_right(unknown)) < (1 - CONFIDENCE) / len(self.played[0].world)

    def _is_right(self, unknown: Unknown) -> NDArray[Any]:
        return np.array([not unknown.is_range and each.world[unknown] == unknown.present for each in self.played], bool)

    @cached_property
    def variance_shares(self) -> dict[Unknown, Estimate]:
        """Of the variance of the win rate between the worlds, for the unknowns that clearly have a share."""
        rated = [(each.world, share.rate) for each in self.played if (share := share_of(each.outcomes))]
        if not rated:
            return {}
        worlds, rates = zip(*rated, strict=True)
        unknowns = list(worlds[0])
        factors = [_groups(worlds, unknown) for unknown in unknowns]
        shares = variance_shares(np.array(rates), factors, CONFIDENCE)
        return {unknowns[place]: share for place, share in shares.items()}


def _groups(worlds: Sequence[World], unknown: Unknown) -> NDArray[Any]:
    with suppress(ValueError):
        return groups_of([float(world[unknown]) for world in worlds])
    return groups_of([str(world[unknown]) for world in worlds])
