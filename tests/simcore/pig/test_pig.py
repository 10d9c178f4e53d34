"""Pig against its exact answers."""

import pytest

import analysis
from simcore.games.pig.policies import solve


def first_player(policy, games=2_000_000, **options):
    return analysis.play("pig", games=games, policy=policy, **options).to_dict()["sides"][0]["win_rate"]


@pytest.mark.parametrize(("policy", "exact"), [("hold:20", 0.5347), ("optimal", 0.5306)])
def test_the_first_player_wins_as_neller_and_presser_found(policy, exact):
    three_standard_errors = 3 * 0.5 / 2_000_000**0.5
    assert first_player(policy) == pytest.approx(exact, abs=three_standard_errors + 0.00005)


def test_the_solver_gives_their_figure():
    assert solve(100).chance[0, 0] == pytest.approx(0.5306, abs=0.00005)


@pytest.mark.parametrize("policy", ["default", "optimal"])
def test_a_target_of_2_goes_to_the_first_to_roll_no_1(policy):
    # p = 5/6 + (1/6)(1 - p)
    assert first_player(policy, 200_000, rule="target=2") == pytest.approx(6 / 7, abs=0.0025)


def test_the_default_holds_at_20():
    assert analysis.play("pig", games=200).frame.equals(analysis.play("pig", games=200, policy="hold:20").frame)


def test_players_who_never_roll_time_out():
    result = analysis.verdict("pig", policy="hold:0", rule="turn_limit=10").to_dict()
    assert (result["verdict"], result["timeouts"], result["mean_turns"]) == ("stalls", result["games"], 10)
    assert result["sides"][0]["win_rate"] is None
