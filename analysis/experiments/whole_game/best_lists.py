"""The lists that players would come to, and how far a search has shown that to hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from numpy.typing import NDArray

from analysis.experiments.trials import share_of
from analysis.experiments.whole_game.mixes import Mix
from analysis.specs.setup import Setup
from analysis.stats.paired import HALVES, mean_points
from simcore.contract.cards import Lineup

CLOSE_BOUNDS = 0.10


@dataclass(frozen=True)
class Challenge:
    """One list against the other side's mix, on fresh games."""

    lineup: Lineup
    side: int
    counts: NDArray[Any]
    """By outcome."""

    @property
    def games(self) -> int:
        return int(self.counts.sum())

    @property
    def score(self) -> float:
        """For its own side."""
        return abs(self.side - mean_points(self.counts, HALVES))


@dataclass(frozen=True)
class BestLists:
    setup: Setup
    """With each side's commonest list."""
    mixes: tuple[Mix, Mix]
    is_mirror: bool
    counts: NDArray[Any]
    """By outcome, between the mixes, on fresh games."""
    challenges: Sequence[Challenge]
    """Of every list that is still in the running."""
    answers: Sequence[Challenge]
    """The best of those for each side, measured again. Any others that seemed to break the bounds come after them."""
    values: Sequence[float]
    """The first side's score at the equilibrium, round by round."""
    was_thorough: bool
    """The last search had enough games for its finding no gain to mean something."""
    could_settle: bool
    """It was long enough for close bounds to mean something too."""
    had_a_head_start: bool
    games: int = 0

    @property
    def bounds(self) -> tuple[float, float]:
        """The first side's win rate: what its mix got against the best answer, and what its own best answer got."""
        shares = list(filter(None, map(share_of, [self.counts, *(each.counts for each in self.answers)])))
        low, high = min((each.low for each in shares), default=0.0), max((each.high for each in shares), default=1.0)
        return (min(low, 1 - high), max(high, 1 - low)) if self.is_mirror else (low, high)

    def is_broken_by(self, challenge: Challenge) -> bool:
        """That list did better for its side than the bounds allow."""
        share, (low, high) = share_of(challenge.counts), self.bounds
        return share is not None and (share.rate < low if challenge.side else share.rate > high)

    @property
    def is_settled(self) -> bool:
        return self.could_settle and self.bounds[1] - self.bounds[0] <= CLOSE_BOUNDS

    def pairings(self, setup: Setup) -> Iterator[tuple[Setup, float]]:
        for (first, first_share), (second, second_share) in product(*self.mixes):
            yield setup.with_lineups(first, second), first_share * second_share
