"""The whole game's verdict opens the report, in a game that has lists."""

from collections.abc import Iterator

from analysis.reports.parts import WHOLE_GAME, ReportPart, ReportSize

_SHARE = 0.75


def parts(size: ReportSize) -> Iterator[ReportPart]:
    if size.setup.game.default_lists:
        yield size.whole_game_part(WHOLE_GAME, "Who is favoured", _SHARE, ("win-rates",))
