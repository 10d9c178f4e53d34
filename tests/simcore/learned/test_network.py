"""The compiled network against plain numpy, and its gradients against finite differences."""

import math
from dataclasses import replace

import numpy as np
import pytest

from simcore.contract.features import Features, FeatureSet, flag, kinds, scale, signed
from simcore.contract.status import Outcome
from simcore.games.bakugan.expert.features import Specialty
from simcore.games.bakugan.records.state import Ask
from simcore.players.learned.evaluator import Evaluator, draw_action
from simcore.players.learned.fixed_point import STEPS_A_UNIT
from simcore.players.learned.gradients import Lesson, learn_from, look_back
from simcore.players.learned.layers import LEAK, WIDTH, logistic
from simcore.players.learned.layout import rows_of
from simcore.players.learned.network import Activity, Judged, Network, Row, round_rows, take_in
from simcore.players.learned.noting import NO_MEMBERS, begin_member, end_member, note, note_kind_as, note_signed_as
from simcore.players.learned.optimiser import Aims, Gradient, Optimiser
from simcore.players.learned.policy import learner_for
from simcore.players.learned.recording import Recording
from simcore.registry import find_game
from simcore.runtime.game_runner import GameRunner
from simcore.runtime.streams import Stream, open_stream
from tests.support import match_of


class Example(FeatureSet):
    RAINS = flag()
    LEAD = signed(3, 2)
    SUIT = kinds(4, 2)
    SIZE = scale(5)


def test_each_value_of_a_group_has_a_row_of_its_own_and_larger_ones_share_the_last():
    features = Features.new()
    for role in range(2):
        for value in (0, 1, 2, 3, 99, -1, -2, -3):
            note_signed_as(features, Example.LEAD, role, value)
    for role, suit in np.ndindex(2, 4):
        note_kind_as(features, Example.SUIT, role, suit)
    assert features.rows[: features.count].tolist() == [1, 2, 3, 3, 4, 5, 6, 7, 8, 9, 9, *range(10, 21)]


@pytest.mark.parametrize("log_odds", [2, 0, -0.1, -1, -5])
def test_its_own_logistic_is_close_to_the_true_one(log_odds):
    assert logistic(log_odds) == pytest.approx(1 / (1 + math.exp(-log_odds)), rel=0.015)


def test_the_rows_of_features_add_up_exactly_once_they_are_rounded():
    network, features, activity, dice = Network.new(), Features.new(), Activity.new(), np.random.default_rng(1)
    rows = rows_of(network, "policy")[Row.FEATURES :][:200]
    rows[:], features.count, features.rows[:200] = dice.uniform(-1, 1, rows.shape), 200, range(200)
    features.members_start = NO_MEMBERS
    round_rows(network.policy, Row.FEATURES + 200)
    take_in(network.policy, features, activity)
    rounded = np.floor(rows.astype(float) * STEPS_A_UNIT + 0.5) / STEPS_A_UNIT
    assert np.array_equal(activity.hidden.units, leaky(rounded.sum(axis=0)))


def test_each_member_is_rectified_before_it_joins_the_rest():
    network, features, activity = Network.new(), Features.new(), Activity.new()
    rows, features.members_start = rows_of(network, "policy")[Row.FEATURES :], NO_MEMBERS
    rows[0, 0], rows[-5 + sum(shape.rows for shape in Example.groups().values()) :][:3, 0] = 10, [1, -9, 2]
    round_rows(network.policy, Row.FEATURES + 30)
    note(features, Example.RAINS, 1)
    for sizes in ((1, 2), (), (1, 3)):
        start = begin_member(features)
        for size in sizes:
            note(features, Example.SIZE, size)
        end_member(features, start)
    take_in(network.policy, features, activity)
    assert activity.hidden.units[0] == 10 + LEAK * (1 - 9) + (1 + 2)


def test_actions_are_drawn_by_their_odds_and_never_the_one_left_out():
    evaluator, dice = Evaluator.new(), Stream.new()
    evaluator.scored, evaluator.odds[:4] = 4, [1, 5, 3, 0]
    open_stream(dice, 1, 0, 0)
    drawn = np.bincount([draw_action(evaluator, dice, 1) for _ in range(400)], minlength=4)
    assert drawn[1] == drawn[3] == 0 and drawn[2] == pytest.approx(300, abs=30)


def recorded_game(game="pig"):
    """One game, in which the first side is a new player whose weights need no rounding."""
    learner, recording, match = learner_for(find_game(game)), Recording.new(), match_of(game)
    weights = learner.layout.arrays(learner.layout.untrained(1))
    networks = learner.layout.networks(
        {name: (rows * STEPS_A_UNIT).round() / STEPS_A_UNIT for name, rows in weights.items()}
    )
    pupil = learner.pupil(match.policies[0], networks, recording, imitates=False)
    rows = GameRunner(replace(match, policies=(pupil, match.policies[1]))).play(range(1))
    assert recording.count > 10
    return learner, networks, recording, rows


def gradient_of(recording, rows, lesson, network, specialty=0):
    gradient = Network.new()
    look_back(recording, np.ascontiguousarray(rows["summary"]), lesson)
    learn_from(recording, lesson, specialty, network, gradient)
    return gradient


def leaky(units):
    return np.maximum(units, LEAK * units)


