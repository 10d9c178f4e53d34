"""The whole game's verdict, and patches that hold for it, on games whose equilibrium is known."""

import random
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import analysis
from analysis.execution.context import RunContext
from analysis.experiments.pairs import PairPlayer
from analysis.experiments.whole_game.responses import ResponseSearch
from analysis.experiments.whole_game.survey import Survey
from analysis.studies.fixes.rebalance.adjusting import Adjuster, Lever
from analysis.studies.fixes.rebalance.patches import tunables_of
from tests.analysis.studies.planted_games import Band, Hands, Tug, holds
from tests.support import setup_of


def shares_of(answer, side):
    shares = Counter()
    for row in answer["lists"]:
        shares[row["list"].strip()] += row["share"] * (row["side"] == side)
    return +shares


@pytest.mark.parametrize("seed", [1, 3, 4, 8])
def test_the_equilibrium_is_found_from_no_good_list_and_its_bounds_hold_the_value(monkeypatch, seed):
    monkeypatch.setattr("analysis.experiments.whole_game.search.legal_shipped", lambda setup: [])
    answer = analysis.meta(Hands, budget=800_000, tolerance=0.02, seed=seed).to_dict()
    best = answer["best"]
    # Each sign's share is in proportion to the margin of the duel that it is not in.
    for side in ("first", "second"):
        assert shares_of(answer, side) == pytest.approx({"1 Rock": 0.25, "1 Paper": 0.5, "1 Scissors": 0.25}, abs=0.05)
    assert best["at_least"] <= 0.55 <= best["at_most"] < best["at_least"] + 0.07 and best["settled"]
    assert (answer["verdict"], answer["favoured"]) == ("overpowered", "first") and answer["games"] <= 800_000
    assert f"bounds are {best['at_least']:.0%} to {best['at_most']:.0%}." in answer["finding"]
    beats = {(row["first"], row["second"]): row["score"] for row in answer["matchups"]}
    # A duel has about 1,800 games, so this is four standard errors.
    assert beats["Rock", "Scissors"] == 1 and beats["Scissors", "Rock"] == pytest.approx(0.1, abs=0.03)


def test_casual_players_and_the_best_lists_can_get_opposite_verdicts(tmp_path):
    # A random list has a quarter of a Horn. The best lists are three Horns at home, against three Stars.
    # With far fewer games, the table cannot rule out a list that is 5 points weaker.
    options = {"set": "Horn.home=12", "rule": "slope=-12", "budget": 4_000_000}
    answer = analysis.meta(Band, out=tmp_path / "best", **options).to_dict()
    assert holds(answer["casual"], 0.41) and answer["casual"]["favoured"] == "second"
    assert answer["best"]["at_least"] <= 0.59 <= answer["best"]["at_most"] and answer["favoured"] == "first"
    assert (shares_of(answer, "first"), shares_of(answer, "second")) == ({"3 Horn": 1}, {"3 Star": 1})
    assert [(row["side"], row["id"]) for row in answer["in_every_best_list"]] == [("first", "Horn"), ("second", "Star")]
    assert (tmp_path / "best/first-1.txt").read_text().splitlines()[1:] == ["3 Horn"]


@pytest.mark.parametrize("game", ["bionicle", "bakugan"])
def test_a_short_run_is_never_settled_and_writes_legal_lists(game, tmp_path):
    result = analysis.meta(game, policy="default", budget=3000, out=tmp_path / "best")
    answer = result.to_dict()
    assert answer["verdict"] == "undecided" and not answer["best"]["settled"] and "too short to settle" in str(result)
    assert analysis.check(game, tmp_path / "best").to_dict()["legal"]
    assert sum(row["share"] for row in answer["lists"]) == pytest.approx(1 if game == "bakugan" else 2)
    assert ("are drawn" in answer["finding"]) == (answer["best"]["draws"] > 0.1 * answer["best"]["games"])
    assert game == "bionicle" or len({row["faction"] for row in answer["archetypes"]}) >= 4


