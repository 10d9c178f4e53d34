"""The matches that a learner practises on, or is measured on."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from analysis.execution.playing import seated
from analysis.experiments.field import can_meet
from analysis.experiments.trials import MatchGames, shared_out
from analysis.specs.setup import Setup
from simcore.contract.cards import Lineup
from simcore.contract.kernel import Drafts, Packed, Policy
from simcore.players.player import Player
from simcore.runtime.assembly import Series
from simcore.runtime.engine import Match, engine_for

Pair = tuple[Lineup, ...]


@dataclass(frozen=True)
class Course:
    """Pairs of lists under one card table and one reading of the rules."""

    setup: Setup
    packed: Packed
    """The first pair."""
    drafts: Drafts | None
    """Of all the pairs, if there are several."""

    @classmethod
    def of(cls, setup: Setup, pairs: Sequence[Pair]) -> "Course":
        game, rules = setup.game, setup.rules
        return cls(setup, game.pack(pairs[0], rules), game.drafts(pairs, rules) if len(pairs) > 1 else None)

    def _series(self, games: range, dice: random.Random) -> Series | None:
        """A pair for each game."""
        if self.drafts is None:
            return None
        matches = self.drafts.matches.take(dice.choices(range(len(self.drafts.matches)), k=len(games)))
        return Series(replace(self.drafts, matches=matches), np.array(games, np.int64) + 1)

    def match(self, policies: tuple[Policy, Policy], games: range, dice: random.Random) -> Match:
        engine = engine_for(self.setup.game.kernel())
        return Match(engine, self.packed, policies, self.setup.seed, series=self._series(games, dice))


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
