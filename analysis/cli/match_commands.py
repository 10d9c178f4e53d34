"""The commands that play one match, or look at cards and lists."""

from typing import Annotated, Any

import typer
from typer import Argument, Option

from analysis.cli.app import ANSWER_IS_NO, command, run
from analysis.cli.options import Game, Lists, Tolerance, Unused, number, plot_among
from simcore.errors import KernelError


@command()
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
    plot: Annotated[str | None, plot_among("win-rates, lengths or deaths")] = None,
    **shared: Any,
) -> None:
    """Is a side overpowered? Plays until it can tell."""
    if run("verdict", locals())["verdict"] != "balanced" and check:
        raise typer.Exit(ANSWER_IS_NO)


@command()
def play(
    game: Game,
    lists: Lists = None,
    games: Annotated[
        str | None, Option(metavar="N", help="How many: 1000000, 1e6 or 1_000_000.", show_default="1e5")
    ] = None,
    by_card: Annotated[bool, Option("--by-card", help="Also count how often each card is drawn and played.")] = False,
    out: Annotated[
        str | None,
        Option(metavar="PATH", help="Write a row a game (.parquet, .csv), a plot (.png, .svg), .json or .txt."),
    ] = None,
    plot: Annotated[str | None, plot_among("win-rates, lengths or deaths")] = None,
    **shared: Any,
) -> None:
    """What happens in N games?"""
    run("play", locals())


@command(plays_many=False)
def replay(
    game: Game,
    lists: Lists = None,
    index: Annotated[
        str | None, Option(metavar="I", help="The game's number, as in the rows of play.", show_default="0")
    ] = None,
    games: Unused = None,
    **shared: Any,
) -> None:
    """What happened in one game? Draws it and tells it in words."""
    # --games is taken so that a play command needs no other edit to become a replay.
    if error := run("replay", locals())["error"]:
        raise KernelError(error)


@command(without=("seed", "policy", "rule"), plays_many=False)
def cards(game: Game, **shared: Any) -> None:
    """Which cards are there? --out writes a table that --cards reads."""
    run("cards", locals())


@command(without=("seed", "policy", "rule", "cards", "set"), plays_many=False)
def lists(
    game: Game,
    out: Annotated[str | None, Option(metavar="FOLDER", help="Write each list there as NAME.txt, to edit.")] = None,
    **shared: Any,
) -> None:
    """Which squads or decks are shipped?"""
    run("lists", locals())


@command(without=("seed", "policy"), plays_many=False)
def check(
    game: Game,
    lists: Annotated[
        list[str] | None, Argument(metavar="[LIST]...", help="Any number of files or shipped names.")
    ] = None,
    **shared: Any,
) -> None:
    """Are these lists, and the --cards table, legal? Exits with 1 if not."""
    if not run("check", locals())["legal"]:
        raise typer.Exit(ANSWER_IS_NO)
