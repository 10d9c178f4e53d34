"""Tests a survey's findings directly: fresh lists play the same games with a card, and with an ordinary one for it."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice

import numpy as np

from analysis.experiments.meetings import Pair
from analysis.experiments.pairs import PairPlayer, games_a_pair
from analysis.experiments.whole_game.survey import Survey
from analysis.stats.paired import Estimate, mean_of
from simcore.contract.cards import Card, Lineup
from simcore.errors import InputError

_STAND_INS_TRIED = 12
_TRIES_A_PAIR = 3
_FEWEST_PAIRS, _MOST_PAIRS = 30, 2000

Versions = Callable[[Lineup], Sequence[Lineup]]
"""Makes the lists that are compared from one that holds the cards. It raises an InputError if it cannot."""


class Swaps:
    def __init__(self, survey: Survey, player: PairPlayer) -> None:
        self._survey, self._player, self._dice = survey, player, random.Random(f"swaps {survey.setup.seed}")
        self._kinds = survey.kinds_of_list()
        self._builder, self._ordinary = self._kinds[0].builder, dict[Card, list[tuple[Card, str | None]]]()
        self.setup = replace(survey.setup, cards=replace(survey.setup.cards, table=self._builder.cards))
        """With the cards by which its lists are legal."""

    def worth(self, card: Card, games: int, confidence: float) -> Estimate | None:
        """Of one copy. None if it could never be replaced."""
        stand_ins = list[Card]()

        def versions(lineup: Lineup) -> list[Lineup]:
            without, stand_in = self.without(lineup, card)
            stand_ins.append(stand_in)
            return [lineup, without]

        if (found := self._contrast([card], versions, (1, -1), games, confidence)) is None:
            return None
        # Where a role has few cards, none of them may be quite ordinary.
        return found.shifted(float(np.mean([self._survey.worths.value(each.id) for each in stand_ins])))

    def over_its_shipped_self(self, card: Card, games: int, confidence: float) -> Estimate | None:
        return self._contrast([card], lambda own: [own, self.as_shipped(own, card)], (1, -1), games, confidence)

    def as_shipped(self, lineup: Lineup, card: Card) -> Lineup:
        editor = self.setup.with_cards([card.with_values(**card.shipped or {})], ()).editor()
        return editor.build(editor.lines(lineup), lineup)

    def together(self, first: Card, second: Card, games: int, confidence: float) -> Estimate | None:
        """What having both adds beyond what each adds alone, with every copy of them that the list has."""

        def versions(lineup: Lineup) -> list[Lineup]:
            # Two generators in the same state make the same replacements, wherever that is legal.
            state, only_first = self._dice.getstate(), self.without_any(lineup, second)
            only_second = self.without_any(lineup, first)
            later = self._dice.getstate()
            self._dice.setstate(state)
            try:
                return [lineup, only_first, only_second, self.without_any(only_second, second)]
            finally:
                self._dice.setstate(later)

        return self._contrast([first, second], versions, (1, -1, -1, 1), games, confidence)

    def holding(
        self, cards: Sequence[Card], versions: Versions, count: int, lacking: Card | None = None
    ) -> tuple[int, list[list[Pair]]]:
        """The side that has the cards, and for each version up to `count` pairs, against the same opponents.

        Those are `lacking` a card that is to be changed, since the change would otherwise tell on both sides.
        """
        side = self._kinds[0].side_with(cards[0]) or 0

        def rows() -> Iterator[list[Pair]]:
            for kind in islice(cycle(self._kinds), count * _TRIES_A_PAIR):
                if (lineup := kind.holding(cards, side, self._dice)) is None:
                    return
                with suppress(InputError):
                    lists, other = versions(lineup), kind.drawn(1 - side, self._dice)
                    other = self.without_any(other, lacking) if lacking else other
                    yield [(other, each) if side else (each, other) for each in lists]

        return side, [list(each) for each in zip(*islice(rows(), count), strict=True)]

    def without(self, lineup: Lineup, card: Card) -> tuple[Lineup, Card]:
        """With an ordinary card for one copy, and that card."""
        builder, factions = self._builder, set(map(self._builder.faction_of, lineup.cards))
        ordinary = [each for each, faction in self._ordinary_beside(card) if faction in factions]
        for other in self._dice.sample(ordinary, min(len(ordinary), _STAND_INS_TRIED)):
            with suppress(InputError):
                return builder.exchanged(
                    lineup, builder.cards.find(card.id), builder.cards.find(other.id), self._dice
                ), other
        raise InputError("no ordinary card can take its place")

    def _ordinary_beside(self, card: Card) -> list[tuple[Card, str | None]]:
        """The middle half of the other cards of its role, each with its faction."""
        if card not in self._ordinary:
            survey, builder = self._survey, self._builder
            others = (survey.cards[place] for place in survey.roles[builder.role_of(card)])
            rated = sorted((c for c in others if c.id != card.id), key=lambda each: survey.worths.value(each.id))
            trimmed = len(rated) // 4
            self._ordinary[card] = [(each, builder.faction_of(each)) for each in rated[trimmed : len(rated) - trimmed]]
        return self._ordinary[card]

    def without_any(self, lineup: Lineup, card: Card) -> Lineup:
        for _ in range(sum(each.id == card.id for each in lineup.cards)):
            lineup = self.without(lineup, card)[0]
        return lineup

    def _contrast(
        self, cards: Sequence[Card], versions: Versions, signs: Sequence[int], games: int, confidence: float
    ) -> Estimate | None:
        setup, a_version = self._survey.setup, max(1, games // len(signs))
        each = max(1, min(2 * games_a_pair(setup), a_version // _FEWEST_PAIRS), a_version // _MOST_PAIRS)
        side, variants = self.holding(cards, versions, a_version // each)
        if not variants:
            return None
        results = self._player.play_alike([(setup, pairs) for pairs in variants], each)
        gains = (1 - 2 * side) * np.array(signs) @ np.array([result.scores for result in results])
        return mean_of(gains, len(gains) * each, confidence)
