"""matchups, optimize, compositions and best lists, on games with planted answers."""

from collections import Counter

import numpy as np
import pytest

import analysis
from analysis.experiments.field import unseated_lineups
from analysis.specs.options import MatchOptions
from analysis.specs.setup import prepare_unseated
from analysis.stats.equilibrium import equilibrium
from simcore.registry import find_game
from tests.analysis.studies.planted_games import Band, Hands, holds


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


def test_the_equilibrium_of_known_tables():
    assert np.allclose(equilibrium(np.array([[0.5, 0, 1], [1, 0.5, 0], [0, 1, 0.5]])), 1 / 3)
    first, second = equilibrium(np.array([[0.9, 0.2, 0.95], [0.3, 0.6, 0.7]]))
    assert np.allclose(first, [0.3, 0.7]) and np.allclose(second, [0.4, 0.6, 0])


def test_matchups_finds_the_equilibrium_of_rock_paper_scissors_with_the_seats_balanced():
    result = analysis.matchups(Hands, games=200_000).to_dict()
    # Each sign's share is in proportion to the margin of the duel that it is not in.
    shares = {row["name"]: row["share"] for row in result["equilibrium"]}
    assert shares == pytest.approx({"rock": 0.25, "paper": 0.5, "scissors": 0.25, "pebble": 0}, abs=0.01)
    assert result["never_play"] == ["pebble"] and result["value"] == pytest.approx(0.5)
    scores = {row["name"]: row["score"] for row in result["rows"]}
    assert (
        scores["paper against rock"] == pytest.approx(0.05 + 0.9 * 0.75, abs=0.004) == 1 - scores["rock against paper"]
    )


def test_a_list_is_not_ruled_out_by_luck_alone(saved):
    assert analysis.matchups(Hands, ["rock", saved("stone.txt", "2 Rock")], games=5000).to_dict()["never_play"] == []


def test_matchups_counts_draws_half_and_keeps_each_squad_on_its_side():
    result = analysis.matchups("bionicle", ["brotherhood", "toa-strike", "toa-and-turaga"], games=1000).to_dict()
    played = analysis.play("bionicle", games=1000).to_dict()
    row = next(row for row in result["rows"] if row["first"] == "toa-and-turaga")
    assert (
        row["score"] == (played["sides"][0]["wins"] + (played["draws"] + played["timeouts"]) / 2) / 1000
        and len(result["rows"]) == 2
    )


def test_the_verdict_on_best_lists_is_at_the_equilibrium_and_not_on_the_lists_given():
    result = analysis.verdict(Hands, ["scissors", "rock"], best_lists=True, budget=400_000, tolerance=0.02).to_dict()
    assert result["favoured"] == "first" and result["sides"][0]["win_rate"] == pytest.approx(0.55, abs=0.015)
    assert sum(row["share"] for row in result["best_lists"]) == pytest.approx(2)


def test_optimize_answers_a_weighted_field():
    def best(shares):
        return analysis.optimize(
            Hands, ["pebble", "rock", "paper"], shares=shares, games=20_000, budget=100_000
        ).to_dict()["in"]

    assert (best("9,1"), best([1, 9])) == ({"Paper": 1}, {"Scissors": 1})


def test_optimize_claims_no_gain_among_cards_that_are_all_alike():
    for seed in range(3):
        result = analysis.optimize(
            Hands, set=["cards.sign=0", "cards.edge=0"], games=2000, budget=50_000, seed=seed
        ).to_dict()
        assert not result["improved"] and not result["in"] and result["after"]["diff"] == 0


@pytest.mark.slow
def test_optimize_claims_no_gain_among_bakugan_cards_that_are_all_alike(saved):
    deck = analysis.cards("bakugan").frame.query("type == 'Action' and faction == 'Pyrus'").id
    team = "BB-357\nBB-343\nBR-223\n" + "".join(
        f"{line}\n"
        for line in (find_game("bakugan").lists_folder / "pyrus-rush.txt").read_text(encoding="utf-8").splitlines()
        if "CORE" in line
    )
    lists = [saved("alike.txt", team + "\n".join(deck[:40]))] * 2
    options = {
        "set": ["Action.effect=power +200", "Action.cost=1"],
        "owned": saved("owned.txt", "".join(f"3 {card}\n" for card in deck)),
    }
    result = analysis.optimize("bakugan", lists, games=5000, budget=60_000, **options).to_dict()
    assert not result["improved"] and not result["in"] and result["lists_tried"] > 50


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "lists", "planted", "line", "budget"),
    [
        ("bakugan", None, ["BB-100.cost=0", "BB-100.effect=attack pyrus 25"], "BB-100", 120_000),
        ("bionicle", ["brotherhood", "toa-and-turaga"], ["Makika.life=200", "Makika.strike=30"], "Makika", 20_000),
    ],
)
def test_optimize_finds_a_planted_overpowered_card_and_writes_a_legal_list(
    game, lists, planted, line, budget, tmp_path
):
    result = analysis.optimize(game, lists, set=planted, games=1000, budget=budget, out=tmp_path / "best.txt").to_dict()
    assert (
        any(line in each for each in result["in"])
        and result["after"]["diff_low"] > 0.2
        and result["search_games"] <= budget
    )
    assert analysis.check(game, tmp_path / "best.txt").to_dict()["legal"]


