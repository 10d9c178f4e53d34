from typing import Annotated, Any, Self

from pydantic import model_validator

from analysis.specs.option_kinds import NOT_GIVEN
from analysis.specs.options import TOLERANCE, Tolerance, WholeGameOptions, minutes_option, tables_option
from simcore.errors import InputError

USUAL_MINUTES = 6


class Options(WholeGameOptions):
    """Compares the version that `cards` and `set` give with the one in `since`, or else with the shipped table.

    It measures the change for casual lists and shares that out among the cards that differ, and it finds the best
    lists in each version. The result's `frame` has a row for each card that differs.
    """

    usual_minutes = USUAL_MINUTES

    since: Annotated[tuple[Any, ...], tables_option("The card table of the old version.", "the shipped one")] = (
        NOT_GIVEN
    )
    minutes: Annotated[float | None, minutes_option(USUAL_MINUTES)] = None
    tolerance: Tolerance = TOLERANCE

    @model_validator(mode="after")
    def _has_two_versions(self) -> Self:
        if not (self.cards or self.set or self.since):
            raise InputError("give the new version with --cards or --set")
        return self
