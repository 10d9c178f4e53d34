"""The default policy uses triggers, auras and the rarer steps where the right play is plain, and fears the enemy's."""

import re

import pandas as pd
import pytest

import analysis
from tests.simcore.bionicle.field import Field, Warrior
from tests.simcore.bionicle.test_policy import first_choice
from tests.support import ROOT

EXAMPLES = ROOT / "docs/examples/abilities.csv"
SIDES = [("Mb1", "Md1"), ("Md1", "Mb1")]


@pytest.mark.parametrize(("feared", "plain"), SIDES)
@pytest.mark.parametrize(
    "effect",
    [
        "when struck: attacker wound 3",
        "when struck: attacker poison 2",
        "on death: all enemies within 1: wound 4",
        "always: invulnerable",
    ],
)
def test_it_strikes_the_enemy_that_cannot_punish_it(effect, feared, plain):
    field = Field(a=Warrior("Sc1", move=0), b=Warrior(feared, 2, effect=effect), c=Warrior(plain, 2))
    assert first_choice(field, 1) == ("a", "strike", plain)


@pytest.mark.parametrize(("giver", "plain"), SIDES)
def test_it_strikes_the_giver_of_an_aura_first(giver, plain):
    field = Field(a=Warrior("Sc1", move=0), b=Warrior(giver, effect="always: all friends strike +2"), c=Warrior(plain))
    assert first_choice(field, 1) == ("a", "strike", giver)


@pytest.mark.parametrize(
    "effect",
    [
        "enemy within 1: poison 2",
        "enemy within 2: wound d6",
        "enemy bohrok within 1: wound 4",
        "all enemies in line: wound 2",
        "enemy within 1: wound 2, push 1",
        "enemy within 1: steal mask",
        "empty cell within 1: summon imp",
        "once per game: all enemies: wound 5",
        "3 times: enemy: wound 1",
        "enemy: choose; then victim: wound 3",
    ],
)
def test_it_uses_an_ability_that_beats_its_strike(effect):
    field = Field(
        deck=[("imp", Warrior("Sa1"), 1)],
        a=Warrior("Sc1", strike=1, move=0, effect=effect),
        b=Warrior("Mc1", strike=1, mask="always: move +1"),
    )
    assert first_choice(field, 1)[:2] == ("a", "ability")


@pytest.mark.parametrize(
    "effect", ["friend: poison 1", "enemy: shield 3", "friend: steal mask", "all others in line: wound d6"]
)
def test_it_leaves_alone_an_ability_that_would_help_the_enemy(effect):
    field = Field(
        a=Warrior("Sc1", strike=0, move=0, effect=effect, mask=""),
        c=Warrior("Sa1", move=0, mask="always: armour +1"),
        b=Warrior("Md1"),
    )
    assert ("a", "ability") not in [action[:2] for action in field.play_turn(6)]


@pytest.mark.parametrize(("enemies", "is_used"), [(["Mb2"], False), (["Ma2", "Mb2", "Mc2", "Md2", "Me2"], True)])
def test_it_keeps_a_single_use_for_a_good_moment(enemies, is_used):
    effect = "once per game: all enemies: wound 2"
    field = Field(a=Warrior("Sc2", move=0, effect=effect), **{at: Warrior(at, 8) for at in enemies})
    assert (first_choice(field, 1)[1] == "ability") == is_used


def test_it_gains_actions_when_it_has_more_strikes_than_points():
    strikers = {at: Warrior(at, move=0) for at in ("Sb1", "Sc1", "Sd1")}
    field = Field(a=Warrior("Sa2", move=0, effect="self: gain 2 actions"), b=Warrior("Mc1", 20), **strikers)
    assert [verb for _, verb, _ in field.play_turn(1)] == ["ability", "strike", "strike"]


def test_it_takes_its_follow_ups_and_finishes_off_with_them():
    field = Field(a=Warrior("Sc2", move=0, effect="3 times: enemy: wound 1"), b=Warrior("Ma2", 2), c=Warrior("Me2"))
    field.play_turn(1)
    assert (field.life("b"), field.life("c")) == (0, 4)


def test_it_carries_a_friend_to_a_strike_with_its_last_two_points():
    field = Field(
        a=Warrior("Sa2", strike=0, move=0, effect="friend: choose; then empty cell within 1 of victim: carry"),
        c=Warrior("Se2", 9, strike=5, move=0),
        b=Warrior("Me1", 2, 0),
    )
    assert [verb for _, verb, _ in field.play_turn(2)] == ["ability", "ability", "strike"]


def test_a_replay_names_the_target_and_says_when_nothing_comes_of_a_use():
    text = str(analysis.replay("bionicle", set="toa.effect=enemy: wound 9 if roll 4+"))
    assert re.search(r"Its target is .*\n.* rolls [1-3]\.\n\s*Nothing comes of it", text)


def test_it_cures_a_poisoned_friend():
    field = Field(
        {"first": "makuta"},
        a=Warrior("Sa2", move=0, effect="friend: cure"),
        c=Warrior("Se2", 9, move=0),
        b=Warrior("Mc2", effect="enemy: poison 2"),
    )
    field.do("b", "ability", "c")
    field.end_turn()
    assert first_choice(field, 1) == ("a", "ability", "Se2")


@pytest.mark.parametrize(("feared", "plain", "safe"), [("Mb1", "Md1", "Sd1"), ("Md1", "Mb1", "Sb1")])
@pytest.mark.parametrize(
    "effect",
    [
        "when enemy within 1 moves: mover wound 4",
        "always: all enemies within 1 wound 2",
        "each turn: all enemies within 1: wound 3",
        "enemy within 1: kill",
    ],
)
def test_it_comes_at_the_queens_from_the_side_that_is_safer(effect, feared, plain, safe):
    field = Field(
        a=Warrior("Sc3", 9, move=3),
        b=Warrior(feared, 9, 1, 0, effect=effect),
        c=Warrior(plain, 9, 1, 0),
        queens=Warrior("Mc1", 99, 0, 0, kind="queens"),
    )
    assert first_choice(field, 1) == ("a", "move", safe)


@pytest.mark.parametrize(("feared", "plain"), SIDES)
def test_it_does_not_walk_into_a_trigger_to_strike_its_owner(feared, plain):
    field = Field(
        a=Warrior("Sc2", 9, move=2),
        b=Warrior(feared, effect="when enemy within 1 moves: mover wound 4"),
        c=Warrior(plain),
        queens=Warrior("Mc3", 99, 0, 0, kind="queens"),
    )
    assert field.play_turn(2)[-1] == ("a", "strike", plain) and field.life("a") == 9


@pytest.mark.filterwarnings("error")
def test_every_example_card_is_used_or_set_off_in_a_few_games():
    events = analysis.events("bionicle", cards=EXAMPLES, games=30).frame
    seen = set(events[events.kind.isin(["ability", "power", "trigger"])].card)
    assert set(pd.read_csv(EXAMPLES).query("name != 'Onua'").name) <= seen


@pytest.mark.parametrize(("policies", "winner"), [(("default", "random"), "spirit"), (("random", "default"), "makuta")])
def test_it_beats_random_play_with_the_example_cards(policies, winner):
    rows = analysis.play("bionicle", cards=EXAMPLES, games=100, policy=policies).frame
    assert (rows.winner == winner).mean() > 0.9
