"""Narrowed targets, dice, and the steps that the shipped cards do not use."""

import pytest

from tests.simcore.bionicle.field import Field, Warrior, duel

HIT = 1


def used(effect, target="b", **others):
    field = duel(effect, **others)
    field.do("a", "ability", target)
    return field


@pytest.mark.parametrize(
    ("target", "names"),
    [
        ("all enemies bohrok", "ahead far"),
        ("all enemies rahi or far", "corner beside far"),
        ("all wounded enemies", "far"),
        ("all closed enemies", "corner"),
        ("all masked others", "beside"),
        ("all enemies with life 6 or more", "corner beside"),
        ("all others in line", "ahead far beside behind"),
        ("all others in row", "beside"),
        ("all others in column within 1", "ahead behind"),
        ("all others ahead", "ahead far"),
        ("all others behind", "behind"),
        ("all others on diagonal", "corner"),
        ("all others on own half", "beside behind"),
        ("all others in enemy front row", "ahead corner"),
        ("nearest enemy", "ahead"),
        ("nearest 2 enemies", "ahead corner"),
        ("weakest enemy", "far"),
        ("strongest enemy", "beside"),
        ("nearest enemy: self open, all enemies within 1 of target", "far corner"),
        ("all others in sight", "ahead corner beside behind"),
        ("all others in own middle row or in enemy middle row", "far behind"),
    ],
)
def test_narrowed_targets(target, names):
    others = {
        "ahead": Warrior("Mc1"),
        "far": Warrior("Mc2"),
        "corner": Warrior("Md1", life=6, kind="rahi"),
        "beside": Warrior("Ma1", life=7, strike=3, mask="", kind="rahi"),
        "behind": Warrior("Sc2"),
    }
    field = Field(a=Warrior("Sc1", effect=f"{target}: move +1"), **others)
    field.put("beside", "Sa1")
    field.wound("far", 1)
    field.close("corner")
    field.do("a", "ability")
    assert {name for name in others if field.stat(name, "move") == 2} == set(names.split())


def test_friend_or_self():
    assert duel("friend or self within 1: shield 1", c=Warrior("Sd1")).targets("a", "ability") == {"Sc1", "Sd1"}


def test_a_random_target_may_be_any_that_fits():
    def wounded(luck):
        field = Field(luck=luck, a=Warrior("Sc1", effect="random enemy: wound 1"), b=Warrior("Mc1"), c=Warrior("Ma2"))
        field.do("a", "ability")
        return field.life("b"), field.life("c")

    assert set(map(wounded, range(20))) == {(4, 5), (5, 4)}


@pytest.mark.parametrize(("amount", "wounds"), [("d6", range(1, 7)), ("2d3+1", range(3, 8)), ("d4-2", range(3))])
def test_dice_give_every_amount_of_their_range(amount, wounds):
    def dealt(luck):
        field = Field(luck=luck, a=Warrior("Sc1", effect=f"enemy: wound {amount}"), b=Warrior("Mc1", 20))
        field.do("a", "ability", "b")
        return 20 - field.life("b")

    assert set(map(dealt, range(60))) == set(wounds)


@pytest.mark.parametrize(("ending", "life"), [("", 1), (" up to 3", 2)])
def test_a_counted_amount(ending, life):
    friends = {"c": Warrior("Sb1"), "d": Warrior("Sd2"), "e": Warrior("Sa1")}
    assert used(f"enemy: wound 2 for each friend within 1{ending}", **friends).life("b") == life


@pytest.mark.parametrize(
    ("step", "start", "end"),
    [
        ("push 1", "Mc1", "Mc2"),
        ("push 9", "Mc1", "Mc3"),
        ("push 1", "Mb1", "Ma2"),
        ("push 3", "Md1", "Md1"),
        ("pull 9", "Mc2", "Mc1"),
        ("pull 1", "Ma1", "Sb1"),
        ("advance 2", "Ma2", "Sa1"),
        ("retreat 1", "Ma1", "Ma2"),
        ("push 1", "Ma1", "Ma1"),
    ],
)
def test_a_shove_goes_straight_and_stops_at_the_edge_or_a_warrior(step, start, end):
    field = Field(a=Warrior("Sc1", effect=f"enemy: {step}"), b=Warrior(start), wall=Warrior("Me2"))
    field.do("a", "ability", "b")
    assert field.where("b") == end


def test_a_wound_and_a_push():
    field = used("enemy within 1: wound 2, push 1")
    assert (field.life("b"), field.where("b")) == (3, "Mc2")


