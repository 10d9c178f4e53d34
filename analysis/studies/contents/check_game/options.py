from typing import Annotated

from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import NOT_GIVEN
from analysis.specs.options import MOST_GAMES, MatchOptions, PolicySources

_MOST_GAMES_CHECKED = 100_000


class Options(MatchOptions):
    """Plays `games` games with each `policy`, or else with random, default and the styles, and tests their positions.

    With `debug` it compiles none of your code and only plays, with default unless a `policy` is given.
    What breaks the contract is reported in the result. A game that does not compile raises an InputError.
    """

    games: Annotated[int, kinds.whole("The games for each policy.", 1, _MOST_GAMES_CHECKED)] = 30
    policy: Annotated[PolicySources, kinds.policies("One to play with. May repeat.", "all but the searches")] = (
        NOT_GIVEN
    )
    debug: Annotated[
        bool, kinds.switch("Only play, with your methods as plain Python, so that print and a debugger work.")
    ] = False
    index: Annotated[int, kinds.whole("With --debug: the number of the first game.", 0, MOST_GAMES)] = 0
