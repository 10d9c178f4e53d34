"""The paired comparison: two variants on the same games, so that the luck they share cancels."""

import math
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcore.contract.status import Outcome

_OUTCOMES = len(Outcome)
_DECIDED = np.isin(np.arange(_OUTCOMES), (Outcome.FIRST_SIDE_WINS, Outcome.SECOND_SIDE_WINS)).astype(float)
VOID = Outcome.PLAYING.value
"""Stands for the outcome of a game that does not count."""
MARGIN_STEPS = 10**6
_WEIGHT_OF_THE_UNSEEN = 0.5
"""As in Jeffreys's interval. A whole one would give Clopper and Pearson's, which is wider than it need be."""
_NO_SPAN = 1e-12
_PLAYED = (np.arange(_OUTCOMES) != VOID).astype(float)


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    @property
    def is_clear(self) -> bool:
        """Its interval leaves out 0."""
        return self.low > 0 or self.high < 0

    def shifted(self, by: float) -> "Estimate":
        return Estimate(self.value + by, self.low + by, self.high + by)

    def negated(self) -> "Estimate":
        return Estimate(0.0 - self.value, 0.0 - self.high, 0.0 - self.low)


def outcomes_for(rows: NDArray[Any], side: int) -> NDArray[Any]:
    """The games' outcomes as if `side` were the first."""
    status = rows["summary"]["status"]
    outcomes: NDArray[Any] = status["outcome"] * ~status["is_void"]
    if side:
        return np.where(_DECIDED[outcomes], Outcome.FIRST_SIDE_WINS + Outcome.SECOND_SIDE_WINS - outcomes, outcomes)
    return outcomes


def count_outcomes(rows: NDArray[Any], side: int) -> NDArray[Any]:
    return np.bincount(outcomes_for(rows, side), minlength=_OUTCOMES)


def margin_steps(rows: NDArray[Any]) -> NDArray[np.int64]:
    """In whole steps, so that a total does not depend on how the games were cut into chunks."""
    return np.asarray(np.rint(rows["summary"]["margin"].astype(float) * MARGIN_STEPS), np.int64)


def margin_sum(rows: NDArray[Any], side: int) -> int:
    return int(margin_steps(rows).sum()) * (1 - 2 * side)


def points(draw: float = 0.0, timeout: float = 0.0) -> NDArray[np.float64]:
    """By outcome: what the first side gets."""
    worth = {Outcome.FIRST_SIDE_WINS: 1.0, Outcome.DRAW: draw, Outcome.TIMEOUT: timeout}
    return np.array([worth.get(outcome, 0.0) for outcome in Outcome])


SCORE = points(draw=0.5)
"""What a search for weights or lists maximises. A timeout gets nothing, so that stalling never pays."""
HALVES = points(draw=0.5, timeout=0.5)
"""For a table that is to be solved, in which one side's gain must be the other's loss."""


def corrected(confidence: float, comparisons: int) -> float:
    """Bonferroni's: at this confidence each, all the intervals hold together with the one given."""
    return 1 - (1 - confidence) / max(1, comparisons)


