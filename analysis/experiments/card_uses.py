"""Counts what became of each card, from the sets that a game reports."""

from collections import Counter
from typing import Any

import numpy as np

from analysis.specs.setup import Setup
from simcore.contract.cards import Card
from simcore.contract.game import Game
from simcore.contract.status import CARD_SETS
from simcore.runtime.engine import Rows


def counts_by_card(game: Game) -> bool:
    return CARD_SETS in game.kernel().metrics.fields


class CardUses:
    """For a game that `counts_by_card`."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self.uses = setup, setup.game.kernel().metrics.dtype[CARD_SETS].names or ()
        self._games: Counter[tuple[int, str, str]] = Counter()
        self._cards: dict[tuple[int, str], Card] = {}
        self._slots: Counter[tuple[int, str]] = Counter()
        for side, lineup in enumerate(setup.lineups):
            for slot, card in lineup.slots().items():
                self._cards[side, card.id] = card
                self._slots[side, card.id] |= 1 << slot

    def add(self, rows: Rows) -> None:
        for use in self.uses:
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
                **{use: self._games[side, card.id, use] for use in self.uses},
            }
            for (side, _), card in self._cards.items()
        ]
