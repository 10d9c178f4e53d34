"""Solves a table of scores as a zero-sum game, and says how far sampling error could move the answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Numbers: TypeAlias = NDArray[np.float64]

_RESAMPLES, _FEW_RESAMPLES = 200, 48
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


def _solved_with_noise(
    scores: Numbers, errors: Numbers, is_mirror: bool, seed: int, resamples: int, doubt: float = 0.0
) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
    """The table and each side's mix: as it is, and then again and again with noise the size of its standard errors.

    `doubt` is the size of a further error, which all the scores of one list share.
    """
    dice = np.random.default_rng(seed)
    for resample in range(resamples + 1):
        noise = dice.normal(size=scores.shape) * errors * (resample > 0)
        if doubt and resample:
            rows, columns = (doubt * dice.standard_normal(int(size)) for size in scores.shape)
            noise += rows[:, None] - (rows if is_mirror else columns)
        table = scores + (np.triu(noise, 1) - np.triu(noise, 1).T if is_mirror else noise)
        first, second = (best_mix(table),) * 2 if is_mirror else equilibrium(table)
        yield table, first, second


def steady_equilibrium(scores: Numbers, errors: Numbers, is_mirror: bool, seed: int) -> tuple[Numbers, Numbers]:
    """The mean of the mixes that the table could have, if each list's strength were as unsure as one score is.

    So lists that are about as good share the games. An answer that is not in the table gains less against such a mix.
    """
    solved = _solved_with_noise(scores, errors, is_mirror, seed, _FEW_RESAMPLES, float(errors.mean()))
    _, firsts, seconds = zip(*solved, strict=True)
    return np.mean(firsts, axis=0), np.mean(seconds, axis=0)


def standings(scores: Numbers, errors: Numbers, is_mirror: bool, seed: int) -> tuple[Standing, Standing]:
    samples = [
        [(first, table @ second), (second, 1 - first @ table)]
        for table, first, second in _solved_with_noise(scores, errors, is_mirror, seed, _RESAMPLES)
    ]

    def standing(side: int) -> Standing:
        mixes, results = (np.array([sample[side][part] for sample in samples]) for part in range(2))
        is_behind = results < results.max(axis=1, keepdims=True) - _ROUNDING
        low, high = np.quantile(mixes, _TAILS, axis=0)
        is_sure = is_behind[0] & (is_behind.mean(axis=0) >= _TAILS[1])
        return Standing(mixes[0], np.minimum(low, mixes[0]), np.maximum(high, mixes[0]), results[0], is_sure)

    return standing(0), standing(1)
