"""The plots of sweeps, of unknowns and of games' lengths."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from analysis.display.plots import FAIR, NEUTRAL, SIDE_COLOURS, SIDE_SCALE, finish, grow_to, ink_on, label_rows
from analysis.display.wording import fair_band
from analysis.stats.intervals import Share

_MOST_TICKS = 16
_MOST_BARS = 60


def curve(
    ax: Axes,
    title: str,
    labels: tuple[str, str],
    shares: Mapping[float, Share | None],
    fair: Sequence[bool],
    tolerance: float,
) -> None:
    """A rate against a number. It has a gap where the game stalls, and a ring where it is fair."""
    values = np.array(list(shares))
    rates, lows, highs = np.array([(s.rate, s.low, s.high) if s else (math.nan,) * 3 for s in shares.values()]).T
    ax.axhspan(0.5 - tolerance, 0.5 + tolerance, color=FAIR, alpha=0.15, linewidth=0, label=fair_band(tolerance))
    ax.vlines(values, lows, highs, color=SIDE_COLOURS[0])
    ax.plot(values, rates, "o-", color=SIDE_COLOURS[0], markersize=3, clip_on=False, label="with its 95% interval")
    if any(fair):
        ax.plot(values[fair], rates[fair], "o", color="black", markersize=10, fillstyle="none", label="fair")
    if len(stalled := values[np.isnan(rates)]):
        ax.plot(stalled, 0 * stalled, "x", color=NEUTRAL, clip_on=False, label="stalls")
    ax.set_ylim(0, 1)
    ax.set_ylabel(labels[1], parse_math=False)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.xaxis.set_major_locator(MaxNLocator(integer=values.dtype.kind == "i"))
    ax.legend(frameon=False)
    finish(ax, title, labels[0])


def surface(
    ax: Axes,
    title: str,
    shares: Sequence[Share | None],
    fair: Sequence[bool],
    names: tuple[Sequence[str], Sequence[str]],
    labels: tuple[str, str, str],
) -> None:
    """A rate over a grid, row by row. `labels` are for the rows, the columns and the rate."""
    rates = np.reshape([share.rate if share else math.nan for share in shares], [len(each) for each in names])
    image = ax.imshow(
        rates, cmap=SIDE_SCALE.with_extremes(bad="#BBBBBB"), vmin=0, vmax=1, aspect="auto", origin="lower"
    )
    for ((row, column), rate), is_fair in zip(np.ndenumerate(rates), fair, strict=True):
        if is_fair:
            ax.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, fill=False, edgecolor="black", linewidth=1.5))
        if max(rates.shape) <= _MOST_TICKS:
            text = "stalls" if math.isnan(rate) else f"{rate:.0%}"
            ax.text(column, row, text, ha="center", va="center", color=ink_on(rate), fontsize=8)
    for set_ticks, each in ((ax.set_yticks, names[0]), (ax.set_xticks, names[1])):
        stride = -(-len(each) // _MOST_TICKS)
        set_ticks(range(0, len(each), stride), each[::stride], parse_math=False)
    bar = ax.figure.colorbar(image, ax=ax, format=PercentFormatter(1))
    bar.set_label(f"{labels[2]} (boxed: fair)", parse_math=False)
    ax.set_ylabel(labels[0], parse_math=False)
    grow_to(ax, min(len(names[0]), _MOST_TICKS))
    finish(ax, title, labels[1])


def tornado(
    ax: Axes, title: str, axis: str, rates: Mapping[str, Sequence[float]], present: Share | None, tolerance: float
) -> None:
    """How far each row can take a rate from where it is, in the colour of the side that gains."""
    ax.axvspan(0.5 - tolerance, 0.5 + tolerance, color=FAIR, alpha=0.15, linewidth=0)
    for row, values in enumerate(rates.values()):
        middle = present.rate if present else min(values, default=0)
        for colour, end in zip(SIDE_COLOURS, (max(values, default=0), min(values, default=0)), strict=True):
            ax.barh(row, end - middle, left=middle, height=0.6, color=colour)
    if present:
        ax.axvline(present.rate, color="black", linewidth=0.8)
    ax.set_xlim(0, 1)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    label_rows(ax, list(rates))
    finish(ax, title, f"{axis}\n(line: as it stands; shaded: fair, {fair_band(tolerance)})")


def lengths(ax: Axes, title: str, games: Mapping[int, int]) -> None:
    width = -(-(max(games) - min(games) + 1) // _MOST_BARS)
    edges = np.arange(min(games), max(games) + width + 1, width) - 0.5
    ax.hist(list(games), edges.tolist(), weights=list(games.values()), color=NEUTRAL)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set_ylabel("Games")
    finish(ax, title, "Length, in turns")
