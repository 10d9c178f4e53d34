"""ratings and changes, on a game whose cards' worths are known."""

import random

import pytest

import analysis
from analysis.specs.options import MatchOptions
from analysis.specs.setup import prepare
from analysis.studies.causes.changes import plan as changes
from analysis.studies.causes.changes.finding import ChangesFinding
from analysis.studies.causes.changes.versions import Versions
from tests.analysis.studies.planted_games import Band, holds

WORTHS = {"Star": 0.07, "Horn": 0.02, "Dud": -0.05, "Flop": -0.02}
"""Each card's might, less the 2 that an ordinary card has."""


@pytest.fixture(scope="module")
def rated():
    return analysis.ratings(Band, budget=600_000)


def test_each_card_is_rated_by_what_it_adds_over_an_ordinary_one(rated):
    rows = rated.to_dict()["rows"]
    assert [row["id"] for row in (*rows[:2], *rows[-2:])] == ["Star", "Horn", "Flop", "Dud"]
    assert [row["rating"] for row in rows] == pytest.approx([WORTHS.get(row["id"], 0) for row in rows], abs=0.006)
    assert all(holds(row, WORTHS[row["id"]], "swap") for row in rows if row["swap"] is not None)


def test_only_the_card_beyond_the_tolerance_is_too_strong_and_no_pair_is_made_up(rated):
    answer = rated.to_dict()
    assert (answer["too_strong"], answer["too_weak"], answer["pairs"], answer["unsettled"]) == (
        ["Star"],
        ["Dud"],
        [],
        [],
    )
    assert answer["finding"].startswith("Star is too strong") and answer["games"] <= 600_000


def test_the_intervals_cover_the_true_worths():
    runs = (analysis.ratings(Band, budget=30_000, seed=seed, games=1).to_dict() for seed in range(15))
    covered = [holds(row, WORTHS.get(row["id"], 0), "rating") for run in runs for row in run["rows"]]
    assert sum(covered) >= 0.92 * len(covered)


def test_two_cards_that_are_worth_more_together_are_found_and_measured():
    (pair,) = analysis.ratings(Band, rule="duet=12", budget=500_000).to_dict()["pairs"]
    # A stand-in is sometimes the other part of the duet, which hides a little of the bonus.
    assert set(pair["ids"]) == {"Drum", "Fife"} and pair["extra"] == pytest.approx(0.11, abs=0.025)


def test_a_short_run_says_what_it_could_not_settle_and_threads_change_nothing():
    first, second = (analysis.ratings("bionicle", policy="default", budget=300, threads=n) for n in (1, 3))
    assert first.to_dict() == second.to_dict() and "could not settle" in str(first)
    assert first.frame.set_index("name").rating.isna()["Cahdok & Gahdok"]


@pytest.mark.parametrize(
    ("plant", "card"),
    [
        ("Fikou.effect=enemy: wound 9", "RAH-9"),
        ("Hau.effect=all enemies: wound 5", "GK-1"),
        (["queens.life=90", "queens.strike=30", "queens.move=3"], "QUE-1"),
    ],
    ids=["a warrior", "a mask that one warrior always wears", "a card that nothing can replace"],
)
def test_a_planted_card_is_among_the_first_to_be_named(plant, card):
    assert card in analysis.ratings("bionicle", set=plant, policy="default", budget=15_000).to_dict()["too_strong"][:3]


def test_a_bakugan_card_that_can_never_be_paid_for_is_never_played_and_not_weak():
    # Some effects would play a card for free.
    changed = ["Hero.cost=60", *(f"{kind}.effect=" for kind in ("Action", "Flip", "Evo", "Character"))]
    answer = analysis.ratings("bakugan", set=changed, policy="default", budget=8000).to_dict()
    heroes = [row for row in answer["rows"] if row["class"] == "Hero" and row["rating"] is not None]
    assert sum(row["never_played"] for row in heroes) > 0.8 * len(heroes) > 0
    assert not {*answer["too_weak"]} & {*answer["never_played"]}


