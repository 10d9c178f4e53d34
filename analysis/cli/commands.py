"""The commands. Each passes its options to the function of the same name in `analysis`."""

import json
import sys
from typing import Annotated, Any

import typer
from typer import Argument, Option

import analysis
from analysis.cli.options import Cards, Game, Json, Lists, Out, Policy, Rule, Seed, Set, Threads

_ANSWER_IS_NO = 1
_NOT_FOR_THE_STUDY = ("as_json", "check")

app = typer.Typer(
    help="Ask whether a tabletop game is fair. Start with: evenmatch verdict bionicle",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _run(study: str, arguments: dict[str, Any]) -> dict[str, Any]:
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
        print(f"Wrote {given['out']}", file=sys.stderr)
    return answer


@app.command()
def verdict(
    game: Game,
    lists: Lists = None,
    tolerance: Annotated[
        float | None, Option(help="How far from 0.5 a fair win rate may lie.", show_default="0.05")
    ] = None,
    confidence: Annotated[float | None, Option(help="Of the intervals.", show_default="0.95")] = None,
    precision: Annotated[
        float | None, Option(help="Stop once the win rate is known this closely.", show_default="0.005")
    ] = None,
    games: Annotated[
        str | None, Option(metavar="N", help="The most to play for one reading.", show_default="1e7")
    ] = None,
    check: Annotated[bool, Option("--check", help="Exit with 1 unless the game is balanced.")] = False,
    seed: Seed = None,
    threads: Threads = None,
    policy: Policy = None,
    rule: Rule = None,
    cards: Cards = None,
    set: Set = None,
    as_json: Json = False,
    out: Out = None,
) -> None:
    """Is a side overpowered? Plays until it can tell."""
    if _run("verdict", dict(locals()))["verdict"] != "balanced" and check:
        raise typer.Exit(_ANSWER_IS_NO)


@app.command()
def play(
    game: Game,
    lists: Lists = None,
    games: Annotated[
        str | None, Option(metavar="N", help="How many: 1000000, 1e6 or 1_000_000.", show_default="1e5")
    ] = None,
    by_card: Annotated[bool, Option("--by-card", help="Also count how often each card is drawn and played.")] = False,
    seed: Seed = None,
    threads: Threads = None,
    policy: Policy = None,
    rule: Rule = None,
    cards: Cards = None,
    set: Set = None,
    as_json: Json = False,
    out: Annotated[
        str | None,
        Option(metavar="PATH", help="Write a row a game (.parquet, .csv), a plot (.png, .svg), .json or .txt."),
    ] = None,
) -> None:
    """What happens in N games?"""
    _run("play", dict(locals()))


@app.command()
def replay(
    game: Game,
    lists: Lists = None,
    index: Annotated[
        str | None, Option(metavar="I", help="The game's number, as in the rows of play.", show_default="0")
    ] = None,
    seed: Seed = None,
    policy: Policy = None,
    rule: Rule = None,
    cards: Cards = None,
    set: Set = None,
    as_json: Json = False,
    out: Out = None,
    games: Annotated[str | None, Option(hidden=True)] = None,
    threads: Annotated[str | None, Option(hidden=True)] = None,
) -> None:
    """What happened in one game? Draws it and tells it in words."""
    # These two change no game. They are taken so that a play command needs no other edit to become a replay.
    del games, threads
    _run("replay", dict(locals()))


@app.command()
def cards(game: Game, cards: Cards = None, set: Set = None, as_json: Json = False, out: Out = None) -> None:
    """Which cards are there? --out writes a table that --cards reads."""
    _run("cards", dict(locals()))


@app.command()
def lists(
    game: Game,
    as_json: Json = False,
    out: Annotated[str | None, Option(metavar="FOLDER", help="Write each list there as NAME.txt, to edit.")] = None,
) -> None:
    """Which squads or decks are shipped?"""
    _run("lists", dict(locals()))


@app.command()
def check(
    game: Game,
    lists: Annotated[
        list[str] | None, Argument(metavar="[LIST]...", help="Any number of files or shipped names.")
    ] = None,
    rule: Rule = None,
    cards: Cards = None,
    set: Set = None,
    as_json: Json = False,
    out: Out = None,
) -> None:
    """Are these lists, and the --cards table, legal? Exits with 1 if not."""
    if not _run("check", dict(locals()))["legal"]:
        raise typer.Exit(_ANSWER_IS_NO)
