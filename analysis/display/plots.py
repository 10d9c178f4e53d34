"""The plots, in one style. Colours are from Okabe and Ito's palette, which colour-blind readers can tell apart."""

import math
import textwrap
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from analysis.display.wording import fair_band, rate_of
from analysis.stats.intervals import Share
from analysis.stats.paired import Estimate

SIDE_COLOURS = ("#0072B2", "#D55E00")
SIDE_SCALE = LinearSegmentedColormap.from_list("sides", [SIDE_COLOURS[1], "white", SIDE_COLOURS[0]])
NEUTRAL = "#555555"
FAIR = "#009E73"
_INCHES = (8.0, 4.0)
_INCHES_A_ROW, _INCHES_AROUND = 0.3, 1.6
_OUR_FIGURE = "evenmatch"
"""Such a figure grows with its rows. A user's own keeps its size."""
_TITLE_CHARACTERS = 64


def new_axes() -> Axes:
    import matplotlib.pyplot as plt

    return _axes_on(plt.figure(figsize=_INCHES, layout="constrained"))


def _axes_on(figure: Figure) -> Axes:
    figure.set_label(_OUR_FIGURE)
    return figure.subplots()


def save(draw: Callable[[Axes], None], path: Path) -> None:
    """Goes around pyplot, so that it needs no screen and leaves no figure open."""
    figure = Figure(figsize=_INCHES, layout="constrained")
    draw(_axes_on(figure))
    figure.savefig(path, dpi=150)


def win_rates(
    ax: Axes, title: str, axis: str, shares: Mapping[str, Share | None], colours: Sequence[str], tolerance: float | None
) -> None:
    """Each rate with its interval, against the fair band."""
    for row, (share, colour) in enumerate(zip(shares.values(), colours, strict=True)):
        if share is None:
            ax.text(0.02, row, "no decided game", va="center", color=NEUTRAL)
            continue
        reach = [[max(0.0, share.rate - share.low)], [max(0.0, share.high - share.rate)]]
        ax.errorbar(share.rate, row, xerr=reach, fmt="o", color=colour, capsize=5, clip_on=False)
        align = "left" if share.rate < 0.05 else "right" if share.rate > 0.95 else "center"
        ax.annotate(rate_of(share), (share.rate, row), (0, 9), textcoords="offset points", ha=align)
    ax.axvline(0.5, color=NEUTRAL, linewidth=0.8, linestyle=":")
    if tolerance is not None:
        ax.axvspan(0.5 - tolerance, 0.5 + tolerance, color=FAIR, alpha=0.15, linewidth=0)
        axis += f" (shaded: fair, {fair_band(tolerance)})"
    ax.set_xlim(0, 1)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    label_rows(ax, list(shares))
    finish(ax, title, axis)


def lead(ax: Axes, title: str, margins: Mapping[int, float], sides: Sequence[str]) -> None:
    """The margin, turn by turn."""
    turns, values = list(margins), list(margins.values())
    ax.plot(turns, values, color=NEUTRAL)
    for sign, side, colour in zip((1, -1), sides, SIDE_COLOURS, strict=True):
        ahead: Any = [sign * value >= 0 for value in values]
        ax.fill_between(turns, values, where=ahead, interpolate=True, color=colour, alpha=0.4, linewidth=0)
        ax.text(
            0.01,
            0.5 + sign * 0.45,
            f"{side} leads",
            color=colour,
            transform=ax.transAxes,
            va="center",
            parse_math=False,
        )
    ax.set_ylim(-1, 1)
    ax.set_ylabel("Margin, from -1 to 1")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    finish(ax, title, "Turn")


def counts(ax: Axes, title: str, axis: str, values: Mapping[str, int]) -> None:
    ax.bar_label(ax.barh(range(len(values)), list(values.values()), color=NEUTRAL, height=0.6), padding=3)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    label_rows(ax, list(values))
    finish(ax, title, axis)


def values_by_side(
    ax: Axes, title: str, axis: str, values: Mapping[str, Sequence[float]], sides: Sequence[str]
) -> None:
    for side, name in enumerate(sides or [""]):
        numbers = [each[side] for each in values.values()]
        ax.plot(numbers, range(len(values)), "ox"[side], color=SIDE_COLOURS[side] if sides else NEUTRAL, label=name)
    if sides:
        for text in ax.legend(loc="lower right").get_texts():
            text.set_parse_math(False)
    ax.set_xscale("symlog", linthresh=0.01)
    ax.grid(axis="y", linewidth=0.3)
    label_rows(ax, list(values))
    finish(ax, title, f"{axis} (logarithmic)")


def differences(ax: Axes, title: str, axis: str, changes: Mapping[str, Estimate | None], side: int = 0) -> None:
    """Each with its interval, in points. One that is clear has the colour of the side that it helps."""
    for row, change in enumerate(changes.values()):
        if change:
            colour = SIDE_COLOURS[side ^ (change.value < 0)] if change.is_clear else NEUTRAL
            reach = [[100 * (change.value - change.low)], [100 * (change.high - change.value)]]
            ax.errorbar(100 * change.value, row, xerr=reach, fmt="o", color=colour, capsize=3, markersize=4)
    ax.axvline(0, color=NEUTRAL, linewidth=0.8, linestyle=":")
    ax.grid(axis="y", linewidth=0.3)
    label_rows(ax, list(changes))
    finish(ax, title, f"{axis}, in points")


def cross_table(
    ax: Axes,
    title: str,
    rates: Sequence[Sequence[float | None]],
    names: tuple[Sequence[str], Sequence[str]],
    axes: tuple[str, str],
) -> None:
    """The first side's rate in each cell, in the colour of the side that it favours. Rows come before columns."""
    grid = [[math.nan if rate is None else rate for rate in row] for row in rates]
    ax.imshow(grid, cmap=SIDE_SCALE, vmin=0, vmax=1, aspect="auto")
    for row, cells in enumerate(rates):
        for column, rate in enumerate(cells):
            ax.text(
                column,
                row,
                "-" if rate is None else f"{rate:.0%}",
                ha="center",
                va="center",
                color=ink_on(rate),
            )
    ax.set_xticks(
        range(len(names[1])), [textwrap.fill(name, 24) for name in names[1]], parse_math=False, rotation=25, ha="right"
    )
    label_rows(ax, names[0])
    ax.set_ylim(len(rates) - 0.5, -0.5)
    ax.set_ylabel(axes[0], parse_math=False)
    finish(ax, title, axes[1])


def ink_on(rate: float | None) -> str:
    """For text on that rate's colour."""
    return "white" if rate is not None and abs(rate - 0.5) > 0.38 else "black"


def label_rows(ax: Axes, labels: Sequence[str]) -> None:
    wrapped = [textwrap.fill(label, 32) for label in labels]
    ax.set_yticks(range(len(labels)), wrapped, parse_math=False)
    ax.set_ylim(max(1, len(labels)) - 0.4, -0.6)
    grow_to(ax, len(labels) * max((1 + 0.4 * label.count("\n") for label in wrapped), default=1))


def grow_to(ax: Axes, rows: float) -> None:
    figure = ax.get_figure(root=True)
    if figure and figure.get_label() == _OUR_FIGURE:
        figure.set_figheight(max(_INCHES[1], _INCHES_A_ROW * rows + _INCHES_AROUND))


def finish(ax: Axes, title: str, axis: str) -> None:
    ax.set_title(textwrap.fill(title, _TITLE_CHARACTERS), loc="left", fontsize=11, parse_math=False)
    ax.set_xlabel(axis, parse_math=False)
    ax.spines[["top", "right"]].set_visible(False)
