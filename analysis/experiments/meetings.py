"""Plays many short meetings of two lists. They are joined into series, since each match takes a while to set up."""

from collections.abc import Callable, Iterable, Iterator, Sequence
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
from simcore.runtime.engine import Match, Rows

Pair: TypeAlias = tuple[Lineup, ...]
"""The first side's list, and the second's."""

_MEETINGS_A_SERIES = 64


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
    under_way = dict[int, tuple[int, NDArray[np.int64]]]()
    """By series: the place of its first meeting, and each one's first row, counted from the next row to come."""

    def batches() -> Iterator[tuple[Match, range]]:
        first = 0
        for number, some in enumerate(_joined(meetings, 1 if singly else _MEETINGS_A_SERIES)):
            sizes = np.array([len(each.games) for each in some], np.int64)
            ends = sizes.cumsum()
            under_way[number], first = (first, ends - sizes), first + len(some)
            yield _alone(*some) if singly else _in_a_series(some, ends)

    def pass_on(number: int, rows: Rows) -> None:
        under_way.pop(number - 1, None)
        first, starts = under_way[number]
        low, high = int(starts.searchsorted(0, "right")) - 1, int(starts.searchsorted(len(rows)))
        take(Played(slice(first + low, first + high), rows, np.maximum(0, starts[low:high])))
        starts -= len(rows)

    play_matches(batches(), pass_on, context, progress, with_metrics)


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
