"""The search for the best lists: best responses in turn, and the equilibrium among them (a double oracle)."""

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from analysis.execution.context import RunContext
from analysis.experiments.cross_play import CrossTable
from analysis.experiments.field import legal_shipped, renamed
from analysis.experiments.pairs import PairPlayer, games_a_pair
from analysis.experiments.trials import shared_out
from analysis.experiments.whole_game.best_lists import BestLists, Challenge
from analysis.experiments.whole_game.mixes import Mix, counts_between, distinct, rebuilt, with_images
from analysis.experiments.whole_game.pool import differs_only_by_seat, is_a_mirror
from analysis.experiments.whole_game.racing import Trial
from analysis.experiments.whole_game.side_searches import SideSearches, games_to_restart
from analysis.experiments.whole_game.survey import Survey
from analysis.specs.options import MOST_GAMES
from analysis.specs.setup import SEATS, Setup
from analysis.stats.equilibrium import Numbers, steady_equilibrium
from simcore.contract.cards import Lineup

_SURVEY, _STARTS, _TABLE, _RESPONSES = 0.03, 0.01, 0.11, 0.59
_LAST_TABLE, _LAST_RESPONSES, _CHALLENGES, _FINAL, _MEASURE = 0.03, 0.165, 0.015, 0.015, 0.035
"""Shares of the budget. The second line is the test of the mixes."""
_GROWTH = 1.25
"""The last round has this many times the games of the first, since gains get harder to find."""
_ROUNDS, _FEWEST_ROUNDS = 8, 2
_GAMES_A_ROUND, _PAIRS_A_ROUND = 30_000, 300
_FINALISTS = 6
_LISTS_KEPT = 16
_SMALLEST_SHARE = 0.02
_MEMORY = 0.5
"""Of the mix that a search answers, this much is the one that it answered before. That damps going round in circles."""
_GAMES_A_CARD_TO_SETTLE = 110


def find_best_lists(
    setup: Setup, known: Sequence[Lineup], budget: int, context: RunContext, most_games: int = MOST_GAMES
) -> BestLists:
    with context.progress.track("Finding the best lists", budget, budget * setup.effort) as shown:
        return BestListSearch(setup, known, PairPlayer(context, shown)).run(budget, most_games)


