"""The options of a batch."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import model_validator

from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import Option
from analysis.specs.options import ExecutorOptions
from simcore.errors import InputError


class BatchOptions(ExecutorOptions):
    file: Annotated[Path, Option("It has a [[study]] for each.", "STUDY.toml", read=kinds.read_path, is_argument=True)]
    out: Annotated[Path | None, kinds.path("For the results, and for what resuming needs.", "FOLDER")] = None
    dry_run: Annotated[bool, kinds.switch("Only check every study, and estimate the time.")] = False

    @model_validator(mode="after")
    def _has_somewhere_to_write(self) -> Self:
        if self.out is None and not self.dry_run:
            raise InputError("give --out FOLDER for the results, or --dry-run")
        return self
