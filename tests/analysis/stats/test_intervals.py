from collections import Counter

import numpy as np
import pytest
from scipy.stats import betabinom, binom, binomtest

from analysis.stats.balance import Balance, Criteria, Looks, checkpoints
from analysis.stats.intervals import anytime, wilson
from analysis.stats.tally import Tally
from simcore.contract.status import Outcome


def tally(first, second, draws=0, timeouts=0):
    outcomes = (Outcome.FIRST_SIDE_WINS, Outcome.SECOND_SIDE_WINS, Outcome.DRAW, Outcome.TIMEOUT)
    counts = (first, second, draws, timeouts)
    return Tally(sum(counts), endings=Counter({(o, 0, 0): n for o, n in zip(outcomes, counts, strict=True)}))


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (10, 10), (1, 1), (537, 1000), (3, 10**7)])
def test_wilson_agrees_with_scipy(wins, games):
    share = wilson(wins, games, 0.9)
    assert (share.low, share.high) == pytest.approx(binomtest(wins, games).proportion_ci(0.9, "wilson"))


@pytest.mark.parametrize(("wins", "games"), [(3, 10), (537, 1000), (99_000, 100_000)])
def test_the_anytime_interval_ends_where_the_mixture_is_20_times_likelier(wins, games):
    share = anytime(wins, games, 0.95)
    for end in (share.low, share.high):
        assert betabinom.pmf(wins, games, 0.5, 0.5) / binom.pmf(wins, games, end) == pytest.approx(20, rel=1e-5)


def test_the_edges():
    assert anytime(0, 0, 0.95) is None and wilson(0, 0, 0.95) is None
    assert anytime(0, 50, 0.95).low == 0 and anytime(50, 50, 0.95).high == 1


def runs(rate, repeats, most_games):
    """For each seeded repeat, the wins and games at every checkpoint."""
    games = np.array(list(checkpoints(most_games)))
    wins = np.random.default_rng(1).binomial(np.diff(games, prepend=0), rate, (repeats, len(games))).cumsum(axis=1)
    return [list(zip(row.tolist(), games.tolist(), strict=True)) for row in wins]


@pytest.mark.parametrize("rate", [0.5, 0.5347, 0.97])
@pytest.mark.parametrize("confidence", [0.8, 0.95])
def test_the_interval_covers_the_true_rate_at_every_look_as_often_as_it_claims(rate, confidence):
    def coverage(estimator):
        shares = ((estimator(wins, games, confidence) for wins, games in run) for run in runs(rate, 200, 100_000))
        return np.mean([all(share.low <= rate <= share.high for share in run) for run in shares])

    assert coverage(anytime) >= confidence > coverage(wilson)


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ((5200, 4800), (Balance.BALANCED, None)),
        ((6000, 4000), (Balance.OVERPOWERED, 0)),
        ((4000, 6000), (Balance.OVERPOWERED, 1)),
        ((5500, 4500), (Balance.UNDECIDED, None)),
        ((6, 4), (Balance.UNDECIDED, None)),
        ((6000, 4000, 90_000), (Balance.OVERPOWERED, 0)),
        ((48_000, 42_000, 0, 10_000), (Balance.UNDECIDED, None)),
        ((42_000, 48_000, 0, 10_000), (Balance.UNDECIDED, None)),
        ((82_000, 10_000, 0, 8_000), (Balance.OVERPOWERED, 0)),
        ((80_000, 10_001, 0, 9_999), (Balance.UNDECIDED, None)),
        ((80_000, 9_999, 0, 10_001), (Balance.UNDECIDED, None)),
        ((78_000, 10_000, 0, 12_000), (Balance.STALLS, None)),
        ((50_850, 39_150, 0, 9_999), (Balance.UNDECIDED, None)),
        # With the timeouts given to the loser, these are 53.1%.
        ((53_100, 40_900, 0, 6_000), (Balance.UNDECIDED, None)),
        ((40_900, 53_100, 0, 6_000), (Balance.UNDECIDED, None)),
        ((0, 0, 500), (Balance.STALLS, None)),
    ],
)
def test_the_verdicts(counts, expected):
    assert Criteria(tolerance=0.05, confidence=0.95, precision=0.005).judge(tally(*counts)) == expected


@pytest.mark.parametrize(("most", "expected"), [(1, [1]), (1000, [1000]), (3500, [1000, 2000, 3000, 3500])])
def test_checkpoints_end_at_the_limit(most, expected):
    assert list(checkpoints(most)) == expected


@pytest.mark.parametrize("rate", [0.5, 0.5347, 0.816, 0.97, 0.998])
@pytest.mark.parametrize("precision", [0.005, 0.02])
def test_a_stop_on_the_width_leaves_wilsons_interval_its_coverage(rate, precision):
    criteria, covered = Criteria(0.05, 0.95, precision), []
    for run in runs(rate, 1000, 50_000):
        # The rule itself is slow, so it is asked only from where the width is nearly small enough.
        near = (each for each in run if wilson(*each, 0.95).error < 1.01 * precision)
        wins, games = next((wins, games) for wins, games in near if criteria.shortfall(tally(wins, games - wins)) <= 1)
        share = wilson(wins, games, 0.95)
        covered.append(share.low <= rate <= share.high)
    # 95%, less three standard errors of this simulation.
    assert np.mean(covered) > 0.95 - 3 * (0.95 * 0.05 / 1000) ** 0.5


@pytest.mark.parametrize(("rate", "truth"), [(0.549, "balanced"), (0.551, "overpowered"), (0.451, "balanced")])
def test_a_row_that_stops_once_sure_is_wrong_in_under_one_run_in_20_even_at_the_edge(rate, truth):
    looks, dice, wrong = Looks.in_place_of(1000, 0.05), np.random.default_rng(2), 0
    for _ in range(1000):
        wins = dice.binomial(np.diff(looks.stops, prepend=0), rate).cumsum()
        found = (
            looks.ruling([0, won, games - won, 0, 0]).balance for won, games in zip(wins, looks.stops, strict=True)
        )
        wrong += next((each for each in found if each != "undecided"), truth) != truth
    assert wrong < 50


@pytest.mark.parametrize("games", [1, 59, 60, 1000, 10**6])
def test_a_row_that_is_never_sure_plays_all_its_games(games):
    looks = Looks.in_place_of(games, 0.05)
    assert looks.stops[-1] == games and len(looks.stops) <= 8 and looks.stops[0] >= min(games, 30)
