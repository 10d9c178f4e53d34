"""The application that commands join, and how each passes its options to the function of the same name."""

import inspect
import json
import sys
from collections.abc import Callable, Collection
from typing import Any

import typer

import analysis
from analysis.cli.options import SHARED, Json, Unused

ANSWER_IS_NO = 1

app = typer.Typer(
    help="Ask whether a tabletop game is fair. Start with: evenmatch verdict bionicle",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def command(without: Collection[str] = (), plays_many: bool = True) -> Callable[[Callable[..., None]], None]:
    """Makes a command whose `**shared` stands for the shared options, but for those that it spells out itself.

    One that plays few games or none still takes --threads and --scheduler, for the sake of scripts.
    """

    def join(function: Callable[..., None]) -> None:
        *own, _ = inspect.signature(function).parameters.values()
        kinds = SHARED | ({} if plays_many else dict.fromkeys(("threads", "scheduler"), Unused))
        added = [
            inspect.Parameter(
                name, inspect.Parameter.KEYWORD_ONLY, default=False if kind is Json else None, annotation=kind
            )
            for name, kind in kinds.items()
            if name not in (*without, *(each.name for each in own))
        ]
        function.__annotations__ = {each.name: each.annotation for each in (*own, *added)}
        vars(function)["__signature__"] = inspect.Signature([*own, *added])
        app.command()(function)

    return join


def run(study: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """Calls the study with the options that were given, shows its result, and returns its JSON."""
    function, arguments = getattr(analysis, study), arguments | arguments["shared"]
    taken = inspect.signature(function).parameters
    given = {name: value for name, value in arguments.items() if value is not None and name in taken}
    result = function(**given)
    show(result, arguments["as_json"])
    if "out" in given:
        sys.stdout.flush()
        written = ", ".join(map(str, getattr(result, "files", [given["out"]])))
        print(f"Wrote {written}" if written else f"There is nothing to write to {given['out']}", file=sys.stderr)
    answer: dict[str, Any] = result.to_dict()
    return answer


def show(result: Any, as_json: bool) -> None:
    if as_json:
        print(json.dumps(result.to_dict(), allow_nan=False))
    else:
        from analysis.display import terminal

        terminal.show(result.document())
