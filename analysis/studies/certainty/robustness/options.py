from typing import Annotated

from analysis.files.assignments import as_ranges
from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import NOT_GIVEN
from analysis.specs.options import BY_SPEED, TOLERANCE, BulkOptions, Tolerance, games_option

_MOST_WORLDS = 100_000


class Options(BulkOptions):
    """Judges the match in `worlds` draws of all that is unknown about it, and then changes each unknown alone.

    What you gave in `rule`, `cards` or `set` is left alone, unless `supplied` is true or `vary` gives it a range.
    The result's `frame` has a row an unknown, in order of how far it moves the win rate. `worlds` has a row a world.
    """

    worlds: Annotated[
        int, kinds.whole("How many times to draw all the unknowns, and judge the match.", 1, _MOST_WORLDS)
    ] = 400
    vary: Annotated[
        tuple[str, ...],
        kinds.assignments(
            "Your own range for an unknown, such as Tahu.life=6..10. May repeat.", "KEY=VALUES", as_ranges
        ),
    ] = NOT_GIVEN
    supplied: Annotated[bool, kinds.switch("Also vary what you gave in --rule, --cards and --set.")] = False
    tolerance: Tolerance = TOLERANCE
    games: Annotated[
        int | None,
        games_option(
            "The games for each row and each world. Without it, each stops when it has told enough.", BY_SPEED
        ),
    ] = None
