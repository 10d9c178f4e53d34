"""The report rates every card, in a game that has lists."""

from collections.abc import Iterator

from analysis.reports.parts import CARDS, ReportPart, ReportSize
from analysis.studies.causes.ratings.finding import plots_for

_SHARE = 0.25


def parts(size: ReportSize) -> Iterator[ReportPart]:
    if size.setup.game.default_lists:
        yield size.whole_game_part(CARDS, "Ratings", _SHARE, plots_for(size.setup.game)[:2])
