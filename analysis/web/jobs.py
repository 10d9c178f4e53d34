"""Work that goes on behind the pages, which ask how it stands."""

import threading
import traceback
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from analysis.display.progress import Progress, ProgressDisplay, Reporter
from analysis.execution.context import RunContext
from analysis.web.workspace import Workspace
from simcore.errors import InputError, KernelError

_MOST_RUNNING, _MOST_KEPT = 8, 200


@dataclass
class Job:
    number: int
    workspace: Workspace
    kind: str
    title: str
    state: str = "running"
    """Or done, failed or cancelled."""
    share: float | None = None
    words: str = "Starting."
    outcome: Any = None
    """What it has found. An estimate has one while it still runs."""
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    cancelled: threading.Event = field(default_factory=threading.Event)

    def to_dict(self) -> dict[str, Any]:
        names = ("number", "kind", "title", "state", "share", "words", "outcome", "problems", "warnings")
        return {name: getattr(self, name) for name in names}


class _JobDisplay(ProgressDisplay):
    first_after, seconds_between = 0.0, 0.2

    def __init__(self, label: str, job: Job) -> None:
        super().__init__(label)
        self._job = job

    def show(self, share: float, words: str, running: str) -> None:
        self._job.share, self._job.words = share, f"{self.label}: {words}. {running}".strip()


class _JobReporter(Reporter):
    def __init__(self, job: Job) -> None:
        self._job = job

    def announce(self, message: str) -> None:
        self._job.share, self._job.words = None, message

    def track(self, label: str, games: int = 0, effort: float = 0) -> Progress:
        return Progress(_JobDisplay(label, self._job), games, effort)


Work = Callable[[Job, RunContext], Any]


class Jobs:
    def __init__(self) -> None:
        self._jobs, self._numbers, self._lock = dict[int, Job](), count(1), threading.Lock()

    def start(self, workspace: Workspace, kind: str, title: str, work: Work) -> Job:
        with self._lock:
            if (
                sum(job.state == "running" and not job.cancelled.is_set() for job in self._jobs.values())
                >= _MOST_RUNNING
            ):
                raise InputError(f"{_MOST_RUNNING} things are already running. Wait for one, or cancel it under Ask")
            ended = [number for number, job in self._jobs.items() if job.state != "running"]
            for number in ended[:-_MOST_KEPT]:
                del self._jobs[number]
            job = Job(next(self._numbers), workspace, kind, title)
            self._jobs[job.number] = job
        threading.Thread(target=_run, args=(job, work), daemon=True).start()
        return job

    def get(self, number: int) -> Job:
        if (job := self._jobs.get(number)) is None:
            raise InputError("that work is no longer known. Start it again")
        return job

    def cancel_all(self) -> None:
        for job in list(self._jobs.values()):
            job.cancelled.set()

    def running(self, workspace: Workspace, kind: str) -> list[Job]:
        jobs = (job for job in list(self._jobs.values()) if job.workspace is workspace and job.kind == kind)
        return [job for job in jobs if job.state == "running" and not job.cancelled.is_set()]


def _run(job: Job, work: Work) -> None:
    context = replace(job.workspace.context(job.warnings.append), progress=_JobReporter(job), cancelled=job.cancelled)
    try:
        with context.applied():
            job.outcome = work(job, context)
    except CancelledError:
        job.state = "cancelled"
    except (InputError, KernelError) as error:
        job.problems, job.state = list(map(str, error.args)), "failed"
    except Exception as error:
        traceback.print_exc()
        job.problems, job.state = [f"This is a fault in evenmatch: {error!r}. Its terminal has the details."], "failed"
    else:
        job.state = "done"
