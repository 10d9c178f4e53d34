"""What the traits of a list are worth to it, as learned from lists that differ a little from each other."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate, chain
from typing import Any

import numpy as np

from analysis.stats.equilibrium import Numbers
from analysis.stats.regression import covariance_root
from simcore.cards.building import Trait


def _plus_diagonal(matrix: Numbers, diagonal: Numbers) -> Numbers:
    total = matrix.copy()
    total[np.diag_indices(len(diagonal))] += diagonal
    return total


class TraitModel:
    """A Bayesian linear model. Old evidence fades, since the list and its opponents change."""

    def __init__(self, prior: Callable[[Trait], tuple[float, float]]) -> None:
        """`prior` gives a trait's likely worth, and the standard deviation of that."""
        self._prior, self._places = prior, dict[Trait, int]()
        self._means, self._spreads = np.zeros(0), np.zeros(0)
        self._precision: Numbers = np.zeros((0, 0))
        self._evidence: Numbers = np.zeros(0)
        """These two cover the first traits, which have been tried. Later ones keep their priors and need no algebra."""
        self._root: Numbers | None = None
        """Of the covariance of the tried traits, until those change."""
        self._beliefs: dict[Trait, tuple[float, float]] = {}

    def belief(self, trait: Trait) -> tuple[float, float]:
        """Its worth and the standard deviation of that, as of the latest `posterior`."""
        return self._beliefs.get(trait) or self._prior(trait)

    def matrix(self, rows: Sequence[Mapping[Trait, int]]) -> Any:
        """A sparse one, with a column for each trait seen so far."""
        from scipy import sparse

        self._add(traits := list(chain.from_iterable(rows)))
        counts, starts = [count for row in rows for count in row.values()], [0, *accumulate(map(len, rows))]
        columns = [self._places[trait] for trait in traits]
        return sparse.csr_array((counts, columns, starts), (len(rows), len(self._places)), float)

    def posterior(self) -> tuple[Numbers, Numbers]:
        """The worths of the traits seen so far, and a matrix R such that R @ R.T is their covariance."""
        tried, worths, errors = slice(len(self._evidence)), self._means.copy(), self._spreads.copy()
        if self._root is None:
            self._root = covariance_root(_plus_diagonal(self._precision, self._spreads[tried] ** -2))
        root = np.diag(self._spreads)
        root[tried, tried] = own = self._root
        worths[tried] = own @ (own.T @ (self._evidence + (self._means / self._spreads**2)[tried]))
        errors[tried] = np.sqrt(np.einsum("ij,ij->i", own, own))
        self._beliefs = dict(zip(self._places, zip(worths.tolist(), errors.tolist(), strict=True), strict=True))
        return worths, root

    def learn(self, groups: Sequence[tuple[Sequence[Mapping[Trait, int]], Numbers]], variance: float) -> None:
        """From groups of lists and their scores. Those of one group met the same opponents and the same luck."""
        matrix, self._root = self.matrix([row for rows, _ in groups for row in rows]).toarray(), None
        for group in np.split(matrix, np.cumsum([len(rows) for rows, _ in groups])[:-1]):
            group -= group.mean(axis=0)
        tried, precision = slice(len(self._evidence)), matrix.T @ (matrix / variance)
        evidence = matrix.T @ np.concatenate([scores for _, scores in groups]) / variance
        precision[tried, tried] += self._precision
        evidence[tried] += self._evidence
        self._precision, self._evidence = precision, evidence

    def fade(self, kept: float) -> None:
        self._root = None
        self._precision *= kept
        self._evidence *= kept

    def drift(self, share: float) -> None:
        """Each worth may have moved by that share of its prior's standard deviation, however sure it was."""
        self._root = None
        # Variances add up. The precision may have no inverse, and Woodbury's identity needs none.
        firmness = (share * self._spreads[: len(self._evidence)]) ** -2
        root = firmness[:, None] * covariance_root(_plus_diagonal(self._precision, firmness))
        self._precision = _plus_diagonal(-(root @ root.T), firmness)
        self._evidence = root @ (root.T @ (self._evidence / firmness))

    def keep_best_known(self, count: int) -> None:
        """It forgets the other traits. Call it straight after `learn`."""
        if len(self._places) <= count:
            return
        order = np.argsort(-self._precision.diagonal() * self._spreads**2)
        traits, kept, gone, self._root = list(self._places), np.sort(order[:count]), order[count:], None
        # What the forgotten traits were expected to add must not be credited to the others.
        evidence = self._evidence - self._means[gone] @ self._precision[gone]
        self._places = {traits[place]: number for number, place in enumerate(kept.tolist())}
        self._means, self._spreads = self._means[kept], self._spreads[kept]
        self._precision, self._evidence = self._precision[kept].take(kept, axis=1), evidence[kept]

    def _add(self, traits: Iterable[Trait]) -> None:
        if new := [trait for trait in dict.fromkeys(traits) if trait not in self._places]:
            self._places |= {trait: place for place, trait in enumerate(new, len(self._places))}
            means, spreads = zip(*map(self._prior, new), strict=True)
            self._means, self._spreads = np.append(self._means, means), np.append(self._spreads, spreads)
