"""Plots with a cell for each row and column."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle

from analysis.display.charts import Deaths, Grid, Mark
from analysis.display.palette import FAINT
from analysis.display.plots.canvas import SMALL, Canvas, width_of, wrapped

_MOST_LABELS = 24
_LABEL_SHARE = 0.25
_ROW_HEIGHT = 26
_CELL_WITH_A_FIGURE = 24
"""Its least width, in points."""


def grid(canvas: Canvas, chart: Grid) -> None:
    ax, (first, second) = canvas.ax, canvas.colours
    scale = LinearSegmentedColormap.from_list("sides", [second, "white", first]).with_extremes(bad=FAINT)
    rates = [[math.nan if mark.value is None else mark.value for mark in row] for row in chart.cells]
    ax.imshow(rates, cmap=scale, vmin=0, vmax=1, aspect="auto", interpolation="nearest")
    stride = -(-len(chart.rows) // _MOST_LABELS)
    canvas.label_rows(chart.rows[::stride], _ROW_HEIGHT, _LABEL_SHARE)
    ax.set_yticks(range(0, len(chart.rows), stride), [each.get_text() for each in ax.get_yticklabels()])
    ax.set_ylim(len(chart.rows) - 0.5, -0.5)
    labels = min(_LABEL_SHARE * canvas.width, max(width_of(each) for each in chart.rows))
    cell = (canvas.width - labels - 55) / len(chart.columns)
    _label_columns(canvas, chart.columns, cell)
    for row, marks in enumerate(chart.cells):
        for column, mark in enumerate(marks):
            if mark.is_ringed:
                box = Rectangle((column - 0.5, row - 0.5), 1, 1, fill=False, linewidth=1.5, clip_on=False, zorder=3)
                ax.add_patch(box)
            if stride == 1 and cell >= _CELL_WITH_A_FIGURE:
                _write_rate(canvas, mark, row, column, cell)
    for rate in (0.0, 0.25, 0.5, 0.75, 1.0):
        canvas.key(f"{rate:.0%}", FAINT, "s", markerfacecolor=scale(rate), markeredgewidth=0.5, markersize=9)
    for mark in (mark for row in chart.cells for mark in row):
        if mark.value is None or mark.is_ringed:
            label, edge, face = ("Fair", "black", "white") if mark.is_ringed else (mark.text.capitalize(), FAINT, FAINT)
            canvas.key(label, edge, "s", markerfacecolor=face, markeredgewidth=1.5, markersize=9)
    ax.spines[:].set_visible(False)
    canvas.finish(chart.title, f"{chart.across}. A cell is {chart.key}", chart.down)


def _label_columns(canvas: Canvas, names: Sequence[str], cell: float) -> None:
    """Level where their words fit, thinned out where they are short, and otherwise upright."""
    widest = max(width_of(word) for name in names for word in wrapped(name, math.inf).replace("-", "- ").split(" "))
    is_level = widest + 4 <= cell or max(map(width_of, names)) < 30
    stride = math.ceil(((widest + 4) if is_level else 14) / cell)
    lines = 4 if is_level else max(1, min(3, int(cell / 14)))
    texts = [wrapped(name, max(widest, cell - 4) if is_level else 110, most_lines=lines) for name in names[::stride]]
    canvas.ax.set_xticks(range(0, len(names), stride), texts, parse_math=False, rotation=0 if is_level else 90)


def _write_rate(canvas: Canvas, mark: Mark, row: int, column: int, cell: float) -> None:
    if mark.value is not None:
        ink = "white" if mark.value > 0.88 else "black"
        size = min(SMALL, SMALL * (cell - 2) / width_of("100%", SMALL))
        canvas.ax.text(column, row, f"{mark.value:.0%}", ha="center", va="center", color=ink, size=size)


def deaths(canvas: Canvas, chart: Deaths) -> None:
    """Each cell has a bar for each side."""
    ax, shape = canvas.ax, (len(chart.rows), len(chart.columns))
    most = max(max(series.values) for series in chart.series) or 1
    size = min(SMALL, SMALL * 0.3 * canvas.width / (shape[1] + 1) / width_of(f"{most:,.0f}", SMALL))
    for series, offset in zip(chart.series, (-0.21, 0.21), strict=True):
        colour = canvas.colour(series.side)
        canvas.key(f"{series.label}'s deaths", colour)
        for (row, column), count in np.ndenumerate(np.reshape(series.values, shape)):
            if count:
                ax.barh(row + offset, 0.48 * count / most, 0.34, column - 0.04, color=colour, linewidth=0)
                text = "<1" if count < 1 else f"{count:,.0f}"
                ax.text(column - 0.08, row + offset, text, ha="right", va="center", size=size)
    owners = {series.side: series.label for series in chart.series}
    names = [f"{owners[side]} {row}" for side, row in zip(chart.halves, chart.rows, strict=True)]
    canvas.label_rows(names, 40, _LABEL_SHARE)
    ax.set_xticks(range(shape[1]), chart.columns, parse_math=False)
    ax.set_xlim(-0.5, shape[1] - 0.5)
    ax.vlines(np.arange(shape[1] + 1) - 0.5, -0.5, shape[0] - 0.5, color=FAINT, linewidth=0.6, clip_on=False)
    for row in range(shape[0] + 1):
        is_line = 0 < row < shape[0] and chart.halves[row] != chart.halves[row - 1]
        ax.axhline(row - 0.5, color="black" if is_line else FAINT, linewidth=1.5 if is_line else 0.6, clip_on=False)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    canvas.finish(chart.title, "Column. A bar is the deaths on that cell in 100 games", "Half and row")
