"""The commands about players, and about games of one's own."""

from typing import Annotated, Any

import typer
from typer import Option

from analysis.cli.app import ANSWER_IS_NO, command, run
from analysis.cli.options import Game, Lists, number, plot_among


@command()
def ladder(
    game: Game,
    lists: Lists = None,
    depths: Annotated[
        str | None, Option(metavar="N,N", help="The simulations of each search.", show_default="30,200")
    ] = None,
    games: Annotated[str | None, number("For each cell.", "1e4")] = None,
    search_games: Annotated[str | None, number("The most for a cell with a search in it.", "200")] = None,
    policy: Annotated[list[str] | None, Option(metavar="NAME", help="One more policy to rank. May repeat.")] = None,
    plot: Annotated[str | None, plot_among("levels or pairs")] = None,
    **shared: Any,
) -> None:
    """Does the verdict hold as the players get better? Takes a few minutes."""
    run("ladder", locals())


@command()
def tune(
    game: Game,
    lists: Lists = None,
    side: Annotated[
        str | None, Option(metavar="NAME", help="The side to tune for, or both.", show_default="the first")
    ] = None,
    policy: Annotated[
        list[str] | None, Option(metavar="NAME", help="The weights to start from.", show_default="default")
    ] = None,
    against: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="An opponent in the pool. May repeat.", show_default="default and the styles"),
    ] = None,
    broad: Annotated[bool, Option("--broad", help="Play on every shipped list and victory reading.")] = False,
    budget: Annotated[str | None, number("Games to spend on the search.", "50 times --games")] = None,
    games: Annotated[str | None, number("Fresh games that measure before and after.", "2e4")] = None,
    out: Annotated[str | None, Option(metavar="PATH", help="Write the weights (.toml), a table or a plot.")] = None,
    **shared: Any,
) -> None:
    """Which policy weights play this side best?"""
    run("tune", locals())


@command(without=("seed", "rule", "cards", "set"), plays_many=False)
def weights(
    game: Game,
    policy: Annotated[
        str | None, Option(metavar="NAME", help="A style, or a .toml file.", show_default="default")
    ] = None,
    out: Annotated[str | None, Option(metavar="PATH", help="Write them as a .toml file to edit.")] = None,
    **shared: Any,
) -> None:
    """What does a policy weigh? --out writes a file that --policy reads."""
    run("weights", locals())


@command(plays_many=False)
def events(
    game: Game,
    lists: Lists = None,
    index: Annotated[
        list[str] | None, Option(metavar="I", help="A game's number, as in the rows of play. May repeat.")
    ] = None,
    games: Annotated[str | None, number("Or else the first N games.", "100")] = None,
    **shared: Any,
) -> None:
    """What happened in these games? --out writes a row an event."""
    run("events", locals())


@command(plays_many=False)
def check_game(
    game: Game,
    lists: Lists = None,
    games: Annotated[str | None, number("For each policy.", "30")] = None,
    policy: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="One to play with. May repeat.", show_default="all but the searches"),
    ] = None,
    **shared: Any,
) -> None:
    """Does a game of your own keep to the contract? Exits with 1 if not."""
    if not run("check_game", locals())["legal"]:
        raise typer.Exit(ANSWER_IS_NO)
