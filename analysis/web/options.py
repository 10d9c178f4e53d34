"""The options of `evenmatch app`."""

from pathlib import Path
from typing import Annotated

from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import NOT_GIVEN, Form, Option
from analysis.specs.options import BaseOptions

_HIGHEST_PORT = 65535


class AppOptions(BaseOptions):
    games: Annotated[
        tuple[str, ...],
        Option(
            "Games of your own to add, each as FILE.py:NAME.",
            "GAME",
            read=kinds.listed,
            form=Form.TEXTS,
            is_argument=True,
        ),
    ] = NOT_GIVEN
    folder: Annotated[Path, kinds.path("Where your cards, lists, results and playtests are kept.")] = Path(
        "evenmatch-work"
    )
    port: Annotated[int, kinds.whole("The port to listen on.", 0, _HIGHEST_PORT, "any that is free")] = 0
    no_browser: Annotated[bool, kinds.switch("Only print the address.")] = False
