"""The plots, in one style. Colours are from Okabe and Ito's palette, which colour-blind readers can tell apart."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from analysis.display.wording import rate_of, round_percent
from analysis.stats.intervals import Share

SIDE_COLOURS = ("#0072B2", "#D55E00")
_NEUTRAL = "#555555"
_FAIR = "#009E73"
_INCHES = (8.0, 4.0)
_TITLE_CHARACTERS = 70


def new_axes() -> Axes:
    import matplotlib.pyplot as plt

    return plt.figure(figsize=_INCHES, layout="constrained").subplots()


def save(draw: Callable[[Axes], None], path: Path) -> None:
    """Goes around pyplot, so that it needs no screen and leaves no figure open."""
    figure = Figure(figsize=_INCHES, layout="constrained")
    draw(figure.subplots())
    figure.savefig(path, dpi=150)


def win_rates(
    ax: Axes, title: str, axis: str, shares: Mapping[str, Share | None], colours: Sequence[str], tolerance: float | None
) -> None:
    """Each rate with its interval, against the fair band."""
    for row, (share, colour) in enumerate(zip(shares.values(), colours, strict=True)):
        if share is None:
            ax.text(0.02, row, "no decided game", va="center", color=_NEUTRAL)
            continue
        reach = [[max(0.0, share.rate - share.low)], [max(0.0, share.high - share.rate)]]
        ax.errorbar(share.rate, row, xerr=reach, fmt="o", color=colour, capsize=5, clip_on=False)
        align = "left" if share.rate < 0.05 else "right" if share.rate > 0.95 else "center"
        ax.annotate(rate_of(share), (share.rate, row), (0, 9), textcoords="offset points", ha=align)
    ax.axvline(0.5, color=_NEUTRAL, linewidth=0.8, linestyle=":")
    if tolerance is not None:
        ax.axvspan(0.5 - tolerance, 0.5 + tolerance, color=_FAIR, alpha=0.15, linewidth=0)
        axis += f" (shaded: fair, {round_percent(0.5 - tolerance)} to {round_percent(0.5 + tolerance)})"
    ax.set_xlim(0, 1)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    _label_rows(ax, list(shares))
    _finish(ax, title, axis)


def lead(ax: Axes, title: str, margins: Mapping[int, float], sides: Sequence[str]) -> None:
    """The margin, turn by turn."""
    turns, values = list(margins), list(margins.values())
    ax.plot(turns, values, color=_NEUTRAL)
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
    _finish(ax, title, "Turn")


def counts(ax: Axes, title: str, axis: str, values: Mapping[str, int]) -> None:
    ax.bar_label(ax.barh(range(len(values)), list(values.values()), color=_NEUTRAL, height=0.6), padding=3)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    _label_rows(ax, list(values))
    _finish(ax, title, axis)


def _label_rows(ax: Axes, labels: Sequence[str]) -> None:
    ax.set_yticks(range(len(labels)), [textwrap.fill(label, 28) for label in labels], parse_math=False)
    ax.set_ylim(max(1, len(labels)) - 0.4, -0.6)


def _finish(ax: Axes, title: str, axis: str) -> None:
    ax.set_title(textwrap.fill(title, _TITLE_CHARACTERS), loc="left", fontsize=11, parse_math=False)
    ax.set_xlabel(axis, parse_math=False)
    ax.spines[["top", "right"]].set_visible(False)
