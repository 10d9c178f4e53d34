"""What the mixes came to."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from numpy.typing import NDArray

from analysis.display import charts
from analysis.display.document import Block, Document, Lead, Paragraph, Table
from analysis.display.wording import change_cell, counted, interval_of, joined, rate_of
from analysis.experiments.field import Field
from analysis.experiments.trials import share_of, stalls
from analysis.findings.comparisons import lopsided_warning, stalling_warning
from analysis.findings.field_basis import field_basis_dict, field_basis_table, opponent_words
from analysis.findings.finding import Finding, Headline
from analysis.stats.intervals import CONFIDENCE, Share
from analysis.stats.paired import Estimate, corrected, over_lists
from analysis.stats.rows import difference_dict, outcome_row, share_dict
from simcore.cards.editing import Dimension


@dataclass(frozen=True)
class Mix:
    name: str
    counts: NDArray[Any]
    """By list and outcome."""
    refit: str | None

    @cached_property
    def share(self) -> Share | None:
        plain, estimate = share_of(self.counts.sum(axis=0)), over_lists(self.counts, None, CONFIDENCE)
        return Share(plain.successes, plain.trials, estimate.low, estimate.high) if plain and estimate else None


class CompositionsFinding(Finding):
    kinds = ("mixes",)

    def __init__(
        self, against: Field, dimension: Dimension, mixes: Sequence[Mix], fresh: Mix, impossible: Sequence[str]
    ) -> None:
        """`fresh` is the best mix again, on other lists and games."""
        self._against, self._dimension, self._mixes, self._impossible = against, dimension, mixes, impossible
        self._fresh, self._best = fresh, next(each for each in mixes if each.name == fresh.name)

    def _fresh_row(self) -> dict[str, Any]:
        fresh = self._fresh
        return outcome_row(fresh.name, fresh.counts.sum(axis=0), CONFIDENCE) | share_dict(fresh.share)

    def to_dict(self) -> dict[str, Any]:
        findings = {"finding": self.sentence(), "best": self._fresh_row(), "impossible": list(self._impossible)}
        return {**field_basis_dict(self._against), "by": self._dimension.about, **findings, "rows": self._rows()}

    def _behind(self, mix: Mix) -> Estimate | None:
        """The best is picked from these games, so the correction is for every pair that it could have been in."""
        pairs = len(self._mixes) * (len(self._mixes) - 1) // 2
        return None if mix is self._best else over_lists(mix.counts, self._best.counts, corrected(CONFIDENCE, pairs))

    def _rows(self) -> list[dict[str, Any]]:
        return [
            outcome_row(each.name, each.counts.sum(axis=0), CONFIDENCE)
            | share_dict(each.share)
            | difference_dict("diff", self._behind(each))
            | {"lists": len(each.counts), "refit": each.refit}
            for each in self._mixes
        ]

    def sentence(self) -> str:
        best, words, word = self._best, self._dimension.words.format, self._against.base.game.list_word
        share = self._fresh.share
        if share is None:
            return f"No game of the best mix, {words(best.name)}, was decided."
        rate = (
            f"fresh random {word}s of that mix win {rate_of(share)} of {counted(share.trials, 'decided game')} "
            f"({interval_of(share)}) against {opponent_words(self._against)}"
        )
        close = [
            each.name for each in self._mixes if each is not best and not ((gap := self._behind(each)) and gap.high < 0)
        ]
        if len(close) == len(self._mixes) - 1:
            return (
                f"No mix stands out. The best in these games is {words(best.name)}: {rate}."
                if close
                else f"With {words(best.name)}, {rate}."
            )
        doubt = f" It is not clearly better than {joined(close)}." if close else ""
        return f"Choose {words(best.name)}: {rate}.{doubt}"

    def headline(self) -> Headline:
        return Headline.of(self.sentence(), self._fresh_row())

    def document(self) -> Document:
        has_refits, word = any(each.refit for each in self._mixes), self._against.base.game.list_word
        rows = [
            (
                row["name"],
                rate_of(each.share),
                interval_of(each.share),
                "" if each is self._best else change_cell(self._behind(each)),
                f"{row['draws']:,}",
                f"{row['timeouts']:,}",
                *([each.refit or ""] if has_refits else []),
            )
            for each, row in zip(self._mixes, self._rows(), strict=True)
        ]
        headers = (
            "Mix",
            "Win rate",
            "Interval",
            "Points from the best",
            "Draws",
            "Timeouts",
            *(["Setting used"] if has_refits else []),
        )
        blocks: list[Block] = [Lead(self.sentence()), *lopsided_warning(self._best.share, "The best mix")]
        blocks += stalling_warning([each.name for each in self._mixes if stalls(each.counts.sum(axis=0))])
        numbers = [int(each.name) for each in self._mixes if each.name.isdecimal()]
        if len(numbers) == len(self._mixes) > 1 and int(self._best.name) == max(numbers):
            blocks.append(Paragraph("That is the most that was tried. Where more are legal, try them with --mix."))
        caveat = f"This is about random {word}s. One strong card can carry its whole kind, and a {word} built with care"
        blocks.append(Paragraph(f"{caveat} may want another mix."))
        blocks.append(Table(f"By {self._dimension.about}", headers, rows, range(1, 6)))
        if self._impossible:
            blocks.append(Paragraph(f"Left out, since no legal {word} has that mix: {'; '.join(self._impossible)}."))
        played = f"{len(self._best.counts):,} random {word}s and {int(self._best.counts.sum()):,} games"
        return [*blocks, field_basis_table(self._against, ("Each mix", played))]

    def _chart(self, kind: str) -> charts.Chart:
        about, side = self._dimension.about, self._against.side
        whose = f"Win rate of random {self._against.base.game.list_word}s like {self._against.name}"
        marks = [
            charts.rate_mark(each.name, each.share, side, stalls(each.counts.sum(axis=0)), ringed=each is self._best)
            for each in self._mixes
        ]
        if len(marks) < 2 or not all(mark.label.removesuffix("%").isdecimal() for mark in marks):
            return charts.Rates(self.sentence(), f"{whose}, by {about}", marks, None)
        numbered = sorted(((int(mark.label.removesuffix("%")), mark) for mark in marks), key=lambda each: each[0])
        numbers, ordered = zip(*numbered, strict=True)
        across = about[0].upper() + about[1:]
        if marks[0].label.endswith("%"):
            across += ", in %"
        return charts.Curve(self.sentence(), across, whose, numbers, ordered, None, "The best")
