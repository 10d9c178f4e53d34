"""What the page holds. All text is plain."""

from collections.abc import Sequence
from dataclasses import dataclass

from analysis.display.charts import Chart
from analysis.display.document import Document
from simcore.contract.scenes import Board, Scene


@dataclass(frozen=True)
class Part:
    """One study. Its tables of figures are folded away."""

    heading: str
    document: Document
    charts: Sequence[Chart] = ()
    swaps_colours: bool = False
    """The study took the second side for its first."""
    appendix: Document = ()


@dataclass(frozen=True)
class Section:
    heading: str
    parts: Sequence[Part]


@dataclass(frozen=True)
class Step:
    turn: int
    events: Sequence[tuple[int, str]]
    """The side and the words of each."""
    scene: Scene


@dataclass(frozen=True)
class Replay:
    """A game to step through."""

    words: str
    board: Board | None
    steps: Sequence[Step]


@dataclass(frozen=True)
class Page:
    title: str
    sides: Sequence[str]
    verdict: Part
    sections: Sequence[Section]
    game: Replay
    basis: Document
    lists: Document
    commands: Sequence[tuple[str, str]]
    """What each gives, and the command."""
