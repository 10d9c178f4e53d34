"""The shape that every study has: a plan is made from typed options, and running the plan gives a finding."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from analysis.execution.context import RunContext
from analysis.files.output import check_suffix
from analysis.findings.finding import USUAL_SUFFIXES, Finding, checked_kind
from analysis.specs.setup import Setup

Found = TypeVar("Found", bound=Finding, covariant=True)


@dataclass(frozen=True)
class Workload:
    """What a plan is going to play."""

    setup: Setup
    games: float
    """Roughly, at most, counted in games of `setup`."""
    other_players: Sequence[Setup] = ()
    """The set-ups whose policies must be compiled too."""
    also: Sequence[str] = ()
    """The contract's functions that the study calls by itself."""
    with_all_lists: Setup | None = None
    """Where more than two lists play."""


class StudyPlan(ABC, Generic[Found]):
    suffixes: tuple[str, ...] = USUAL_SUFFIXES
    """Of the files that `out` can name."""
    row_suffixes: ClassVar[tuple[str, ...]] = ()
    """Those of them that get a row a game. They are written while the games are played, to `rows_file`."""

    workload: Workload | None = None
    """None for a study that plays no game."""
    plot: str | None = None
    rows_file: Path | None = None
    out: Path | None = None
    """Where its finding will be written. It is set before `run`."""

    @abstractmethod
    def __init__(self, options: Any, context: RunContext) -> None:
        """Reads every input, and raises an InputError for any fault. It plays nothing and writes nothing."""

    @abstractmethod
    def run(self, context: RunContext) -> Found: ...

    def choose_plot(self, kind: str | None, kinds: Sequence[str]) -> None:
        self.plot = None if kind is None else checked_kind(kind, kinds)

    def files_for(self, out: Path) -> list[Path]:
        """Those that `out` would replace. Raises an InputError if it is of a kind that the study cannot write."""
        check_suffix(out, self.suffixes)
        return [out]