def test_the_far_one_of_a_file_is_pushed_first():
    field = used("all enemies: push 1", None, c=Warrior("Mc2"))
    assert (field.where("b"), field.where("c")) == ("Mc2", "Mc3")


@pytest.mark.parametrize(
    ("step", "lives"),
    [
        ("wound 1 each turn", [4, 4, 3, 3, 2]),
        ("poison 1, poison 1", [3, 3, 1, 1, 0]),
        ("poison 1 for 2 turns", [4, 4, 3, 3, 3]),
    ],
)
def test_poison_works_at_the_start_of_its_victim_s_turns_whatever_its_armour(step, lives):
    field, seen = used(f"enemy: {step}", b="always: armour +3", c=Warrior("Ma2")), []
    for _ in lives:
        field.end_turn()
        seen.append(field.life("b"))
    assert seen == lives


def test_a_cure_is_only_for_the_afflicted_and_ends_poison_and_harmful_traits():
    field = used("enemy: poison 1, rooted lasting", c=Warrior("Md1", effect="friend: cure"), d=Warrior("Ma1"))
    field.end_turn()
    assert field.targets("c", "ability") == {"Mc1"}
    field.do("c", "ability", "b")
    field.end_turn(4)
    assert field.life("b") == 4 and field.targets("b", "move")


@pytest.mark.parametrize(
    ("step", "lives"), [("shield 3", [5, 4, 2]), ("dodge", [5, 3, 1]), ("dodge, dodge", [5, 3, 1])]
)
def test_shields_and_dodges_are_used_up(step, lives):
    field, seen = used(f"self: {step}", None), []
    for _ in lives:
        field.end_turn()
        field.do("b", "strike", "a", HIT)
        seen.append(field.life("a"))
        field.end_turn()
    assert seen == lives


@pytest.mark.parametrize(("step", "life"), [("wound 3", 4), ("wound 3 piercing", 2), ("kill", 0)])
def test_steps_that_pass_armour(step, life):
    assert used(f"enemy: {step}", b="always: armour +2").life("b") == life


def test_attack_and_control_are_strikes():
    field = duel("enemy: attack", c=Warrior("Ma2", effect="when struck: attacker wound 1"))
    field.do("a", "ability", "c", HIT)
    assert (field.life("c"), field.life("a")) == (3, 4)
    field = duel("enemy: control", c=Warrior("Mb2"), d=Warrior("Md2", life=4))
    field.do("a", "ability", "b", HIT)
    assert [field.life(name) for name in "abcd"] == [5, 5, 5, 2]


def test_a_long_lock_and_a_long_change_run_out():
    field, seen = used("enemy: lock for 2 turns, strike -1 for 2 turns"), []
    for _ in range(5):
        field.end_turn()
        seen.append((field.is_closed("b"), field.stat("b", "strike")))
    assert seen == [(True, 1), (True, 1), (True, 1), (True, 2), (False, 2)]


def test_a_change_until_it_strikes_serves_for_that_strike():
    field = used("friend: strike +2 until it strikes", "c", c=Warrior("Sd1"))
    field.end_turn(4)
    field.do("c", "strike", "b", HIT)
    assert (field.life("b"), field.stat("c", "strike")) == (1, 2)


@pytest.mark.parametrize(
    ("until", "action"),
    [("moves", ("c", "move", "Se1")), ("is wounded", ("d", "ability", "c")), ("is healed", ("d", "power", "c"))],
)
def test_what_else_can_end_a_change(until, action):
    others = {"c": Warrior("Sd1"), "d": Warrior("Sa1", effect="friend: wound 1", mask="friend: heal 1")}
    field = used(f"friend: strike +2 until it {until}", "c", **others)
    field.wound("c", 1)
    assert field.stat("c", "strike") == 4
    field.do(*action)
    assert field.stat("c", "strike") == 2


def test_tokens_are_gained_up_to_a_limit_counted_and_spent():
    field = duel("each turn: gain 2 tokens up to 3; costs 3 tokens: enemy: close; always: strike +1 for each token")
    assert field.stat("a", "strike") == 4 and not field.targets("a", "ability")
    field.end_turn(2)
    assert field.stat("a", "strike") == 5
    field.do("a", "ability", "b")
    assert field.stat("a", "tokens") == 0


def test_tokens_mark_enemies_and_outlast_death():
    effect = "enemy: gain 2 tokens; then all enemies with 2 tokens: kill"
    field = used(effect, b="on death: attacker wound 1 for each token", c=Warrior("Ma1"))
    field.do("a", "ability")
    assert [field.life(name) for name in "abc"] == [3, 0, 5]


def test_a_doubled_strike_goes_by_the_printed_one():
    assert used("self: strike +1, strike x2", None).stat("a", "strike") == 5


