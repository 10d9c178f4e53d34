"""B9, row by row."""

import pytest

from simcore.games.bakugan.records.state import Ask, Stage
from tests.simcore.bakugan.table import FF, FT, HE, MS, SD, Side, Table, attacked, rolled
from tests.simcore.bakugan.test_playing import REAL_CORES


def gain(card, *choices, second=None, **side):
    """What playing a card adds to the active Bakugan's B-Power and Damage Rating."""
    table = Table(Side(**{"hand": card} | side), second)
    before, after = table.numbers(), table.play(card, *choices).numbers()
    return after[0] - before[0], after[1] - before[1]


@pytest.mark.parametrize(("holds", "more"), [((HE,), 0), ((SD,), 500), ((FT,), 500), ((FT, 1, SD), 500)])
def test_a_core_symbol_applies_once_while_holding_any_such_core(holds, more):
    assert Table(Side(team="BB-361", holds=holds)).numbers()[0] == Table(Side(team="BB-361")).numbers()[0] + more


def test_if_a_faction_tests_the_bakugan_affected_and_on_your_team_counts_closed_ones():
    assert gain("BB-68", team="haos") == (600, 0) and gain("BB-68", team="pyrus haos") == (300, 0)
    assert gain("BB-9", team="pyrus aquos aquos2") == (400, 0)


def test_a_diamond_evo_is_found_by_name():
    table = rolled(Side(team="AA-178", hand="AA-103 BB-10", energy=0), Side(in_play="BB-270")).resolve()
    assert table.options() == ["pass", "AA-103"]


@pytest.mark.parametrize(("energy", "offered"), [(4, False), (5, True)])
def test_froststrike_raises_the_price_of_flips(energy, offered):
    table = attacked(Side(top="BB-142", energy=energy), Side(in_play="BB-201 BB-201")).until(Stage.ATTACKED_WINDOW)
    assert (table.public.ask == Ask.FLIP) == offered


def test_a_free_flip_still_pays_for_froststrike():
    table = attacked(Side(top="BB-171"), Side(team="aquos", in_play="BB-201")).until(Ask.FLIP).choose("BB-171")
    assert table.players[0].charged == 9


def test_doublestrike_does_not_stack_and_is_not_part_of_damage():
    table = Table(Side(hand="BB-105 BB-105")).play("BB-105").play("BB-105")
    assert table.numbers() == (500, 6) and table.attack() == (12, 0)


def test_shadowstrike_ignores_every_loss_earlier_ones_too():
    table = Table(Side(hand="BB-30", holds=(1, 3), cores=REAL_CORES), Side(hand="BB-135", in_play="BB-214"))
    assert table.play("BB-135", side=1).numbers() == (0, 0) and table.play("BB-30").numbers() == (500, 5)
    assert Table(Side(holds=(3, 5), cores=REAL_CORES)).numbers() == (500, 2)


def test_flow_asks_whether_a_card_was_played_before_this_one():
    assert Table(Side(hand="BB-10 BB-24")).choose("BB-10", "BB-24").resolve().numbers() == (1000, 2)
    assert Table(Side(hand="BB-10 BB-24")).choose("BB-24", "BB-10").resolve().numbers() == (800, 2)
    assert Table(Side(hand="BB-10 BB-19")).choose("BB-19", "BB-10").resolve().numbers() == (600, 6)


def test_fury_turbo_domination_and_aurelus_power():
    assert gain("BB-89") == (600, 0) and gain("BB-89", hand="BB-89 blank") == (200, 0)
    assert gain("BB-125", energy=11) == (0, 7) and gain("BB-125") == (0, 2)
    assert gain("BB-69", holds=(FT,)) == (800, 0) and gain("BB-69", holds=(FT,), second=Side(holds=(MS,))) == (400, 0)
    assert gain("AA-38", team="pyrus aurelus") == (800, 0) and gain("AA-38") == (400, 0)


def test_sacrifice_discards_on_resolution():
    assert gain("BB-50", "blank", hand="BB-50 blank") == (800, 0) and gain("BB-50", "pass", hand="BB-50 blank") == (
        200,
        0,
    )
    assert gain("BB-50") == (200, 0)
    assert gain("BB-41", "blank", "blank", "pass", hand="BB-41 blank blank") == (0, 6)


