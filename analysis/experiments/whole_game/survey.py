"""What each card is worth, from games between lists that were drawn at random.

Since we choose the cards by chance, a card's link with winning is a cause.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.experiments.card_uses import counts_by_card
from analysis.experiments.meetings import Pair
from analysis.experiments.pairs import PairPlayer, PairResults, games_a_pair
from analysis.experiments.whole_game.random_lists import RandomLists
from analysis.specs.setup import Setup
from analysis.stats.equilibrium import Numbers
from analysis.stats.intervals import CONFIDENCE
from analysis.stats.paired import Estimate
from analysis.stats.regression import Fit, fitted
from simcore.contract.cards import Card

_RANDOM_SHARE = 0.45
_MOST_FAVOUR = 1.5
_KNOWN = 0.6
_FEWEST_PAIRS, _USUAL_PAIRS = 4, 150
"""In a round. Pairs get fewer games than usual if that is what it takes to have the second number of them."""
_CARDS_TO_DOUBLE = 450
"""Picking from this many cards doubles the time that a list takes, so its pair gets twice the games."""
_MOST_PAIRS = 60_000
"""In a round. Beyond that each pair gets more games, so that memory stays flat."""


@dataclass(frozen=True)
class Round:
    """The games between lists of one kind."""

    copies: tuple[Any, Any]
    """By side: a sparse matrix of each card's copies, with a row a pair."""
    results: PairResults


class Worths:
    """By id: what one copy adds to its side's score, over an ordinary card of its role."""

    def __init__(self, cards: Sequence[Card], roles: Mapping[str, list[int]], rounds: Sequence[Round]) -> None:
        from scipy import sparse

        self._places = {card.id: place for place, card in enumerate(cards)}
        self.design = sparse.vstack([each.copies[0] - each.copies[1] for each in rounds], format="csr")
        scores = np.concatenate([each.results.scores for each in rounds])
        batches = np.repeat(np.arange(len(rounds)), [len(each.results.scores) for each in rounds])
        self.fit: Fit = fitted(self.design, scores, batches, [np.array(each) for each in roles.values()])
        self._varies = (self.design.max(axis=0) - self.design.min(axis=0)).toarray().ravel() > 0
        self._values, self._errors = np.zeros((2, len(cards)))
        for places in roles.values():
            varying = [place for place in places if self._varies[place]]
            if len(varying) > 1:
                self._values[varying], self._errors[varying] = self._over_the_ordinary(varying)
            else:
                self._varies[places] = False

    def _over_the_ordinary(self, places: list[int]) -> tuple[Numbers, Numbers]:
        """An ordinary card has the mean worth of the middle half of its role."""
        effects, covariance, trimmed = self.fit.effects, self.fit.covariance, (len(places) + 1) // 4
        middle = sorted(places, key=effects.item)[trimmed : len(places) - trimmed]
        weights = np.bincount(middle, minlength=len(effects)) / len(middle)
        shared = covariance.with_sum(weights)
        variances = np.maximum(0, covariance.variances - 2 * shared + weights @ shared)
        # Which cards are the middle ones is itself in doubt.
        return (effects - effects @ weights)[places], np.sqrt(variances + weights**2 @ covariance.variances)[places]

    def of(self, card: Card, confidence: float = CONFIDENCE) -> Estimate | None:
        """None for a card that no list had, or that no other can replace."""
        if (place := self._places.get(card.id)) is None or not self._varies[place]:
            return None
        value, reach = self._values[place], NormalDist().inv_cdf((1 + confidence) / 2) * self._errors[place]
        return Estimate(float(value), float(value - reach), float(value + reach))

    def if_known(self, card: Card) -> float | None:
        """None where the games say less of the card than its role's spread does."""
        place, worth = self._places.get(card.id, 0), self.of(card)
        return worth.value if worth and self._errors[place] < _KNOWN * self.fit.spreads[place] else None

    def value(self, card_id: str) -> float:
        return float(self._values[self._places[card_id]]) if card_id in self._places else 0.0

    def spread(self, card_id: str) -> float:
        """How much the cards of its role tend to differ."""
        spreads = self.fit.spreads
        return float(spreads[self._places[card_id]] if card_id in self._places else spreads.max())

    def favour(self, strength: float = 1.0) -> dict[str, float]:
        """For lists that lean to the better cards. It is capped, so that every card is still played."""
        leaning = strength * np.clip(self._values / self.fit.spreads, -_MOST_FAVOUR, _MOST_FAVOUR)
        return dict(zip(self._places, leaning.tolist(), strict=True))


