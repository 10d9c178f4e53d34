"""Measures a player before and after it was improved, on the same fresh games."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean
from typing import Protocol

from analysis.execution.context import RunContext
from analysis.experiments.trials import MatchGames, run_trial, shared_out
from analysis.specs.setup import Setup
from analysis.stats.intervals import CONFIDENCE
from analysis.stats.paired import Estimate, Pairs, corrected
from simcore.contract.kernel import effort_of
from simcore.errors import InputError, fold, unknown
from simcore.players.player import Player

BOTH = "both"


class Fixture(Protocol):
    """A seat at one match, or at a series of them, with an opponent in the other."""

    @property
    def opponent(self) -> Player: ...

    def match_games(self, player: Player, games: range) -> list[MatchGames]: ...


@dataclass
class Improvement:
    overall: Pairs = field(default_factory=Pairs)
    by_opponent: dict[str, Pairs] = field(default_factory=dict)

    @property
    def confidence(self) -> float:
        return corrected(CONFIDENCE, 1 + len(self.by_opponent))

    @property
    def gain(self) -> Estimate:
        gain = self.overall.score_difference(self.confidence)
        assert gain is not None
        return gain


def measure(before: Player, after: Player, fixtures: Sequence[Fixture], games: int, context: RunContext) -> Improvement:
    found = Improvement()
    effort = fmean(effort_of((each, fixture.opponent)) for each in (before, after) for fixture in fixtures) * 2
    with context.progress.track("Measuring", 2 * games, games * effort) as progress:
        for fixture, numbers in zip(fixtures, shared_out(range(games), [1] * len(fixtures)), strict=True):
            variants = [partial(fixture.match_games, player) for player in (before, after)]
            _, pairs = run_trial(variants, numbers, context, progress)
            for total in (found.overall, found.by_opponent.setdefault(fixture.opponent.name, Pairs())):
                total.counts += pairs.counts
    found.by_opponent = {name: pairs for name, pairs in found.by_opponent.items() if pairs.counts.any()}
    return found


def read_sides(setup: Setup, side: str) -> list[int]:
    names = [fold(name) for name in setup.sides]
    if fold(side) not in (*names, BOTH):
        raise InputError(f"--side: {unknown('side', side, (*setup.sides, BOTH))}")
    return [names.index(fold(side))] if fold(side) in names else [0, 1]
