from pathlib import Path
from typing import Annotated

from analysis.reports.parts import USUAL_MINUTES
from analysis.specs import option_kinds as kinds
from analysis.specs.options import BY_SPEED, TOLERANCE, BulkOptions, Tolerance, games_option, minutes_option


class Options(BulkOptions):
    """Runs the main studies, sized to take about `minutes` on two cores, and with at most `games` for a row.

    In a game with lists it opens with the whole game's verdict and the cards' ratings, which take most of the time.
    An .html as `out` gets the page. The result's `frame` has a row a study, with its finding and its command.
    """

    usual_out = "report.html"

    tolerance: Tolerance = TOLERANCE
    minutes: Annotated[float, minutes_option(USUAL_MINUTES)] = USUAL_MINUTES
    games: Annotated[int | None, games_option("The most games for a row of any study.", BY_SPEED)] = None
    out: Annotated[Path | None, kinds.path("The page (.html).", usual="report.html, or the next free name")] = None
