"""What `tune` and `train` both say of a player: its score before and after."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from analysis.display import charts
from analysis.display.document import Table
from analysis.display.wording import change_words, counted, percent
from analysis.experiments.improvement import Improvement
from analysis.experiments.trials import share_of
from analysis.findings.basis import basis_dict
from analysis.findings.finding import Finding, Headline
from analysis.specs.setup import Setup
from analysis.stats.intervals import CONFIDENCE
from analysis.stats.paired import mean_points
from analysis.stats.rows import difference_dict, outcome_row
from simcore.players.player import Player


class ImprovementFinding(Finding):
    kinds = ("win-rates",)
    activity: ClassVar[str]
    without_a_gain: ClassVar[str]

    def __init__(self, setup: Setup, sides: Sequence[int], new: Player, improvement: Improvement) -> None:
        """The first player of `setup` is the one that it started from."""
        self._setup, self._sides, self._improvement, self._start = setup, sides, improvement, setup.players[0]
        self._kept = new if improvement.gain.low > 0 else self._start

    @abstractmethod
    def _own_keys(self) -> dict[str, Any]: ...

    def to_dict(self) -> dict[str, Any]:
        before, after, *rows = self._rows()
        return {
            **basis_dict(self._setup),
            "finding": self.sentence(),
            "sides": [self._setup.sides[side] for side in self._sides],
            "before": before,
            "after": after,
            "rows": rows,
            "improved": self._kept is not self._start,
            **self._own_keys(),
        }

    def _rows(self) -> list[dict[str, Any]]:
        rows, confidence = [], self._improvement.confidence
        for opponent, pairs in {"the pool": self._improvement.overall, **self._improvement.by_opponent}.items():
            for name, counts in (("before", pairs.baseline), ("after", pairs.variant)):
                score = mean_points(counts)
                rows.append({**outcome_row(name, counts, CONFIDENCE), "against": opponent, "score": score})
            rows[-1] |= difference_dict("diff", pairs.win_rate_difference(confidence))
            rows[-1] |= difference_dict("score_diff", pairs.score_difference(confidence))
        return rows

    def sentence(self) -> str:
        (before, after, *_), titles = self._rows(), [self._setup.titles[side] for side in self._sides]
        whose = f"{titles[0]}'s score" if len(titles) == 1 else "the score of both sides"
        change = f"{change_words(self._improvement.gain)}, in {counted(after['games'], 'fresh game')}"
        if self._kept is self._start:
            return f"{self.activity} found no clear gain in {whose}: {change}. {self.without_a_gain}"
        return f"{self.activity} raises {whose} from {percent(before['score'])} to {percent(after['score'])}: {change}."

    def headline(self) -> Headline:
        return Headline.of(self.sentence(), self._rows()[1])

    def _score_table(self) -> Table:
        rows, found = self._rows(), self._improvement
        gains = [each.score_difference(found.confidence) for each in (found.overall, *found.by_opponent.values())]
        cells = [
            (
                after["against"],
                percent(before["score"]),
                percent(after["score"]),
                change_words(gain),
                f"{after['games']:,}",
                f"{after['timeouts']:,}",
            )
            for before, after, gain in zip(rows[::2], rows[1::2], gains, strict=True)
        ]
        headers = ("Against", "Before", "After", "Change", "Games", "Timeouts after")
        return Table("Score: wins and half the draws, over all games", headers, cells, range(1, 6))

    def _chart(self, kind: str) -> charts.Chart:
        marks = [
            charts.rate_mark(f"against {opponent}, {name}", share_of(counts), side)
            for opponent, pairs in self._improvement.by_opponent.items()
            for name, counts, side in (("before", pairs.baseline, None), ("after", pairs.variant, self._sides[0]))
        ]
        return charts.Rates(self.sentence(), "Share of decided games won", marks, None)
