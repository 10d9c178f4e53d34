"""The model of a list's traits, against Bayes' rule for a normal prior."""

import numpy as np
import pytest

from analysis.experiments.whole_game.trait_model import TraitModel

A, B, C = (("a", ""), ("b", ""), ("c", ""))


def test_the_posterior_follows_each_lesson_and_a_new_trait_keeps_its_prior():
    model = TraitModel(lambda trait: (0.1, 0.5))
    rows, scores, variance = [{A: 1}, {B: 2}, {A: 1, B: 1}], np.array([0.3, 0.6, 0.4]), 0.01
    design = np.array([[1, 0], [0, 2], [1, 1]]) - np.array([2 / 3, 1])

    def check(weight, traits):
        precision, evidence = np.eye(traits) / 0.25, np.full(traits, 0.1 / 0.25)
        precision[:2, :2] += weight * design.T @ design / variance
        evidence[:2] += weight * design.T @ scores / variance
        worths, root = model.posterior()
        assert root @ root.T == pytest.approx(np.linalg.inv(precision))
        assert worths == pytest.approx(np.linalg.solve(precision, evidence))

    model.learn(rows, scores, variance)
    check(1, 2)
    model.matrix([{C: 1}])
    check(1, 3)
    model.fade(0.5)
    check(0.5, 3)
    model.learn(rows, scores, variance)
    check(1.5, 3)
