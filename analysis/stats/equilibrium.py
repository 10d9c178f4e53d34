"""Solves a table of scores as a zero-sum game, and says how far sampling error could move the answer."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Numbers: TypeAlias = NDArray[np.float64]

_RESAMPLES = 200
_TAILS = (0.025, 0.975)
_ROUNDING = 1e-9


def best_mix(scores: Numbers) -> Numbers:
    """The mix of rows whose worst column is as good as can be."""
    from scipy.optimize import linprog

    rows, columns = scores.shape
    solution = linprog(
        c=[*np.zeros(rows), -1],
        A_ub=np.hstack([-scores.T, np.ones((columns, 1))]),
        b_ub=np.zeros(columns),
        A_eq=[[*np.ones(rows), 0]],
        b_eq=[1],
        bounds=[*[(0, 1)] * rows, (None, None)],
    )
    mix = np.where(solution.x[:rows] > _ROUNDING, solution.x[:rows], 0)
    return np.asarray(mix / mix.sum())


def equilibrium(scores: Numbers) -> tuple[Numbers, Numbers]:
    """Each side's mix. A score is the row's, and the column gets the rest."""
    return best_mix(scores), best_mix(1 - scores.T)


@dataclass(frozen=True)
class Standing:
    """Of one side's lists."""

    shares: Numbers
    low: Numbers
    high: Numbers
    scores: Numbers
    """Against the other side's mix."""
    is_surely_behind: NDArray[np.bool_]


def standings(scores: Numbers, errors: Numbers, is_mirror: bool, seed: int) -> tuple[Standing, Standing]:
    """The table is solved again and again with noise the size of its standard errors."""
    dice, samples = np.random.default_rng(seed), []
    for resample in range(_RESAMPLES + 1):
        noise = dice.normal(size=scores.shape) * errors * (resample > 0)
        table = scores + (np.triu(noise, 1) - np.triu(noise, 1).T if is_mirror else noise)
        first, second = (best_mix(table),) * 2 if is_mirror else equilibrium(table)
        samples.append([(first, table @ second), (second, 1 - first @ table)])

    def standing(side: int) -> Standing:
        mixes, results = (np.array([sample[side][part] for sample in samples]) for part in range(2))
        is_behind = results < results.max(axis=1, keepdims=True) - _ROUNDING
        low, high = np.quantile(mixes, _TAILS, axis=0)
        is_sure = is_behind[0] & (is_behind.mean(axis=0) >= _TAILS[1])
        return Standing(mixes[0], np.minimum(low, mixes[0]), np.maximum(high, mixes[0]), results[0], is_sure)

    return standing(0), standing(1)
