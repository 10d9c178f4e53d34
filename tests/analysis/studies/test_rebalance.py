import pytest

import analysis
from analysis.studies.fixes.rebalance.patches import changes_of, tunables_of
from tests.analysis.studies.planted_games import Tug, holds
from tests.support import setup_of

SIZE = {"games": 20_000, "budget": 3_000_000}


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("patches")
    changes = ["Ann.strength=60", "Spare.fog=1"]
    return analysis.rebalance(Tug, set=changes, lock="fog", out=folder / "fix.csv", **SIZE), folder


def test_from_a_certain_win_the_planted_card_is_changed_by_no_more_than_is_needed(planted):
    # A strength of 7 gives 54%, too near the edge to aim at, and 6 gives 52%.
    answer = planted[0].to_dict()
    assert answer["before"]["win_rate"] == 1 and answer["patch"] == ["Ann.strength=6"]
    assert holds(answer["after"], 0.52) and answer["after"]["verdict"] == "balanced"


def test_it_says_where_a_patch_does_not_carry_over(planted):
    # The farm has 22 strength with the new Ann, against home's 16 and away's 15.
    result, first = planted[0], planted[0].to_dict()["patches"][0]
    home, away = first["other_lists"]
    assert (home["name"], away["name"]) == ("home v farm", "away v farm") and holds(home, 0.38) and holds(away, 0.36)
    assert "is not fair with 2 of 2 other pairs" in str(result) and first["stronger"]["name"] == "search:30"


def test_a_patch_s_table_holds_the_user_s_own_changes_too(planted):
    cards = analysis.cards(Tug, cards=planted[1] / "fix.csv").frame.set_index("name")
    assert (cards.strength["Ann"], cards.fog["Spare"], len(planted[0].tables[0])) == (6, 1, 2)


def test_several_values_are_changed_where_no_one_is_enough_and_locks_hold(tmp_path):
    # 26 points to lose, to within 3.5. Doubling one strength is worth 10, so it takes three of the four.
    locks = ["fog", "Ann", "Bob.strength"]
    answer = analysis.rebalance(Tug, rule="slope=26", lock=locks, out=tmp_path / "fix.xlsx", **SIZE).to_dict()
    patches = [dict(change.split(".strength=") for change in each["patch"]) for each in answer["patches"]]
    assert len({frozenset(patch) for patch in patches}) == len(answer["files"]) == len(list(tmp_path.iterdir())) == 3
    for patch in patches:
        assert len(patch) == 3 and not patch.keys() & {"Ann", "Bob"}
        assert sum(abs(int(value) - 5) for value in patch.values()) == 12


def test_a_patch_that_works_by_draws_is_rejected():
    # Fog turns the first side's wins into draws: 33 more of it would make 60% into an even 40% against 40%.
    result = analysis.rebalance(Tug, rule="slope=15", set="Ann.fog=20", lock="strength", **SIZE)
    answer = result.to_dict()
    assert answer["patch"] == [] and answer["rejected_for_stalling"] >= 1
    assert answer["finding"].startswith("No patch was found") and "adding draws or timeouts" in str(result)


@pytest.mark.parametrize(
    ("rule", "opening"),
    [("target=100", "No patch is needed"), ("target=5", "No patch was found"), ("turn_limit=2", "No patch was looked")],
)
def test_with_nothing_to_do_it_says_so_and_writes_no_table(rule, opening, tmp_path):
    answer = analysis.rebalance("pig", rule=rule, games=20_000, out=tmp_path / "fix.csv").to_dict()
    assert answer["finding"].startswith(opening) and answer["patch"] == [] and not any(tmp_path.iterdir())


def test_numbers_inside_an_effect_can_be_changed_together():
    setup = setup_of("bionicle")
    reach, wounds = (tunable for tunable in tunables_of(setup, ["life", "Удар", "move"]) if tunable.card.name == "Tahu")
    assert list(map(str, changes_of({reach: 10, wounds: 3}, setup))) == ["Tahu.effect=all enemies within 10: wound 3"]


