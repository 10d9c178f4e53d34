"""The arguments and options that commands share. An option left out takes its study's default."""

from typing import Annotated, Any

from typer import Argument, Option

from simcore.registry import GAMES


def number(about: str, default: str) -> Any:
    return Option(metavar="N", help=about, show_default=default)


def plot_among(kinds: str) -> Any:
    return Option(metavar="KIND", help=f"Which plot --out draws: {kinds}.", show_default="the first")


Game = Annotated[
    str, Argument(metavar="GAME", help=f"One of {', '.join(GAMES)}, or your own FILE.py:NAME.", show_default=False)
]
Lists = Annotated[
    list[str] | None,
    Argument(metavar="[LIST LIST]", help="Files, or names of shipped lists. Without them the game's defaults play."),
]
Seed = Annotated[str | None, Option(metavar="N", help="The same seed gives the same games.", show_default="1")]
Threads = Annotated[
    str | None, Option(metavar="N", help="Changes the speed, never the result.", show_default="all cores")
]
Scheduler = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Play on the Dask cluster there. 'local' starts one.", show_default="threads"),
]
Unused = Annotated[str | None, Option(hidden=True)]
Policy = Annotated[
    list[str] | None,
    Option(
        metavar="NAME",
        help="A name, search:N, FILE.toml or FILE.py:NAME. Once for both sides, or twice for one each.",
        show_default="default",
    ),
]
Rule = Annotated[
    list[str] | None, Option(metavar="KEY=VALUE", help="A rule option, such as victory=leaders. May repeat.")
]
Cards = Annotated[
    str | None, Option(metavar="FILE", help="A card table (.csv, .tsv, .xlsx, .ods) to lay over the shipped one.")
]
Set = Annotated[
    list[str] | None,
    Option("--set", metavar="CARD.FIELD=VALUE", help="Change a card or a class: Tahu.life=9, toa.life+=1. May repeat."),
]
RowGames = Annotated[str | None, number("For each row.", "by the game's speed")]
Tolerance = Annotated[float | None, Option(help="How far from 0.5 a fair win rate may lie.", show_default="0.05")]
Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Out = Annotated[
    str | None,
    Option(metavar="PATH", help="Write a table (.csv, .xlsx, .parquet), a plot (.png, .svg), .json or .txt."),
]

SHARED: dict[str, Any] = {
    "seed": Seed,
    "threads": Threads,
    "scheduler": Scheduler,
    "policy": Policy,
    "rule": Rule,
    "cards": Cards,
    "set": Set,
    "as_json": Json,
    "out": Out,
}
