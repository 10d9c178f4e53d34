from collections.abc import Mapping
from typing import Annotated, Any

from analysis.specs import option_kinds as kinds
from analysis.specs.options import (
    BulkOptions,
    GamesARow,
)
from simcore.errors import InputError


def _read_variants(given: Any) -> tuple[tuple[str, str], ...]:
    named = given.items() if isinstance(given, Mapping) else ((each, each) for each in kinds.listed(given))
    if not (variants := tuple((str(name), str(changes)) for name, changes in named)):
        raise InputError("give at least one, such as --variant turn_limit=50")
    return variants


class Options(BulkOptions):
    """Plays each `variant` on the same games as the baseline, which the other options describe.

    A variant is one or more changes, such as "Tahu.life=9, victory=leaders". A dict gives variants names.
    The result's `frame` has a row for each, the baseline first.
    """

    variant: Annotated[
        tuple[tuple[str, str], ...],
        kinds.assignments(
            "Tahu.life=9, a rule, list=FILE, SIDE.policy=NAME or cards=FILE, joined by commas. May repeat.",
            "CHANGES",
            _read_variants,
        ),
    ] = ()
    games: GamesARow = None
