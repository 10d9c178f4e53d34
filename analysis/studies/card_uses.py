"""Counts what became of each card, from the sets that a game reports."""

from collections import Counter
from typing import Any

import numpy as np

from analysis.display.document import Table
from analysis.display.wording import percent
from analysis.studies.setup import Setup
from simcore.contract.cards import Card
from simcore.contract.status import CARD_SETS
from simcore.errors import InputError
from simcore.runtime.engine import Rows


def counts_by_card(row: np.dtype[Any]) -> bool:
    return CARD_SETS in (row["metrics"].base.names or ())


class CardUses:
    def __init__(self, setup: Setup, row: np.dtype[Any]) -> None:
        metrics = row["metrics"].base
        if not counts_by_card(row):
            raise InputError(f"--by-card: {setup.game.name} does not count by card")
        self._setup, self._uses = setup, metrics[CARD_SETS].names or ()
        self._games: Counter[tuple[int, str, str]] = Counter()
        self._cards: dict[tuple[int, str], Card] = {}
        self._slots: Counter[tuple[int, str]] = Counter()
        for side, lineup in enumerate(setup.lineups):
            for slot, card in lineup.slots().items():
                self._cards[side, card.id] = card
                self._slots[side, card.id] |= 1 << slot

    def add(self, rows: Rows) -> None:
        for use in self._uses:
            sets = np.ascontiguousarray(rows["metrics"][CARD_SETS][use].T)
            for (side, card), slots in self._slots.items():
                self._games[side, card, use] += int(np.count_nonzero(sets[side] & slots))

    def never_played(self) -> set[tuple[int, str]]:
        """By side and id: the cards that are for playing, and were played in no game."""
        return {key for key in self._slots if not self._games[*key, "played"]}

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "side": self._setup.sides[side],
                "id": card.id,
                "name": card.name,
                "copies": self._slots[side, card.id].bit_count(),
                **{use: self._games[side, card.id, use] for use in self._uses},
            }
            for (side, _), card in self._cards.items()
        ]

    def tables(self, games: int) -> list[Table]:
        headers, tables = ("id", "name", "copies", *self._uses), []
        for side in self._setup.sides:
            rows = [
                [row["id"], row["name"], str(row["copies"]), *(percent(row[use] / games) for use in self._uses)]
                for row in self.rows()
                if row["side"] == side
            ]
            title = f"{side}: the share of games in which a copy was..."
            tables.append(Table(title, headers, rows, numeric=range(2, len(headers))))
        return tables
