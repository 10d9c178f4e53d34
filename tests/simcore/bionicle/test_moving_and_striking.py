"""K4 and K5."""

import pytest

from tests.simcore.bionicle.field import Field, Warrior


def cells(names):
    return set(names.split())


def alone(at, rules=None, **card):
    return Field(rules, a=Warrior(at, **card), far=Warrior("Me2"))


def duel(rules=None, **defender):
    return Field(rules, a=Warrior("Sc1", strike=3), b=Warrior("Mc1", life=9, **defender))


@pytest.mark.parametrize(
    ("movement", "at", "move", "expected"),
    [
        ("cross", "Sc1", 0, ""),
        ("cross", "Sc1", 1, "Sb1 Sd1 Sc2 Mc1"),
        ("cross", "Sa1", 2, "Sb1 Sc1 Sa2 Sb2 Sa3 Ma1 Mb1 Ma2"),
        ("cross", "Se1", 1, "Sd1 Se2 Me1"),
        ("around", "Sa1", 1, "Sb1 Sa2 Sb2 Ma1 Mb1"),
        ("forward", "Sc2", 3, "Sc1 Mc1 Mc2"),
        ("forward", "Sc2", 999, "Sc1 Mc1 Mc2 Mc3"),
    ],
)
def test_k4_1_and_k4_2_a_warrior_steps_up_to_its_move_value(movement, at, move, expected):
    assert alone(at, {"movement": movement}, move=move).targets("a", "move") == cells(expected)


def test_k4_2_forward_for_makuta_is_toward_spirit():
    field = Field({"movement": "forward", "first": "makuta"}, a=Warrior("Sa1"), b=Warrior("Mc1", move=2))
    assert field.targets("b", "move") == cells("Sc1 Sc2")


def test_k4_1_a_long_move_follows_a_winding_path():
    walls = {at: Warrior(at, move=0) for at in ("Sa1", "Sb1", "Sc1", "Sd1")}
    assert "Ma1" in Field(a=Warrior("Sa2", move=10), b=Warrior("Mc2"), **walls).targets("a", "move")
    assert "Ma1" not in Field(a=Warrior("Sa2", move=9), b=Warrior("Mc2"), **walls).targets("a", "move")


def test_k4_1_moving_does_not_close():
    field = alone("Sc1")
    field.do("a", "move", "Sb1")
    assert field.where("a") == "Sb1" and not field.is_closed("a")


def test_k4_3_warriors_of_both_sides_block_even_face_down():
    field = Field(a=Warrior("Sa2", move=3), friend=Warrior("Sb2"), hidden=Warrior("Sa3"), b=Warrior("Ma1"))
    field.put("b", "Sb1")
    assert field.targets("a", "move") == cells("Sa1 Ma1 Ma2 Mb1")


def test_k4_3_a_dropped_mask_does_not_block():
    field = Field(a=Warrior("Sc1"), c=Warrior("Sb1", move=2), b=Warrior("Mc1", 1, mask=""), far=Warrior("Me2"))
    field.do("a", "strike", "b", block_die=1)
    assert "Mc1" in field.targets("c", "move")


def test_k4_4_a_warrior_moves_once_a_turn_and_may_act_later():
    field = Field(a=Warrior("Sc2"), c=Warrior("Sa1"), b=Warrior("Mc1"))
    field.do("a", "move", "Sc1")
    field.do("c", "move", "Sb1")
    assert not field.targets("a", "move") and field.targets("a", "strike") == {"Mc1"}
    field.end_turn(2)
    assert field.targets("a", "move")


@pytest.mark.parametrize("closed_moves", ["false", "true"])
def test_k4_5_a_closed_warrior_moves_only_by_the_option(closed_moves):
    field = duel({"closed_moves": closed_moves})
    field.do("a", "strike", "b")
    assert bool(field.targets("a", "move")) == (closed_moves == "true")


def test_closed_moves_gives_no_second_move():
    field = duel({"closed_moves": "true"})
    field.do("a", "move", "Sb1")
    field.do("a", "strike", "b")
    assert not field.targets("a", "move")


def test_k4_5_a_warrior_that_has_only_used_its_mask_can_move():
    field = alone("Sc1", mask="self: armour +1")
    field.do("a", "power")
    field.do("a", "move", "Sb1")
    assert not field.targets("a", "power")


@pytest.mark.parametrize("block_die", [1, 6])
def test_k5_1_a_striker_is_closed_hit_or_miss_and_cannot_strike_again(block_die):
    field = duel()
    field.do("a", "strike", "b", block_die)
    assert field.is_closed("a") and not field.targets("a", "strike")


@pytest.mark.parametrize(
    ("reach", "expected"),
    [("around", "Sb1 Sc1 Sd1 Mb1 Md1 Mb2 Mc2 Md2"), ("cross", "Sc1 Mb1 Md1 Mc2"), ("front", "Mc2")],
)
def test_k5_2_reach(reach, expected):
    starts = {"Ma2": "Sb1", "Me2": "Sc1", "Me1": "Sd1"}
    enemies = {at: Warrior(at) for at in ("Mb1", "Md1", "Mb2", "Mc2", "Md2", "Ma1", *starts)}
    field = Field({"reach": reach}, a=Warrior("Sa1"), **enemies)
    field.put("a", "Mc1")
    for name, at in starts.items():
        field.put(name, at)
    assert field.targets("a", "strike") == cells(expected)


def test_k5_2_a_strike_reaches_no_friend_and_not_around_the_edge():
    field = Field(a=Warrior("Se1"), friend=Warrior("Sd1"), b=Warrior("Ma1"), c=Warrior("Ma2"))
    assert not field.targets("a", "strike")


@pytest.mark.parametrize(("block_die", "life"), [(1, 6), (2, 6), (3, 6), (4, 9), (5, 9), (6, 9)])
def test_k5_3_an_open_defender_blocks_on_4_to_6_and_stays_open(block_die, life):
    field = duel()
    field.do("a", "strike", "b", block_die)
    assert field.life("b") == life and not field.is_closed("b")


@pytest.mark.parametrize(("block_from", "block_die", "life"), [(2, 1, 6), (2, 2, 9), (6, 5, 6), (6, 6, 9), (7, 6, 6)])
def test_block_from_moves_the_line(block_from, block_die, life):
    field = duel({"block_from": block_from})
    field.do("a", "strike", "b", block_die)
    assert field.life("b") == life


def test_k5_4_a_closed_defender_does_not_roll():
    field = duel(effect="always: block +5")
    field.close("b")
    dice = field.state.hidden.dice.tobytes()
    field.do("a", "strike", "b")
    assert field.life("b") == 6 and field.state.hidden.dice.tobytes() == dice
