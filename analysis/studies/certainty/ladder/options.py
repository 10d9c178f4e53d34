from typing import Annotated, Any

from analysis.files.policies import SIMULATIONS
from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import NOT_GIVEN, Form, Option
from analysis.specs.options import MOST_GAMES, BulkOptions, PolicySources, games_option
from simcore.errors import InputError


def _read_depths(given: Any) -> tuple[int, ...]:
    if not (depths := sorted({SIMULATIONS.number(each) for each in kinds.comma_separated(given)})):
        raise InputError("give the simulations of each search, as in 30,200")
    return tuple(depths)


class Options(BulkOptions):
    """Plays random, the styles, default, a search at each of `depths`, expert and any `policy`, all against all.

    A cell has `games` games, or with a search in it at most `search_games`. The result's `frame` has a row a cell.
    Each side is also trained against the expert for `train_games` games, to see how far the verdict could still move.
    """

    depths: Annotated[
        tuple[int, ...],
        Option("The simulations of each search.", "N,N", "str | Iterable[int]", _read_depths, Form.TEXTS, "30,200"),
    ] = (30, 200)
    games: Annotated[int, games_option("The games for each pair of policies.", "1e4")] = 10_000
    search_games: Annotated[int | None, games_option("The most games for a pair with a search in it.", "200")] = None
    train_games: Annotated[
        int | None,
        kinds.whole("The games that each side trains against the expert, or 0.", 0, MOST_GAMES, "3 times --games"),
    ] = None
    policy: Annotated[PolicySources, kinds.policies("One more policy to rank. May repeat.")] = NOT_GIVEN
    plot: Annotated[str | None, kinds.plot("levels or pairs")] = None
