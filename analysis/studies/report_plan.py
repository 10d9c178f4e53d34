"""Which studies a report holds, and how many games each may play. Sizes follow the game's pace, never the machine's."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from analysis.studies.handicaps import handicaps_of
from analysis.studies.rebalance import LEAST_BUDGET
from analysis.studies.setup import Setup
from analysis.studies.stronger import SIMULATIONS_TO_CHECK
from analysis.studies.unknowns import doubts_about
from simcore.contract.kernel import effort_of
from simcore.players.energy import HasEnergy

USUAL_MINUTES = 5
VERDICT, WHY, HOW_SURE, WHAT_TO_CHANGE = "The verdict", "Why", "How sure", "What to change"
_CORE_SECONDS = {
    "verdict": 150,
    "impact": 95,
    "robustness": 70,
    "ladder": 50,
    "rebalance": 110,
    "energy": 40,
    "compositions": 15,
}
"""In a report of the usual length, on two cores. A verdict stops long before, unless its players search."""
_WORLDS = 200
_MOST_VERDICT_GAMES = 10**7
_FEWEST_GAMES = 20
"""A study that can afford no more for a row would say nothing."""
_LADDER_PLAIN_ROWS, _LADDER_SEARCH_ROWS = 200, 4
_REBALANCE_ROWS, _REBALANCE_BUDGET_ROWS = 60, 40
_ENERGY_ROWS = 130
_ROWS_A_MIX = 3


@dataclass(frozen=True)
class Entry:
    section: str
    heading: str
    study: str
    options: Mapping[str, Any]
    plots: tuple[str | None, ...] = (None,)
    side: int = 0
    """Whose list the study takes first."""
    rows: float = field(default=1, kw_only=True)
    is_affordable: bool = field(default=True, kw_only=True)

    @property
    def games(self) -> float:
        """Roughly, at most."""
        return float(self.rows * self.options["games"])


@dataclass(frozen=True)
class ReportPlan:
    setup: Setup
    minutes: float
    most_games: int
    tolerance: Mapping[str, float]
    """As an option, or empty for the usual one."""

    def entries(self) -> Iterator[Entry]:
        setup = self.setup
        games = min(self.most_games, _MOST_VERDICT_GAMES, max(_FEWEST_GAMES, self._affordable("verdict", 1)))
        yield Entry(VERDICT, "Who wins", "verdict", {"games": games, **self.tolerance})
        yield self._sized(WHY, "Cards and mechanics", "impact", 2 + len(handicaps_of(setup, [])))
        yield self._robustness()
        yield self._ladder()
        if setup.lineups:
            yield self._rebalance()
        sides = range(len({lineup.source.origin for lineup in setup.lineups}))
        for side in sides if isinstance(setup.game, HasEnergy) else ():
            yield self._sized("Energy", setup.titles[side], "energy", _ENERGY_ROWS, side, ("curve", "turns"))
        editor = setup.editor()
        for side in sides:
            mixes = next(iter(editor.dimensions(setup.lineups[side]).values())).mixes
            section = f"{setup.game.list_word.capitalize()} composition"
            yield self._sized(section, self._list_name(side), "compositions", _ROWS_A_MIX * len(mixes), side)

    def _list_name(self, side: int) -> str:
        """One that fits either side is not studied for one of them."""
        lineup = self.setup.lineups[side]
        return lineup.source.name if lineup.side is None else self.setup.titles[side]

    def _affordable(self, study: str, rows: float, effort: float | None = None) -> int:
        seconds = _CORE_SECONDS[study] * self.minutes / USUAL_MINUTES
        return int(float(f"{seconds * self.setup.game.pace / (effort or self.setup.effort) / rows:.1e}"))

    def _sized(
        self, section: str, heading: str, study: str, rows: int, side: int = 0, plots: tuple[str | None, ...] = (None,)
    ) -> Entry:
        games = self._affordable(study, rows)
        options = {"games": max(2, min(games, self.most_games))}
        return Entry(section, heading, study, options, plots, side, rows=rows, is_affordable=games >= _FEWEST_GAMES)

    def _robustness(self) -> Entry:
        worlds = min(_WORLDS, self.most_games)
        rows = 2 + worlds + sum(len(each.tried) for each in doubts_about(self.setup, [], False).unknowns)
        entry = self._sized(HOW_SURE, "Under other readings and card values", "robustness", rows)
        return replace(entry, options={**entry.options, "worlds": worlds, **self.tolerance})

    def _ladder(self) -> Entry:
        """A game with a search counts against `most_games` as the plain games that it costs."""
        effort = effort_of([SIMULATIONS_TO_CHECK] * 2)
        searches = self._affordable("ladder", _LADDER_SEARCH_ROWS, max(effort, self.setup.effort))
        searches = min(searches, int(self.most_games / effort))
        games = min(self.most_games, self._affordable("ladder", _LADDER_PLAIN_ROWS, 1))
        options = {"games": games, "search_games": searches, "depths": str(SIMULATIONS_TO_CHECK)}
        return Entry(
            HOW_SURE,
            "With other players",
            "ladder",
            options,
            rows=_LADDER_PLAIN_ROWS,
            is_affordable=searches >= _FEWEST_GAMES,
        )

    def _rebalance(self) -> Entry:
        entry = self._sized(WHAT_TO_CHANGE, "The smallest patch", "rebalance", _REBALANCE_ROWS)
        budget = max(LEAST_BUDGET, _REBALANCE_BUDGET_ROWS * entry.options["games"])
        return replace(entry, options={**entry.options, "budget": budget, **self.tolerance})
