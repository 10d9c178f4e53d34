"""Spreads games over a cluster. Small batches share a task, since each task costs Dask some milliseconds."""

import pickle
from dataclasses import dataclass, field
from functools import partial
from threading import Event
from typing import Any

import numpy as np

from analysis.execution.cluster import Cluster
from analysis.execution.tasks import Played, SerializedMatch
from simcore.contract.game import USUAL_PACE
from simcore.players.seating import seating_of
from simcore.runtime.engine import SUMMARY_ROW, Match, Rows
from simcore.runtime.executor import CHUNKS_AHEAD, Job
from simcore.runtime.game_runner import StuckGame

_SHORTEST_TASK, _LONGEST_TASK = 0.03, 1.0
"""In seconds. Tasks start short, so that a little work still reaches every worker."""
_TASKS_A_SECOND = 100
"""What one client can keep up."""
_MOST_BYTES = 2**22
_MOST_IN_A_TASK = 32
_FULL = 0.999


@dataclass
class _Task:
    work: list[tuple[SerializedMatch, range]] = field(default_factory=list)
    weight: float = 0.0
    future: Any = None
    played: list[Played] | None = None


class ClusterExecutor:
    def __init__(self, cluster: Cluster, with_metrics: bool, cancelled: Event) -> None:
        self._cluster, self._with_metrics, self._cancelled = cluster, with_metrics, cancelled
        self._task, self._sent, self._seconds_started = _Task(), set[Any](), 0.0
        self._latest: tuple[Match, SerializedMatch] | None = None

    @property
    def room(self) -> float:
        return max(1, self._cluster.threads) * CHUNKS_AHEAD

    def start(self, match: Match, games: range) -> Job:
        if self._latest is None or self._latest[0] is not match:
            self._latest = match, self._cluster.serializer.serialized(match)
        task, each = self._task, self._seconds_a_game(match)
        longest = max(_LONGEST_TASK, self._cluster.threads / _TASKS_A_SECOND)
        seconds = min(longest, max(_SHORTEST_TASK, self._seconds_started / self.room))
        fitting = min(seconds / each, _MOST_BYTES / self._dtype(match).itemsize)
        games = games[: max(1, round(fitting * (1 - task.weight)))]
        weight = min(1 - task.weight, max((len(games) + 0.5) / fitting, 1 / _MOST_IN_A_TASK))
        task.work.append((self._latest[1], games))
        task.weight += weight
        self._seconds_started += len(games) * each
        job = Job(len(games), partial(self._rows, task, len(task.work) - 1, match, len(games)), weight)
        if task.weight >= _FULL:
            self._send()
        return job

    def close(self) -> None:
        for future in self._sent:
            future.release()

    def _send(self) -> None:
        task, self._task = self._task, _Task()
        task.future = self._cluster.submit(pickle.dumps((task.work, self._with_metrics)))
        task.work = []
        self._sent.add(task.future)

    def _rows(self, task: _Task, place: int, match: Match, games: int) -> Rows:
        if task.played is None:
            if self._task.work and (task is self._task or len(self._sent) < self._cluster.threads):
                self._send()
            task.played = self._cluster.result_of(task.future, self._cancelled)
            self._sent.remove(task.future)
            task.future = None
        assert task.played
        played = task.played[place]
        if played.stuck:
            raise StuckGame(match, *played.stuck)
        self._cluster.seconds_a_game[_kind_of(match)] = (self._seconds_a_game(match) + played.seconds / games) / 2
        return np.frombuffer(played.rows, self._dtype(match))

    def _seconds_a_game(self, match: Match) -> float:
        return self._cluster.seconds_a_game.get(
            _kind_of(match), match.effort / (seating_of(match).game.pace or USUAL_PACE)
        )

    def _dtype(self, match: Match) -> np.dtype[Any]:
        return match.engine.row.dtype if self._with_metrics else SUMMARY_ROW


def _kind_of(match: Match) -> tuple[str, float]:
    return seating_of(match).game.name, match.effort
