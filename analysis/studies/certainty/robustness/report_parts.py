"""The report tries its verdict under other readings and card values."""

from collections.abc import Iterator

from analysis.reports.parts import HOW_SURE, ReportPart, ReportSize
from analysis.studies.certainty.robustness.unknowns import unknowns_of

_CORE_SECONDS = 70
_WORLDS = 200


def parts(size: ReportSize) -> Iterator[ReportPart]:
    worlds = min(_WORLDS, size.most_games)
    varied = unknowns_of(size.setup, [], with_supplied=False).varied
    rows = 2 + worlds + sum(len(each.tried) for each in varied)
    others = "and card values" if any(each.kind != "rule" for each in varied) else "of the rules"
    part = size.part(HOW_SURE, f"Under other readings {others}", _CORE_SECONDS, rows)
    yield part.with_options(worlds=worlds, **size.tolerance)
