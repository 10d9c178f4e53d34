"""B10, and the other cards that are hardest to get right."""

import pytest

from simcore.games.bakugan.records.state import Ask, Stage
from tests.simcore.bakugan.table import FF, FT, MS, SD, Side, Table, attacked, rolled
from tests.simcore.bakugan.test_damage import hit_for_7, lost
from tests.simcore.bakugan.test_playing import REAL_CORES


def test_b10_1_aa_69_puts_the_card_found_in_hand_unseen():
    table = Table(Side(hand="AA-69", top="blank BB-16")).play("AA-69", "BB-16")
    assert (table.zone("hand"), table.zone("shown")) == (["BB-16"], [])


def test_aa_69_each_of_three_copies_gives_its_bonus():
    assert [Table(Side(in_play="AA-69 " * copies)).numbers() for copies in (2, 3)] == [(500, 2), (1400, 11)]


def test_b10_1_and_b10_6_bb_111_sets_the_base_of_either_active_bakugan():
    table = Table(Side(hand="BB-13 BB-111", holds=(FF,), cores=REAL_CORES)).play("BB-13").choose("BB-111")
    assert table.options() == [0, 4] and table.resolve(0).numbers()[0] == 1000 + 400 + 250


def test_b10_1_bb_138_cannot_cause_a_loss():
    table = hit_for_7(Side(top="BB-138", blanks=3)).until(Ask.FLIP).choose("BB-138").resolve()
    assert (table.result, table.players[0].hand_count, table.public.attack_count) == (None, 3, 0)


def test_b10_2_bb_257_attaches_only_as_it_opens_on_a_magic_shield_the_starting_player_first():
    table = rolled(Side(in_play="BB-257"), Side(in_play="BB-257"), aims=(MS, MS + 6))
    assert table.asked == (Ask.CORE, 0) and table.choose(FF).asked == (Ask.CORE, 1)
    assert table.choose("pass").held() == [FF, MS] and not table.public.batch_count
    assert rolled(Side(in_play="BB-257", hand="BB-62")).play("BB-62", 0, MS).held() == [FT, MS]


def test_b10_2_br_144_and_br_146_test_their_core_only_on_opening():
    table = rolled(Side(in_play="BR-144"), Side(hand="BB-95"), aims=(FF, MS)).play("BB-95", FF, side=1)
    assert table.players[1].deck_count == 25
    assert (
        not rolled(Side(in_play="BR-144")).public.batch_count and not rolled(Side(in_play="BR-146")).public.batch_count
    )
    assert rolled(Side(in_play="BR-146"), aims=(FF, MS)).resolve(1).players[1].energy == 9


def test_b10_3_bb_163_is_the_only_way_to_play_a_flip_from_hand():
    table = hit_for_7(Side(top="BB-163", hand="BB-142 BB-141 BB-16")).until(Ask.FLIP).choose("BB-163").resolve()
    assert table.options() == ["BB-142", "BB-16"] and lost(table.choose("BB-142")) == 1
    assert attacked(Side(), Side(in_play="BB-226", hand="BB-144 BB-16")).resolve().options() == ["pass", "BB-16"]


def test_b10_3_bb_193_copies_the_first_action_only_if_in_play_before_it():
    assert Table(Side(hand="BB-24 BB-10", in_play="BB-193")).play("BB-24").play("BB-10").numbers() == (1000, 2)
    assert Table(Side(hand="BB-10 BB-193 BB-10")).play("BB-10").play("BB-193", "blank").play("BB-10").numbers() == (
        700,
        2,
    )


@pytest.mark.parametrize(("top", "draws"), [("blank " * 9 + "BB-143", True), ("blank " * 8 + "BB-143", False)])
def test_b10_3_bb_195_counts_cards_really_flipped(top, draws):
    table = attacked(Side(top=top), Side(hand="BR-39", in_play="BB-195")).play("BR-39", side=1).until(Ask.FLIP)
    assert (table.choose("BB-143").resolve().public.ask == Ask.MAY) == draws


def test_b10_4_bb_146_skips_the_rest_of_the_turn():
    first = Side(hand="BB-13 BB-15 BR-44" + " blank" * 8, in_play="BB-205", holds=(FT,))
    table = Table(first, Side(top="BB-146")).play("BB-15").choose("BB-13", "BR-44").resolve("BB-146")
    assert (table.status.turn, table.asked) == (2, (Ask.ENERGIZE, 0))
    assert (table.players[0].charged, table.players[1].charged, table.players[0].hand_count) == (5, 7, 9)
    assert table.is_open(0) and table.is_open(4) and table.numbers() == (500, 2)
    assert (table.zone("discards"), table.zone("discards", 1)) == (["BB-13", "BB-15", "BR-44"], ["BB-146"])


