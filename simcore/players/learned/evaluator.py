"""The memory in which one seat runs its network, and what it does with the scores."""

from collections.abc import Callable
from enum import IntEnum
from typing import Annotated

from simcore.compiler.addresses import record_at
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import LANES, floats, store
from simcore.contract.features import MOST_SPECIALTIES, MOST_TARGETS, Features
from simcore.contract.records import Array, Float, Float32, Int64, Record
from simcore.contract.status import NOBODY
from simcore.players.learned.layers import Layer, exps_below_zero, load, logistic
from simcore.players.learned.network import Activity, Judged, Network, output_of, take_in
from simcore.runtime.streams import Stream, below

MOST_ACTIONS = 4096
"""A decision with more is left to `default`."""
_CHANCE_STEPS = 2**30


class Task(IntEnum):
    CHOOSE = 0
    JUDGE = 1
    """It only works out `chance` and `margin`."""
    LEARN = 2
    """It does both, and adds the decision to its recording."""
    IMITATE = 3
    """The same, but it takes the action of `default`. In every other game it is not told which that is."""


class Evaluator(Record):
    task: Int64
    guide: Int64
    recording: Int64
    networks: Annotated[Array[Int64], 2, MOST_SPECIALTIES]
    """These three are addresses, the last by side and specialty."""
    left_to_guide: Int64
    """A set of kinds of decision."""
    temperature: Float
    secret_temperature: Float
    """At 1 it mixes its choices as it did in training. Nearer to 0 it keeps to the best."""
    chance: Float
    margin: Float
    """These two are for the side that decides."""
    scored: Int64
    """How many actions have a score."""
    policy: Activity
    critic: Activity
    subject: Layer
    """The context, with the shared features of the latest action."""
    action: Layer
    targets: Annotated[Array[Layer], MOST_TARGETS]
    """The sum of each known target's rows."""
    features: Features
    scores: Annotated[Array[Float32], MOST_ACTIONS]
    odds: Annotated[Array[Float32], MOST_ACTIONS]


evaluator_at: Callable[[int], Evaluator] = record_at(Evaluator)
network_at: Callable[[int], Network] = record_at(Network)


@kernel
def judge(network: Network, evaluator: Evaluator) -> None:
    take_in(network.critic, evaluator.features, evaluator.critic)
    context = load(evaluator.critic.context)
    evaluator.chance = logistic(output_of(network.critic, context, Judged.LOG_ODDS))
    evaluator.margin = output_of(network.critic, context, Judged.MARGIN)


@inlined
def set_odds(evaluator: Evaluator) -> None:
    """A softmax of the scores, but for its divisor."""
    best = evaluator.scores[0]
    temperature = evaluator.secret_temperature if evaluator.features.is_secret else evaluator.temperature
    for index in range(1, evaluator.scored):
        best = max(best, evaluator.scores[index])
    for block in range((evaluator.scored + LANES - 1) // LANES):
        store(evaluator.odds, block, exps_below_zero((floats(evaluator.scores, block) - best) / temperature))


@inlined
def odds_without(evaluator: Evaluator, left_out: int) -> float:
    odds = 0.0
    for index in range(evaluator.scored):
        odds += evaluator.odds[index] * (index != left_out)
    return odds


@kernel
def draw_action(evaluator: Evaluator, dice: Stream, left_out: int) -> int:
    """By the odds. `left_out` is an action, or NOBODY."""
    rest, drawn = odds_without(evaluator, left_out) * (below(dice, _CHANCE_STEPS) + 0.5) / _CHANCE_STEPS, NOBODY
    for index in range(evaluator.scored):
        if index != left_out and rest > 0:
            rest, drawn = rest - evaluator.odds[index], index
    return drawn
