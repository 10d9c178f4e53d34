from pathlib import Path
from typing import Annotated

from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import OfferedIn
from analysis.specs.options import BulkOptions, games_option


class Options(BulkOptions):
    """Plays a fixed number of games.

    Only totals are kept, so memory does not grow with `games`. The result's `frame` has a row a game:
    asking for it plays the same games again, unless `keep_rows` kept them. `out` streams them to a file.
    `by_card` also counts what became of each card, for the result's `cards`.
    """

    games: Annotated[int, games_option("How many: 1000000, 1e6 or 1_000_000.", "1e5")] = 100_000
    by_card: Annotated[bool, kinds.switch("Also count how often each card is drawn and played.")] = False
    keep_rows: Annotated[bool, kinds.switch("Keep a row a game in memory.", OfferedIn.PYTHON)] = False
    out: Annotated[
        Path | None, kinds.path("Write a row a game (.parquet, .csv), a plot (.png, .svg), .json or .txt.")
    ] = None
    plot: Annotated[str | None, kinds.plot("win-rates, lengths or deaths")] = None
