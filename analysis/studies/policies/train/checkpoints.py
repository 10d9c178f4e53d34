"""Keeps a training's state beside its file, so that the same command can carry it on."""

from dataclasses import dataclass
from pathlib import Path

from analysis.experiments.training.trainer import Checkpoint
from analysis.files.learned_players import SUFFIX, Archive, read_archive, write_archive
from analysis.files.output import whole_file
from simcore.contract.game import Game
from simcore.errors import InputError


@dataclass(frozen=True)
class CheckpointFile:
    path: Path
    game: Game
    identity: str
    command: str

    @staticmethod
    def beside(out: Path) -> Path:
        return out.with_suffix(f".checkpoint{SUFFIX}")

    def read(self) -> Checkpoint | None:
        if not self.path.exists():
            return None
        archive = read_archive(self.path.absolute(), self.game)
        if archive.facts.get("identity") != self.identity:
            raise InputError(
                f"{self.path} holds an unfinished training with other options or files: "
                f"{archive.facts.get('command')}. Finish that, delete the checkpoint, or choose another --out"
            )
        return Checkpoint(int(archive.facts["steps"]), float(archive.facts["seconds"]), archive.arrays)

    def write(self, checkpoint: Checkpoint) -> None:
        facts = {"identity": self.identity, "command": self.command}
        facts |= {"steps": str(checkpoint.steps), "seconds": str(checkpoint.seconds)}
        with whole_file(self.path) as temporary:
            write_archive(temporary, self.game, Archive(facts, checkpoint.arrays))
