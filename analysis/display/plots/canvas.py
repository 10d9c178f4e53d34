"""The style that every plot shares, and the fitting of its text to the room that there is."""

import textwrap
from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.textpath import text_to_path
from matplotlib.ticker import MaxNLocator, PercentFormatter

from analysis.display.palette import FAIR, NEUTRAL, SIDE_COLOURS
from analysis.display.wording import fair_band, printable

TEXT, SMALL, TITLE = 10, 9, 11
"""Sizes in points."""
POINTS_AN_INCH = 72
_LINE = 1.25 * TEXT
_EDGE = 6
_LABEL_SHARE = 0.4
"""Of the width, for the labels of rows."""
_MOST_LABEL_LINES, _MOST_TITLE_LINES = 4, 10
_POINTS_A_TICK = 60


def width_of(text: str, size: float = TEXT) -> float:
    font = FontProperties(size=size)
    return max(text_to_path.get_text_width_height_descent(line, font, False)[0] for line in text.split("\n"))


def wrapped(text: str, points: float, size: float = TEXT, most_lines: int = _MOST_LABEL_LINES) -> str:
    text = printable(" ".join(text.split()))
    letters = max(4, int(len(text) * min(1, points / max(1.0, width_of(text, size)))))
    while True:
        lines = textwrap.fill(text, letters, max_lines=most_lines, placeholder="…", break_on_hyphens=letters < 30)
        if letters <= 4 or width_of(lines, size) <= points:
            return lines
        letters -= 1


class Canvas:
    def __init__(self, ax: Axes, is_ours: bool, colours: Sequence[str] = SIDE_COLOURS) -> None:
        """A figure of ours takes the height that the plot needs. A user's keeps its size."""
        self.ax, self.colours, self._is_ours = ax, colours, is_ours
        self._figure: Any = ax.get_figure(root=True)
        self._keys: dict[str, Artist] = {}
        self.height = 190.0
        """Wanted for the axes, in points."""
        ax.spines[["top", "right"]].set_visible(False)
        ax.tick_params(labelsize=TEXT)

    @property
    def width(self) -> float:
        """Of the room for the axes and their labels, in points."""
        place = self.ax.get_subplotspec()
        share = len(place.colspan) / place.get_geometry()[1] if place else self.ax.get_position().width
        return float(share * self._in_points(self.ax.figure.bbox.width))

    def colour(self, side: int | None) -> str:
        return NEUTRAL if side is None else self.colours[side]

    def key(self, label: str, colour: str, marker: str | None = None, **style: Any) -> None:
        """An entry of the legend: a patch, or else a marker or a line."""
        style = style | {"color": colour}
        line: dict[str, Any] = {"linestyle": "none" if marker else "-", "marker": marker}
        self._keys[label] = Patch(linewidth=0, **style) if marker is None else Line2D([], [], **(line | style))

    def shade_fair(self, tolerance: float, upright: bool) -> None:
        span = self.ax.axvspan if upright else self.ax.axhspan
        span(0.5 - tolerance, 0.5 + tolerance, color=FAIR, alpha=0.18, linewidth=0)
        self.key(f"Fair: {fair_band(tolerance)}", FAIR, alpha=0.18)

    def rates_across(self) -> None:
        self.ax.set_xlim(0, 1)
        self.ax.set_xticks([0, 0.25, 0.5, 0.75, 1])
        self.ax.xaxis.set_major_formatter(PercentFormatter(1))

    def whole_numbers_across(self) -> None:
        ticks = max(2, int(self.width / _POINTS_A_TICK) - 1)
        self.ax.xaxis.set_major_locator(MaxNLocator(ticks, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
        self.ax.xaxis.set_major_formatter("{x:,.0f}")

    def label_rows(self, labels: Sequence[str], least: float = 19, share: float = _LABEL_SHARE) -> None:
        """From the top down, each at least `least` points high."""
        texts = [wrapped(label, share * self.width) for label in labels]
        lines = max((text.count("\n") + 1 for text in texts), default=1)
        self.ax.set_yticks(range(len(texts)), texts, parse_math=False)
        self.ax.set_ylim(max(1, len(texts)) - 0.5, -0.5)
        self.height = max(1, len(texts)) * max(least, lines * _LINE + 5)

    def finish(self, title: str, across: str, up: str = "") -> None:
        """Adds the words around the axes, wrapped to the size that those come to."""
        ax = self.ax
        self.height = max(self.height, min(width_of(up) / 2, 150))
        if self._is_ours:
            self._figure.set_figheight(self.height / POINTS_AN_INCH + 5)
        height = self.height if self._is_ours else self._in_points(ax.bbox.height)
        ax.set_ylabel(wrapped(up, height), fontsize=TEXT, parse_math=False)
        self._lay_out()
        width = self._in_points(ax.bbox.width)
        ax.set_xlabel(wrapped(across, width, most_lines=6), fontsize=TEXT, parse_math=False)
        # On a figure of its own the title and the legend start at the edge, whatever the labels of the rows take.
        is_alone = self._figure is ax.figure and self.width == self._in_points(self._figure.bbox.width)
        room = self.width - 3 * _EDGE if is_alone else width
        legend = self._legend(room)
        heading = ax.set_title(
            wrapped(title, room, TITLE, _MOST_TITLE_LINES) or " ",
            loc="left",
            fontsize=TITLE if title else 1,
            pad=_EDGE + (self._in_points(legend.get_window_extent().height) + _EDGE if legend else 0),
            parse_math=False,
        )
        for _ in range(2):
            self._lay_out()
            if self._is_ours:
                spare = self._in_points(ax.bbox.height) - self.height
                self._figure.set_figheight(self._figure.get_figheight() - spare / POINTS_AN_INCH)
            if is_alone:
                heading.set_x((_EDGE - self._in_points(ax.bbox.x0)) / self._in_points(ax.bbox.width))
            if legend:
                legend.set_bbox_to_anchor((heading.get_position()[0], 1))

    def _legend(self, room: float) -> Legend | None:
        if not self._keys:
            return None
        labels = [wrapped(label, room - 4 * SMALL, SMALL) for label in self._keys]
        for columns in range(len(labels), 0, -1):
            legend = self.ax.legend(
                self._keys.values(),
                [""] * len(labels),
                loc="lower left",
                bbox_to_anchor=(0, 1),
                ncols=columns,
                frameon=False,
                fontsize=SMALL,
                borderaxespad=0,
                handlelength=1.4,
                handletextpad=0.5,
                columnspacing=1.4,
            )
            for text, label in zip(legend.get_texts(), labels, strict=True):
                text.set(text=label, parse_math=False)
            if self._in_points(legend.get_window_extent().width) <= room:
                break
        # The title's padding makes room for it.
        legend.set_in_layout(False)
        return legend

    def _lay_out(self) -> None:
        if engine := self._figure.get_layout_engine():
            engine.execute(self._figure)

    def _in_points(self, pixels: float) -> float:
        return float(pixels * POINTS_AN_INCH / self._figure.dpi)
