"""What the traits of a list are worth to it, as learned from lists that differ a little from each other."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from analysis.stats.equilibrium import Numbers
from analysis.stats.regression import covariance_root
from simcore.cards.building import Trait

_MOST_TRAITS = 700
"""Beyond this, those that the games say least about are forgotten."""


class TraitModel:
    """A Bayesian linear model. Old evidence fades, since the list and its opponents change."""

    def __init__(self, prior: Callable[[Trait], tuple[float, float]]) -> None:
        """`prior` gives a trait's likely worth, and the standard deviation of that."""
        self._prior, self._places = prior, dict[Trait, int]()
        self._means, self._spreads = np.zeros(0), np.zeros(0)
        self._precision: Numbers = np.zeros((0, 0))
        self._evidence: Numbers = np.zeros(0)
        self._root: Numbers | None = None
        """Of the covariance, as long as nothing has changed but that traits were added."""
        self._beliefs: dict[Trait, tuple[float, float]] = {}

    def belief(self, trait: Trait) -> tuple[float, float]:
        """Its worth and the standard deviation of that, as of the latest `posterior`."""
        return self._beliefs.get(trait) or self._prior(trait)

    def matrix(self, rows: Sequence[Mapping[Trait, int]]) -> Numbers:
        self._add(trait for row in rows for trait in row)
        matrix = np.zeros((len(rows), len(self._places)))
        for number, row in enumerate(rows):
            matrix[number, [self._places[trait] for trait in row]] = list(row.values())
        return matrix

    def posterior(self) -> tuple[Numbers, Numbers]:
        """The worths of the traits seen so far, and a matrix R such that R @ R.T is their covariance."""
        if self._root is None:
            root = covariance_root(self._precision + np.diag(self._spreads**-2))
        else:
            root = np.diag(self._spreads)
            root[: len(self._root), : len(self._root)] = self._root
        self._root = root
        worths = root @ (root.T @ (self._evidence + self._means / self._spreads**2))
        errors = np.sqrt((root**2).sum(axis=1))
        self._beliefs = dict(zip(self._places, zip(worths.tolist(), errors.tolist(), strict=True), strict=True))
        return worths, root

    def learn(self, rows: Sequence[Mapping[Trait, int]], scores: Numbers, variance: float) -> None:
        """From lists that met the same opponents."""
        matrix, self._root = self.matrix(rows), None
        matrix -= matrix.mean(axis=0)
        self._precision += matrix.T @ matrix / variance
        self._evidence += matrix.T @ scores / variance
        if len(self._places) > _MOST_TRAITS:
            self._keep(np.sort(np.argsort(-self._precision.diagonal() * self._spreads**2)[:_MOST_TRAITS]))

    def fade(self, kept: float) -> None:
        self._root = None
        self._precision *= kept
        self._evidence *= kept

    def drift(self, share: float) -> None:
        """Each worth may have moved by that share of its prior's standard deviation, however sure it was."""
        self._root = None
        widening = np.eye(len(self._spreads)) + self._precision * (share * self._spreads) ** 2
        solved = np.linalg.solve(widening, np.column_stack([self._precision, self._evidence])).astype(np.float64)
        self._precision, self._evidence = (solved[:, :-1] + solved[:, :-1].T) / 2, solved[:, -1]

    def _add(self, traits: Iterable[Trait]) -> None:
        if new := [trait for trait in dict.fromkeys(traits) if trait not in self._places]:
            self._places |= {trait: place for place, trait in enumerate(new, len(self._places))}
            means, spreads = zip(*map(self._prior, new), strict=True)
            self._means, self._spreads = np.append(self._means, means), np.append(self._spreads, spreads)
            self._precision = np.pad(self._precision, (0, len(new)))
            self._evidence = np.pad(self._evidence, (0, len(new)))

    def _keep(self, places: NDArray[np.intp]) -> None:
        traits, gone = list(self._places), np.setdiff1d(np.arange(len(self._places)), places)
        # What the forgotten traits were expected to add must not be credited to the others.
        evidence = self._evidence - self._precision[:, gone] @ self._means[gone]
        self._places = {traits[place]: number for number, place in enumerate(places.tolist())}
        self._means, self._spreads = self._means[places], self._spreads[places]
        self._precision, self._evidence = self._precision[np.ix_(places, places)], evidence[places]
