"""Plays a checked match. Importing this loads numba, so studies that play nothing leave it alone."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from analysis.display.progress import Progress, announce_compile
from analysis.stats.tally import Tally
from analysis.studies.commands import replay_command
from analysis.studies.setup import Number, Setup, whole_option
from simcore.contract.kernel import Packed
from simcore.players.seating import Seating
from simcore.runtime.engine import Match, Rows
from simcore.runtime.executor import Executor, ThreadExecutor, in_background, play_batches, usable_cores
from simcore.runtime.game_runner import GameRunner

if TYPE_CHECKING:
    from analysis.store.chunks import Chunks
    from analysis.store.cluster import Cluster
    from analysis.store.parcels import Packer

Scheduler: TypeAlias = Any
"""An address, "local", or a Dask client."""
Note = TypeVar("Note")

_MOST_THREADS = 1024


@dataclass(frozen=True)
class Host:
    """What a batch or a report lends to the studies that run inside it."""

    cluster: "Cluster | None" = None
    chunks: "Chunks | None" = None
    only_checks: bool = False


@dataclass
class Checked(Exception):
    """Ends a study whose host only checks it, once all its inputs are found sound."""

    setup: Setup
    match: Match
    games: float


_host = ContextVar("host", default=Host())  # noqa: B039 (it is frozen)


@contextmanager
def hosting(host: Host) -> Iterator[None]:
    token = _host.set(host)
    try:
        yield
    finally:
        _host.reset(token)


@dataclass
class Machine:
    """How to play, which never changes what is played."""

    threads: int
    progress: bool
    scheduler: Scheduler = None
    _packer: "Packer | None" = None

    @classmethod
    def checked(cls, threads: Number | None, progress: bool, scheduler: Scheduler = None) -> "Machine":
        count = usable_cores() if threads is None else whole_option("threads", threads, 1, _MOST_THREADS)
        return cls(count, progress, scheduler)

    @contextmanager
    def playing(self, setup: Setup, games: float, shown: Setup | None = None) -> Iterator[None]:
        """Around a study's games, after all its checks. It expects about that many `games` of `setup`.

        `shown` holds every list, where there are more than two. Outside the block, games are played on threads.
        """
        match = self.match(setup)
        if _host.get().only_checks:
            raise Checked(shown or setup, match, games)
        with self.connected():
            yield

    @contextmanager
    def connected(self) -> Iterator[Host]:
        with ExitStack() as stack:
            if self.scheduler is not None:
                from analysis.store.cluster import connected

                cluster = stack.enter_context(connected(self.scheduler, self.threads, self.progress))
                stack.enter_context(hosting(Host(cluster, _host.get().chunks)))
            yield _host.get()

    def _executor(self, with_metrics: bool) -> Executor:
        host = _host.get()
        if host.cluster:
            from analysis.store.cluster_crew import ClusterExecutor
            from analysis.store.parcels import Packer

            self._packer = self._packer or Packer()
            executor: Executor = ClusterExecutor(host.cluster, self._packer, with_metrics)
        else:
            executor = ThreadExecutor(self.threads)
        return host.chunks.keeping(executor, with_metrics) if host.chunks else executor

    @property
    def cores(self) -> int:
        cluster = _host.get().cluster
        return max(1, cluster.threads) if cluster else min(self.threads, usable_cores())

    def match(self, setup: Setup, also: Iterable[str] = ()) -> Match:
        """Packed, compiled and ready to play. `also` names the contract's functions that the study will call."""
        announce = partial(announce_compile, setup.game.title) if self.progress else lambda: None
        return in_background(partial(_compiled_match, setup, also), announce, Event())

    def play(
        self,
        batches: Iterable[tuple[Match, range]],
        take: Callable[[int, Rows], None],
        progress: Progress | None = None,
        with_metrics: bool = False,
    ) -> None:
        """Hands each chunk of rows to `take`, with its batch's number. Rows may hold no more than their summaries."""
        efforts: dict[int, float] = {}

        def noted() -> Iterator[tuple[Match, range]]:
            for number, (match, games) in enumerate(batches):
                efforts[number] = match.effort
                yield match, games

        with closing(play_batches(noted(), self._executor(with_metrics))) as chunks:
            for number, rows in chunks:
                take(number, rows)
                if progress:
                    progress.advance(len(rows), efforts[number])

    def tallied(self, batches: Iterable[tuple[Match, range]], tally: Tally) -> Generator[Rows, None, None]:
        """The chunks in order, each added to `tally` before it is handed on."""
        started = time.perf_counter()
        with closing(play_batches(batches, self._executor(with_metrics=True))) as chunks:
            for _, rows in chunks:
                tally.add(rows)
                tally.seconds = time.perf_counter() - started
                yield rows

    def follow(
        self, match: Match, games: range, note: Callable[[GameRunner, int], Note], progress: Progress | None = None
    ) -> list[Note]:
        """What `note` makes of each game, which it plays with its log on."""
        runner, notes, wanted = GameRunner(match), list[Note](), list(games)

        def work() -> None:
            for number in wanted:
                notes.append(note(runner, number))
                if progress and wanted:
                    progress.advance(1)

        try:
            # On another thread, since a search can keep one from hearing Ctrl-C for seconds.
            in_background(work, lambda: None, Event())
        finally:
            wanted.clear()
            runner.stop()
        return notes


def seated(setup: Setup, packed: Packed | None = None) -> Match:
    """Compiles whatever is not compiled yet, on this thread. `packed` saves packing the same lists again."""
    seating = Seating(setup.game, setup.players, setup.rules, setup.cards.table)
    return seating.match(
        packed or setup.game.pack(setup.lineups, setup.rules), setup.seed, partial(replay_command, setup)
    )


def _compiled_match(setup: Setup, also: Iterable[str]) -> Match:
    match = seated(setup)
    match.entry_points(*(getattr(setup.game.kernel(), name) for name in also))
    return match
