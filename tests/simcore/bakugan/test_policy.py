"""What the default policy does, and how strong it is."""

import pytest

import analysis
from analysis.files.lists.opening import shipped_lists
from simcore.games.bakugan.policy.settings import GiveUp
from simcore.games.bakugan.records.state import Ask, Stage
from simcore.games.bakugan.records.terms import Stat
from tests.simcore.bakugan.table import GAME, Side, Table, attacked

DECKS = list(shipped_lists(GAME))


def played(deck, games, **options):
    return analysis.play("bakugan", [deck, deck], games=games, **options).to_dict()


@pytest.mark.parametrize("deck", DECKS)
def test_a_mirror_match_is_even(deck):
    result = played(deck, 20_000)
    assert abs(result["sides"][0]["win_rate"] - 0.5) < 3.5 * 0.5 / 20_000**0.5 and result["timeouts"] == 0


@pytest.mark.parametrize("deck", DECKS)
def test_it_beats_random_with_the_same_deck(deck):
    assert played(deck, 2000, policy=["default", "random"])["sides"][0]["wins"] >= 1600


def test_it_picks_the_bakugan_and_the_core_that_suit_each_other():
    cores = "Fist Fist FlamingFist CORE-36 CORE-34 Helix"
    for team, place in (("aquos pyrus", 4), ("haos pyrus", 3)):
        assert Table(Side(team=team, cores=cores, open=""), Side(open=""), Stage.ROLL).default_choice() == place
    only_aquos_gains = Side(team="haos ventus aquos", cores=cores.replace("CORE-36", "Shield"), open="")
    assert Table(only_aquos_gains, stage=Stage.FIRST_SELECTS).default_choice() == 2


@pytest.mark.parametrize(
    ("enemy_gain", "energy", "choice"),
    [(-100, 10, "pass"), (300, 10, "BB-13"), (800, 10, "BB-16"), (800, 3, "pass"), (1300, 10, "pass")],
)
def test_it_spends_on_b_power_only_what_turns_the_brawl(enemy_gain, energy, choice):
    """BB-13 adds 400 for 2 Energy, and BB-16 adds 900 for 4."""
    table = Table(Side(hand="BB-13 BB-16 BB-15", energy=energy))
    table.public.turn.changes[4].gains[Stat.POWER] = enemy_gain
    assert table.default_choice() == choice


def test_it_combines_cards_to_turn_a_brawl():
    table = Table(Side(hand="BB-13 BB-16"), Side(in_play="BB-216"))
    table.public.turn.changes[4].gains[Stat.POWER] = 700
    assert table.default_choice() in ("BB-13", "BB-16")


def test_it_adds_damage_once_it_is_victor_and_not_before():
    assert Table(Side(hand="BB-15"), Side(open="")).default_choice() == "pass"
    assert Table(Side(hand="BB-15"), Side(open=""), Stage.BRAWL).default_choice() == "BB-15"
    assert attacked(Side(hand="BB-15")).default_choice() == "pass"


def test_it_evolves_to_a_better_card_only():
    assert Table(Side(hand="BB-216", in_play="BB-221"), stage=Stage.END_WINDOW).default_choice() == "BB-216"
    assert Table(Side(hand="BB-221", in_play="BB-216"), stage=Stage.END_WINDOW).default_choice() == "pass"


@pytest.mark.parametrize(
    ("flip", "hold_back", "choice"), [("BB-142", 3, "pass"), ("BB-142", 0, "AA-21"), ("", 3, "AA-21")]
)
def test_it_keeps_energy_for_a_flip_when_it_has_lost_the_brawl(flip, hold_back, choice):
    table = attacked(Side(hand="AA-21", top=flip, energy=3), Side(in_play="BB-216"))
    assert table.default_choice(hold_back=hold_back) == choice


@pytest.mark.parametrize(("deck", "choice"), [(30, "BB-22"), (2, "pass")])
def test_it_knows_that_drawing_costs_life(deck, choice):
    table = Table(Side(hand="BB-10 BB-22", blanks=deck), stage=Stage.END_WINDOW).play("BB-10")
    assert table.default_choice() == choice


def test_it_stops_an_attack():
    assert attacked(Side(top="BB-143")).until(Ask.FLIP).default_choice() == "BB-143"


@pytest.mark.parametrize(
    ("way", "card"),
    [
        (GiveUp.DEAREST, "BB-100"),
        (GiveUp.CHEAPEST, "BB-10"),
        (GiveUp.FLIPS_FIRST, "BB-142"),
        (GiveUp.SPARE_COPIES, "BB-13"),
        (GiveUp.UNPLAYABLE_EVOS, "BB-216"),
    ],
)
def test_which_card_to_energize_is_a_setting(way, card):
    table = Table(Side(hand="BB-10 BB-13 BB-13 BB-100 BB-142 BB-216", energy=1), stage=Stage.FIRST_ENERGIZES)
    assert table.default_choice(give_up=way) == card


def test_when_to_stop_energizing_is_a_setting():
    table = Table(Side(hand="BB-142", energy=3), stage=Stage.FIRST_ENERGIZES)
    assert [table.default_choice(energy_cap=cap) for cap in (3, 4)] == ["pass", "BB-142"]