def test_optimize_gives_the_same_list_on_any_number_of_threads():
    first, second = (analysis.optimize("bionicle", games=300, budget=5000, threads=n).to_dict() for n in (1, 3))
    assert first == second


def ids_in(game, path):
    (lineup,) = unseated_lineups(*prepare_unseated(MatchOptions.read(game=game, lists=path)))
    return Counter(card.id for card in lineup.cards)


@pytest.mark.parametrize(
    ("game", "locks", "locked", "query"),
    [
        ("bakugan", ["3 BB-16", "Fireball"], {"BB-16": 3, "BB-93": 3}, "id.str.startswith('BB') or type == 'Core'"),
        ("bionicle", ["Kopeke", "Matoran Komau"], {"MAT-12": 1, "MK-11": 1}, "name not in ('Tahu', 'Gali', 'Jala')"),
    ],
)
def test_optimize_honours_locked_and_owned_cards(game, locks, locked, query, saved, tmp_path):
    owned = analysis.cards(game).frame.query(query).id
    path = saved("owned.txt", "".join(f"3 {card}\n" for card in owned))
    analysis.optimize(game, lock=locks, owned=path, games=300, budget=10_000, out=tmp_path / "best.txt")
    held = ids_in(game, tmp_path / "best.txt")
    assert held >= Counter(locked) and held.keys() <= set(owned)


@pytest.mark.parametrize(
    ("study", "game", "options", "message"),
    [
        ("optimize", "bakugan", {"lock": ["BB-16", "BB-29", "BB-155", "BB-122"]}, "a team has 3 Characters"),
        ("optimize", "bakugan", {"lock": "4 BB-91"}, "the limit is 3"),
        ("optimize", "bakugan", {"lock": "Strata"}, "fits several cards"),
        ("optimize", "bionicle", {"lock": "Muaka"}, "Muaka is not for Spirit"),
        ("optimize", "bionicle", {"lock": "2 Tahu"}, "2 of Tahu are locked, and 1 are at hand"),
        ("optimize", "bionicle", {"lists": ["toa-strike", "village-militia"]}, "cannot meet"),
        ("optimize", "bionicle", {"shares": "1,2"}, "one number for each opponent"),
        ("compositions", "bakugan", {"by": "types", "mix": "0/0/0/40"}, "this team can play only"),
        ("compositions", "bakugan", {"by": "curve", "mix": "10/10/10"}, "add up to 30"),
        ("compositions", "bakugan", {"by": "flops"}, "Did you mean 'flips'"),
        ("compositions", "bionicle", {"by": "classes", "mix": "7/1/1"}, "the set has 6"),
        ("compositions", "bionicle", {"by": "classes", "mix": "6/0/1"}, "at least one Turaga"),
        ("matchups", "bionicle", {"lists": ["toa-strike", "village-militia"]}, "for each side"),
        ("optimize", "bakugan", {"answers": True, "budget": 5000}, "--answers needs a --budget"),
        ("ratings", "pig", {}, "without lists"),
        ("meta", "bionicle", {"minutes": 1, "budget": 1000}, "not both"),
        ("meta", "bionicle", {"budget": 5}, "too small"),
        ("meta", "bionicle", {"set": "turaga.copies=0"}, "no random squad is legal"),
        ("meta", "bionicle", {"out": __file__}, "a folder is needed"),
        ("changes", "bionicle", {}, "give the new version"),
        ("changes", "bionicle", {"since": "nowhere.csv"}, "nowhere.csv"),
        ("verdict", "bionicle", {"best_lists": True, "budget": 5000}, "too small"),
        ("matchups", "pig", {}, "without lists"),
        ("verdict", "pig", {"best_lists": True}, "without lists"),
    ],
)
def test_what_is_impossible_is_refused_before_any_game(study, game, options, message, monkeypatch):
    monkeypatch.setattr("analysis.execution.playing.play_batches", lambda *_: pytest.fail("it played"))
    with pytest.raises(analysis.InputError, match=message):
        getattr(analysis, study)(game, **options)


def test_compositions_averages_over_the_lists_of_a_mix(saved):
    options = {"by": "Paper", "mix": [0, 2, 4], "games": 100_000, "samples": 1000}
    result = analysis.compositions(Hands, [saved("four.txt", "4 Rock"), "rock"], **options).to_dict()
    others = (0.5 + 0 + 0.3) / 3
    for row, odds in zip(result["rows"], (others, (others + 0.75) / 2, 0.75), strict=True):
        assert row["low"] - 0.003 < 0.05 + 0.9 * odds < row["high"] + 0.003
    assert result["best"]["name"] == "4" and result["rows"][1]["diff_high"] < 0


