"""What a study adds to a report, and how many games it may play. Sizes follow the game's pace, never the machine's."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from analysis.specs.setup import Setup

USUAL_MINUTES = 5
VERDICT, WHY, HOW_SURE, WHAT_TO_CHANGE = "The verdict", "Why", "How sure", "What to change"
FEWEST_GAMES = 20
"""A study that can afford no more for a row would say nothing."""


@dataclass(frozen=True)
class ReportPart:
    section: str
    heading: str
    options: Mapping[str, Any]
    """The study's own, among them `games`. The rest are the report's."""
    rows: float = 1
    is_affordable: bool = True
    plots: tuple[str | None, ...] = (None,)
    side: int = 0
    """Whose list the study takes first."""

    @property
    def games(self) -> float:
        """Roughly, at most."""
        return float(self.rows * self.options["games"])

    def with_options(self, **options: Any) -> Self:
        return replace(self, options={**self.options, **options})


@dataclass(frozen=True)
class ReportSize:
    setup: Setup
    minutes: float
    most_games: int
    tolerance: Mapping[str, float]
    """As an option, or empty for the usual one."""

    @property
    def sides_with_a_list(self) -> range:
        """In a mirror match, one stands for both."""
        return range(len({lineup.source.origin for lineup in self.setup.lineups}))

    def affordable(self, core_seconds: float, rows: float, effort: float | None = None) -> int:
        """The games for each row. `core_seconds` is the study's share of a report of the usual length."""
        seconds = core_seconds * self.minutes / USUAL_MINUTES
        return int(float(f"{seconds * self.setup.game.pace / (effort or self.setup.effort) / rows:.1e}"))

    def part(self, section: str, heading: str, core_seconds: float, rows: int) -> ReportPart:
        games = self.affordable(core_seconds, rows)
        return ReportPart(section, heading, {"games": max(2, min(games, self.most_games))}, rows, games >= FEWEST_GAMES)
