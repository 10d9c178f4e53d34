from typing import Annotated

from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import NOT_GIVEN
from analysis.specs.options import BulkOptions, GamesARow, ListSources


class Options(BulkOptions):
    """Plays any number of lists, or else the shipped ones, all against all, and solves the table.

    The result's `frame` has a row for each pair. `games` is for each pair.
    """

    lists: Annotated[
        ListSources, kinds.lists("Any number. One alone meets the shipped ones, and without any those play each other.")
    ] = NOT_GIVEN
    games: GamesARow = None
