"""The cache is never stale. Each test works on its own copy of the sources, in fresh processes."""

import json
import shutil
import sys

import pytest

from simcore.compiler.cache_files import cache_folder
from tests.support import ROOT, evenmatch, run

pytestmark = pytest.mark.slow


@pytest.fixture
def clone(tmp_path):
    for package in ("simcore", "analysis"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


def play(clone, game, *options, **environment):
    """The result, and whether anything was compiled for it."""
    environment = {"PYTHONPATH": clone, "EVENMATCH_CACHE": clone / "cache", **environment}
    done = evenmatch("play", game, "--games", 500, "--json", *options, **environment)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout), "Compiling" in done.stderr


def edit(path, old, new):
    assert old in path.read_text(encoding="utf-8")
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_an_edit_to_the_rules_takes_effect_and_an_edit_to_a_card_compiles_nothing(clone):
    def blocks_and_compiled(*options):
        result, compiled = play(clone, "bionicle", "--policy", "random", *options)
        return result["sides"][0]["means"]["blocks"], compiled

    blocks, compiled = blocks_and_compiled()
    assert blocks > 0 and compiled
    assert blocks_and_compiled() == (blocks, False)

    edit(clone / "simcore/games/bionicle/data/cards.csv", "Tahu,toa,1,8", "Tahu,toa,1,1")
    for options in ((), ("--set", "Onua.effect=always: block +3"), ("--rule", "reach=front")):
        changed, compiled = blocks_and_compiled(*options)
        assert changed != blocks and not compiled

    # The play loop does not import this file itself, so numba's own cache would miss the edit.
    edit(clone / "simcore/games/bionicle/rules/warriors.py", "pips + bonus >= tables.options.block_from", "pips > 9")
    assert blocks_and_compiled() == (0, True)


def test_the_shared_kernel_and_the_bounds_check_are_in_the_key_and_another_game_is_not(clone):
    before, _ = play(clone, "pig")
    edit(clone / "simcore/games/bionicle/rules/flow.py", "public.points -= 1", "public.points -= 2")
    assert not play(clone, "pig")[1]
    assert play(clone, "pig", NUMBA_BOUNDSCHECK=1)[1]
    edit(clone / "simcore/runtime/streams.py", "return 1 + below(stream, faces)", "return faces")
    assert play(clone, "pig")[0]["sides"][0]["wins"] == 500 != before["sides"][0]["wins"]


def test_a_damaged_or_unwritable_cache_costs_only_a_compile(clone):
    before, _ = play(clone, "pig")
    for file in (clone / "cache").rglob("*.nb[ic]"):
        file.write_bytes(file.read_bytes()[:40])
    assert play(clone, "pig")[0]["sides"] == before["sides"]
    assert play(clone, "pig", EVENMATCH_CACHE=clone / "simcore/py.typed/cache")[0]["sides"] == before["sides"]


def test_two_games_cached_apart_keep_their_own_rules_in_one_process(clone):
    alone = [play(clone, game, "--policy", "random")[0]["sides"] for game in ("pig", "bionicle")]
    script = (
        "import analysis, json\n"
        "games = ('pig', 'bionicle', 'pig')\n"
        "print(json.dumps([analysis.play(game, games=500, policy='random').to_dict()['sides'] for game in games]))"
    )
    done = run([sys.executable, "-c", script], clone, EVENMATCH_CACHE=clone / "cache")
    assert json.loads(done.stdout) == [*alone, alone[0]] and "Compiling" not in done.stderr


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
