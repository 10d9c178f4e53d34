"""What the expert is told of a roll, and how it mixes its choices."""

from dataclasses import replace

import numpy as np
import pytest

from simcore.contract.kernel import Packed
from simcore.games.bakugan.records.state import Ask, Stage
from simcore.players.learned.network import Row
from simcore.players.learned.policy import learner_for
from simcore.runtime.game_runner import GameRunner
from tests.simcore.bakugan.table import GAME, Side, Table
from tests.support import match_of


def evaluator_after_choosing(table):
    runner = GameRunner(replace(match_of("bakugan", policy="expert"), packed=Packed(table.tables, table.state)))
    side = int(table.status.to_move)
    runner.choice(table.public, table.state.private[side], table.actions())
    return runner.evaluators[side].evaluator


def values_in(evaluator, group):
    """Of the action that was described last: by role, counted from 1."""
    layout, features = learner_for(GAME).layout, evaluator.features
    rows, place = features.rows[: features.count] + Row.FEATURES, layout.places[group]
    found = (
        divmod(int(row) - place.start, layout.shapes[group].size) for row in rows if place.start <= row < place.stop
    )
    return {role: value + 1 for role, value in found}


def test_an_aim_is_described_by_the_lead_with_and_without_a_coin():
    """The last core gives either Bakugan 500 B, the next best gives 200, and the two are level without a core."""
    own = Side(open="", cores="Fist Fist FlamingFist CORE-24 MagicShield Helix")
    enemy = Side(open="", cores="Fist Fist FlamingFist Shield MagicShield CORE-43")
    evaluator = evaluator_after_choosing(Table(own, enemy, Stage.ROLL))
    own_lead, enemy_s_lead = 0, 2
    assert values_in(evaluator, "lead_after_coin") == {own_lead: 5, enemy_s_lead: 5}
    assert values_in(evaluator, "lead_if_taken") == {own_lead: 3, enemy_s_lead: 3}
    assert values_in(evaluator, "cores_as_good") == values_in(evaluator, "seems_below_best") == {}


@pytest.mark.parametrize(
    ("stage", "question", "temperature"), [(Stage.ROLL, Ask.AIM, 1), (Stage.FIRST_SELECTS, Ask.SELECT, 0.25)]
)
def test_it_aims_at_the_odds_that_it_learned_and_keeps_closer_to_its_best_elsewhere(stage, question, temperature):
    side = Side(open="", team="aquos BB-343", cores="CORE-1 CORE-3 FlamingFist CORE-22 MagicShield Helix")
    table = Table(side, side, stage)
    evaluator = evaluator_after_choosing(table)
    scores, odds = (each[: evaluator.scored] for each in (evaluator.scores, evaluator.odds))
    assert table.asked[0] == question and np.ptp(scores) > 0.1
    assert odds == pytest.approx(np.exp((scores - scores.max()) / temperature), abs=0.002)
