"""B7."""

import pytest

from simcore.games.bakugan.records.state import Ask, Stage
from tests.simcore.bakugan.table import FF, FT, MS, Side, Table, attacked


def hit_for_7(defender, attacker=None, **rules):
    attacker = attacker or Side()
    attacker.hand += " BB-34"
    return attacked(defender, attacker, **rules).play("BB-34", side=1)


def lost(table):
    return table.until(Stage.END_WINDOW).players[1].tally.damage_dealt


def test_b7_1_an_attack_deals_the_victor_s_damage():
    table = hit_for_7(Side(), Side(open="01"))
    assert lost(table) == 7 and table.players[0].deck_count == 23


@pytest.mark.parametrize(("team_attack", "damage", "still_open"), [("true", 6, False), ("false", 2, True)])
def test_b7_1_three_open_bakugan_attack_as_a_team_and_then_retract(team_attack, damage, still_open):
    table = attacked(Side(), Side(open="012"), team_attack=team_attack)
    assert lost(table) == damage and [table.is_open(bakugan) for bakugan in (4, 5, 6)] == [still_open] * 3


def test_b7_1_each_is_floored_and_bonuses_to_attacks_count_once_before_doubling():
    table = attacked(Side(hand="BB-53"), Side(open="012", in_play="BB-196 BR-81")).play("BB-53")
    assert lost(table) == (0 + 2 + 2 + 1) * 2


def test_b7_1_the_amount_is_fixed_once_the_attack_begins():
    table = hit_for_7(Side(top="BB-144", hand="BB-53")).until(Ask.FLIP).choose("BB-144", "BB-53")
    assert lost(table) == 7


def test_b7_1_a_closed_victor_deals_nothing():
    assert lost(attacked(Side(), Side(hand="AA-7", in_play="BB-196")).play("AA-7", side=1)) == 0


def test_b7_2_a_flip_is_offered_at_once_also_on_the_last_point_if_it_can_be_paid():
    assert attacked(Side(top="blank BB-144")).until(Ask.FLIP).options() == ["pass", "BB-144"]
    table = attacked(Side(top="blank BB-144", energy=0)).until(Stage.ATTACKED_WINDOW)
    assert table.asked == (Ask.PRIORITY, 0) and not table.public.attack_count


def test_b7_2_a_played_flip_opens_a_window_for_the_defender_first_and_then_damage_goes_on():
    table = Table(Side(hand="BB-34 BB-10"), Side(top="BB-144", open=""), Stage.BRAWL).play("BB-34").until(Ask.FLIP)
    assert table.choose("BB-144").asked == (Ask.PRIORITY, 1)
    assert (
        table.choose("pass", "BB-10", "pass", "pass").asked == (Ask.PRIORITY, 1) and table.players[1].deck_count == 30
    )
    table.choose("pass", "pass")
    assert (table.players[1].deck_count, table.asked) == (30 - 1 - 6, (Ask.PRIORITY, 0))


@pytest.mark.parametrize(
    ("flip", "attacker", "stops"),
    [
        ("BB-143", Side(), True),
        ("BB-141", Side(team="pyrus haos haos2", open="012"), False),
        ("BB-139", Side(team="haos"), True),
        ("BB-142", Side(), True),
        ("BB-168", Side(), False),
        ("BB-176", Side(), True),
        ("BR-66", Side(holds=(FF,)), True),
        ("BR-66", Side(holds=(MS,)), False),
    ],
)
def test_b7_3_a_stop_works_only_on_the_attacks_it_names_and_cancels_the_rest(flip, attacker, stops):
    table = attacked(Side(top=flip), attacker).until(Stage.ATTACKED_WINDOW)
    assert (table.public.ask == Ask.FLIP) == stops
    if stops:
        assert lost(table.choose(flip)) == 1 == table.players[0].tally.damage_stopped


def test_b7_3_holding_is_the_victor_s_alone():
    table = attacked(Side(top="BR-61"), Side(open="012"))
    table.give(5, FT)
    assert table.until(Stage.ATTACKED_WINDOW).public.ask == Ask.PRIORITY


def test_b7_4_a_card_s_attack_has_its_faction_and_no_cores_or_bonuses():
    side = Side(hand="BB-208", team="aquos", holds=(FT,), in_play="BB-196 BB-201", energy=11)
    table = Table(side, Side(top="BR-61 BB-140 blank BB-143", energy=0)).play("BB-208")
    assert table.options() == ["pass", "BB-143"] and table.resolve("pass").players[1].deck_count == 34 - 5


def test_b7_4_it_happens_inside_the_effect():
    table = Table(Side(hand="BR-44"), Side(top="BB-144")).play("BR-44")
    assert table.asked == (Ask.FLIP, 1) and table.resolve("BB-144").asked == (Ask.MAY, 0)
    assert table.players[1].hand_count == 1


def test_b7_4_an_attack_that_it_interrupts_resumes():
    table = hit_for_7(Side(top="BR-73"), Side(top="blank BB-143")).until(Ask.FLIP).choose("BR-73").resolve("BB-143")
    assert lost(table) == 7 and table.players[0].tally.damage_dealt == 2


def test_negating_a_card_beneath_a_flip_does_not_end_the_flip_s_window():
    table = Table(Side(hand="BB-13 BR-44"), Side(top="BB-144", hand="BB-25")).choose("BB-13", "BR-44").resolve()
    table.choose("BB-144", "BB-25", "BB-13", "pass", "pass")
    assert table.asked == (Ask.PRIORITY, 1) and table.players[1].hand_count == 0
    assert table.resolve("pass").players[1].hand_count == 1 and table.numbers() == (500, 2)
