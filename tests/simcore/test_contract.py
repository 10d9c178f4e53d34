"""What every game and policy must hold to."""

import numpy as np
import pytest

import analysis
from simcore.contract.status import Outcome
from simcore.registry import GAMES, find_game
from simcore.runtime.game_runner import GameRunner
from tests.support import match_of

pytestmark = pytest.mark.parametrize("game", GAMES)


def offered(kernel, state, tables):
    actions, action, found = kernel.actions.new(), kernel.action.new(), []
    kernel.legal_actions(state, tables, actions)
    for index in range(actions.count):
        kernel.read_action(actions, index, action)
        found.append(action.item())
    return found


@pytest.mark.parametrize("policy", ["random", "default"])
def test_a_logged_game_is_the_game_of_its_row(game, policy):
    match, kernel = match_of(game, policy=policy), find_game(game).kernel()
    metrics = kernel.metrics.new()
    for number, row in enumerate(GameRunner(match).play(range(5))):
        states = [state for _, state in GameRunner(match).steps(number)]
        *earlier, last = (state.public.status for state in states)
        assert all(last[name] == row["summary"]["status"][name] for name in ("turn", "first", "outcome", "end"))
        for side in range(2):
            kernel.measure(states[-1], match.packed.tables, side, metrics)
            assert metrics == row["metrics"][side]
        assert all(status.outcome == Outcome.PLAYING for status in earlier) and last.outcome != Outcome.PLAYING


@pytest.mark.parametrize("policy", ["random", "default"])
def test_a_game_does_not_depend_on_those_played_before_it(game, policy):
    match = match_of(game, policy=policy)
    runner = GameRunner(match)
    backwards = [runner.play(range(number, number + 1)) for number in reversed(range(40))]
    assert np.array_equal(np.concatenate(backwards[::-1], dtype=backwards[0].dtype), GameRunner(match).play(range(40)))


def test_another_seed_gives_other_games_and_not_the_same_ones_shifted(game):
    first, second = (GameRunner(match_of(game, seed=seed)).play(range(60))["summary"]["decisions"] for seed in (1, 2))
    assert all((np.roll(first, shift) == second).mean() < 0.3 for shift in (-1, 0, 1))


@pytest.mark.parametrize("number", range(3))
def test_a_redeal_keeps_the_side_s_view_and_choices_and_can_be_played_out(game, number):
    kernel, match = find_game(game).kernel(), match_of(game, policy="random")
    tables, dice, log = match.packed.tables, np.random.default_rng(number), kernel.log.new()
    positions = [state for _, state in GameRunner(match).steps(number)][:-1]
    for state in positions[:80:8]:
        side, dealt = state.public.status.to_move, kernel.state.new()
        kernel.redeal(state.public, state.private[side], side, tables, dice.integers(2**62), dealt)
        assert dealt.public == state.public and dealt.private[side] == state.private[side]
        assert dealt.hidden != state.hidden
        assert offered(kernel, dealt, tables) == offered(kernel, state, tables)
        actions, action = kernel.actions.new(), kernel.action.new()
        while dealt.public.status.outcome == Outcome.PLAYING:
            kernel.legal_actions(dealt, tables, actions)
            kernel.read_action(actions, dice.integers(actions.count), action)
            kernel.apply(dealt, tables, action, log)
            assert -1 <= kernel.margin(dealt, tables) <= 1


@pytest.mark.slow
def test_no_policy_s_choice_depends_on_what_it_cannot_see(game):
    """That is one of the clauses that check_game tests, in positions from all through a game."""
    assert analysis.check_game(game, games=4).to_dict()["problems"] == []
    assert analysis.check_game(game, games=2, policy="search:12").to_dict()["problems"] == []
