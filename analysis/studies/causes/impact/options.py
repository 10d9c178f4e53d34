from typing import Annotated

from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import NOT_GIVEN
from analysis.specs.options import BulkOptions, GamesARow, ListSources


class Options(BulkOptions):
    """Takes each card, each effect and each mechanic away from its side in turn, and plays the same games again.

    A card gives way to `stand_in` where that is legal, and otherwise to an ordinary card. The result's `frame` has
    the cards and then the mechanics, each in order of their worth to their side.
    """

    lists: Annotated[
        ListSources, kinds.lists("Two files, or names of shipped lists. One alone meets all the shipped ones.")
    ] = NOT_GIVEN
    stand_in: Annotated[
        tuple[str, ...],
        kinds.texts("What takes a card's place, wherever that is legal. May repeat.", "CARD", "an ordinary card"),
    ] = NOT_GIVEN
    games: GamesARow = None
    plot: Annotated[str | None, kinds.plot("worths or lengths")] = None
