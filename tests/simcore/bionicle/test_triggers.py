"""Triggers, their order and their chains, and the limits and conditions of a clause."""

import pytest

from simcore.contract.status import Outcome
from simcore.games.bionicle.records.state import Ending
from tests.simcore.bionicle.field import REVIVE, Field, Warrior, duel

HIT, BLOCKED = 1, 6
MARK = "self: move +1 lasting"
"""A step that shows how often a trigger has worked."""


def times(field, name):
    return field.stat(name, "move") - 1


@pytest.mark.parametrize(
    ("trigger", "owner", "on_a_hit", "on_a_block"),
    [
        ("when struck", "b", 1, 0),
        ("when attacked", "b", 1, 1),
        ("when wounded", "b", 1, 0),
        ("on block", "b", 0, 1),
        ("on strike", "a", 1, 1),
        ("on hit", "a", 1, 0),
        ("on wound", "a", 1, 0),
        ("on wound", "b", 0, 0),
        ("when struck", "a", 0, 0),
        ("on hit", "b", 0, 0),
        ("on kill", "a", 0, 0),
    ],
)
def test_what_a_strike_sets_off(trigger, owner, on_a_hit, on_a_block):
    for die, expected in ((HIT, on_a_hit), (BLOCKED, on_a_block)):
        field = duel(**{owner: f"{trigger}: {MARK}"})
        field.do("a", "strike", "b", die)
        assert times(field, owner) == expected


@pytest.mark.parametrize(("trigger", "expected"), [("on hit", 1), ("on wound", 0)])
def test_a_strike_that_armour_stops_hits_but_does_not_wound(trigger, expected):
    field = duel(f"{trigger}: {MARK}", "always: armour +2")
    field.do("a", "strike", "b", HIT)
    assert times(field, "a") == expected


@pytest.mark.parametrize("source", ["effect", "mask"])
def test_when_struck_wounds_the_attacker_for_no_point_even_while_closed(source):
    field = Field(a=Warrior("Sc1"), b=Warrior("Mc1", **{source: "when struck: attacker wound 1"}))
    field.close("b")
    field.do("a", "strike", "b")
    assert (field.life("a"), field.life("b"), field.public.points) == (4, 3, 5)


def test_an_effect_s_wound_is_no_strike():
    field = duel("enemy: wound 1", f"when struck: {MARK}; when wounded: attacker wound 2")
    field.do("a", "ability", "b")
    assert (times(field, "b"), field.life("a")) == (0, 3)


def test_when_healed_needs_a_wound_to_be_healed():
    field = duel("self: heal 1, open, move +0", c=Warrior("Sa1", effect=f"when friend is healed: {MARK}"))
    field.wound("a", 1)
    for _ in range(2):
        field.do("a", "ability")
    assert times(field, "c") == 1


def test_on_death_works_from_where_the_warrior_fell():
    field = duel(b="on death: all enemies within 1: wound 3", near=Warrior("Sb1"), far=Warrior("Sc2"))
    field.doom("b")
    field.do("a", "strike", "b")
    assert [field.life(name) for name in ("a", "near", "far")] == [2, 2, 5]


def test_on_kill_and_on_revival():
    field = duel(
        f"on revival: {MARK}", "on kill: self open", t=Warrior("Sc2", effect=REVIVE, kind="turaga"), c=Warrior("Sa1")
    )
    field.doom("a")
    field.end_turn()
    field.do("b", "strike", "a")
    assert not field.is_closed("b")
    field.end_turn()
    field.do("t", "ability", "a")
    field.do("a", "return", "Sb2")
    assert times(field, "a") == 1


def test_a_warrior_can_rise_where_it_fell_once():
    field = duel(b="once per game: on death: revive 2", c=Warrior("Sd1"))
    field.doom("b")
    field.do("a", "strike", "b")
    assert (field.where("b"), field.life("b")) == ("Mc1", 2)
    field.do("c", "strike", "b")
    assert field.where("b") is None


def test_the_turn_s_triggers_work_in_their_own_side_s_turn():
    field = duel(f"end of turn: {MARK}", f"each turn: {MARK}")
    seen = [(times(field, "a"), times(field, "b"))]
    for _ in range(3):
        field.end_turn()
        seen.append((times(field, "a"), times(field, "b")))
    assert seen == [(0, 0), (1, 1), (1, 1), (2, 2)]


def test_a_face_down_warrior_is_set_off_only_once_it_is_turned_up():
    field = duel(c=Warrior("Ma3", effect=f"each turn: {MARK}; on reveal: self armour +1 lasting"))
    field.end_turn(2)
    assert (times(field, "c"), field.stat("c", "armour")) == (0, 0)
    field.put("a", "Sa1")
    field.do("a", "move", "Ma1")
    assert (times(field, "c"), field.stat("c", "armour")) == (0, 1)


@pytest.mark.parametrize(("to", "life"), [("Sb1", 3), ("Sa2", 5)])
def test_a_trigger_can_watch_others(to, life):
    field = Field(a=Warrior("Sa1"), b=Warrior("Mc1", effect="when enemy within 1 moves: mover wound 2"))
    field.do("a", "move", to)
    assert field.life("a") == life


def test_a_trigger_s_one_target_is_the_nearest_and_then_the_weakest():
    field = duel("on move: enemy wound 1", c=Warrior("Mb1", life=4), d=Warrior("Ma2", life=2))
    field.do("a", "move", "Sb1")
    assert [field.life(name) for name in "bcd"] == [5, 3, 2]


