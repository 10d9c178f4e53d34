"""The cache is never stale, and is shared wherever it can be. Most tests play a copy of simcore, in fresh processes."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from simcore.compiler.cache_files import cache_folder, read_entry, remove_unused_entries, sole_writer, write_entry
from simcore.contract.status import Outcome
from tests.support import ROOT, match_of, run

pytestmark = pytest.mark.slow

PIG = {"game": "pig"}


def copy_of_simcore(folder):
    """In another place, and with other file times."""
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "simcore", folder / "simcore", ignore=ignored, copy_function=shutil.copyfile)
    return folder


def run_in(clone, *arguments, **environment):
    paths = os.pathsep.join(map(str, (clone, ROOT)))
    done = run(
        [sys.executable, *arguments], clone, **{"PYTHONPATH": paths, "EVENMATCH_CACHE": clone / "cache", **environment}
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def play(clone, *matches, **environment):
    """How each match went, and the names of the functions that were compiled."""
    told = json.loads(run_in(clone, "-m", "tests.simcore.compiler.play_and_tell", json.dumps(matches), **environment))
    assert (clone / "simcore").samefile(told["package"])
    return told["matches"], told["compiled"]


def edit(path, old, new):
    assert old in path.read_text(encoding="utf-8")
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


@pytest.fixture(scope="module")
def first_runs(tmp_path_factory):
    """Two processes that start together with an empty cache: that cache, and what `play` gave for each."""
    clone = copy_of_simcore(tmp_path_factory.mktemp("first"))
    with ThreadPoolExecutor() as pool:
        return clone / "cache", list(pool.map(play, [clone, clone], [PIG, PIG]))


@pytest.fixture
def pig(first_runs):
    """How Pig goes when nothing is edited."""
    _, (((match,), _), _) = first_runs
    return match


@pytest.fixture
def clone(tmp_path, first_runs):
    """With Pig in its cache."""
    cache, _ = first_runs
    shutil.copytree(cache, tmp_path / "cache")
    return copy_of_simcore(tmp_path)


def test_processes_that_miss_the_same_kernel_together_compile_it_once(first_runs):
    _, ((matches, compiled), (other_matches, other_compiled)) = first_runs
    assert matches == other_matches
    assert [[*compiled, *other_compiled].count(name) for name in ("play_games", "hold_at_total")] == [1, 1]


def test_a_copy_of_the_sources_compiles_nothing_even_with_other_rule_options_or_an_edit_to_another_game(clone, pig):
    edit(clone / "simcore/games/bionicle/rules/flow.py", "public.points -= 1", "public.points -= 2")
    (same, shorter), compiled = play(clone, PIG, {**PIG, "rule": "target=20"})
    assert same == pig != shorter and compiled == []


def test_an_edit_to_a_card_takes_effect_and_compiles_nothing(tmp_path):
    clone, usual = copy_of_simcore(tmp_path), {"game": "bionicle", "policy": "random"}
    match_of(**usual)
    edit(clone / "simcore/games/bionicle/data/cards.csv", "Tahu,toa,1,8", "Tahu,toa,1,1")
    variants = ({}, {"changes": "Tahu.life=8"}, {"changes": "Onua.effect=always: block +3"}, {"rule": "reach=front"})
    matches, compiled = play(clone, *(usual | each for each in variants), EVENMATCH_CACHE=cache_folder())
    assert len({match["digest"] for match in matches}) == len(variants) and compiled == []


def test_an_edit_to_the_rules_takes_effect(clone, pig):
    # Neither the play loop nor a function of the contract is in this file, so numba's own cache would miss the edit.
    edit(clone / "simcore/games/pig/state.py", "TARGET = 0", "TARGET = 5")
    (edited,), _ = play(clone, PIG)
    assert (pig["ends"], edited["ends"]) == ([0], [5])


def test_an_edit_to_the_shared_kernel_takes_effect(clone, pig):
    edit(clone / "simcore/runtime/streams.py", "return 1 + below(stream, faces)", "return faces")
    (only_sixes,), _ = play(clone, PIG)
    assert only_sixes["outcomes"] == [Outcome.FIRST_SIDE_WINS] != pig["outcomes"]


@pytest.mark.parametrize("setting", ["NUMBA_BOUNDSCHECK", "EVENMATCH_STOCK_NUMBA"])
def test_another_kind_of_build_is_not_taken_from_the_cache(clone, setting):
    script = (
        "from simcore.compiler.cache import on_first_compile\n"
        "from simcore.games.pig.policies import hold_at_total\n"
        "with on_first_compile(lambda: print('compiles')): hold_at_total.entry_point"
    )
    assert run_in(clone, "-c", script, **{setting: 1}) == "compiles\n"


def test_a_damaged_cache_costs_one_compile(clone, pig):
    entries = list((clone / "cache").glob("*.kernel"))
    for entry in entries:
        entry.write_bytes(entry.read_bytes()[:40])
    matches, compiled = play(clone, PIG)
    assert matches == [pig] and "play_games" in compiled
    assert entries and all(entry.stat().st_size > 40 for entry in entries)


def test_an_unwritable_cache_costs_only_a_compile(clone, pig):
    matches, _ = play(clone, PIG, EVENMATCH_CACHE=clone / "simcore/py.typed/cache")
    assert matches == [pig]


def test_a_process_that_is_killed_while_it_compiles_holds_up_nobody(tmp_path):
    script = (
        "import pathlib, sys\n"
        "from simcore.compiler.cache_files import sole_writer\n"
        "with sole_writer(pathlib.Path(sys.argv[1])): print(flush=True); input()"
    )
    entry, has_turn = tmp_path / "some.kernel", threading.Event()

    def wait_for_turn():
        with sole_writer(entry):
            has_turn.set()

    command = [sys.executable, "-c", script, entry]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline()
        threading.Thread(target=wait_for_turn, daemon=True).start()
        assert not has_turn.wait(0.3)
        holder.kill()
    assert has_turn.wait(60)


def test_two_games_cached_apart_keep_their_own_rules_in_one_process(clone, pig):
    # It has Pig's names and Pig's records, so that nothing but the key tells their symbols apart.
    for file in shutil.copytree(clone / "simcore/games/pig", clone / "simcore/games/hog").glob("*.py"):
        file.write_text(file.read_text(encoding="utf-8").replace("games.pig", "games.hog"), encoding="utf-8")
    edit(clone / "simcore/games/hog/rules.py", "FACES = 6", "FACES = 4")
    (hog,), _ = play(clone, {"game": "hog"})
    assert hog != pig and play(clone, PIG, {"game": "hog"}, PIG) == ([pig, hog, pig], [])


def test_a_run_of_one_game_loads_no_other():
    script = "import analysis, sys; analysis.play('pig', games=1); print(*sys.modules)"
    loaded = run([sys.executable, "-c", script], ROOT).stdout
    assert "simcore.games.pig.kernel" in loaded and "bakugan" not in loaded and "bionicle" not in loaded


@pytest.mark.skipif(sys.platform != "linux", reason="it sets a Linux home")
def test_without_a_home_the_cache_is_a_temporary_folder_that_nobody_else_can_write_to(tmp_path, monkeypatch):
    monkeypatch.delenv("EVENMATCH_CACHE", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(ROOT / "README.md"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert cache_folder().parent == tmp_path
    cache_folder().chmod(0o777)
    assert cache_folder() is None


def test_entries_that_are_long_unused_are_removed_and_nothing_else_is(tmp_path):
    used, unused, lock = (
        tmp_path / f"{name}-{'a' * 20}.{kind}" for name, kind in (("a", "kernel"), ("b", "kernel"), ("b", "lock"))
    )
    for path in (used, unused, lock, tmp_path / "mine.lock"):
        write_entry(path, b"code")
        os.utime(path, (0, 0))
    assert read_entry(used) == b"code"
    remove_unused_entries(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {used.name, "mine.lock"}


def test_a_folder_that_denies_writing_is_tried_once(tmp_path, monkeypatch):
    tries = []

    def deny(path, *_, **__):
        tries.append(path)
        raise PermissionError

    monkeypatch.delenv("EVENMATCH_CACHE", raising=False)
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda name: str(tmp_path))
    tempfile.gettempdir()
    # As `tempfile` sees a denied folder on Windows, where it would try two thousand million names.
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: pytest.fail("it may never return"))
    monkeypatch.setattr(os, "open", deny)
    assert cache_folder() != tmp_path and len(tries) == 1
