"""Plots along a number: a card's value, or the turns."""

import math
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from analysis.display.charts import Curve, Margins, Scatter, Stacks
from analysis.display.palette import FAINT, NEUTRAL
from analysis.display.plots.canvas import SMALL, Canvas, wrapped

_RING: dict[str, Any] = {"markersize": 10, "fillstyle": "none"}
_SPREAD = 0.6
"""Of a column's width. Its points are spread over that, so that they hide each other less."""
_LONGEST_LEVEL_LABEL = 4
_LABEL_GAP = 0.06


def curve(canvas: Canvas, chart: Curve) -> None:
    """It has a gap where there is no rate."""
    ax, numbers = canvas.ax, np.array(chart.numbers)
    figures = [(math.nan,) * 3 if each.value is None else (each.value, each.low, each.high) for each in chart.marks]
    rates, lows, highs = np.array(figures).T
    colour = canvas.colour(next((mark.side for mark in chart.marks if mark.value is not None), None))
    ax.vlines(numbers, lows, highs, color=colour)
    ax.plot(numbers, rates, "o-", color=colour, markersize=3, linewidth=1, clip_on=False)
    canvas.key("Win rate and its interval", colour, "o", linestyle="-", markersize=3, linewidth=1)
    if any(ringed := [mark.is_ringed for mark in chart.marks]):
        ax.plot(numbers[ringed], rates[ringed], "o", color="black", clip_on=False, **_RING)
        canvas.key(chart.ring_means, "black", "o", **_RING)
    for number, mark in zip(numbers, chart.marks, strict=True):
        if mark.value is None:
            ax.plot(number, 0, "x", color=NEUTRAL, clip_on=False, transform=ax.get_xaxis_transform())
            canvas.key(mark.text.capitalize(), NEUTRAL, "x")
    if chart.reference and chart.reference.value is not None:
        ax.axhline(chart.reference.value, color=NEUTRAL, linewidth=1, linestyle="--")
        canvas.key(f"{chart.reference.label}: {chart.reference.text}", NEUTRAL, "", linestyle="--", linewidth=1)
    if chart.tolerance is None:
        low, high = ax.get_ylim()
        ax.set_ylim(max(0, low), min(1, high))
    else:
        canvas.shade_fair(chart.tolerance, upright=False)
        ax.set_ylim(0, 1)
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(lambda rate, _: f"{100 * rate:.6g}%")
    ax.grid(axis="y", color=FAINT, linewidth=0.3)
    if all(float(number).is_integer() for number in numbers):
        canvas.whole_numbers_across()
    canvas.finish(chart.title, chart.across, chart.up)


def stacks(canvas: Canvas, chart: Stacks) -> None:
    ax, floor = canvas.ax, np.zeros(len(chart.series[0].values))
    middles = chart.start + chart.width * (np.arange(len(floor)) + 0.5) - 0.5
    for series in chart.series:
        colour = FAINT if series.side is None else canvas.colour(series.side)
        ax.bar(middles, series.values, 0.85 * chart.width, floor, color=colour, linewidth=0)
        canvas.key(series.label, colour)
        floor = floor + series.values
    ax.set_ylim(0, 1.05 * floor.max(initial=0) or 1)
    ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    canvas.whole_numbers_across()
    canvas.finish(chart.title, chart.across, chart.up)


def margins(canvas: Canvas, chart: Margins) -> None:
    ax, turns = canvas.ax, range(len(chart.margins))
    ax.plot(turns, chart.margins, color=NEUTRAL)
    for sign, side, colour in zip((1, -1), chart.sides, canvas.colours, strict=True):
        ahead: Any = [sign * value >= 0 for value in chart.margins]
        ax.fill_between(turns, chart.margins, where=ahead, interpolate=True, color=colour, alpha=0.6, linewidth=0)
        canvas.key(f"{side} leads", colour, alpha=0.6)
    ax.set_ylim(-1, 1)
    ax.set_yticks([-1, -0.5, 0, 0.5, 1])
    if judged := [(turn, 2 * chance - 1) for turn, chance in enumerate(chart.chances) if chance is not None]:
        ax.plot(*zip(*judged, strict=True), "o-", color="black", markersize=3, linewidth=1, clip_on=False)
        canvas.key(f"The chance that {chart.sides[0]} wins", "black", "o", linestyle="-", markersize=3, linewidth=1)
        chances = ax.secondary_yaxis("right")
        chances.set_yticks([-1, -0.5, 0, 0.5, 1], ["0%", "25%", "50%", "75%", "100%"])
    canvas.whole_numbers_across()
    canvas.finish(chart.title, "Turn", "Margin, from -1 to 1")


def scatter(canvas: Canvas, chart: Scatter) -> None:
    ax, canvas.height = canvas.ax, 280
    shifts = _SPREAD * (np.random.default_rng(0).random(len(chart.points)) - 0.5)
    across, up = np.array([each.column for each in chart.points]) + shifts, [100 * each.change for each in chart.points]
    ax.scatter(across, up, 12, [canvas.colour(each.side) for each in chart.points], alpha=0.7, linewidths=0)
    for side in sorted({each.side for each in chart.points}, key=str):
        canvas.key(chart.keys[2 if side is None else side], canvas.colour(side), "o", markersize=4)
    below = math.inf
    for y, x, point in sorted(zip(up, across, chart.points, strict=True), key=lambda each: -each[0]):
        if point.label:
            below, way = min(y, below - _LABEL_GAP * np.ptp(up)), 1 if x < len(chart.columns) / 2 else -1
            place, line = (x + way * 0.03 * len(chart.columns), below), {"arrowstyle": "-", "color": FAINT}
            text, align = wrapped(point.label, canvas.width / 2.5, SMALL, 1), "left" if way > 0 else "right"
            ax.annotate(text, (x, y), place, ha=align, va="center", size=SMALL, arrowprops=line, parse_math=False)
    is_slanted = max(map(len, chart.columns), default=0) > _LONGEST_LEVEL_LABEL
    style: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if is_slanted else {}
    labels = [wrapped(each, canvas.width / 4, most_lines=1) for each in chart.columns]
    ax.set_xticks(range(len(labels)), labels, parse_math=False, **style)
    ax.axhline(0, color=NEUTRAL, linewidth=0.8)
    canvas.finish(chart.title, chart.across, f"{chart.up}, in points")
