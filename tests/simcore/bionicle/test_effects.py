"""Every target and every step of the notation, as an ability and as a power."""

import pytest

from simcore.errors import KernelError
from simcore.games.bionicle.records.board import MAKUTA, SPIRIT
from tests.simcore.bionicle.field import Field, Warrior


@pytest.fixture(params=["ability", "power"])
def scene(request):
    """Makes a field on which `use` plays the effect from Sc1."""

    def make(effect, /, **enemy):
        field = Field(
            user=Warrior("Sc1", **{"effect" if request.param == "ability" else "mask": effect}),
            friend=Warrior("Sd1"),
            far_friend=Warrior("Sa2"),
            enemy=Warrior("Mc1", **enemy),
            far_enemy=Warrior("Me2"),
            hidden=Warrior("Mc3"),
        )
        field.aims = lambda: field.targets("user", request.param)
        field.use = lambda *target, **die: field.do("user", request.param, *target, **die)
        return field

    return make


def lives(field):
    return [field.life(name) for name in ("user", "friend", "far_friend", "enemy", "far_enemy", "hidden")]


@pytest.mark.parametrize(
    ("effect", "targets"),
    [
        ("self: strike +1", "Sc1"),
        ("friend within 1: strike +1", "Sd1"),
        ("friend within 2: strike +1", "Sd1 Sa2"),
        ("enemy within 1: wound 1", "Mc1"),
        ("enemy within 2: wound 1", "Mc1 Me2"),
        ("other within 1: wound 1", "Sd1 Mc1"),
        ("other: wound 1", "Sd1 Sa2 Mc1 Me2"),
        ("empty cell within 1: jump", "Sb1 Sb2 Sc2 Sd2 Mb1 Md1"),
        ("hidden enemy: look", "Mc3 Me3"),
        ("hidden enemy within 2: look", ""),
        ("all enemies: wound 1", "Sc1"),
        ("friend: heal 1", ""),
        ("all friends: heal 1", ""),
        ("friend: open", ""),
        ("self: self heal 1", ""),
        ("fallen friend: revive 1", ""),
        ("always: armour +1", ""),
    ],
)
def test_targets(scene, effect, targets):
    assert scene(effect).aims() == set(targets.split())


@pytest.mark.parametrize(
    ("effect", "target", "expected"),
    [
        ("enemy within 2: wound 3", "far_enemy", [5, 5, 5, 5, 2, 5]),
        ("all enemies within 1: wound 2", None, [5, 5, 5, 3, 5, 5]),
        ("all enemies: wound 2", None, [5, 5, 5, 3, 3, 5]),
        ("all friends within 1: wound 1", None, [5, 4, 5, 5, 5, 5]),
        ("all others: wound 1", None, [5, 4, 4, 4, 4, 5]),
        ("enemy: wound 2, self wound 1", "enemy", [4, 5, 5, 3, 5, 5]),
        ("all enemies: wound 1, self wound 1", None, [4, 5, 5, 4, 4, 5]),
        ("enemy: wound 5, heal 3", "enemy", [5, 5, 5, 0, 5, 5]),
        ("enemy: self wound 5, wound 1, swap", "enemy", [0, 5, 5, 4, 5, 5]),
    ],
)
def test_wounds(scene, effect, target, expected):
    field = scene(effect)
    field.use(target)
    assert lives(field) == expected


@pytest.mark.parametrize(("block_die", "closed", "life"), [(3, False, 2), (4, False, 5), (6, True, 2)])
def test_a_blockable_wound_is_blocked_like_a_strike(scene, block_die, closed, life):
    field = scene("enemy: wound 3 blockable")
    if closed:
        field.close("enemy")
    field.use("enemy", block_die=block_die)
    assert field.life("enemy") == life


@pytest.mark.parametrize(("wounds", "life"), [(4, 3), (1, 5)])
def test_healing_stops_at_full_life(scene, wounds, life):
    field = scene("friend: heal 2")
    field.wound("friend", wounds)
    assert field.aims() == {"Sd1"}
    field.use("friend")
    field.end_turn(2)
    assert field.life("friend") == life and bool(field.aims()) == (life < 5)


@pytest.mark.parametrize(("armour", "life"), [("+1", 3), ("+4", 5), ("-2", 2)])
def test_armour_lessens_each_wound_from_an_enemy_and_never_adds_to_it(scene, armour, life):
    field = scene("enemy: wound 3", effect=f"always: armour {armour}")
    field.use("enemy")
    assert field.life("enemy") == life


def test_armour_does_not_stop_the_price_of_one_s_own_effect(scene):
    field = scene("always: armour +2; self: wound 1")
    field.use()
    assert field.life("user") == 4


def test_an_armour_boost_holds_through_the_enemy_s_turn(scene):
    field = scene("friend: armour +1")
    field.use("friend")
    field.end_turn()
    field.do("enemy", "strike", "friend", block_die=1)
    assert field.life("friend") == 4


@pytest.mark.parametrize(("change", "block_die", "life"), [("+1", 3, 5), ("+1", 2, 3), ("-2", 5, 3), ("-2", 6, 5)])
def test_block_is_added_to_the_defender_s_die(scene, change, block_die, life):
    field = scene(f"enemy: block {change}")
    field.use("enemy")
    field.do("friend", "strike", "enemy", block_die)
    assert field.life("enemy") == life