@pytest.mark.parametrize(("energy", "options"), [(4, ["pass", "yes"]), (0, ["yes"])])
def test_sacrifice_for_a_free_card_discards_on_playing(energy, options):
    table = attacked(Side(top="BB-152", hand="BB-7", energy=energy)).until(Ask.FLIP).choose("BB-152")
    assert (table.asked, table.options()) == ((Ask.PAYMENT, 0), options)
    assert table.choose("yes", "BB-7").zone("discards") == ["BB-7"] and table.players[0].charged == energy


def test_a_card_cannot_be_its_own_sacrifice():
    def is_playable(hand):
        return "AA-112" in Table(Side(hand=hand, team="AA-186", energy=0)).options()

    assert is_playable("AA-112 blank blank") and not is_playable("AA-112 blank")


def test_underdog_is_tested_on_opening_and_again_on_resolution():
    def underdog(enemy):
        return rolled(Side(team="AA-220", hand="BR-2"), Side(**enemy))

    assert underdog({"in_play": "BB-270"}).resolve().numbers(4) == (1000, 4)
    assert underdog({"in_play": "BB-270"}).play("BR-2").numbers(4) == (1000, 6)
    table = Table(Side(team="AA-220", open=""), Side(open="", in_play="BB-270"), Stage.ROLL)
    table.tables.options.open_chance = 0
    assert not table.choose(FT, MS).public.batch_count


def test_battle_mastery_picks_a_mode_on_playing_and_both_only_with_its_hero():
    assert Table(Side(hand="AA-11")).choose("AA-11").options() == [0, 1]
    assert [gain("AA-11", mode, in_play="AA-68") for mode in range(3)] == [(300, 0), (0, 4), (300, 4)]
    assert Table(Side(hand="BB-59", in_play="AA-68")).choose("BB-59").options() == [0, 1]


def test_victor_triggers_for_that_bakugan_and_on_a_hero_for_any():
    assert attacked(Side(), Side(team="BR-168")).resolve().players[1].hand_count == 2
    assert attacked(Side(), Side(team="pyrus BR-168", open="01")).resolve().players[1].hand_count == 0
    assert attacked(Side(), Side(in_play="BB-199", hand="BB-16")).resolve("BB-16").numbers(4) == (500, 6)


def test_a_victor_decided_by_damage_leaves_out_bonuses_to_attacks():
    table = Table(Side(hand="BB-104"), Side(in_play="BB-211 BB-203")).play("BB-104").until(Stage.VICTOR_WINDOW)
    assert table.public.turn.victor == 0


def test_negate_takes_a_card_of_either_player_but_no_copy():
    table = Table(Side(hand="BB-13 BB-25", in_play="BB-193")).choose("BB-13", "pass", "pass").choose("BB-25")
    assert table.options() == ["BB-13"]
    assert table.resolve("BB-13").numbers() == (900, 2) and table.zone("discards") == ["BB-13", "BB-25"]


def test_a_copy_has_its_own_choices_is_not_played_and_moves_no_card():
    table = Table(Side(hand="BB-20"), Side(hand="BB-1")).choose("BB-20", "pass", "BB-1").resolve("BB-20", "BB-20")
    assert (table.numbers(0), table.numbers(4)) == ((500, 2), (500, 3))
    assert table.zone("discards") == ["BB-20"] and table.public.turn.sides[1].played == 1


def test_damage_is_no_discard():
    table = attacked(Side(top="BB-46 BB-46", in_play="BB-194")).until(Stage.ATTACKED_WINDOW)
    assert not table.public.batch_count
    table = Table(Side(hand="BB-46", in_play="BB-194"), Side(hand="BB-29")).play("BB-29", 0, "BB-46", "BB-46", side=1)
    assert table.numbers() == (700, 8) and table.players[0].charged == 10