@dataclass
class Pairs:
    counts: NDArray[np.int64] = field(default_factory=lambda: np.zeros((_OUTCOMES, _OUTCOMES), np.int64))
    """Games by the baseline's outcome and the variant's."""
    margin: int = 0
    """The sum of the variant's final margins, from `margin_sum`. It still moves where one side wins every game."""

    def add(self, baseline: NDArray[Any], variant: NDArray[Any]) -> None:
        codes = baseline.astype(np.int64) * _OUTCOMES + variant
        self.counts += np.bincount(codes, minlength=_OUTCOMES**2).reshape(self.counts.shape)
        self.counts[VOID, VOID] = 0

    def join(self, other: "Pairs") -> None:
        self.counts += other.counts
        self.margin += other.margin

    @property
    def baseline(self) -> NDArray[np.int64]:
        """Its games by outcome."""
        return np.asarray(self.counts.sum(axis=1))

    @property
    def variant(self) -> NDArray[np.int64]:
        return np.asarray(self.counts.sum(axis=0))

    @property
    def mean_margin(self) -> float:
        return self.margin / MARGIN_STEPS / max(1, int(self.counts.sum()))

    def is_unchanged_from(self, baseline: "Pairs") -> bool:
        """Every game ended as it did before, and the margins add up to the same."""
        return self.margin == baseline.margin and self.counts.trace() == self.counts.sum()

    def win_rate_difference(self, confidence: float) -> Estimate | None:
        """The variant's less the baseline's. None if either has no decided game."""
        return self._difference(points(), _DECIDED, confidence)

    def score_difference(self, confidence: float, worth: NDArray[np.float64] = SCORE) -> Estimate | None:
        return self._difference(worth, _PLAYED, confidence)

    def _difference(self, gains: NDArray[Any], counted: NDArray[Any], confidence: float) -> Estimate | None:
        """The delta method, for a difference of two ratios, over all pairs."""
        rates, influences, sizes = [], [], []
        for games in (self.baseline, self.variant):
            sizes.append(float(games @ counted))
            if not sizes[-1]:
                return None
            rates.append(float(games @ gains) / sizes[-1])
            influences.append((gains - rates[-1] * counted) / sizes[-1])
        z = NormalDist().inv_cdf((1 + confidence) / 2)
        variance = float((self.counts * (influences[1][None, :] - influences[0][:, None]) ** 2).sum())
        # As in Wilson's interval. Without it, a change that few games showed would seem to be known exactly.
        variance += (z / min(sizes)) ** 2
        difference, reach = rates[1] - rates[0], z * math.sqrt(variance)
        return Estimate(difference, max(-1.0, difference - reach), min(1.0, difference + reach))


def mean_points(counts: NDArray[Any], worth: NDArray[np.float64] = SCORE) -> float:
    return float(counts @ worth / max(1, counts.sum()))


def over_lists(variant: NDArray[Any], baseline: NDArray[Any] | None, confidence: float) -> Estimate | None:
    """A win rate, or a paired difference of two, where each row counts the games of one list drawn at random.

    The delta method gives each list a value, and the interval is Gaffke's for their mean. It allows for a rare kind
    of list that was not drawn, which Student's interval does not.
    """
    value, influences = 0.0, np.zeros(len(variant))
    for sign, counts in ((1, variant), (-1, baseline)):
        if counts is not None:
            wins, games = counts @ points(), counts @ _DECIDED
            if not games.any():
                return None
            value += sign * float(wins.sum() / games.sum())
            influences += sign * (wins - games * wins.sum() / games.sum()) / games.mean()
    values, least = value + influences, 0.0 if baseline is None else -1.0
    low, high = -_upper_bound(-values, -least, confidence), _upper_bound(values, 1.0, confidence)
    return Estimate(value, min(value, max(least, low)), max(value, min(1.0, high)))


def _upper_bound(values: NDArray[Any], most: float, confidence: float) -> float:
    """For their mean. It is a quantile of the mean under Dirichlet weights, with an unseen value at `most` among them.

    That mean is taken to follow a beta distribution, which is exact where the values are of two kinds.
    """
    from scipy.special import betaincinv

    values, weights = np.append(values, most), np.append(np.ones(len(values)), _WEIGHT_OF_THE_UNSEEN)
    least, span = values.min(), np.ptp(values)
    if span < _NO_SPAN:
        return most
    mean = np.average(scaled := (values - least) / span, weights=weights)
    variance = np.average((scaled - mean) ** 2, weights=weights) / (weights.sum() + 1)
    size = mean * (1 - mean) / variance - 1
    return float(least + span * betaincinv(mean * size, (1 - mean) * size, (1 + confidence) / 2))


def mean_of(values: NDArray[Any], games: int, confidence: float) -> Estimate:
    """Of differences in score, one for each of many independent pairs of lists, which played `games` in all."""
    from scipy.special import stdtrit

    if len(values) < 2:
        return Estimate(float(values.sum()), -1.0, 1.0)
    quantile = float(stdtrit(len(values) - 1, (1 + confidence) / 2))
    # The second term is as in Wilson's interval, for a change that few games or none have shown.
    reach = quantile * math.sqrt(values.var(ddof=1) / len(values) + (quantile / games) ** 2)
    return Estimate(float(values.mean()), float(values.mean() - reach), float(values.mean() + reach))
