"""What a study adds to a report, and how many games it may play. Sizes follow the game's pace, never the machine's."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from analysis.execution.pace import pace_of
from analysis.experiments.pairs import games_in
from analysis.experiments.whole_game.pool import with_experts
from analysis.specs.setup import Setup

USUAL_MINUTES = 5
VERDICT, WHY, HOW_SURE, WHAT_TO_CHANGE = "The verdict", "Why", "How sure", "What to change"
WHOLE_GAME, CARDS = "The whole game", "The cards"
_WHOLE_GAME_SHARE = 0.6
"""Of the minutes, in a game that has lists. The rest is for the two lists that were given."""
_ROWS_A_POOL = 100
"""A study of the whole game counts as this many rows against the most games for one."""
FEWEST_GAMES = 20
"""A study that can afford no more for a row would say nothing."""


@dataclass(frozen=True)
class ReportPart:
    section: str
    heading: str
    options: Mapping[str, Any]
    """The study's own, among them `games` or `budget`. The rest are the report's."""
    rows: float = 1
    """0 for a study of the whole game, which has none."""
    is_affordable: bool = True
    plots: tuple[str | None, ...] = (None,)
    side: int = 0
    """Whose list the study takes first."""

    @property
    def games(self) -> float:
        """Roughly, at most."""
        return float(self.rows * self.options["games"] if self.rows else self.options["budget"])

    def with_options(self, **options: Any) -> Self:
        return replace(self, options={**self.options, **options})


@dataclass(frozen=True)
class ReportSize:
    setup: Setup
    minutes: float
    most_games: int
    tolerance: Mapping[str, float]
    """As an option, or empty for the usual one."""
    names_policy: bool = False

    @property
    def sides_with_a_list(self) -> range:
        """In a mirror match, one stands for both."""
        return range(len({lineup.source.origin for lineup in self.setup.lineups if lineup.cards}))

    def affordable(self, core_seconds: float, rows: float, effort: float | None = None) -> int:
        """The games for each row. `core_seconds` is the study's share of a report of the usual length."""
        seconds = (
            core_seconds
            * self.minutes
            / USUAL_MINUTES
            * (1 - _WHOLE_GAME_SHARE if self.setup.game.default_lists else 1)
        )
        return int(float(f"{seconds * pace_of(self.setup) / (effort or self.setup.effort) / rows:.1e}"))

    def part(self, section: str, heading: str, core_seconds: float, rows: int) -> ReportPart:
        games = self.affordable(core_seconds, rows)
        return ReportPart(section, heading, {"games": max(2, min(games, self.most_games))}, rows, games >= FEWEST_GAMES)

    def whole_game_part(self, section: str, heading: str, share: float, plots: tuple[str, ...]) -> ReportPart:
        """`share` is of the minutes for the whole game."""
        setup = self.setup if self.names_policy else with_experts(self.setup)
        budget = min(games_in(setup, self.minutes * _WHOLE_GAME_SHARE * share), self.most_games * _ROWS_A_POOL)
        options = {
            "budget": budget,
            **({"games": self.most_games} if self.most_games < budget else {}),
            **self.tolerance,
        }
        return ReportPart(section, heading, options, 0, budget >= FEWEST_GAMES * _ROWS_A_POOL, plots)
