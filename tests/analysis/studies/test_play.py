import pandas as pd
import pytest

import analysis
from simcore.registry import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_the_totals_are_those_of_the_rows(game):
    result = analysis.play(game, games=1500)
    rows, totals = result.frame, result.to_dict()
    decided = rows[rows.winner.notna()]
    assert list(rows.game) == list(range(1500)) and totals["games"] == 1500
    assert [totals[key] for key in ("draws", "timeouts")] == [sum(rows.outcome == key) for key in ("draw", "timeout")]
    assert (totals["mean_turns"], totals["decisions"]) == (rows.turns.mean(), rows.decisions.sum())
    assert totals["first_mover_win_rate"] == (decided.winner == decided["first"]).mean()
    for side in totals["sides"]:
        assert side["win_rate"] == (decided.winner == side["name"]).mean()
        assert side["means"] == {name: rows[f"{side['name']}_{name}"].mean() for name in side["means"]}


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_is_the_game_in_its_row(game):
    options = {"seed": 7, "policy": ["default", "random"]}
    rows = analysis.play(game, games=300, threads=3, **options).frame
    for row in rows.iloc[[0, 17, 299]].itertuples():
        replay = analysis.replay(game, index=row.game, **options).to_dict()
        assert [replay[key] for key in ("winner", "first", "turns", "end")] == [
            row.winner,
            row.first,
            row.turns,
            row.end,
        ]


def test_a_replay_s_events_add_up_to_its_row_s_metrics():
    row = analysis.play("bionicle", games=4).frame.iloc[3]
    events = analysis.replay("bionicle", index=3).frame.groupby(["side", "kind"]).size()
    for kind, metric in {"strike": "strikes", "move": "moves", "death": "deaths", "ability": "abilities"}.items():
        assert [events[side, kind] for side in ("spirit", "makuta")] == [
            row[f"spirit_{metric}"],
            row[f"makuta_{metric}"],
        ]


@pytest.mark.parametrize(("suffix", "read"), [("parquet", pd.read_parquet), ("csv", pd.read_csv)])
def test_out_streams_the_same_file_on_any_number_of_threads(tmp_path, suffix, read):
    files = [tmp_path / f"{threads}.{suffix}" for threads in (1, 3)]
    for file in files:
        result = analysis.play("pig", games=70_000, threads=file.stem, out=file, keep_rows=True)
    assert files[0].read_bytes() == files[1].read_bytes()
    pd.testing.assert_frame_equal(read(files[0]), result.frame)


def test_one_policy_for_each_side():
    first, second = analysis.play("pig", games=100, policy=["hold:0", "hold:20"]).to_dict()["sides"]
    assert (first["wins"], second["wins"]) == (0, 100)


@pytest.mark.parametrize("games", [1000, "1e3", "1_000", 1000.0])
def test_ways_to_write_a_count(games):
    assert analysis.play("pig", games=games).to_dict()["games"] == 1000
