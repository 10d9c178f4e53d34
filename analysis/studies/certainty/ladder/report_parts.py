"""The report tries its verdict with weaker and stronger players."""

from collections.abc import Iterator

from analysis.experiments.stronger import SIMULATIONS_TO_CHECK
from analysis.reports.parts import FEWEST_GAMES, HOW_SURE, ReportPart, ReportSize
from simcore.contract.kernel import effort_of
from simcore.players.player import Player

_CORE_SECONDS = 50
_PLAIN_ROWS, _SEARCH_ROWS = 200, 4


def parts(size: ReportSize) -> Iterator[ReportPart]:
    """A game with a search counts against `most_games` as the plain games that it costs."""
    effort = effort_of([Player("search", simulations=SIMULATIONS_TO_CHECK)] * 2)
    searches = size.affordable(_CORE_SECONDS, _SEARCH_ROWS, max(effort, size.setup.effort))
    searches = min(searches, int(size.most_games / effort))
    games = min(size.most_games, size.affordable(_CORE_SECONDS, _PLAIN_ROWS, effort=1))
    options = {"games": games, "search_games": searches, "depths": str(SIMULATIONS_TO_CHECK)}
    yield ReportPart(HOW_SURE, "With other players", options, _PLAIN_ROWS, is_affordable=searches >= FEWEST_GAMES)
