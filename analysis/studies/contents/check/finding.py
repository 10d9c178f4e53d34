"""The problems of lists and cards in words, figures and a plot."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Document, Drawing, Lead
from analysis.display.wording import counted, joined
from analysis.findings.finding import Finding

if TYPE_CHECKING:
    import pandas as pd

CARD_TABLE = "the card table"


class CheckFinding(Finding):
    kinds = ("problems",)

    def __init__(self, problems: dict[str, list[str]]) -> None:
        self._by_subject = problems
        self._problems = [problem for found in problems.values() for problem in found]

    @property
    def is_no(self) -> bool:
        return bool(self._problems)

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row a problem."""
        import pandas as pd

        rows = [(subject, problem) for subject, found in self._by_subject.items() for problem in found]
        return pd.DataFrame(rows, columns=["subject", "problem"])

    def to_dict(self) -> dict[str, Any]:
        return {"legal": not self._problems, "problems": list(self._problems), "checked": list(self._by_subject)}

    def document(self) -> Document:
        return [Lead(self.sentence()), *([Drawing("\n".join(self._problems))] if self._problems else [])]

    def sentence(self) -> str:
        if not self._problems:
            return f"Legal: {joined(list(self._by_subject)) or 'there is nothing to check'}."
        illegal = joined([subject for subject, found in self._by_subject.items() if found])
        later = " Lists are checked once the table is sound." if self._by_subject.get(CARD_TABLE) else ""
        return f"Not legal: {counted(len(self._problems), 'problem')} in {illegal}.{later}"

    def _chart(self, kind: str) -> charts.Chart:
        counts = {name: len(found) for name, found in self._by_subject.items()}
        return charts.Counts(self.sentence(), "Problems", list(counts), list(counts.values()))
