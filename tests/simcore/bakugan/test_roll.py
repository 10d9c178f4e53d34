"""B4."""

from collections import Counter

import pytest
from scipy.stats import chisquare

from simcore.contract.records import copy_of
from simcore.games.bakugan.kernel import KERNEL
from simcore.games.bakugan.records.actions import Act
from simcore.games.bakugan.records.state import Ask, Stage
from simcore.games.bakugan.rules.turn import open_streams
from tests.simcore.bakugan.table import FF, FT, HE, MS, SD, Side, Table, rolled


def outcomes(look, second_aim=MS, rolls=3000, **rules):
    """What `look` sees after many rolls, in which the first side aims at its first Fist."""
    table, seen = Table(Side(open=""), Side(open=""), Stage.ROLL, **rules).choose(FT), Counter()
    action = KERNEL.action.new()
    action.kind, action.value, table.log.on = Act.CHOOSE, second_aim, True
    for luck in range(rolls):
        state, table.log.count = copy_of(table.state), 0
        state.hidden.luck = luck
        open_streams(state)
        KERNEL.apply(state, table.tables, action, table.log)
        seen[look(state.public)] += 1
    return seen


def assert_chances(seen, chances):
    assert set(seen) == set(chances)
    assert (
        chisquare([seen[key] for key in chances], [seen.total() * chance for chance in chances.values()]).pvalue > 0.001
    )


def test_b4_1_the_aim_is_secret():
    publics = {Table(Side(open=""), Side(open=""), Stage.ROLL).choose(aim).public.tobytes() for aim in (FT, HE)}
    assert len(publics) == 1


def test_b4_1_and_b4_5_each_opens_by_chance_and_two_misses_are_rolled_again():
    # At 0.6, the three outcomes have the weights 0.36, 0.24 and 0.24.
    seen = outcomes(lambda public: int(public.open), open_chance=0.6)
    assert_chances(seen, {0b10001: 3 / 7, 0b1: 2 / 7, 0b10000: 2 / 7})


def test_b4_2_it_takes_its_aim_or_a_stray_core_or_none():
    table = Table(Side(open=""), Side(open=""), Stage.ROLL)
    assert table.options() == list(range(12))
    seen = outcomes(
        lambda public: int(public.held[0] | public.held[4]).bit_count(), aim_chance=0, stray_core_chance=0.5
    )
    # Two strays meet on one of the 10 cores that neither aimed at.
    same = 0.25 * 10 / 121
    assert_chances(seen, {0: 0.25, 1: 0.5 + same, 2: 0.25 - same})
    seen = outcomes(lambda public: int(public.held[0]), aim_chance=0.7, stray_core_chance=0)
    assert_chances(seen, {1 << FT: 0.7, 0: 0.3})


def test_b4_3_a_coin_gives_a_shared_core_to_one():
    seen = outcomes(lambda public: (int(public.held[0]), int(public.held[4]), int(public.open)), FT, 500)
    assert_chances(seen, {(1, 0, 0b10001): 0.5, (0, 1, 0b10001): 0.5})


def test_b4_3_with_the_option_the_coin_s_loser_takes_any_other_core():
    seen = outcomes(lambda public: int(public.held[0]), FT, same_core="stray")
    assert_chances(seen, {1: 0.5} | {1 << place: 0.5 / 11 for place in range(1, 12)})


def test_b4_4_a_second_core_comes_only_to_one_that_holds_a_first():
    seen = outcomes(lambda public: int(public.held[0]).bit_count(), FT, double_core_chance=0.4)
    assert_chances(seen, {0: 0.5, 1: 0.3, 2: 0.2})


def test_b4_5_on_an_empty_field_nobody_aims_and_nobody_gets_a_core():
    table = Table(Side(open="1"), Side(open=""), Stage.SELECTED_WINDOW)
    for place in range(12):
        table.give(1, place)
    table.choose("pass", "pass")
    assert table.public.stage == Stage.POWER_WINDOW and table.is_open(0) and table.held() == []


def test_b4_6_a_reroll_retracts_aims_alone_keeps_changes_and_fires_opening_triggers_again():
    table = Table(Side(hand="BR-5", in_play="BR-79", holds=(FT,)), Side(holds=(SD,))).play("BR-5", "yes")
    assert table.asked == (Ask.AIM, 0) and FT in table.options() and SD not in table.options()
    table.resolve(MS)
    assert (table.held(), table.numbers(), table.public.stage) == ([MS], (800, 2), Stage.POWER_WINDOW)


def test_b4_6_outside_the_power_window_a_reroll_is_skipped_and_a_must_is_unplayable():
    table = Table(Side(hand="BR-5 BR-9 BR-59", holds=(FT,)), stage=Stage.END_WINDOW)
    assert table.options() == ["pass", "BR-5"]
    assert table.play("BR-5").held() == [FT] and table.asked == (Ask.PRIORITY, 0)


@pytest.mark.parametrize(("opens", "numbers"), [(True, (500, 12)), (False, (500, 2))])
def test_b4_6_a_bonus_for_opening_on_the_reroll(opens, numbers):
    table = Table(Side(hand="BR-51"))
    table.tables.options.open_chance *= opens
    assert table.play("BR-51", FT).numbers() == numbers and table.is_open(0) == opens


def test_b4_6_after_a_miss_against_a_closed_one_both_roll_afresh_which_earns_no_bonus():
    table = Table(Side(hand="BR-51"), Side(open=""))
    table.tables.options.open_chance = 0
    table.play("BR-51", FT)
    assert table.asked == (Ask.AIM, 0) and table.choose(FF).asked == (Ask.AIM, 1)
    assert table.resolve(MS).held() == [FF] and table.numbers() == (500, 2)


@pytest.mark.parametrize(("side", "rerolls"), [(Side(team="BR-181"), 1), (Side(in_play="BR-160"), 3), (Side(), 0)])
def test_b4_7_rerolling_a_miss_is_an_action_that_skips_the_batch(side, rerolls):
    side.open = ""
    table, done = Table(side, Side(open=""), Stage.ROLL), 0
    table.tables.options.open_chance = table.tables.options.first_opens_chance = 0
    table.choose(FT, MS)
    while "reroll" in table.options() and done < 3:
        table.choose("reroll", FT)
        done += 1
        assert table.asked == (Ask.PRIORITY, 0) and not table.public.batch_count
    assert done == rerolls


def test_b4_7_only_after_a_miss():
    assert rolled(Side(team="BR-181")).options() == ["pass"]