def test_b10_5_aa_130_shares_its_teammates_cores_which_domination_counts_once():
    table = Table(Side(in_play="AA-130", open="01", hand="BB-69", cores=REAL_CORES), Side(holds=(SD + 6,)))
    alone = table.numbers()
    table.give(1, FF)
    assert (table.numbers(0), table.numbers(1)) == ((alone[0] + 250, alone[1] + 3), (750, 5))
    assert table.play("BB-69").numbers()[0] == alone[0] + 250 + 400


def test_b10_6_bb_38_has_its_player_select_and_the_opponent_choose_on_resolution():
    table = Table(Side(hand="BB-38")).choose("BB-38")
    assert (table.asked, table.options()) == ((Ask.SELECTION, 0), [0, 4])
    assert table.resolve(0).asked == (Ask.MODE, 1) and table.resolve(1).numbers() == (500, 12)


def test_b10_6_bb_115_splits_x_in_one_decision():
    table = Table(Side(hand="BB-115")).choose("BB-115", 5)
    assert (
        table.options() == list(range(6)) and table.resolve(2).numbers() == (700, 5) and table.players[0].charged == 5
    )


def test_b10_6_bb_190_is_a_bonus_to_attacks():
    table = Table(Side(hand="BB-10 BB-10", in_play="BB-190"))
    assert table.play("BB-10").attack() == (2, 0) and table.play("BB-10").attack() == (4, 0) and table.numbers()[1] == 2


def test_b10_6_bb_228_waits_until_used():
    table = attacked(Side(), Side(in_play="BB-228", hand="BB-10 BB-10")).until(Stage.SELECTED_WINDOW)
    active = table.until(Ask.PRIORITY).players[1].active
    assert table.status.turn == 2 and table.play("BB-10", side=1).play("BB-10", side=1).numbers(active) == (800, 2)


@pytest.mark.parametrize(("charged", "left", "next_turn"), [(10, 7, 7), (2, 0, 8)])
def test_b10_6_aa_32_takes_up_to_3_which_do_not_recharge(charged, left, next_turn):
    table = Table(Side(hand="AA-32"), stage=Stage.END_WINDOW)
    table.players[1].charged = charged
    assert table.play("AA-32").players[1].charged == left and table.until(Ask.ENERGIZE).players[1].charged == next_turn


def test_b10_6_aa_74_does_not_stack_and_its_excess_goes_to_the_pool():
    table = Table(Side(hand="BB-15 BR-2", in_play="AA-74 AA-74", energy=2))
    assert table.options() == ["pass", "BB-15"]
    assert (table.play("BB-15").players[0].charged, table.public.turn.sides[0].pool) == (0, 1)


def test_b10_6_br_104_is_of_every_faction_and_never_non():
    table = attacked(Side(top="BB-142 BB-141"), Side(in_play="BR-104")).until(Ask.FLIP)
    assert table.options() == ["pass", "BB-141"]


def two_flips_against(attacker, card=None):
    table = attacked(Side(top="BB-172 BB-172"), attacker)
    table = table.play(card, side=1) if card else table.resolve()
    while table.public.stage != Stage.END_WINDOW:
        table.choose(table.options()[-(table.public.ask in (Ask.FLIP, Ask.MAY))])
    return table.zone("hand", 1)


def test_b10_7_triggers_for_the_opponent_s_later_flips():
    assert two_flips_against(Side(hand="AA-40"), "AA-40") == ["blank"] * 3
    assert two_flips_against(Side(hand="AA-44"), "AA-44") == ["AA-44"]
    assert two_flips_against(Side(in_play="AA-159")) == ["blank"] * 2


def test_b10_7_they_end_with_the_turn():
    assert not Table(Side(hand="AA-40"), stage=Stage.END_WINDOW).play("AA-40").until(Ask.ENERGIZE).public.delayed_count


