"""A sweep in words, figures and a plot."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby, pairwise, product
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Block, Document, Lead, Paragraph, Table
from analysis.display.wording import change_cell, counted, fair_band, interval_of, rate_of, some_of
from analysis.experiments.trials import Comparison
from analysis.files.ranges import Axis
from analysis.findings.basis import basis_dict, basis_table
from analysis.findings.comparisons import stalling_warning
from analysis.findings.figures import MARKS_KEY, as_it_stands, marked_rate, ruling_cell, ruling_dict
from analysis.findings.finding import Finding, Headline
from analysis.specs.setup import Setup
from analysis.stats.balance import Balance

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS_A_TABLE = 9


class SweepFinding(Finding):
    kinds = ("points",)

    def __init__(
        self, setup: Setup, axes: Sequence[Axis], tolerance: float, baseline: Comparison, points: Sequence[Comparison]
    ) -> None:
        self._setup, self._axes, self._tolerance, self._baseline = setup, axes, tolerance, baseline
        self._points = dict(zip(product(*(axis.values() for axis in axes)), points, strict=True))

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row a point, with a column for each value that is varied, and the first side's win rate."""
        import pandas as pd

        rows = self.to_dict()["rows"]
        return pd.DataFrame([{"name": row["name"], **row.pop("values"), **row} for row in rows])

    def to_dict(self) -> dict[str, Any]:
        rows = [
            {
                **point.row(),
                "values": {axis.label: axis.kind.read(value) for axis, value in zip(self._axes, values, strict=True)},
                **ruling_dict(self._setup, point.ruling(self._tolerance)),
                "margin": point.pairs.mean_margin,
            }
            for values, point in self._points.items()
        ]
        return {
            **basis_dict(self._setup),
            "finding": self.sentence(),
            "tolerance": self._tolerance,
            "fair": [point.name for point in self._with(Balance.BALANCED)],
            "baseline": self._baseline.row(),
            "rows": rows,
        }

    def _balance(self, point: Comparison) -> Balance:
        return point.ruling(self._tolerance).balance

    def _with(self, balance: Balance) -> list[Comparison]:
        return [point for point in self._points.values() if self._balance(point) == balance]

    def sentence(self) -> str:
        playable = [point for point in self._points.values() if self._balance(point) != Balance.STALLS]
        if not playable:
            return "The game stalls at every point of the sweep."
        fair, unsure = self._with(Balance.BALANCED), self._with(Balance.UNDECIDED)
        best = min(fair or unsure or playable, key=lambda point: abs(point.row()["win_rate"] - 0.5))
        rate = f"{self._setup.titles[0]} wins {rate_of(best.share)} ({interval_of(best.share)})"
        nearest = f"Nearest to even is {best.name}, where {rate}."
        if len(fair) == 1:
            return f"The game is fair at {best.name}: {rate}."
        if fair:
            return f"The game is fair at {self._fair_words()}. {nearest}"
        if unsure:
            return f"No point is shown to be fair, but {counted(len(unsure), 'point')} may be. {nearest}"
        return f"The game is fair at no point of the sweep{self._jump()}. {nearest}"

    def _fair_words(self) -> str:
        if len(self._axes) > 1:
            return f"{len(self._with(Balance.BALANCED)):,} of {len(self._points):,} points"
        groups = groupby(self._points, lambda values: self._balance(self._points[values]) == Balance.BALANCED)
        spans = []
        for run in ([value for (value,) in group] for is_fair, group in groups if is_fair):
            spans += [f"{run[0]} to {run[-1]}"] if len(run) > 2 and self._numbers() else run
        return f"{self._axes[0].key}={some_of(spans)}"

    def _jump(self) -> str:
        for before, after in pairwise(self._points.values() if len(self._axes) == 1 and self._numbers() else ()):
            if {before.ruling(self._tolerance).favoured, after.ruling(self._tolerance).favoured} == {0, 1}:
                return f": the lead changes sides between {before.name} and {after.name}"
        return ""

    def _numbers(self) -> list[float]:
        """The first axis, if its values are numbers that rise."""
        values: list[Any] = [self._axes[0].kind.read(value) for value in self._axes[0].values()]
        return values if not any(isinstance(value, str) for value in values) and values == sorted(values) else []

    def headline(self) -> Headline:
        return Headline.of(self.sentence(), self._baseline.row())

    def document(self) -> Document:
        blocks: list[Block] = [Lead(self.sentence())]
        blocks += stalling_warning([point.name.replace(", ", " with ") for point in self._with(Balance.STALLS)])
        share = self._baseline.share
        blocks.append(as_it_stands(self._setup, share) if share else Paragraph("As it stands, no game is decided."))
        blocks += [self._line()] if len(self._axes) == 1 else self._grids()
        games = f"Each point plays the same {counted(self._baseline.row()['games'], 'game')}."
        band = f"Fair is {fair_band(self._tolerance)}."
        method = f"{games} {band} It is 95% sure that none of the verdicts is wrong."
        return [*blocks, basis_table(self._setup, ("Method", method))]

    def _line(self) -> Table:
        rows = [
            (
                value,
                rate_of(point.share),
                interval_of(point.share),
                change_cell(point.difference),
                *(f"{point.row()[name]:,}" for name in ("draws", "timeouts")),
                ruling_cell(self._setup, point.ruling(self._tolerance)),
            )
            for (value,), point in self._points.items()
        ]
        title = (
            f"The win rate of {self._setup.titles[0]} by {self._axes[0].label}. Changes are in points, "
            "and * marks a clear one"
        )
        return Table(title, ("Value", "Win rate", "Interval", "Change", "Draws", "Timeouts", "Verdict"), rows, range(6))

    def _grids(self) -> list[Table]:
        (down, across), tables = self._axes, list[Table]()
        title = f"The win rate of {self._setup.titles[0]}, with {across.label} across. {MARKS_KEY}"
        for start in range(0, len(across.values()), _COLUMNS_A_TABLE):
            columns = across.values()[start : start + _COLUMNS_A_TABLE]
            rows = [(row, *(self._cell(self._points[row, column]) for column in columns)) for row in down.values()]
            headers = (down.label, *(f"{column}  " for column in columns))
            tables.append(Table("" if tables else title, headers, rows, range(len(headers))))
        return tables

    def _cell(self, point: Comparison) -> str:
        return marked_rate(point.share, self._balance(point))

    def _chart(self, kind: str) -> charts.Chart:
        first, title = self._axes[0], self._setup.titles[0]
        marks = [
            charts.rate_mark(point.name, point.share, 0, balance == Balance.STALLS, ringed=balance == Balance.BALANCED)
            for point in self._points.values()
            for balance in [self._balance(point)]
        ]
        if len(self._axes) > 1:
            columns = self._axes[1].values()
            cells = [marks[start : start + len(columns)] for start in range(0, len(marks), len(columns))]
            labels = (self._axes[1].label, first.label, f"the win rate of {title}")
            return charts.Grid(self.sentence(), *labels, columns, first.values(), cells)
        if numbers := self._numbers():
            return charts.Curve(
                self.sentence(),
                first.label,
                f"Win rate of {title}",
                numbers,
                marks,
                self._tolerance,
                "Shown to be fair",
            )
        return charts.Rates(self.sentence(), f"Win rate of {title}", marks, self._tolerance)
