"""Several studies may compile at once."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import pytest

from simcore.compiler.cache import on_first_compile
from simcore.compiler.jit import kernel
from simcore.compiler.locking import compile_once, one_per_game
from tests.support import ROOT, run


@pytest.mark.slow
def test_threads_compile_and_play_at_once_and_leave_the_process_as_it_was(tmp_path):
    # In a process of its own, since a deadlock would keep numba's lock from every later test.
    done = run([sys.executable, "-m", "tests.simcore.compiler.compile_at_once"], ROOT, EVENMATCH_CACHE=tmp_path)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("sharing", [one_per_game, lambda build: partial(compile_once, {}, build=build)])
def test_threads_that_ask_at_once_get_the_same_thing(sharing):
    both_building = threading.Barrier(2)

    def build(*_):
        # Gives the other thread its chance to build one too.
        with suppress(threading.BrokenBarrierError):
            both_building.wait(0.2)
        return object()

    with ThreadPoolExecutor() as pool:
        first, second = pool.map(sharing(build), ["pig", "pig"])
    assert first is second


def test_each_block_around_a_compile_hears_of_it_once():
    @kernel
    def double(number: int) -> int:
        return 2 * number

    @kernel
    def halve(number: int) -> int:
        return number // 2

    heard = []
    with on_first_compile(lambda: heard.append("outer")), on_first_compile(lambda: heard.append("inner")):
        assert halve(double(21)) == 21
    assert heard == ["outer", "inner"]