def test_the_action_ends_before_its_triggers_work():
    field = duel("enemy: wound 2, wound 2", "when wounded: self armour +9")
    field.do("a", "ability", "b")
    assert field.life("b") == 1


def test_the_side_to_move_is_first_and_a_card_comes_before_its_mask():
    field = duel("on hit: self shield 1", "when struck: attacker wound 1")
    field.do("a", "strike", "b", HIT)
    assert field.life("a") == 5
    field = Field(a=Warrior("Sc1", effect="on hit: self heal 2", mask="on hit: self wound 2"), b=Warrior("Mc1"))
    field.do("a", "strike", "b", HIT)
    assert field.life("a") == 3


def test_a_trigger_that_another_sets_off_waits_for_those_already_in_line():
    field = duel("when wounded: self armour +9", "when struck: attacker wound 1; when struck: attacker wound 2")
    field.do("a", "strike", "b", HIT)
    assert field.life("a") == 2


def test_victory_is_tested_only_after_the_chain():
    field = Field(
        toa=Warrior("Sc1", kind="toa"), queens=Warrior("Mc1", effect="on death: attacker kill", kind="queens")
    )
    field.doom("queens")
    field.do("toa", "strike", "queens")
    assert field.result == (Outcome.DRAW, Ending.BOTH_FALLEN)


def test_a_chain_ends_when_nothing_is_left_to_set_off():
    field = duel("when wounded: attacker wound 1", "when wounded: attacker wound 1")
    field.do("a", "strike", "b", HIT)
    assert (field.life("a"), field.life("b"), field.result) == (1, 0, None)


@pytest.mark.parametrize("copies", [1, 2])
def test_an_endless_chain_is_a_timeout(copies):
    effect = "when wounded: self heal full, attacker wound 1; " * copies
    field = Field(a=Warrior("Sc1", 999, effect=effect), b=Warrior("Mc1", 999, effect=effect))
    field.do("a", "strike", "b", HIT)
    assert field.result == (Outcome.TIMEOUT, Ending.ENDLESS_CHAIN)


def test_an_endless_turn_is_a_timeout():
    field, uses = duel("self: open, gain 1 action"), 0
    while not field.result:
        field.do("a", "ability")
        uses += 1
    assert (field.result, uses) == ((Outcome.TIMEOUT, Ending.ENDLESS_CHAIN), 6 + 200 + 1)


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        ("once per game", [1, 0, 0, 0]),
        ("3 times per game", [2, 1, 0, 0]),
        ("once per turn", [1, 1, 1, 1]),
        ("every 2 turns", [1, 0, 1, 0]),
        ("twice per game: once per turn", [1, 1, 0, 0]),
        ("costs 4 actions", [1, 1, 1, 1]),
    ],
)
def test_limits_on_use(limit, expected):
    field, uses = duel(f"{limit}: self: open, move +1"), []
    for _ in expected:
        uses.append(0)
        while field.targets("a", "ability") and uses[-1] < 2:
            field.do("a", "ability")
            uses[-1] += 1
        field.end_turn(2)
    assert uses == expected


def test_a_free_action_costs_no_point_but_closes():
    field = duel("free: enemy: wound 1")
    field.do("a", "ability", "b")
    assert field.public.points == 6 and field.is_closed("a")


def test_a_trigger_whose_condition_fails_keeps_its_use():
    field = duel(b=f"once per game: when struck: if life 1 or less: {MARK}", c=Warrior("Sd1"))
    field.do("a", "strike", "b", HIT)
    assert times(field, "b") == 0
    field.do("c", "strike", "b", HIT)
    assert times(field, "b") == 1


def test_the_player_chooses_among_a_card_s_actions():
    field = duel("enemy: wound 2; friend: strike +1", c=Warrior("Sd1"))
    assert field.targets("a", "ability") == {"Mc1", "Sd1"}
    field.do("a", "ability", "c")
    assert (field.stat("c", "strike"), field.life("b"), field.targets("a", "ability")) == (3, 5, set())


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("if wounded", True),
        ("if not wounded", False),
        ("if self wounded", False),
        ("if closed", False),
        ("if life 4 or less", True),
        ("if life 5 or more", False),
        ("if target is bohrok", True),
        ("if on enemy half", True),
        ("if self on enemy half", False),
        ("if friend within 1", True),
        ("if 2 friends within 1", False),
        ("if no fallen friend", True),
    ],
)
def test_conditions(condition, holds):
    field = duel(f"enemy: wound 1 {condition}", c=Warrior("Sd1"))
    field.wound("b", 1)
    field.do("a", "ability", "b")
    assert field.life("b") == 4 - holds


@pytest.mark.parametrize(("die", "lives"), [(3, (4, 5)), (4, (5, 2))])
def test_one_die_serves_a_whole_clause(die, lives):
    field = duel("enemy: wound 3 if roll 4+, self wound 1 if roll 1-3")
    field.do("a", "ability", "b", die)
    assert (field.life("a"), field.life("b")) == lives


@pytest.mark.parametrize(("reviver", "is_lost"), [("fallen friend toa", False), ("fallen friend matoran", True)])
def test_only_a_revival_that_fits_keeps_spirit_from_being_lost(reviver, is_lost):
    field = Field(
        {"first": "makuta"},
        toa=Warrior("Sc1", kind="toa"),
        t=Warrior("Sa2", effect=f"{reviver}: revive 1", kind="turaga"),
        b=Warrior("Mc1", effect="enemy: kill"),
    )
    field.do("b", "ability", "toa")
    assert field.result == ((Outcome.SECOND_SIDE_WINS, Ending.SPIRIT_LOST) if is_lost else None)
