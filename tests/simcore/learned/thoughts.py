"""What an expert makes of a hand-set position."""

from dataclasses import replace

from simcore.contract.kernel import Packed
from simcore.players.learned.network import Row
from simcore.players.learned.policy import learner_for
from simcore.runtime.game_runner import GameRunner
from tests.support import match_of


def evaluator_after_choosing(game, position, actions):
    match = replace(match_of(game.name, policy="expert"), packed=Packed(position.tables, position.state))
    runner, side = GameRunner(match), int(position.status.to_move)
    runner.choice(position.public, position.state.private[side], actions)
    return runner.evaluators[side].evaluator


def values_in(game, evaluator, group):
    """Of the action that was described last: by role, counted from 1."""
    layout, features = learner_for(game).layout, evaluator.features
    rows, place = features.rows[: features.count] + Row.FEATURES, layout.places[group]
    found = (
        divmod(int(row) - place.start, layout.shapes[group].size) for row in rows if place.start <= row < place.stop
    )
    return {role: value + 1 for role, value in found}
