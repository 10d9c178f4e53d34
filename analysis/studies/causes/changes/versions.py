"""Two versions of the cards, and those in between that have only some of the changes."""

import random
from collections.abc import Collection
from dataclasses import dataclass, replace

from analysis.experiments.meetings import Pair
from analysis.experiments.whole_game.random_lists import RandomLists
from analysis.specs.setup import Setup
from simcore.contract.cards import Card, Lineup

_LABELS = {"name", "aliases"}


@dataclass(frozen=True, eq=False)
class Difference:
    old: Card | None
    new: Card | None

    @property
    def card(self) -> Card:
        card = self.new or self.old
        assert card
        return card

    @property
    def columns(self) -> list[str]:
        """Those that differ, where both versions have the card."""
        old, new = self.old, self.new
        return [name for name in new.values if new[name] != old[name]] if old and new else []

    @property
    def bears_on_play(self) -> bool:
        return not (self.old and self.new) or not _LABELS.issuperset(self.columns)


class Versions:
    def __init__(self, old: Setup, new: Setup) -> None:
        self.old, self.new, before, after = old, new, old.cards.table, new.cards.table
        pairs = [(before.with_id(card.id), card) for card in after]
        self.differences = [Difference(*each) for each in pairs if each[0] is None or each[0].values != each[1].values]
        self.differences += (Difference(card, None) for card in before if after.with_id(card.id) is None)
        self._every_card = after.with_cards(each.card for each in self.differences)
        self._changed_ids, ignored = {each.card.id for each in self.differences}, new.builder().ignored_columns
        self._pick_alike = all(each.old and each.new and ignored.issuperset(each.columns) for each in self.differences)

    def redrawn(self, pair: Pair, seed: str, kind: RandomLists) -> Pair:
        """What that version draws from the seed that gave the pair in another. Drawing is slow, and often needless."""
        if not self._pick_alike:
            return kind.pair(random.Random(seed))

        def with_its_cards(lineup: Lineup) -> Lineup:
            editor, is_the_same = kind.builder.editor, self._changed_ids.isdisjoint(c.id for c in lineup.brought())
            return lineup if is_the_same else editor.read(editor.lines(lineup), lineup)

        return with_its_cards(pair[0]), with_its_cards(pair[1])

    def lists_with(self, made: Collection[Difference]) -> RandomLists:
        """Of the version with those changes. Every version has one table, so the same dice give like lists."""
        cards = {each: each.new if each in made else each.old for each in self.differences}
        table = self._every_card.with_cards(filter(None, cards.values()))
        absent = {each.card.id for each, card in cards.items() if card is None}
        return RandomLists(replace(self.new, cards=replace(self.new.cards, table=table)), without=absent)