def test_move_again_and_open_mask_give_back_what_was_used():
    field = duel("friend: move again, open mask", c=Warrior("Sa1", mask="self: armour +1"))
    field.do("c", "move", "Sa2")
    field.do("c", "power")
    assert not field.targets("c", "move") | field.targets("c", "power")
    field.do("a", "ability", "c")
    assert field.targets("c", "move") and field.targets("c", "power")


def test_reveal_turns_one_warrior_up():
    field = used("hidden enemy: reveal", "Ma3", c=Warrior("Ma3"))
    assert not field.is_face_down("c") and field.is_face_down("queens")


def test_gained_actions_come_at_once():
    assert used("self: gain 2 actions", None).public.points == 6 - 1 + 2


@pytest.mark.parametrize(
    ("effect", "target", "points"),
    [("self: gain 2 actions next turn", None, [1, 3]), ("enemy: lose 3 actions", "b", [1, 1])],
)
def test_actions_for_a_later_turn_change_its_roll_but_leave_one(effect, target, points):
    field, seen = Field({"action_die": 1}, a=Warrior("Sc1", effect=effect), b=Warrior("Mc1")), []
    field.do("a", "ability", target)
    for _ in points:
        field.do(None, "end")
        seen.append(field.public.points)
    assert seen == points


def theft(step, own_mask=None, **rules):
    field = Field(
        rules,
        a=Warrior("Sc1", effect=f"enemy within 1: {step}", mask=own_mask),
        b=Warrior("Mc1", mask="always: strike +3; once per game: self: armour +1"),
        bare=Warrior("Md1", effect="self: recover mask"),
    )
    assert field.targets("a", "ability") == {"Mc1"}
    field.do("a", "ability", "b")
    assert not field.has_mask("b") and field.stat("b", "strike") == 2
    return field


def test_a_stolen_mask_works_for_a_bare_thief():
    field = theft("steal mask")
    assert field.stat("a", "strike") == 5 and field.targets("a", "power") and not field.dropped_masks()


@pytest.mark.parametrize(
    ("step", "dropped"), [("steal mask", {"b": "Sc1"}), ("drop mask", {"b": "Mc1"}), ("destroy mask", {})]
)
def test_where_a_mask_that_is_not_worn_goes(step, dropped):
    field = theft(step, own_mask="always: move +1")
    assert field.dropped_masks() == dropped and field.stat("a", "strike") == 2
    field.end_turn()
    field.do("bare", "ability")
    assert field.stat("bare", "strike") == (5 if dropped else 2)


@pytest.mark.parametrize(
    ("reading", "walker", "worn"), [("lost", "c", False), ("regained", "c", True), ("regained", "r", False)]
)
def test_dropped_masks_are_regained_only_by_their_own_kind(reading, walker, worn):
    field = Field(
        {"dropped_masks": reading},
        a=Warrior("Sc1"),
        b=Warrior("Mc1", mask="always: strike +3"),
        c=Warrior("Mb1"),
        r=Warrior("Md1", kind="rahi"),
    )
    field.doom("b")
    field.do("a", "strike", "b")
    field.end_turn()
    field.do(walker, "move", "Mc1")
    assert (field.has_mask(walker), field.stat(walker, "strike"), bool(field.dropped_masks())) == (
        worn,
        2 + 3 * worn,
        not worn,
    )


def summoner(effect, copies, **others):
    return duel(effect, deck=[("imp", Warrior("Sa1", life=3, effect="always: armour +1"), copies)], **others)


def test_a_summoned_warrior_comes_closed_and_acts_in_the_next_turn():
    field = summoner("empty cell within 1: summon imp", 1)
    field.do("a", "ability", "Sb1")
    assert field.summoned() == {"Sb1"} and not field.targets("summoned", "strike")
    field.end_turn(2)
    assert field.targets("summoned", "strike") == {"Mc1"}


@pytest.mark.parametrize(("copies", "summoned"), [(1, 1), (3, 3), (30, 14)])
def test_summons_end_with_the_deck_or_with_sixteen_warriors(copies, summoned):
    field = summoner("free: empty cell: summon imp, self open", copies)
    while cells := field.targets("a", "ability"):
        field.do("a", "ability", max(cells))
    assert len(field.summoned()) == summoned


def test_a_trigger_summons_to_the_nearest_cell_on_its_own_side():
    field = summoner("on death: summon imp, open", 1, c=Warrior("Sa2"))
    field.doom("a")
    field.end_turn()
    field.do("b", "strike", "a")
    assert field.summoned() == {"Sc1"}
