"""Plots with a labelled row for each thing."""

from matplotlib.ticker import MaxNLocator

from analysis.display.charts import Changes, Counts, Dots, Mark, Rates, Swings
from analysis.display.palette import FAINT, NEUTRAL
from analysis.display.plots.canvas import SMALL, TEXT, Canvas

_ROW_WITH_A_FIGURE = 34
_NEAR_AN_EDGE = 0.1


def rates(canvas: Canvas, chart: Rates) -> None:
    ax = canvas.ax
    for row, mark in enumerate(chart.marks):
        _interval(canvas, mark, row, 1)
        if mark.value is not None:
            is_low, is_high = mark.value < _NEAR_AN_EDGE, mark.value > 1 - _NEAR_AN_EDGE
            align, shift = ("left", 2) if is_low else ("right", 0) if is_high else ("center", 0)
            ax.annotate(mark.text, (mark.value, row), (shift, 7), textcoords="offset points", ha=align, size=TEXT)
    if chart.tolerance is not None:
        canvas.shade_fair(chart.tolerance, upright=True)
    canvas.key("Win rate and its interval", NEUTRAL, "o", linestyle="-")
    canvas.rates_across()
    canvas.label_rows([mark.label for mark in chart.marks], _ROW_WITH_A_FIGURE)
    ax.set_ylim(max(1, len(chart.marks)) - 0.65, -0.7)
    ax.grid(axis="x", color=FAINT, linewidth=0.3)
    canvas.finish(chart.title, chart.axis)


def changes(canvas: Canvas, chart: Changes) -> None:
    ax = canvas.ax
    for row, mark in enumerate(chart.marks):
        _interval(canvas, mark, row, 100)
    for side in sorted({mark.side for mark in chart.marks}, key=str):
        canvas.key([*chart.keys, "Not clear"][2 if side is None else side], canvas.colour(side), "o")
    ax.axvline(0, color=NEUTRAL, linewidth=0.8)
    ax.xaxis.set_major_locator(MaxNLocator(max(3, int(canvas.width / 80)), steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter(lambda value, _: f"{value:+.6g}" if abs(value) > 1e-9 else "0")
    ax.grid(axis="y", color=FAINT, linewidth=0.3)
    canvas.label_rows([mark.label for mark in chart.marks], share=0.5)
    canvas.finish(chart.title, f"{chart.axis}, in percentage points")


def swings(canvas: Canvas, chart: Swings) -> None:
    ax = canvas.ax
    for row, series in enumerate(chart.rows):
        low, high = min(series.values, default=0), max(series.values, default=0)
        middle = low if chart.present is None else chart.present
        for colour, end in zip(canvas.colours, (high, low), strict=True):
            ax.barh(row, end - middle, left=middle, height=0.6, color=colour, zorder=2)
    for side, colour in zip(chart.sides, canvas.colours, strict=True):
        canvas.key(f"Helps {side}", colour)
    if chart.present is not None:
        ax.axvline(chart.present, color="black", linewidth=0.8)
        canvas.key("As it stands", "black", "|", markersize=10)
    canvas.shade_fair(chart.tolerance, upright=True)
    canvas.rates_across()
    canvas.label_rows([series.label for series in chart.rows])
    canvas.finish(chart.title, chart.axis)


def counts(canvas: Canvas, chart: Counts) -> None:
    ax = canvas.ax
    bars = ax.barh(range(len(chart.counts)), chart.counts, color=NEUTRAL, height=0.6)
    ax.bar_label(bars, [f"{count:,}" for count in chart.counts], padding=3, size=SMALL)
    ax.set_xlim(0, 1.2 * max([1, *chart.counts]))
    canvas.whole_numbers_across()
    canvas.label_rows(chart.labels)
    canvas.finish(chart.title, chart.axis)


def dots(canvas: Canvas, chart: Dots) -> None:
    ax = canvas.ax
    for series, marker in zip(chart.series, "ox", strict=False):
        ax.plot(series.values, range(len(chart.labels)), marker, color=canvas.colour(series.side))
        if series.label:
            canvas.key(series.label, canvas.colour(series.side), marker)
    ax.set_xscale("symlog", linthresh=0.01)
    ax.xaxis.set_major_formatter("{x:g}")
    ax.grid(axis="y", color=FAINT, linewidth=0.3)
    canvas.label_rows(chart.labels)
    canvas.finish(chart.title, f"{chart.axis} (logarithmic)")


def _interval(canvas: Canvas, mark: Mark, row: float, scale: float) -> None:
    ax = canvas.ax
    if mark.value is None:
        ax.text(0.02, row, mark.text, va="center", color=NEUTRAL, size=SMALL, transform=ax.get_yaxis_transform())
        return
    reach = [[scale * max(0.0, mark.value - mark.low)], [scale * max(0.0, mark.high - mark.value)]]
    colour = canvas.colour(mark.side)
    ax.errorbar(scale * mark.value, row, xerr=reach, fmt="o", color=colour, capsize=3, markersize=5, clip_on=False)
