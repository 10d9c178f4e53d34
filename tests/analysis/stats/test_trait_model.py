"""The model of a list's traits, against Bayes' rule for a normal prior."""

import numpy as np
import pytest

from analysis.experiments.whole_game.trait_model import Changes, TraitModel

A, B, C = (("a", ""), ("b", ""), ("c", ""))


def _posterior(model, *traits):
    worths, covariance = model.posterior(traits)
    return worths, covariance.with_sum(np.eye(len(traits)))


def test_the_posterior_follows_each_lesson_and_a_new_trait_keeps_its_prior():
    model = TraitModel(lambda trait: (0.1, 0.5))
    rows, scores, variance = [{A: 1}, {B: 2}, {A: 1, B: 1}], np.array([0.3, 0.6, 0.4]), 0.01
    design = np.array([[1, 0], [0, 2], [1, 1]]) - np.array([2 / 3, 1])

    def check(weight, traits):
        precision, evidence = np.eye(traits) / 0.25, np.full(traits, 0.1 / 0.25)
        precision[:2, :2] += weight * design.T @ design / variance
        evidence[:2] += weight * design.T @ scores / variance
        worths, covariance = _posterior(model, *[A, B, C][:traits])
        assert covariance == pytest.approx(np.linalg.inv(precision))
        assert worths == pytest.approx(np.linalg.solve(precision, evidence))

    model.learn([(rows, scores)], variance)
    check(1, 2)
    check(1, 3)
    model.fade(0.5)
    check(0.5, 3)
    model.learn([(rows, scores)], variance)
    check(1.5, 3)


def _taught(groups):
    model = TraitModel(lambda trait: (0.1, 0.5))
    model.learn([(rows, np.array(scores)) for rows, scores in groups], 0.02)
    return model


def test_lists_are_compared_only_within_their_group():
    # Each group says that A is worth 0.2, with a precision of 0.5 / 0.02, whatever its own level is.
    worths, covariance = _posterior(_taught([([{A: 1}, {}], [0.3, 0.1]), ([{A: 2}, {A: 1}], [0.9, 0.7])]), A)
    assert worths == pytest.approx([(50 * 0.2 + 4 * 0.1) / 54])
    assert covariance == pytest.approx(1 / 54)


def test_a_change_gains_what_its_traits_do_whether_they_were_tried_or_not():
    # As above, and C keeps its prior.
    model = _taught([([{A: 1}, {}], [0.3, 0.1]), ([{A: 2}, {A: 1}], [0.9, 0.7])])
    changes, worth = Changes([{C: 2, A: -1}, {}, {A: 3}]), 10.4 / 54
    means, covariance = [0.2 - worth, 0, 3 * worth], np.array([[55, 0, -3], [0, 0, 0], [-3, 0, 9]]) / 54
    gains, errors = model.gains(changes)
    assert gains == pytest.approx(means)
    assert errors**2 == pytest.approx(covariance.diagonal())
    guesses = model.guesses(changes, 40_000, np.random.default_rng(0))
    assert guesses.mean(axis=0) == pytest.approx(means, abs=0.02)
    assert np.cov(guesses.T) == pytest.approx(covariance, abs=0.025)


def test_drift_adds_its_variance_to_what_the_games_said():
    model = _taught([([{A: 1}, {}], [0.3, 0.1]), ([{A: 1, B: 1}, {}], [0.6, 0.1])])
    model.drift(0.4)
    said = np.linalg.inv(np.linalg.inv([[50, 25], [25, 25]]) + (0.4 * 0.5) ** 2 * np.eye(2))
    worths, covariance = _posterior(model, A, B, C)
    assert worths == pytest.approx([*np.linalg.solve(said + 4 * np.eye(2), said @ [0.2, 0.3] + 4 * 0.1), 0.1])
    assert covariance[:2, :2] == pytest.approx(np.linalg.inv(said + 4 * np.eye(2)))


def test_a_forgotten_trait_counts_as_its_prior_mean():
    model = _taught([([{A: 2, B: 1}, {}], [0.6, 0.1])])
    model.keep_best_known(1)
    # B took 0.1 of the 0.5, so each of the two copies of A gave 0.2, with a precision of 2 / 0.02.
    assert model.posterior([A])[0] == pytest.approx([(100 * 0.2 + 4 * 0.1) / 104])
    assert model.belief(B) == (0.1, 0.5)
