"""The rules that a designer declares for a legal deck."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import Any

from simcore.contract.cards import Card
from simcore.errors import fold, quoted, unknown
from simcore.kit.card_pool import TEXT, CardPool, Kind

LONGEST_LIST = 200


@dataclass(frozen=True)
class DeckRules:
    """A word in them is a card's name, or a value in one of its category columns."""

    size: int | Sequence[int] = (1, LONGEST_LIST)
    copies: int | str = LONGEST_LIST
    """Or the column that gives it for each card."""
    at_least: Mapping[str, int] = field(default_factory=dict)
    at_most: Mapping[str, int] = field(default_factory=dict)
    """These two are by word."""
    different: Mapping[str, int] = field(default_factory=dict)
    """By category column: the most words that a deck may mix. A card with an empty cell goes with any."""
    total: Mapping[str, int] = field(default_factory=dict)
    """By column of numbers: the most that they may add up to."""
    apart: Sequence[Sequence[str]] = ()
    """Groups of words, of which a deck may have only one each."""
    needs: Mapping[str, str] = field(default_factory=dict)

    @property
    def sizes(self) -> range:
        least, most = (self.size, self.size) if isinstance(self.size, int) else self.size
        return range(least, most + 1)

    def limit_of(self, card: Card) -> int:
        return max(0, card[self.copies] or 0) if isinstance(self.copies, str) else self.copies

    def price_of(self, card: Card) -> float:
        """As a share of the totals."""
        return sum((card[column] or 0) / most for column, most in self.total.items() if most)

    def most_of(self, card: Card) -> int:
        """Within the totals too."""
        prices = ((card[column] or 0, most) for column, most in self.total.items())
        return min([self.limit_of(card), *(most // price for price, most in prices if price > 0)])


@lru_cache(maxsize=2**14)
def words_of(card: Card) -> frozenset[str]:
    shipped_name = [card.shipped["name"]] if card.shipped else []
    return frozenset(map(fold, [*shipped_name, *(word for column, word in card.texts.items() if column != TEXT)]))


class Tally:
    """What a deck holds so far."""

    def __init__(self, rules: DeckRules, cards: Iterable[Card] = ()) -> None:
        self._rules, self.cards = rules, list[Card]()
        self._copies, self._words, self._totals = Counter[str](), Counter[str](), Counter[str]()
        self._kinds = defaultdict[str, set[str]](set)
        for card in cards:
            self.add(card)

    def add(self, card: Card) -> None:
        self.cards.append(card)
        self._copies[card.id] += 1
        self._words.update(words_of(card))
        self._totals.update({column: card[column] or 0 for column in self._rules.total})
        for column in (column for column in self._rules.different if card[column]):
            self._kinds[column].add(fold(card[column]))

    def count(self, word: str) -> int:
        return self._words[fold(word)]

    def lacking_for(self, card: Card) -> list[str]:
        """The words that it needs, and the deck has not."""
        words = words_of(card)
        needed = (other for word, other in self._rules.needs.items() if fold(word) in words)
        return [other for other in needed if not self.count(other) and fold(other) not in words]

    def has_room_for(self, card: Card, kept_back: Mapping[str, int]) -> bool:
        """`kept_back` is the part of each total that the cards still to come will take."""
        rules, words = self._rules, words_of(card)
        kinds = ((fold(card[column] or ""), self._kinds[column], most) for column, most in rules.different.items())
        return (
            self._copies[card.id] < rules.limit_of(card)
            and all(self.count(word) < most for word, most in rules.at_most.items() if fold(word) in words)
            and all(not kind or kind in held or len(held) < most for kind, held, most in kinds)
            and all(self._totals[n] + (card[n] or 0) + kept_back[n] <= most for n, most in rules.total.items())
            and all(sum(fold(word) in words or self.count(word) > 0 for word in each) < 2 for each in rules.apart)
        )

    def faults(self) -> Iterator[str]:
        rules, sizes = self._rules, self._rules.sizes
        if len(self.cards) not in sizes:
            wanted = f"from {sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
            yield f"it must have {wanted} cards, and has {len(self.cards)}"
        for card in dict.fromkeys(self.cards):
            if (copies := self._copies[card.id]) > (limit := rules.limit_of(card)):
                yield f"it may have {f'at most {limit} of' if limit else 'no'} {card.name}, and has {copies}"
            yield from (f"{card.name} needs {quoted(word)} in the deck too" for word in self.lacking_for(card))
        for word, least in rules.at_least.items():
            if self.count(word) < least:
                yield f"it needs at least {least} of {quoted(word)}, and has {self.count(word)}"
        for word, most in rules.at_most.items():
            if self.count(word) > most:
                yield f"it may have at most {most} of {quoted(word)}, and has {self.count(word)}"
        for column, most in rules.different.items():
            if len(kinds := self._kinds[column]) > most:
                yield f"its cards may have at most {most} {column}, and have {', '.join(sorted(kinds))}"
        for column, most in rules.total.items():
            if self._totals[column] > most:
                yield f"its cards' {column} may add up to {most}, and add up to {self._totals[column]}"
        for held in ([word for word in group if self.count(word)] for group in rules.apart):
            if len(held) > 1:
                yield f"{' and '.join(map(quoted, held))} may not be in one deck"


def deck_rule_faults(given: Mapping[str, Any], pool: CardPool) -> Iterator[str]:
    """Of the declaration itself."""
    names = [each.name for each in fields(DeckRules)]
    for name, value in given.items():
        if name not in names:
            yield f"deck_rules: {unknown('rule', str(name), names)}"
        elif not _SHAPES[name][0](value):
            yield f"deck_rules: {name} must be {_SHAPES[name][1]}"
        else:
            yield from (f"deck_rules: {name}: {fault}" for fault in _unknown_in(name, value, pool))


def _is_a_count(value: Any) -> bool:
    return type(value) is int and value >= 0


def _is_a_size(value: Any) -> bool:
    ends = value if isinstance(value, list | tuple) else (value, value)
    return len(ends) == 2 and all(map(_is_a_count, ends)) and 1 <= ends[0] <= ends[1] <= LONGEST_LIST


def _are_words(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(each, str) for each in value)


def _are_counts(value: Any) -> bool:
    return isinstance(value, Mapping) and _are_words([*value]) and all(map(_is_a_count, value.values()))


_SHAPES: dict[str, tuple[Any, str]] = {
    "size": (_is_a_size, f"a number from 1 to {LONGEST_LIST}, or the least and the most, as in (20, 30)"),
    "copies": (lambda value: _is_a_count(value) or isinstance(value, str), "a number, or the name of a column"),
    "at_least": (_are_counts, 'a dict such as {"attack": 5}'),
    "at_most": (_are_counts, 'a dict such as {"legend": 1}'),
    "different": (_are_counts, 'a dict such as {"faction": 1}'),
    "total": (_are_counts, 'a dict such as {"cost": 40}'),
    "apart": (
        lambda value: isinstance(value, list | tuple) and all(map(_are_words, value)),
        'a list such as [["Sun", "Moon"]]',
    ),
    "needs": (
        lambda value: isinstance(value, Mapping) and _are_words([*value, *value.values()]),
        'a dict such as {"Dragon": "Egg"}',
    ),
}


def _unknown_in(rule: str, value: Any, pool: CardPool) -> Iterator[str]:
    if rule in ("copies", "total", "different"):
        kind = Kind.WORD if rule == "different" else Kind.WHOLE
        known = [name for name, each in pool.kinds.items() if each == kind] + ["class"] * (kind == Kind.WORD)
        named = [] if isinstance(value, int) else [value] if isinstance(value, str) else value
        yield from (str(unknown(f"column with {kind.value}", name, known)) for name in named if name not in known)
    elif rule != "size":
        known = [
            word for each in pool.written for column, word in each.items() if isinstance(word, str) and column != TEXT
        ]
        named = [word for group in value for word in group] if rule == "apart" else [*value]
        named += value.values() if rule == "needs" else ()
        folded = set(map(fold, known))
        yield from (str(unknown("card or category", word, known)) for word in named if fold(word) not in folded)