def test_b10_7_br_95_and_aa_96_count_all_cards_played_this_turn():
    table = Table(Side(hand="BB-10 BR-95", team="BB-282")).play("BB-10").play("BR-95")
    assert table.numbers()[1] == Table(Side(in_play="BR-95")).numbers()[1] + 5
    table = Table(Side(hand="BB-10 BB-43 BB-76", in_play="AA-96"))
    before = table.numbers()
    assert table.play("BB-10").play("BB-43").play("BB-76").numbers() == (before[0] + 600 + 300, before[1] + 3)
    assert table.until(Stage.VICTOR_WINDOW).resolve("yes").players[0].hand_count == 3


def test_br_19_plays_the_opponent_s_action_which_ends_in_their_discard_pile():
    table = Table(Side(hand="BR-19"), Side(hand="BB-20 BB-201")).play("BR-19", "BB-20")
    assert (table.numbers(), table.zone("discards", 1), table.zone("shown", 1)) == ((500, 3), ["BB-20"], ["BB-201"])


def test_aa_118_takes_an_action_whether_or_not_it_is_played():
    for answers in (("BB-16",), ("pass", "BB-16")):
        assert attacked(Side(hand="BB-16"), Side(in_play="AA-118")).resolve(*answers).zone("discards") == ["BB-16"]


def test_aa_19_copies_an_action_that_either_player_discarded_this_turn():
    table = Table(Side(hand="BB-54 AA-19", discards="BB-13"), Side(hand="BB-16 AA-19")).play(
        "BB-54", 1, "BB-16", "AA-19"
    )
    assert table.play("AA-19").options() == ["BB-16"] and table.resolve("BB-16").numbers() == (1400, 2)


def test_aa_67_copies_the_opponent_s_top_action_and_leaves_it_there():
    table = rolled(Side(in_play="AA-67"), Side(top="BB-16")).resolve("BB-16")
    assert table.numbers() == (1400, 2) and table.deck(1)[0] == "BB-16"


def test_aa_33_has_each_player_draw_as_many_as_it_discarded():
    table = Table(Side(hand="AA-33 BB-7"), Side(hand="BB-7 BB-10 BB-13")).play("AA-33")
    assert (table.zone("hand"), table.zone("hand", 1)) == (["blank"], ["blank"] * 3)


def test_aa_52_retracts_everyone_once_the_attack_is_over():
    table = attacked(Side(top="AA-52", open="1"), Side(open="01")).until(Ask.FLIP).choose("AA-52").resolve()
    assert table.public.open == 0 and lost(table) == 2


def test_aa_101_and_br_130():
    table = Table(Side(hand="AA-101", team="BR-187"), Side(energy=2)).play("AA-101")
    assert [(player.energy, player.charged) for player in table.players] == [(3, 3), (2, 2)]
    table = Table(Side(hand="BR-130", team="BB-330", in_play="BB-265"), Side(in_play="BB-265 BB-270")).play("BR-130")
    assert (table.zone("evos"), table.zone("evos", 1)) == (["BR-130"], [])


def test_br_116_is_played_from_the_discard_pile():
    assert Table(Side(discards="BR-116", team="BB-315")).play("BR-116").zone("evos") == ["BR-116"]


def test_br_45_cheapens_the_next_card_only_and_br_10_frees_both_players_evos():
    table = Table(Side(hand="BR-45 BB-16 BB-13")).play("BR-45", FT).play("BB-16").play("BB-13")
    assert [event.amount for event in table.told("play")] == [1, 1, 2]
    table = Table(Side(hand="BR-10"), Side(hand="BB-270", team="BB-343", energy=0)).play("BR-10")
    assert table.play("BB-270", side=1).numbers(4) == (1000, 6)


def test_bb_4_bb_192_bb_213_and_aa_81_at_their_moments():
    table = Table(Side(hand="BB-4 BB-15", in_play="BB-192 AA-81"), Side(in_play="BB-213", open=""))
    table.play("BB-4").play("BB-15").until(Stage.END_WINDOW)
    assert table.is_open(0) and table.zone("heroes", 1) == []
    table.until(Ask.ENERGIZE)
    assert not table.is_open(0) and (table.zone("hand"), table.zone("hand", 1)) == (
        ["AA-81", "blank", "blank"],
        ["blank"] * 2,
    )


def test_bb_44_counts_its_player_s_team_whoever_discards():
    table = Table(Side(hand="BB-44", team="darkus darkus2"), Side(hand="BB-10 BB-13 BB-16", team="darkus"))
    assert table.play("BB-44", 1, "BB-10", "BB-13").zone("hand", 1) == ["BB-16"]
