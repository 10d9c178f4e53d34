"""A squad while it is being changed, and the cards that are left for it."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from simcore.contract.cards import Card, CardTable
from simcore.games.bionicle.cards.squads import Member
from simcore.games.bionicle.cards.table import MASK_CLASSES, WARRIOR_SIDES, chooses_mask, named_mask
from simcore.games.bionicle.records.board import name_of

NEEDED_CLASSES = (("toa", "turaga"), ("queens",))
"""By side."""


def line_of(member: Member) -> str:
    mask = f" + {member.mask.id}" if member.mask and chooses_mask(member.warrior) else ""
    return member.warrior.id + mask + ("" if member.cell is None else f" @ {name_of(member.cell)}")


@dataclass(frozen=True)
class SpareCards:
    cards: CardTable
    stock: Mapping[str, int]
    side: int

    def _left(self, members: Sequence[Member]) -> Counter[str]:
        return Counter(self.stock) - Counter(card.id for each in members for card in (each.warrior, each.mask) if card)

    def warriors(self, members: Sequence[Member]) -> list[Card]:
        """Those that could still join, a copy each."""
        left = self._left(members)
        return [
            card for card in self.cards if WARRIOR_SIDES.get(card["class"]) == self.side for _ in range(left[card.id])
        ]

    def masks(self, warrior: Card, members: Sequence[Member]) -> list[Card]:
        left, worn = self._left(members), MASK_CLASSES.get(warrior["class"])
        return [card for card in self.cards if card["class"] == worn and left[card.id] and chooses_mask(warrior)]

    def recruit(self, warrior: Card, members: Sequence[Member], dice: random.Random, cell: int | None = None) -> Member:
        """With its own mask, or with any that is left."""
        masks, share = self.masks(warrior, members), dice.random()
        return Member(warrior, masks[int(share * len(masks))] if masks else named_mask(warrior, self.cards), cell, "")
