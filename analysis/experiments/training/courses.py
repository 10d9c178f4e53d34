"""The matches that a learner practises on, or is measured on."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from analysis.execution.context import RunContext
from analysis.execution.playing import play_matches, seated
from analysis.experiments.field import can_meet
from analysis.experiments.trials import FIRST_SEARCH_GAME, MatchGames, shared_out
from analysis.specs.setup import Setup
from analysis.stats.paired import SCORE, outcomes_for
from simcore.contract.cards import Lineup
from simcore.contract.kernel import Drafts, Packed, Policy
from simcore.players.player import Player
from simcore.runtime.assembly import Series
from simcore.runtime.engine import Match, Rows, engine_for

Pair = tuple[Lineup, ...]
_TRIAL_GAMES, _CLOSE_PAIR_WEIGHT = 4, 10


@dataclass(frozen=True)
class Course:
    """Pairs of lists under one card table and one reading of the rules."""

    setup: Setup
    packed: Packed
    """The first pair."""
    drafts: Drafts | None
    """Of all the pairs, if there are several."""
    weights: Sequence[int] | None = None
    """How often each pair is practised, if not all alike."""

    @classmethod
    def of(cls, setup: Setup, pairs: Sequence[Pair]) -> "Course":
        game, rules = setup.game, setup.rules
        return cls(setup, game.pack(pairs[0], rules), game.drafts(pairs, rules) if len(pairs) > 1 else None)

    def _series(self, games: range, dice: random.Random) -> Series | None:
        """A pair for each game."""
        if self.drafts is None:
            return None
        matches = self.drafts.matches.take(dice.choices(range(len(self.drafts.matches)), self.weights, k=len(games)))
        return Series(replace(self.drafts, matches=matches), np.array(games, np.int64) + 1)

    def match(self, policies: tuple[Policy, Policy], games: range, dice: random.Random) -> Match:
        engine = engine_for(self.setup.game.kernel())
        return Match(engine, self.packed, policies, self.setup.seed, series=self._series(games, dice))

    def trial(self) -> tuple[Match, range]:
        """A few games of each pair in turn, between the set-up's own players."""
        assert self.drafts is not None
        games = range(FIRST_SEARCH_GAME, FIRST_SEARCH_GAME + len(self.drafts.matches) * _TRIAL_GAMES)
        return seated(self.setup, series=Series(self.drafts, np.array(games[::_TRIAL_GAMES]) + _TRIAL_GAMES)), games


def favouring_close_pairs(courses: Sequence[Course], context: RunContext) -> list[Course]:
    """A pair whose trial games all end alike is played less often, since a game that cannot turn teaches little."""
    trials, scores = [course.trial() for course in courses], [list[Rows]() for _ in courses]
    with context.progress.track("Finding the close matches", sum(len(games) for _, games in trials)) as shown:
        play_matches(trials, lambda number, rows: scores[number].append(SCORE[outcomes_for(rows, 0)]), context, shown)
    are_close = (np.ptp(np.concatenate(each).reshape(-1, _TRIAL_GAMES), axis=1) > 0 for each in scores)
    return [
        replace(course, weights=np.where(is_close, _CLOSE_PAIR_WEIGHT, 1).tolist())
        for course, is_close in zip(courses, are_close, strict=True)
    ]


def pairs_among(lineups: Sequence[Lineup]) -> list[Pair]:
    """Every way to seat two of them."""
    return [pair for pair in product(lineups, repeat=2) if can_meet(*pair) and pair[0].side != 1]


@dataclass(frozen=True)
class Exam:
    """A seat at the matches of a course, for measuring a player."""

    course: Course
    side: int
    opponent: Player

    def match_games(self, player: Player, games: range) -> list[MatchGames]:
        setup = self.course.setup.with_players(*[player, self.opponent][:: -1 if self.side else 1])
        if (drafts := self.course.drafts) is None:
            return [MatchGames(seated(setup, self.course.packed), self.side, games)]
        parts = shared_out(games, [1] * len(drafts.matches))
        series = Series(drafts, np.array([part.stop for part in parts], np.int64))
        return [MatchGames(seated(setup, series=series), self.side, games)]
