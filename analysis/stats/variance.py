"""How much of the variance of some results each factor explains, where the factors were drawn independently."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.stats.paired import Estimate

_RESAMPLES = 400
_FEWEST_IN_A_GROUP = 10
_MOST_GROUPS = 8
_MOST_EXPLAINED = 0.5
"""Beyond this, the little that is left of the variance is too uncertain to narrow an interval by."""
_ROUNDING, _NO_EFFECT = 1e-7, 1e-8


def groups_of(values: Sequence[Any]) -> NDArray[Any]:
    """A number from 0 for each value. Numbers that are too many for a group each are put into runs."""
    distinct, groups = np.unique(values, return_inverse=True)
    most = max(2, min(_MOST_GROUPS, len(values) // _FEWEST_IN_A_GROUP))
    return groups * most // len(distinct) if len(distinct) > most and distinct.dtype.kind in "if" else groups


def variance_shares(results: NDArray[Any], factors: Sequence[NDArray[Any]], confidence: float) -> dict[int, Estimate]:
    """By its place: the share of each factor that clearly has one. Each factor gives every result a group.

    Factors are taken out one by one, the clearest first, so that a large one does not hide the smaller ones.
    """
    clear, rest, spent = list[int](), results - results.mean(), 1
    while others := [place for place in range(len(factors)) if place not in clear]:
        chances = {place: _chance_of_luck(rest, factors[place], spent) for place in others}
        best = min(others, key=chances.__getitem__)
        if chances[best] > (1 - confidence) / len(factors):
            break
        clear.append(best)
        means, count = _group_means(rest, factors[best])
        rest, spent = rest - means, spent + count - 1
    if not clear:
        return {}
    shares = _shares(results, [factors[place] for place in clear])
    picks = np.random.default_rng(0).integers(len(results), size=(_RESAMPLES, len(results)))
    again = [_shares(results[pick], [factors[place][pick] for place in clear]) for pick in picks]
    lows, highs = np.quantile(again, [(1 - confidence) / 2, (1 + confidence) / 2], axis=0)
    return {
        place: Estimate(share, min(share, float(low)), max(share, float(high)))
        for place, share, low, high in zip(clear, shares, lows, highs, strict=True)
    }


def independent_draws(results: NDArray[Any], factors: Sequence[NDArray[Any]]) -> int:
    """How many the results of a Latin hypercube are worth, for their mean.

    What each factor does by itself adds no error to that mean (Stein, 1987).
    """
    return int(len(results) / (1 - min(_MOST_EXPLAINED, sum(_shares(results, factors)))))


def chance_of_overlap(first: NDArray[np.bool_], second: NDArray[np.bool_]) -> float:
    """Fisher's exact test of two sets of flags, on both sides. scipy.stats has it, but takes a second to import."""
    from scipy.special import gammaln, softmax

    size, firsts, seconds = len(first), first.sum(), second.sum()
    both = np.arange(max(0, firsts + seconds - size), min(firsts, seconds) + 1)
    cells = np.array([both, firsts - both, seconds - both, size - firsts - seconds + both])
    chances = softmax(-gammaln(cells + 1).sum(axis=0))
    return float(chances[chances <= chances[(first & second).sum() - both[0]] * (1 + _ROUNDING)].sum())


def _group_means(results: NDArray[Any], groups: NDArray[Any]) -> tuple[NDArray[Any], int]:
    """For each result, and how many groups there are."""
    sizes = np.bincount(groups)
    return (np.bincount(groups, results) / np.maximum(1, sizes)).take(groups), int(np.count_nonzero(sizes))


def _chance_of_luck(rest: NDArray[Any], groups: NDArray[Any], spent: int) -> float:
    """The F test of a one-way analysis of variance. `spent` is the degrees of freedom that earlier factors took."""
    from scipy.special import fdtrc

    means, count = _group_means(rest, groups)
    between, within = count - 1, len(rest) - (count - 1) - spent
    if between < 1 or within < 1 or np.abs(means).max() <= _NO_EFFECT:
        return 1.0
    unexplained = max(float(((rest - means) ** 2).sum()), np.finfo(float).eps)
    return float(fdtrc(between, within, (means**2).sum() / between / (unexplained / within)))


def _shares(results: NDArray[Any], factors: Sequence[NDArray[Any]]) -> list[float]:
    """Omega squared, which takes off what a factor would explain by luck."""
    rest, shares = results - results.mean(), []
    total = float((rest**2).sum()) or 1.0
    for groups in factors:
        means, count = _group_means(rest, groups)
        rest = rest - means
        by_luck = (count - 1) * float(rest @ rest) / max(1, len(rest) - count)
        shares.append(max(0.0, float(means @ means - by_luck) / total))
    return shares
