"""B2, B3, B8, B11 and B12."""

from collections import Counter

import pytest
from scipy.stats import binomtest, chisquare

from simcore.contract.records import copy_of
from simcore.contract.status import NOBODY, Outcome
from simcore.games.bakugan.kernel import KERNEL
from simcore.games.bakugan.records.state import MOST_ITEMS, Ask, Ending, Stage
from tests.simcore.bakugan.table import FT, MS, Side, Table, attacked
from tests.support import match_of

FIRST_WINS, SECOND_WINS = Outcome.FIRST_SIDE_WINS, Outcome.SECOND_SIDE_WINS


def set_ups(number, **rules):
    packed, log = match_of("bakugan", rule=rules).packed, KERNEL.log.new()
    for luck in range(number):
        state = copy_of(packed.opening)
        KERNEL.setup(state, packed.tables, luck, log)
        yield state


def test_b2_1_a_coin_picks_the_first_starting_player():
    firsts = [(state.public.status.first, state.public.starter) for state in set_ups(400)]
    assert all(first == starter for first, starter in firsts)
    assert binomtest(int(sum(int(first) for first, _ in firsts)), 400).pvalue > 0.01


@pytest.mark.parametrize(("rules", "hand"), [({}, 6), ({"hand_size": 2}, 3)])
def test_b2_2_and_b3_1_each_draws_a_hand_and_one_more_in_turn_1(rules, hand):
    (state,) = set_ups(1, **rules)
    assert [(player.hand_count, player.deck_count) for player in state.public.players] == [(hand, 40 - hand)] * 2


def test_b2_2_the_shuffle_is_fair():
    bottoms = Counter(int(state.hidden.decks[0][0]) for state in set_ups(2000))
    assert len(bottoms) == 40 and chisquare(list(bottoms.values())).pvalue > 0.001


def test_b2_3_and_b2_4_the_public_part_tells_nothing_of_hands_decks_or_cores():
    states = list(set_ups(60))
    assert len({state.public.tobytes() for state in states}) == 2
    # The second side's two Shields differ, and only it knows which lies where.
    assert len({state.private[1].cores.tobytes() for state in states}) == 4


def test_b2_4_a_core_stays_known_once_held():
    table = Table(stage=Stage.ROLL, first=Side(open=""), second=Side(open="")).choose(MS + 6, FT).until(Ask.ENERGIZE)
    assert [place for place, core in enumerate(table.public.known_cores) if core != NOBODY] == [FT, MS + 6]
    assert NOBODY not in next(set_ups(1, core_knowledge="open")).public.known_cores


def test_b3_the_decisions_of_a_turn_in_order():
    table, asked = Table(Side(open=""), Side(open="", team="BB-357"), stage=Stage.DRAW), []
    table.tables.cards[64 + 60].power = 600
    while table.status.turn == 2:
        asked.append((table.asked, Stage(table.public.stage).name if table.public.ask == Ask.PRIORITY else None))
        table.choose(table.options()[table.status.to_move * (table.public.ask == Ask.AIM)])
    steps = [(Ask.ENERGIZE, None), (Ask.SELECT, None), (Ask.PRIORITY, "SELECTED_WINDOW"), (Ask.AIM, None)]
    steps += [(Ask.PRIORITY, f"{name}_WINDOW") for name in ("POWER", "VICTOR", "ATTACKED", "END")]
    assert asked == [((question, side), stage) for question, stage in steps for side in (0, 1)]
    assert table.asked == (Ask.ENERGIZE, 1)


def test_b3_2_one_card_a_turn_becomes_charged_energy():
    table = Table(Side(hand="BB-7 BB-7 BB-13", energy=0), stage=Stage.FIRST_ENERGIZES)
    assert table.options() == ["pass", "BB-7", "BB-13"]
    table.choose("BB-7")
    assert (table.players[0].energy, table.players[0].charged, table.asked) == (1, 1, (Ask.ENERGIZE, 1))


@pytest.mark.parametrize(("opened", "options"), [("1", [0, 2]), ("012", [0, 1, 2])])
def test_b3_3_a_closed_bakugan_is_selected_and_a_player_with_none_retracts_all(opened, options):
    assert Table(Side(open=opened), stage=Stage.FIRST_SELECTS).options() == options


