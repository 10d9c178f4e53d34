"""The commands that compare variants, and answer a deck builder's questions."""

from typing import Annotated, Any

from typer import Argument, Option

from analysis.cli.app import command, run
from analysis.cli.options import Game, Lists, RowGames, number, plot_among

FieldLists = Annotated[
    list[str] | None,
    Argument(metavar="[LIST [OPPONENT]...]", help="Yours, then its opponents. Alone, it meets all the shipped lists."),
]
Shares = Annotated[str | None, Option(metavar="N,N", help="How often each opponent is met.", show_default="equally")]


@command()
def compare(
    game: Game,
    lists: Lists = None,
    variant: Annotated[
        list[str] | None,
        Option(
            metavar="CHANGES",
            help="Tahu.life=9, a rule, list=FILE, SIDE.policy=NAME or cards=FILE, joined by commas. May repeat.",
        ),
    ] = None,
    games: RowGames = None,
    **shared: Any,
) -> None:
    """What does this change do? The other options are the baseline."""
    run("compare", locals())


@command()
def energy(
    game: Game,
    lists: FieldLists = None,
    shares: Shares = None,
    hand: Annotated[
        list[str] | None, Option(metavar="CARDS", help="For one position: the hand, joined by commas.")
    ] = None,
    energy: Annotated[str | None, Option(metavar="N", help="For one position: the Energy cards so far.")] = None,
    games: RowGames = None,
    out: Annotated[str | None, Option(metavar="PATH", help="Write the plan (.toml), a table or a plot.")] = None,
    plot: Annotated[str | None, plot_among("curve, choices, cards or turns")] = None,
    **shared: Any,
) -> None:
    """Which Bakugan energy choices win?"""
    run("energy", locals())


@command()
def compositions(
    game: Game,
    lists: FieldLists = None,
    by: Annotated[
        str | None,
        Option(
            metavar="KIND",
            help="Bakugan: flips, curve, types, factions. Bionicle: classes, size, masks, formation.",
            show_default="the first",
        ),
    ] = None,
    mix: Annotated[
        list[str] | None, Option("--mix", metavar="MIX", help="A mix to try, written as in the table. May repeat.")
    ] = None,
    samples: Annotated[str | None, number("Random lists for each mix.", "up to 300")] = None,
    shares: Shares = None,
    games: RowGames = None,
    **shared: Any,
) -> None:
    """Which mixes of cards win?"""
    run("compositions", locals())


@command()
def matchups(
    game: Game,
    lists: Annotated[
        list[str] | None, Argument(metavar="[LIST]...", help="Any number. Without them, the shipped ones.")
    ] = None,
    games: RowGames = None,
    **shared: Any,
) -> None:
    """Which of these lists beats which?"""
    run("matchups", locals())


@command()
def optimize(
    game: Game,
    lists: FieldLists = None,
    shares: Shares = None,
    lock: Annotated[
        list[str] | None, Option(metavar="CARD", help="A card to keep, such as '3 BB-16'. May repeat.")
    ] = None,
    owned: Annotated[str | None, Option(metavar="FILE", help="A list of the cards that may be used.")] = None,
    budget: Annotated[str | None, number("Games to spend on the search.", "100 times --games")] = None,
    games: Annotated[str | None, number("Fresh games that measure before and after.", "by the game's speed")] = None,
    out: Annotated[str | None, Option(metavar="PATH", help="Write the list (.txt), a table or a plot.")] = None,
    **shared: Any,
) -> None:
    """What is the best list against the others, starting from the first? Takes about five minutes."""
    run("optimize", locals())
