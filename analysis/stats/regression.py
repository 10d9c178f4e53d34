"""A linear model of scores, whose effects are drawn towards zero as far as the data leave them in doubt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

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
_FEW_ROWS = 0.5
"""With fewer rows than this for each column, it is quicker to solve for the rows."""


@dataclass(frozen=True)
class Covariance:
    """The matrix diag(base) + sign * root @ root.T, which is slow to form and never needed whole."""

    root: Numbers
    base: Numbers | float = 0.0
    sign: int = 1

    @cached_property
    def variances(self) -> Numbers:
        return np.asarray(self.base + self.sign * np.einsum("ij,ij->i", self.root, self.root))

    def with_sum(self, weights: Numbers) -> Numbers:
        """Each effect's covariance with their weighted sum, or with several sums whose weights are rows."""
        return np.asarray(self.base * weights + self.sign * (weights @ self.root @ self.root.T))

    def draws(self, count: int, noise: np.random.Generator) -> Numbers:
        """Errors that have this covariance, with a column a draw. Its sign must be 1."""
        own, shared = (noise.standard_normal((size, count)) for size in self.root.shape)
        return np.asarray((np.sqrt(self.base) * own.T).T + self.root @ shared)


@dataclass(frozen=True)
class Fit:
    effects: Numbers
    covariance: Covariance
    residuals: Numbers
    spreads: Numbers
    """By column: the typical size of an effect in its group."""


_Solver: TypeAlias = Callable[[Numbers, float], tuple[Numbers, Covariance]]
"""Gives the effects and their covariance, from the variances of their priors and that of a score."""


def covariance_root(precision: Numbers) -> Numbers:
    """A matrix R such that R @ R.T is the inverse of `precision`, which it overwrites."""
    from scipy import linalg

    # LAPACK works in place on columns, and the transpose of a symmetric matrix is itself.
    factor = linalg.cholesky(precision.T, overwrite_a=True, check_finite=False)
    return np.asarray(linalg.lapack.dtrtri(factor, overwrite_c=True)[0] if len(factor) else factor)


def add_to_diagonal(matrix: Numbers, diagonal: Numbers) -> Numbers:
    np.einsum("ii->i", matrix)[:] += diagonal
    return matrix


def fitted(design: Any, scores: Numbers, batches: NDArray[Any], groups: Sequence[NDArray[Any]]) -> Fit:
    """`design` is a sparse matrix with a row for each score. Each batch of rows has a level of its own.

    The columns come in `groups`. A group's effects add up to zero, and its spread is learned from the data.
    """
    from scipy import sparse

    rows, columns = design.shape
    in_batch = sparse.csr_array((np.ones(rows), (np.arange(rows), np.unique(batches, return_inverse=True)[1])))
    sizes = in_batch.sum(axis=0)

    def centred(values: Numbers) -> Numbers:
        return np.asarray(values - in_batch @ ((in_batch.T @ values).T / sizes).T)

    in_group = np.array([np.bincount(group, minlength=columns) for group in groups], float)
    if rows < _FEW_ROWS * columns:
        solved = _by_rows(centred(design.toarray()), centred(scores), in_group)
    else:
        totals = (in_batch.T @ design).toarray()
        gram = (design.T @ design).toarray() - totals.T @ (totals / sizes[:, None])
        solved = _by_columns(gram, design.T @ centred(scores), in_group)
    spreads, noise = np.full(columns, _FIRST_SPREAD), max(_LEAST_NOISE, float(centred(scores).var()))
    priors = spreads**2
    for _ in range(_REFITS):
        effects, covariance = solved(priors, noise)
        # What the priors and the groups' sums settle is not fitted to the scores.
        settled = (covariance.variances / priors).sum() + _FIRMLY * (covariance.with_sum(in_group) * in_group).sum()
        residuals, fitted_rows = centred(scores - design @ effects), float(columns - settled) + len(sizes)
        noise = max(_LEAST_NOISE, float(residuals @ residuals + _NOISE_PRIOR) / (max(0.0, rows - fitted_rows) + 1))
        squares = effects**2 + covariance.variances
        for group in groups:
            spreads[group] = max(_LEAST_SPREAD, np.sqrt(np.median(squares[group]) * 2))
        priors = (_TAIL_WEIGHT * spreads**2 + squares) / (_TAIL_WEIGHT + 1)
    return Fit(effects, covariance, residuals, spreads)


def _by_columns(gram: Numbers, moments: Numbers, in_group: Numbers) -> _Solver:
    sums = _FIRMLY * in_group.T @ in_group

    def solved(priors: Numbers, noise: float) -> tuple[Numbers, Covariance]:
        precision = gram * (1 / noise)
        precision += sums
        covariance = Covariance(covariance_root(add_to_diagonal(precision, 1 / priors)))
        return covariance.with_sum(moments) / noise, covariance

    return solved


def _by_rows(design: Numbers, scores: Numbers, in_group: Numbers) -> _Solver:
    """The same by Woodbury's identity. Each group's sum is one more row, which is sure to be zero."""
    design, targets = np.vstack([design, in_group]), np.append(scores, np.zeros(len(in_group)))

    def solved(priors: Numbers, noise: float) -> tuple[Numbers, Covariance]:
        scaled = design * np.sqrt(priors)
        noises = np.append(np.full(len(scores), noise), np.full(len(in_group), 1 / _FIRMLY))
        root = covariance_root(add_to_diagonal(scaled @ scaled.T, noises))
        learned = root.T @ (design * priors)
        return targets @ root @ learned, Covariance(learned.T, priors, -1)

    return solved
