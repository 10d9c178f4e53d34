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
from simcore.runtime.assembly import Series, assembled
from simcore.runtime.engine import Match, engine_for

Pair = tuple[Lineup, ...]


@dataclass(frozen=True)
class Course:
    """Pairs of lists under one card table and one reading of the rules."""

    setup: Setup
    packs: Sequence[Packed]
    """Of every pair, or only of the first where there are `drafts`."""
    drafts: Drafts | None

    @classmethod
    def of(cls, setup: Setup, pairs: Sequence[Pair]) -> "Course":
        game, rules = setup.game, setup.rules
        if game.kernel().assembly is None:
            return cls(setup, [game.pack(pair, rules) for pair in pairs], None)
        drafts = game.drafts(pairs, rules)
        return cls(setup, [assembled(game.kernel(), drafts)], drafts)

    def draw(self, games: range, dice: random.Random) -> tuple[Packed, Series | None]:
        """A pair for each game, or else one for them all."""
        if self.drafts is None:
            return dice.choice(self.packs), None
        matches = self.drafts.matches.take(dice.choices(range(len(self.drafts.matches)), k=len(games)))
        return self.packs[0], Series(replace(self.drafts, matches=matches), np.array(games, np.int64) + 1)

    def match(self, policies: tuple[Policy, Policy], games: range, dice: random.Random) -> Match:
        packed, series = self.draw(games, dice)
        return Match(engine_for(self.setup.game.kernel()), packed, policies, self.setup.seed, series=series)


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
        drafts, packs = self.course.drafts, self.course.packs
        parts = shared_out(games, [1] * len(packs if drafts is None else drafts.matches))
        if drafts is None:
            return [
                MatchGames(seated(setup, packed), self.side, part) for packed, part in zip(packs, parts, strict=True)
            ]
        series = Series(drafts, np.array([part.stop for part in parts], np.int64))
        return [MatchGames(seated(setup, series=series), self.side, games)]
