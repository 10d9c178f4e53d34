"""The decisions that a learner made in a few games, with all that is needed to learn from them afterwards."""

from collections.abc import Callable
from typing import Annotated

from simcore.compiler.addresses import record_at
from simcore.compiler.jit import inlined, kernel
from simcore.contract.features import MOST_FEATURES, Features
from simcore.contract.records import Array, Flag, Float, Int16, Int32, Int64, Record
from simcore.contract.status import NOBODY
from simcore.players.learned.evaluator import Evaluator, odds_without
from simcore.players.learned.layers import Layer
from simcore.players.learned.network import Activity

_MOST_DECISIONS = 2**14
_MOST_ROWS = 2**22


class Span(Record):
    """Of `Recording.rows`."""

    start: Int32
    end: Int32


class Option(Record):
    units: Layer
    features: Span
    kind: Int32
    is_guided: Flag


class Decision(Record):
    policy: Activity
    critic: Activity
    chosen: Option
    rival: Option
    """Drawn from the other actions by their odds, so that on average it stands for all of them."""
    position: Span
    members: Span
    game: Int64
    """Counted from 0."""
    specialty: Int64
    is_secret: Flag
    chance: Float
    margin: Float
    doubt: Float
    """How likely it was to choose otherwise."""
    surprise: Float
    """How far the choice's score lay below the mean, by the odds."""
    advantage: Float
    chance_error: Float
    margin_error: Float
    """These three are worked out once the game is over."""


class Recording(Record):
    count: Int64
    row_count: Int64
    decisions: Annotated[Array[Decision], _MOST_DECISIONS]
    rows: Annotated[Array[Int16], _MOST_ROWS]


recording_at: Callable[[int], Recording] = record_at(Recording)


@inlined
def has_room(recording: Recording) -> bool:
    """Once it is full, the games go on unrecorded."""
    return recording.count < _MOST_DECISIONS and recording.row_count + 3 * MOST_FEATURES <= _MOST_ROWS


@kernel
def _keep(recording: Recording, features: Features, span: Span) -> None:
    start = recording.row_count
    for place in range(features.count):
        recording.rows[start + place] = features.rows[place]
    recording.row_count += features.count
    span.start, span.end = start, recording.row_count


@inlined
def record_position(recording: Recording, evaluator: Evaluator, game: int) -> None:
    decision = recording.decisions[recording.count]
    decision.policy, decision.critic = evaluator.policy, evaluator.critic
    decision.game, decision.chance, decision.margin = game, evaluator.chance, evaluator.margin
    decision.specialty, decision.is_secret = evaluator.features.specialty, evaluator.features.is_secret
    position, members = decision.position, decision.members
    _keep(recording, evaluator.features, position)
    members.start, members.end = min(position.start + evaluator.features.members_start, position.end), position.end
    position.end = members.start


@inlined
def record_option(recording: Recording, evaluator: Evaluator, option: Option, is_guided: bool) -> None:
    """Of the action that was scored last."""
    option.units, option.kind, option.is_guided = evaluator.action, evaluator.features.kind, is_guided
    _keep(recording, evaluator.features, option.features)


@inlined
def record_choice(recording: Recording, evaluator: Evaluator, choice: int) -> None:
    decision, odds, mean = recording.decisions[recording.count], odds_without(evaluator, NOBODY), 0.0
    for index in range(evaluator.scored):
        mean += evaluator.odds[index] * evaluator.scores[index] / odds
    decision.doubt, decision.surprise = odds_without(evaluator, choice) / odds, mean - evaluator.scores[choice]
    recording.count += 1
