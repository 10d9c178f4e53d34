"""What training came to, and the player as a file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analysis.display.document import Block, Document, Lead, Note
from analysis.display.wording import joined
from analysis.experiments.improvement import Improvement
from analysis.experiments.training.trainer import Syllabus
from analysis.files.learned_players import SUFFIX, write_learned_player
from analysis.findings.basis import basis_table
from analysis.findings.improvement import ImprovementFinding
from analysis.specs.commands import for_a_shell
from analysis.specs.setup import Setup
from simcore.players.player import Player

_WITHOUT_A_GAIN = (
    "A short training can leave a player worse than it began. Try more --minutes. "
    "If a long training gains nothing either, this kind of player has little left to learn here."
)


@dataclass(frozen=True)
class Effort:
    games: int
    syllabus: Syllabus
    pairs: int
    command: str


class TrainFinding(ImprovementFinding):
    activity, without_a_gain = "Training", "The starting player is kept."
    editable_suffixes = (SUFFIX,)

    def __init__(
        self, setup: Setup, trained: Player, improvement: Improvement, effort: Effort, checkpoint: Path | None
    ) -> None:
        super().__init__(setup, effort.syllabus.sides, trained, improvement)
        self._effort, self._checkpoint = effort, checkpoint

    def _own_keys(self) -> dict[str, Any]:
        return {"games": self._effort.games, "command": self._effort.command}

    def document(self) -> Document:
        blocks: list[Block] = [Lead(self.sentence()), self._score_table()]
        if self._kept is self._start:
            blocks.append(Note(_WITHOUT_A_GAIN))
        elif self._checkpoint and self.files:
            blocks.append(Note(f"To play with it, add '--policy {for_a_shell(str(self.files[0]))}' to any command."))
        syllabus = self._effort.syllabus
        opponents = [*(["itself", "its earlier selves"] if syllabus.plays_itself else [])]
        opponents += dict.fromkeys(player.name for player in syllabus.opponents)
        facts = (
            ("Trained in", f"{self._effort.games:,} games against {joined(opponents)}"),
            ("Command", self._effort.command),
        )
        return [
            *blocks,
            basis_table(self._setup, *facts, policies=f"starting from {self._start.name}", lists=self._lists()),
        ]

    def _lists(self) -> str:
        word = self._setup.game.list_word
        if self._effort.syllabus.is_broad:
            return f"{word}s of its own making, under other readings of the rules and with changed cards too"
        return f"every pair of {joined(self._setup.list_arguments)}" if self._effort.pairs > 1 else ""

    def write(self, path: Path, plot: str | None = None) -> None:
        super().write(path, plot)
        if self._checkpoint:
            self._checkpoint.unlink(missing_ok=True)

    def _write(self, path: Path) -> None:
        if path.suffix == SUFFIX:
            write_learned_player(path, self._setup.game, self._kept, self._effort.command)
        else:
            super()._write(path)
