"""The learned policy, written once against the contract.

These are templates. `simcore.players.learned.policy` copies them for each game, with the names below bound to that
game.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from simcore.compiler.addresses import ask_policy
from simcore.compiler.bits import contains
from simcore.contract.status import NOBODY
from simcore.players.learned.evaluator import MOST_ACTIONS, Task, draw_action, judge, network_at, set_odds
from simcore.players.learned.layers import load, plus, save, zeros
from simcore.players.learned.network import Row, output_of, take_in, with_features
from simcore.players.learned.noting import NO_MEMBERS, NO_SUBJECT, NO_TARGET
from simcore.players.learned.recording import has_room, record_choice, record_option, record_position, recording_at

Public: TypeAlias = Any
Private: TypeAlias = Any
Actions: TypeAlias = Any
Tables: TypeAlias = Any
PolicyState: TypeAlias = Any
Seat: TypeAlias = Any

describe_position: Callable[..., None]
describe_action: Callable[..., None]
is_routine: Callable[..., bool]
seat_at: Callable[[int], Any]


def never_routine(public: Public, actions: Actions, tables: Tables) -> bool:
    return False


def score_action(
    public: Public,
    private: Private,
    actions: Actions,
    tables: Tables,
    policy_state: PolicyState,
    seat: Seat,
    index: int,
    is_guided: bool,
) -> float:
    evaluator, features = seat.evaluator, seat.evaluator.features
    tower = network_at(evaluator.networks[public.status.to_move, features.specialty]).policy
    subject = features.subject
    features.count, features.target = features.shared, NO_TARGET
    describe_action(public, private, actions, tables, policy_state, seat.notes, index, features)
    if features.subject != subject:
        save(evaluator.subject, with_features(tower, load(evaluator.policy.context), features, 0, features.shared))
    units, start = load(evaluator.subject), features.shared
    if features.target != NO_TARGET:
        if not contains(features.known_targets, features.target):
            start, features.known_targets = features.target_end, features.known_targets | 1 << features.target
            save(evaluator.targets[features.target], with_features(tower, zeros(), features, features.shared, start))
        units = plus(units, load(evaluator.targets[features.target]))
    units = with_features(tower, units, features, start, features.count)
    if is_guided:
        units = plus(units, load(tower.rows[Row.GUIDED]))
    save(evaluator.action, units)
    return output_of(tower, units, features.kind)


def choose(public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState) -> int:
    seat = seat_at(policy_state.evaluator)
    evaluator, features = seat.evaluator, seat.evaluator.features
    guided = ask_policy(evaluator.guide, public, private, actions, tables, policy_state)
    features.count = features.kind = evaluator.scored = 0
    if evaluator.task != Task.JUDGE and is_routine(public, actions, tables):
        return guided
    features.members_start = NO_MEMBERS
    describe_position(public, private, actions, tables, policy_state, seat.notes, features)
    network = network_at(evaluator.networks[public.status.to_move, features.specialty])
    if evaluator.task != Task.CHOOSE:
        judge(network, evaluator)
    if evaluator.task == Task.JUDGE or contains(evaluator.left_to_guide, features.kind) or actions.count > MOST_ACTIONS:
        return guided

    take_in(network.policy, features, evaluator.policy)
    recording = recording_at(evaluator.recording)
    is_recorded = evaluator.task != Task.CHOOSE and has_room(recording)
    marked = NOBODY if evaluator.task == Task.IMITATE and policy_state.games % 2 else guided
    if is_recorded:
        record_position(recording, evaluator, policy_state.games - 1)
    evaluator.scored, evaluator.subject = actions.count, evaluator.policy.context
    features.subject, features.shared, features.known_targets = NO_SUBJECT, 0, 0
    for index in range(actions.count):
        evaluator.scores[index] = score_action(
            public, private, actions, tables, policy_state, seat, index, index == marked
        )
    set_odds(evaluator)
    choice = guided if evaluator.task == Task.IMITATE else draw_action(evaluator, policy_state.dice, NOBODY)
    if is_recorded:
        decision, rival = recording.decisions[recording.count], draw_action(evaluator, policy_state.dice, choice)
        for index, option in ((choice, decision.chosen), (rival, decision.rival)):
            features.known_targets = 0
            score_action(public, private, actions, tables, policy_state, seat, index, index == marked)
            record_option(recording, evaluator, option, index == marked)
        record_choice(recording, evaluator, choice)
    return choice
