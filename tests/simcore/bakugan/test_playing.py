"""B5 and B6."""

import pytest

from simcore.games.bakugan.records.state import Ask, Stage
from tests.simcore.bakugan.table import FF, FT, Side, Table, rolled

REAL_CORES = "CORE-11 CORE-10 CORE-19 CORE-31 CORE-42 CORE-51"
"""Fist +100 B (Pyrus: +3 D), Fist -3 D, Flaming Fist +250 B +3 D, Shield -300 B, Magic Shield -500 B, ShadowStrike."""


def energy(table, side=0):
    return table.players[side].energy, table.players[side].charged, table.public.turn.sides[side].pool


def price(card, *choices, before="", **side):
    table = Table(Side(hand=f"{before} {card}", **side))
    for earlier in before.split():
        table.play(earlier)
    return table.choose(card, *choices).told("play")[-1].amount


def test_b5_1_the_pool_pays_first_and_then_the_fewest_cards_are_tapped():
    table = Table(Side(hand="BB-109 BB-16 BB-15"))
    assert energy(table.play("BB-109")) == (10, 7, 5)
    assert energy(table.play("BB-16")) == (10, 7, 1)
    assert energy(table.play("BB-15")) == (10, 5, 0)


def test_b5_2_reductions_add_up_and_stop_at_0():
    assert price("BB-201", in_play="BR-80") == 2 and price("BB-201", in_play="BR-80 BR-80 BR-80") == 0
    assert price("BB-13", in_play="BR-80") == 2
    assert price("BB-188", before="BB-10 BB-10") == 2


def test_b5_2_text_that_tests_a_cost_reads_the_printed_one():
    table = Table(Side(hand="AA-4", team="aurelus"), Side(hand="BR-3")).choose("AA-4", "pass")
    assert table.told("play")[0].amount == 6 and table.options() == ["pass"]
    assert price("AA-25", before="BB-109 BR-2") == 0 and price("AA-25", before="BB-16") == 6


def test_b5_3_x_is_chosen_on_playing_and_is_0_when_free():
    table = Table(Side(hand="BB-115", energy=4)).choose("BB-115")
    assert (table.asked, table.options()) == ((Ask.X, 0), [0, 1, 2, 3, 4])
    assert Table(Side(hand="BR-7 BB-115")).play("BR-7", "BB-115", 0).numbers() == (800, 2)


def test_b5_3_a_card_that_may_make_itself_free_always_does():
    assert price("BR-102", discards="blank " * 20, blanks=5, team="BB-300") == 0


def test_b5_4_energize_and_recharge():
    table = Table(Side(hand="BB-134 BR-52"))
    assert energy(table.play("BB-134")) == (11, 8, 0) and table.zone("discards") == []
    assert energy(table.play("BR-52")) == (11, 11, 0)
    assert energy(Table(Side(hand="BB-122"), Side(in_play="BB-201")).play("BB-122", "BB-201"), 1) == (11, 11, 0)


@pytest.mark.parametrize(("side", "left"), [(0, (9, 7, 0)), (1, (9, 5, 0))])
def test_b5_5_one_s_own_uncharged_energy_goes_first_and_an_opponent_s_charged(side, left):
    table = Table(Side(hand="BB-102"))
    table.players[1].charged = 6
    assert energy(table.play("BB-102", side), side) == left and "blank" in table.zone("discards", side)


def test_b6_1_playing_keeps_priority_and_the_newest_item_resolves_after_two_passes():
    table = Table(Side(hand="BB-10"), Side(hand="BB-13")).choose("BB-10")
    assert table.asked == (Ask.PRIORITY, 0)
    assert table.choose("pass", "BB-13").asked == (Ask.PRIORITY, 1)
    table.choose("pass", "pass")
    assert (table.numbers(0), table.numbers(4), table.asked) == ((500, 2), (900, 2), (Ask.PRIORITY, 0))
    assert table.choose("pass", "pass").numbers(0) == (600, 2) and table.public.stage == Stage.POWER_WINDOW
    assert table.choose("pass", "pass").public.stage == Stage.VICTOR_WINDOW


def test_b6_2_selections_are_fixed_on_playing_and_other_choices_wait():
    table = Table(Side(hand="BB-29"), Side(hand="BB-7 BB-13")).choose("BB-29")
    assert (table.asked, table.options()) == ((Ask.SELECTION, 0), [0, 1])
    assert table.choose(1).asked == (Ask.PRIORITY, 0) and table.resolve().asked == (Ask.CARD, 1)


def test_b6_2_a_card_with_nothing_to_select_is_unplayable():
    assert Table(Side(hand="BB-39 BB-37 BB-95 BB-80"), Side(in_play="BB-189")).options() == ["pass", "BB-39"]


def test_b6_3_a_selection_that_has_gone_is_skipped():
    table = Table(Side(hand="BB-39 BB-39"), Side(in_play="BB-189 BB-201")).choose("BB-39", "BB-189", "BB-39", "BB-189")
    assert table.resolve().zone("heroes", 1) == ["BB-201"] and table.zone("discards") == ["BB-39", "BB-39"]


def test_b6_3_text_resolves_in_order_and_tests_conditions_then():
    assert Table(Side(hand="BB-110 BB-15")).choose("BB-110", "BB-15").resolve().players[0].hand_count == 1
    assert Table(Side(hand="BB-110 BB-15")).choose("BB-15", "BB-110").resolve().players[0].hand_count == 0


