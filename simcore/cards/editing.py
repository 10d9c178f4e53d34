"""How a game's lists are built and changed. This base suits any list of plain cards.

A list is drafted as lines, one for each copy. Lines become a lineup only through the game's own checks, so whatever
a study plays is legal.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain
from statistics import median_low
from typing import Any

from simcore.contract.cards import EFFECT, Card, CardList, CardTable, Entry, Lineup
from simcore.contract.game import Game
from simcore.contract.rules import Rules
from simcore.contract.values import Whole
from simcore.errors import InputError, quoted

Lines = list[str]
PLENTY = 999


@dataclass
class CardPool:
    """What a list may be made of, and what is known so far about its lines."""

    stock: Mapping[str, int]
    """By id: the most copies at hand."""
    locked: Counter[str]
    dice: random.Random
    weakness: dict[str, float] = field(default_factory=dict)
    """By line: how well lists have done without it."""

    def allows(self, lineup: Lineup) -> bool:
        held = Counter(card.id for card in lineup.cards)
        return held >= self.locked and all(copies <= self.stock.get(card, 0) for card, copies in held.items())

    def weak_one(self, lines: Sequence[str]) -> str:
        """The weaker of two, picked by chance, and if possible not a locked card."""
        free = self.locked and [line for line in lines if lines.count(line) > self.locked[line]]
        return max(self.dice.choices(free or lines, k=2), key=lambda line: self.weakness.get(line, 0.0))

    def shuffled(self, items: Sequence[Any]) -> list[Any]:
        return self.dice.sample(list(items), len(items))

    def one_by_one(self, items: Iterable[str]) -> Iterator[str]:
        """In a random order, for a caller that may need only the first few."""
        left = list(items)
        while left:
            yield left.pop(self.dice.randrange(len(left)))


@dataclass(frozen=True)
class Dimension:
    """One way in which lists differ, such as their count of Flips."""

    about: str
    mixes: Sequence[str]
    """The usual ones."""
    sample: Callable[[str, random.Random], Lines]
    """A random list of that mix, or an InputError if there is none. With the same dice, mixes share what they can."""
    words: str = "{}"
    """For a mix, in a sentence."""


@lru_cache(maxsize=2**14)
def entry_for(line: str, copies: int = 1) -> Entry:
    return Entry("a line", copies, line)


class ListEditor:
    refits: Mapping[str, Mapping[str, Any]] = {}
    """By name: settings of the default policy, of which the best is found for each mix."""

    def __init__(self, game: Game, cards: CardTable, rules: Rules) -> None:
        self.game, self.cards, self.rules = game, cards, rules

    def lines(self, lineup: Any) -> Lines:
        return [card.id for card in lineup.cards]

    def spelled(self, line: str) -> str:
        """For a person, and still for the reader."""
        card = self.cards.find(line)
        return card.id if card.id == card.name or "#" in card.name else f"{card.id} {card.name}"

    def text(self, lineup: Lineup) -> str:
        return "".join(f"{copies} {self.spelled(line)}\n" for line, copies in Counter(self.lines(lineup)).items())

    def build(self, lines: Lines, like: Lineup) -> Lineup:
        """Raises an InputError if they make no legal list."""
        return self.aligned(self.read(lines, like), like)

    def read(self, lines: Lines, like: Lineup) -> Lineup:
        """The same, but not `aligned`, for a list that owes nothing to `like` or may never be played."""
        return self.game.read_list(self._source(map(entry_for, lines), like), self.cards, self.rules, like.side)

    def read_if_legal(self, lines: Lines, like: Lineup) -> Lineup | None:
        """For a caller that need not know what is wrong, which may be slow to find."""
        with suppress(InputError):
            return self.read(lines, like)
        return None

    def _source(self, entries: Iterable[Entry], like: Lineup) -> CardList:
        return CardList(like.source.name, f"the {self.game.list_word}", tuple(entries), like.source.about)

    def aligned(self, lineup: Any, like: Any) -> Lineup:
        """The same list, laid out so that it meets the same luck as `like` wherever they agree."""
        return lineup  # type: ignore[no-any-return]

    def stock(self, lineup: Any, owned: Counter[str] | None) -> Mapping[str, int]:
        return self._plenty if owned is None else owned

    @cached_property
    def _plenty(self) -> Mapping[str, int]:
        return dict.fromkeys((card.id for card in self.cards), PLENTY)

    def newcomers(self, lineup: Any, pool: CardPool) -> list[Card]:
        """The cards that one change could bring in."""
        return [card for card in self.cards if pool.stock.get(card.id)]

    def bring_in(self, lineup: Any, card: Card, pool: CardPool) -> Lines:
        lines = self.lines(lineup)
        lines[lines.index(pool.weak_one(lines))] = card.id
        return lines

    def shake(self, lineup: Any, pool: CardPool) -> Lines:
        """Any other small change."""
        return self.bring_in(lineup, pool.dice.choice(lineup.cards), pool)

    def mended(self, lineup: Any, pool: CardPool) -> Lines:
        """As near to the list as it can be, with the locked cards and within the stock."""
        spare = pool.shuffled(
            [card for card, copies in pool.stock.items() for _ in range(min(copies, len(lineup.cards)))]
        )
        return filled(len(lineup.cards), pool, [*pool.locked.elements()], self.lines(lineup), spare)

    def at_random(self, like: Any, dice: random.Random) -> Lines:
        """Any list for the same side, which owes nothing else to `like`. It may turn out to be illegal."""
        return [card.id for card in dice.choices(list(self.cards), k=len(like.cards))]

    def well_made(self, like: Any, favour: Mapping[str, float], dice: random.Random) -> Lines:
        """The same, but as a player would build it. Each 1 of `favour` may make a card e times as likely."""
        return self.at_random(like, dice)

    def stand_ins(self, lineup: Any) -> list[Card]:
        """What could take a card's place when its worth is measured, the most ordinary first."""
        return self.by_ordinariness(list(self.cards))

    def by_ordinariness(self, cards: Sequence[Card]) -> list[Card]:
        """Nearest to the middle of their numbers first, and then those with the shortest text."""
        distances = dict.fromkeys((card.id for card in cards), 0.0)
        for column in (column for column in self.game.columns if column.step):
            values = {card.id: card[column.name] or 0 for card in cards if not isinstance(card[column.name], str)}
            middle = median_low(values.values()) if values else 0
            for card, value in values.items():
                distances[card] += abs(value - middle) / column.step
        return sorted(
            {card.id: card for card in cards}.values(),
            key=lambda card: (distances[card.id], len(card.values.get(EFFECT) or "")),
        )

    def swapped(self, lineup: Any, card: Card, stand_in: Card) -> Lineup:
        """With every copy of the card replaced. Raises an InputError if that is illegal."""
        return self.build([stand_in.id if line == card.id else line for line in self.lines(lineup)], lineup)

    def dimensions(self, lineup: Any) -> Mapping[str, Dimension]:
        def dimension(card: Card) -> Dimension:
            others, size = [each.id for each in self.cards if each is not card] or [card.id], len(lineup.cards)

            def sample(mix: str, dice: random.Random) -> Lines:
                copies, order = Whole(0, size).number(mix), dice.sample(range(size), size)
                rest = dice.choices(others, k=size)
                return [card.id if place < copies else other for place, other in zip(order, rest, strict=True)]

            return Dimension(
                f"the copies of {card.name}",
                usual_counts(size),
                sample,
                "{} of " + card.name.replace("{", "{{").replace("}", "}}"),
            )

        return {card.name: dimension(card) for card in self.cards}


