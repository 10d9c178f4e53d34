"""The worth of the cards and mechanics tells why a side wins."""

from collections.abc import Iterator

from analysis.reports.parts import WHY, ReportPart, ReportSize
from analysis.studies.causes.impact.handicaps import Matches, handicaps_of

_CORE_SECONDS = 95


def parts(size: ReportSize) -> Iterator[ReportPart]:
    yield size.part(WHY, "Cards and mechanics", _CORE_SECONDS, rows=2 + len(handicaps_of(Matches([size.setup]), [])))
