"""What the traits of a list are worth to it, as learned from lists that differ a little from each other."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate, chain, count

import numpy as np

from analysis.stats.equilibrium import Numbers
from analysis.stats.regression import Covariance, add_to_diagonal, covariance_root
from simcore.cards.building import Trait


class Changes:
    """Some changes to a list, as a sparse matrix with a column for each trait that any of them has."""

    def __init__(self, rows: Sequence[Mapping[Trait, int]]) -> None:
        from scipy import sparse

        named = list(chain.from_iterable(rows))
        columns = dict(zip(dict.fromkeys(named), count()))
        counts = np.fromiter(chain.from_iterable(row.values() for row in rows), float)
        places = np.fromiter(map(columns.__getitem__, named), np.int32)
        starts = np.fromiter(accumulate(map(len, rows), initial=0), np.int32)
        self.traits, self.matrix = list(columns), sparse.csr_array((counts, places, starts), (len(rows), len(columns)))


class TraitModel:
    """A Bayesian linear model. Old evidence fades, since the list and its opponents change."""

    def __init__(self, prior: Callable[[Trait], tuple[float, float]]) -> None:
        """`prior` gives a trait's likely worth, and the standard deviation of that."""
        self._prior, self._places = prior, dict[Trait, int]()
        """Of the traits that have been tried. The others keep their priors and need no algebra."""
        self._means, self._spreads = np.zeros(0), np.zeros(0)
        self._precision: Numbers = np.zeros((0, 0))
        self._evidence: Numbers = np.zeros(0)
        self._root: Numbers | None = None
        """Of the covariance of the tried traits, until those change."""
        self._beliefs: dict[Trait, tuple[float, float]] = {}

    def belief(self, trait: Trait) -> tuple[float, float]:
        """Its worth and the standard deviation of that, as of the latest `posterior`."""
        return self._beliefs.get(trait) or self._prior(trait)

    def posterior(self, traits: Sequence[Trait]) -> tuple[Numbers, Covariance]:
        if self._root is None:
            self._root = self._solve()
        worths, errors = np.fromiter(chain.from_iterable(map(self.belief, traits)), float).reshape(-1, 2).T
        places = np.array([self._places.get(trait, -1) for trait in traits], np.intp)
        root, is_tried = np.zeros((len(traits), len(self._places))), places >= 0
        root[is_tried] = self._root[places[is_tried]]
        return worths, Covariance(root, np.where(is_tried, 0, errors**2))

    def _solve(self) -> Numbers:
        root = covariance_root(add_to_diagonal(self._precision.copy(), self._spreads**-2))
        covariance = Covariance(root)
        worths, errors = covariance.with_sum(self._evidence + self._means / self._spreads**2), covariance.variances**0.5
        self._beliefs = dict(zip(self._places, zip(worths.tolist(), errors.tolist(), strict=True), strict=True))
        return root

    def guesses(self, changes: Changes, count: int, noise: np.random.Generator) -> Numbers:
        """That many draws of what each change gains, with a row a draw."""
        worths, covariance = self.posterior(changes.traits)
        return np.asarray(changes.matrix @ (worths[:, None] + covariance.draws(count, noise))).T

    def gains(self, changes: Changes) -> tuple[Numbers, Numbers]:
        """What each change gains, and the standard deviation of that."""
        matrix, (worths, covariance) = changes.matrix, self.posterior(changes.traits)
        of_gains = Covariance(matrix @ covariance.root, matrix.power(2) @ covariance.base)
        return matrix @ worths, np.sqrt(of_gains.variances)

    def learn(self, groups: Sequence[tuple[Sequence[Mapping[Trait, int]], Numbers]], variance: float) -> None:
        """From groups of lists and their scores. Those of one group met the same opponents and the same luck."""
        changes, self._root = Changes([row for rows, _ in groups for row in rows]), None
        known = slice(len(self._places))
        self._add(changes.traits)
        matrix = np.zeros((changes.matrix.shape[0], len(self._places)))
        matrix[:, [self._places[trait] for trait in changes.traits]] = changes.matrix.toarray()
        for group in np.split(matrix, np.cumsum([len(rows) for rows, _ in groups])[:-1]):
            group -= group.mean(axis=0)
        precision = matrix.T @ (matrix / variance)
        evidence = matrix.T @ np.concatenate([scores for _, scores in groups]) / variance
        precision[known, known] += self._precision
        evidence[known] += self._evidence
        self._precision, self._evidence = precision, evidence

    def fade(self, kept: float) -> None:
        self._root = None
        self._precision *= kept
        self._evidence *= kept

    def drift(self, share: float) -> None:
        """Each worth may have moved by that share of its prior's standard deviation, however sure it was."""
        self._root = None
        # Variances add up. The precision may have no inverse, and Woodbury's identity needs none.
        firmness = (share * self._spreads) ** -2
        root = covariance_root(add_to_diagonal(self._precision, firmness))
        root *= firmness[:, None]
        self._evidence = root @ (root.T @ (self._evidence / firmness))
        self._precision = add_to_diagonal(-(root @ root.T), firmness)

    def keep_best_known(self, count: int) -> None:
        """It forgets the other traits."""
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
        if new := [trait for trait in traits if trait not in self._places]:
            self._places |= {trait: place for place, trait in enumerate(new, len(self._places))}
            means, spreads = zip(*map(self._prior, new), strict=True)
            self._means, self._spreads = np.append(self._means, means), np.append(self._spreads, spreads)
