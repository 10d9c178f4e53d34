from pathlib import Path
from typing import Annotated, Self

from pydantic import model_validator

from analysis.specs import option_kinds as kinds
from analysis.specs.options import FieldOptions, GamesARow
from simcore.errors import InputError


class Options(FieldOptions):
    """Forces each energy choice in turn on the first list, against the others, and combines the best into a plan.

    A .toml as `out` gets the plan, as a policy file. With `hand` and `energy` it ranks the choices in that position.
    The result's `frame` has a row a choice.
    """

    hand: Annotated[tuple[str, ...], kinds.texts("For one position: the hand, joined by commas.", "CARDS")] = ()
    energy: Annotated[int | None, kinds.whole("For one position: the Energy cards so far.", 0, 10**9)] = None
    games: GamesARow = None
    out: Annotated[Path | None, kinds.path("Write the plan (.toml), a table or a plot.")] = None
    plot: Annotated[str | None, kinds.plot("curve, choices, cards or turns")] = None

    @model_validator(mode="after")
    def _position_is_whole(self) -> Self:
        if bool(self.hand) != (self.energy is not None):
            raise InputError(
                "give --hand and --energy together: the cards in hand, and the Energy cards before the choice"
            )
        return self
