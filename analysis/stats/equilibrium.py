"""Solves a table of scores as a zero-sum game, and says how far sampling error could move the answer."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Numbers: TypeAlias = NDArray[np.float64]

_RESAMPLES, _FEW_RESAMPLES = 200, 48
_TAILS = (0.025, 0.975)
_ROUNDING = 1e-9
_SCORES_A_PROGRAM = 5000
_EARLIER_WEIGHTS = (0.75, 0.5, 0.25)
_SURE_ERRORS, _SLIGHT_LOSS = 2, 0.01


def _solved(tables: Numbers, threads: int = 1) -> list[tuple[Numbers, Numbers]]:
    """Each side's mix in each table. A linear program costs more to set up than to solve, so several share one.

    With positive scores, the least weights on the rows that reach 1 in every column are in the proportions of their
    best mix. The prices of the columns are in those of theirs.
    """
    from scipy.optimize import linprog
    from scipy.sparse import block_diag

    def least_weights(reach: Any) -> Any:
        return linprog(np.ones(reach.shape[1]), -reach, -np.ones(reach.shape[0]), options={"presolve": False})

    parts = np.array_split(tables, min(len(tables), 1 + tables.size // _SCORES_A_PROGRAM))
    reaches = (block_diag([1 + table.T - table.min() for table in some]) for some in parts)
    mixes = list[tuple[Numbers, Numbers]]()
    # The solver lets other threads run.
    with ThreadPoolExecutor(threads, "evenmatch") as pool:
        for count, found in zip(map(len, parts), pool.map(least_weights, reaches), strict=True):
            mixes += zip(_as_mixes(found.x, count), _as_mixes(-found.ineqlin.marginals, count), strict=True)
    return mixes


def _as_mixes(weights: Numbers, count: int) -> Numbers:
    weights = np.where(weights > _ROUNDING, weights, 0).reshape(count, -1)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def equilibrium(scores: Numbers) -> tuple[Numbers, Numbers]:
    """Each side's mix, whose worst case is as good as can be. A score is the row's, and the column gets the rest."""
    return _solved(scores[None])[0]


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
    scores: Numbers, errors: Numbers, is_mirror: bool, seed: int, resamples: int, doubt: float = 0.0, threads: int = 1
) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
    """The table and each side's mix: as it is, and then again and again with noise the size of its standard errors.

    `doubt` is the size of a further error, which all the scores of one list share.
    """
    dice, tables = np.random.default_rng(seed), []
    for resample in range(resamples + 1):
        noise = dice.normal(size=scores.shape) * errors * (resample > 0)
        if doubt and resample:
            rows, columns = (doubt * dice.standard_normal(int(size)) for size in scores.shape)
            noise += rows[:, None] - (rows if is_mirror else columns)
        tables.append(scores + (np.triu(noise, 1) - np.triu(noise, 1).T if is_mirror else noise))
    for table, (first, second) in zip(tables, _solved(np.array(tables), threads), strict=True):
        yield table, first, first if is_mirror else second


def steady_equilibrium(
    scores: Numbers, errors: Numbers, is_mirror: bool, seed: int, threads: int
) -> tuple[Numbers, Numbers]:
    """The mean of the mixes that the table could have, if each list's strength were as unsure as one score is.

    So lists that are about as good share the games. An answer that is not in the table gains less against such a mix.
    """
    solved = _solved_with_noise(scores, errors, is_mirror, seed, _FEW_RESAMPLES, float(errors.mean()), threads)
    _, firsts, seconds = zip(*solved, strict=True)
    return np.mean(firsts, axis=0), np.mean(seconds, axis=0)


def nearest_unbeaten(earlier: Numbers, solved: Numbers, leads: Numbers, errors: Numbers) -> Numbers:
    """The rows' mix that has as much of `earlier` as no column clearly beats, and is otherwise `solved`.

    `leads` are the scores less the table's value. A mix that is solved from few games partly follows their luck.
    """
    for weight in _EARLIER_WEIGHTS if earlier.any() else ():
        mix = weight * earlier / earlier.sum() + (1 - weight) * solved
        if (mix @ leads + _SURE_ERRORS * np.sqrt(mix**2 @ errors**2)).min() >= -_SLIGHT_LOSS:
            return np.asarray(mix)
    return solved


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
