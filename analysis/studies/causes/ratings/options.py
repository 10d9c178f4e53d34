from typing import Annotated

from analysis.specs import option_kinds as kinds
from analysis.specs.options import TOLERANCE, WholeGameOptions, minutes_option

USUAL_MINUTES = 4


class Options(WholeGameOptions):
    """Plays thousands of random lists and good ones, and works out what each card adds to its side's score.

    The extremes are confirmed by swapping them for ordinary cards in fresh lists. The result's `frame` has a row a
    card, the best first.
    """

    usual_minutes = USUAL_MINUTES

    minutes: Annotated[float | None, minutes_option(USUAL_MINUTES)] = None
    tolerance: Annotated[
        float, kinds.fraction("How much more than a typical card of its class a full set may add.", 0.5)
    ] = TOLERANCE
    plot: Annotated[str | None, kinds.plot("extremes, costs or classes")] = None
