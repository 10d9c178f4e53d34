"""A card table as a frame, and as a file to edit."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.files.cards.rows import DERIVED_COLUMNS
from analysis.files.output import write_table
from simcore.contract.cards import CardTable
from simcore.contract.game import Game
from simcore.contract.values import Whole

if TYPE_CHECKING:
    import pandas as pd


def card_records(game: Game, table: CardTable) -> list[dict[str, Any]]:
    unplayable = game.unplayable(table)
    return [{**card.values, "text": game.describe(card), "playable": card.id not in unplayable} for card in table]


def card_frame(game: Game, table: CardTable, only_changed: bool = False) -> "pd.DataFrame":
    import pandas as pd

    names = list(dict.fromkeys([*(column.name for column in game.columns), *DERIVED_COLUMNS]))
    records = zip(table, card_records(game, table), strict=True)
    rows = [row for card, row in records if not only_changed or card.values != card.shipped]
    frame = pd.DataFrame(rows, columns=names, dtype=object)
    # A column that mixes numbers with words, such as a cost of X, keeps both as they are.
    numbers = {
        each.name: object if each.kind.words else "Int64" for each in game.columns if isinstance(each.kind, Whole)
    }
    return frame.astype({**dict.fromkeys(frame, "string"), **numbers, "playable": bool})


def write_cards(game: Game, table: CardTable, frame: "pd.DataFrame", path: Path) -> None:
    if path.suffix != ".xlsx":
        return write_table(frame, path)
    from analysis.files.cards.template import write_template

    return write_template(game, table, frame, path)
