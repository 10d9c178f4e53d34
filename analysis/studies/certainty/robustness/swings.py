"""Changes each unknown alone, and gives most of the games to those that matter."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from analysis.display.progress import Progress
from analysis.execution.context import RunContext
from analysis.execution.playing import seated
from analysis.experiments.trials import Comparison, Variant, is_lopsided, of_match, of_setup, run_trial
from analysis.specs.setup import Setup
from analysis.stats.balance import Balance
from analysis.stats.paired import Pairs
from analysis.studies.certainty.robustness.unknowns import Unknown, in_world

MOST_SHOWN = 15
_STAGES = ((1 / 16, 4), (1 / 8, 2.4), (1 / 4, 1.5), (1 / 2, 1.0), (1, 0))
"""The share of a row's games that it has by the end of each, and how many go on, as a multiple of those shown."""


@dataclass(frozen=True, eq=False)
class Swing:
    """One unknown, changed alone."""

    unknown: Unknown
    baseline: Comparison
    trials: list[Comparison]

    def telling(self) -> list[Comparison]:
        return [each for each in self.trials if each.tells]

    def rates(self) -> list[float]:
        return [each.share.rate for each in (self.baseline, *self.telling()) if each.share]

    @property
    def span(self) -> float:
        return max(self.rates(), default=0) - min(self.rates(), default=0)

    @property
    def margin_span(self) -> float:
        margins = [each.pairs.mean_margin for each in (self.baseline, *self.telling())]
        return max(margins) - min(margins)

    @property
    def is_clear(self) -> bool:
        return any(each.difference and each.difference.is_clear for each in self.telling())

    def furthest(self) -> Comparison:
        return max(self.telling() or self.trials, key=lambda each: abs(each.difference.value) if each.difference else 0)

    @property
    def games(self) -> int:
        return int(self.baseline.pairs.counts.sum())

    @property
    def size(self) -> tuple[float, float]:
        """How far it moves the match. Where one side wins nearly every game, only the margin shows that."""
        share = self.baseline.share
        return self.span if (share and not is_lopsided(share)) or self.is_clear else 0, self.margin_span

    def is_close(self, tolerance: float) -> bool:
        return any(each.ruling(tolerance).balance == Balance.UNDECIDED for each in self.trials)


def play_swings(
    setup: Setup,
    unknowns: Sequence[Unknown],
    games: int,
    context: RunContext,
    shown: Progress,
    tolerance: float | None = None,
    favourites: Collection[Unknown] = (),
) -> list[Swing]:
    """With a `tolerance`, an unknown stops early if it moves the win rate little and its verdicts are sure.

    The `favourites` never stop early.
    """
    comparisons = sum(len(unknown.tried) for unknown in unknowns)
    swings = [
        Swing(
            unknown,
            Comparison("baseline", Pairs(), 0),
            [Comparison(unknown.spelled(value), Pairs(), comparisons) for value in unknown.tried],
        )
        for unknown in unknowns
    ]
    going_on, played = swings, 0
    match_of = cache(lambda unknown, value: seated(in_world(setup, {unknown: value})))

    def variant_of(unknown: Unknown, value: Any) -> Variant:
        return lambda numbers: of_match(match_of(unknown, value), 0, numbers)

    for share, kept in _STAGES if tolerance is not None else _STAGES[-1:]:
        start, played = played, round(games * share)
        _play(setup, going_on, variant_of, range(start, played), context, shown)
        if tolerance is not None:
            widest = sorted(going_on, key=lambda each: each.size, reverse=True)[: round(kept * MOST_SHOWN)]
            going_on = [
                each for each in going_on if each in widest or each.unknown in favourites or each.is_close(tolerance)
            ]
    return swings


def _play(
    setup: Setup,
    swings: Sequence[Swing],
    variant_of: Callable[[Unknown, Any], Variant],
    games: range,
    context: RunContext,
    shown: Progress,
) -> None:
    variants = [variant_of(swing.unknown, value) for swing in swings for value in swing.unknown.tried]
    baseline, *results = run_trial([of_setup(lambda: setup), *variants], games, context, shown)
    for trial, pairs in zip((trial for swing in swings for trial in swing.trials), results, strict=True):
        trial.pairs.join(pairs)
    for swing in swings:
        swing.baseline.pairs.join(baseline)