def usual_counts(most: int) -> list[str]:
    """The mixes to try, from none to `most` in even steps."""
    return list(dict.fromkeys(str(round(most * step / 5)) for step in range(6)))


def filled(size: int, pool: CardPool, locked: Lines, kept: Lines, spare: Iterable[str], limit: int = PLENTY) -> Lines:
    """The locked cards, then those kept, then spare ones, as far as the stock and the size allow."""
    if len(locked) > size:
        raise InputError(f"{len(locked)} cards are locked where there is room for {size}")
    lines, stock, held = list(locked), pool.stock, dict(Counter(locked)) if locked else {}
    for card in chain((Counter(kept) - Counter(locked)).elements() if locked else kept, spare):
        if len(lines) == size:
            break
        if (copies := held.get(card, 0)) < limit and copies < stock.get(card, 0):
            held[card] = copies + 1
            lines.append(card)
    if len(lines) < size:
        raise InputError(f"there are only {len(lines)} cards that fit, where {size} are needed")
    return lines


@lru_cache(maxsize=256)
def counts_in(mix: str, names: tuple[str, ...]) -> tuple[int, ...]:
    """Of a mix such as 6/6/3."""
    parts = mix.split("/")
    if len(parts) != len(names):
        raise InputError(f"{quoted(mix)} should be {len(names)} counts: {'/'.join(names)}")
    return tuple(Whole(0, PLENTY).number(part.strip()) for part in parts)
