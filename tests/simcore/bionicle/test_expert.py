"""What the expert is told while it sets its squad up, and of where a warrior would end up."""

import numpy as np
import pytest

from simcore.games.bionicle.expert.features import Rank, Relation
from tests.simcore.bionicle.field import GAME, REVIVE, Field, Warrior
from tests.simcore.learned.thoughts import evaluator_after_choosing, values_in


def told_of(field, *action):
    """Gives the values of any group of features, for that action."""
    actions = field.legal_actions()
    actions.count = 1 + list(field.legal()).index(action)
    evaluator = evaluator_after_choosing(GAME, field, actions)
    return lambda group: values_in(GAME, evaluator, group)


def half_placed(columns="abcde"):
    """Only `newcomer` and a Matoran after it still need a cell."""
    a, b, _, d, _ = (f"S{column}" for column in columns)
    return Field(
        toa=Warrior(f"{b}1", life=8, strike=4, kind="toa"),
        turaga=Warrior(f"{a}2", life=4, strike=1, effect=REVIVE, kind="turaga"),
        archer=Warrior(f"{b}3", life=3, strike=1, effect="enemy within 2: wound 3"),
        guard=Warrior(f"{d}1", life=6),
        newcomer=Warrior(None, life=5, strike=2, kind="matoran"),
        last=Warrior(None, life=7, strike=1, kind="matoran"),
    )


def test_a_cell_is_described_by_the_friends_around_it():
    told = told_of(half_placed(), "newcomer", "place", "Sb2")
    assert told("card_life") == {Relation.AHEAD: 8, Relation.BESIDE: 4, Relation.BEHIND: 3}
    assert told("card_shot") == {Relation.BEHIND: 3} and told("card_rank")[Relation.BESIDE] == 1 + Rank.REVIVER
    assert told("cover") == {0: 8} and told("covered_force") == {0: 3} and told("placed_in_row") == {0: 1}


def test_a_newcomer_is_compared_with_those_that_still_wait():
    told = told_of(half_placed(), "newcomer", "place", "Se3")
    assert told("waiting_with_more_life") == {0: 1} and told("waiting_with_more_force") == told("card_life") == {}


def scores_by_cell(field):
    evaluator = evaluator_after_choosing(GAME, field, field.legal_actions())
    return {cell: float(evaluator.scores[index]) for index, (_, _, cell) in enumerate(field.legal())}


def test_a_formation_and_its_mirror_image_are_scored_alike():
    scores, mirrored = scores_by_cell(half_placed()), scores_by_cell(half_placed("edcba"))
    mirror = str.maketrans("abcde", "edcba")
    differing = [cell for cell in scores if scores[cell] != mirrored[cell.translate(mirror)]]
    # The cell that `default` would take is marked, and it picks between equal cells by chance.
    assert len(differing) <= 2 and len(set(scores.values())) > 5


def test_it_places_at_the_odds_that_it_learned():
    field = half_placed()
    evaluator = evaluator_after_choosing(GAME, field, field.legal_actions())
    scores, odds = (each[: evaluator.scored] for each in (evaluator.scores, evaluator.odds))
    assert np.ptp(scores) > 0.1 and odds == pytest.approx(np.exp(scores - scores.max()), abs=0.002)


@pytest.mark.parametrize(("cell", "in_range", "kills"), [("Sc1", {0: 1}, {0: 1}), ("Sb2", {}, {})])
def test_a_move_is_described_by_the_shot_that_it_allows(cell, in_range, kills):
    archer = Warrior("Sc2", strike=1, effect="enemy within 2: wound 3")
    told = told_of(Field(archer=archer, prey=Warrior("Mc2", life=3)), "archer", "move", cell)
    assert (told("enemies_in_range"), told("kills_from_there"), told("strike_from_there")) == (in_range, kills, {})


def test_a_swap_is_described_by_what_it_does_for_both_warriors():
    helper, brute = Warrior("Sc1", effect="friend within 1: swap"), Warrior("Sc2", life=3, strike=4)
    told = told_of(
        Field(helper=helper, brute=brute, enemy=Warrior("Mc1", strike=3, move=0)), "helper", "ability", "Sc2"
    )
    retreat = 1
    assert told("advance") == {retreat: 1} and told("partner_strike") and told("partner_peril")


@pytest.mark.parametrize(
    ("life", "effect", "victims"), [(3, None, {0: 1}), (4, None, {}), (3, "always: armour +1", {})]
)
def test_a_target_is_described_by_the_friends_that_one_blow_of_its_would_kill(life, effect, victims):
    field = Field(striker=Warrior("Sc1"), friend=Warrior("Sb1", life, effect=effect), enemy=Warrior("Mc1", strike=3))
    told = told_of(field, "striker", "strike", "Mc1")
    assert told("target_reaches") == {0: 2} and told("target_could_kill") == victims
