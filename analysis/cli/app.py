"""The application that commands join, and how each passes its options to the function of the same name."""

import json
import sys
from typing import Any

import typer

import analysis

ANSWER_IS_NO = 1
_NOT_FOR_THE_STUDY = ("as_json", "check")

app = typer.Typer(
    help="Ask whether a tabletop game is fair. Start with: evenmatch verdict bionicle",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def run(study: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """Calls the study with the options that were given, shows its result, and returns its JSON."""
    given = {name: value for name, value in arguments.items() if value is not None and name not in _NOT_FOR_THE_STUDY}
    result = getattr(analysis, study)(**given)
    answer: dict[str, Any] = result.to_dict()
    if arguments["as_json"]:
        print(json.dumps(answer, allow_nan=False))
    else:
        from analysis.display.terminal import show

        show(result.document())
    if "out" in given:
        sys.stdout.flush()
        written = ", ".join(map(str, getattr(result, "files", [given["out"]])))
        print(f"Wrote {written}" if written else f"There is nothing to write to {given['out']}", file=sys.stderr)
    return answer
