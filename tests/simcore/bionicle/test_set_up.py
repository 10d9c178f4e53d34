"""K2 and K3: set-up, the back rows, and the course of a turn."""

from collections import Counter

import pytest
from scipy.stats import binomtest, chisquare

from simcore.games.bionicle.records.board import MAKUTA, SPIRIT
from tests.simcore.bionicle.field import Field, Warrior


def two_warriors(rules=None, luck=0, **spirit):
    return Field(rules, luck, a=Warrior("Sc1", **spirit), b=Warrior("Mc1"))


def test_k2_1_the_dice_give_each_side_the_first_move_half_the_time():
    firsts = Counter(int(two_warriors({"first": "dice"}, luck).status.first) for luck in range(600))
    assert set(firsts) == {SPIRIT, MAKUTA}
    # Giving ties to one side would make it 7 in 12.
    assert binomtest(firsts[SPIRIT], 600).pvalue > 0.01


@pytest.mark.parametrize(("first", "side"), [("spirit", SPIRIT), ("makuta", MAKUTA)])
def test_the_first_option_fixes_who_begins(first, side):
    assert {int(two_warriors({"first": first}, luck).status.to_move) for luck in range(10)} == {side}


def test_k2_4_each_side_places_on_its_own_free_cells():
    field = Field(a=Warrior(None, kind="matoran"), fixed=Warrior("Sa1"), b=Warrior(None, kind="bohrok"))
    half = {f"{column}{row}" for column in "abcde" for row in "123"}
    assert field.targets("a", "place") == {f"S{name}" for name in half - {"a1", "e3"}}
    field.do("a", "place", "Sb2")
    assert field.targets("b", "place") == {f"M{name}" for name in half - {"e3"}}


def test_k2_4_makuta_places_without_seeing_spirit():
    views = set()
    for at in ("Sa1", "Sc3"):
        field = Field(a=Warrior(None, kind="matoran"), b=Warrior(None, kind="bohrok"))
        field.do("a", "place", at)
        views.add(field.public.tobytes() + field.state.private[MAKUTA].tobytes() + field.tables.tobytes())
    assert len(views) == 1


def test_k2_5_only_the_back_rows_stay_face_down():
    field = Field(**{at: Warrior(at) for at in ("Sa1", "Sa2", "Sa3", "Ma1", "Ma2", "Ma3")})
    assert {name for name in field.numbers if field.is_face_down(name)} == {"Sa3", "Ma3", "toa", "queens"}


@pytest.mark.parametrize(
    ("card", "action"),
    [
        ({}, ("move", "Mc1")),
        ({"effect": "empty cell within 3: jump"}, ("ability", "Ma2")),
        ({"effect": "enemy within 1: swap"}, ("ability", "Mb1")),
    ],
)
def test_k2_5_coming_to_stand_on_the_enemy_half_by_any_means_turns_its_back_row_up(card, action):
    field = Field(a=Warrior("Sc1", **card), b=Warrior("Mb1"))
    field.do("a", *action)
    assert not field.is_face_down("queens")
    assert field.is_face_down("toa") == (field.where("b") == "Mb1")


def test_k2_5_a_revived_warrior_that_stands_across_the_line_turns_the_back_row_up():
    field = Field(a=Warrior("Sc1", effect="fallen friend: revive 1"), dead=Warrior("Sa1", 1), b=Warrior("Ma1"))
    field.end_turn()
    field.do("b", "strike", "dead", block_die=1)
    field.end_turn()
    field.do("a", "ability", "dead")
    field.do("dead", "return", "Mc1")
    assert not field.is_face_down("queens")


def test_k2_5_passing_through_the_enemy_half_turns_nothing_up():
    field = Field(a=Warrior("Sa1", move=4), wall=Warrior("Sb1"), wall2=Warrior("Sa2"), b=Warrior("Me1"))
    field.do("a", "move", "Sc1")
    assert field.is_face_down("queens")


def test_k2_5_the_back_row_stays_up_after_the_intruder_leaves():
    field = Field(a=Warrior("Sa1", mask="empty cell within 1: jump"), b=Warrior("Me1"))
    field.do("a", "move", "Ma1")
    field.do("a", "power", "Sa1")
    assert not field.is_face_down("queens")


def test_k2_5_both_back_rows_turn_up_when_the_queens_die():
    queens = Warrior("Mc1", 1, kind="queens")
    field = Field({"victory": "last-standing"}, a=Warrior("Sc1"), queens=queens, b=Warrior("Ma1"), c=Warrior("Ma3"))
    field.do("a", "strike", "queens", block_die=1)
    assert not field.is_face_down("toa") and not field.is_face_down("c")


