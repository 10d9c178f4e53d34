"""The lists that players would come to: best responses in turn, and the equilibrium among them (a double oracle)."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from analysis.display.document import Block, Drawing, Paragraph
from analysis.display.progress import Progress
from analysis.display.wording import joined, percent
from analysis.stats.equilibrium import Numbers, equilibrium
from analysis.studies.cross_play import CrossTable
from analysis.studies.field import Field, legal_shipped, renamed, seats_for
from analysis.studies.racing import LEAST_BUDGET, Search
from analysis.studies.running import Machine
from analysis.studies.setup import SEATS, Setup
from simcore.cards.editing import CardPool
from simcore.contract.cards import Lineup
from simcore.errors import InputError

_ROUNDS = 4
_TABLE_SHARE = 0.1
_SMALLEST_SHARE = 0.02
"""Of an opponent that a best response bothers with."""
_UNSETTLED = 0.03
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

    def rows(self) -> list[dict[str, Any]]:
        editor = self.setup.editor()
        return [
            {"name": lineup.source.name, "side": self.setup.sides[side], "share": share, "list": editor.text(lineup)}
            for side, mix in enumerate(self.mixes)
            for lineup, share in mix
        ]

    def words(self) -> str:
        mixes = (joined([f"{each.source.name} ({percent(share, 0)})" for each, share in mix]) for mix in self.mixes)
        return "; ".join(f"{mix} for {title}" for mix, title in zip(mixes, self.setup.titles, strict=True))

    def caveat(self) -> list[Block]:
        if self.is_mirror:
            return [
                Paragraph("Both sides choose from the same lists, so only a difference in policies could favour one.")
            ]
        course = (
            f"{self.setup.titles[0]}'s score at the equilibrium went "
            f"{', '.join(percent(each, 0) for each in self.values)}"
        )
        is_settled = abs(self.values[-1] - self.values[-2]) < _UNSETTLED
        ending = (
            "A longer search could still find better lists."
            if is_settled
            else "It had not settled: try a larger --budget."
        )
        return [Paragraph(f"Over {len(self.values) - 1} rounds of best responses, {course}. {ending}")]

    def drawings(self) -> list[Block]:
        rows = self.rows()[: len(self.mixes[0])] if self.is_mirror else self.rows()
        return [
            Drawing(f"# {row['name']}, in {percent(row['share'], 0)} of games\n{row['list'].strip()}") for row in rows
        ]


def find_best_lists(setup: Setup, budget: int, machine: Machine) -> BestLists:
    """It starts from the lists given and the shipped ones. Each side gets the same effort."""
    if not setup.game.default_lists:
        raise InputError(f"--best-lists: {setup.game.name} is played without lists")
    known = [*legal_shipped(setup), *setup.lineups]
    table = CrossTable.of(setup, known, by_seat=bool(setup.game.side_names) or setup.players[0] != setup.players[1])
    sides = range(1 if table.is_mirror else 2)
    cells = (len(table.lists[0]) + _ROUNDS) * (len(table.lists[1]) + _ROUNDS) // (1 + table.is_mirror)
    games_a_cell = max(1, int(budget * _TABLE_SHARE) // cells)
    each_response = int(budget * (1 - _TABLE_SHARE)) // (_ROUNDS * len(sides))
    machine.match(setup)
    with Progress("Finding the best lists", machine.progress, budget) as progress:
        search, dice, values = Search(machine, progress), random.Random(setup.seed), list[float]()
        for number in range(1, _ROUNDS + 2):
            table.play(search.numbers(games_a_cell, len(table.unplayed())), machine, progress)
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
    table: CrossTable, side: int, mixes: tuple[Numbers, Numbers], search: Search, dice: random.Random, budget: int
) -> Lineup:
    setup, start = table.setup, table.lists[side][int(np.argmax(mixes[side]))]
    opponents = [
        (each, float(share))
        for each, share in zip(table.lists[1 - side], mixes[1 - side], strict=True)
        if share >= _SMALLEST_SHARE
    ]
    against = Field(setup.with_players(*setup.players[:: -1 if side else 1]), start, seats_for(setup, start, opponents))
    return search.improve(against, start, CardPool(against.editor.stock(start, None), Counter(), dice), budget)
