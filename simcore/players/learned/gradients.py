"""Learns from a recording, by actor-critic with generalised advantage estimation (Schulman and others, 2016)."""

import math
from collections.abc import Callable
from typing import Annotated, cast

import numpy as np

from simcore.compiler.addresses import clear_record
from simcore.compiler.jit import inlined, kernel
from simcore.contract.records import Array, Flag, Float, Float32, Int8, Int64, Record
from simcore.contract.status import Outcome, Summary
from simcore.players.learned.fixed_point import empty_sums, units_of, with_layer
from simcore.players.learned.layers import (
    LEAK,
    WIDTH,
    Layer,
    Units,
    add_to,
    back_through,
    dot,
    load,
    plus,
    rectified,
    save,
    times,
    zeros,
)
from simcore.players.learned.network import MOST_ROWS, Activity, Judged, Network, Row, Tower, round_rows
from simcore.players.learned.recording import Decision, Option, Recording, Span

_HEALTHY_DOUBT = 0.1
_EARLY_TURNS = 4
"""A loss after this many costs half a margin more. Otherwise a weak side gives up while it is still level."""
_IMITATING = 0.1
"""About as large as an advantage is, so that the steps keep their size when imitation ends."""
_LARGEST_SUM, _RESTRAINT = 48.0, 0.1
"""A hidden unit beyond this is pushed back, since a long training would carry it past what fixed point can hold."""
_single = cast(Callable[[float], float], np.float32)
"""With these constants in single precision, the sums that use them stay in lanes."""
_MEAN_DECAY, _SQUARE_DECAY = _single(0.9), _single(0.995)
_MEAN_GAIN, _SQUARE_GAIN = _single(1 - _MEAN_DECAY), _single(1 - _SQUARE_DECAY)
_LEAST_PUSH = _single(1e-15)
"""It keeps the averages from fading into subnormal numbers, on which some processors are very slow."""
_SMALLEST_SPREAD = _single(0.01)
"""It keeps a feature that is seldom seen from taking a full step on each sighting."""


class Lesson(Record):
    side: Int64
    policy_memory: Float
    critic_memory: Float
    """These two are the λ of each tower: how far a judgement looks past the next decision."""
    margin_weight: Float
    """What the final margin counts for beside the result. It still teaches a side that never wins."""
    margin_share: Float
    """Of the final margin, how much counts in that."""
    haste: Float
    """What each decision takes off the margin of a sure winner, which would otherwise dawdle."""
    curiosity: Float
    """The reward for entropy, which keeps it trying other actions."""
    secret_curiosity: Float
    """The same for a choice that both sides make at once."""
    restlessness: Float
    """The same for a choice that is nearly certain, on which entropy has no hold."""
    imitates: Flag
    """Every choice counts as right, whatever came of it."""
    skips_secrets: Flag
    """It learns nothing about the choices that both sides make at once."""
    hidden: Layer
    """Room to work in."""


class Plan(Record):
    """How Adam (Kingma and Ba, 2015) moves each row."""

    row_count: Int64
    rate: Float32
    carried: Layer
    """Room to work in."""
    shares: Annotated[Array[Float32], MOST_ROWS]
    """Of the rate."""
    continues: Annotated[Array[Int8], MOST_ROWS]
    """The row is the next value on a scale. What is learned is its difference from the row before it."""


@inlined
def _add_to_rows(gradient: Tower, recording: Recording, start: int, end: int, units: Units) -> None:
    for place in range(start, end):
        add_to(gradient.rows[Row.FEATURES + recording.rows[place]], units)


@inlined
def _through_members(tower: Tower, gradient: Tower, recording: Recording, members: Span, push: Units) -> None:
    end = members.start
    while end < members.end:
        start, end, sums = end + 1, end + 1 + recording.rows[end], empty_sums()
        for place in range(start, end):
            sums = with_layer(sums, tower.rounded[Row.FEATURES + recording.rows[place]])
        _add_to_rows(gradient, recording, start, end, back_through(units_of(sums), push))


@inlined
def _through_output(tower: Tower, gradient: Tower, units: Units, kind: int, push: float) -> Units:
    add_to(gradient.rows[Row.OUTPUTS + kind], times(rectified(units), push))
    return back_through(units, times(load(tower.rows[Row.OUTPUTS + kind]), push))


@kernel
def _through_position(
    tower: Tower,
    gradient: Tower,
    recording: Recording,
    decision: Decision,
    activity: Activity,
    lesson: Lesson,
    push: Units,
) -> None:
    add_to(gradient.rows[Row.CONTEXT_BIAS], push)
    for unit in range(WIDTH):
        add_to(gradient.rows[Row.MIXING + unit], times(push, activity.hidden.units[unit]))
        value = activity.hidden.units[unit]
        excess = value - max(-LEAK * _LARGEST_SUM, min(_LARGEST_SUM, value))
        lesson.hidden.units[unit] = dot(load(tower.rows[Row.MIXING + unit]), push) - _RESTRAINT * excess
    push = back_through(load(activity.hidden), load(lesson.hidden))
    add_to(gradient.rows[Row.HIDDEN_BIAS], push)
    _add_to_rows(gradient, recording, decision.position.start, decision.position.end, push)
    _through_members(tower, gradient, recording, decision.members, push)


