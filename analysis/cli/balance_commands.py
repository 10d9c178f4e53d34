"""The commands that say why a side wins, how sure that is, and what to change."""

from itertools import chain, count
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from analysis.cli.app import command, run
from analysis.cli.options import Game, Lists, RowGames, Tolerance, number, plot_among


@command()
def sweep(
    game: Game,
    lists: Lists = None,
    vary: Annotated[
        list[str] | None,
        Option(
            metavar="KEY=VALUES",
            help="Tahu.life=4..12, turn_limit=20..100:20 or reach=cross,front. Twice gives a grid.",
        ),
    ] = None,
    tolerance: Tolerance = None,
    max_minutes: Annotated[str | None, number("A sweep that would take longer is refused.", "60")] = None,
    games: RowGames = None,
    **shared: Any,
) -> None:
    """How does the result move with a card value or a rule, and where is the game fair?"""
    run("sweep", locals())


@command()
def impact(
    game: Game,
    lists: Lists = None,
    stand_in: Annotated[
        list[str] | None,
        Option(
            metavar="CARD",
            help="What takes a card's place, wherever that is legal. May repeat.",
            show_default="an ordinary card",
        ),
    ] = None,
    games: RowGames = None,
    plot: Annotated[str | None, plot_among("worths or lengths")] = None,
    **shared: Any,
) -> None:
    """Which cards and mechanics cause the result?"""
    run("impact", locals())


@command()
def robustness(
    game: Game,
    lists: Lists = None,
    worlds: Annotated[str | None, number("How many draws of all the unknowns to judge.", "400")] = None,
    vary: Annotated[
        list[str] | None,
        Option(metavar="KEY=VALUES", help="Your own range for an unknown, such as Tahu.life=6..10. May repeat."),
    ] = None,
    supplied: Annotated[
        bool, Option("--supplied", help="Also vary what you gave in --rule, --cards and --set.")
    ] = False,
    tolerance: Tolerance = None,
    games: Annotated[str | None, number("For each row, and each world.", "by the game's speed")] = None,
    **shared: Any,
) -> None:
    """Does the verdict hold under other readings and card values? Which matter most?"""
    run("robustness", locals())


@command()
def rebalance(
    game: Game,
    lists: Lists = None,
    lock: Annotated[
        list[str] | None,
        Option(metavar="WHAT", help="Leave alone a field, card or class: life, Tahu, toa, Tahu.life. May repeat."),
    ] = None,
    tolerance: Tolerance = None,
    budget: Annotated[str | None, number("The most games to spend on the search.", "60 times --games")] = None,
    games: Annotated[str | None, number("Fresh games that confirm each patch.", "by the game's speed")] = None,
    out: Annotated[
        str | None,
        Option(metavar="PATH", help="Write card tables (fix.csv, fix-2.csv and fix-3.csv; or .xlsx), or a plot."),
    ] = None,
    **shared: Any,
) -> None:
    """What is the smallest change to the cards that makes it fair? Takes up to five minutes."""
    run("rebalance", locals())


@command()
def report(
    game: Game,
    lists: Lists = None,
    tolerance: Tolerance = None,
    minutes: Annotated[str | None, number("About how long it may take on two cores.", "5")] = None,
    games: Annotated[str | None, number("The most for a row of any study.", "by the game's speed")] = None,
    out: Annotated[
        str | None, Option(metavar="PATH", help="The page (.html).", show_default="report.html, or the next free name")
    ] = None,
    **shared: Any,
) -> None:
    """All of it on one page, to open offline or to mail. Takes about five minutes."""
    if out is None and not shared["as_json"]:
        out = _unused_name()
    run("report", locals())


def _unused_name() -> str:
    names = chain(["report.html"], (f"report-{number}.html" for number in count(2)))
    return next(name for name in names if not Path(name).exists())