def test_b6_3_a_card_that_moves_itself_is_not_discarded():
    table = Table(Side(hand="BB-20 BB-64")).play("BB-20").play("BB-64")
    assert (table.zone("hand"), table.deck()[-1], table.zone("discards")) == (["BB-20"], "BB-64", [])


def test_b6_4_copies_of_a_hero_add_up():
    assert Table(Side(hand="AA-70 AA-70")).play("AA-70").play("AA-70").numbers(1) == (700, 4)


def test_b6_4_only_the_top_evo_counts_and_cores_and_changes_stay():
    table = Table(Side(hand="BB-10 BB-265 BB-270", team="BB-343", holds=(FF,))).play("BB-10")
    assert table.play("BB-265").numbers() == (400 + 300 + 100, 6 + 3)
    assert table.play("BB-270").numbers() == (1000 + 100, 6) and table.held() == [FF]


def test_b6_4_an_evo_goes_on_its_own_character_even_closed():
    assert Table(Side(hand="BB-270", team="pyrus BB-343")).play("BB-270").numbers(1) == (1000, 6)


def test_b6_5_triggers_join_the_batch_the_starting_player_s_first_and_in_card_order():
    table = rolled(Side(in_play="BR-79 BB-209 BR-78"), Side(in_play="BR-78"))
    batch = [(item.side, table.ids[item.card]) for item in table.public.batch[: table.public.batch_count]]
    assert batch == [(0, "BB-209"), (0, "BR-78"), (0, "BR-79"), (1, "BR-78")]


def test_b6_5_when_you_play_this_lands_above_its_card_and_survives_its_negation():
    table = Table(Side(hand="BB-199"), Side(hand="BB-6")).choose("BB-199", "pass", "BB-6", "BB-199").resolve()
    assert (table.numbers(), table.zone("heroes"), table.zone("discards")) == ((5500, 2), [], ["BB-199"])


def test_b10_3_mac_makes_damage_decide_even_when_he_is_negated():
    table = Table(Side(hand="BB-210"), Side(hand="BB-6")).choose("BB-210", "pass", "BB-6", "BB-210").resolve()
    assert table.zone("discards") == ["BB-210"] and table.public.turn.by_damage


def test_b6_6_a_card_played_by_an_effect_counts_as_played_and_resolves_after_it():
    table = Table(Side(hand="BR-7 BB-27")).play("BR-7").choose("BB-27")
    assert (table.numbers(), table.public.batch_count, table.players[0].charged) == ((800, 2), 1, 7)
    assert table.resolve().numbers() == (1800, 2) and table.public.turn.sides[0].played == 2


def test_b6_7_numbers_are_floored_after_summing():
    table = Table(Side(hand="BB-13", holds=(3, 4), cores=REAL_CORES))
    assert table.numbers() == (0, 2) and table.play("BB-13").numbers() == (100, 2)


@pytest.mark.parametrize(("team", "numbers"), [("pyrus", (600, 5)), ("darkus", (600, 5)), ("haos", (600, 2))])
def test_b6_7_a_core_s_bonus_needs_its_faction(team, numbers):
    assert Table(Side(team=team, holds=(FT,), cores=REAL_CORES)).numbers() == numbers


def test_b6_8_a_gain_goes_to_one_s_active_bakugan_and_a_loss_to_the_opposing_one():
    table = Table(Side(hand="AA-50")).play("AA-50")
    assert [table.numbers(bakugan) for bakugan in (0, 1, 4, 5)] == [(500, 12), (500, 2), (0, 2), (500, 2)]


def test_b6_8_wording_that_excludes_that_bakugan_makes_a_card_unplayable():
    side = Side(hand="BB-70 BB-120", team="pyrus haos")
    assert Table(side, Side(team="ventus")).options() == ["pass"]
    assert Table(side, Side(team="ventus"), stat_targets="any").options() == ["pass", "BB-70", "BB-120"]


def test_b6_8_with_any_target_one_selection_takes_all_of_a_card_s_gains():
    table = Table(Side(hand="BB-42 BB-128"), stat_targets="any").choose("BB-42")
    assert table.options() == [0, 1, 2, 4, 5, 6] and table.resolve(5).numbers(5) == (800, 8)
    assert table.choose("BB-128", 1).options() == [0, 2, 4, 5, 6]


@pytest.mark.parametrize(
    ("card", "answers", "gain"), [("BB-26", (), 200), ("BR-6", ("pass",), 200), ("BB-57", (), 0), ("BB-109", (), 0)]
)
def test_b6_8_a_card_is_played_on_each_bakugan_that_it_changes_or_may_reroll(card, answers, gain):
    table = Table(Side(hand=card, in_play="BB-221"))
    before = table.numbers()[0]
    assert table.play(card, *answers).numbers()[0] == before + gain


@pytest.mark.parametrize(("x", "can_be_negated", "bonus"), [(3, True, 0), (6, False, 5)])
def test_b5_3_on_the_batch_x_is_the_card_s_cost(x, can_be_negated, bonus):
    table = Table(Side(hand="BB-115", in_play="AA-152"), Side(hand="BR-3")).choose("BB-115", x, x, "pass")
    assert ("BR-3" in table.options()) == can_be_negated and table.resolve().numbers()[1] == 5 + bonus
