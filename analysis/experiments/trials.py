"""Plays variants on the same games as a baseline. Every study that compares anything goes through here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.display.progress import Progress
from analysis.display.wording import wins_so_far
from analysis.execution.context import RunContext
from analysis.execution.pace import pace_of
from analysis.execution.playing import play_matches, seated
from analysis.specs.options import MOST_GAMES
from analysis.specs.setup import Setup
from analysis.stats.balance import Ruling, ruling, surely_stalls
from analysis.stats.intervals import CONFIDENCE, Share, wilson
from analysis.stats.paired import Estimate, Pairs, corrected, margin_sum, mean_points, outcomes_for
from analysis.stats.rows import difference_dict, outcome_row
from analysis.stats.tally import WINS
from simcore.contract.status import Outcome
from simcore.runtime.engine import Match, Rows

FIRST_SEARCH_GAME = MOST_GAMES + 1
"""A search plays game numbers that nothing else does, so what is measured afterwards is on fresh luck."""
_BLOCK = 2**22
"""The most games whose outcomes are held at once."""
_MOST_TOLD = 30
_LOPSIDED = 0.05
_FEWEST_BY_DEFAULT = 100


@dataclass(frozen=True)
class MatchGames:
    """Some games of one match."""

    match: Match
    side: int
    """Whose results count as the first side's."""
    games: range


Variant = Callable[[range], Iterable[MatchGames]]
"""Shares some games out among its matches, in order. It is called as late as can be, so that few are in memory."""


def of_match(match: Match, side: int, games: range) -> list[MatchGames]:
    return [MatchGames(match, side, games)]


def shared_out(games: range, shares: Sequence[float]) -> list[range]:
    edges = (round(len(games) * total / sum(shares)) for total in accumulate(shares, initial=0.0))
    return [games[start:stop] for start, stop in pairwise(edges)]


def of_setup(make: Callable[[], Setup]) -> Variant:
    return lambda games: [MatchGames(seated(make()), 0, games)]


def games_a_row(setup: Setup, games: int | None, seconds: float) -> int:
    """Those given, or about as many as one core plays in that time, to one significant figure."""
    if games is not None:
        return games
    return max(_FEWEST_BY_DEFAULT, int(float(f"{seconds * pace_of(setup) / setup.effort:.0e}")))


def play_variants(
    variants: Iterable[Variant],
    games: range,
    context: RunContext,
    progress: Progress | None,
    take: Callable[[int, int, Rows, int], None],
) -> None:
    """Hands `take` each chunk in order: its variant's number, its place among the games, its rows, and its side."""
    places: dict[int, list[int]] = {}

    def batches() -> Iterator[tuple[Match, range]]:
        every_part = (
            (number, part) for number, variant in enumerate(variants) for part in variant(games) if part.games
        )
        for index, (number, part) in enumerate(every_part):
            places[index] = [number, part.games.start - games.start, part.side]
            yield part.match, part.games

    def pass_on(index: int, rows: Rows) -> None:
        places.pop(index - 1, None)
        number, place, side = places[index]
        places[index] = [number, place + len(rows), side]
        take(number, place, rows, side)

    play_matches(batches(), pass_on, context, progress)


def run_trial(
    variants: Sequence[Variant],
    games: range,
    context: RunContext,
    progress: Progress | None = None,
    winners: Sequence[str] = (),
) -> list[Pairs]:
    """Each variant against the first, which is the baseline. `winners` names whose wins each counts, to be shown."""
    results, baseline = [Pairs() for _ in variants], np.zeros(min(len(games), _BLOCK), np.int8)
    if progress and winners:
        progress.watch(lambda: rates_so_far(zip(winners, (each.variant for each in results), strict=True)))

    def take(number: int, place: int, rows: Rows, side: int) -> None:
        outcomes = outcomes_for(rows, side)
        if number == 0:
            baseline[place : place + len(rows)] = outcomes
        results[number].add(baseline[place : place + len(rows)], outcomes)
        results[number].margin += margin_sum(rows, side)

    for start in range(0, len(games), _BLOCK):
        play_variants(variants, games[start : start + _BLOCK], context, progress, take)
    return results


def rates_so_far(rows: Iterable[tuple[str, NDArray[Any]]]) -> list[str]:
    """For the first and the latest of the rows that have begun. Each has a name, and its games by outcome."""
    begun = list(takewhile(lambda row: row[1].any(), rows))
    shown = begun[:1] + begun[1:][-_MOST_TOLD:]
    return [wins_so_far(name, *(int(counts[outcome]) for outcome in WINS)) for name, counts in shown]


def share_of(counts: NDArray[Any], confidence: float = CONFIDENCE) -> Share | None:
    wins, losses = (int(counts[outcome]) for outcome in WINS)
    return wilson(wins, wins + losses, confidence)


@dataclass(frozen=True)
class Comparison:
    """One variant against its baseline."""

    name: str
    pairs: Pairs
    comparisons: int
    """How many were made together. With none, it is the baseline itself."""

    @property
    def share(self) -> Share | None:
        return share_of(self.pairs.variant)

    @property
    def difference(self) -> Estimate | None:
        return self.pairs.win_rate_difference(corrected(CONFIDENCE, self.comparisons)) if self.comparisons else None

    @property
    def tells(self) -> bool:
        """Its win rate means something: the game does not stall."""
        return bool(self.share) and not stalls(self.pairs.variant)

    @property
    def gain(self) -> float:
        """In score, over all games."""
        return mean_points(self.pairs.variant) - mean_points(self.pairs.baseline)

    def ruling(self, tolerance: float) -> Ruling:
        """The verdict on the variant. Those of rows that were compared together hold together."""
        return ruling(self.pairs.variant, tolerance, corrected(CONFIDENCE, self.comparisons))

    def before(self, name: str = "before") -> "Comparison":
        """Its baseline, as a row of its own."""
        return Comparison(name, Pairs(np.diag(self.pairs.baseline)), 0)

    def row(self) -> dict[str, Any]:
        row = outcome_row(self.name, self.pairs.variant, CONFIDENCE)
        return row | (difference_dict("diff", self.difference) if self.comparisons else {})


def stalls(counts: NDArray[Any]) -> bool:
    return surely_stalls(int(counts[Outcome.TIMEOUT]), int(counts.sum()))


def is_lopsided(share: Share) -> bool:
    return not _LOPSIDED <= share.rate <= 1 - _LOPSIDED
