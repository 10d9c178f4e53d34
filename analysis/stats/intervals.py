"""Intervals for a share of successes."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Share:
    successes: float
    trials: int
    low: float
    high: float

    @property
    def rate(self) -> float:
        return self.successes / self.trials

    @property
    def error(self) -> float:
        """How far the interval reaches from the rate."""
        return max(self.rate - self.low, self.high - self.rate)


Estimator = Callable[[int, int, float], Share | None]
"""(successes, trials, confidence). None without trials."""


def wilson(successes: float, trials: int, confidence: float) -> Share | None:
    """For a number of trials that was fixed in advance. With draws counted as halves it errs on the wide side."""
    if not trials:
        return None
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (successes + z * z / 2) / (trials + z * z)
    reach = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4) / (trials + z * z)
    return Share(successes, trials, centre - reach if successes else 0.0, centre + reach if successes < trials else 1.0)


def anytime(successes: int, trials: int, confidence: float) -> Share | None:
    """A confidence sequence: it holds the true rate at every look at once, so a run may stop on what it sees.

    This is Robbins's (1970) beta-binomial mixture, with Jeffreys's prior. A rate is ruled out once the
    mixture explains the data 1 / (1 - confidence) times better, which by Ville's inequality happens to
    the true rate with a chance of at most 1 - confidence, however long the run.
    """
    if not trials:
        return None
    failures = trials - successes
    mixture = math.lgamma(successes + 0.5) + math.lgamma(failures + 0.5) - math.lgamma(trials + 1) - math.log(math.pi)
    floor = mixture + math.log1p(-confidence)
    return Share(
        successes, trials, _lowest_rate(successes, failures, floor), 1 - _lowest_rate(failures, successes, floor)
    )


def _lowest_rate(successes: int, failures: int, floor: float) -> float:
    """The lowest rate whose log likelihood reaches `floor`. Bisection, since importing scipy would double start-up."""
    low, high = 0.0, successes / (successes + failures)
    for _ in range(50 if successes else 0):
        middle = (low + high) / 2
        if successes * math.log(middle) + failures * math.log1p(-middle) < floor:
            low = middle
        else:
            high = middle
    return low
