"""What a plot shows, apart from how it is drawn. All text is plain, and a side is 0, 1, or None for neither."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from analysis.display.wording import rate_of
from analysis.stats.intervals import Share
from analysis.stats.paired import Estimate


@dataclass(frozen=True)
class Mark:
    """A figure and its interval. Without a value, `text` says why."""

    label: str
    side: int | None
    text: str = ""
    value: float | None = None
    low: float = 0.0
    high: float = 0.0
    is_ringed: bool = False


def rate_mark(label: str, share: Share | None, side: int | None, stalls: bool = False, ringed: bool = False) -> Mark:
    if share is None or stalls:
        return Mark(label, None, "stalls" if stalls else "no decided game")
    return Mark(label, side, rate_of(share), share.rate, share.low, share.high, ringed)


def change_mark(label: str, change: Estimate | None, side: int = 0) -> Mark:
    """Of that side's win rate. A clear change belongs to the side that it helps."""
    if change is None:
        return Mark(label, None, "no decided game")
    helped = side ^ (change.value < 0) if change.is_clear else None
    return Mark(label, helped, "", change.value, change.low, change.high)


@dataclass(frozen=True)
class Series:
    label: str
    side: int | None
    values: Sequence[float]


@dataclass(frozen=True)
class Rates:
    """A row a win rate, against the fair band if there is a tolerance."""

    title: str
    axis: str
    marks: Sequence[Mark]
    tolerance: float | None


@dataclass(frozen=True)
class Changes:
    """A row for each change in a win rate."""

    title: str
    axis: str
    marks: Sequence[Mark]
    keys: Sequence[str]
    """What each side's colour means, and then perhaps what no colour means."""


@dataclass(frozen=True)
class Swings:
    """A row for each range of the first side's win rate."""

    title: str
    axis: str
    rows: Sequence[Series]
    present: float | None
    tolerance: float
    sides: Sequence[str]


@dataclass(frozen=True)
class Counts:
    title: str
    axis: str
    labels: Sequence[str]
    counts: Sequence[int]


@dataclass(frozen=True)
class Dots:
    """A row a label, with a dot for each series, on a logarithmic scale."""

    title: str
    axis: str
    labels: Sequence[str]
    series: Sequence[Series]


@dataclass(frozen=True)
class Curve:
    """A win rate against a number. Without a tolerance, the scale is only as wide as the rates."""

    title: str
    across: str
    up: str
    numbers: Sequence[float]
    marks: Sequence[Mark]
    tolerance: float | None
    ring_means: str
    reference: Mark | None = None


@dataclass(frozen=True)
class Stacks:
    """Bars that hold `width` whole numbers each, from `start` on."""

    title: str
    across: str
    up: str
    start: int
    width: int
    series: Sequence[Series]


@dataclass(frozen=True)
class Margins:
    """Who leads, from turn 0 on."""

    title: str
    margins: Sequence[float]
    sides: Sequence[str]
    chances: Sequence[float | None] = ()
    """The first side's chance of winning, where it has been judged."""


@dataclass(frozen=True)
class Grid:
    """The first side's rate, by row and column."""

    title: str
    across: str
    down: str
    key: str
    columns: Sequence[str]
    rows: Sequence[str]
    cells: Sequence[Sequence[Mark]]


@dataclass(frozen=True)
class Deaths:
    """Each series is one side's deaths in 100 games, cell by cell. `halves` gives each row's side."""

    title: str
    columns: Sequence[str]
    rows: Sequence[str]
    halves: Sequence[int]
    series: Sequence[Series]


@dataclass(frozen=True)
class Point:
    column: int
    change: float
    side: int | None
    label: str = ""


@dataclass(frozen=True)
class Scatter:
    """Changes in a win rate, in named columns."""

    title: str
    across: str
    up: str
    columns: Sequence[str]
    points: Sequence[Point]
    keys: Sequence[str]
    """What each side's colour means, and then what no colour means."""


Chart: TypeAlias = Rates | Changes | Swings | Counts | Dots | Curve | Stacks | Margins | Grid | Deaths | Scatter