def test_a_patch_finds_the_numbers_of_the_parsed_effect_and_of_the_cards_that_can_be_summoned():
    effect = 'once per game: enemy "TOA-1": wound 2d6; on death: summon Fikou'
    setup = setup_of("bionicle", set=f"Muaka.effect={effect}")
    tunables = tunables_of(setup, ["strike", "move"])
    (dice,) = (each for each in tunables if (each.card.name, each.column) == ("Muaka", "effect"))
    assert list(map(str, changes_of({dice: 3}, setup))) == [f"Muaka.effect={effect.replace('2d6', '3d6')}"]
    assert ("Fikou", "life") in {(each.card.name, each.column) for each in tunables}


def test_too_few_games_to_confirm_a_patch_are_named_as_the_cause():
    assert "it takes --games of 625 or more" in str(analysis.rebalance("bionicle", games=100))


@pytest.mark.parametrize(
    ("lock", "message"), [("lfe", "Did you mean 'life'"), ("Tahu.lfe", "unknown field 'lfe'"), ("Tahoo.life", "'Tahu'")]
)
def test_an_unknown_lock_is_refused(lock, message):
    with pytest.raises(analysis.InputError, match=message):
        analysis.rebalance("bionicle", lock=lock)


@pytest.mark.slow
def test_a_planted_card_of_a_real_game_is_the_one_changed(tmp_path, monkeypatch):
    # The check with a search is tested above, and would take longer here than all the rest.
    monkeypatch.setattr("analysis.studies.fixes.rebalance.carry_over.with_stronger", lambda setup: setup)
    # A mirror is even, until one card of it gives way to the planted one.
    analysis.lists("bakugan", out=tmp_path)
    original = setup_of("bakugan").lineups[0].main[0]
    table = analysis.cards("bakugan").frame.query("id == @original.id")
    table = table.assign(id="NEW-1", name="Planted", cost=0, effect="power +3000")
    lines = (tmp_path / "pyrus-rush.txt").read_text(encoding="utf-8").splitlines()
    lines = [f"{line.split()[0]} NEW-1" if f" {original.id} " in line else line for line in lines]
    (tmp_path / "planted.txt").write_text("\n".join(lines), encoding="utf-8")
    match = {"lists": [tmp_path / "planted.txt", "pyrus-rush"], "cards": table}
    assert analysis.impact("bakugan", **match, games=500).frame.card[0] == "Planted"
    patch = analysis.rebalance("bakugan", **match, games=2000).to_dict()["patch"]
    assert {change.split(".")[0] for change in patch} == {"Planted"}


def test_an_outlier_is_changed_first_though_another_change_would_be_smaller():
    # Ann's 20 more strength is worth 40 points. Making Dan stronger still would also even the match.
    options = {"set": ["Ann.strength=25", "Dan.strength=20"], "rule": "slope=20", "lock": "fog"}
    answer = analysis.rebalance(Tug, **options, **SIZE).to_dict()
    assert all(each["patch"][0].startswith("Ann.") for each in answer["patches"]) and answer["patches"]


def test_where_no_patch_is_fair_the_nearest_is_named_and_measured():
    # Only Dan's strength may change, from 5 to at most 10, which takes 10 points of the 26.
    locks = ["fog", "Ann", "Bob", "Cat", "Eve", "Fay"]
    answer = analysis.rebalance(Tug, rule="slope=26", lock=locks, **SIZE).to_dict()
    assert answer["patch"] == [] and answer["nearest"]["patch"] == ["Dan.strength=10"]
    assert holds(answer["nearest"]["after"], 0.66) and "The nearest was to change Dan's strength" in answer["finding"]


def test_a_small_budget_is_not_spent_on_trials_as_large_as_the_confirmation():
    answer = analysis.rebalance(Tug, rule="slope=10", lock="fog", games=200_000, budget=150_000).to_dict()
    assert answer["patch"] and answer["after"]["verdict"] == "balanced"


def test_a_card_that_stands_out_in_a_user_s_own_table_is_changed_first():
    class Uneven(Tug):
        cards = Tug.cards | {"Ann": {"strength": 25, "fog": 0}, "Dan": {"strength": 20, "fog": 0}}

    answer = analysis.rebalance(Uneven, rule="slope=20", lock="fog", **SIZE).to_dict()
    assert all(each["patch"][0].startswith("Ann.") for each in answer["patches"]) and answer["patches"]