@pytest.mark.parametrize(("change", "life"), [("+2", 1), ("-1", 4), ("-9", 5)])
def test_a_changed_strike_wounds_by_that_much_and_never_heals(scene, change, life):
    field = scene(f"friend: strike {change}")
    field.use("friend")
    field.do("friend", "strike", "enemy", block_die=1)
    assert field.life("enemy") == life


@pytest.mark.parametrize(("change", "reaches"), [("+1", {"Sc2", "Sb2"}), ("+0", {"Sb2"}), ("-3", set())])
def test_a_changed_move(scene, change, reaches):
    field = scene(f"friend: move {change}")
    field.use("far_friend")
    assert field.targets("far_friend", "move") & {"Sb2", "Sc2", "Sd2"} == reaches


def test_lasting_boosts_stay_and_add_up(scene):
    field = scene("friend: strike +1 lasting, strike +3")
    for _ in range(2):
        field.use("friend")
        field.end_turn(2)
    assert field.stat("friend", "strike") == 4


def test_a_boost_that_outgrows_the_kernel_s_integers_is_an_error(scene):
    field = scene("self: strike +999 lasting")
    field.public.stats[0][field.numbers["user"]] = 10**9
    with pytest.raises(KernelError, match="too large"):
        field.use()


def test_the_passives_of_card_and_mask_add_up():
    field = Field(a=Warrior("Sc1", effect="always: strike +1, move +2", mask="always: strike +3"), b=Warrior("Ma1"))
    assert (field.stat("a", "strike"), field.stat("a", "move")) == (6, 3)


def test_close_takes_only_open_targets(scene):
    field = scene("enemy: close")
    field.close("far_enemy")
    assert field.aims() == {"Mc1"}
    field.use("enemy")
    assert field.is_closed("enemy")


def test_lock_keeps_the_token_on_for_one_further_turn_and_leaves_the_mask_free(scene):
    field = scene("enemy: lock", mask="self: armour +1")
    field.use("enemy")
    field.end_turn()
    assert {verb for name, verb, _ in field.legal() if name == "enemy"} == {"power"}
    field.end_turn()
    assert field.is_closed("enemy")
    field.end_turn()
    assert not field.is_closed("enemy")


def test_open_gives_another_strike_but_no_second_move(scene):
    field = scene("friend: open")
    field.do("friend", "move", "Md1")
    field.do("friend", "strike", "enemy", block_die=1)
    field.use("friend")
    assert not field.targets("friend", "move")
    field.do("friend", "strike", "enemy", block_die=1)
    assert field.life("enemy") == 1


def test_open_takes_a_lock_off():
    field = Field(a=Warrior("Sc1", mask="enemy: lock", effect="enemy: open"), b=Warrior("Mc1"))
    field.do("a", "power", "b")
    field.do("a", "ability", "b")
    field.end_turn()
    assert not field.is_closed("b")


def test_a_swap_takes_tokens_and_wounds_along(scene):
    field = scene("friend within 2: swap")
    field.close("far_friend")
    field.wound("far_friend", 1)
    field.use("far_friend")
    assert (field.where("user"), field.where("far_friend")) == ("Sa2", "Sc1")
    assert field.is_closed("far_friend") and lives(field)[:3] == [5, 5, 4] and not field.aims()


def test_a_jump_passes_over_warriors_and_later_steps_follow(scene):
    field = scene("empty cell within 2: jump, self wound 1")
    field.use("Mc2")
    assert (field.where("user"), field.life("user")) == ("Mc2", 4)


def test_a_jump_is_not_the_turn_s_move():
    field = Field(a=Warrior("Sa1", mask="empty cell: jump"), b=Warrior("Me1"))
    field.do("a", "power", "Sc2")
    assert field.targets("a", "move")


def test_an_effect_reaches_from_where_its_user_now_stands():
    field = Field(a=Warrior("Sa1", move=2, effect="enemy within 1: wound 1"), b=Warrior("Ma1"), c=Warrior("Md1"))
    field.do("a", "move", "Sc1")
    assert field.targets("a", "ability") == {"Md1"}


def test_a_look_shows_the_card_to_one_side_and_leaves_it_face_down(scene):
    field = scene("hidden enemy: look")
    field.use("Mc3")
    assert field.seen_by(SPIRIT) == {"Se3": "toa", "Mc3": "hidden"} and field.is_face_down("hidden")
    assert "Se3" not in field.seen_by(MAKUTA)
    field.end_turn(2)
    assert field.aims() == {"Me3"}


def test_a_look_at_all(scene):
    field = scene("all hidden enemies: look")
    field.use()
    assert field.seen_by(SPIRIT) == {"Se3": "toa", "Mc3": "hidden", "Me3": "queens"}


def test_steps_after_a_revival_work_on_the_revived(scene):
    field = scene("fallen friend: revive 1, open, heal 2")
    field.doom("friend")
    field.end_turn()
    field.do("enemy", "strike", "friend")
    field.end_turn()
    field.use("friend")
    field.do("friend", "return", "Sb1")
    assert field.life("friend") == 3 and field.targets("friend", "strike") == {"Mc1"}
