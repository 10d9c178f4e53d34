"""What tuning came to, and the weights as a file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from analysis.display import charts
from analysis.display.document import Block, Document, Lead, Table
from analysis.display.wording import change_words, counted, joined, percent
from analysis.experiments.trials import share_of
from analysis.files.weights import all_values, weights_text
from analysis.findings.basis import basis_dict, basis_table
from analysis.findings.finding import Finding, Headline
from analysis.specs.setup import Setup
from analysis.stats.intervals import CONFIDENCE
from analysis.stats.paired import Pairs, corrected, mean_points
from analysis.stats.rows import difference_dict, outcome_row
from simcore.players.player import Player


@dataclass
class Trial:
    overall: Pairs = field(default_factory=Pairs)
    by_opponent: dict[str, Pairs] = field(default_factory=dict)


@dataclass(frozen=True)
class Effort:
    games: int
    pool: list[str]
    broad: bool
    command: str


class TuneFinding(Finding):
    kinds = ("win-rates",)
    editable_suffixes = (".toml",)

    def __init__(self, setup: Setup, sides: Sequence[int], tuned: Player, trial: Trial, effort: Effort) -> None:
        self._setup, self._sides, self._trial, self._effort = setup, sides, trial, effort
        self._confidence = corrected(CONFIDENCE, 1 + len(trial.by_opponent))
        gain = trial.overall.score_difference(self._confidence)
        assert gain is not None
        self._gain, self._start = gain, setup.players[0]
        self._kept = tuned if gain.low > 0 else self._start

    def to_dict(self) -> dict[str, Any]:
        (before, after, *rows), game = self._rows(), self._setup.game
        return {
            **basis_dict(self._setup),
            "finding": self.sentence(),
            "sides": [self._setup.sides[side] for side in self._sides],
            "before": before,
            "after": after,
            "rows": rows,
            "improved": self._kept is not self._start,
            "weights": {self._setup.sides[side]: all_values(game, self._kept.weights[side]) for side in self._sides},
            "tuning_games": self._effort.games,
            "command": self._effort.command,
        }

    def _rows(self) -> list[dict[str, Any]]:
        rows = []
        for opponent, pairs in {"the pool": self._trial.overall, **self._trial.by_opponent}.items():
            for name, counts in (("before", pairs.baseline), ("after", pairs.variant)):
                score = mean_points(counts)
                rows.append({**outcome_row(name, counts, CONFIDENCE), "against": opponent, "score": score})
            rows[-1] |= difference_dict("diff", pairs.win_rate_difference(self._confidence))
            rows[-1] |= difference_dict("score_diff", pairs.score_difference(self._confidence))
        return rows

    def sentence(self) -> str:
        (before, after, *_), titles = self._rows(), [self._setup.titles[side] for side in self._sides]
        whose = f"{titles[0]}'s score" if len(titles) == 1 else "the score of both sides"
        change = f"{change_words(self._gain)}, in {counted(after['games'], 'fresh game')}"
        if self._kept is self._start:
            return f"Tuning found no clear gain in {whose}: {change}. The weights stay as they were."
        return f"Tuning raises {whose} from {percent(before['score'])} to {percent(after['score'])}: {change}."

    def headline(self) -> Headline:
        return Headline.of(self.sentence(), self._rows()[1])

    def document(self) -> Document:
        rows, game = self._rows(), self._setup.game
        pairs = [self._trial.overall, *self._trial.by_opponent.values()]
        gains = [each.score_difference(self._confidence) for each in pairs]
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
        blocks: list[Block] = [
            Lead(self.sentence()),
            Table("Score: wins and half the draws, over all games", headers, cells, range(1, 6)),
        ]
        if changes := self._changes():
            blocks.append(Table("What changed", ("Weight", "From", "To", "It weighs"), changes, (1, 2)))
        played = f"{self._effort.games:,} games against {joined(self._effort.pool)}"
        readings = " and victory reading" if any(option.readings for option in game.options) else ""
        if self._effort.broad and game.default_lists:
            played += f", on every shipped {game.list_word}{readings}"
        return [
            *blocks,
            basis_table(
                self._setup,
                ("Tuned in", played),
                ("Command", self._effort.command),
                policies=f"starting from {self._start.name}",
            ),
        ]

    def _changes(self) -> list[tuple[str, ...]]:
        game, rows = self._setup.game, dict[tuple[str, ...], None]()
        for side in self._sides:
            old, new = (all_values(game, player.weights[side]) for player in (self._start, self._kept))
            about = game.kernel().settings.settable()
            label = f"{self._setup.sides[side]}: " if len(self._sides) > 1 and game.side_names else ""
            rows |= {
                (label + name, str(old[name]), str(new[name]), about[name].about): None
                for name in old
                if old[name] != new[name]
            }
        return list(rows)

    def _text(self, suffix: str) -> str:
        if suffix != ".toml":
            return super()._text(suffix)
        game, weights = self._setup.game, self._kept.weights
        weights = weights if game.side_names else (weights[self._sides[0]],) * 2
        return weights_text(game, weights, [self.sentence(), self._effort.command])

    def _chart(self, kind: str) -> charts.Chart:
        marks = [
            charts.rate_mark(f"against {opponent}, {name}", share_of(counts), side)
            for opponent, pairs in self._trial.by_opponent.items()
            for name, counts, side in (("before", pairs.baseline, None), ("after", pairs.variant, self._sides[0]))
        ]
        return charts.Rates(self.sentence(), "Share of decided games won", marks, None)