def test_k2_5_both_back_rows_turn_up_when_a_side_has_no_face_up_warrior():
    field = Field(a=Warrior("Sc1"), b=Warrior("Mc1", 1))
    field.do("a", "strike", "b", block_die=1)
    assert not field.is_face_down("toa") and not field.is_face_down("queens")
    assert not Field(a=Warrior("Sc1")).is_face_down("toa")


def test_k2_6_the_opponent_sees_which_back_cells_are_taken_but_not_by_what():
    first, second = (
        Field(a=Warrior("Sc1"), b=Warrior("Mc1"), c=Warrior(c_at, 9), queens=Warrior(queens_at, kind="queens"))
        for c_at, queens_at in (("Ma3", "Mb3"), ("Mb3", "Ma3"))
    )
    assert first.public.tobytes() == second.public.tobytes()
    assert first.state.private[SPIRIT].tobytes() == second.state.private[SPIRIT].tobytes()
    assert first.seen_by(MAKUTA) == {"Ma3": "c", "Mb3": "queens"}


def test_k2_6_a_face_down_warrior_cannot_act_be_reached_or_use_a_passive():
    hidden = Warrior("Sc3", effect="always: strike +1; self: armour +1", mask="self: block +1")
    field = Field(hidden=hidden, a=Warrior("Sc2", effect="other: wound 1"), b=Warrior("Ma1"))
    assert not any(name == "hidden" for name, _, _ in field.legal())
    assert field.targets("a", "ability") == {"Ma1"}
    assert field.stat("hidden", "strike") == 2
    field.end_turn()
    field.do("b", "move", "Sa1")
    assert field.stat("hidden", "strike") == 3


def test_k2_6_no_strike_reaches_a_face_down_warrior():
    field = Field(a=Warrior("Sc1"), b=Warrior("Ma1"))
    field.put("a", "Me2")
    assert field.is_face_down("queens") and not field.targets("a", "strike")


@pytest.mark.parametrize("action", [("move", "Sc2"), ("ability", "Ma1"), ("power", "Sc3")])
def test_with_back_row_acts_a_face_down_warrior_acts_and_so_turns_up_alone(action):
    hidden = Warrior("Sc3", effect="other: wound 1", mask="self: block +1")
    field = Field({"back_row": "acts"}, hidden=hidden, a=Warrior("Sa1"), b=Warrior("Ma1"))
    assert field.targets("hidden", "ability") == {"Sa1", "Ma1"}
    field.do("hidden", *action)
    assert not field.is_face_down("hidden") and field.is_face_down("toa")


def test_k3_1_a_side_s_warriors_and_masks_open_when_its_turn_starts():
    field = two_warriors(mask="self: armour +1")
    field.do("a", "power")
    field.do("a", "strike", "b")
    field.end_turn(2)
    assert field.targets("a", "strike") and field.targets("a", "power")


@pytest.mark.parametrize("faces", [6, 3, 10])
def test_k3_2_the_action_points_are_one_fair_die(faces):
    field, rolls = two_warriors({"action_die": faces, "turn_limit": 1000, "quiet_limit": 1000}), Counter()
    for _ in range(600):
        field.do(None, "end")
        rolls[int(field.public.points)] += 1
    assert sorted(rolls) == list(range(1, faces + 1))
    assert chisquare(list(rolls.values())).pvalue > 0.001


@pytest.mark.parametrize("action", [("move", "Sa1"), ("strike", "b"), ("ability", "b"), ("power", "a")])
def test_k3_3_each_action_costs_one_point(action):
    field = two_warriors(move=3, effect="enemy: wound 1", mask="self: armour +1")
    field.do("a", *action)
    assert (field.public.points, field.status.turn) == (5, 1)


def test_k3_4_the_turn_ends_with_the_last_point():
    field = two_warriors()
    field.public.points = 1
    field.do("a", "move", "Sb1")
    assert (field.status.to_move, field.status.turn) == (MAKUTA, 2)


def test_k3_4_points_left_are_lost():
    field = two_warriors({"action_die": 1})
    for _ in range(2):
        field.do(None, "end")
    assert (field.status.to_move, field.public.points) == (SPIRIT, 1)


def test_k3_5_there_is_one_action_for_each_warrior_and_target_and_one_to_end_the_turn():
    card = Warrior("Sa1", effect="enemy within 2: wound 1", mask="self: armour +1")
    field = Field(a=card, b=Warrior("Ma1"), c=Warrior("Mb1"), d=Warrior("Mc2"), far=Warrior("Md1"))
    assert field.legal_actions().count == 9
    assert set(field.legal()) == {
        (None, "end", None),
        *(("a", "move", at) for at in ("Sb1", "Sa2")),
        *(("a", "strike", at) for at in ("Ma1", "Mb1")),
        *(("a", "ability", at) for at in ("Ma1", "Mb1", "Mc2")),
        ("a", "power", "Sa1"),
    }
