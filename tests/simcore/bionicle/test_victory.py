"""K8, cell by cell of its table."""

import pytest

from simcore.contract.status import Outcome
from simcore.games.bionicle.kernel import KERNEL
from simcore.games.bionicle.records.state import Ending
from tests.simcore.bionicle.field import REVIVE, Field, Warrior

SPIRIT_WINS, MAKUTA_WINS, DRAW = Outcome.FIRST_SIDE_WINS, Outcome.SECOND_SIDE_WINS, Outcome.DRAW
EXECUTE = "other: wound 99, self open"


def position(victory, **rules):
    """`hand` can kill anybody, so Spirit's own turn can bring about any graveyard."""
    return Field(
        {"victory": victory, **rules},
        hand=Warrior("Sa1", effect=EXECUTE),
        toa=Warrior("Sb1", kind="toa"),
        turaga=Warrior("Sc2", effect=REVIVE, kind="turaga"),
        elder=Warrior("Se2", effect=REVIVE, kind="turaga"),
        queens=Warrior("Ma1", effect=EXECUTE, kind="queens"),
        bohrok=Warrior("Me1", effect=EXECUTE),
    )


def kill(field, names, by="hand"):
    for name in names.split():
        assert field.result is None
        field.do(by, "ability", name)
    return field.result


@pytest.mark.parametrize(
    ("victory", "dead", "result"),
    [
        ("sudden-death", "queens", (SPIRIT_WINS, Ending.QUEENS_DEAD)),
        ("sudden-death", "bohrok", None),
        ("sudden-death", "toa queens", None),
        ("sudden-death", "toa turaga", None),
        ("sudden-death", "turaga elder", (MAKUTA_WINS, Ending.SPIRIT_LOST)),
        ("sudden-death", "turaga queens elder", (DRAW, Ending.BOTH_FALLEN)),
        ("last-standing", "queens", None),
        ("last-standing", "queens bohrok", (SPIRIT_WINS, Ending.MAKUTA_WIPED_OUT)),
        ("last-standing", "toa queens bohrok", None),
        ("last-standing", "toa turaga elder", None),
        ("last-standing", "turaga elder queens", (DRAW, Ending.BOTH_FALLEN)),
        ("leaders", "toa turaga queens", (SPIRIT_WINS, Ending.QUEENS_DEAD)),
        ("leaders", "turaga elder", None),
        ("leaders", "toa turaga elder", (MAKUTA_WINS, Ending.KEY_UNITS_DEAD)),
        ("one-turn", "queens", (SPIRIT_WINS, Ending.QUEENS_DEAD)),
        ("one-turn", "toa queens", None),
        ("one-turn", "turaga elder", None),
    ],
)
def test_k8_3_after_an_action(victory, dead, result):
    assert kill(position(victory), dead) == result


@pytest.mark.parametrize(
    ("dead", "result"),
    [("toa", (MAKUTA_WINS, Ending.NOT_WHOLE)), ("toa queens", (DRAW, Ending.BOTH_FALLEN)), ("bohrok", None)],
)
def test_k8_3_one_turn_is_also_tested_when_spirit_s_turn_ends(dead, result):
    field = position("one-turn")
    kill(field, dead)
    field.end_turn()
    assert field.result == result


def test_k8_3_one_turn_gives_spirit_its_own_turn_to_revive():
    field = position("one-turn", first="makuta")
    kill(field, "toa", by="bohrok")
    field.end_turn()
    field.do("turaga", "ability", "toa")
    field.do("toa", "return", "Sc1")
    field.end_turn()
    assert field.result is None


@pytest.mark.parametrize("victory", ["sudden-death", "one-turn"])
def test_k8_1_a_revived_key_unit_counts_as_alive(victory):
    field = position(victory)
    kill(field, "toa queens")
    field.do("turaga", "ability", "toa")
    field.do("toa", "return", "Sc1")
    assert field.result == (SPIRIT_WINS, Ending.QUEENS_DEAD)


def test_k8_1_a_dead_matoran_does_not_matter():
    field = Field(a=Warrior("Sa1", effect=EXECUTE), b=Warrior("Sb1"), queens=Warrior("Ma1", kind="queens"))
    assert kill(field, "b queens", by="a") == (SPIRIT_WINS, Ending.QUEENS_DEAD)


def test_k8_2_makuta_wins_last_standing_only_with_the_queens_alive():
    assert kill(position("last-standing", first="makuta"), "hand toa turaga elder", by="bohrok") == (
        MAKUTA_WINS,
        Ending.SPIRIT_WIPED_OUT,
    )
    field = position("last-standing", first="makuta")
    assert kill(field, "queens hand toa turaga elder", by="bohrok") == (DRAW, Ending.BOTH_FALLEN)


def test_k8_3_leaders_is_drawn_when_both_fall_at_once():
    bomb = Warrior("Sa1", effect="all others: wound 9")
    field = Field({"victory": "leaders"}, a=bomb, toa=Warrior("Sb1", kind="toa"), queens=Warrior("Ma1", kind="queens"))
    field.do("a", "ability")
    assert field.result == (DRAW, Ending.BOTH_FALLEN)


@pytest.mark.parametrize(("revivals", "dead", "is_lost"), [(0, "toa", True), (1, "toa turaga", False)])
def test_k8_3_lost_counts_the_revivals_of_the_living_and_the_dead(revivals, dead, is_lost):
    assert (kill(position("sudden-death", revivals=revivals), dead) is not None) == is_lost


def test_k8_3_spirit_is_lost_when_more_are_dead_than_it_has_revivals():
    toas = {name: Warrior(at, kind="toa") for name, at in (("x", "Sb1"), ("y", "Sc1"))}
    turaga = Warrior("Se2", effect=REVIVE, kind="turaga")
    field = Field({"revivals": 1}, hand=Warrior("Sa1", effect=EXECUTE), turaga=turaga, b=Warrior("Ma1"), **toas)
    assert kill(field, "x y") == (MAKUTA_WINS, Ending.SPIRIT_LOST)


def test_k8_3_a_face_down_turaga_keeps_spirit_from_being_lost():
    turaga = Warrior("Se3", effect=REVIVE, kind="turaga")
    field = Field(hand=Warrior("Sa1", effect=EXECUTE), toa=Warrior("Sb1", kind="toa"), t=turaga, b=Warrior("Ma1"))
    assert kill(field, "toa") is None


def turns_until_the_end(field):
    while not field.result:
        field.end_turn()
    return field.status.turn, field.result


def test_k8_4_the_turn_limit():
    assert turns_until_the_end(position("leaders", turn_limit=7)) == (7, (Outcome.TIMEOUT, Ending.TURN_LIMIT))


def test_k8_4_the_quiet_limit_counts_turns_in_a_row_without_a_wound():
    assert turns_until_the_end(position("leaders")) == (60, (Outcome.TIMEOUT, Ending.QUIET_LIMIT))
    field = position("leaders", quiet_limit=4)
    field.end_turn(2)
    field.do("hand", "strike", "queens", block_die=1)
    field.end_turn(2)
    field.do("hand", "strike", "queens", block_die=6)
    assert turns_until_the_end(field) == (3 + 4, (Outcome.TIMEOUT, Ending.QUIET_LIMIT))


def test_the_margin_is_the_mean_of_the_leads_in_all_life_and_in_the_leaders_life():
    field = position("leaders")
    assert KERNEL.margin(field.state, field.tables) == 0
    field.wound("queens", 4)
    assert KERNEL.margin(field.state, field.tables) == pytest.approx((4 / 10 + 4 / 5) / 2)
