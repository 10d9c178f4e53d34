"""The variants against their baseline in words, figures and a plot."""

from collections.abc import Sequence
from typing import Any

from analysis.display import charts
from analysis.display.document import Block, Document, Lead, Paragraph
from analysis.display.wording import change_words, joined, rate_of, together_words
from analysis.experiments.trials import Comparison, stalls
from analysis.findings.basis import basis_dict, basis_table
from analysis.findings.comparisons import comparison_table, lopsided_warning, stalling_warning
from analysis.findings.finding import Finding, Headline
from analysis.specs.setup import Setup

_MOST_PLOTTED = 40


class CompareFinding(Finding):
    kinds = ("changes",)

    def __init__(self, setup: Setup, baseline: Comparison, variants: Sequence[Comparison], idle: Sequence[str]) -> None:
        self._setup, self._baseline, self._variants, self._idle = setup, baseline, variants, idle

    def to_dict(self) -> dict[str, Any]:
        rows = [each.row() for each in (self._baseline, *self._variants)]
        return {**basis_dict(self._setup), "finding": self.sentence(), "rows": rows}

    def _by_size(self) -> list[Comparison]:
        return sorted(self._variants, key=lambda each: -abs(each.difference.value) if each.difference else 0)

    def sentence(self) -> str:
        whose, clear = (
            f"{self._setup.titles[0]}'s win rate",
            [each for each in self._by_size() if each.difference and each.difference.is_clear],
        )
        top = (clear or self._by_size())[0]
        if top.difference is None:
            return f"{top.name} cannot be compared: it, or the baseline, has no decided game."
        move = f"from {rate_of(self._baseline.share)} to {rate_of(top.share)}: {change_words(top.difference)}"
        if len(self._variants) == 1:
            verb = "makes no clear change to" if not clear else "raises" if top.difference.value > 0 else "lowers"
            return f"{top.name} {verb} {whose}{'' if clear else ','} {move}."
        if not clear:
            return (
                f"None of the {len(self._variants):,} variants clearly changes "
                f"{whose} of {rate_of(self._baseline.share)}."
            )
        return (
            f"Of {len(self._variants):,} variants, "
            f"{len(clear):,} clearly {'changes' if len(clear) == 1 else 'change'} {whose}. "
            f"{top.name} moves it most, {move}."
        )

    def headline(self) -> Headline:
        return Headline.of(self.sentence(), self._baseline.row())

    def document(self) -> Document:
        blocks: list[Block] = [Lead(self.sentence()), *lopsided_warning(self._baseline.share)]
        blocks += stalling_warning(
            [each.name for each in (self._baseline, *self._variants) if stalls(each.pairs.variant)]
        )
        if self._idle:
            blocks.append(Paragraph(f"Nothing that is in play is changed by {joined(self._idle)}."))
        blocks.append(
            comparison_table(f"The win rate of {self._setup.titles[0]}", "Variant", [self._baseline, *self._variants])
        )
        method = f"Every variant plays the same games as the baseline. {together_words(len(self._variants))}"
        return [*blocks, basis_table(self._setup, ("Changes", method))]

    def _chart(self, kind: str) -> charts.Chart:
        is_cut = len(self._variants) > _MOST_PLOTTED
        shown = self._by_size()[:_MOST_PLOTTED] if is_cut else self._variants
        axis = f"Change in the win rate of {self._setup.titles[0]}"
        if is_cut:
            axis += f" (the {_MOST_PLOTTED} largest)"
        marks = [charts.change_mark(each.name, each.difference) for each in shown]
        return charts.Changes(self.sentence(), axis, marks, [f"Helps {title}" for title in self._setup.titles])
