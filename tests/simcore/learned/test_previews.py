"""What a player learns of an action by trying it on a copy."""

import numpy as np
import pytest

from simcore.contract.status import Outcome
from simcore.games.pig.state import Actions, Move, State
from simcore.players.learned.policy import learner_for
from simcore.registry import find_game
from simcore.runtime.engine import Match
from simcore.runtime.game_runner import GameRunner
from tests.support import match_of


@pytest.mark.parametrize(
    ("side", "total", "gain", "outcome"),
    [(0, 29, 0.29, Outcome.PLAYING), (0, 31, 0.3, Outcome.FIRST_SIDE_WINS), (1, 5, 0.05, Outcome.SECOND_SIDE_WINS)],
)
def test_holding_in_pig_banks_the_total_and_rolling_banks_nothing(side, total, gain, outcome):
    usual, learner = match_of("pig"), learner_for(find_game("pig"))
    policy = learner.policy(usual.policies[0], learner.layout.untrained(1))
    runner = GameRunner(Match(usual.engine, usual.packed, (policy, policy), 1))
    state, actions = State.new(), Actions.new()
    state.public.sides["score"], state.public.turn_total, actions.count = [70, 95], total, 2
    state.public.status.to_move = state.private[side].side = side
    before = state.tobytes()
    runner.choice(state.public, state.private[side], actions)
    previews = runner.evaluators[side]["notes"]["previews"]
    assert np.allclose(previews["gains"][[Move.HOLD, Move.ROLL]], [gain, 0]) and state.tobytes() == before
    assert list(previews["outcomes"][[Move.HOLD, Move.ROLL]]) == [outcome, Outcome.PLAYING]
