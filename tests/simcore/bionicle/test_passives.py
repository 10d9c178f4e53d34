"""What `always` gives: auras, conditions and traits."""

import pytest

from tests.simcore.bionicle.field import Field, Warrior, duel

HIT, BLOCKED = 1, 6


def test_an_aura_holds_while_the_friend_is_near_and_its_giver_lives():
    field = duel("always: all friends within 1 strike +1", c=Warrior("Sb1"), d=Warrior("Se1"))

    def strikes():
        return [field.stat(name, "strike") for name in "abcd"]

    assert strikes() == [2, 2, 3, 2]
    field.do("c", "move", "Sa1")
    field.do("d", "move", "Sd1")
    assert strikes() == [2, 2, 2, 3]
    field.doom("a")
    field.end_turn()
    field.do("b", "strike", "a")
    assert strikes() == [2, 2, 2, 2]


def test_a_condition_comes_and_goes():
    field = duel("enemy: wound 1", "always: strike +2 if wounded", c=Warrior("Ma1", effect="friend: heal 1"))
    assert field.stat("b", "strike") == 2
    field.do("a", "ability", "b")
    assert field.stat("b", "strike") == 4
    field.end_turn()
    field.do("c", "ability", "b")
    assert field.stat("b", "strike") == 2


def test_a_counted_passive():
    field = duel("always: armour +1 for each enemy within 1", c=Warrior("Mb1"), d=Warrior("Ma1"))
    assert field.stat("a", "armour") == 2


@pytest.mark.parametrize(("defender", "life"), [("b", 3), ("c", 1)])
def test_a_bonus_against_a_class(defender, life):
    field = duel("always: strike +2 against rahi", c=Warrior("Mb1", kind="rahi"))
    field.do("a", "strike", defender, HIT)
    assert field.life(defender) == life


@pytest.mark.parametrize(("kind", "after_strike", "after_effect"), [("strikes", 4, 2), ("effects", 3, 2)])
def test_armour_against_one_kind_of_blow(kind, after_strike, after_effect):
    field = duel(b=f"always: armour +1 against {kind}", c=Warrior("Sa1", effect="enemy: wound 2"))
    field.do("a", "strike", "b", HIT)
    assert field.life("b") == after_strike
    field.do("c", "ability", "b")
    assert field.life("b") == after_effect


@pytest.mark.parametrize(("at", "life"), [("Sc1", 5), ("Mc2", 3)])
def test_a_defence_against_all_but_one_side(at, life):
    field = duel(b="always: invulnerable against not behind")
    field.put("a", at)
    field.do("a", "strike", "b", HIT)
    assert field.life("b") == life


def test_always_heal_and_always_wound_work_at_the_start_of_a_turn():
    field, seen = duel("always: heal 1; always: all enemies within 1 wound 1"), []
    field.wound("a", 2)
    for _ in range(4):
        field.end_turn()
        seen.append((field.life("a"), field.life("b")))
    assert seen == [(3, 4), (4, 4), (4, 3), (5, 3)]


def test_a_mask_s_life_goes_with_it_but_its_loss_never_kills():
    field = Field(a=Warrior("Sc1", effect="enemy: wound 6, drop mask"), b=Warrior("Mc1", mask="always: life +2"))
    assert field.life("b") == 7
    field.do("a", "ability", "b")
    assert field.life("b") == 1


@pytest.mark.parametrize(("effect", "passes"), [(None, False), ("always: flying", True)])
def test_a_flyer_moves_over_others_but_lands_on_an_empty_cell(effect, passes):
    moves = Field(a=Warrior("Sc1", move=2, effect=effect), b=Warrior("Mc1")).targets("a", "move")
    assert ("Mc2" in moves, "Mc1" in moves) == (passes, False)


@pytest.mark.parametrize(
    ("attacker", "defender", "die", "life"),
    [
        ("piercing", "armour +2", HIT, 3),
        ("unblockable", "block +9", BLOCKED, 3),
        ("piercing", "invulnerable", HIT, 5),
        ("flying", "immune", HIT, 3),
    ],
)
def test_traits_in_a_strike(attacker, defender, die, life):
    field = duel(f"always: {attacker}", f"always: {defender}")
    field.do("a", "strike", "b", die)
    assert field.life("b") == life


@pytest.mark.parametrize(("trait", "life"), [("flying", 3), ("vigilant", 5)])
def test_the_vigilant_block_while_closed(trait, life):
    field = duel(b=f"always: {trait}")
    field.close("b")
    field.do("a", "strike", "b", BLOCKED)
    assert field.life("b") == life


def test_the_lucky_block_three_strikes_in_four():
    def is_blocked(luck):
        field = Field(luck=luck, a=Warrior("Sc1"), b=Warrior("Mc1", effect="always: lucky"))
        field.do("a", "strike", "b")
        return field.life("b") == 5

    assert sum(map(is_blocked, range(200))) == pytest.approx(150, abs=3.3 * (200 * 3 / 16) ** 0.5)


@pytest.mark.parametrize(
    ("trait", "strikes", "uses"),
    [
        ("flying", "Mb1 Mc1", "Mb1 Mc1"),
        ("invisible", "Mb1", "Mb1"),
        ("immune", "Mb1 Mc1", "Mb1"),
        ("taunt", "Mc1", "Mb1 Mc1"),
    ],
)
@pytest.mark.parametrize("effect", ["enemy: wound 1", "enemy: poison 1"])
def test_whom_an_enemy_may_pick(effect, trait, strikes, uses):
    field = duel(effect, f"always: {trait}", c=Warrior("Mb1"))
    assert (field.targets("a", "strike"), field.targets("a", "ability")) == (set(strikes.split()), set(uses.split()))


@pytest.mark.parametrize(("trait", "life"), [("invisible", 4), ("immune", 5)])
def test_an_effect_on_all_reaches_the_invisible_but_not_the_immune(trait, life):
    field = duel("all enemies: wound 1", f"always: {trait}", c=Warrior("Mb1"))
    field.do("a", "ability")
    assert field.life("b") == life


def test_a_bodyguard_takes_its_neighbour_s_wounds():
    field = duel(c=Warrior("Mc2", effect="always: bodyguard, armour +1"))
    field.do("a", "strike", "b", HIT)
    assert (field.life("b"), field.life("c")) == (5, 4)


@pytest.mark.parametrize("step", ["push 1", "swap"])
def test_enemies_cannot_move_the_steadfast(step):
    field = duel(f"enemy: {step}", "always: steadfast")
    field.do("a", "ability", "b")
    assert field.where("b") == "Mc1"


def test_range_lengthens_a_strike():
    assert duel("always: range +1", c=Warrior("Ma2"), d=Warrior("Me3")).targets("a", "strike") == {"Mc1", "Ma2"}


@pytest.mark.parametrize(
    ("trait", "lost"),
    [("silenced", "ability power"), ("mask silenced", "power"), ("disarmed", "strike"), ("rooted", "move")],
)
def test_what_a_trait_forbids_for_a_round(trait, lost):
    field = Field(
        a=Warrior("Sc1", effect=f"enemy: {trait}"), b=Warrior("Mc1", effect="enemy: push 1", mask="self: move +1")
    )
    every = {"ability", "power", "strike", "move"}
    field.do("a", "ability", "b")
    field.end_turn()
    assert {verb for verb in every if not field.targets("b", verb)} == set(lost.split())
    field.end_turn(2)
    assert all(field.targets("b", verb) for verb in every)
