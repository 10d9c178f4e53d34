"""A program that compiles on several threads, and fails if they deadlock or disturb each other or the process."""

import faulthandler
import gc
import threading
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock

import analysis
from simcore.games.pig.kernel import KERNEL
from simcore.runtime.game_runner import GameRunner
from tests.support import match_of

SECONDS_UNTIL_DEADLOCKED = 300


class OnStart(event.Listener):
    def __init__(self, action):
        self.action = action

    def on_start(self, _):
        self.action()

    def on_end(self, _):
        pass


@analysis.policy
def deferring(view, actions):
    return actions.default


class Toss(analysis.Game):
    def setup(self):
        self.win(self.roll(2) - 1)

    def legal_actions(self):
        self.offer(0)

    def apply(self, action):
        pass


def ask_for_a_kernel_in_a_compile_while_another_thread_waits_to_compile():
    """As a user's policy does, when it calls a kernel by its address."""
    is_waiting, other = threading.Event(), threading.Thread(target=lambda: KERNEL.margin.entry_point)
    with global_compiler_lock:
        with event.install_listener("numba:compiler_lock", OnStart(is_waiting.set)):
            other.start()
            is_waiting.wait()
        assert KERNEL.read_action.address
    other.join()


def rows(game, policy):
    return GameRunner(match_of(game, policy=policy)).play(range(400))


def host_settings():
    return gc.isenabled(), numba.config.CACHE_DIR


def play_three_matches_at_once():
    before, during = host_settings(), set()
    noting = OnStart(lambda: during.add(host_settings()))
    with event.install_listener("numba:compile", noting), ThreadPoolExecutor() as pool:
        own, default, tosses = pool.map(rows, ["pig", "pig", Toss], [deferring, "default", "random"])
    assert np.array_equal(own, default) and len(set(tosses["summary"]["status"]["outcome"])) == 2
    assert during == {before}


if __name__ == "__main__":
    faulthandler.dump_traceback_later(SECONDS_UNTIL_DEADLOCKED, exit=True)
    ask_for_a_kernel_in_a_compile_while_another_thread_waits_to_compile()
    play_three_matches_at_once()
