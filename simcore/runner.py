"""Spreads a match's games over threads, and hands their rows back in order."""

import os
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

from simcore.compile_cache import on_first_compile
from simcore.engine import Dealer, Match, Rows

_CHUNK_SECONDS = 0.05
_FIRST_CHUNK = 16
_LARGEST_CHUNK = 2**15
_CHUNKS_AHEAD = 3
"""For each thread. With the largest chunk, this bounds the memory of a run of any length."""

Result = TypeVar("Result")


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_background(task: Callable[[], Result], announce_compile: Callable[[], None]) -> Result:
    """Runs a task that may compile on another thread, since LLVM holds off Ctrl-C for seconds at a time."""
    future: Future[Result] = Future()

    def work() -> None:
        try:
            with on_first_compile(announce_compile):
                future.set_result(task())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return _await(future)


def play_chunks(match: Match, checkpoints: Iterable[int], threads: int) -> Generator[Rows, None, None]:
    """Rows from game 0 up to the last checkpoint. A chunk ends at every checkpoint.

    Chunks are sized by the clock, so only their sizes vary from run to run. Closing the generator
    stops the threads at their next decision.
    """
    dealers = [Dealer(match) for _ in range(threads)]
    idle: queue.SimpleQueue[Dealer] = queue.SimpleQueue()
    for dealer in dealers:
        idle.put(dealer)
    chunk_size = _FIRST_CHUNK

    def play(games: range) -> Rows:
        nonlocal chunk_size
        dealer, started = idle.get(), time.perf_counter()
        try:
            return dealer.play(games)
        finally:
            idle.put(dealer)
            fitting = len(games) * _CHUNK_SECONDS / max(time.perf_counter() - started, 1e-6)
            chunk_size = int(min(max(fitting, 1), _LARGEST_CHUNK))

    pool = ThreadPoolExecutor(threads)
    ahead: deque[Future[Rows]] = deque()
    try:
        start = 0
        for checkpoint in checkpoints:
            while start < checkpoint:
                stop = min(start + chunk_size, checkpoint)
                ahead.append(pool.submit(play, range(start, stop)))
                start = stop
                if len(ahead) >= threads * _CHUNKS_AHEAD:
                    yield _await(ahead.popleft())
        while ahead:
            yield _await(ahead.popleft())
    finally:
        for dealer in dealers:
            dealer.stop()
        pool.shutdown(cancel_futures=True)


def _await(future: Future[Result]) -> Result:
    # On Windows a wait without a timeout does not hear Ctrl-C.
    while not future.done():
        wait([future], timeout=0.1)
    return future.result()
