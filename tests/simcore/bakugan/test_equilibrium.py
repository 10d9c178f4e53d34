"""The odds at which two sides would aim, against rolls that can be solved on paper."""

import numpy as np
import pytest

from simcore.compiler.lanes import LANES
from simcore.games.bakugan.expert.equilibrium import solve_roll
from simcore.games.bakugan.expert.features import Notes
from simcore.games.bakugan.records.state import CORES

WIN = 3
"""What a brawl is worth when no Bakugan has any damage."""


def solved(leads, powers, damages=0, field=None, energy=0):
    notes = Notes.new()
    for side in range(2):
        notes.bare_power[side] = leads[side]
        notes.prospects[side].power[: len(powers)], notes.prospects[side].damage[: len(powers)] = powers, damages
    worth = solve_roll(notes, 0, field or (1 << len(powers)) - 1, energy)
    return worth, *(notes.prospects[side].odds[: len(powers)] for side in range(2)), notes


def test_two_level_sides_both_go_for_the_best_core():
    worth, own, other, _ = solved((0, 0), (4000, 6500, 0))
    assert worth == pytest.approx(0, abs=0.01) and [*own, *other] == pytest.approx([0, 1, 0] * 2, abs=0.01)


def test_a_side_that_wins_with_either_core_must_avoid_the_other_as_in_matching_pennies():
    """It loses only if both take the same core and the coin goes against it, which is one time in four."""
    worth, own, other, _ = solved((3000, 0), (4000, 6500, 0))
    assert worth == pytest.approx(WIN / 2, abs=0.02)
    assert [*own, *other] == pytest.approx([0.5, 0.5, 0] * 2, abs=0.03)


def test_a_core_that_has_left_the_field_is_not_aimed_at():
    _, own, other, _ = solved((0, 0), (4000, 6500, 0), field=0b101)
    assert [*own, *other] == pytest.approx([1, 0, 0] * 2, abs=0.01)


def test_neither_side_gains_much_by_knowing_the_other_s_odds():
    dice, gains = np.random.default_rng(1), []
    for _ in range(100):
        powers, damages = dice.choice([0, 150, 250, 400, 500, 650], CORES), dice.choice([0, 2, 3], CORES)
        _, own, other, notes = solved(100 * dice.integers(10, size=2), powers, damages, energy=int(dice.integers(12)))
        payoffs = notes.prospects[0].payoffs.reshape(CORES, LANES)[:, :CORES].T
        gains.append((payoffs @ other).max() - (own @ payoffs).min())
    assert 0 <= np.mean(gains) < 0.03 * WIN
