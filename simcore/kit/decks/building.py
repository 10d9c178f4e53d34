"""Builds and changes decks within the rules that a designer has declared."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

from numpy.random import Generator

from simcore.cards.building import FULL_SET, ListBuilder, Ranks
from simcore.cards.editing import CardPool, Dimension, Lines, ListEditor, usual_counts
from simcore.contract.cards import Card, CardTable
from simcore.contract.game import Game
from simcore.contract.rules import Rules
from simcore.contract.values import Choice, Whole
from simcore.errors import fold
from simcore.kit.decks.rules import DeckRules, Tally, words_of

_FRESH_SHARE = 0.5
_MOST_WORDS = 12


class DeckEditor(ListEditor):
    def __init__(self, game: Game, cards: CardTable, rules: Rules, deck_rules: DeckRules) -> None:
        super().__init__(game, cards, rules)
        self.deck_rules = deck_rules
        self.allowed = [card for card in cards if deck_rules.most_of(card)]

    def size_for(self, like: Any) -> int:
        sizes = self.deck_rules.sizes
        return min(max(len(like.cards), sizes[0]), sizes[-1])

    def on_offer(self, like: Any) -> list[Card]:
        size = self.size_for(like)
        return [card for card in self.allowed for _ in range(min(size, self.deck_rules.most_of(card)))]

    def picked(self, order: Sequence[Card], holding: Sequence[Card], like: Any) -> Lines:
        """Where dear cards leave no room for a full deck, it is picked again without the dearest."""
        size, left = self.size_for(like), list(order)
        while len(deck := self._filled(left, holding, size)) < size:
            dearest = max(deck[len(holding) :], key=self.deck_rules.price_of, default=None)
            if dearest is None or not self.deck_rules.price_of(dearest):
                break
            left.remove(dearest)
        return [card.id for card in deck]

    def _filled(self, order: Sequence[Card], holding: Sequence[Card], size: int) -> list[Card]:
        """What the rules call for comes first, and then whatever still fits."""
        deck, left = Tally(self.deck_rules, holding), list(order)
        least = {name: [0, *accumulate(sorted(card[name] or 0 for card in order))] for name in self.deck_rules.total}

        def fits(card: Card) -> bool:
            kept_back = {name: sums[min(size - len(deck.cards), len(sums)) - 1] for name, sums in least.items()}
            return deck.has_room_for(card, kept_back) and not deck.lacking_for(card)

        def take(word: str, until: int) -> None:
            for card in [card for card in left if fold(word) in words_of(card)]:
                if deck.count(word) < until and len(deck.cards) < size and fits(card):
                    deck.add(left.pop(left.index(card)))

        for word in [word for card in holding for word in deck.lacking_for(card)]:
            take(word, 1)
        for word, copies in self.deck_rules.at_least.items():
            take(word, copies)
        # The second time is for the cards that needed one that came after them.
        for _ in range(2):
            passed_over = list[Card]()
            for card in left:
                if len(deck.cards) == size:
                    break
                (deck.add if fits(card) else passed_over.append)(card)
            left = passed_over
        return deck.cards

    def stock(self, lineup: Any, owned: Counter[str] | None) -> Mapping[str, int]:
        at_hand = super().stock(lineup, owned)
        return {card.id: min(at_hand.get(card.id, 0), self.deck_rules.limit_of(card)) for card in self.allowed}

    def bring_in(self, lineup: Any, card: Card, pool: CardPool) -> Lines:
        """If the rules do not allow the plain swap, the cards that are in its way go too."""
        lines = super().bring_in(lineup, card, pool)
        if not any(Tally(self.deck_rules, map(self.cards.find, lines)).faults()):
            return lines
        offer = self.on_offer(lineup)
        order = [*pool.shuffled(lineup.cards), *pool.shuffled(offer)]
        return self.picked(order, [card] * pool.dice.randint(1, min(FULL_SET, max(1, offer.count(card)))), lineup)

    def shake(self, lineup: Any, pool: CardPool) -> Lines:
        """Where the rules tie cards together, no small change may lead to a better kind of deck."""
        rules = self.deck_rules
        if (rules.different or rules.total or rules.apart) and pool.dice.random() < _FRESH_SHARE:
            return self.at_random(lineup, pool.dice)
        return super().shake(lineup, pool)

    def mended(self, lineup: Any, pool: CardPool) -> Lines:
        spare, order = Counter(pool.stock) - pool.locked, list[Card]()
        for card in [*lineup.cards, *pool.shuffled(self.on_offer(lineup))]:
            if spare[card.id] > 0:
                spare[card.id] -= 1
                order.append(card)
        return self.picked(order, [*map(self.cards.find, pool.locked.elements())], lineup)

    def at_random(self, like: Any, dice: random.Random) -> Lines:
        offer = self.on_offer(like)
        return self.picked(dice.sample(offer, len(offer)), (), like)

    def stand_ins(self, lineup: Any) -> list[Card]:
        return self.by_ordinariness(self.allowed)

    def dimensions(self, lineup: Any) -> Mapping[str, Dimension]:
        """By each column of words, by each of those words, and by each card."""
        offer, usual = self.on_offer(lineup), super().dimensions(lineup)

        def by_count(word: str, about: str, words: str) -> Dimension:
            members, others = (
                [card for card in offer if (fold(word) in words_of(card)) == has] for has in (True, False)
            )
            most = min(len(members), self.size_for(lineup))

            def sample(mix: str, dice: random.Random) -> Lines:
                order = dice.sample(others, len(others))
                return self.picked(order, dice.sample(members, len(members))[: Whole(0, most).number(mix)], lineup)

            return Dimension(about, usual_counts(most), sample, words)

        def by_word(column: str, words: list[str]) -> Dimension:
            def sample(mix: str, dice: random.Random) -> Lines:
                word = Choice(tuple(words)).read(mix)
                order = sorted(
                    dice.sample(offer, len(offer)), key=lambda card: (card[column] != word, bool(card[column]))
                )
                return self.picked(order, (), lineup)

            return Dimension(f"the {column} that it has most of", words, sample, "as many {} cards as can be")

        columns = {each.name: self.game.suggestions(each.name, CardTable(self.allowed)) for each in self.game.columns}
        columns = {name: words for name, words in columns.items() if 1 < len(words) <= _MOST_WORDS}
        found = {
            card.name: by_count(card.name, usual[card.name].about, usual[card.name].words) for card in self.allowed
        }
        for word in (word for words in columns.values() for word in words if word.isalnum() and word not in found):
            found[word] = by_count(word, f"its {word} cards", f"{{}} {word} cards")
        return {name: by_word(name, words) for name, words in columns.items()} | found


class DeckBuilder(ListBuilder):
    def __init__(self, editor: DeckEditor) -> None:
        super().__init__(editor)
        self._editor, self._rules = editor, editor.deck_rules
        self._faction = next((column for column, most in self._rules.different.items() if most == 1), None)

    def on_offer(self, like: Any) -> list[Card]:
        return self._editor.on_offer(like)

    def picked(self, order: Ranks, holding: Sequence[Card], like: Any, noise: Generator) -> Lines:
        return self._editor.picked([self._by_id[card] for card in self.ids_at(order)], holding, like)

    def set_size(self, card: Card) -> int:
        limits = (most for word, most in self._rules.at_most.items() if fold(word) in words_of(card))
        return max(1, min(FULL_SET, self._rules.most_of(card), self._rules.sizes[-1], *limits))

    def price_of(self, card: Card) -> float:
        return self._rules.price_of(card)

    def factions(self) -> Sequence[str]:
        return sorted({*filter(None, map(self.faction_of, self._editor.allowed))})

    def faction_of(self, card: Card) -> str | None:
        return self._faction and card[self._faction]
