"""A card table as a frame, and as a file to edit."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.files.cards.rows import DERIVED_COLUMNS
from analysis.files.output import write_table
from simcore.contract.cards import Card, CardTable
from simcore.contract.game import Game
from simcore.contract.values import Whole

if TYPE_CHECKING:
    import pandas as pd


def card_records(game: Game, cards: Iterable[Card]) -> list[dict[str, Any]]:
    return [{**card.values, "text": game.describe(card), "playable": True} for card in cards]


def card_frame(game: Game, cards: Iterable[Card]) -> "pd.DataFrame":
    import pandas as pd

    names = [*(column.name for column in game.columns), *DERIVED_COLUMNS]
    frame = pd.DataFrame(card_records(game, cards), columns=names, dtype=object)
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
