"""Spreads games over threads, and hands their rows back in order."""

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
_FIRST_CHUNK = 128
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


def play_batches(batches: Iterable[tuple[Match, range]], threads: int) -> Generator[tuple[int, Rows], None, None]:
    """The rows of each batch in order, in chunks, each with its batch's number.

    Chunks are sized by the clock, so only their sizes vary from run to run. Closing the generator
    stops the threads at their next decision.
    """
    pool, ahead = ThreadPoolExecutor(threads, "evenmatch"), deque[tuple[int, _Table, Future[Rows]]]()
    table = None
    try:
        for number, (match, games) in enumerate(batches):
            table = table if table and table.match is match else _Table(match)
            while games:
                size = table.chunk_size
                ahead.append((number, table, pool.submit(table.play, games[:size])))
                games = games[size:]
                if len(ahead) >= threads * _CHUNKS_AHEAD:
                    yield _take(ahead)
        while ahead:
            yield _take(ahead)
    finally:
        for _, each, _ in ahead:
            each.stop()
        # Not waiting: a user's code may be in a loop that never ends.
        pool.shutdown(wait=False, cancel_futures=True)


class _Table:
    """The dealers of one match, made as threads need them."""

    def __init__(self, match: Match) -> None:
        self.match, self.chunk_size = match, 1 if match.searches else _FIRST_CHUNK
        self._dealers: list[Dealer] = []
        self._idle: queue.SimpleQueue[Dealer] = queue.SimpleQueue()
        self._stopped = False

    def play(self, games: range) -> Rows:
        try:
            dealer = self._idle.get_nowait()
        except queue.Empty:
            dealer = Dealer(self.match)
            self._dealers.append(dealer)
        if self._stopped:
            dealer.stop()
        started = time.perf_counter()
        try:
            return dealer.play(games)
        finally:
            self._idle.put(dealer)
            fitting = len(games) * _CHUNK_SECONDS / max(time.perf_counter() - started, 1e-6)
            self.chunk_size = int(min(max(fitting, 1), _LARGEST_CHUNK))

    def stop(self) -> None:
        self._stopped = True
        for dealer in self._dealers:
            dealer.stop()


def _take(ahead: deque[tuple[int, _Table, Future[Rows]]]) -> tuple[int, Rows]:
    """It stays in the queue while it is awaited, so that an interrupt can stop it."""
    number, _, future = ahead[0]
    rows = _await(future)
    ahead.popleft()
    return number, rows


def _await(future: Future[Result]) -> Result:
    # On Windows a wait without a timeout does not hear Ctrl-C.
    while not future.done():
        wait([future], timeout=0.1)
    return future.result()
