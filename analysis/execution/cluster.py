"""Finds a Dask cluster or starts one, and refuses workers that could play other games than this process would."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Event, Lock
from typing import Any

from analysis.display.progress import Reporter
from analysis.execution.identity import build
from analysis.execution.tasks import MatchSerializer, play_task
from simcore.errors import InputError, KernelError, OutageError, quoted
from simcore.host_warnings import ignoring

LOCAL = "local"
_LOOPBACK = "127.0.0.1"
_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_LOOKS = 2.0
_SECONDS_BETWEEN_WORDS = 30.0
_WORKER_OPTIONS = (
    *("--nthreads=1", "--no-nanny", "--no-dashboard", "--memory-limit=0", "--death-timeout=60"),
    *(f"--host={_LOOPBACK}", f"--dashboard-address={_LOOPBACK}:0"),
)
_LIGHT_WATCH = {"distributed.worker.profile.enabled": False, "distributed.admin.tick.interval": "1s"}
"""By default Dask looks at itself a hundred times a second, on the cores that should be playing."""
_ON_A_WORKER = "__import__('analysis.execution.cluster', fromlist=['play_on_worker']).play_on_worker(wanted, task)"
"""As text, since pickled code crashes another version of Python, and a reference needs evenmatch on the scheduler."""
_NO_EVENMATCH = "no evenmatch of this version"
_configuring = Lock()


@cache
def version() -> str:
    """What a worker must have too."""
    from importlib.metadata import version as installed

    python = ".".join(map(str, sys.version_info[:2]))
    return f"evenmatch {installed('evenmatch')} (build {build()[:10]}) on Python {python}"


def play_on_worker(wanted: str, task: bytes | None) -> Any:
    """Its own version in place of the rows, if that is not the one wanted."""
    if version() != wanted:
        return version()
    return [] if task is None else play_task(task)


class Cluster:
    def __init__(self, client: Any, progress: Reporter, workers: tuple[subprocess.Popen[bytes], ...] = ()) -> None:
        """`workers` are the processes that we started for it."""
        self._client, self._progress, self._workers = client, progress, workers
        self._address, self._version = client.scheduler.address, version()
        self._threads, self._counted_at = 0, -_SECONDS_BETWEEN_LOOKS
        self.serializer = MatchSerializer()
        self.seconds_a_game: dict[tuple[str, float], float] = {}
        """By the game and the effort of its players, as last measured."""

    def check_workers(self) -> None:
        """One that joins later is checked by each task."""
        with self._explaining_loss():
            answers = self._client.run(eval, _ON_A_WORKER, {"wanted": self._version, "task": None}, on_error="return")
        for worker, answer in answers.items():
            if answer and not isinstance(answer, OSError):
                raise self._refusal(f"the worker {worker}", answer if isinstance(answer, str) else _NO_EVENMATCH)

    @property
    def threads(self) -> int:
        if time.monotonic() - self._counted_at >= _SECONDS_BETWEEN_LOOKS:
            with self._explaining_loss():
                self._threads, self._counted_at = sum(self._client.nthreads().values()), time.monotonic()
        return max(self._threads, len(self._workers))

    def submit(self, task: bytes) -> Any:
        with self._explaining_loss(), ignoring("Sending large graph"):
            return self._client.submit(eval, _ON_A_WORKER, {"wanted": self._version, "task": task}, pure=False)

    def result_of(self, future: Any, cancelled: Event) -> Any:
        """Dask plays a lost worker's tasks again by itself."""
        next_word = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        while not self._is_done(future):
            if cancelled.is_set():
                raise CancelledError
            if self._workers and all(worker.poll() is not None for worker in self._workers):
                raise OutageError("--scheduler local: every worker has stopped")
            if time.monotonic() >= next_word and not self.threads:
                self._progress.announce(f"Waiting for a worker to join {self._address}")
                next_word = time.monotonic() + _SECONDS_BETWEEN_WORDS
        with self._explaining_loss():
            if isinstance(future.exception(), ImportError | AttributeError):
                self.check_workers()
            answer = future.result()
        if isinstance(answer, str):
            raise self._refusal("a worker", answer)
        return answer

    def _is_done(self, future: Any) -> bool:
        from distributed import wait

        with self._explaining_loss(), self._client.as_current():
            try:
                wait([future], timeout=_SECONDS_BETWEEN_LOOKS)
            except TimeoutError:
                return False
        return True

    def _refusal(self, who: str, found: object) -> OutageError:
        return OutageError(f"--scheduler: {who} has {found}, and this is {self._version}. Install the same on all")

    @contextmanager
    def _explaining_loss(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker:
            raise KernelError("the same games have killed several workers in a row. Their logs may say why") from None
        except (InputError, KernelError):
            raise
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
            raise OutageError(f"--scheduler: the connection to {self._address} was lost") from None


def is_local(scheduler: Any) -> bool:
    return isinstance(scheduler, str) and scheduler.strip().lower() == LOCAL


@contextmanager
def connected(scheduler: Any, threads: int, progress: Reporter) -> Iterator[Cluster]:
    """To an address, to a user's client, which stays open, or to a new cluster with a worker for each thread."""
    try:
        import distributed
    except ImportError:
        raise InputError('--scheduler needs Dask. In evenmatch\'s folder, run: pip install ".[cluster]"') from None
    with ExitStack() as stack:
        if isinstance(scheduler, distributed.Client):
            if scheduler.status != "running" or scheduler.asynchronous:
                raise InputError("scheduler: the Dask client must be open, and not asynchronous")
            cluster = Cluster(scheduler, progress)
        elif not isinstance(scheduler, str):
            raise InputError(f"scheduler: {scheduler!r} is not an address, '{LOCAL}' or a Dask client")
        elif is_local(scheduler):
            cluster = _local_cluster(stack, threads, progress)
        else:
            cluster = Cluster(_client_of(stack, scheduler.strip()), progress)
        cluster.check_workers()
        yield cluster


def _silence_dask(stack: ExitStack) -> None:
    """With a filter of its own, since two runs that saved and restored the log's level would leave it changed."""

    def drop(_record: logging.LogRecord) -> bool:
        return False

    for handler in logging.getLogger("distributed").handlers:
        handler.addFilter(drop)
        stack.callback(handler.removeFilter, drop)


def _client_of(stack: ExitStack, address: str) -> Any:
    from distributed import Client

    _silence_dask(stack)
    try:
        if not address:
            raise ValueError("it is empty")
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        cause = "nothing answers there" if isinstance(error, OSError) else str(error)
        raise OutageError(f"--scheduler {quoted(address)}: {cause}. Give tcp://HOST:PORT, or {LOCAL}") from None
    return stack.enter_context(client)


def _local_cluster(stack: ExitStack, threads: int, progress: Reporter) -> Cluster:
    """The workers are commands, since multiprocessing would run a user's script again in each."""
    import dask
    from distributed import LocalCluster

    _silence_dask(stack)
    with _configuring, dask.config.set(_LIGHT_WATCH):
        cluster = LocalCluster(
            n_workers=0,
            host=_LOOPBACK,
            dashboard_address=f"{_LOOPBACK}:0",
            scheduler_kwargs={"dashboard": False},
            silence_logs=False,
        )
    address = stack.enter_context(cluster).scheduler_address
    command = [sys.executable, "-P", "-m", "distributed.cli.dask_worker", address, *_WORKER_OPTIONS]
    settings = {f"DASK_{key.upper().replace('.', '__')}": str(value) for key, value in _LIGHT_WATCH.items()}
    silent: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    workers = []
    for _ in range(threads):
        workers.append(subprocess.Popen(command, env=os.environ | settings, **silent))
        stack.callback(workers[-1].wait)
        stack.callback(workers[-1].kill)
    return Cluster(_client_of(stack, address), progress, tuple(workers))
