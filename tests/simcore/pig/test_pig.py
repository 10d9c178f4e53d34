"""Pig against its exact answers."""

from copy import copy
from dataclasses import replace

import pytest

import analysis
from simcore.games.pig.game import Pig
from simcore.games.pig.policies import solve
from simcore.games.pig.rules import DICE, FACES
from simcore.runtime.engine import Match, engine_for
from simcore.runtime.game_runner import GameRunner
from simcore.runtime.streams import REJECTED, derive, first_position, try_below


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


def in_lanes_and_one_by_one(games, target=100, turn_limit=1000):
    engine = engine_for(Pig().kernel())
    packed = Pig().pack([], {"target": target, "turn_limit": turn_limit})
    in_lanes = Match(engine, packed, (engine.random, engine.random), seed=1)
    one_by_one = replace(in_lanes, engine=copy(engine))
    one_by_one.engine.lanes = None
    assert in_lanes.lanes
    return [GameRunner(match).play(games) for match in (in_lanes, one_by_one)]


@pytest.mark.parametrize(("target", "turn_limit"), [(100, 1000), (100, 70), (1, 1000), (5, 1), (3000, 10**9)])
@pytest.mark.parametrize("games", [range(1), range(7, 1000)])
def test_random_games_are_the_same_in_lanes(target, turn_limit, games):
    in_lanes, one_by_one = in_lanes_and_one_by_one(games, target, turn_limit)
    assert len(in_lanes) == len(games)
    assert (in_lanes == one_by_one).all()


def test_a_die_that_is_drawn_again_is_the_same_in_lanes():
    # One draw in a billion is rejected. In these games that is the first of the turn.
    for game, turn in [(63219325, 29), (84721009, 30), (88267194, 28), (92399544, 29), (151685413, 10)]:
        assert try_below(first_position(derive(1, game), DICE, turn), FACES) == REJECTED
        in_lanes, one_by_one = in_lanes_and_one_by_one(range(game, game + 1))
        assert in_lanes == one_by_one
