"""What a run writes, what it plays again, and what loads back."""

import json
import shutil

import duckdb
import pandas as pd
import pytest
from matplotlib.figure import Figure

import analysis
from tests.analysis.batch.batches import chunks_of, results_in, write_batch
from tests.release.surface import command
from tests.support import ROOT

FIRST_FORMAT = ROOT / "tests/release/format-1"


def study(name="one", kind="play", game="pig", more="games = 500"):
    return f"[[study]]\nname = {json.dumps(name)}\ncommand = '{kind}'\ngame = '{game}'\n{more}\n"


@pytest.fixture
def run(tmp_path):
    def run_these(studies, limit=15, **options):
        return analysis.run(write_batch(tmp_path, studies, limit), out=tmp_path / "out", progress=False, **options)

    return run_these


def played(result):
    return [each["games_played"] for each in result.to_dict()["studies"]]


def test_a_stored_result_is_that_of_the_function_and_pandas_and_duckdb_read_it(run, tmp_path):
    result = run(study() + study("two", "compare", "bionicle", "games = 40\nvariant = 'Tahu.life=9'"))
    rows, compared = analysis.play("pig", games=500), analysis.compare("bionicle", games=40, variant="Tahu.life=9")
    pd.testing.assert_frame_equal(result["one"].frame, rows.frame)
    pd.testing.assert_frame_equal(result["one"].summary, rows.summary)
    assert result["two"].to_dict() == compared.to_dict() and str(result["two"]) == str(compared)
    assert result["two"].chart() == compared.chart() and result["one"].chart("lengths") == rows.chart("lengths")
    out = tmp_path / "out"
    wins = duckdb.sql(f"select avg((winner = 'first')::int) from '{out}/studies/*/games.parquet'").fetchall()[0][0]
    assert wins == pd.read_parquet(out / "summary.parquet").win_rate[0]
    for path in out.rglob("*.parquet"):
        assert len(pd.read_parquet(path)) == duckdb.sql(f"select count(*) from '{path}'").fetchall()[0][0] > 0
    manifest = json.loads((out / "manifest.json").read_text(encoding="utf-8"))
    entry = manifest["studies"][1]
    assert (manifest["format"], entry["seed"], entry["rules"]["victory"]) == (1, 1, "sudden-death")
    assert "Tahu" in [manifest["cards"][key]["name"] for key in entry["cards"]]
    assert [manifest["lists"][key]["name"] for key in entry["lists"]] == ["toa-and-turaga", "brotherhood"]
    assert manifest["policies"][entry["policies"][0]]["weights"] and manifest["versions"]["numba"]


@pytest.mark.parametrize(("kind", "more", "rows"), [("play", "", 1), ("sweep", "vary = 'target=20,30'", 3)])
def test_raising_games_plays_only_the_new_ones(run, tmp_path, kind, more, rows):
    counts = [played(run(study(kind=kind, more=f"games = {games}\n{more}"))) for games in (500, 500, 200, 800)]
    assert counts == [[500 * rows], [0], [0], [300 * rows]]
    analysis.run(tmp_path / "batch.toml", out=tmp_path / "fresh", progress=False)
    assert results_in(tmp_path / "out") == results_in(tmp_path / "fresh")


@pytest.mark.parametrize("change", ["seed = 2", "rule = 'target=50'", "policy = 'hold:10'"])
def test_a_changed_study_is_played_afresh_and_its_old_result_is_set_aside(run, tmp_path, change):
    old = run(study())["one"].frame
    assert played(run(study(more=f"games = 500\n{change}"))) == [500]
    (earlier,) = (tmp_path / "out/earlier").iterdir()
    pd.testing.assert_frame_equal(pd.read_parquet(earlier / "games.parquet"), old)


def test_the_costly_plot_is_kept_only_when_it_is_asked_for(run):
    both = "".join(
        study(name, "verdict", "bionicle", f"games = 5\n{more}") for name, more in (("a", ""), ("b", "plot = 'deaths'"))
    )
    result = run(both)
    assert ["deaths" in result[name].plots for name in result] == [False, True]


def test_lowering_games_sets_the_larger_result_aside(run, tmp_path):
    run(study())
    run(study(more="games = 10"))
    assert [len(pd.read_parquet(path)) for path in tmp_path.glob("out/earlier/*/games.parquet")] == [500]


def test_an_edit_to_a_file_that_a_policy_imports_is_a_change(run):
    text = study(more="games = 500\npolicy = 'mine.py:careful'")
    assert [played(run(text, limit)) for limit in (15, 15, 16)] == [[500], [0], [500]]


def test_an_edit_to_a_card_table_or_to_the_rules_code_is_a_change(run, tmp_path, monkeypatch):
    text, counts = study(game="bionicle", more="games = 20\ncards = 'cards.csv'"), []
    for life in (9, 9, 10):
        (tmp_path / "cards.csv").write_text(f"name,life\nTahu,{life}")
        counts += played(run(text))
    monkeypatch.setattr("analysis.execution.identity.rules_build", lambda: "other")
    assert counts + played(run(text)) == [20, 0, 20, 20]


