import numpy as np
import pytest

from analysis.stats.paired import Pairs, corrected, over_lists

WIN, LOSS, DRAW, TIMEOUT = 1, 2, 3, 4


def pairs_of(baseline, variant):
    pairs = Pairs()
    pairs.add(np.array(baseline), np.array(variant))
    return pairs


def test_rates_are_of_decided_games_and_scores_of_all():
    pairs = pairs_of([WIN, LOSS, LOSS, LOSS], [WIN, LOSS, DRAW, TIMEOUT])
    assert (
        pairs.win_rate_difference(0.95).value == 1 / 2 - 1 / 4 and pairs.score_difference(0.95).value == 1.5 / 4 - 1 / 4
    )
    assert pairs_of([WIN], [DRAW]).win_rate_difference(0.95) is None


def test_equal_variants_differ_by_exactly_0_within_a_narrow_interval():
    difference = pairs_of(*[[WIN, LOSS, DRAW] * 1000] * 2).win_rate_difference(0.95)
    assert difference.value == 0 and -0.002 < difference.low < 0 < difference.high < 0.002


@pytest.mark.parametrize(("games", "changed"), [(2000, 0.3), (300, 0.3), (300, 0.02)])
def test_the_interval_covers_the_true_difference_as_often_as_it_claims(games, changed):
    dice, before, after = np.random.default_rng(1), np.array([0.4, 0.4, 0.15, 0.05]), np.array([0.7, 0.1, 0.0, 0.2])
    mixed = (1 - changed) * before + changed * after
    truth, covered = mixed[0] / mixed[:2].sum() - 0.5, 0
    for _ in range(2000):
        baseline = 1 + dice.choice(4, games, p=before)
        variant = np.where(dice.random(games) < changed, 1 + dice.choice(4, games, p=after), baseline)
        difference = pairs_of(baseline, variant).win_rate_difference(0.95)
        covered += difference.low <= truth <= difference.high
    assert covered / 2000 > 0.935


def test_the_correction_shares_out_the_risk():
    assert corrected(0.95, 10) == pytest.approx(0.995)


def by_list(wins):
    return np.stack([0 * wins, wins, 500 - wins, 0 * wins, 0 * wins], axis=1)


@pytest.mark.parametrize(
    ("rates", "mean"),
    [
        (lambda dice, lists: dice.uniform(0.2, 0.8, lists), 0.5),
        (lambda dice, lists: dice.beta(0.3, 2.7, lists), 0.1),
        (lambda dice, lists: np.where(dice.random(lists) < 0.1, 0.9, 0.1), 0.18),
    ],
    ids=["even", "skewed", "rare"],
)
@pytest.mark.parametrize(("lists", "most_covered"), [(20, 1), (300, 0.99)])
def test_the_interval_over_lists_holds_their_luck_too(rates, mean, lists, most_covered):
    dice, covered = np.random.default_rng(1), np.zeros(2)
    for _ in range(300):
        counts, even = by_list(dice.binomial(500, rates(dice, lists))), by_list(dice.binomial(500, 0.5, lists))
        rate, gap = over_lists(counts, None, 0.95), over_lists(counts, even, 0.95)
        covered += rate.low <= mean <= rate.high, gap.low <= mean - 0.5 <= gap.high
    assert min(covered) / 300 > 0.92 and covered[0] / 300 <= most_covered and rate.high - rate.low < 2 / lists**0.5
