"""Puts a chart on a user's axes, on a new pyplot figure, or on a figure for an image."""

from collections.abc import Callable, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from analysis.display import charts
from analysis.display.images import WIDE
from analysis.display.palette import SIDE_COLOURS
from analysis.display.plots import curves, grids, rows
from analysis.display.plots.canvas import Canvas
from simcore.host_warnings import ignoring

DOTS_AN_INCH = 150
_PAINTERS: dict[type, Callable[[Canvas, Any], None]] = {
    charts.Rates: rows.rates,
    charts.Changes: rows.changes,
    charts.Swings: rows.swings,
    charts.Counts: rows.counts,
    charts.Dots: rows.dots,
    charts.Curve: curves.curve,
    charts.Stacks: curves.stacks,
    charts.Margins: curves.margins,
    charts.Scatter: curves.scatter,
    charts.Grid: grids.grid,
    charts.Deaths: grids.deaths,
}


def draw(chart: charts.Chart, ax: Axes | None) -> Axes:
    if ax is not None:
        return _paint(chart, Canvas(ax, is_ours=False))
    import matplotlib.pyplot as plt

    return _paint(chart, Canvas(plt.figure(figsize=(WIDE, 4), layout="constrained").subplots(), is_ours=True))


def figure_of(chart: charts.Chart, inches: float = WIDE, colours: Sequence[str] = SIDE_COLOURS) -> Figure:
    """Goes around pyplot, so that it needs no screen and leaves no figure open."""
    figure = Figure(figsize=(inches, 4), dpi=DOTS_AN_INCH, layout="constrained")
    FigureCanvasAgg(figure)
    _paint(chart, Canvas(figure.subplots(), True, colours))
    return figure


def _paint(chart: charts.Chart, canvas: Canvas) -> Axes:
    # A letter that the font lacks is drawn as a box, which says so well enough.
    with ignoring("Glyph .* missing from|Matplotlib currently does not support"):
        _PAINTERS[type(chart)](canvas, chart)
    return canvas.ax
