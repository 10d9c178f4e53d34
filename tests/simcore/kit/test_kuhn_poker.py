"""Kuhn poker, whose value and best play are known."""

import pytest

import analysis
from analysis.files.games import read_game
from tests.simcore.kit.kuhn import Kuhn
from tests.simcore.kit.kuhn_theory import VALUE, gains_of_best_responses, odds_of_paying

EQUILIBRIUM = {
    (history, rank): odds
    for history, row in {"": (0, 0, 0), "cb": (0, 1 / 3, 1), "c": (1 / 3, 0, 1), "b": (0, 1 / 3, 1)}.items()
    for rank, odds in enumerate(row, 1)
}
"""Kuhn's own (1950), in which the first side never opens."""


@pytest.fixture(scope="module")
def game():
    return read_game(Kuhn)


@analysis.policy
def perfect(view, actions):
    card = view.private.hand[0]
    mixed = "Queen" if view.public.bets else "Jack"
    pays = card == "King" or (card == mixed and view.random < 1 / 3)
    return actions[int(pays and view.public.checks + view.public.bets > 0)]


def test_perfect_play_gives_the_known_value_and_no_best_response_gains(game):
    first = analysis.play(game, policy=perfect, games=1_000_000).to_dict()["sides"][0]
    assert first["win_rate"] == pytest.approx(VALUE, abs=0.002)
    assert gains_of_best_responses(EQUILIBRIUM) == pytest.approx((0, 0), abs=1e-9)
    assert min(gains_of_best_responses({place: round(odds) for place, odds in EQUILIBRIUM.items()})) > 0.02


def test_a_verdict_on_random_play_says_not_to_act_on_it(game):
    finding = analysis.verdict(game, games=2000)
    assert finding.to_dict()["played_at_random"] and "is played at random" in finding.to_dict()["finding"]
    assert "Do not act on this result" in str(finding) and "analysis.train(Kuhn)" in " ".join(str(finding).split())
    assert not analysis.verdict(game, games=2000, policy=perfect).to_dict()["played_at_random"]


@pytest.mark.slow
def test_after_training_a_best_response_gains_under_one_point(game, tmp_path):
    analysis.train(game, budget=300_000, games=40_000, threads=1, out=tmp_path / "kuhn.npz")
    assert max(gains_of_best_responses(odds_of_paying(game, tmp_path / "kuhn.npz"))) < 0.01
