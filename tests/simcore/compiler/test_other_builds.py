"""The ordinary build against one that shares as little with it as can be.

A compile is dear, so that one build makes three checks. It has stock numba's lowering, which shows a fault in ours,
such as a mistaken `noalias`. It checks every index. And it is for a processor without wide vectors. It is not
optimised. Pig's is wholly stock numba's, and with EVENMATCH_SOAK set so are the card games', which takes minutes more.
"""

import os
import pickle
import sys
from dataclasses import replace

import numpy as np
import pytest

from simcore.compiler.cache_files import cache_folder
from simcore.registry import GAMES
from tests.simcore.bakugan.random_decks import PAIRS, random_match
from tests.simcore.bionicle.test_properties import made_up_games
from tests.simcore.compiler import sample_games
from tests.simcore.compiler.sample_games import SEARCH, Case
from tests.support import ROOT, match_of, run

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::simcore.errors.InputWarning")]

EXPERTS = ("expert", "expert")
CHECKED = {"NUMBA_BOUNDSCHECK": 1, "NUMBA_OPT": 0, "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}


def pig_cases():
    return [Case.of(match_of("pig", policy=policy, rule="target=2"), 1000) for policy in ("default", "optimal")]


def bionicle_cases():
    """Made-up cards, under all options."""
    cases = [Case.of(made_up_games(seed), 12) for seed in range(30)]
    return cases + [replace(each, policies=EXPERTS, games=1) for each in cases[:15]]


def bakugan_cases():
    """Random decks, under random options."""
    cases = [Case.of(random_match(seed, policies=PAIRS[seed % len(PAIRS)])[0], 100) for seed in range(40)]
    return (
        cases
        + [replace(each, policies=EXPERTS, games=4) for each in cases]
        + [replace(cases[0], policies=(f"{SEARCH}:expert", "random"), games=1)]
    )


def cases_of(game):
    usual = [
        Case.of(match_of(game, policy=policy), games)
        for policy, games in (("default", 200), ("random", 100), (SEARCH, 2))
    ]
    return [*usual, *{"pig": pig_cases, "bionicle": bionicle_cases, "bakugan": bakugan_cases}[game]()]


def check_build(game, cases, file, lowering, **environment):
    """Returns how many records that build marked `noalias`."""
    file.write_bytes(pickle.dumps(cases))
    command = [sys.executable, "-m", "tests.simcore.compiler.checked_build", game, file, lowering]
    # A cache of its own, since the key does not know what that program does to the lowering.
    done = run(command, ROOT, EVENMATCH_CACHE=cache_folder() / f"checked-{lowering}", **CHECKED, **environment)
    assert done.returncode == 0, done.stderr
    found = pickle.loads(file.read_bytes())
    assert found["reported"] == [-2, -1, 3, 4]
    for checked, ordinary in zip(found["rows"], sample_games.play(game, cases), strict=True):
        assert np.array_equal(checked, ordinary)
    assert found["redeals"] == sample_games.redeal(game) != []
    return found["noalias"]


@pytest.mark.parametrize("game", GAMES)
def test_stock_numba_stays_in_bounds_and_makes_the_same_games_searches_and_redeals(game, tmp_path):
    is_stock = game == "pig" or "EVENMATCH_SOAK" in os.environ
    marked = check_build(game, cases_of(game), tmp_path / "cases", "stock", EVENMATCH_STOCK_NUMBA=int(is_stock))
    assert marked == 0 < sample_games.count_noalias(game)


def test_our_own_pipeline_checks_bounds_too(tmp_path):
    assert check_build("pig", cases_of("pig")[:2], tmp_path / "cases", "own", EVENMATCH_STOCK_NUMBA=0) > 0