class Survey:
    """A round between random lists, and then one between good lists, which lean to what did well in the first."""

    def __init__(self, setup: Setup, games: int, player: PairPlayer, parts_tied_cards: bool = False) -> None:
        self.setup, self.builder, self._player = setup, setup.builder(), player
        self._builders = [self.builder, *([self.builder.untied()] if parts_tied_cards else [])]
        self._dice, self._notes_cards = random.Random(f"survey {setup.seed}"), counts_by_card(setup.game)
        offered = {card.id for like in setup.lineups for card in self.builder.on_offer(like)}
        self.cards = [card for card in setup.cards.table if card.id in offered]
        self.roles = defaultdict[str, list[int]](list)
        for place, card in enumerate(self.cards):
            self.roles[self.builder.role_of(card)].append(place)
        self._seen, self._playable, self._played = np.zeros((3, len(self.cards)), bool)
        self.random = self._round({}, int(games * _RANDOM_SHARE))
        self.in_random = Worths(self.cards, self.roles, [self.random])
        self.good = self._round(self.in_random.favour(), games - int(games * _RANDOM_SHARE))
        self.worths = Worths(self.cards, self.roles, [self.random, self.good])

    @cached_property
    def in_good(self) -> Worths:
        return Worths(self.cards, self.roles, [self.good])

    def never_played(self) -> set[str]:
        """The ids of the cards that were there to be played, and never were."""
        return {self.cards[place].id for place in np.flatnonzero(self._playable & ~self._played).tolist()}

    def was_listed(self, card: Card) -> bool:
        return card.id in self._listed

    @cached_property
    def _listed(self) -> set[str]:
        return {self.cards[place].id for place in np.flatnonzero(self._seen).tolist()}

    def casual_factions(self) -> NDArray[Any]:
        """By pair of random lists, and by side: the list's main faction."""

        def of_lists(copies: Any) -> Iterator[str | None]:
            ids, counts = [self.cards[place].id for place in copies.indices.tolist()], copies.data.tolist()
            for start, stop in pairwise(copies.indptr.tolist()):
                yield self.builder.main_faction_in(dict(zip(ids[start:stop], counts[start:stop], strict=True)))

        return np.array(list(zip(*map(of_lists, self.random.copies), strict=True)), object)

    def kinds_of_list(self) -> list[RandomLists]:
        """Random ones and good ones, in which any card can be replaced."""
        return [RandomLists(self.setup, favour, self._builders[-1]) for favour in ({}, self.in_random.favour())]

    def _round(self, favour: Mapping[str, float], games: int) -> Round:
        from scipy import sparse

        usual = games_a_pair(self.setup) * (1 + len(self.cards) / _CARDS_TO_DOUBLE)
        each = max(int(min(usual, games // _USUAL_PAIRS)), games // _MOST_PAIRS, 1)
        count, places = max(_FEWEST_PAIRS, games // each), {card.id: place for place, card in enumerate(self.cards)}
        kinds = [RandomLists(self.setup, favour, builder) for builder in self._builders]
        held, slotted, slots = _Entries(), _Entries(), list[int]()
        # A list's slots matter only if it has a card that may yet turn out never to be played.
        in_doubt = set(np.flatnonzero(~self._seen | self._playable & ~self._played).tolist())

        def pairs() -> Iterator[Pair]:
            for number in range(count):
                pair = kinds[number % len(kinds)].pair(self._dice)
                for lineup in pair:
                    held.add(own := [places[card.id] for card in lineup.cards])
                    by_slot = {} if in_doubt.isdisjoint(own) else lineup.slots()
                    slotted.add([places[card.id] for card in by_slot.values()])
                    slots.extend(by_slot)
                yield pair

        results = self._player.play(self.setup, pairs(), each, self._notes_cards)
        lists, cards = held.columns()
        copies = sparse.csr_array((np.ones(len(lists)), (lists, cards)), (2 * count, len(places)))
        self._seen[cards] = True
        if self._notes_cards:
            lists, cards = slotted.columns()
            was_played = (results.played.ravel()[lists] >> np.array(slots, np.int64) & 1).astype(bool)
            self._playable[cards] = self._played[cards[was_played]] = True
        return Round((copies[::2], copies[1::2]), results)


class _Entries:
    """The cards of many lists, end to end. As objects, they would keep the garbage collector busy."""

    def __init__(self) -> None:
        self._sizes, self._cards = list[int](), list[int]()

    def add(self, cards: list[int]) -> None:
        self._sizes.append(len(cards))
        self._cards += cards

    def columns(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """For each card of each list: the list and the card."""
        return np.repeat(np.arange(len(self._sizes)), self._sizes), np.array(self._cards, np.int64)
