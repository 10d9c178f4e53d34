"""The events of some games in words, figures and a plot."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Document, Lead, Paragraph, Table
from analysis.display.wording import counted
from analysis.findings.basis import basis_dict, basis_table
from analysis.findings.finding import Finding
from analysis.specs.setup import Setup

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = ("game", "turn", "side", "kind", "card", "amount", "text", "winner")


class EventsFinding(Finding):
    kinds = ("events",)

    def __init__(self, setup: Setup, games: int, rows: Sequence[tuple[Any, ...]]) -> None:
        self._setup, self._games, self._events = setup, games, rows

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row an event."""
        import pandas as pd

        return pd.DataFrame(self._events, columns=_COLUMNS).astype({"amount": "Int64"})

    def to_dict(self) -> dict[str, Any]:
        rows = [dict(zip(_COLUMNS, row, strict=True)) for row in self._events]
        return {**basis_dict(self._setup), "games": self._games, "events": rows}

    def _counts(self) -> Counter[tuple[str, str]]:
        return Counter((kind, side) for _, _, side, kind, *_ in self._events)

    def sentence(self) -> str:
        return f"{counted(len(self._events), 'event')} in {counted(self._games, 'game')}."

    def document(self) -> Document:
        counts, sides = self._counts(), self._setup.sides
        rows = [
            (kind, *(f"{counts[kind, side] / self._games:,.2f}" for side in sides))
            for kind in sorted({kind for kind, _ in counts})
        ]
        table = Table("In an average game", ("Kind", *self._setup.titles), rows, (1, 2))
        return [
            Lead(self.sentence()),
            table,
            Paragraph("For a row an event, add '--out events.csv'."),
            basis_table(self._setup),
        ]

    def _chart(self, kind: str) -> charts.Chart:
        counts = dict(Counter(each for _, _, _, each, *_ in self._events).most_common())
        return charts.Counts(self.sentence(), "Events", list(counts), list(counts.values()))
