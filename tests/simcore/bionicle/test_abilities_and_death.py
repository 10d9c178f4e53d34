"""K6 and K7."""

import pytest

from tests.simcore.bionicle.field import REVIVE, Field, Warrior, cell


def armed():
    return Field(a=Warrior("Sc1", effect="enemy: wound 1", mask="enemy: wound 2"), b=Warrior("Mc1", 9))


def test_k6_1_and_k6_2_an_ability_closes_the_warrior_which_can_then_use_only_its_mask():
    field = armed()
    field.do("a", "ability", "b")
    assert set(field.legal()) == {(None, "end", None), ("a", "power", "Mc1")}


def test_k6_1_and_k6_4_a_power_closes_the_mask_and_not_the_warrior():
    field = armed()
    field.do("a", "power", "b")
    assert {verb for _, verb, _ in field.legal()} == {"end", "move", "strike", "ability"}


def test_k6_2_and_k6_3_a_warrior_closed_in_its_turn_cannot_block_in_the_opponent_s():
    field = armed()
    field.do("a", "ability", "b")
    field.end_turn()
    field.do("b", "strike", "a", block_die=6)
    assert field.life("a") == 3


def test_k6_4_nothing_is_used_in_the_enemy_s_turn():
    field = armed()
    field.end_turn()
    assert {name for name, _, _ in field.legal()} == {None, "b"}


@pytest.mark.parametrize(("verb", "life"), [("ability", 8), ("power", 7)])
def test_k6_4_no_roll_blocks_an_ability_or_a_power(verb, life):
    field = armed()
    field.do("a", verb, "b", block_die=6)
    assert field.life("b") == life


@pytest.mark.parametrize(("effect", "target"), [("self: strike +2", "a"), ("enemy: strike +2", "b")])
def test_k6_5_a_boost_lasts_until_its_owner_s_next_turn_starts(effect, target):
    field = Field(a=Warrior("Sc1", mask=effect), b=Warrior("Mc1"))
    field.do("a", "power", target)
    field.end_turn()
    assert field.stat(target, "strike") == 4
    field.end_turn()
    assert field.stat(target, "strike") == 2


def test_k6_5_closing_an_enemy_stops_its_block_but_costs_it_no_turn():
    field = Field(a=Warrior("Sc1", mask="enemy: close"), b=Warrior("Mc1"))
    field.do("a", "power", "b")
    field.do("a", "strike", "b", block_die=6)
    field.end_turn()
    assert field.life("b") == 3 and field.targets("b", "strike")


@pytest.mark.parametrize(("life", "left"), [(4, 1), (3, 0), (2, 0)])
def test_k7_1_wounds_add_up_and_kill_on_reaching_the_life(life, left):
    field = Field(a=Warrior("Sc1", effect="enemy: wound 2", mask="enemy: wound 1"), b=Warrior("Mc1", life))
    field.do("a", "power", "b")
    field.end_turn(2)
    field.do("a", "ability", "b")
    assert field.life("b") == left and (field.where("b") is None) == (left == 0)


def test_k7_2_the_mask_stays_on_the_cell_and_does_nothing():
    victim = Warrior("Mc1", 1, mask="always: strike +3; self: armour +1")
    field = Field(a=Warrior("Sc1", effect="enemy: wound 1"), c=Warrior("Sb1", move=2), b=victim)
    field.do("a", "ability", "b")
    field.do("c", "move", "Mc1")
    assert field.public.mask_dropped_at[field.numbers["b"]] == cell("Mc1")
    assert field.stat("c", "strike") == 2 and not field.targets("c", "power")


def with_a_fallen_friend(rules=None, effect=REVIVE, **others):
    fallen = Warrior("Se1", 6, effect="always: block +1", mask="always: strike +1; self: strike +2 lasting")
    turaga = Warrior("Sa2", effect=effect, kind="turaga", mask="self: open")
    field = Field(rules, turaga=turaga, fallen=fallen, b=Warrior("Me1", effect="enemy: wound 9"), **others)
    field.do("fallen", "power")
    slay(field, "fallen")
    return field


def slay(field, name):
    field.end_turn()
    field.do("b", "ability", name)
    field.end_turn()


def revive(field, name, at, by="turaga"):
    field.do(by, "ability", name)
    field.do(name, "return", at)


def test_k7_3_a_friend_returns_next_to_the_turaga_closed_and_without_its_mask_or_boosts():
    field = with_a_fallen_friend({"reach": "front"}, neighbour=Warrior("Sb2"))
    field.do("turaga", "ability", "fallen")
    assert set(field.legal()) == {("fallen", "return", at) for at in ("Sa1", "Sb1", "Sa3", "Sb3")}
    field.do("fallen", "return", "Sb1")
    assert (field.where("fallen"), field.life("fallen"), field.public.points) == ("Sb1", 2, 5)
    assert field.is_closed("fallen") and field.is_closed("turaga")
    assert (field.stat("fallen", "strike"), field.stat("fallen", "block")) == (2, 1)
    field.end_turn(2)
    assert not field.targets("fallen", "power")


def test_k7_3_a_revival_with_the_last_point_is_finished_before_the_turn_ends():
    field = with_a_fallen_friend()
    field.public.points = 1
    revive(field, "fallen", "Sb1")
    assert field.where("fallen") == "Sb1" and field.status.turn == 4


def test_k7_3_nobody_returns_with_more_than_its_life():
    field = with_a_fallen_friend(effect="fallen friend: revive 50")
    revive(field, "fallen", "Sb1")
    assert field.life("fallen") == 6


def test_k7_3_a_revival_needs_an_empty_cell():
    field = with_a_fallen_friend(**{at: Warrior(at) for at in ("Sa1", "Sb1", "Sb2", "Sa3", "Sb3")})
    assert not field.targets("turaga", "ability")


def test_k7_3_no_enemy_is_revived():
    field = Field(a=Warrior("Sc1"), turaga=Warrior("Sa1", effect=REVIVE), b=Warrior("Mc1", 1))
    field.do("a", "strike", "b", block_die=1)
    assert not field.targets("turaga", "ability")


@pytest.mark.parametrize(("revivals", "expected"), [(0, 0), (2, 2), ("unlimited", 5)])
def test_revivals_are_counted_for_each_turaga(revivals, expected):
    field, done = with_a_fallen_friend({"revivals": revivals}), 0
    while done < 5 and field.targets("turaga", "ability"):
        revive(field, "fallen", "Sb1")
        slay(field, "fallen")
        done += 1
    assert done == expected


def test_dying_does_not_restore_a_turaga_s_revivals():
    field = with_a_fallen_friend({"revivals": 1}, other=Warrior("Sc2", effect=REVIVE))
    revive(field, "fallen", "Sb1")
    slay(field, "turaga")
    revive(field, "turaga", "Sd2", by="other")
    slay(field, "fallen")
    assert not field.targets("turaga", "ability")
