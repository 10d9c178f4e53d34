from collections import Counter

import numpy as np
import pytest
from scipy.stats import betabinom, binom, binomtest

from analysis.stats.balance import Balance, Criteria, checkpoints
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
