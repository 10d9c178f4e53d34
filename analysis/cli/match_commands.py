"""The commands that play one match, or look at cards and lists."""

from typing import Annotated

import typer
from typer import Argument, Option

from analysis.cli.app import ANSWER_IS_NO, app, run
from analysis.cli.options import (
    Cards,
    Game,
    Json,
    Lists,
    Out,
    Policy,
    Rule,
    Scheduler,
    Seed,
    Set,
    Threads,
    Tolerance,
    Unused,
    number,
    plot_among,
)
from simcore.errors import KernelError


@app.command()
def verdict(
    game: Game,
    lists: Lists = None,
    tolerance: Tolerance = None,
    confidence: Annotated[float | None, Option(help="Of the intervals.", show_default="0.95")] = None,
    precision: Annotated[
        float | None, Option(help="Stop once the win rate is known this closely.", show_default="0.005")
    ] = None,
    games: Annotated[
        str | None, Option(metavar="N", help="The most to play for one reading.", show_default="1e7")
    ] = None,
    best_lists: Annotated[
        bool, Option("--best-lists", help="Judge the lists that players would come to. Takes about five minutes.")
    ] = False,
    budget: Annotated[
        str | None, number("With --best-lists: games to spend on finding them.", "by the game's speed")
    ] = None,
    check: Annotated[bool, Option("--check", help="Exit with 1 unless the game is balanced.")] = False,
    seed: Seed = None,
    threads: Threads = None,
    scheduler: Scheduler = None,
    policy: Policy = None,
    rule: Rule = None,
    cards: Cards = None,
    set: Set = None,
    as_json: Json = False,
    out: Out = None,
    plot: Annotated[str | None, plot_among("win-rates, lengths or deaths")] = None,
) -> None:
    """Is a side overpowered? Plays until it can tell."""
    if run("verdict", dict(locals()))["verdict"] != "balanced" and check:
        raise typer.Exit(ANSWER_IS_NO)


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
    scheduler: Scheduler = None,
    policy: Policy = None,
    rule: Rule = None,
    cards: Cards = None,
    set: Set = None,
    as_json: Json = False,
    out: Annotated[
        str | None,
        Option(metavar="PATH", help="Write a row a game (.parquet, .csv), a plot (.png, .svg), .json or .txt."),
    ] = None,
    plot: Annotated[str | None, plot_among("win-rates, lengths or deaths")] = None,
) -> None:
    """What happens in N games?"""
    run("play", dict(locals()))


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
    games: Unused = None,
    threads: Unused = None,
    scheduler: Unused = None,
) -> None:
    """What happened in one game? Draws it and tells it in words."""
    # --games is taken so that a play command needs no other edit to become a replay.
    if error := run("replay", dict(locals()))["error"]:
        raise KernelError(error)


@app.command()
def cards(
    game: Game,
    cards: Cards = None,
    set: Set = None,
    as_json: Json = False,
    out: Out = None,
    threads: Unused = None,
    scheduler: Unused = None,
) -> None:
    """Which cards are there? --out writes a table that --cards reads."""
    run("cards", dict(locals()))


@app.command()
def lists(
    game: Game,
    as_json: Json = False,
    out: Annotated[str | None, Option(metavar="FOLDER", help="Write each list there as NAME.txt, to edit.")] = None,
    threads: Unused = None,
    scheduler: Unused = None,
) -> None:
    """Which squads or decks are shipped?"""
    run("lists", dict(locals()))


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
    threads: Unused = None,
    scheduler: Unused = None,
) -> None:
    """Are these lists, and the --cards table, legal? Exits with 1 if not."""
    if not run("check", dict(locals()))["legal"]:
        raise typer.Exit(ANSWER_IS_NO)
