"""Actions that go on: repeats, `then`, and steps that ask whether the one before worked."""

import pytest

from tests.simcore.bionicle.field import Warrior, duel

HIT, BLOCKED = 1, 6


@pytest.mark.parametrize(
    ("effect", "again"), [("3 times: enemy: wound 1", {"Mc1", "Ma1"}), ("up to 3 enemies: wound 1", {"Ma1"})]
)
def test_a_repeat_is_free_and_may_need_another_target(effect, again):
    field = duel(effect, c=Warrior("Ma1"))
    field.do("a", "ability", "b")
    assert field.targets("a", "ability") == again
    while targets := field.targets("a", "ability"):
        field.do("a", "ability", min(targets))
    assert (field.life("b"), field.life("c"), field.public.points) == (4, 5 - len(again), 5)


def test_any_other_action_gives_up_the_follow_up():
    field = duel("3 times: enemy: wound 1", c=Warrior("Sa1"))
    field.do("a", "ability", "b")
    field.do("c", "move", "Sa2")
    assert not field.targets("a", "ability")


def test_with_no_point_left_the_turn_waits_only_for_the_follow_up():
    field = duel("enemy: wound 1; then friend: strike +1", c=Warrior("Sd1"))
    field.public.points = 1
    field.do("a", "ability", "b")
    assert set(field.legal()) == {(None, "end", None), ("a", "ability", "Sd1")}
    field.do("a", "ability", "c")
    assert (field.status.turn, field.stat("c", "strike")) == (2, 3)


@pytest.mark.parametrize(("effect", "cells"), [(None, {"Sa1", "Sb1", "Sd1", "Se1"}), ("always: steadfast", set())])
def test_a_warrior_is_chosen_and_then_carried(effect, cells):
    field = duel("enemy within 1: choose; then empty cell in row: carry, victim wound 1", effect)
    field.do("a", "ability", "b")
    assert field.targets("a", "ability") == cells
    if cells:
        field.do("a", "ability", "Se1")
        assert (field.where("b"), field.life("b")) == ("Se1", 4)


@pytest.mark.parametrize(("die", "goes_on"), [(3, False), (4, True)])
def test_a_failed_roll_leads_to_nothing(die, goes_on):
    field = duel("if roll 4+: enemy: close; then victim: wound 1")
    field.do("a", "ability", "b", die)
    assert bool(field.targets("a", "ability")) == goes_on


@pytest.mark.parametrize(("die", "is_closed", "life"), [(HIT, True, 5), (BLOCKED, False, 4)])
def test_that_is_the_last_step_with_no_such_condition(die, is_closed, life):
    field = duel("enemy: wound 1 blockable, close if that works, self wound 1 if that fails")
    field.do("a", "ability", "b", die)
    assert (field.is_closed("b"), field.life("a")) == (is_closed, life)


def test_each_target_goes_by_its_own_outcome():
    field = duel("all enemies: push 1, wound 2 if that fails", c=Warrior("Ma1"))
    field.do("a", "ability")
    assert (field.life("b"), field.life("c")) == (5, 3)
