"""All that a study needs of its surroundings. Each run has a context of its own, so nothing is process-wide."""

from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from threading import Event
from typing import TYPE_CHECKING, Any, Self

from analysis.display.progress import Reporter, ScreenReporter
from analysis.files.reading import BaseFolder, reading_from
from analysis.specs.options import BaseOptions, ExecutorOptions, ProgressOptions
from simcore.errors import ignore_warning, warning_handler, warnings_to

# Executors load numba, pyarrow or Dask. A study that plays nothing has a context too, and should not wait for those.
if TYPE_CHECKING:
    from analysis.execution.chunks import Chunks
    from analysis.execution.cluster import Cluster
    from simcore.runtime.executor import Executor


@dataclass(frozen=True)
class Executors:
    """Where games are played, which never changes what is played."""

    threads: int | None = None
    """None for every usable core."""
    cluster: "Cluster | None" = None
    chunks: "Chunks | None" = None
    """In a batch: the games that are kept, and so need not be played again."""
    _chunk_sizes: dict[Hashable, int] = field(default_factory=dict, compare=False, repr=False)

    @property
    def thread_count(self) -> int:
        from simcore.runtime.executor import usable_cores

        return self.threads or usable_cores()

    @property
    def cores(self) -> int:
        return max(1, self.cluster.threads) if self.cluster else min(self.thread_count, Executors().thread_count)

    def new(self, with_metrics: bool, cancelled: Event) -> "Executor":
        executor: Executor
        if self.cluster:
            from analysis.execution.cluster_executor import ClusterExecutor

            executor = ClusterExecutor(self.cluster, with_metrics, cancelled)
        else:
            from simcore.runtime.executor import ThreadExecutor

            executor = ThreadExecutor(self.thread_count, cancelled, self._chunk_sizes)
        return self.chunks.keeping(executor, with_metrics) if self.chunks else executor


@dataclass(frozen=True)
class RunContext:
    executors: Executors = field(default_factory=Executors)
    folder: BaseFolder = field(default_factory=BaseFolder)
    progress: Reporter = field(default_factory=Reporter)
    warn: Callable[[str], None] = field(default_factory=warning_handler)
    cancelled: Event = field(default_factory=Event)
    """Once any thread sets it, the study stops with a CancelledError."""

    @classmethod
    def for_options(cls, options: BaseOptions) -> Self:
        is_shown = isinstance(options, ProgressOptions) and options.progress
        return cls(progress=ScreenReporter() if is_shown else Reporter()).with_threads_of(options)

    def with_threads_of(self, options: BaseOptions) -> Self:
        if isinstance(options, ExecutorOptions) and options.threads:
            return self.with_executors(threads=options.threads)
        return self

    def with_executors(self, **changes: Any) -> Self:
        return replace(self, executors=replace(self.executors, **changes))

    def without_warnings(self) -> Self:
        """For input whose warnings were given when it was first read."""
        return replace(self, warn=ignore_warning)

    def for_later(self) -> "RunContext":
        """For a finding that may play its games again, after the cluster has gone or the batch has moved on."""
        return RunContext(Executors(self.executors.threads), progress=self.progress)

    @contextmanager
    def applied(self) -> Iterator[None]:
        """In the block, this thread's file readers start from the folder, and their warnings go to `warn`."""
        with reading_from(self.folder), warnings_to(self.warn):
            yield

    @contextmanager
    def connected(self, options: BaseOptions) -> Iterator[Self]:
        """The same context, on the cluster that the options name, if they name one."""
        if not isinstance(options, ExecutorOptions) or options.scheduler is None:
            yield self
            return
        from analysis.execution.cluster import connected, is_local

        if options.threads and not is_local(options.scheduler):
            self.warn("--threads is not used, because the games are played by the cluster's own workers")
        with connected(options.scheduler, self.executors.thread_count, self.progress) as cluster:
            yield self.with_executors(cluster=cluster)

    def stop_if_cancelled(self) -> None:
        if self.cancelled.is_set():
            raise CancelledError