@pytest.mark.parametrize("harm", [lambda data: data[:100], lambda data: data[:50] + bytes([data[50] ^ 1]) + data[51:]])
@pytest.mark.parametrize(("file", "again"), [("chunk", 500), ("games.parquet", 0)])
def test_what_is_damaged_is_noticed_and_made_again(run, tmp_path, harm, file, again):
    out = tmp_path / "out"
    run(study())
    sound, path = results_in(out), chunks_of(out, "one")[0] if file == "chunk" else out / "studies/one" / file
    games_in_it = len(pd.read_parquet(path))
    path.write_bytes(harm(path.read_bytes()))
    if not again:
        with pytest.raises(analysis.InputError, match="is damaged"):
            len(analysis.load(out)["one"].frame)
    with pytest.warns(analysis.InputWarning, match="is damaged, and will be made again"):
        assert played(run(study())) == [min(again, games_in_it)]
    assert results_in(out) == sound


def test_no_name_leads_out_of_the_folder_or_onto_another_s(run, tmp_path):
    names = ["../../x", str(tmp_path / "y"), "..", "CON", "con.txt", "a/b", "a\\b", "a-b", "Отряд", "x" * 200]
    result = run("".join(study(name, more=f"games = {games}") for games, name in enumerate(names, 1)))
    assert [len(result[name].frame) for name in names] == list(range(1, len(names) + 1))
    assert {path.name for path in tmp_path.iterdir()} == {"out", "batch.toml", "mine.py", "limits.py"}
    assert len(list((tmp_path / "out/studies").glob("*/study.json"))) == len(names)


def test_a_folder_with_someone_else_s_files_in_the_way_is_refused(run, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/manifest.json").write_text("{}")
    with pytest.raises(analysis.InputError, match="from no run of evenmatch"):
        run(study())
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["{}"]


def test_a_dry_run_writes_nothing_and_its_estimate_follows_the_games(run, tmp_path):
    few, many = run(study(more="games = 1e9") + study("two", more="games = 1e11"), dry_run=True).to_dict()["studies"]
    assert many["estimated_seconds"] == pytest.approx(100 * few["estimated_seconds"], rel=0.01)
    assert not (tmp_path / "out").exists()


def test_a_failed_study_is_recorded_the_rest_go_on_and_the_exit_is_1(tmp_path):
    studies = study("bad", more="policy = 'mine.py:careful'") + study(
        "unfair", "verdict", more="check = true\nrule = 'target=5'"
    )
    file = write_batch(tmp_path, studies + study())
    (tmp_path / "mine.py").write_text((tmp_path / "mine.py").read_text().replace("actions.hold", "actions[5]"))
    done = command("run", file, "--out", tmp_path / "out", "--json")
    bad, unfair, good = json.loads(done.stdout)["studies"]
    assert done.returncode == 1 and "[3/3] one: done" in done.stderr and "\x1b" not in done.stderr
    assert (bad["status"], bad["result"]) == ("failed", None) and "game 0 of seed 1 cannot go on" in bad["error"]
    assert (unfair["status"], unfair["result"]["verdict"]) == ("failed", "overpowered")
    assert (good["status"], good["result"]["games"]) == ("done", 500)


def test_a_folder_of_the_first_format_opens_whole():
    batch = analysis.load(FIRST_FORMAT / "out")
    assert len(batch) == len(batch.to_dict()["studies"]) == 9 and set(batch.frame.status) == {"done"}
    pd.testing.assert_frame_equal(batch.frame, pd.read_parquet(FIRST_FORMAT / "out/summary.parquet"))
    charts = set()
    for name, finding in zip(batch, batch.frame.finding, strict=True):
        result = batch[name]
        assert len(result.frame) and str(result).startswith(finding) and result.to_dict()
        for kind in result.plots:
            charts.add(type(result.chart(kind)).__name__)
            assert result.plot(Figure().subplots(), kind).get_title("left")
    assert len(charts) == 10 and len(batch["rows"].frame) == 20 and len(batch["unknowns"].worlds) == 3


def test_a_folder_of_a_later_format_is_refused_and_left_alone(run, tmp_path):
    shutil.copytree(FIRST_FORMAT / "out", tmp_path / "out")
    manifest = tmp_path / "out/manifest.json"
    manifest.write_bytes(manifest.read_bytes().replace(b'"format": 1', b'"format": 2'))
    for attempt in (lambda: analysis.load(tmp_path / "out"), lambda: run(study())):
        with pytest.raises(analysis.InputError, match="A later evenmatch is needed"):
            attempt()
    assert results_in(tmp_path / "out") == results_in(FIRST_FORMAT / "out")


def test_each_study_gives_the_summary_its_own_main_row(run):
    more = {
        "verdict": "",
        "compare": "variant = 'target=9'",
        "robustness": "",
        "rebalance": "",
        "tune": "",
        "events": "",
    }
    batch = run("".join(study(kind, kind, more=f"games = 300\n{line}") for kind, line in more.items()))
    summary, played = batch.frame.set_index("name"), analysis.play("pig", games=300).to_dict()
    assert list(summary.win_rate[:4]) == [played["sides"][0]["win_rate"]] * 4
    assert summary.win_rate["tune"] == batch["tune"].to_dict()["after"]["win_rate"]
    assert list(summary.verdict.notna()) == [True, False, True, True, False, False] and pd.isna(summary.games["events"])
    assert [batch[name].headline().finding for name in batch] == list(summary.finding)
