"""A squad while it is being changed, and the cards that are left for it."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from simcore.contract.cards import Card, CardTable
from simcore.games.bionicle.cards.squads import Member
from simcore.games.bionicle.cards.table import MASK_CLASSES, WARRIOR_SIDES, chooses_mask, named_mask

NEEDED_CLASSES = (("toa", "turaga"), ("queens",))
"""By side."""


@lru_cache(maxsize=2**14)
def parts_of(line: str) -> tuple[str, str, str]:
    """Of a line from `Member.line`: the warrior's id, the mask's id and the cell. The last two may be empty."""
    rest, _, cell = line.partition(" @ ")
    warrior, _, mask = rest.partition(" + ")
    return warrior, mask, cell


@dataclass(frozen=True)
class SpareCards:
    cards: CardTable
    stock: Mapping[str, int]
    side: int

    @cached_property
    def _by_class(self) -> Mapping[str, list[Card]]:
        """Those in stock."""
        classes = defaultdict[str, list[Card]](list)
        for card in self.cards:
            classes[card["class"]] += [card] if self.stock.get(card.id, 0) > 0 else []
        return classes

    @cached_property
    def _warriors(self) -> list[tuple[Card, int]]:
        """With their copies. One whose card names a mask cannot be fielded without it."""
        own, stock = (card for card in self.cards if WARRIOR_SIDES.get(card["class"]) == self.side), self.stock
        return [
            (each, min(stock.get(each.id, 0), stock.get((named_mask(each, self.cards) or each).id, 0))) for each in own
        ]

    @cached_property
    def every_warrior(self) -> list[Card]:
        """A copy each."""
        return self.warriors(())

    def warriors(self, members: Sequence[Member]) -> list[Card]:
        """Those that could still join, a copy each."""
        used = [each.warrior.id for each in members]
        return [card for card, copies in self._warriors for _ in range(copies - used.count(card.id))]

    def offers(self, warrior: Card, mask: Card) -> bool:
        """Whether the warrior could choose that mask, if nobody wore it."""
        is_its_kind = MASK_CLASSES.get(warrior["class"]) == mask["class"]
        return is_its_kind and chooses_mask(warrior) and self.stock.get(mask.id, 0) > 0

    def masks(self, warrior: Card, members: Sequence[Member]) -> list[Card]:
        if not chooses_mask(warrior):
            return []
        worn, stock = [each.mask.id for each in members if each.mask], self.stock
        kind = self._by_class[MASK_CLASSES.get(warrior["class"], "")]
        return [card for card in kind if card.id not in worn or worn.count(card.id) < stock[card.id]]

    def recruit(self, warrior: Card, members: Sequence[Member], dice: random.Random, cell: int | None = None) -> Member:
        """With its own mask, or with any that is left."""
        masks, share = self.masks(warrior, members), dice.random()
        return Member(warrior, masks[int(share * len(masks))] if masks else named_mask(warrior, self.cards), cell, "")
