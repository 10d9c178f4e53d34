from typing import Annotated

from analysis.files.assignments import as_ranges
from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import NOT_GIVEN
from analysis.specs.options import TOLERANCE, BulkOptions, GamesARow, Tolerance


class Options(BulkOptions):
    """Plays each value of `vary`, such as "Tahu.life=4..12", on the same games. Two of them make a grid.

    A grid that would take over `max_minutes` is refused. The result's `frame` has a row a point, with its verdict.
    """

    vary: Annotated[
        tuple[str, ...],
        kinds.assignments(
            "Tahu.life=4..12, turn_limit=20..100:20 or reach=cross,front. Twice gives a grid.", "KEY=VALUES", as_ranges
        ),
    ] = NOT_GIVEN
    tolerance: Tolerance = TOLERANCE
    max_minutes: Annotated[int, kinds.whole("A sweep that would take longer is refused.", 1, 10**9)] = 60
    games: GamesARow = None