def test_a_patch_holds_after_both_sides_rebuild_and_its_notes_say_why(tmp_path):
    # Three Horns at home win 68%. Were only they weakened, three Drums would still win 62%.
    options = {"set": ["Horn.home=11", "Drum.home=11"], "lock": ["might", "part"], "budget": 2_000_000}
    answer = analysis.rebalance(Band, best_lists=True, out=tmp_path / "fix.csv", **options).to_dict()
    homes = analysis.cards(Band, cards=tmp_path / "fix.csv").frame.set_index("id")
    lead = 3 * ((homes.might + homes.home).max() - homes.might.max())
    # That is measured in 4,200 games, so this is three standard errors.
    assert answer["before"]["win_rate"] == pytest.approx(0.68, abs=0.022) and abs(lead) <= 5 and answer["confirmed"]
    assert answer["after"]["at_least"] <= 0.5 + lead / 100 <= answer["after"]["at_most"]
    assert "Horn: home\n  Old: 11\n  New: " in (tmp_path / "fix-notes.txt").read_text()


@pytest.mark.parametrize(
    ("study", "options", "verdicts"),
    [(analysis.changes, {}, 1), (analysis.rebalance, {"best_lists": True, "lock": "fog"}, 2)],
    ids=["changes", "rebalance"],
)
def test_each_verdict_on_a_version_with_many_draws_owns_up_to_them(study, options, verdicts):
    # The best lists are alike, so the first side would win half the games. Six fogs of 10 draw 60% of those.
    changes = ["Ox.strength=18", *(f"{name}.fog=10" for name in Tug.cards)]
    words = " ".join(str(study(Tug, set=changes, budget=600_000, **options)).split())
    shares = re.findall(r"([\d.]+)% of all games are drawn", words)
    assert list(map(float, shares)) == pytest.approx([30] * verdicts, abs=4)


def test_an_outlier_is_mended_first():
    answer = analysis.rebalance(Band, best_lists=True, set="Fife.might=30", lock="part", budget=1_000_000).to_dict()
    (note,) = answer["notes"]
    assert (note["id"], note["field"], note["old"]) == ("Fife", "might", 30) and 1 <= note["new"] <= 9
    assert "far too strong" in note["why"] and answer["confirmed"]


def test_an_outlier_that_is_tied_to_its_mask_is_mended():
    # It is rated, and so mended, in squads where it wears any mask.
    options = {"policy": "default", "set": "Pohatu.strike=30", "lock": ["life", "move"], "budget": 80_000}
    note = analysis.rebalance("bionicle", best_lists=True, **options).to_dict()["notes"][0]
    assert note["id"] == "TOA-5" and "far too strong" in note["why"]


def test_a_patch_stops_short_of_a_value_that_would_make_a_list_illegal():
    class Priced(Band):
        deck_rules = {"size": 3, "total": {"might": 18}}

    setup = setup_of(Priced)
    editor, (like, _) = setup.editor(), setup.lineups
    plain, costly = (editor.build(lines, like) for lines in (["Extra0"] * 3, ["Horn", "Star", "Flop"]))
    levers = [Lever(each, -1) for each in tunables_of(setup, ["home", "part"], costly.cards) if each.owner != "Star"]
    adjuster = Adjuster(setup, [(plain, plain), (costly, plain)], PairPlayer(RunContext()))
    patch, _ = adjuster.adjusted({}, levers, 0.9, 0.01, 400_000)
    # Star has 9 of the 18, and the target is out of reach, so the other two get the rest.
    assert sum(patch.get(each.tunable, each.tunable.present) for each in levers) == 9


def test_each_patch_is_tried_on_lists_that_have_its_values_and_no_earlier_one_s():
    setup = setup_of("bionicle", set="Tahu.effect=empty cell within 1: summon matoran")
    held = [card for lineup in setup.lineups for card in lineup.brought()]
    assert setup.lineups[0].reserves()
    lives = [each for each in tunables_of(setup, [], held) if each.column == "life"]
    adjuster = Adjuster(setup, [setup.lineups], PairPlayer(RunContext()))
    for patch in ({each: each.present + more} for each in lives for more in (1, 2)):
        _, (pair,) = adjuster._variant(patch, [setup.lineups])
        expected = {each.owner: patch.get(each, each.present) for each in lives}
        assert {card.id: card["life"] for lineup in pair for card in lineup.brought() if card["life"]} == expected