def test_an_evo_is_a_top_one_and_all_takes_covered_ones_too():
    enemy = Side(in_play="BB-265 BB-270")
    table = Table(Side(hand="BB-80"), enemy).choose("BB-80")
    assert table.options() == ["BB-270"] and table.resolve("BB-270").numbers(4) == (400, 6)
    table = Table(Side(hand="BB-81", in_play="BB-265"), enemy).play("BB-81")
    assert (table.zone("discards", 1), table.zone("evos")) == (["BB-265", "BB-270"], ["BB-265"])


def test_an_evo_played_this_turn_is_not_an_older_one():
    table = Table(Side(hand="BB-265 BB-80", team="BB-343")).play("BB-265")
    assert table.options() == ["pass"]


def test_return_goes_to_the_owner_s_hand():
    table = attacked(Side(top="BR-63"), Side(in_play="BB-201")).until(Ask.FLIP).choose("BR-63").resolve("BB-201")
    assert table.zone("hand", 1) == table.zone("shown", 1) == ["BB-201"]


def test_attach_takes_a_field_core_of_the_type_to_an_open_bakugan():
    table = Table(Side(hand="BR-33", open="01", holds=(FT,))).choose("BR-33")
    assert table.options() == [0, 1, 4] and table.resolve(1).options() == [1, 6, 7]
    assert table.resolve(7).held(1) == [7]


def test_remove_returns_a_core_to_the_field():
    table = Table(Side(hand="BB-95"), Side(holds=(FT, MS))).play("BB-95", MS)
    assert table.held(4) == [FT] and table.public.field >> MS & 1


def test_a_swap_needs_a_core_on_both_sides_and_aquify_swaps_all():
    table = Table(Side(hand="BR-1", holds=(FT, FF)), Side(holds=(MS,))).play("BR-1")
    assert (table.held(0), table.held(4)) == ([MS], [FT, FF])
    assert Table(Side(hand="BR-1"), Side(holds=(MS,))).play("BR-1").held(4) == [MS]
    table = rolled(Side(in_play="BR-90"), aims=(FT, MS)).resolve(FT, MS)
    assert (table.held(0), table.held(4)) == ([MS], [FT])


def test_only_an_open_bakugan_can_be_retracted():
    table = rolled(Side(hand="BB-8", open="1"), Side(open="2")).choose("BB-8")
    assert table.options() == [1, 6] and not table.resolve(6).is_open(6)


def test_a_search_shuffles_and_cards_only_seen_keep_their_order():
    top = "BB-7 BB-10 BB-13 BB-265 BB-16 BB-17"
    table = Table(Side(hand="BR-13", top=top)).play("BR-13", "BB-265")
    assert table.zone("hand") == ["BB-265"] and table.deck()[:5] != top.replace(" BB-265", "").split()
    table = rolled(Side(in_play="AA-71", top="BB-7 BB-201 BB-13 BB-16")).resolve("BB-201")
    assert table.deck()[:3] == ["BB-7", "BB-13", "BB-16"] and "BB-201" in table.zone("heroes")


def test_reordering_is_top_first():
    table = Table(Side(hand="BB-78", top="BB-7 BB-10 BB-13 BB-16")).play("BB-78", "BB-13", "BB-7", "BB-10")
    assert table.deck()[:4] == ["BB-13", "BB-7", "BB-10", "BB-16"]


def test_a_hero_taken_works_for_its_controller_and_dies_to_its_owner():
    table = attacked(Side(top="BB-154", hand="BB-39"), Side(in_play="AA-70")).until(Ask.FLIP)
    table.choose("BB-154").resolve("AA-70")
    assert (table.numbers(0), table.numbers(4)) == ((600, 3), (500, 2))
    assert table.play("BB-39", "AA-70").zone("discards", 1) == ["AA-70"]


@pytest.mark.parametrize(("hero", "more"), [("BB-199", 20), ("AA-68", 20), ("BB-201", 0)])
def test_control_ignores_what_follows_a_comma(hero, more):
    assert Table(Side(in_play=f"AA-116 {hero}")).numbers()[1] == Table(Side(in_play="AA-116")).numbers()[1] + more


def test_the_coin_is_fair():
    tables = [attacked(Side(top="BR-62"), luck=luck).until(Ask.FLIP).choose("BR-62").resolve() for luck in range(100)]
    assert 35 <= sum(table.players[0].tally.damage_stopped for table in tables) <= 65
