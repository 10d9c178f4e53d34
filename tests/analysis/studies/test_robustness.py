import random
from collections import Counter

import numpy as np
import pytest

import analysis
from analysis.execution.context import RunContext
from analysis.experiments.until_sure import play_until_sure
from analysis.files.assignments import as_ranges
from analysis.files.ranges import read_axes
from analysis.stats import variance
from analysis.stats.balance import Balance, Looks, Ruling
from analysis.studies.certainty.robustness import swings
from analysis.studies.certainty.robustness.unknowns import Unknown, draw_worlds, in_world, unknowns_of
from analysis.studies.certainty.robustness.worlds import PlayedWorld, Worlds
from tests.analysis.studies.planted_games import Tug, holds
from tests.support import setup_of


def unknowns_in(game, lists=None, rule=None, changes=None, vary=None, supplied=False):
    setup = setup_of(game, lists, rule=rule, set=changes)
    found = unknowns_of(setup, read_axes(setup.game, setup.cards.table, as_ranges(vary), setup.listed), supplied)
    return setup, found, {unknown.name: unknown for unknown in found.varied}


def test_the_share_of_worlds_and_the_order_of_unknowns():
    # The first side stays above 55% at slopes of 20 and 40, whatever Ann's strength: two worlds in four.
    vary = ["wet", "Ann.strength=4..6", "slope=-20..40:20"]
    result = analysis.robustness(Tug, rule="slope=20", vary=vary, games=3000, worlds=300)
    answer, worlds = result.to_dict(), result.worlds
    assert (answer["verdict"], answer["favoured"]) == ("overpowered", "first") and holds(answer, 0.5, "holds")
    assert ((worlds.favoured == "first") == (worlds.slope.astype(int) >= 20)).all()
    assert result.frame.name.tolist() == ["slope", "Ann.strength", "wet"]
    assert result.frame.span.tolist() == pytest.approx([0.60, 0.04, 0], abs=0.02)
    assert result.frame.changes_verdict.tolist() == [True, False, False]


def test_unknowns_are_ranked_by_their_share_of_the_variance_and_not_by_their_ends():
    # The slope's 41 values span 40 points, with a variance of 140. Ann's two span 32 points, with one of 256.
    vary = ["slope=-20..20", "Ann.strength=5,21", "wet"]
    result = analysis.robustness(Tug, rule="slope=0", set="Dan.strength=9", vary=vary, games=2000, worlds=300)
    ann, slope, wet = result.to_dict()["rows"]
    assert (ann["name"], slope["name"]) == ("Ann.strength", "slope") and ann["span"] < slope["span"]
    assert holds(ann, 256 / 397, "variance_share") and wet["variance_share"] is None
    assert "It depends most on Ann.strength and slope," in str(result)
    assert ann["holds_if_right_is_clear"] and not wet["holds_if_right_is_clear"]
    assert holds(wet, result.to_dict()["holds"], "holds_if_right")


def test_a_game_with_no_unknowns_claims_nothing():
    answer = analysis.robustness("pig", games=2000).to_dict()
    assert (answer["holds"], answer["rows"]) == (None, []) and "nothing is left to vary" in answer["finding"]


def test_what_the_user_supplied_is_varied_only_when_asked():
    given = {"rule": "victory=leaders", "changes": "Tahu.life=20"}
    setup, found, unknowns = unknowns_in("bionicle", **given)
    assert found.supplied == ["victory", "Tahu.life"] and "Tahu.strike" in unknowns
    dice = random.Random(1)
    worlds = [in_world(setup, world) for world in draw_worlds(found.varied, 30, dice)]
    members = [{card.name: card for card in world.cards_in_play()} for world in worlds]
    assert {(world.rules["victory"], cards["Tahu"]["life"]) for world, cards in zip(worlds, members, strict=True)} == {
        ("leaders", 20)
    }
    assert len({cards["Gali"]["life"] for cards in members}) > 2
    assert min(cards["Nokama"]["strike"] for cards in members) == 1
    assert {"victory", "Tahu.life"} <= unknowns_in("bionicle", **given, supplied=True)[2].keys()
    assert unknowns_in("bionicle", **given, vary="Tahu.life=5..9")[2]["Tahu.life"].tried == ["5", "9"]


def test_a_reading_that_makes_a_squad_illegal_is_left_out():
    _, found, unknowns = unknowns_in("bionicle", ["toa-strike", "brotherhood"])
    assert found.illegal == ["key_units=all"] and "key_units" not in unknowns
    assert "regained" in unknowns["dropped_masks"].tried and "mask_choice" not in unknowns