def test_a_lead_that_comes_from_the_seat_is_not_chased_with_changes_to_cards(tmp_path):
    # Each side brings the same three Stars or Fifes, so no card's might can offset the slope.
    options = {"set": "Fife.might=30", "rule": "slope=20", "lock": ["part", "home"], "budget": 400_000}
    result = analysis.rebalance(Band, best_lists=True, out=tmp_path / "fix.csv", **options)
    assert [(note["id"], note["new"] < 30) for note in result.to_dict()["notes"]] == [("Fife", True)]
    assert (
        "the lead comes from the rules" in str(result) and "not confirmed" in (tmp_path / "fix-notes.txt").read_text()
    )


def test_an_archetype_s_score_is_not_that_of_its_luckiest_list():
    # Every list scores exactly 50%. In a few games each, the luckiest of a dozen would seem to beat the bounds.
    class Flat(Band):
        cards = {f"Extra{number}": {"might": 0, "home": 0, "part": 0} for number in range(12)}
        lists = {f"without-{n}": [f"Extra{each}" for each in range(12) if each != n] for n in range(12)}
        deck_rules = {"size": 11, "copies": 1}

    answer = analysis.meta(Flat, budget=20_000).to_dict()
    first, second = answer["archetypes"]
    assert first["score_high"] <= answer["best"]["at_most"] + 1e-9
    assert 1 - second["score_high"] >= answer["best"]["at_least"] - 1e-9


class Showy(Band):
    """Horns win less often than Stars, and by far more."""

    lists = {"extras": ["Extra0"] * 3, "stars": ["Star"] * 3, "horns": ["Horn"] * 3}

    def margin(self):
        horns = 0
        for side in range(2):
            for place in range(len(self.cards[side])):
                horns += (1 - 2 * side) * (self.cards[side][place].might == 4)
        return horns / 3


@pytest.mark.parametrize(
    ("left_out", "stand_in"),
    [
        ("best_lists.BestLists.is_broken_by", lambda best, challenge: False),
        ("search.BestListSearch._best_of", lambda search, challenges, side, mixes, games: mixes[side][0][0]),
    ],
)
def test_the_last_race_and_the_archetypes_each_bring_the_best_answer_into_the_bounds(monkeypatch, left_out, stand_in):
    def only_the_first(table, scores, errors):
        return tuple(np.eye(size)[0] for size in scores.shape)

    monkeypatch.setattr("analysis.experiments.whole_game.list_table.ListTable._shares", only_the_first)
    monkeypatch.setattr(f"analysis.experiments.whole_game.{left_out}", stand_in)
    answer = analysis.meta(Showy, budget=200_000).to_dict()
    assert shares_of(answer, "first") == shares_of(answer, "second") == {"3 Extra0": 1}
    # Against those, three Stars win 71% and three Horns 56%.
    assert (answer["best"]["at_least"], answer["best"]["at_most"]) == pytest.approx((0.27, 0.73), abs=0.03)


@pytest.mark.parametrize("best_lists", [False, True])
def test_a_rule_is_changed_only_if_that_is_allowed(best_lists):
    options = {"lists": ["extras"] * 2, "set": "cards.home=0", "lock": "cards", "best_lists": best_lists}
    options |= {"rule": "slope=3", "tolerance": 0.02, "games": 100_000, "budget": 1_500_000}
    assert analysis.rebalance(Band, **options).to_dict()["finding"].startswith("No patch was found")
    answer = analysis.rebalance(Band, rules=True, **options).to_dict()
    assert answer["patch"] == [] and answer["rule_patch"] in (["slope=1"], ["slope=0"], ["slope=-1"])


@pytest.mark.parametrize("seed", range(4))
def test_one_short_answer_tries_every_card_of_a_small_pool(seed):
    setup = replace(setup_of(Band, lists=["extras"] * 2), seed=seed)
    player, mixes = PairPlayer(RunContext()), [[(each, 1.0)] for each in setup.lineups]
    search = ResponseSearch(setup.builder(), setup.lineups[0], 0, random.Random(seed))
    search.improve(setup, Survey(setup, 12_000, player).worths, mixes, 100_000, player)
    # A Star is worth 7 points more than any of its cards.
    assert "Star" in [card.id for card in search.best.cards]
