import numpy as np
import pytest
from scipy.stats import fisher_exact

from analysis.stats.variance import chance_of_overlap, groups_of, variance_shares


def test_each_factor_gets_its_share_and_idle_ones_get_none():
    dice = np.random.default_rng(1)
    factors = dice.integers(2, size=(40, 2000))
    # The variances are 9/4, 4/4 and 3/4, out of 4.
    results = 3 * factors[7] + 2 * factors[0] + dice.normal(0, 0.75**0.5, 2000)
    shares = variance_shares(results, list(factors), 0.95)
    assert {place: each.value for place, each in shares.items()} == pytest.approx({7: 9 / 16, 0: 1 / 4}, abs=0.04)
    assert shares[7].low < 9 / 16 < shares[7].high


def test_noise_is_given_a_cause_no_more_often_than_the_confidence_allows():
    dice = np.random.default_rng(1)
    found = [variance_shares(dice.random(100), list(dice.integers(3, size=(10, 100))), 0.95) for _ in range(100)]
    assert sum(map(bool, found)) <= 10


def test_a_range_is_cut_into_runs_and_words_are_not():
    assert groups_of([each / 40 for each in range(40)]).tolist() == [each // 10 for each in range(40)]
    assert len(set(groups_of(list("abcdef")))) == 6


@pytest.mark.parametrize("size", [1, 2, 10, 400, 20_000])
def test_the_chance_of_an_overlap_is_fisher_s(size):
    dice = np.random.default_rng(size)
    for _ in range(20):
        first = dice.random(size) < dice.random()
        second = dice.random(size) < 0.3 + first / size**0.5
        table = [np.bincount(first[each], minlength=2) for each in (second, ~second)]
        assert chance_of_overlap(first, second) == pytest.approx(fisher_exact(table).pvalue)
