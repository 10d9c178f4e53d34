from typing import Annotated, Any

from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import Form, Option
from analysis.specs.options import FieldOptions, GamesARow

_MOST_SAMPLES = 2000


def _read_mixes(given: Any) -> tuple[str, ...]:
    return tuple(dict.fromkeys(" ".join(str(each).split()) for each in kinds.listed(given)))


class Options(FieldOptions):
    """The win rate of each `mix` of the kind `by`, over `samples` random lists like the first, against the others.

    The result's `frame` has a row a mix. `games` is for each mix.
    """

    by: Annotated[
        str | None,
        kinds.text(
            "Bakugan: flips, curve, types, factions. Bionicle: classes, size, masks, formation. "
            "Your own game: a column of words, one of its words, or a card.",
            "KIND",
            "the first",
        ),
    ] = None
    mix: Annotated[
        tuple[str, ...],
        Option(
            "A mix to try, written as in the table. May repeat.",
            "MIX",
            "int | str, or several",
            _read_mixes,
            Form.TEXTS,
        ),
    ] = ()
    samples: Annotated[int | None, kinds.whole("The random lists for each mix.", 2, _MOST_SAMPLES, "up to 300")] = None
    games: GamesARow = None