def test_bakugan_s_printed_values_are_facts_and_its_short_rules_come_whole():
    setup, _, unknowns = unknowns_in("bakugan", rule="hand_limit=9")
    assert {unknown.kind for unknown in unknowns.values()} == {"rule"} and unknowns["open_chance"].is_range
    rules = in_world(setup, {unknowns["ruleset"]: "short"}).rules
    assert (rules["team_attack"], rules["hand_limit"]) == ("false", 9)


def test_worlds_that_are_all_alike_are_not_shown_to_differ_by_their_luck():
    # Pig's first player wins 53.5% in each, which so few games cannot tell from 55%.
    answer = analysis.robustness("pig", vary="target=100", worlds=200, games=2000).to_dict()
    assert answer["holds_high"] > 0.99 and "too close to call" in answer["finding"]


@pytest.mark.parametrize(
    ("vary", "message"),
    [(["toa.life+=-4..0", "Tahu.life-=0..6"], "'toa.life.=' with 'Tahu.life-='"), ("Kapura.life=1..9", "neither side")],
)
def test_ranges_that_cannot_be_played_are_refused(vary, message):
    with pytest.raises(analysis.InputError, match=message):
        unknowns_in("bionicle", vary=vary)


def test_a_world_stops_once_its_verdict_is_sure_and_a_close_one_plays_on():
    """Pig to 1 point is won by whoever first rolls no 1, which is the first side in 6 games of 7."""
    setup, looks = setup_of("pig", rule="target=1"), Looks((100, 200, 400), 0.05)

    def games(looks, matters):
        return play_until_sure([lambda: setup] * 3, looks, lambda _: matters, RunContext(), None).sum(axis=1).tolist()

    at_the_edge = Looks(looks.stops, 6 / 7 - 0.5)
    assert (games(looks, True), games(at_the_edge, True), games(at_the_edge, False)) == (
        [100] * 3,
        [400] * 3,
        [200] * 3,
    )


def test_an_unknown_that_changes_nothing_stops_early_and_one_that_matters_does_not(monkeypatch):
    monkeypatch.setattr(swings, "MOST_SHOWN", 1)
    setup = setup_of("pig", rule="target=1")
    idle = [Unknown("turn_limit", "rule", [limit], [limit]) for limit in (500, 600, 700)]
    unknowns = [*idle, Unknown("target", "rule", [30], [30])]
    played = swings.play_swings(setup, unknowns, 4000, RunContext(), None, 0.01)
    assert played[-1].games == 4000 and sorted(each.games for each in played[:-1]) == [500, 500, 2000]
    (whole,) = swings.play_swings(setup, unknowns[-1:], 4000, RunContext(), None)
    assert (played[-1].trials[0].pairs.counts == whole.trials[0].pairs.counts).all()


THREE_UNKNOWNS = [Unknown(name, "rule", range(values), ()) for name, values in (("a", 4), ("b", 5), ("c", 2))]


def test_the_worlds_give_each_value_equally_often():
    worlds = draw_worlds(THREE_UNKNOWNS, 60, random.Random(1))
    assert [{*Counter(world[each] for world in worlds).values()} for each in THREE_UNKNOWNS] == [{15}, {12}, {30}]


@pytest.mark.parametrize("count", [30, 200])
@pytest.mark.parametrize(
    ("is_won", "truth", "narrowing"),
    [
        (lambda a, b, c: a + b > 4, 6 / 20, 0.85),
        (lambda a, b, c: a > 1 and c, 1 / 4, 0.85),
        (lambda a, b, c: (a + c) % 2, 1 / 2, 1),
    ],
)
def test_the_interval_of_the_share_of_worlds_holds_the_truth_and_narrows_where_unknowns_act_alone(
    count, is_won, truth, narrowing, monkeypatch
):
    monkeypatch.setattr(variance, "_RESAMPLES", 1)
    dice, outcomes, shares = random.Random(1), (np.array([0, 0, 99, 0, 0]), np.array([0, 99, 0, 0, 0])), []
    for _ in range(100):
        worlds = draw_worlds(THREE_UNKNOWNS, count, dice)
        played = [PlayedWorld(world, outcomes[is_won(*world.values())]) for world in worlds]
        shares.append(Worlds(played, Ruling(Balance.OVERPOWERED, 0), Looks((99,), 0.05)).holds)
    assert sum(each.low <= truth <= each.high for each in shares) >= 90
    if_independent = 2 * 1.96 * (truth * (1 - truth) / count) ** 0.5
    assert np.mean([each.high - each.low for each in shares]) < narrowing * if_independent
