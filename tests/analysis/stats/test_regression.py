"""The model of the cards' worths, against Bayes' rule and the laws of a covariance."""

import numpy as np
import pytest
from scipy import sparse

from analysis.stats import regression
from analysis.stats.regression import Covariance, fitted

_GROUPS = [np.arange(1), np.arange(1, 12), np.arange(12, 40)]


def _survey(rows):
    noise = np.random.default_rng(rows)
    design = sparse.csr_array(noise.integers(-1, 2, (rows, 40)) * (noise.random((rows, 40)) < 0.3), dtype=float)
    batches = np.arange(rows) % 2
    return design, design @ noise.normal(0, 0.05, 40) + 0.3 * batches + noise.normal(0, 0.1, rows), batches


@pytest.mark.parametrize("rows", [12, 90], ids=["fewer rows than cards", "more rows than cards"])
def test_the_first_fit_is_the_posterior_of_effects_that_add_up_to_zero(rows, monkeypatch):
    monkeypatch.setattr(regression, "_REFITS", 1)
    design, scores, batches = _survey(rows)
    centring = np.eye(rows) - (batches[:, None] == batches) / (rows / 2)
    centred, noise = centring @ design.toarray(), (centring @ scores).var()
    free = np.linalg.inv(centred.T @ centred / noise + np.eye(40) / 0.05**2)
    sums = np.array([np.isin(np.arange(40), group) for group in _GROUPS], float)
    covariance = free - free @ sums.T @ np.linalg.solve(sums @ free @ sums.T, sums @ free)

    fit = fitted(design, scores, batches, _GROUPS)
    assert fit.effects == pytest.approx(covariance @ centred.T @ scores / noise, abs=1e-5)
    assert fit.covariance.with_sum(np.eye(40)) == pytest.approx(covariance, abs=1e-6)
    assert fit.covariance.variances == pytest.approx(covariance.diagonal(), abs=1e-6)


def test_solving_for_the_rows_learns_the_same_spreads_as_solving_for_the_columns(monkeypatch):
    by_rows = fitted(*_survey(16), _GROUPS)
    monkeypatch.setattr(regression, "_FEW_ROWS", 0)
    by_columns = fitted(*_survey(16), _GROUPS)
    assert by_rows.covariance.sign != by_columns.covariance.sign
    assert by_rows.spreads == pytest.approx(by_columns.spreads)
    assert by_rows.effects == pytest.approx(by_columns.effects, abs=1e-8)


def test_draws_have_the_covariance():
    covariance = Covariance(np.array([[1.0, 0], [1, 2], [0, 0]]), np.array([0, 1.0, 9]))
    draws = covariance.draws(40_000, np.random.default_rng(0))
    assert np.cov(draws) == pytest.approx(np.array([[1, 1, 0], [1, 6, 0], [0, 0, 9]]), abs=0.2)
