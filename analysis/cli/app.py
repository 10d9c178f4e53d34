"""The `evenmatch` command, with a subcommand for each study of the registry, grouped by question."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any

import typer
from typer.core import TyperGroup

from analysis.studies.registry import STUDIES

_TYPER_SETTINGS: dict[str, Any] = {"add_completion": False, "pretty_exceptions_enable": False, "rich_markup_mode": None}


@dataclass(frozen=True)
class _Listing:
    name: str
    group: str
    question: str


_APP = _Listing(
    "app",
    "Would you rather click than type?",
    "Opens an app in your browser, to change cards, build lists, ask questions and play.",
)
_NEW = _Listing(
    "new", "Do you have a game of your own?", "Writes a folder with a small card game, to change from there."
)
_BATCH = _Listing(
    "run",
    "How do I run many studies?",
    "A batch of studies, into a folder. Run it again to resume. If a study fails, it exits with 1.",
)


def _listings() -> Iterator[_Listing]:
    yield from (_Listing(study.command, study.group, study.question) for study in STUDIES.values())
    yield from (_NEW, _BATCH, _APP)


def _command(name: str) -> Any:
    from analysis.cli import actions
    from analysis.cli.flags import with_flags

    callback: Callable[..., None]
    if name == "run":
        from analysis.batch.options import BatchOptions

        callback, question = with_flags(actions.run_the_batch, BatchOptions), _BATCH.question
    elif name == "app":
        from analysis.web.options import AppOptions

        callback, question = with_flags(actions.run_the_app, AppOptions), _APP.question
    elif name == "new":
        from analysis.cli.new_game import NewOptions

        callback, question = with_flags(actions.run_new, NewOptions), _NEW.question
    else:
        study = next(each for each in STUDIES.values() if each.command == name)
        callback = with_flags(partial(actions.run_the_study, study), study.options, study.options.unused_flags)
        question = study.question
    alone = typer.Typer(**_TYPER_SETTINGS)
    alone.command(name, help=question)(callback)
    return typer.main.get_command(alone)


class _Commands(TyperGroup):
    """Builds only the command that is asked for."""

    def list_commands(self, ctx: Any) -> list[str]:
        return [each.name for each in _listings()]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        names = self.list_commands(ctx)
        # For a name that is unknown, Typer suggests the nearest among those that are built.
        self.commands = {name: _command(name) for name in ([cmd_name] if cmd_name in names else names)}
        return self.commands.get(cmd_name)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.list_commands(ctx)))
        for group, listings in groupby(_listings(), lambda each: each.group):
            formatter.write_paragraph()
            formatter.write_text(group)
            with formatter.indentation():
                formatter.write_dl([(each.name.ljust(width), each.question) for each in listings])


app = typer.Typer(
    cls=_Commands, no_args_is_help=True, context_settings={"help_option_names": ["-h", "--help"]}, **_TYPER_SETTINGS
)


@app.callback()
def _evenmatch() -> None:
    """Ask whether a tabletop game is fair. Start with: evenmatch verdict bionicle"""
