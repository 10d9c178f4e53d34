import pytest

import analysis
from analysis.files.cards.tables import shipped_cards
from analysis.files.ranges import read_axes
from simcore.registry import find_game
from tests.analysis.studies.planted_games import Tug, holds


def test_a_sweep_marks_exactly_the_fair_values():
    # 62% as it stands, and 2 points less for each point of strength. So 9 to 13 give 54% to 46%.
    result = analysis.sweep(Tug, vary="Dan.strength=5..16", rule="slope=12", games=60_000)
    answer = result.to_dict()
    assert answer["fair"] == [f"Dan.strength={value}" for value in range(9, 14)]
    assert answer["finding"].startswith("The game is fair at Dan.strength=9 to 13. Nearest to even is Dan.strength=11")
    assert all(holds(row, -0.02 * (row["values"]["Dan.strength"] - 5), "diff") for row in answer["rows"])
    assert result.frame["Dan.strength"].tolist() == list(range(5, 17)) and set(result.frame.games) == {60_000}


def test_a_grid_has_every_pair_and_a_jump_over_fair_is_told():
    grid = analysis.sweep(Tug, vary={"Ann.strength+": [0, 10], "slope": range(-20, 1, 20)}, games=5000).to_dict()
    assert len(grid["rows"]) == 4 and grid["fair"] == ["Ann.strength+=0, slope=0", "Ann.strength+=10, slope=-20"]
    line = analysis.sweep(Tug, vary="slope=-30..30:20", games=5000).to_dict()
    assert not line["fair"] and "changes sides between slope=-10 and slope=10" in line["finding"]


@pytest.mark.parametrize(
    ("game", "text", "values"),
    [
        ("bionicle", "Таху.Жизни = 4 .. 9:2", "4 6 8"),
        ("bionicle", "revivals=0..2, unlimited", "0 1 2 unlimited"),
        ("bionicle", "reach", "around cross front"),
        ("bionicle", "toa.life+=-1..1", "-1 0 1"),
        ("bakugan", "BB-284.b_power=800..1100", "800 900 1000 1100"),
        ("bakugan", "aim_chance=0..1", "0 0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 1"),
        ("bakugan", "open-chance=70%..100%:15%", "0.7 0.85 1"),
    ],
)
def test_ranges_as_people_write_them(game, text, values):
    (axis,) = read_axes(find_game(game), shipped_cards(find_game(game)), [text], ())
    assert axis.values() == values.split() and axis.size == len(values.split())


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ("Tahu.life=12..4", "the range is empty"),
        ("Tahu.life=", "it has no values"),
        ("Tahu.lif=1..3", "unknown field 'lif'. Did you mean 'life'"),
        ("victroy", "Did you mean 'victory'"),
        ("Tahu.life=4..8:0", "too small"),
        ("Kapura.life=1..3", "neither side has such a card"),
        ("squad_size=14..15", "a squad holds at most 14"),
        (["Tahu.life=1..3", "toa.life=4..5"], "it would undo --vary Tahu.life"),
        (["turn_limit=1..1e9", "quiet_limit=1..1e9"], "would take about [0-9,]+ years"),
        (None, "give --vary once or twice"),
    ],
)
def test_a_sweep_that_cannot_be_played_is_refused_before_any_game(vary, message, monkeypatch):
    monkeypatch.delattr("analysis.execution.playing.play_batches")
    with pytest.raises(analysis.InputError, match=message):
        analysis.sweep("bionicle", vary=vary)
