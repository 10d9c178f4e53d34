"""What commit d0eac21 released, as recorded from it in `d0eac21`. Later versions may add to it, and must keep it.

These tests and their records are not edited to make a change pass.
"""

import json
import shutil

import pytest
from matplotlib.figure import Figure

import analysis
from tests.release.surface import FOLDER, arguments_of, command, games_of, keys_of, members_of, recorded

FUNCTIONS, FLAGS, ANSWERS, RESULTS, GAMES = map(recorded, ("functions", "flags", "answers", "results", "games"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with files as a user of the release kept them."""
    shutil.copytree(FOLDER / "d0eac21" / "files", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_classes_are_exported_and_caught_as_before():
    assert {*FUNCTIONS, "Game", "InputError", "InputWarning", "KernelError"} <= set(analysis.__all__)
    assert issubclass(analysis.InputError, ValueError) and issubclass(analysis.KernelError, RuntimeError)
    assert issubclass(analysis.InputWarning, UserWarning) and isinstance(analysis.Game, type)
    assert analysis.InputError("a", "b").problems == ("a", "b")


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_keeps_its_arguments_their_defaults_and_its_help(name):
    function = getattr(analysis, name)
    now, released = arguments_of(function), FUNCTIONS[name]
    by_place = [each for each in released if each[1] == "POSITIONAL_OR_KEYWORD"]
    assert now[: len(by_place)] == by_place and [each for each in released if each not in now] == []
    assert [each for each in now if each not in released and "inspect._empty" in each[2]] == []
    assert function.__name__ == name and function.__doc__


@pytest.mark.parametrize("name", FLAGS)
def test_a_command_keeps_its_flags(name):
    values, switches = FLAGS[name]["with a value"], FLAGS[name]["alone"]
    given = [word for flag in values for word in (flag, "1")]
    assert command(name, *given, *switches, "--help").returncode == 0
    assert [flag for flag in values if "requires an argument" not in command(name, flag).stderr] == []
    assert [flag for flag in switches if command(name, "--help", flag).returncode] == []
    assert "No such option" in command(name, "--no-such-flag").stderr


@pytest.mark.parametrize("case", ANSWERS)
def test_a_command_keeps_its_exit_code_and_its_json_keys(case, folder):
    done = command(*ANSWERS[case]["arguments"], "--json")
    assert done.returncode == ANSWERS[case]["exit"], done.stderr
    assert set(ANSWERS[case]["keys"]) - keys_of(json.loads(done.stdout)) == set()
    assert [name for name in ANSWERS[case]["writes"] if not (folder / name).exists()] == []


@pytest.mark.parametrize("case", RESULTS)
def test_a_result_keeps_its_frames_and_its_plots(case, folder):
    released = RESULTS[case]
    now = members_of(getattr(analysis, released["function"])(**released["keywords"]))
    assert now["plots"][0] == released["members"]["plots"][0]
    for name, names in released["members"].items():
        assert set(names) - set(now[name]) == set()


@pytest.mark.parametrize("case", GAMES)
def test_a_shipped_policy_plays_the_same_games(case):
    game, *policy = case.split()
    assert games_of(game, policy, GAMES[case]["games"]) == GAMES[case]["played"]


def test_a_study_file_keeps_the_keys_of_every_command_bakugan_s_too(folder):
    assert len(analysis.run("every-key.toml", dry_run=True, progress=False)) == 21


def test_a_stored_run_shows_every_kind_of_block_and_chart_that_it_holds():
    batch, stored = analysis.load(FOLDER / "format-1" / "out"), set()
    for entry in batch.to_dict()["studies"]:
        view = json.loads((FOLDER / "format-1/out" / entry["folder"] / "view.json").read_text(encoding="utf-8"))
        result = batch[entry["name"]]
        stored |= {each["type"] for each in (*view["document"], *view["plots"].values())}
        assert all(block["text"] in str(result) for block in view["document"] if block["type"] == "Lead")
        for kind, chart in view["plots"].items():
            assert result.plot(Figure().subplots(), kind).get_title("left").split()[:3] == chart["title"].split()[:3]
    blocks, charts = "Lead Paragraph Note Table Drawing", "Rates Changes Swings Counts Dots Curve Stacks Margins Grid"
    assert stored == {*blocks.split(), *charts.split(), "Deaths"}
