"""Plays many short meetings of two lists. They are joined into series, since each match takes a while to set up."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.display.progress import Progress
from analysis.execution.context import RunContext
from analysis.execution.playing import play_matches, seated
from analysis.specs.setup import Setup
from analysis.stats.paired import outcomes_for
from simcore.contract.cards import Lineup
from simcore.contract.status import Outcome
from simcore.runtime.assembly import Series
from simcore.runtime.engine import Match, Rows, joined_rows

Pair: TypeAlias = tuple[Lineup, ...]
"""The first side's list, and the second's."""

_MEETINGS_A_SERIES = 64
_MOST_GAMES_HELD, _MOST_SECONDS_HELD = 2**13, 0.5


class Meeting(NamedTuple):
    setup: Setup
    """Meetings in a row that have the very same one can share a series."""
    pair: Pair
    games: range
    """At least one. Other meetings may have the same numbers, and so the same luck."""


class Played(NamedTuple):
    """A chunk of games. Its first meeting may have had earlier ones, and its last may have more."""

    meetings: slice
    """Their places among all that are played."""
    rows: Rows
    starts: NDArray[np.int64]
    """By meeting: its first row."""

    def counts(self) -> NDArray[np.int64]:
        """By meeting and outcome."""
        count = len(self.starts)
        places = np.repeat(np.arange(count), np.append(self.starts[1:], len(self.rows)) - self.starts)
        cells = places * len(Outcome) + outcomes_for(self.rows, 0)
        return np.bincount(cells, minlength=count * len(Outcome)).reshape(count, -1)


def play_meetings(
    meetings: Iterable[Meeting],
    take: Callable[[Played], None],
    context: RunContext,
    progress: Progress,
    with_metrics: bool = False,
    singly: bool = False,
) -> None:
    """They are taken as they are needed, so they can be made while others play.

    `singly` gives each a match of its own, which can say how to replay a game that fails.
    """
    gathered = _Gathered(take)

    def batches() -> Iterator[tuple[Match, range]]:
        for some in _joined(meetings, 1 if singly else _MEETINGS_A_SERIES):
            gathered.sizes += (sizes := [len(each.games) for each in some])
            yield _alone(*some) if singly else _in_a_series(some, np.array(sizes, np.int64).cumsum())

    with closing(gathered):
        play_matches(batches(), lambda _, rows: gathered.add(rows), context, progress, with_metrics)


class _Gathered:
    """Passes chunks on several at a time, since numpy takes nearly as long over a small one as over a large one."""

    def __init__(self, take: Callable[[Played], None]) -> None:
        self.sizes = list[int]()
        """By meeting, from the first that is unfinished: its games that have not been passed on."""
        self._take, self._finished, self._chunks = take, 0, list[Rows]()
        self._games, self._since = 0, time.monotonic()

    def add(self, rows: Rows) -> None:
        self._chunks.append(rows)
        self._games += len(rows)
        if self._games >= _MOST_GAMES_HELD or time.monotonic() - self._since >= _MOST_SECONDS_HELD:
            self._pass_on()

    def close(self) -> None:
        if self._games:
            self._pass_on()

    def _pass_on(self) -> None:
        rows, self._chunks, self._games, self._since = joined_rows(self._chunks), [], 0, time.monotonic()
        ends = np.array(self.sizes, np.int64).cumsum()
        last = int(ends.searchsorted(len(rows)))
        played = Played(slice(self._finished, self._finished + last + 1), rows, np.append(0, ends[:last]))
        left = int(ends[last]) - len(rows)
        self.sizes[: last + 1] = [left] if left else []
        self._finished += last + (not left)
        self._take(played)


def _alone(meeting: Meeting) -> tuple[Match, range]:
    return seated(meeting.setup.with_lineups(*meeting.pair)), meeting.games


def _in_a_series(meetings: Sequence[Meeting], ends: NDArray[np.int64]) -> tuple[Match, range]:
    setups, pairs, games = zip(*meetings, strict=True)
    setup, shifts = setups[0], np.array([each.stop for each in games], np.int64) - ends
    return seated(setup, series=Series(setup.game.drafts(pairs, setup.rules), ends, shifts)), range(ends[-1])


def _joined(meetings: Iterable[Meeting], most: int) -> Iterator[Sequence[Meeting]]:
    some = list[Meeting]()
    for meeting in meetings:
        if some and (len(some) == most or meeting.setup is not some[0].setup):
            yield some
            some = []
        some.append(meeting)
    if some:
        yield some
