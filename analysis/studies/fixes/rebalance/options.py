from pathlib import Path
from typing import Annotated

from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import NOT_GIVEN
from analysis.specs.options import BY_SPEED, TOLERANCE, BulkOptions, Tolerance, games_option


class Options(BulkOptions):
    """Spends up to `budget` games looking for small changes to the cards that make the match fair.

    `lock` names what to leave alone: "life", "Tahu", "toa" or "Tahu.life". Each patch is confirmed on `games` fresh
    games. The result's `frame` has a row a patch, after one for the cards as they stand. `tables` has their cards.
    """

    lock: Annotated[
        tuple[str, ...],
        kinds.texts("Leave alone a field, card or class: life, Tahu, toa, Tahu.life. May repeat.", "WHAT"),
    ] = NOT_GIVEN
    tolerance: Tolerance = TOLERANCE
    budget: Annotated[int | None, games_option("The most games to spend on the search.", "60 times --games")] = None
    games: Annotated[int | None, games_option("The fresh games that confirm each patch.", BY_SPEED)] = None
    out: Annotated[
        Path | None, kinds.path("Write card tables (fix.csv, fix-2.csv and fix-3.csv; or .xlsx), or a plot.")
    ] = None
