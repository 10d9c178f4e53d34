"""Plots along a number: a card's value, or the turns."""

import math
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from analysis.display.charts import Curve, Margins, Stacks
from analysis.display.palette import FAINT, NEUTRAL
from analysis.display.plots.canvas import Canvas

_RING: dict[str, Any] = {"markersize": 10, "fillstyle": "none"}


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
