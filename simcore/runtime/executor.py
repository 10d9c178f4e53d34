"""Spreads games over threads or another executor, and hands their rows back in order."""

import os
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import closing, suppress
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial
from typing import Protocol, TypeVar

from simcore.compiler.cache import on_first_compile
from simcore.runtime.engine import Match, Rows
from simcore.runtime.game_runner import GameRunner

_CHUNK_SECONDS = 0.05
_FIRST_CHUNK = 128
LARGEST_CHUNK = 2**15
CHUNKS_AHEAD = 3
"""For each thread."""

Result = TypeVar("Result")


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_background(
    task: Callable[[], Result], announce_compile: Callable[[], None], cancelled: threading.Event
) -> Result:
    """Runs a task that may compile on another thread, since LLVM holds off Ctrl-C for seconds at a time."""
    future: Future[Result] = Future()

    def work() -> None:
        try:
            with on_first_compile(announce_compile):
                future.set_result(task())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=[work], daemon=True).start()
    return _await(future, cancelled)


@dataclass(frozen=True)
class Job:
    """Some games of one match, which are being played."""

    games: int
    rows: Callable[[], Rows]
    """Waits for them."""
    weight: float = 1.0
    """How much of its executor's room it takes."""


class Executor(Protocol):
    """Whoever plays the games."""

    @property
    def room(self) -> float:
        """How many jobs may be under way. It bounds the memory of a run of any length."""

    def start(self, match: Match, games: range) -> Job:
        """Takes as many of the first games as suits it, and at least one."""

    def close(self) -> None:
        """Stops what is still under way."""


def play_batches(batches: Iterable[tuple[Match, range]], executor: Executor) -> Generator[tuple[int, Rows], None, None]:
    """The rows of each batch in order, in chunks, each with its batch's number.

    Chunks are sized by the clock, so only their sizes vary from run to run. Closing the generator closes the executor.
    """
    ahead, weight = deque[tuple[int, Job]](), 0.0
    with closing(executor):
        for number, (match, games) in enumerate(batches):
            while games:
                job = executor.start(match, games)
                ahead.append((number, job))
                games, weight = games[job.games :], weight + job.weight
                while ahead and weight >= executor.room:
                    oldest, job = ahead.popleft()
                    weight -= job.weight
                    yield oldest, job.rows()
        for number, job in ahead:
            yield number, job.rows()


class ThreadExecutor:
    def __init__(self, threads: int, cancelled: threading.Event | None = None) -> None:
        self.room, self._cancelled = threads * CHUNKS_AHEAD, cancelled or threading.Event()
        self._pool = ThreadPoolExecutor(threads, "evenmatch")
        self._latest: deque[_MatchRunners] = deque(maxlen=self.room)
        """Of each job that may still be under way."""
        self._chunk_sizes: dict[Hashable, int] = {}

    def start(self, match: Match, games: range) -> Job:
        is_same = self._latest and self._latest[-1].match is match
        runners = self._latest[-1] if is_same else _MatchRunners(match, self._chunk_sizes)
        self._latest.append(runners)
        chunk = games[: runners.chunk_size]
        return Job(len(chunk), partial(_await, self._pool.submit(runners.play, chunk), self._cancelled))

    def close(self) -> None:
        for runners in self._latest:
            runners.stop()
        # Not waiting: a user's code may be in a loop that never ends.
        self._pool.shutdown(wait=False, cancel_futures=True)


class _MatchRunners:
    """The runners of one match, made as threads need them."""

    def __init__(self, match: Match, chunk_sizes: dict[Hashable, int]) -> None:
        """Matches between like policies share a size, since a short one is handed out before any of it is timed."""
        self.match, self._chunk_sizes = match, chunk_sizes
        self._kind = tuple((policy.choose, policy.simulations) for policy in match.policies)
        self._runners: list[GameRunner] = []
        self._idle: queue.SimpleQueue[GameRunner] = queue.SimpleQueue()
        self._stopped = False

    @property
    def chunk_size(self) -> int:
        return self._chunk_sizes.get(self._kind, 1 if self.match.searches else _FIRST_CHUNK)

    def play(self, games: range) -> Rows:
        try:
            runner = self._idle.get_nowait()
        except queue.Empty:
            runner = GameRunner(self.match)
            self._runners.append(runner)
        if self._stopped:
            runner.stop()
        started = time.perf_counter()
        try:
            return runner.play(games)
        finally:
            self._idle.put(runner)
            fitting = len(games) * _CHUNK_SECONDS / max(time.perf_counter() - started, 1e-6)
            self._chunk_sizes[self._kind] = int(min(max(fitting, 1), LARGEST_CHUNK))

    def stop(self) -> None:
        self._stopped = True
        for runner in self._runners:
            runner.stop()


def _await(future: Future[Result], cancelled: threading.Event) -> Result:
    # On Windows a wait without a timeout does not hear Ctrl-C.
    while not cancelled.is_set():
        with suppress(TimeoutError):
            future.exception(timeout=0.1)
        if future.done():
            return future.result()
    raise CancelledError
