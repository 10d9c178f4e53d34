"""Puts a chart on a user's axes, on a new pyplot figure, or in an image."""

import io
from collections.abc import Callable, Sequence
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from analysis.display import charts
from analysis.display.palette import SIDE_COLOURS
from analysis.display.plots import curves, grids, rows
from analysis.display.plots.canvas import Canvas, any_script

WIDE, NARROW = 8.0, 4.0
"""In inches: for a page, and for a phone."""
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
    charts.Grid: grids.grid,
    charts.Deaths: grids.deaths,
}
_AS_TEXT: Any = {"svg.fonttype": "none", "svg.hashsalt": "evenmatch"}
"""An SVG keeps its words as words, and is the same file at every run."""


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


def image_of(chart: charts.Chart, kind: str, inches: float = WIDE, colours: Sequence[str] = SIDE_COLOURS) -> bytes:
    """`kind` is png or svg. A notebook's dark theme or other settings do not reach it."""
    image = io.BytesIO()
    with matplotlib.style.context(["default", _AS_TEXT]), any_script():
        figure_of(chart, inches, colours).savefig(image, format=kind, metadata={"Date": None} if kind == "svg" else {})
    return image.getvalue()


def _paint(chart: charts.Chart, canvas: Canvas) -> Axes:
    with any_script():
        _PAINTERS[type(chart)](canvas, chart)
    return canvas.ax
