"""Reads a list that is too short to play, and fills it up."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from analysis.experiments.whole_game.pool import usual_shapes
from analysis.experiments.whole_game.random_lists import RandomLists
from analysis.files.lists.opening import ListFile, parse_list
from analysis.specs.setup import Setup
from simcore.contract.cards import Card, Lineup
from simcore.errors import InputError, ignore_warning, succeeds, warnings_to


def partial_list(setup: Setup, file: ListFile) -> tuple[Lineup, list[Card]] | None:
    """The list filled up at random, and the cards that it had. None if it is legal, or more cards cannot make it so."""
    game, table = setup.game, setup.cards.table
    with warnings_to(ignore_warning), suppress(InputError):
        source = parse_list(game, file, table)
        if source.entries and not succeeds(game.read_list, source, table, setup.rules, None):
            cards = [card for entry in source.entries for card in game.cards_on(entry, table) * entry.copies]
            shaped = setup.with_lineups(*(replace(each, source=source) for each in usual_shapes(game)))
            if (lineup := completed(shaped, cards, {})) and len(lineup.cards) > len(cards):
                return lineup, cards
    return None


def completed(setup: Setup, cards: Sequence[Card], favour: Mapping[str, float]) -> Lineup | None:
    lists = RandomLists(setup, favour)
    side = lists.side_with(cards[0])
    return None if side is None else lists.holding(cards, side, random.Random(f"completing {setup.seed}"))


def ids_of(cards: Sequence[Card]) -> Counter[str]:
    return Counter(card.id for card in cards)