class BestListSearch:
    """It can go on after the cards or the rules have changed, from the lists that it has."""

    survey: Survey
    _table: CrossTable
    _targets: list[Mix]
    """By side: what the other side's searches answer."""
    _values: list[float]

    def __init__(self, setup: Setup, known: Sequence[Lineup], player: PairPlayer) -> None:
        """`known` and the shipped lists are in the running from the start."""
        self.setup, self.player, self._dice = setup, player, random.Random(f"best lists {setup.seed}")
        self._is_mirror = is_a_mirror(setup)
        self._sides = range(1 if self._is_mirror else 2)
        self._searches = [SideSearches(side, player, self._dice) for side in self._sides]
        self._known = [
            [replace(each, side=each.side if self._is_mirror else side) for each in lists if each.side in (None, side)]
            for lists in [[*known, *legal_shipped(setup)]]
            for side in self._sides
        ]

    def carry_over(self, setup: Setup) -> None:
        self.setup, editor = setup, setup.editor()
        self._known = [list(filter(None, (rebuilt(editor, each) for each in lists))) for lists in self._known]
        for searches in self._searches:
            searches.carry_over(setup.builder())

    def run(self, budget: int, most_games: int = MOST_GAMES) -> BestLists:
        before = self.player.played
        self.survey = Survey(self.setup, int(budget * _SURVEY), self.player)
        with_restarts = int(self._games_to_restart() * _GROWTH / _RESPONSES)
        a_round = max(_GAMES_A_ROUND, _PAIRS_A_ROUND * games_a_pair(self.setup), with_restarts)
        rounds = min(_ROUNDS, max(_FEWEST_ROUNDS, budget // a_round))
        self._start(int(budget * _STARTS))
        first, second = list[Lineup](), list[Lineup]()
        lists = (first, first if self._is_mirror else second)
        self._table = CrossTable(self.setup, lists, self._is_mirror, self.survey.builder.images)
        self._targets, self._values = [[], []], []
        a_table = int(budget * _TABLE) // (rounds + 1)
        sizes = shared_out(range(int(budget * _RESPONSES)), np.linspace(1, _GROWTH, rounds).tolist())
        for games in sizes:
            self._round(a_table, len(games))
        test_rounds = max(1, int(rounds * _LAST_RESPONSES / _RESPONSES))
        return replace(self._tested(a_table, test_rounds, budget, most_games), games=self.player.played - before)

    def again(self, challenge: Challenge, mixes: Sequence[Mix]) -> Challenge:
        """On as many fresh games."""
        return self._challenge(challenge.lineup, challenge.side, mixes, int(challenge.counts.sum()))

    def _games_to_restart(self) -> int:
        return games_to_restart(self.survey) * len(self._sides)

    def _round(self, table_games: int, games: int) -> None:
        self._extend(table_games)
        self._targets = [_blended(new, old) for new, old in zip(self._solve(), self._targets, strict=True)]
        self._respond(self._targets, games)

    def _tested(self, table_games: int, rounds: int, budget: int, most_games: int) -> BestLists:
        """Fixes the mixes, searches once more for answers to them, and measures both on fresh games."""
        self._extend(table_games)
        self._solve()
        self._values.pop()
        self._play(self._table.cells(), int(budget * _LAST_TABLE))
        mixes = self._solve()
        self._known = [list(self._table.lists[side]) for side in self._sides]
        for _ in range(rounds):
            self._respond(mixes, int(budget * _LAST_RESPONSES) // rounds)
            self._known = [self._lists_of(side) for side in self._sides]
        challenges = self._challenges(mixes, int(budget * _CHALLENGES), most_games)
        games = min(most_games, int(budget * _MEASURE) // (1 + len(self._sides)))
        best = [self._best_of(challenges, side, mixes, int(budget * _FINAL)) for side in self._sides]
        answers = [self._challenge(each, side, mixes, games) for side, each in enumerate(best)]
        counts = counts_between(self.setup, mixes, games, self.player)
        setup = self.setup.with_lineups(*(renamed(mix[0][0], seat) for mix, seat in zip(mixes, SEATS, strict=True)))
        needed = max(_GAMES_A_CARD_TO_SETTLE * len(self.survey.cards), self._games_to_restart())
        was_thorough = budget * _LAST_RESPONSES >= needed
        return BestLists(setup, mixes, self._is_mirror, counts, challenges, answers, list(self._values), was_thorough)

    def _start(self, games: int) -> None:
        lacking = [side for side in self._sides if not self._searches[side].lists]
        for side in lacking:
            self._searches[side].start(self.survey, self._known[side], games // len(lacking))

    def _lists_of(self, side: int) -> list[Lineup]:
        return [*self._known[side], *self._searches[side].lists]

    def _in_the_running(self, side: int) -> list[Lineup]:
        """Where either side may bring any list, each gets the other's too, or a lucky search would favour its side."""
        lists = self._lists_of(side)
        if differs_only_by_seat(self.setup):
            lists += (replace(each, side=side) for each in self._lists_of(1 - side))
        return distinct(self.setup.editor(), lists)

    def _extend(self, games: int) -> None:
        table = self._table
        for side in self._sides:
            self._known[side] = table.lists[side] or self._known[side]
            new = self._in_the_running(side)
            table.lists[side].extend([each for each in new if all(each is not old for old in table.lists[side])])
        self._play(table.unplayed() or table.cells(), games)

    def _play(self, cells: Sequence[tuple[int, int]], games: int) -> None:
        if cells:
            numbers = self.player.numbers(max(1, games // len(cells)), len(cells))
            self._table.play(cells, numbers, self.player.context, self.player.progress)

    def _solve(self) -> tuple[Mix, Mix]:
        """It also drops from the table the lists that have fallen far behind."""
        table = self._table
        scores, errors = table.scores()
        shares = steady_equilibrium(scores, errors, self._is_mirror, self._dice.getrandbits(32))
        first, second = (
            with_images(self.survey.builder, _mix_of(lists, each))
            for lists, each in zip(table.lists, shares, strict=True)
        )
        value, results = float(shares[0] @ scores @ shares[1]), (scores @ shares[1], 1 - shares[0] @ scores)
        for side, searches in enumerate(self._searches):
            searches.note_scores(dict(zip(map(id, table.lists[side]), results[side].tolist(), strict=True)))
        kept = [
            sorted(
                {*np.argsort(-results[side])[:_LISTS_KEPT].tolist(), *np.flatnonzero(shares[side] >= _SMALLEST_SHARE)}
            )
            for side in self._sides
        ]
        table.keep(kept[0], kept[-1])
        words = f"With the best lists so far, {self.setup.titles[0]} scores about {value:.0%}."
        self.player.progress.watch(lambda: [] if self._is_mirror else [words])
        self._values.append(value)
        return first, second

    def _respond(self, mixes: Sequence[Mix], games: int) -> None:
        for searches in self._searches:
            searches.respond(self.survey, mixes, games // len(self._sides))

    def _best_of(self, challenges: Sequence[Challenge], side: int, mixes: Sequence[Mix], games: int) -> Lineup:
        """A challenge has too few games to tell the best from the luckiest, which would make the bounds too narrow."""
        ranked = sorted((each for each in challenges if each.side == side), key=lambda each: -each.score)
        trial = Trial(self.setup, self.survey.builder, side, mixes[1 - side], self.player, self._dice)
        finalists = [each.lineup for each in ranked[:_FINALISTS]]
        return trial.winners(finalists, (_FINALISTS // 2, 1), games // len(self._sides))[0]

    def _challenges(self, mixes: Sequence[Mix], games: int, most_games: int) -> list[Challenge]:
        lists = [(each, side) for side in self._sides for each in self._in_the_running(side)]
        return [self._challenge(*each, mixes, min(most_games, games // len(lists))) for each in lists]

    def _challenge(self, lineup: Lineup, side: int, mixes: Sequence[Mix], games: int) -> Challenge:
        seated = [
            with_images(self.survey.builder, [(lineup, 1.0)]) if each == side else mixes[each] for each in range(2)
        ]
        return Challenge(lineup, side, counts_between(self.setup, seated, games, self.player))


def _mix_of(lists: Sequence[Lineup], shares: Numbers) -> Mix:
    """The commonest first, and without those that are hardly played."""
    kept = np.where(shares >= min(_SMALLEST_SHARE, shares.max()), shares, 0)
    return [
        (lists[place], float(kept[place] / kept.sum())) for place in np.argsort(-kept, kind="stable") if kept[place]
    ]


def _blended(new: Mix, old: Mix) -> Mix:
    kept = [(lineup, share * _MEMORY) for lineup, share in old if share >= _SMALLEST_SHARE / 4]
    return [*((lineup, share * (1 - _MEMORY) if old else share) for lineup, share in new), *kept]