CHANGED = ["Star.home=16", "Dud.home=-8", "Horn.might=14", "Flop.name=Flip"]
SHARES = {"Star": 0.04, "Dud": -0.02, "Horn": 0, "Flop": 0}
"""A list has 3 cards of 12, so a quarter of a copy of each. Might helps both sides alike, and home only the first."""


def test_the_intervals_of_a_version_s_shares_hold_together(monkeypatch):
    # The shares come from casual lists alone, and the search for the best ones takes far longer.
    monkeypatch.setattr(changes, "ChangesFinding", lambda versions, casual, best: ChangesFinding(versions, casual, []))
    monkeypatch.setattr(changes.Plan, "_solved", lambda *_: None)
    runs = [analysis.changes(Band, set=CHANGED, budget=1500, seed=seed).to_dict()["rows"] for seed in range(20)]
    # With a true rate of 95%, fewer than 17 would come once in 60.
    assert sum(all(holds(row, SHARES[row["id"]], "diff") for row in rows) for rows in runs) >= 17


def test_changes_shares_a_version_s_effect_out_among_its_cards():
    answer = analysis.changes(Band, set=CHANGED, budget=600_000).to_dict()
    rows = {row["id"]: row for row in answer["rows"]}
    assert list(rows)[:2] == ["Star", "Dud"] and answer["after"]["diff"] == pytest.approx(0.02, abs=0.01)
    assert {card: row["diff"] for card, row in rows.items()} == pytest.approx(SHARES, abs=0.01)
    assert rows["Horn"]["gain_low"] > 0.09 and rows["Flop"]["change"] == "name from 'Flop' to 'Flip'"
    # With the best lists, three Stars of 9 and 16 meet three Horns of 14.
    assert [answer["best"][each]["win_rate"] for each in ("before", "after")] == pytest.approx([0.5, 0.83], abs=0.02)


@pytest.mark.parametrize(
    ("game", "kind", "values"),
    [
        ("bakugan", {"type": "Action", "faction": "Ventus"}, {"cost": 9, "b_power": 900, "damage": 9}),
        ("bakugan", {"type": "Action", "faction": "Ventus"}, {"faction": "Haos"}),
        ("bionicle", {"class": "toa"}, {"life": 9, "strike": 9, "move": 1}),
        ("bionicle", {"name": "Tarakava"}, {"copies": 9}),
    ],
)
def test_a_pair_in_the_new_version_is_the_one_that_its_seed_draws_there(game, kind, values):
    old = prepare(MatchOptions.read(game=game))
    cards = [card for card in old.cards.table if kind.items() <= card.values.items()]
    versions = Versions(old, old.with_cards((card.with_values(**values) for card in cards), sides=()))
    before, after = versions.lists_with(()), versions.lists_with(versions.differences)
    changed = 0
    for seed in map(str, range(20)):
        pair, drawn = before.pair(random.Random(seed)), after.pair(random.Random(seed))
        assert [each.cards for each in versions.redrawn(pair, seed, after)] == [each.cards for each in drawn]
        changed += [each.cards for each in pair] != [each.cards for each in drawn]
    assert changed


def test_changes_takes_an_old_table_with_cards_that_were_added_or_removed(tmp_path):
    for name, home in (("Old", -13), ("New", 13)):
        (tmp_path / f"{name}.csv").write_text(f"id,name,might,home,part\n{name},{name},2,{home},0\n")
    answer = analysis.changes(Band, cards=tmp_path / "New.csv", since=tmp_path / "Old.csv", budget=500_000).to_dict()
    # Each version has 13 cards, so the first side's list has 3/13 of a copy of its odd one.
    assert holds(answer["before"], 0.47) and holds(answer["after"], 0.53)
    assert {row["id"]: row["change"] for row in answer["rows"]} == {"New": "new", "Old": "removed"}
    assert sum(row["diff"] for row in answer["rows"]) == pytest.approx(0.06, abs=0.02)
