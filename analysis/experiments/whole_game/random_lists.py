"""Sensible lists at random: each is picked in an order of the cards that is drawn by chance."""

import random
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from analysis.experiments.meetings import Pair
from analysis.specs.setup import Setup
from simcore.cards.building import ListBuilder, Ranks
from simcore.contract.cards import Card, Lineup
from simcore.errors import InputError

_ATTEMPTS = 30
_STATE_BITS = 128


class RandomLists:
    def __init__(
        self,
        setup: Setup,
        favour: Mapping[str, float] | None = None,
        builder: ListBuilder | None = None,
        without: Collection[str] = (),
    ) -> None:
        """`favour` is by id. Each 1 of it makes a card e times as likely to come before another."""
        self.setup, self.builder = setup, builder or setup.builder()
        self.offers = [
            [card for card in self.builder.on_offer(like) if card.id not in without] for like in setup.lineups
        ]
        self._rates = [np.exp([(favour or {}).get(card.id, 0.0) for card in offer]) for offer in self.offers]
        self._lots = [np.array(self._lots_of(offer), np.intp) for offer in self.offers]
        self._lot_counts = [int(lots.max(initial=0)) + 1 for lots in self._lots]
        self._ranks = [np.array([self.builder.cards.ranks[c.id] for c in offer], np.int64) for offer in self.offers]
        self._ordering, self._picking = (np.random.Generator(np.random.PCG64(seed)) for seed in range(2))
        """They are apart, so that a version with more cards still picks with the same luck."""
        self._states = [(each, dict[str, Any](each.bit_generator.state)) for each in (self._ordering, self._picking)]

    def _lots_of(self, offer: Sequence[Card]) -> list[int]:
        """Which random number each copy takes. It goes by the table, so two versions of it give like lists."""
        seen, lots, ranks = Counter[str](), [], self.builder.cards.ranks
        for card in offer:
            lots.append(seen[card.id] * len(ranks) + ranks[card.id])
            seen[card.id] += 1
        return lots

    def side_with(self, card: Card) -> int | None:
        """The first that can have it."""
        return next((side for side, offer in enumerate(self.offers) if any(c.id == card.id for c in offer)), None)

    def pair(self, dice: random.Random) -> Pair:
        return self.drawn(0, dice), self.drawn(1, dice)

    def drawn(self, side: int, dice: random.Random) -> Lineup:
        if (lineup := self.holding([], side, dice)) is None:
            word = self.setup.game.list_word
            raise InputError(
                f"no random {word} is legal with these cards and rules. Check that they leave enough cards"
            )
        return lineup

    def holding(self, cards: Sequence[Card], side: int, dice: random.Random) -> Lineup | None:
        """None if no legal list with those cards turns up. It takes two numbers from the dice, whatever happens."""
        like, builder, noise = self.setup.lineups[side], self.builder, self._picking
        cards = [builder.cards.find(card.id) for card in cards]
        # Making a new generator would take several times as long as giving one a new state.
        for generator, state in self._states:
            state["state"]["state"] = dice.getrandbits(_STATE_BITS)
            generator.bit_generator.state = state
        for _ in range(_ATTEMPTS):
            with suppress(InputError):
                lineup = builder.editor.read_if_legal(builder.picked(self._order(side), cards, like, noise), like)
                if lineup and (not cards or Counter(c.id for c in lineup.cards) >= Counter(c.id for c in cards)):
                    return lineup
        return None

    def _order(self, side: int) -> Ranks:
        # Sorting by an exponential wait over exp(weight) draws without replacement, in proportion to the latter.
        waits = self._ordering.standard_exponential(self._lot_counts[side]).take(self._lots[side]) / self._rates[side]
        return self._ranks[side].take(waits.argsort())
