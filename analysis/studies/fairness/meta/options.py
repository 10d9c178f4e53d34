from pathlib import Path
from typing import Annotated

from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import NOT_GIVEN
from analysis.specs.options import TOLERANCE, ListSources, Tolerance, WholeGameOptions, minutes_option

USUAL_MINUTES = 9


class Options(WholeGameOptions):
    """Judges the game for casual players, whose lists are random, and for those who bring the best lists there are.

    The best lists come from a search in which each side answers the other in turn. The result's `frame` has a row
    for each kind of player, and `archetypes` has one for each group of like lists. A folder as `out` gets the lists.
    """

    usual_minutes = USUAL_MINUTES

    lists: Annotated[ListSources, kinds.lists("Any that the search should know of, besides the shipped ones.")] = (
        NOT_GIVEN
    )
    minutes: Annotated[float | None, minutes_option(USUAL_MINUTES)] = None
    from_scratch: Annotated[bool, kinds.switch("Do not start from the best lists that come with the game.")] = False
    tolerance: Tolerance = TOLERANCE
    plot: Annotated[str | None, kinds.plot("win-rates, archetypes or matchups")] = None
    out: Annotated[Path | None, kinds.path("Write the best lists to a folder, or a table, a plot or .json.")] = None
