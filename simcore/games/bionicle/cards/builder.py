"""Squads that are picked from the whole set."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from simcore.cards.building import FULL_SET, ListBuilder, Placement, Trait
from simcore.cards.editing import Lines, ListEditor
from simcore.contract.cards import Card, Entry, Lineup
from simcore.games.bionicle.cards.drafts import NEEDED_CLASSES, SpareCards, joined_line, line_of, parts_of
from simcore.games.bionicle.cards.mixes import FORMATIONS, in_formation
from simcore.games.bionicle.cards.squads import SIDE_TITLES, Member, Squad, read_member, squad_of
from simcore.games.bionicle.cards.table import (
    KEY_CLASSES,
    MASK_CLASSES,
    chooses_mask,
    is_warrior,
    named_mask,
    side_of,
    unplayable,
)
from simcore.games.bionicle.records.board import COLUMNS, cell_at, locate

_SMALLER_SHARE, _PLACED_SHARE = 0.25, 0.6
"""Of the squads that a search starts from."""


def _mirrored(cell: int) -> int:
    side, rank, column = locate(cell)
    return cell_at(side, rank, COLUMNS - 1 - column)


class SquadBuilder(ListBuilder):
    def __init__(self, editor: ListEditor) -> None:
        super().__init__(editor)
        self._by_id, self._stock = {card.id: card for card in self.cards}, {c.id: c["copies"] for c in self.cards}

    def on_offer(self, like: Squad) -> list[Card]:
        idle = unplayable(self.cards)
        cards = (card for card in self.cards if side_of(card) == like.side and card.id not in idle)
        return [card for card in cards for _ in range(min(card["copies"], self.rules["squad_size"]))]

    def picked(self, order: Sequence[Card], holding: Sequence[Card], like: Squad, dice: random.Random) -> Lines:
        assert like.side is not None
        warriors, masks = self._warriors(list(filter(is_warrior, order)), holding, like.side), defaultdict(list)
        for card in (*holding, *order):
            masks[card.values["class"]].append(card)
        members = [Member(warrior, named_mask(warrior, self.cards), None, "") for warrior in warriors]
        worn = Counter(member.mask.id for member in members if member.mask)
        # Otherwise the favourite warriors would always wear the favourite masks.
        for place in dice.sample(range(len(members)), len(members)):
            left = masks[MASK_CLASSES.get(warriors[place]["class"], "")] if chooses_mask(warriors[place]) else []
            while left and worn[left[0].id] >= left[0]["copies"]:
                del left[0]
            if left:
                worn[left[0].id] += 1
                members[place] = Member(warriors[place], left.pop(0), None, "")
        return list(map(line_of, members))

    def _warriors(self, order: list[Card], holding: Sequence[Card], side: int) -> list[Card]:
        chosen = list[Card]()

        def enlist(candidates: list[Card]) -> None:
            if candidates and candidates[0].id in (ids := [card.id for card in order]):
                chosen.append(order.pop(ids.index(candidates[0].id)))

        for card in filter(is_warrior, holding):
            enlist([card])
        wanted = Counter[str]()
        for mask in (card for card in holding if not is_warrior(card)):
            wanted[mask["class"]] += 1
            if sum(self._can_wear(each, mask) for each in chosen) < wanted[mask["class"]]:
                enlist([each for each in order if self._can_wear(each, mask)])
        if self.rules["key_units"] == "all":
            for card in dict.fromkeys(card for card in order if card["class"] in KEY_CLASSES and card not in chosen):
                enlist([card])
        for name in NEEDED_CLASSES[side]:
            if not any(card["class"] == name for card in chosen):
                enlist([card for card in order if card["class"] == name])
        others = [card for card in order if card["class"] != "queens"]
        return chosen + others[: max(0, self.rules["squad_size"] - len(chosen))]

    def _can_wear(self, warrior: Card, mask: Card) -> bool:
        if chooses_mask(warrior):
            return bool(MASK_CLASSES.get(warrior["class"]) == mask["class"])
        return named_mask(warrior, self.cards) == mask

    def role_of(self, card: Card) -> str:
        is_soldier = is_warrior(card) and card["class"] != "queens"
        return f"warrior of {SIDE_TITLES[side_of(card)]}" if is_soldier else str(card["class"])

    def set_size(self, card: Card) -> int:
        return int(min(FULL_SET, card["copies"]))

    def untied(self) -> Self:
        """Every warrior whose card names a mask may choose one."""
        tied = [card for card in self.cards if is_warrior(card) and named_mask(card, self.cards)]
        cards = self.cards.with_cards(card.with_values(mask="choice") for card in tied)
        return type(self)(type(self.editor)(self.editor.game, cards, self.rules)) if tied else self

    def exchanged(self, lineup: Squad, card: Card, other: Card, dice: random.Random) -> Lineup:
        """A warrior keeps the mask if it can wear it, and otherwise gets any that is left."""
        assert lineup.side is not None
        members = list(lineup.members)
        member = members.pop(dice.choice([n for n, each in enumerate(members) if card in (each.warrior, each.mask)]))
        if not is_warrior(card):
            new = replace(member, mask=other)
        elif member.mask and self._can_wear(other, member.mask):
            new = replace(member, warrior=other)
        else:
            new = SpareCards(self.cards, self._stock, lineup.side).recruit(other, members, dice, member.cell)
        return self.editor.build(list(map(line_of, (*members, new))), lineup)

    def reshaped(self, lineup: Squad, dice: random.Random) -> Lines:
        """Perhaps with fewer warriors, and perhaps in a set formation."""
        assert lineup.side is not None
        members = list(lineup.members)
        if dice.random() < _SMALLER_SHARE:
            thinned = dice.choice(members).warrior["class"]
            alike = [each for each in members if each.warrior["class"] == thinned]
            for member in dice.sample(alike, dice.randrange(len(alike))):
                members.remove(member)
        if dice.random() < _PLACED_SHARE:
            members = in_formation(members, dice.choice(FORMATIONS), lineup.side, dice)
        return list(map(line_of, members))

    def images(self, lineup: Squad) -> list[Lineup]:
        """A formation may be turned left for right."""
        assert lineup.side is not None
        members = [
            each if each.cell is None else Member(each.warrior, each.mask, _mirrored(each.cell), each.place)
            for each in lineup.members
        ]
        image = squad_of(lineup.source, lineup.side, members, self.cards)
        return [lineup] if self.editor.lines(image) == self.editor.lines(lineup) else [lineup, image]

    def traits(self, lines: Lines) -> Counter[Trait]:
        traits = list[Trait]()
        for warrior, mask, cell in map(parts_of, lines):
            kind = self._by_id[warrior]["class"]
            traits += [(warrior, ""), ("", "size"), ("", kind)]
            traits += [(mask, ""), (mask, f"worn by {warrior}"), ("", "masks")] if mask else []
            row = f"in row {cell[1:]}"
            traits += [(warrior, f"on {cell}"), (warrior, row), ("", f"{kind} {row}")] if cell else []
            traits += [(mask, row)] if mask and cell else []
        return Counter(traits)

    def accessories(self, card: Card) -> list[Card]:
        return SpareCards(self.cards, self._stock, side_of(card)).masks(card, ()) if is_warrior(card) else []

    def stands_alone(self, card: Card) -> bool:
        return is_warrior(card)

    def placement_of(self, entry: Entry) -> Placement:
        return Placement(*parts_of(line_of(read_member(entry, self.cards))))

    def line_for(self, placement: Placement) -> str:
        return joined_line(placement.card, placement.accessory, placement.cell)