@pytest.mark.parametrize(("lone_open", "stage"), [("brawl", Stage.POWER_WINDOW), ("wins", Stage.VICTOR_WINDOW)])
def test_b3_4_there_is_a_power_window_even_if_only_one_opened(lone_open, stage):
    assert Table(Side(open=""), stage=Stage.ROLLED, lone_open=lone_open).public.stage == stage
    assert Table(stage=Stage.ROLLED, lone_open=lone_open).public.stage == Stage.POWER_WINDOW


def test_b3_5_the_victor_is_the_only_open_one_or_the_higher():
    assert Table(Side(hand="BB-10")).play("BB-10").until(Stage.VICTOR_WINDOW).public.turn.victor == 0
    assert Table(Side(hand="BB-10", open="1")).play("BB-10").until(Stage.VICTOR_WINDOW).public.turn.victor == 1


def test_b3_5_with_neither_open_the_turn_skips_to_the_end_window():
    table = Table(Side(open=""), Side(open=""), stage=Stage.BRAWL)
    assert table.public.stage == Stage.END_WINDOW and table.until(Ask.ENERGIZE).public.starter == 0


def test_b3_6_a_tie_goes_to_the_dearer_top_card_and_equal_costs_repeat():
    table = Table(Side(top="BB-7 BB-115"), Side(top="BB-13 BB-17"), stage=Stage.BRAWL)
    assert table.public.turn.victor == 1
    assert (table.zone("discards"), table.zone("discards", 1)) == (["BB-115", "BB-7"], ["BB-13", "BB-17"])


@pytest.mark.parametrize(("when", "is_open"), [("after-damage", True), ("before-damage", False)])
def test_b3_7_to_b3_9_the_loser_retracts_and_the_victor_keeps_its_cores(when, is_open):
    table = Table(Side(hand="BB-10", holds=(FT,)), Side(holds=(MS,)), loser_retracts=when).play("BB-10")
    assert table.until(Stage.VICTOR_WINDOW).is_open(4) == is_open and table.players[1].deck_count == 30
    table.until(Stage.END_WINDOW)
    assert (table.is_open(0), table.held(0), table.is_open(4), table.held(4)) == (True, [FT], False, [])
    assert table.public.field == 2**12 - 1 - (1 << FT) and table.players[1].deck_count == 28


def test_b3_10_end_triggers_get_one_more_window():
    table = Table(Side(in_play="BB-205"), stage=Stage.END_TRIGGERS)
    assert table.public.stage == Stage.LAST_WINDOW and table.resolve().players[0].hand_count == 1


def test_b3_10_energy_recharges_and_pools_and_changes_end():
    table = Table(Side(hand="BB-109 BB-13"), stage=Stage.END_WINDOW).play("BB-109").play("BB-13")
    assert (table.players[0].charged, table.public.turn.sides[0].pool, table.numbers()) == (7, 3, (900, 2))
    table.until(Ask.ENERGIZE)
    assert (table.players[0].charged, table.public.turn.sides[0].pool, table.numbers()) == (10, 0, (500, 2))


def test_b3_10_discarding_down_to_the_limit_triggers_nothing():
    side = Side(hand="BB-46 " * 9, in_play="BB-194", blanks=5)
    table = Table(side, stage=Stage.RECHARGE).choose("BB-46", "BB-46")
    assert (table.asked, table.players[0].hand_count, table.public.waiting_count) == ((Ask.ENERGIZE, 0), 8, 0)
    assert Table(side, stage=Stage.RECHARGE, hand_limit=0).players[0].hand_count == 10


@pytest.mark.parametrize(("blanks", "result"), [(2, None), (1, (SECOND_WINS, Ending.DAMAGE))])
def test_b8_1_damage_to_an_empty_deck_loses_but_losing_the_last_card_does_not(blanks, result):
    table = attacked(Side(blanks=blanks)).until(Ask.ENERGIZE)
    assert table.result == result and table.players[0].hand_count == 0


