"""Spreads games over threads or another executor, and hands their rows back in order."""

import os
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterable
from concurrent.futures import FIRST_EXCEPTION, CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from contextvars import copy_context
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeVar

from simcore.compiler.cache import on_first_compile
from simcore.runtime.engine import Match, Rows
from simcore.runtime.game_runner import GameRunner

_CHUNK_SECONDS = 0.05
_FIRST_CHUNK = 128
LARGEST_CHUNK = 2**15
CHUNKS_AHEAD = 3
"""For each thread."""
_LEAST_WEIGHT = 0.25
"""Of a job that is far smaller than a chunk. Its match may hold much memory all the same."""
_WEIGHT_A_WAKING = 2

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
    """Waits for them. Jobs are asked once each, in the order in which they were started."""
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


class _Chunk(NamedTuple):
    runners: "_MatchRunners"
    future: Future[Rows]
    weight: float


class ThreadExecutor:
    def __init__(
        self, threads: int, cancelled: threading.Event | None = None, chunk_sizes: dict[Hashable, int] | None = None
    ) -> None:
        """It fills in `chunk_sizes`, so that a later executor need not time the same policies again."""
        self.room, self._cancelled = threads * CHUNKS_AHEAD, cancelled or threading.Event()
        self._pool, self._chunk_sizes = (
            ThreadPoolExecutor(threads, "evenmatch"),
            {} if chunk_sizes is None else chunk_sizes,
        )
        self._under_way = deque[_Chunk]()
        self._latest: _MatchRunners | None = None

    def start(self, match: Match, games: range) -> Job:
        if self._latest is None or self._latest.match is not match:
            self._latest = _MatchRunners(match, self._chunk_sizes)
        games = games[: (size := self._latest.chunk_size)]
        weight = max(_LEAST_WEIGHT, len(games) / size)
        self._under_way.append(_Chunk(self._latest, self._pool.submit(self._latest.play, games), weight))
        return Job(len(games), self._oldest_rows, weight)

    def _oldest_rows(self) -> Rows:
        oldest, together, weight = self._under_way[0], list[Future[Rows]](), 0.0
        if oldest.weight < 1 and not oldest.future.done():
            # Waking for each small job would cost this thread more than the jobs' own handling does.
            for chunk in self._under_way:
                together, weight = [*together, chunk.future], weight + chunk.weight
                if weight >= _WEIGHT_A_WAKING:
                    break
            wait(together, _CHUNK_SECONDS, FIRST_EXCEPTION)
        rows = _await(oldest.future, self._cancelled)
        self._under_way.popleft()
        return rows

    def close(self) -> None:
        for chunk in self._under_way:
            chunk.runners.stop()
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