@kernel
def _through_option(tower: Tower, gradient: Tower, recording: Recording, option: Option, push: float) -> Units:
    units = _through_output(tower, gradient, load(option.units), option.kind, push)
    _add_to_rows(gradient, recording, option.features.start, option.features.end, units)
    if option.is_guided:
        add_to(gradient.rows[Row.GUIDED], units)
    return units


@inlined
def _teach_policy(tower: Tower, gradient: Tower, recording: Recording, decision: Decision, lesson: Lesson) -> None:
    if lesson.imitates:
        push = _IMITATING * (decision.doubt - _HEALTHY_DOUBT)
    else:
        curiosity = lesson.secret_curiosity if decision.is_secret else lesson.curiosity
        push = decision.doubt * (decision.advantage + curiosity * decision.surprise)
        push -= lesson.restlessness * max(0.0, _HEALTHY_DOUBT - decision.doubt)
    toward = _through_option(tower, gradient, recording, decision.chosen, push)
    away = _through_option(tower, gradient, recording, decision.rival, -push)
    _through_position(tower, gradient, recording, decision, decision.policy, lesson, plus(toward, away))


@inlined
def _teach_critic(tower: Tower, gradient: Tower, recording: Recording, decision: Decision, lesson: Lesson) -> None:
    context = load(decision.critic.context)
    push = plus(
        _through_output(tower, gradient, context, Judged.LOG_ODDS, decision.chance_error),
        _through_output(tower, gradient, context, Judged.MARGIN, decision.margin_error),
    )
    _through_position(tower, gradient, recording, decision, decision.critic, lesson, push)


@inlined
def _reward(summary: Summary, lesson: Lesson) -> tuple[float, float]:
    """The score and the margin. A timeout counts as a rout, so that stalling never pays."""
    outcome, side = summary.status.outcome, lesson.side
    if outcome == Outcome.TIMEOUT:
        return 0.0, -1.0
    score = 0.5 if outcome == Outcome.DRAW else 1.0 * (outcome == Outcome.FIRST_SIDE_WINS + side)
    margin = max(-1.0, min(1.0, -summary.margin if side else summary.margin))
    return score, lesson.margin_share * (margin - (score == 0) * _EARLY_TURNS / (_EARLY_TURNS + summary.status.turn))


@kernel
def look_back(recording: Recording, summaries: list[Summary], lesson: Lesson) -> None:
    """Notes by each decision how much better things then went than the critic expected."""
    game, chance, margin, advantage, chance_error, margin_error = -1, 0.0, 0.0, 0.0, 0.0, 0.0
    for index in range(recording.count - 1, -1, -1):
        decision = recording.decisions[index]
        if decision.game != game:
            game, advantage, chance_error, margin_error = decision.game, 0.0, 0.0, 0.0
            chance, margin = _reward(summaries[game], lesson)
        chance_gain, margin_gain = chance - decision.chance, margin - decision.margin - lesson.haste * chance
        advantage = chance_gain + lesson.margin_weight * margin_gain + lesson.policy_memory * advantage
        chance_error = chance_gain + lesson.critic_memory * chance_error
        margin_error = margin_gain + lesson.critic_memory * margin_error
        decision.advantage, decision.chance_error, decision.margin_error = advantage, chance_error, margin_error
        chance, margin = decision.chance, decision.margin


@kernel
def learn_from(recording: Recording, lesson: Lesson, specialty: int, network: Network, gradient: Network) -> None:
    """Adds to `gradient` the direction in which the network would have done better, after `look_back`."""
    # One tower at a time, so that its rows stay in the processor's cache.
    for index in range(recording.count - 1, -1, -1):
        if recording.decisions[index].specialty == specialty:
            _teach_critic(network.critic, gradient.critic, recording, recording.decisions[index], lesson)
    for index in range(recording.count - 1, -1, -1):
        decision = recording.decisions[index]
        if decision.specialty == specialty and not (decision.is_secret and lesson.skips_secrets):
            _teach_policy(network.policy, gradient.policy, recording, decision, lesson)


@kernel
def gather(total: Tower, part: Tower, plan: Plan) -> None:
    """Moves one gradient into another."""
    for row in range(plan.row_count):
        add_to(total.rows[row], load(part.rows[row]))
        save(part.rows[row], zeros())


@kernel
def take_step(tower: Tower, gradient: Tower, means: Tower, squares: Tower, plan: Plan) -> None:
    """Empties the gradient."""
    for row in range(plan.row_count - 1, 0, -1):
        if plan.continues[row]:
            add_to(gradient.rows[row - 1], load(gradient.rows[row]))
    for row in range(plan.row_count):
        if not plan.continues[row]:
            clear_record(plan.carried)
        pushes, mean, square = gradient.rows[row].units, means.rows[row].units, squares.rows[row].units
        rate = plan.rate * plan.shares[row]
        for unit in range(WIDTH):
            push = pushes[unit] + _LEAST_PUSH
            mean[unit] = _MEAN_DECAY * mean[unit] + _MEAN_GAIN * push
            square[unit] = _SQUARE_DECAY * square[unit] + _SQUARE_GAIN * push * push
            plan.carried.units[unit] += rate * mean[unit] / (math.sqrt(square[unit]) + _SMALLEST_SPREAD)
        add_to(tower.rows[row], load(plan.carried))
        save(gradient.rows[row], zeros())
    round_rows(tower, plan.row_count)
