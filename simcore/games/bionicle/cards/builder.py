"""Squads that are picked from the whole set."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, filterfalse, islice
from typing import Self

from numpy.random import Generator

from simcore.cards.building import FULL_SET, ListBuilder, Placement, Ranks, Trait, among
from simcore.cards.editing import Lines, ListEditor
from simcore.contract.cards import Card, Entry, Lineup
from simcore.games.bionicle.cards.drafts import NEEDED_CLASSES, SpareCards, parts_of
from simcore.games.bionicle.cards.mixes import FORMATIONS, in_formation
from simcore.games.bionicle.cards.squads import SIDE_TITLES, Squad, joined_line, read_member, squad_of
from simcore.games.bionicle.cards.table import (
    KEY_CLASSES,
    MASK_CLASSES,
    chooses_mask,
    is_warrior,
    named_mask,
    side_of,
    unplayable,
)

_SMALLER_SHARE, _PLACED_SHARE = 0.25, 0.6
"""Of the squads that a search starts from."""


class SquadBuilder(ListBuilder):
    ignored_columns = frozenset({"life", "strike", "move"})

    def __init__(self, editor: ListEditor) -> None:
        super().__init__(editor)
        self._stock, self._ids_by_class = {c.id: c["copies"] for c in self.cards}, defaultdict[str, set[str]](set)
        for card in self.cards:
            self._ids_by_class[card["class"]].add(card.id)
        warriors = list(filter(is_warrior, self.cards))
        self._warrior_ids = {card.id for card in warriors}
        self._named_masks = {card.id: mask.id for card in warriors if (mask := named_mask(card, self.cards))}
        self._chosen_kinds = {card.id: MASK_CLASSES.get(card["class"], "") for card in warriors if chooses_mask(card)}
        """By warrior: the class of the masks that it may choose."""
        named = Counter(mask for warrior, mask in self._named_masks.items() for _ in range(self._stock[warrior]))
        self._has_scarce_masks = any(count > self._stock[mask] for mask, count in named.items())
        """There are not enough for all the warriors whose cards name them."""

    def on_offer(self, like: Squad) -> list[Card]:
        idle = unplayable(self.cards)
        cards = (card for card in self.cards if side_of(card) == like.side and card.id not in idle)
        return [card for card in cards for _ in range(min(card["copies"], self.rules["squad_size"]))]

    def picked(self, order: Ranks, holding: Sequence[Card], like: Squad, noise: Generator) -> Lines:
        assert like.side is not None
        warriors = list(among(self._warrior_ids, ids := self.ids_at(order)))
        warriors = self._with_masks_left(warriors, holding) if self._has_scarce_masks else warriors
        warriors = self._warriors(warriors, holding, like.side)
        worn = list(filter(None, map(self._named_masks.get, warriors)))
        wanted = [*(card.id for card in holding), *ids] if holding else ids
        kinds, lines = list(map(self._chosen_kinds.get, warriors)), list(warriors)
        masks = {kind: among(self._ids_by_class[kind], wanted) for kind in set(kinds) if kind}
        # Otherwise the favourite warriors would always wear the favourite masks.
        for place in noise.random(len(kinds)).argsort().tolist() if masks else ():
            for mask in masks.get(kinds[place] or "", ()):
                if worn.count(mask) < self._stock[mask]:
                    worn.append(mask)
                    lines[place] = joined_line(warriors[place], mask, "")
                    break
        return lines

    def _with_masks_left(self, order: Sequence[str], holding: Sequence[Card]) -> list[str]:
        """Without those whose own mask has gone to others. The warriors that must be had get theirs first."""
        held, left, kept = {card.id for card in holding}, dict(self._stock), set[int]()
        for place in sorted(range(len(order)), key=lambda place: order[place] not in held):
            if mask := self._named_masks.get(order[place]):
                left[mask] -= 1
            if not mask or left[mask] >= 0:
                kept.add(place)
        return [order[place] for place in sorted(kept)]

    def _warriors(self, order: list[str], holding: Sequence[Card], side: int) -> list[str]:
        chosen, cards, classes = list[str](), self._by_id, self._ids_by_class

        def enlist(candidates: Iterable[str]) -> None:
            if (first := next(iter(candidates), None)) in order:
                chosen.append(order.pop(order.index(first)))

        for card in filter(is_warrior, holding):
            enlist([card.id])
        wanted = list[str]()
        for mask in filterfalse(is_warrior, holding):
            wanted.append(mask["class"])
            if sum(self._can_wear(cards[each], mask) for each in chosen) < wanted.count(mask["class"]):
                enlist(each for each in order if self._can_wear(cards[each], mask))
        if self.rules["key_units"] == "all":
            for key in dict.fromkeys(
                each for each in order if cards[each]["class"] in KEY_CLASSES and each not in chosen
            ):
                enlist([key])
        for name in NEEDED_CLASSES[side]:
            if classes[name].isdisjoint(chosen):
                enlist(among(classes[name], order))
        others = filterfalse(classes["queens"].__contains__, order)
        return [*chosen, *islice(others, max(0, self.rules["squad_size"] - len(chosen)))]

    def _can_wear(self, warrior: Card, mask: Card) -> bool:
        if chooses_mask(warrior):
            return bool(MASK_CLASSES.get(warrior["class"]) == mask["class"])
        return named_mask(warrior, self.cards) == mask

    def role_of(self, card: Card) -> str:
        is_soldier = is_warrior(card) and card["class"] != "queens"
        return f"warrior of {SIDE_TITLES[side_of(card)]}" if is_soldier else str(card["class"])

    def set_size(self, card: Card) -> int:
        return int(min(FULL_SET, card["copies"], self._stock[self._named_masks.get(card.id, card.id)]))

    def untied(self) -> Self:
        """Every warrior whose card names a mask may choose one. A card that could not be played still cannot."""
        tied = [card for card in self.cards if is_warrior(card) and named_mask(card, self.cards)]
        cards = self.cards.with_cards(card.with_values(mask="choice") for card in tied)
        cards = cards.with_cards(cards.find(idle).with_values(copies=0) for idle in unplayable(self.cards))
        return type(self)(type(self.editor)(self.editor.game, cards, self.rules)) if tied else self

    def exchanged(self, lineup: Squad, card: Card, other: Card, dice: random.Random) -> Lineup:
        """A warrior keeps the mask if it can wear it, and otherwise gets any that is left."""
        assert lineup.side is not None
        members = list(lineup.members)
        member = members.pop(dice.choice([n for n, each in enumerate(members) if card in each.cards]))
        if not is_warrior(card):
            new = replace(member, mask=other)
        elif member.mask and self._can_wear(other, member.mask):
            new = replace(member, warrior=other)
        else:
            new = SpareCards(self.cards, self._stock, lineup.side).recruit(other, members, dice, member.cell)
        return self.editor.build([each.line for each in (*members, new)], lineup)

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
        return [member.line for member in members]

    def images(self, lineup: Squad) -> list[Lineup]:
        """A formation may be turned left for right."""
        assert lineup.side is not None
        if all(each.cell is None for each in lineup.members):
            return [lineup]
        image = squad_of(lineup.source, lineup.side, [each.mirrored for each in lineup.members], self.cards)
        return [lineup] if self.editor.lines(image) == self.editor.lines(lineup) else [lineup, image]

    def traits(self, lines: Lines) -> Counter[Trait]:
        return Counter(chain.from_iterable(map(self._traits_of, lines)))

    def _traits_of(self, line: str) -> list[Trait]:
        warrior, mask, cell = parts_of(line)
        kind, row = self._by_id[warrior]["class"], f"in row {cell[1:]}"
        traits = [(warrior, ""), ("", "size"), ("", kind)]
        traits += [(mask, ""), (mask, f"worn by {warrior}"), ("", "masks")] if mask else []
        traits += [(warrior, f"on {cell}"), (warrior, row), ("", f"{kind} {row}")] if cell else []
        traits += [(mask, row)] if mask and cell else []
        return traits

    def has_room(self, copies: Mapping[str, int], added: Iterable[str]) -> bool:
        held = [parts_of(line) for line, count in copies.items() for _ in range(count)]
        warriors, masks, cells = zip(*held, strict=True) if held else ((), (), ())
        return all(
            warriors.count(warrior) <= self._stock[warrior]
            and (not mask or masks.count(mask) <= self._stock[mask])
            and (not cell or cells.count(cell) == 1)
            for warrior, mask, cell in map(parts_of, added)
        )

    def accessories(self, card: Card) -> list[Card]:
        return SpareCards(self.cards, self._stock, side_of(card)).masks(card, ()) if is_warrior(card) else []

    def stands_alone(self, card: Card) -> bool:
        return is_warrior(card)

    def placement_of(self, entry: Entry) -> Placement:
        return Placement(*parts_of(read_member(entry, self.cards).line))

    def line_for(self, placement: Placement) -> str:
        return joined_line(placement.card, placement.accessory, placement.cell)
