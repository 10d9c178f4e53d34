"""The energy choices of one position in words, figures and a plot."""

from collections.abc import Sequence
from typing import Any

from analysis.display import charts
from analysis.display.document import Document, Lead
from analysis.display.wording import joined, rate_of
from analysis.experiments.field import Field
from analysis.experiments.trials import Comparison
from analysis.findings.comparisons import comparison_table, lopsided_warning
from analysis.findings.field_basis import field_basis_dict, field_basis_table, opponent_words
from analysis.findings.finding import Finding
from simcore.contract.cards import Card

NONE = "none"


class PositionFinding(Finding):
    kinds = ("win-rates",)

    def __init__(
        self, against: Field, hand: Sequence[Card], energy: int, games: int, rows: Sequence[Comparison]
    ) -> None:
        """The first row was the best on other games, and is the baseline."""
        self._against, self._hand, self._energy, self._games, self._pick = against, hand, energy, games, rows[0]
        self._choices = sorted(rows, key=lambda each: -each.gain)

    def to_dict(self) -> dict[str, Any]:
        position = {"hand": [card.id for card in self._hand], "energy": self._energy}
        return {
            **field_basis_dict(self._against),
            **position,
            "finding": self.sentence(),
            "rows": [each.row() for each in self._choices],
        }

    def sentence(self) -> str:
        best = self._pick
        close = [
            each.name
            for each in self._choices
            if each is not best and not (each.difference and each.difference.high < 0)
        ]
        deed = "Energize nothing" if best.name == NONE else f"Energize {best.name}"
        doubt = f" It is not clearly better than {joined(close)}." if close else ""
        rate = f"{rate_of(best.share)} against {opponent_words(self._against)}"
        return f"{deed}: {self._against.name} then wins {rate}.{doubt}"

    def document(self) -> Document:
        table = comparison_table(f"With {self._energy} Energy, against {self._pick.name}", "Energize", self._choices)
        reached = (
            f"{self._pick.row()['games']:,} of {self._games:,} games came to that Energy with the hand's "
            "cards at hand or in the deck. Everything else stayed as it was in each game."
        )
        return [
            Lead(self.sentence()),
            *lopsided_warning(self._pick.share),
            table,
            field_basis_table(self._against, ("Positions", reached)),
        ]

    def _chart(self, kind: str) -> charts.Chart:
        marks = [charts.rate_mark(each.name, each.share, self._against.side) for each in self._choices]
        return charts.Rates(self.sentence(), f"Win rate of {self._against.name}, by the card energized", marks, None)
