from typing import Annotated, Self

from pydantic import model_validator

from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import OfferedIn
from analysis.specs.options import BY_SPEED, TOLERANCE, BulkOptions, Tolerance, games_option
from simcore.errors import InputError


class Options(BulkOptions):
    """Plays until the win rate is known to within `precision`, or for `games` at most, and judges it.

    A side is overpowered if its whole interval lies outside 0.5 ± `tolerance`. The result's `frame` has a row for
    each victory reading, the one in force first. With no `policy`, experts play the same match too, if the game has
    them.

    With `best_lists`, it first spends `budget` games on finding the lists that players would come to, and judges those.
    """

    tolerance: Tolerance = TOLERANCE
    confidence: Annotated[float, kinds.fraction("How sure the intervals are.", 1)] = 0.95
    precision: Annotated[float, kinds.fraction("Stop once the win rate is known this closely.", 0.5)] = 0.005
    games: Annotated[int, games_option("The most games to play for one reading.", "1e7")] = 10_000_000
    best_lists: Annotated[
        bool, kinds.switch("Judge the lists that players would come to. It takes about five minutes.")
    ] = False
    budget: Annotated[int | None, games_option("With --best-lists: the games to spend on finding them.", BY_SPEED)] = (
        None
    )
    check: Annotated[
        bool, kinds.switch("Exit with 1 unless the game is balanced.", OfferedIn.COMMAND | OfferedIn.STUDY_FILE)
    ] = False
    plot: Annotated[str | None, kinds.plot("win-rates, lengths or deaths")] = None

    @model_validator(mode="after")
    def _budget_has_a_use(self) -> Self:
        if self.budget is not None and not self.best_lists:
            raise InputError("--budget is for --best-lists")
        return self