@pytest.mark.parametrize(("blanks", "outcome"), [((1, 2), SECOND_WINS), ((1, 0), FIRST_WINS), ((2, 2), Outcome.DRAW)])
def test_b8_2_a_player_who_cannot_flip_for_a_tie_loses(blanks, outcome):
    assert Table(*(Side(blanks=each) for each in blanks), stage=Stage.BRAWL).result == (outcome, Ending.EMPTY_TIE)


def test_b11_under_the_short_rules_an_empty_deck_loses_only_the_brawl():
    def victors(*blanks):
        tables = (
            Table(*(Side(blanks=n) for n in blanks), Stage.BRAWL, luck, empty_tie="loses-brawl") for luck in range(8)
        )
        return {(table.result, int(table.public.turn.victor)) for table in tables}

    assert victors(0, 1) == {(None, 1)} and victors(0, 0) == {(None, 0), (None, 1)}


@pytest.mark.parametrize(("last", "result"), [("BB-202", (FIRST_WINS, Ending.CARD_TEXT)), ("AA-71", None)])
def test_b8_3_dragonoid_maximus_wins_with_its_three_heroes(last, result):
    table = Table(Side(hand=last, in_play="EX-2 BR-81 BB-215"))
    assert table.result is None and table.play(last).result == result


def test_b8_4_timeouts():
    assert Table(stage=Stage.RECHARGE, turn_limit=1).result == (Outcome.TIMEOUT, Ending.TURN_LIMIT)
    table = Table(Side(hand="BB-10 BB-10"))
    table.public.turn.sides[1].played = 498
    assert table.play("BB-10").result is None and table.play("BB-10").result == (Outcome.TIMEOUT, Ending.ENDLESS_TURN)


def test_a_loop_that_piles_up_the_batch_is_an_endless_turn_and_no_error():
    table = Table(Side(hand="BB-10"))
    table.public.batch_count = MOST_ITEMS - 9
    assert table.choose("BB-10").result == (Outcome.TIMEOUT, Ending.ENDLESS_TURN)


def test_b11_the_short_ruleset_sets_defaults_that_single_options_override():
    options = match_of("bakugan", rule=["hand_limit=4", "ruleset=short"]).packed.tables.options
    assert options.face_down_discards and options.energize_in_windows and options.lone_open_wins
    assert options.retract_before_damage and not (any(options.team_attack) or options.empty_tie_loses_game)
    assert options.hand_limit == 4


def test_b11_face_down_discards_show_only_a_flip_that_is_played():
    table = attacked(Side(top="BB-13 BB-143"), discards="face-down").until(Ask.FLIP)
    assert (table.zone("discards"), table.players[0].discard_count, table.public.attacks[0].flip) == ([], 2, NOBODY)
    assert table.choose("BB-143").resolve().zone("discards") == ["BB-143"]


def test_b11_face_down_flips_still_count_for_a_card_that_asks():
    table = attacked(Side(hand="BB-55", top="BB-141 BB-141"), discards="face-down").until(Stage.END_WINDOW)
    assert table.play("BB-55").numbers() == (700, 2)


def test_b11_a_player_who_declined_may_energize_once_on_an_empty_batch():
    table = Table(Side(hand="BB-10 BB-13 BB-16", energy=0), energize="any-window")
    assert table.options() == ["pass", "BB-10", "energize BB-10", "energize BB-13", "energize BB-16"]
    assert table.choose("BB-10").options() == ["pass"]
    assert table.resolve().choose("energize BB-13").options() == ["pass"] and table.players[0].charged == 1


def test_b12_priority_offers_each_id_that_can_be_paid_for_and_completed():
    table = Table(Side(hand="BB-13 BB-13 BB-16 BB-143 BB-25 BB-265 BB-10", energy=3))
    assert table.options() == ["pass", "BB-13", "BB-10"]


def test_b12_any_number_is_picked_one_at_a_time_with_a_stop():
    table = Table(Side(hand="BB-86 BB-7 BB-13 BB-13")).play("BB-86", "BB-13")
    assert table.options() == ["pass", "BB-7", "BB-13"]
    assert table.resolve("BB-7", "pass").numbers() == (500, 4) and len(table.deck()) == 32
