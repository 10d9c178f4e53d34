"""The verdict on the two lists. It opens the report of a game that has none."""

from collections.abc import Iterator

from analysis.reports.parts import FEWEST_GAMES, VERDICT, ReportPart, ReportSize

_CORE_SECONDS = 150
"""It stops long before, unless its players search."""
_MOST_GAMES = 10**7


def parts(size: ReportSize) -> Iterator[ReportPart]:
    games = min(size.most_games, _MOST_GAMES, max(FEWEST_GAMES, size.affordable(_CORE_SECONDS, rows=1)))
    yield ReportPart(VERDICT, "Who wins", {"games": games, **size.tolerance})
