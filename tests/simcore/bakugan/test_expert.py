"""What the expert is told of a roll, and how it mixes its choices."""

import numpy as np
import pytest

from simcore.games.bakugan.records.state import Ask, Stage
from tests.simcore.bakugan.table import GAME, Side, Table
from tests.simcore.learned.thoughts import evaluator_after_choosing, values_in


def test_an_aim_is_described_by_the_lead_with_and_without_a_coin():
    """The last core gives either Bakugan 500 B, the next best gives 200, and the two are level without a core."""
    own = Side(open="", cores="Fist Fist FlamingFist CORE-24 MagicShield Helix")
    enemy = Side(open="", cores="Fist Fist FlamingFist Shield MagicShield CORE-43")
    table = Table(own, enemy, Stage.ROLL)
    evaluator = evaluator_after_choosing(GAME, table, table.actions())
    own_lead, enemy_s_lead = 0, 2
    assert values_in(GAME, evaluator, "lead_after_coin") == {own_lead: 5, enemy_s_lead: 5}
    assert values_in(GAME, evaluator, "lead_if_taken") == {own_lead: 3, enemy_s_lead: 3}
    assert values_in(GAME, evaluator, "cores_as_good") == values_in(GAME, evaluator, "seems_below_best") == {}


@pytest.mark.parametrize(
    ("stage", "question", "temperature"), [(Stage.ROLL, Ask.AIM, 1), (Stage.FIRST_SELECTS, Ask.SELECT, 0.25)]
)
def test_it_aims_at_the_odds_that_it_learned_and_keeps_closer_to_its_best_elsewhere(stage, question, temperature):
    side = Side(open="", team="aquos BB-343", cores="CORE-1 CORE-3 FlamingFist CORE-22 MagicShield Helix")
    table = Table(side, side, stage)
    evaluator = evaluator_after_choosing(GAME, table, table.actions())
    scores, odds = (each[: evaluator.scored] for each in (evaluator.scores, evaluator.odds))
    assert table.asked[0] == question and np.ptp(scores) > 0.1
    assert odds == pytest.approx(np.exp((scores - scores.max()) / temperature), abs=0.002)


def test_a_card_that_must_wait_is_seen_to_stand_in_the_way_of_fury():
    """Titan Dragonoid costs 5, and Fierce Boost needs an empty hand. The Evo is the last card to be described."""

    def blocked(energy):
        table = Table(Side(hand="BB-89 BB-89 BB-270", energy=energy, open=""), Side(open=""), Stage.FIRST_ENERGIZES)
        return values_in(GAME, evaluator_after_choosing(GAME, table, table.actions()), "blocks_fury")

    in_hand = 0
    assert blocked(energy=3) == {in_hand: 2} and blocked(energy=4) == {}


@pytest.mark.parametrize(("hand", "weighed"), [("BB-13", 0), ("BB-13 BB-25", 3)])
def test_it_weighs_an_answer_to_a_card_only_if_it_can_negate_that(hand, weighed):
    table = Table(Side(hand="BB-16"), Side(hand=hand))
    table.choose("BB-16", "pass")
    assert table.asked == (Ask.PRIORITY, 1) and "BB-13" in table.options()
    assert evaluator_after_choosing(GAME, table, table.actions()).scored == weighed


@pytest.mark.parametrize("stage", [Stage.SELECTED_WINDOW, Stage.END_WINDOW])
@pytest.mark.parametrize(("hand", "weighed"), [("BB-93", 0), ("BB-93 BB-207", 3)])
def test_it_weighs_a_play_before_the_roll_or_at_the_end_only_with_a_card_that_lasts(stage, hand, weighed):
    """Fireball adds damage for one turn, and Dan Kouzo is a Hero."""
    table = Table(Side(hand=hand), Side(), stage)
    assert (table.asked, table.public.stage) == ((Ask.PRIORITY, 0), stage) and "BB-93" in table.options()
    assert evaluator_after_choosing(GAME, table, table.actions()).scored == weighed
