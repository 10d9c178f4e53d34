"""A game's breaches of the contract in words, figures and a plot."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Document, Lead, Table
from analysis.display.wording import counted
from analysis.findings.finding import Finding
from simcore.runtime.inspection import CLAUSES, Inspection

if TYPE_CHECKING:
    import pandas as pd


class CheckGameFinding(Finding):
    kinds = ("problems",)

    def __init__(self, inspection: Inspection, only_played: bool = False) -> None:
        self._inspection, self._only_played = inspection, only_played
        self._by_clause = {
            CLAUSES[clause]: [f"{cause} ({place})" if place else cause for cause, place in faults.items()]
            for clause, faults in inspection.faults.items()
            if clause == "plays" or not only_played
        }
        self._problems = [problem for found in self._by_clause.values() for problem in found]

    @property
    def is_no(self) -> bool:
        return bool(self._problems)

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row a problem."""
        import pandas as pd

        rows = [(clause, problem) for clause, found in self._by_clause.items() for problem in found]
        return pd.DataFrame(rows, columns=["clause", "problem"])

    def to_dict(self) -> dict[str, Any]:
        inspection = self._inspection
        return {
            "game": inspection.game.name,
            "legal": not self._problems,
            "problems": self._problems,
            "positions": inspection.positions,
        }

    def sentence(self) -> str:
        title = self._inspection.game.title
        if self._problems:
            return f"{title} breaks the contract: {counted(len(self._problems), 'problem')}."
        positions = counted(self._inspection.positions, "position")
        if self._only_played:
            return f"{title} played {positions} as plain Python with no error. Leave out --debug for the other checks."
        return f"{title} keeps to the contract in {positions}. That does not show that its rules are what you meant."

    def document(self) -> Document:
        fine = "holds"
        if not self._inspection.positions:
            fine = "not reached"
        elif self._inspection.faults["plays"]:
            fine = "not fully checked"
        rows = [(clause, "\n".join(found) or fine) for clause, found in self._by_clause.items()]
        return [Lead(self.sentence()), Table("", ("Clause", "Found"), rows)]

    def _chart(self, kind: str) -> charts.Chart:
        counts = {name: len(found) for name, found in self._by_clause.items()}
        return charts.Counts(self.sentence(), "Problems", list(counts), list(counts.values()))
