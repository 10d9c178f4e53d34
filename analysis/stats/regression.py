"""A linear model of scores, whose effects are drawn towards zero as far as the data leave them in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.stats.equilibrium import Numbers

_FIRST_SPREAD, _LEAST_SPREAD = 0.05, 0.001
_TAIL_WEIGHT = 3
"""The prior is Student's t with this many degrees of freedom, so that an outlier is hardly shrunk."""
_REFITS = 6
_LEAST_NOISE = 1e-4
_FIRMLY = 1e7
_NOISE_PRIOR = 0.1
"""As one more row: a typical variance, in case there are hardly more rows than effects."""


@dataclass(frozen=True)
class Fit:
    effects: Numbers
    covariance: Numbers
    residuals: Numbers
    spreads: Numbers
    """By column: the typical size of an effect in its group."""


def covariance_root(precision: Numbers) -> Numbers:
    """A matrix R such that R @ R.T is the inverse of `precision`, which it overwrites."""
    from scipy import linalg

    # LAPACK works in place on columns, and the transpose of a symmetric matrix is itself.
    factor = linalg.cholesky(precision.T, overwrite_a=True, check_finite=False)
    return np.asarray(linalg.lapack.dtrtri(factor, overwrite_c=True)[0] if len(factor) else factor)


def fitted(design: Any, scores: Numbers, batches: NDArray[Any], groups: Sequence[NDArray[Any]]) -> Fit:
    """`design` is a sparse matrix with a row for each score. Each batch of rows has a level of its own.

    The columns come in `groups`. A group's effects add up to zero, and its spread is learned from the data.
    """
    from scipy import sparse

    rows, columns = design.shape
    in_batch = sparse.csr_array((np.ones(rows), (np.arange(rows), np.unique(batches, return_inverse=True)[1])))
    sizes, totals = in_batch.sum(axis=0), (in_batch.T @ design).toarray()

    def centred(values: Numbers) -> Numbers:
        return np.asarray(values - in_batch @ (in_batch.T @ values / sizes))

    gram, moments = (design.T @ design).toarray() - totals.T @ (totals / sizes[:, None]), design.T @ centred(scores)
    in_group = np.array([np.bincount(group, minlength=columns) for group in groups], float)
    sums = _FIRMLY * in_group.T @ in_group
    spreads, noise = np.full(columns, _FIRST_SPREAD), max(_LEAST_NOISE, float(centred(scores).var()))
    variances = spreads**2
    for _ in range(_REFITS):
        precision = gram / noise + sums
        precision[np.diag_indices(columns)] += 1 / variances
        root = covariance_root(precision)
        effects, doubts = root @ (root.T @ moments) / noise, np.einsum("ij,ij->i", root, root)
        # The trace of gram @ covariance / noise, without forming the covariance: all that the priors do not settle.
        settled = (doubts / variances).sum() + _FIRMLY * ((in_group @ root) ** 2).sum()
        residuals, fitted_rows = centred(scores - design @ effects), float(columns - settled) + len(sizes)
        noise = max(_LEAST_NOISE, float(residuals @ residuals + _NOISE_PRIOR) / (max(0.0, rows - fitted_rows) + 1))
        squares = effects**2 + doubts
        for group in groups:
            spreads[group] = max(_LEAST_SPREAD, np.sqrt(np.median(squares[group]) * 2))
        variances = (_TAIL_WEIGHT * spreads**2 + squares) / (_TAIL_WEIGHT + 1)
    return Fit(effects, root @ root.T, residuals, spreads)
