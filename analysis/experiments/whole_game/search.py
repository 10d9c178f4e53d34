"""The search for the best lists: best responses in turn, and the equilibrium among them (a double oracle)."""

import random
from collections.abc import Sequence
from dataclasses import replace
from math import isqrt

import numpy as np

from analysis.execution.context import RunContext
from analysis.experiments.field import legal_shipped, renamed
from analysis.experiments.pairs import PairPlayer, games_a_pair, games_in
from analysis.experiments.trials import shared_out
from analysis.experiments.whole_game.best_lists import BestLists, Challenge
from analysis.experiments.whole_game.head_start import head_start
from analysis.experiments.whole_game.list_table import NARROW, WIDE, ListTable, Solution, Width
from analysis.experiments.whole_game.mixes import Mix, counts_between, distinct, rebuilt, rebuilt_mixes, with_images
from analysis.experiments.whole_game.pool import differs_only_by_seat, is_a_mirror
from analysis.experiments.whole_game.racing import Trial
from analysis.experiments.whole_game.side_searches import SideSearches, games_to_restart
from analysis.experiments.whole_game.survey import Survey
from analysis.specs.options import MOST_GAMES
from analysis.specs.setup import SEATS, Setup
from simcore.contract.cards import Lineup

_SURVEY, _STARTS, _ROUNDS_SHARE = 0.03, 0.01, 0.7
_LAST_TABLE, _LAST_RESPONSES, _CHALLENGES, _FINAL, _MEASURE = 0.03, 0.165, 0.015, 0.015, 0.035
"""Shares of the budget. The second line is the test of the mixes."""
_RESPONSES = _ROUNDS_SHARE - NARROW.table_share
_FIRST_TABLE = 0.4
"""Where it starts with many lists, the most of the table's games that they get at once."""
_FEWEST_GAMES_A_CELL, _MOST_GAMES_A_CELL = 8, 80
_GROWTH = 1.25
"""The last round has this many times the games of the first, since gains get harder to find."""
_ROUNDS, _FEWEST_ROUNDS = 8, 2
_MINUTES_A_ROUND = 1.1
"""A search that has time for more than the usual rounds of this length takes them."""
_GAMES_A_ROUND, _PAIRS_A_ROUND = 30_000, 300
_FINALISTS = 6
_MEMORY, _FORGOTTEN = 0.5, 0.25
"""Of the mix that a search answers, this much is the one that it answered before. That damps going round in circles.

A list leaves it at that part of the smallest share.
"""
_GAMES_A_CARD_TO_SETTLE = 110
_GAMES_A_CARD_TO_BEAT_MANY = 800
"""A mix of many good lists has no easy answer, so a short search for one finds too little."""


def find_best_lists(
    setup: Setup, known: Sequence[Lineup], budget: int, context: RunContext, most_games: int = MOST_GAMES
) -> BestLists:
    with context.progress.track("Finding the best lists", budget) as shown:
        return BestListSearch(setup, known, PairPlayer(context, shown), from_scratch=True).run(budget, most_games)


