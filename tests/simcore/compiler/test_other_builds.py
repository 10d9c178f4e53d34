"""The kernels compiled in other ways."""

import json
import sys

import pytest

import analysis
from simcore.registry import GAMES
from tests.support import ROOT, evenmatch, run

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("game", GAMES)
def test_no_index_goes_out_of_bounds(game):
    tests = [f"tests/simcore/{game}", "-k", "many_games or target_of_2"]
    done = run([sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests], ROOT, NUMBA_BOUNDSCHECK=1)
    assert done.returncode == 0, done.stdout


def test_a_processor_without_wide_vectors_plays_the_same_games():
    done = evenmatch("play", "bionicle", "--games", 1000, "--json", NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="")
    assert json.loads(done.stdout)["sides"] == analysis.play("bionicle", games=1000).to_dict()["sides"]
