from collections.abc import Iterable
from typing import Annotated, Any, Self

from pydantic import model_validator

from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import Form, Option
from analysis.specs.options import MOST_GAMES, MatchOptions
from simcore.errors import InputError

_MOST_GAMES_TOLD = 20_000
"""Their events are all held in memory."""


def _read_numbers(given: Any) -> tuple[int, ...] | None:
    if given is None:
        return None
    numbers = dict[int, None]()
    for each in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        numbers[kinds.read_whole(0, MOST_GAMES, each)] = None
        if len(numbers) > _MOST_GAMES_TOLD:
            raise InputError(f"at most {_MOST_GAMES_TOLD:,} games at a time")
    return tuple(numbers)


class Options(MatchOptions):
    """The events of the games numbered in `index`, or else of the first `games` (100), as in the rows of `play`.

    The result's `frame` has a row an event, with its game's number and winner.
    """

    index: Annotated[
        tuple[int, ...] | None,
        Option(
            "A game's number, as in the rows of play. May repeat.",
            "I",
            "int | Iterable[int]",
            _read_numbers,
            Form.TEXTS,
        ),
    ] = None
    games: Annotated[int | None, kinds.whole("Or else the first N games.", 1, _MOST_GAMES_TOLD, "100")] = None

    @model_validator(mode="after")
    def _games_are_chosen_one_way(self) -> Self:
        if self.index is not None and self.games is not None:
            raise InputError("give --index or --games, not both")
        return self