class BestListSearch:
    """It can go on after the cards or the rules have changed, from the lists that it has."""

    survey: Survey
    _table: ListTable
    _width: Width
    _targets: list[Mix]
    """By side: what the other side's searches answer."""
    _values: list[float]

    def __init__(self, setup: Setup, known: Sequence[Lineup], player: PairPlayer, from_scratch: bool = False) -> None:
        """`known` and the shipped lists are in the running from the start, and so is the game's head start."""
        self.setup, self.player, self._dice = setup, player, random.Random(f"best lists {setup.seed}")
        self._is_mirror = is_a_mirror(setup)
        self._sides = range(1 if self._is_mirror else 2)
        self._searches = [SideSearches(side, player, self._dice) for side in self._sides]
        self._known = [
            [replace(each, side=each.side if self._is_mirror else side) for each in lists if each.side in (None, side)]
            for lists in [[*known, *legal_shipped(setup)]]
            for side in self._sides
        ]
        self._earlier: Sequence[Mix] = (not from_scratch and head_start(setup)) or ()
        self._knows_many = bool(self._earlier) or len(distinct(setup.builder(), known)) > NARROW.lists_kept

    def carry_over(self, setup: Setup) -> None:
        self.setup, editor = setup, setup.editor()
        self._known = [list(filter(None, (rebuilt(editor, each) for each in lists))) for lists in self._known]
        self._earlier = rebuilt_mixes(setup, self._earlier) or ()
        for searches in self._searches:
            searches.carry_over(setup.builder())

    def run(self, budget: int, most_games: int = MOST_GAMES) -> BestLists:
        before = self.player.played
        self.survey = Survey(self.setup, int(budget * _SURVEY), self.player)
        rounds = self._rounds_in(budget)
        self._width = width = WIDE if rounds > _ROUNDS or self._knows_many else NARROW
        table_games = int(budget * width.table_share)
        first_table = a_table = table_games // (rounds + 1)
        if self._knows_many:
            first_table = min(int(table_games * _FIRST_TABLE), _MOST_GAMES_A_CELL * width.lists_kept**2)
            a_table = (table_games - first_table) // rounds
        self._start(int(budget * _STARTS), first_table)
        responses = range(int(budget * (_ROUNDS_SHARE - width.table_share - width.more_measuring)))
        for number, games in enumerate(shared_out(responses, np.linspace(1, _GROWTH, rounds).tolist())):
            self._round(a_table if number else first_table, len(games))
        test_rounds = max(1, int(rounds * _LAST_RESPONSES / _RESPONSES))
        return replace(self._tested(a_table, test_rounds, budget, most_games), games=self.player.played - before)

    def again(self, challenge: Challenge, mixes: Sequence[Mix], games: int = 0) -> Challenge:
        """On that many fresh games, or else on as many as it had."""
        return self._challenge(challenge.lineup, challenge.side, mixes, games or challenge.games)

    def _games_to_restart(self) -> int:
        return games_to_restart(self.survey) * len(self._sides)

    def _rounds_in(self, budget: int) -> int:
        with_restarts = int(self._games_to_restart() * _GROWTH / _RESPONSES)
        a_round = max(_GAMES_A_ROUND, _PAIRS_A_ROUND * games_a_pair(self.setup), with_restarts)
        most = max(_ROUNDS, budget // max(1, games_in(self.setup, _MINUTES_A_ROUND)))
        return min(most, max(_FEWEST_ROUNDS, budget // a_round))

    def _round(self, table_games: int, games: int) -> None:
        self._extend(table_games)
        mixes, least = self._with_images(self._solve()), _FORGOTTEN * self._width.smallest_share
        self._targets = [_blended(new, old, least) for new, old in zip(mixes, self._targets, strict=True)]
        self._respond(self._targets, games)

    def _tested(self, table_games: int, rounds: int, budget: int, most_games: int) -> BestLists:
        """Fixes the mixes, searches once more for answers to them, and measures both on fresh games."""
        self._extend(table_games)
        self._solve()
        self._values.pop()
        self._table.play_again(int(budget * _LAST_TABLE))
        solution = self._solve()
        mixes, had_a_head_start = self._with_images(solution), bool(self._earlier)
        self._earlier = solution.mixes if had_a_head_start else ()
        self._known = [self._table.lists(side) for side in self._sides]
        for _ in range(rounds):
            self._respond(mixes, int(budget * _LAST_RESPONSES) // rounds)
            self._known = [self._lists_of(side) for side in self._sides]
        challenges = self._challenges(mixes, int(budget * _CHALLENGES), most_games)
        games = min(most_games, int(budget * (_MEASURE + self._width.more_measuring)) // (1 + len(self._sides)))
        best = [self._best_of(challenges, side, mixes, int(budget * _FINAL)) for side in self._sides]
        answers = [self._challenge(each, side, mixes, games) for side, each in enumerate(best)]
        counts = counts_between(self.setup, mixes, games, self.player)
        setup = self.setup.with_lineups(*(renamed(mix[0][0], seat) for mix, seat in zip(mixes, SEATS, strict=True)))
        searched, cards = budget * _LAST_RESPONSES, len(self.survey.cards)
        was_thorough = searched >= max(_GAMES_A_CARD_TO_SETTLE * cards, self._games_to_restart())
        is_too_short = self._knows_many and searched < _GAMES_A_CARD_TO_BEAT_MANY * cards
        found = (mixes, self._is_mirror, counts, challenges, answers, list(self._values))
        return BestLists(setup, *found, was_thorough, was_thorough and not is_too_short, had_a_head_start)

    def _start(self, games: int, table_games: int) -> None:
        """A short search takes only the commonest lists of its head start, so that each cell gets a few games."""
        most = max(1, isqrt(table_games // _FEWEST_GAMES_A_CELL))
        self._earlier = [mix[:most] for mix in self._earlier]
        lacking = [side for side in self._sides if not self._searches[side].lists]
        for side, searches in enumerate(self._searches):
            earlier = [lineup for lineup, _ in self._earlier[side]] if self._earlier else []
            if side in lacking:
                self._known[side] += searches.start(self.survey, self._known[side], earlier, games // len(lacking))
            self._known[side] = [*earlier, *self._known[side]]
        self._table = ListTable(
            self.setup, self.survey.builder, self._is_mirror, self._width, self._earlier, self.player, self._dice
        )
        self._targets, self._values = [[], []], []

    def _lists_of(self, side: int) -> list[Lineup]:
        return [*self._known[side], *self._searches[side].lists]

    def _in_the_running(self, side: int) -> list[Lineup]:
        """Where either side may bring any list, each gets the other's too, or a lucky search would favour its side."""
        lists = self._lists_of(side)
        if differs_only_by_seat(self.setup):
            lists += (replace(each, side=side) for each in self._lists_of(1 - side))
        return distinct(self.survey.builder, lists)

    def _extend(self, games: int) -> None:
        for side in self._sides:
            self._known[side] = self._table.lists(side) or self._known[side]
            self._table.add(side, self._in_the_running(side))
        self._table.play_new(games)

    def _solve(self) -> Solution:
        solution = self._table.solve()
        for searches, scores in zip(self._searches, solution.scores, strict=False):
            searches.note_scores(scores)
        words = f"With the best lists so far, {self.setup.titles[0]} scores about {solution.value:.0%}."
        self.player.progress.watch(lambda: [] if self._is_mirror else [words])
        self._values.append(solution.value)
        return solution

    def _with_images(self, solution: Solution) -> tuple[Mix, Mix]:
        first, second = (with_images(self.survey.builder, mix) for mix in solution.mixes)
        return first, second

    def _respond(self, mixes: Sequence[Mix], games: int) -> None:
        for searches in self._searches:
            searches.respond(self.survey, mixes, games // len(self._sides), self._width is WIDE)

    def _best_of(self, challenges: Sequence[Challenge], side: int, mixes: Sequence[Mix], games: int) -> Lineup:
        """A challenge has too few games to tell the best from the luckiest, which would make the bounds too narrow."""
        ranked = sorted((each for each in challenges if each.side == side), key=lambda each: -each.score)
        # The bounds are win rates, so a list that wins by much must not pass one that wins more often.
        trial = Trial(self.setup, self.survey.builder, side, mixes[1 - side], self.player, self._dice, margin_worth=0)
        finalists = [each.lineup for each in ranked[:_FINALISTS]]
        if self._width is WIDE:
            # Among so many lists, luck could crowd out those that the last search made.
            finalists = distinct(self.survey.builder, [*self._searches[side].lists, *finalists])
        return trial.winners(finalists, (_FINALISTS // 2, 1), games // len(self._sides))[0]

    def _challenges(self, mixes: Sequence[Mix], games: int, most_games: int) -> list[Challenge]:
        lists = [(each, side) for side in self._sides for each in self._in_the_running(side)]
        return [self._challenge(*each, mixes, min(most_games, games // len(lists))) for each in lists]

    def _challenge(self, lineup: Lineup, side: int, mixes: Sequence[Mix], games: int) -> Challenge:
        seated = [
            with_images(self.survey.builder, [(lineup, 1.0)]) if each == side else mixes[each] for each in range(2)
        ]
        return Challenge(lineup, side, counts_between(self.setup, seated, games, self.player))


def _blended(new: Mix, old: Mix, least: float) -> Mix:
    kept = [(lineup, share * _MEMORY) for lineup, share in old if share >= least]
    return [*((lineup, share * (1 - _MEMORY) if old else share) for lineup, share in new), *kept]
