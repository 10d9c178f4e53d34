from pathlib import Path
from typing import Annotated, Self

from pydantic import model_validator

from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import NOT_GIVEN
from analysis.specs.options import BY_SPEED, TOLERANCE, BulkOptions, Tolerance, check_one_size, games_option


class Options(BulkOptions):
    """Spends up to `budget` games looking for small changes to the cards that make the match fair.

    `lock` names what to leave alone: "life", "Tahu", "toa" or "Tahu.life". Each patch is confirmed on `games` fresh
    games. The result's `frame` has a row a patch, after one for the cards as they stand. `tables` has their cards.

    With `rules`, a patch may change a rule option too. With `best_lists`, it looks for one patch that makes the whole
    game fair after both sides have rebuilt their lists around it. Experts then play, if the game has them.
    """

    lock: Annotated[
        tuple[str, ...],
        kinds.texts("Leave alone a field, card or class: life, Tahu, toa, Tahu.life. May repeat.", "WHAT"),
    ] = NOT_GIVEN
    best_lists: Annotated[
        bool, kinds.switch("Balance the whole game, with the best lists. It takes up to 24 minutes.")
    ] = False
    rules: Annotated[bool, kinds.switch("Let a patch change a rule option too.")] = False
    tolerance: Tolerance = TOLERANCE
    minutes: Annotated[float | None, kinds.minutes("About how long it may take on two cores.", "by --budget")] = None
    budget: Annotated[int | None, games_option("The most games to spend on the search.", "60 times --games")] = None
    games: Annotated[int | None, games_option("The fresh games that confirm each patch.", BY_SPEED)] = None
    out: Annotated[
        Path | None, kinds.path("Write card tables (fix.csv, fix-2.csv and fix-3.csv; or .xlsx), or a plot.")
    ] = None

    @model_validator(mode="after")
    def _has_one_size(self) -> Self:
        check_one_size(self.minutes, self.budget)
        return self
