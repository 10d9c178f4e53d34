"""The best list found in words, figures and a plot."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, zip_longest
from typing import Any

from analysis.display import charts
from analysis.display.document import Block, Document, Drawing, Lead, Paragraph, Table
from analysis.display.wording import change_cell, change_words, counted, rate_of
from analysis.experiments.field import Field
from analysis.experiments.trials import Comparison, stalls
from analysis.findings.comparisons import check_words, comparison_table, lopsided_warning, stalling_warning
from analysis.findings.field_basis import field_basis_dict, field_basis_table, opponent_words
from analysis.findings.finding import Finding, Headline
from analysis.specs.options import TOLERANCE
from analysis.stats.intervals import CONFIDENCE
from analysis.stats.rows import difference_dict
from simcore.contract.cards import Card, Lineup


@dataclass(frozen=True)
class Effort:
    games: int
    lists: int
    was_mended: bool
    partial_list: Sequence[Card]
    """The cards that were given, if they made no whole list."""
    answers: Sequence[Lineup]


@dataclass(frozen=True)
class Swap:
    before: Lineup
    after: Lineup
    comparison: Comparison


class OptimizeFinding(Finding):
    kinds = ("win-rates",)
    editable_suffixes = (".txt",)

    def __init__(
        self,
        against: Field,
        best: Lineup,
        after: Comparison,
        swaps: Sequence[Swap],
        check: tuple[str, Comparison] | None,
        effort: Effort,
    ) -> None:
        self._against, self._best, self._after, self._check, self._effort = against, best, after, check, effort
        self._swaps, (self._out, self._in) = swaps, self._changed(against.own, best)
        if effort.partial_list:
            added = Counter(card.id for card in best.cards) - Counter(card.id for card in effort.partial_list)
            self._out, self._in = Counter(), Counter(map(against.editor.spelled, added.elements()))

    def _changed(self, before: Lineup, after: Lineup) -> tuple[Counter[str], Counter[str]]:
        """The lines that go out, and those that come in."""
        editor = self._against.editor
        old, new = (Counter(map(editor.spelled, editor.lines(each))) for each in (before, after))
        return old - new, new - old

    def _swap_rows(self) -> list[dict[str, Any]]:
        return [
            {
                "out": next(iter(out), None),
                "in": next(iter(new), None),
                **difference_dict("gain", each.comparison.difference),
                "win_rate": each.comparison.row()["win_rate"],
            }
            for each in self._swaps
            for out, new in [self._changed(each.before, each.after)]
        ]

    def _swaps_table(self) -> Table:
        rows = [
            (row["out"] or "", row["in"] or "", change_cell(each.comparison.difference), rate_of(each.comparison.share))
            for row, each in zip(self._swap_rows(), self._swaps, strict=True)
        ]
        title = "The swaps, in order. Each gain is in points, on top of those above it, and * marks a clear one"
        return Table(title, ("Out", "In", "Gain", "Then wins"), rows, (2, 3))

    def _comparisons(self) -> list[Comparison]:
        rows = [self._after.before(), self._after]
        if self._check:
            policy, after = self._check
            rows += [after.before(f"before, under {policy}"), replace(after, name=f"after, under {policy}")]
        return rows

    def _rows(self) -> list[dict[str, Any]]:
        return [each.row() for each in self._comparisons()]

    def to_dict(self) -> dict[str, Any]:
        before, after, *checks = (each.row() for each in self._comparisons())
        gain = self._after.pairs.score_difference(CONFIDENCE)
        return {
            **field_basis_dict(self._against),
            "finding": self.sentence(),
            "before": before,
            "after": after,
            "stronger": checks,
            "improved": bool(gain and gain.low > 0),
            "in": dict(self._in),
            "out": dict(self._out),
            "swaps": self._swap_rows(),
            "completed": bool(self._effort.partial_list),
            "answers": [
                {"name": each.source.name, "list": self._against.editor.text(each)} for each in self._effort.answers
            ],
            "list": self._against.editor.text(self._best),
            "search_games": self._effort.games,
            "lists_tried": self._effort.lists,
        }

    def sentence(self) -> str:
        against, before, after = self._against, self._after.before(), self._after
        word = against.base.game.list_word
        if not self._in and not self._out:
            return (
                f"No clearly better {word} was found: {against.name} stays as it is, "
                f"and wins {rate_of(before.share)} against {opponent_words(against)}."
            )
        if self._effort.partial_list:
            return (
                f"{against.name} lacked {counted(self._in.total(), 'card')}. With the best ones found it wins "
                f"{rate_of(after.share)} against {opponent_words(against)}, "
                f"and with random ones {rate_of(before.share)}."
            )
        which = f"With {counted(len(self._swaps), 'swap')}, the {word}" if self._swaps else f"The best {word} found"
        if self._effort.was_mended:
            which += " with the locked and owned cards"
        return (
            f"{which} wins {rate_of(after.share)} against {opponent_words(against)}, "
            f"where {against.name} wins {rate_of(before.share)}: {change_words(after.difference)}."
        )

    def headline(self) -> Headline:
        return Headline.of(self.sentence(), self._after.row())

    def document(self) -> Document:
        blocks: list[Block] = [Lead(self.sentence()), *check_words(self._check)]
        blocks += stalling_warning([each.name for each in self._comparisons() if stalls(each.pairs.variant)])
        if self._in and len(self._against.shares()) == 1:
            blocks.append(Paragraph("It is built to beat that one opponent. Name more, or add --answers."))
        if answers := len(self._effort.answers):
            words = f"Half of its games are against {counted(answers, self._against.base.game.list_word)}"
            blocks.append(Paragraph(f"{words} that the opponents built to beat it, as players would."))
        blocks += [] if self._in or self._out else lopsided_warning(self._after.share)
        blocks.append(comparison_table("On fresh games", "", self._comparisons()))
        if self._in or self._out:
            columns = ([f"{copies} {line}" for line, copies in lines.items()] for lines in (self._out, self._in))
            changes = Table("The changes", ("Out", "In"), list(zip_longest(*columns, fillvalue="")))
            blocks.append(self._swaps_table() if self._swaps and not self._effort.was_mended else changes)
            blocks.append(Drawing(self._against.editor.text(self._best).strip()))
        searched = (
            f"{counted(self._effort.lists, 'list')} in {counted(self._effort.games, 'game')}, "
            "by small changes. A better one may lie further off"
        )
        return [*blocks, field_basis_table(self._against, ("Searched", searched))]

    def _text(self, suffix: str) -> str:
        if suffix != ".txt":
            return super()._text(suffix)
        heading = " ".join(self.sentence().split())
        return f"# {heading}\n{self._against.editor.text(self._best)}"

    def _chart(self, kind: str) -> charts.Chart:
        sides = cycle((None, self._against.side))
        marks = [charts.rate_mark(each.name, each.share, next(sides)) for each in self._comparisons()]
        return charts.Rates(self.sentence(), "Share of decided games won", marks, TOLERANCE)
