"""The lists that players would come to: best responses in turn, and the equilibrium among them (a double oracle)."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from analysis.execution.context import RunContext
from analysis.execution.playing import compiled_match
from analysis.experiments.cross_play import CrossTable
from analysis.experiments.field import Field, legal_shipped, renamed, seats_for
from analysis.experiments.racing import LEAST_BUDGET, USUAL_SPENDING, ListSearch
from analysis.specs.setup import SEATS, Setup
from analysis.stats.equilibrium import Numbers, equilibrium
from simcore.cards.editing import CardPool
from simcore.contract.cards import Lineup

_ROUNDS = 4
_TABLE_SHARE = 0.1
_SMALLEST_SHARE = 0.02
"""Of an opponent that a best response bothers with."""
LEAST_FOR_BEST_LISTS = 10 * LEAST_BUDGET


@dataclass(frozen=True)
class BestLists:
    setup: Setup
    mixes: tuple[Sequence[tuple[Lineup, float]], Sequence[tuple[Lineup, float]]]
    values: Sequence[float]
    """The first side's score at the equilibrium, before each round and after the last."""
    games: int
    is_mirror: bool

    def pairings(self, setup: Setup) -> Iterator[tuple[Setup, float]]:
        for (first, first_share), (second, second_share) in product(*self.mixes):
            yield setup.with_lineups(first, second), first_share * second_share


def find_best_lists(setup: Setup, budget: int, context: RunContext) -> BestLists:
    """It starts from the lists given and the shipped ones. Each side gets the same effort."""
    known = [*legal_shipped(setup), *setup.lineups]
    table = CrossTable.of(setup, known, by_seat=bool(setup.game.side_names) or setup.players[0] != setup.players[1])
    sides = range(1 if table.is_mirror else 2)
    cells = (len(table.lists[0]) + _ROUNDS) * (len(table.lists[1]) + _ROUNDS) // (1 + table.is_mirror)
    games_a_cell = max(1, int(budget * _TABLE_SHARE) // cells)
    each_response = int(budget * (1 - _TABLE_SHARE)) // (_ROUNDS * len(sides))
    compiled_match(setup, context)
    with context.progress.track("Finding the best lists", int(budget * USUAL_SPENDING)) as progress:
        search, dice, values = ListSearch(context, progress), random.Random(setup.seed), list[float]()
        for number in range(1, _ROUNDS + 2):
            search.played += games_a_cell * len(table.unplayed())
            table.play(search.numbers(games_a_cell, len(table.unplayed())), context, progress)
            scores = table.scores()[0]
            mixes = equilibrium(scores)
            values.append(float(mixes[0] @ scores @ mixes[1]))
            responses = [
                _respond(table, side, mixes, search, dice, each_response) for side in sides if number <= _ROUNDS
            ]
            for side, lineup in enumerate(responses):
                name = (
                    f"best-{number}" if table.is_mirror else f"{(setup.game.side_names or SEATS)[side]}-best-{number}"
                )
                if all(lineup is not each for each in table.lists[side]):
                    table.lists[side].append(replace(renamed(lineup, name), side=table.lists[side][0].side))
    first, second = (
        sorted(
            ((each, float(share)) for each, share in zip(table.lists[side], mixes[side], strict=True) if share),
            key=lambda each: -each[1],
        )
        for side in range(2)
    )
    leaders = (renamed(mix[0][0], seat) for mix, seat in zip((first, second), SEATS, strict=True))
    return BestLists(setup.with_lineups(*leaders), (first, second), values, search.played, table.is_mirror)


def _respond(
    table: CrossTable, side: int, mixes: tuple[Numbers, Numbers], search: ListSearch, dice: random.Random, budget: int
) -> Lineup:
    setup, start = table.setup, table.lists[side][int(np.argmax(mixes[side]))]
    opponents = [
        (each, float(share))
        for each, share in zip(table.lists[1 - side], mixes[1 - side], strict=True)
        if share >= _SMALLEST_SHARE
    ]
    against = Field(setup.with_players(*setup.players[:: -1 if side else 1]), start, seats_for(setup, start, opponents))
    return search.improve(against, start, CardPool(against.editor.stock(start, None), Counter(), dice), budget)
