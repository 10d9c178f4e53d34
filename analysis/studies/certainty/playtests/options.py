from pathlib import Path
from typing import Annotated

from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import NOT_GIVEN, OfferedIn, Option
from analysis.specs.options import BY_SPEED, BulkOptions, ListSources, PolicySources, games_option


class Options(BulkOptions):
    """Plays the matches of a `log` of real games, and tests whether its results and lengths could have come from them.

    It does the same under each other reading of the rules, and with weaker bots. The result's `frame` has a row for
    each pair of lists, and `models` has one for each reading and bot, the likeliest first.
    """

    lists: Annotated[ListSources, Option("The log names them.", read=kinds.listed, offered_in=OfferedIn(0))] = NOT_GIVEN
    log: Annotated[
        Path, Option("A spreadsheet with a row for each game.", "LOG", "str | Path", kinds.read_path, is_argument=True)
    ]
    games: Annotated[int | None, games_option("The games to simulate for each pair of lists.", BY_SPEED)] = None
    policy: Annotated[
        PolicySources, kinds.policies("The bot that stands for the players.", "expert, or else default")
    ] = NOT_GIVEN
