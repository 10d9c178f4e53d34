from typing import Annotated

from analysis.specs import option_kinds as kinds
from analysis.specs.options import MOST_GAMES, MatchOptions


class Options(MatchOptions):
    """Plays game number `index` with its log on. With the same options, it is the game in that row of `play`.

    The result's `frame` has a row an event. A game that cannot go on is told as far as it went, with its `error`.
    """

    # With --games taken too, a play command needs no other edit to become a replay.
    unused_flags = (*MatchOptions.unused_flags, "games")

    index: Annotated[int, kinds.whole("The game's number, as in the rows of play.", 0, MOST_GAMES, "0", "I")] = 0
