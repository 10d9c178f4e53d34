"""The report offers the smallest patch, where the game has cards to change."""

from collections.abc import Iterator

from analysis.reports.parts import WHAT_TO_CHANGE, ReportPart, ReportSize
from analysis.studies.fixes.rebalance.plan import LEAST_BUDGET

_CORE_SECONDS = 110
_ROWS, _BUDGET_ROWS = 60, 40


def parts(size: ReportSize) -> Iterator[ReportPart]:
    if size.setup.lineups:
        part = size.part(WHAT_TO_CHANGE, "The smallest patch", _CORE_SECONDS, _ROWS)
        yield part.with_options(budget=max(LEAST_BUDGET, _BUDGET_ROWS * part.options["games"]), **size.tolerance)
