"""What tuning came to, and the weights as a file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from analysis.display.document import Block, Document, Lead, Table
from analysis.display.wording import joined
from analysis.experiments.improvement import Improvement
from analysis.files.weights import all_values, weights_text
from analysis.findings.basis import basis_table
from analysis.findings.improvement import ImprovementFinding
from analysis.specs.setup import Setup
from simcore.players.player import Player


@dataclass(frozen=True)
class Effort:
    games: int
    pool: list[str]
    broad: bool
    command: str


class TuneFinding(ImprovementFinding):
    activity, without_a_gain = "Tuning", "The weights stay as they were."
    editable_suffixes = (".toml",)

    def __init__(
        self, setup: Setup, sides: Sequence[int], tuned: Player, improvement: Improvement, effort: Effort
    ) -> None:
        super().__init__(setup, sides, tuned, improvement)
        self._effort = effort

    def _own_keys(self) -> dict[str, Any]:
        game, names = self._setup.game, self._setup.sides
        return {
            "weights": {names[side]: all_values(game, self._kept.weights[side]) for side in self._sides},
            "tuning_games": self._effort.games,
            "command": self._effort.command,
        }

    def document(self) -> Document:
        game = self._setup.game
        blocks: list[Block] = [Lead(self.sentence()), self._score_table()]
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