@pytest.mark.parametrize("game", ["bakugan"])
def test_the_energy_cap_is_refitted_for_each_mix(game):
    frame = analysis.compositions(
        game, by="curve", mix=["40/0/0", "6/14/20"], games=8000, samples=20, policy=["aggressive", "random"]
    ).frame
    assert int(frame.refit[1].split()[-1]) > 4


def test_compositions_meets_each_opponent_in_its_share_however_few_the_lists():
    options = {"by": "Rock", "mix": 1, "samples": 2, "games": 40_000, "shares": "1,9"}
    (row,) = analysis.compositions(Hands, ["rock", "scissors", "paper"], **options).to_dict()["rows"]
    assert row["win_rate"] == pytest.approx(0.05 + 0.9 * (0.1 * 1 + 0.9 * 0.25), abs=0.01)


def test_stalls_are_pointed_out_and_an_unsettled_mix_is_hedged():
    options = {"rule": "turn_limit=1", "games": 50}
    assert "cannot settle" in analysis.matchups("bionicle", **options).to_dict()["finding"]
    for study, more in (("matchups", {}), ("compositions", {"mix": "6/6/3"}), ("compare", {"variant": "Tahu.life=9"})):
        assert "The game stalls" in str(getattr(analysis, study)("bionicle", **options, **more))


def test_best_lists_keeps_within_its_budget_and_tells_namesakes_apart(saved):
    result = analysis.verdict(Hands, [saved("rock.txt", "Paper"), "paper"], best_lists=True, budget=50_000, games=1000)
    assert result.to_dict()["search_games"] <= 50_000
    assert {
        row["first"]
        for row in analysis.matchups(Hands, ["rock", saved("rock.txt", "Paper")], games=9).to_dict()["rows"]
    } == {"rock", "rock-2"}


def test_optimize_gives_the_best_few_swaps_each_with_its_gain():
    answer = analysis.optimize(Band, ["duds", "extras"], changes=2, games=100_000, budget=400_000).to_dict()
    assert [(swap["out"], swap["in"]) for swap in answer["swaps"]] == [("Dud", "Star"), ("Flop", "Star")]
    assert holds(answer["swaps"][0], 0.12, "gain") and holds(answer["swaps"][1], 0.09, "gain")
    assert sum(answer["in"].values()) == 2 and not answer["answers"]


def test_no_swap_leaves_an_evo_without_its_character():
    # Any other Character would be a great gain, but two copies of an Evo depend on this one.
    options = {"set": ["BR-223.b_power=0", "BR-223.damage=0"], "changes": 1, "games": 4000, "budget": 40_000}
    answer = analysis.optimize("bakugan", ["pyrus-rush", "aquos-flow"], **options).to_dict()
    assert "BR-223" in answer["list"] and "AA-145" in answer["list"]


def test_a_list_alone_meets_a_field_that_answers_it():
    # Against the shipped lists alone, three Stars would win 74%. Against three Stars they win half.
    answer = analysis.optimize(Band, "duds", games=50_000, budget=300_000).to_dict()
    assert answer["list"] == answer["answers"][-1]["list"] == "3 Star\n" and 0.6 < answer["after"]["win_rate"] < 0.66
    assert sum(share for name, share in answer["field"].items() if name.startswith("answer")) == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("game", "text", "kept", "opponent"),
    [
        ("bakugan", "3 BB-93\nBB-16", {"BB-93": 3, "BB-16": 1}, "aquos-flow"),
        ("bionicle", "Muaka", {"RAH-1": 1}, "toa-strike"),
    ],
)
def test_optimize_completes_a_partial_list(game, text, kept, opponent, saved, tmp_path):
    result = analysis.optimize(
        game, [saved("part.txt", text), opponent], games=200, budget=5000, out=tmp_path / "all.txt"
    )
    assert (
        ids_in(game, tmp_path / "all.txt") >= Counter(kept)
        and result.to_dict()["completed"]
        and "lacked" in str(result)
    )


def test_a_list_that_more_cards_cannot_mend_keeps_its_own_error(saved):
    with pytest.raises(analysis.InputError, match="4 copies, and the limit is 3"):
        analysis.optimize("bakugan", saved("part.txt", "4 BB-93"))


def test_matchups_and_impact_take_one_list_against_the_field(saved):
    # It has 13 might, and the shipped lists have 6 and -1.
    mine = saved("mine.txt", "Star\nExtra4\nExtra5")
    assert analysis.matchups(Band, mine, games=100_000).to_dict()["field_score"] == pytest.approx(0.605, abs=0.005)
    answer = analysis.impact(Band, mine, stand_in="Drum", games=100_000).to_dict()
    assert holds(answer["baseline"], 0.605) and {row["side"] for row in answer["rows"]} == {"first"}
    assert answer["rows"][0]["card"] == "Star" and holds(answer["rows"][0], 0.07, "worth")
