"""What the expert is told of a card and of a roll, and how it mixes its choices."""

from dataclasses import replace

import numpy as np
import pytest

from simcore.contract.kernel import Packed
from simcore.games.bakugan.cards.notation.compiler import compile_effect
from simcore.games.bakugan.cards.yields import themes_of, wanted_cores, yields_of
from simcore.games.bakugan.records.state import Ask, Stage
from simcore.games.bakugan.records.tables import YIELDED_THEMES, Theme, Timing
from simcore.games.bakugan.records.terms import CardType, CoreType
from simcore.players.learned.network import Row
from simcore.players.learned.policy import learner_for
from simcore.runtime.game_runner import GameRunner
from tests.simcore.bakugan.table import GAME, Side, Table
from tests.support import match_of

ONCE, EACH_TURN, ON_EVENT = Timing
SMALL, MIDDLING, LARGE = 1, 2, 3


@pytest.mark.parametrize(
    ("kind", "effect", "expected"),
    [
        ("ACTION", "power +200, draw 2", {(ONCE, "POWER"): SMALL, (ONCE, "CARDS"): MIDDLING}),
        ("ACTION", "power -600", {(ONCE, "POWER"): LARGE}),
        ("ACTION", "a player discard 1", {(ONCE, "ENEMY_CARDS"): SMALL}),
        ("ACTION", "opponent discard 1, discard 2", {(ONCE, "ENEMY_CARDS"): SMALL, (ONCE, "DISCARDS"): MIDDLING}),
        ("ACTION", "opponent draw 2", {}),
        ("HERO", "on open: may draw 1", {(EACH_TURN, "CARDS"): SMALL}),
        ("HERO", "damage +1 to attacks", {(EACH_TURN, "DAMAGE"): SMALL}),
        ("EVO", "on play: draw 3; on victor: energize top 1", {(ONCE, "CARDS"): LARGE, (ON_EVENT, "ENERGY_CARDS"): 1}),
    ],
)
def test_a_card_yields_what_its_text_gives_its_player(kind, effect, expected):
    found = yields_of(CardType[kind], compile_effect(effect, CardType[kind]))
    assert {
        (each // YIELDED_THEMES, Theme(each % YIELDED_THEMES).name): size for each, size in found.items()
    } == expected


def test_a_card_s_themes_and_cores_follow_from_what_it_tests():
    program = compile_effect("if flow then power +400, if holding fist/helix then draw 1", CardType.ACTION)
    themes = set(themes_of(CardType.ACTION, 1, program, yields_of(CardType.ACTION, program)))
    assert themes == {Theme.POWER, Theme.CARDS, Theme.NEEDS_PLAYS, Theme.IS_CHEAP}
    assert wanted_cores(program) == 1 << CoreType.FIST | 1 << CoreType.HELIX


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