def output(rows, recording, decision, kind, option=None):
    def total(start, end):
        return rows[Row.FEATURES + recording.rows[start:end]].sum(axis=0)

    hidden, place = rows[Row.HIDDEN_BIAS] + total(*decision.position), decision.members.start
    while place < decision.members.end:
        start, place = place + 1, place + 1 + recording.rows[place]
        hidden += leaky(total(start, place))
    units = rows[Row.CONTEXT_BIAS] + leaky(hidden) @ rows[:WIDTH]
    if option is not None:
        units = units + total(*option.features) + rows[Row.GUIDED] * option.is_guided
    return rows[Row.OUTPUTS + kind] @ leaky(units)


@pytest.mark.parametrize(("game", "specialty"), [("pig", 0), ("bakugan", Specialty.ENERGIZING.value)])
def test_the_gradient_is_that_of_the_chance_of_the_choices_and_of_the_critic_s_error(game, specialty):
    learner, networks, recording, rows = recorded_game(game)
    size, network, summary = learner.layout.row_count, networks[specialty], rows["summary"]
    decisions = [each for each in recording.decisions[: recording.count] if each.specialty == specialty]
    won, margin = float(summary["status"]["outcome"][0] == Outcome.FIRST_SIDE_WINS), float(summary["margin"][0])
    margin -= (1 - won) * 4 / (4 + summary["status"]["turn"][0])
    lesson = Lesson.new()
    lesson.policy_memory = lesson.critic_memory = lesson.margin_share = 1

    def policy_objective(weights):
        """With no discount, a choice's advantage is the result less the chance that was judged."""
        total = 0
        for each in decisions:
            chosen, rival = (output(weights, recording, each, one.kind, one) for one in (each.chosen, each.rival))
            # Of two actions the rival is the only other. Of more, it stands for them all at their joint odds.
            log_chance = -np.log1p(np.exp(rival - chosen)) if game == "pig" else each.doubt * (chosen - rival)
            total += (won - each.chance) * log_chance
        return total

    def critic_objective(weights):
        log_odds, margins = (
            np.array([output(weights, recording, each, kind) for each in decisions]) for kind in Judged
        )
        return (won * log_odds - np.log1p(np.exp(log_odds)) - (margins - margin) ** 2 / 2).sum()

    gradient = gradient_of(recording, rows, lesson, network, specialty)
    dice = np.random.default_rng(1)
    for tower, objective in (("policy", policy_objective), ("critic", critic_objective)):
        weights, found = (rows_of(each, tower)[:size].astype(float) for each in (network, gradient))
        for direction in (found, found * dice.random(found.shape)):
            step = 1e-6 * direction / np.linalg.norm(direction)
            slope = (objective(weights + step) - objective(weights - step)) / 2
            assert (found * step).sum() == pytest.approx(slope, rel=0.01) and slope > 0


def test_only_a_sum_that_nears_the_end_of_fixed_point_is_pushed_back():
    _, _, recording, rows = recorded_game()
    recording.decisions["critic"]["hidden"]["units"][:, :4] = leaky(np.array([60, -60, 40, -40]))
    gradient = gradient_of(recording, rows, Lesson.new(), Network.new())
    assert np.sign(rows_of(gradient, "critic")[Row.HIDDEN_BIAS, :4]).tolist() == [-1, 1, 0, 0]


def test_a_step_on_a_scale_carries_on_to_the_values_above_it():
    layout = learner_for(find_game("pig")).layout
    optimiser = Optimiser(layout, layout.empty(), {})
    gradient, place = Gradient(layout, optimiser.networks), layout.places["public.turn_total:small"]
    gradient.towers[0].fields["rows"]["units"][0, place.start + 2, 0] = 100
    optimiser.step([gradient], 0.1)
    moved = rows_of(optimiser.networks[0], "policy")[place, 0]
    assert moved[0] > 0 and moved / moved[0] == pytest.approx([1, 2, *[3] * 14])


def values_taught(group, skips_secrets=False):
    """By specialty, for the policies and then for the critics."""
    learner, networks, recording, rows = recorded_game("bakugan")
    gradient, place = Gradient(learner.layout, networks), learner.layout.places[group]
    gradient.add(recording, rows, 0, Aims(0, 0, 0, 1, 0, 1, imitates=False, skips_secrets=skips_secrets))
    taught = [set(np.flatnonzero(tower.fields["rows"]["units"][0, place].any(axis=1))) for tower in gradient.towers]
    return taught[::2], taught[1::2]


@pytest.mark.parametrize("skips_secrets", [False, True])
def test_secret_choices_can_be_left_out_of_what_the_policy_learns(skips_secrets):
    """A roll has a worth only when both sides aim."""
    (*_, policy), (*_, critic) = values_taught("roll_worth", skips_secrets)
    assert critic and policy == (set() if skips_secrets else critic)
    assert Ask.SELECT in values_taught("ask", skips_secrets)[0][-1]


def test_a_decision_teaches_the_network_of_its_own_specialty_and_no_other():
    policies, critics = values_taught("ask")
    playing, energizing, rolling = critics
    assert energizing == {Ask.ENERGIZE} and rolling == {Ask.SELECT, Ask.AIM} and policies == critics
    assert Ask.PRIORITY in playing and not playing & (energizing | rolling)


@pytest.mark.parametrize("tower", ["policy", "critic"])
def test_a_player_that_lacks_a_specialty_plays_it_with_its_first_network(tower):
    layout = learner_for(find_game("bakugan")).layout
    older = {name: rows for name, rows in layout.arrays(layout.untrained(1)).items() if f"/{tower}-3/" not in name}
    first, second, third = (rows_of(network, tower) for network in layout.networks(older))
    assert np.array_equal(third, first) and not np.array_equal(second, first)
