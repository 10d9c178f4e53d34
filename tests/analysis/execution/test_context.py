"""Studies leave their host's process alone, so several can run at once."""

import threading
import warnings
from concurrent.futures import CancelledError, ThreadPoolExecutor
from pathlib import Path

import matplotlib
import matplotlib.style
import pytest

import analysis
from analysis.display.progress import Reporter
from analysis.execution import playing
from analysis.execution.context import RunContext
from analysis.files.reading import BaseFolder
from analysis.studies.registry import STUDIES
from analysis.studies.running import run_study

BATCH = """
[[study]]
name = "cards"
command = "play"
game = "bionicle"
games = 300
cards = "cards.csv"

[[study]]
name = "policy"
command = "play"
game = "pig"
games = 300
policy = "mine.py"
"""
POLICY = """
import analysis
from limits import LIMIT

@analysis.policy
def careful(view, actions):
    return actions.hold if view.turn_total >= min(LIMIT, view.target - view.score) else actions.roll
"""


def write_files(folder, life):
    """The same names in every folder. The table's stray column gives a warning that only this folder can."""
    folder.mkdir(exist_ok=True)
    (folder / "cards.csv").write_text(f"name,life,remark {life}\nTahu,{life},x")
    (folder / "batch.toml").write_text(BATCH)
    (folder / "mine.py").write_text(POLICY)
    (folder / "limits.py").write_text(f"LIMIT = {life}")


def test_two_batches_and_a_play_run_at_once_each_with_its_own_files_and_warnings(tmp_path, monkeypatch):
    lives = {"a": 2, "b": 30, ".": 12}
    for name, life in lives.items():
        write_files(tmp_path / name, life)
    monkeypatch.chdir(tmp_path)
    all_playing, has_waited, seen_by_the_host = threading.Barrier(3, timeout=200), threading.local(), []
    play_batches = playing.play_batches

    def play_together(*arguments):
        if not vars(has_waited):
            has_waited.once = True
            all_playing.wait()
            seen_by_the_host.append(Path.cwd())
        return play_batches(*arguments)

    def work(name):
        if name == ".":
            # Its files are read only once both batches are under way.
            while all_playing.n_waiting < 2 and not any(each.done() for each in batches):
                threading.Event().wait(0.01)
            return analysis.play("bionicle", games=300, cards="cards.csv", progress=False)
        return analysis.run(f"{name}/batch.toml", out=f"{name}-results", progress=False)

    heard = []
    with monkeypatch.context() as patch, warnings.catch_warnings(), ThreadPoolExecutor(3) as pool:
        patch.setattr(playing, "play_batches", play_together)
        warnings.simplefilter("always", analysis.InputWarning)
        warnings.showwarning = lambda message, *_: heard.append(str(message))
        filters = list(warnings.filters)
        batches = [pool.submit(work, name) for name in "ab"]
        alone = pool.submit(work, ".").result()
        results = dict(zip("ab", (each.result() for each in batches), strict=True))
        assert [each for each in warnings.filters if each[2] is analysis.InputWarning] == filters[:1]

    assert seen_by_the_host == [tmp_path] * 3 and Path.cwd() == tmp_path
    # A batch names the study that a warning is about, and a lone study does not.
    assert sorted((message.startswith("study"), message.split("'")[-2]) for message in heard) == sorted(
        (name != ".", f"remark {life}") for name, life in lives.items()
    )

    def sides(game, **options):
        return analysis.play(game, games=300, **options).to_dict()["sides"]

    assert alone.to_dict()["sides"] == sides("bionicle", set=f"Tahu.life={lives['.']}")
    for name, batch in results.items():
        assert batch["cards"].to_dict()["sides"] == sides("bionicle", set=f"Tahu.life={lives[name]}")
        assert batch["policy"].to_dict()["sides"] == sides("pig", policy=f"hold:{lives[name]}")


def test_a_context_gives_a_study_its_folder_and_takes_its_warnings(tmp_path):
    write_files(tmp_path, life=9)
    heard, study = [], STUDIES["cards"]
    options = study.options.read(game="bionicle", cards="cards.csv", out="mine.csv")
    with warnings.catch_warnings(action="error"):
        finding = run_study(study, options, RunContext(folder=BaseFolder(tmp_path), warn=heard.append))
    assert finding.frame.set_index("name").life["Tahu"] == 9 and (tmp_path / "mine.csv").exists()
    assert heard == ["cards.csv, line 1, cell C1: column 'remark 9' is ignored."]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("play", {"games": 10**14, "out": "rows.parquet"}),
        ("play", {"games": 2, "policy": "search:100000000"}),
        ("events", {"games": 2, "policy": "search:100000000"}),
    ],
)
def test_a_study_that_would_never_end_can_be_cancelled_and_leaves_no_file(name, options, tmp_path):
    class CancelsOncePlaying(Reporter):
        def track(self, *arguments):
            threading.Timer(0.1, context.cancelled.set).start()
            return super().track(*arguments)

    context, study = RunContext(folder=BaseFolder(tmp_path), progress=CancelsOncePlaying()), STUDIES[name]
    with pytest.raises(CancelledError):
        run_study(study, study.options.read(game="pig", **options), context)
    assert not any(tmp_path.iterdir())


def test_an_image_neither_takes_nor_changes_the_host_s_plot_settings(tmp_path, monkeypatch):
    analysis.play("pig", games=10, out=tmp_path / "plain.svg")
    with matplotlib.style.context("dark_background"), monkeypatch.context() as patch:
        for setter in ("__setitem__", "_set", "_update_raw"):
            patch.setattr(matplotlib.RcParams, setter, lambda *_: pytest.fail("a setting was changed"), raising=False)
        analysis.play("pig", games=10, out=tmp_path / "dark.svg")
    assert (tmp_path / "dark.svg").read_bytes() == (tmp_path / "plain.svg").read_bytes()
