"""Tests whether some real games could have come from a simulation, by drawing many logs like theirs from it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.stats.equilibrium import Numbers

FALSE_ALARMS = 0.05
_BAR = 0.045
"""A little under that, since the simulation has a sampling error of its own."""
_LOGS = 3999
_UNSEEN = 0.5
_TAIL_WEIGHT = 4
_LEAST_SPREAD = 0.1
_POWER = 0.8


@dataclass(frozen=True)
class Observation:
    """One real game, and simulated ones like it. A result is 0 or 1 for the side that won, and 2 for neither."""

    result: int
    turns: int | None
    results: NDArray[Any]
    lengths: NDArray[Any]

    @property
    def chances(self) -> Numbers:
        counts = np.bincount(self.results, minlength=3) + _UNSEEN
        return np.asarray(counts / counts.sum())


@dataclass(frozen=True)
class Agreement:
    p_value: float
    results_p_value: float
    lengths_p_value: float | None
    log_likelihood: float

    @property
    def is_consistent(self) -> bool:
        return self.p_value > _BAR


def agreement(games: Sequence[Observation], seed: int) -> Agreement:
    """It looks at who wins, at how likely each result was, and at the lengths.

    The real log's most surprising feature is ranked among those of the drawn logs, so the three make one test.
    """
    dice = np.random.default_rng(seed)
    lead, likelihood, length = np.zeros((3, _LOGS + 1))
    for game in games:
        drawn = dice.integers(len(game.results), size=_LOGS)
        results = np.append(game.result, game.results[drawn])
        lead += (results == 0).astype(float) - (results == 1)
        likelihood += np.log(game.chances)[results]
        if game.turns is not None:
            length += _middle_ranks(game.lengths, np.append(game.turns, game.lengths[drawn]))
    of_results, of_lengths = np.minimum(_either_tail(lead), _lower_tail(likelihood)), _either_tail(length)
    has_lengths = any(game.turns is not None for game in games)
    return Agreement(
        _p_value(np.minimum(of_results, of_lengths)),
        _p_value(of_results),
        _p_value(of_lengths) if has_lengths else None,
        float(likelihood[0]) + sum(map(_length_likelihood, games)),
    )


def _middle_ranks(lengths: NDArray[Any], turns: NDArray[Any]) -> Numbers:
    """For each of `turns`: the share of the lengths that are shorter, and half of those that are equal."""
    counts = np.append(np.bincount(lengths), 0)
    ranks = (counts.cumsum() - counts / 2) / len(lengths)
    return np.asarray(ranks[np.minimum(turns, len(ranks) - 1)])


def _p_value(tails: Numbers) -> float:
    """Of the first log. It is no less than its own tail, or chance would break the tie between two opposite leads."""
    return float(max(tails[0], _lower_tail(tails)[0]))


def _lower_tail(values: Numbers) -> Numbers:
    """For each: the share that are no larger."""
    rounded = values.round(9)
    return np.asarray(np.searchsorted(np.sort(rounded), rounded, "right") / len(values))


def _either_tail(values: Numbers) -> Numbers:
    return np.asarray(np.minimum(1, 2 * np.minimum(_lower_tail(values), _lower_tail(-values))))


def _length_likelihood(game: Observation) -> float:
    """But for a constant. It is Student's t on a log scale, so that one odd game does not decide which model fits."""
    if game.turns is None:
        return 0.0
    logs = np.log(np.maximum(1, game.lengths))
    spread = max(_LEAST_SPREAD, float(logs.std()))
    gap = (math.log(game.turns) - float(logs.mean())) / spread
    return -math.log(spread) - (_TAIL_WEIGHT + 1) / 2 * math.log1p(gap**2 / _TAIL_WEIGHT)


def games_to_tell(rate: float, other: float) -> int | None:
    """About how many would rule out one win rate four times in five, if the other is true. None if they are equal."""
    if rate == other:
        return None
    alarm, power = (NormalDist().inv_cdf(each) for each in (1 - FALSE_ALARMS / 2, _POWER))
    reach = alarm * math.sqrt(rate * (1 - rate)) + power * math.sqrt(other * (1 - other))
    return max(
        math.ceil((reach / (rate - other)) ** 2),
        math.ceil(math.log(FALSE_ALARMS) / math.log(max(1e-9, 1 - abs(rate - other)))),
    )
