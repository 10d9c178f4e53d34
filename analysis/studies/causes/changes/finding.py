"""What a new version of the cards did, in words, figures and a plot."""

from collections.abc import Sequence
from typing import Any

from analysis.display import charts
from analysis.display.document import Document, Lead, Note, Paragraph, Table
from analysis.display.wording import change_cell, change_words, counted, joined, percent, together_words
from analysis.experiments.whole_game.meta import Meta
from analysis.experiments.whole_game.pool import is_a_mirror
from analysis.findings.basis import pool_basis_dict, pool_basis_table, random_play_warning
from analysis.findings.card_names import card_name
from analysis.findings.finding import Finding, Headline
from analysis.findings.whole_game import best_row, head_start_facts, row_over_lists, verdict_with_draws
from analysis.stats.paired import Estimate
from analysis.stats.rows import difference_dict
from analysis.studies.causes.changes.shares import CasualChange
from analysis.studies.causes.changes.versions import Difference, Versions

_CARDS_SHOWN = 25


class ChangesFinding(Finding):
    kinds = ("changes",)

    def __init__(self, versions: Versions, casual: CasualChange, best: Sequence[Meta]) -> None:
        self._versions, self._casual, self._best, self._setup = versions, casual, best, versions.new
        self._is_mirror, self._word = is_a_mirror(versions.new), versions.new.game.list_word
        self._differences = sorted(versions.differences, key=self._size, reverse=True)
        self._before, self._after = (row_over_lists(name, getattr(casual, name).counts) for name in ("before", "after"))

    def _measure(self, difference: Difference) -> Estimate | None:
        """Where the sides are alike, a change can only help or hurt the lists that have its card."""
        effect = self._casual.effects.get(difference)
        return None if effect is None else effect.gain if self._is_mirror else effect.share

    def _size(self, difference: Difference) -> tuple[bool, float]:
        measure = self._measure(difference)
        return (measure.is_clear, abs(measure.value)) if measure else (False, -1.0)

    def _name(self, difference: Difference) -> str:
        return card_name(self._setup if difference.new else self._versions.old, difference.card)

    def _change_words(self, difference: Difference) -> str:
        old, new = difference.old, difference.new
        if not (old and new):
            return "new" if new else "removed"
        values = (
            (name, *("empty" if c[name] is None else repr(c[name]) for c in (old, new))) for name in difference.columns
        )
        return "; ".join(f"{name} from {before} to {after}" for name, before, after in values)

    def _rows(self) -> list[dict[str, Any]]:
        rows = []
        for each in self._differences:
            effect = self._casual.effects.get(each)
            rows.append(
                {
                    "id": each.card.id,
                    "name": each.card.name,
                    "change": self._change_words(each),
                    **difference_dict("diff", effect.share if effect else Estimate(0.0, 0.0, 0.0)),
                    **difference_dict("gain", effect.gain if effect else None),
                    "in_matches": effect and effect.held,
                }
            )
        return rows

    def to_dict(self) -> dict[str, Any]:
        return {
            **pool_basis_dict(self._setup),
            "finding": self.sentence(),
            "since": ", ".join(self._versions.old.cards.sources) or None,
            "before": self._before,
            "after": self._after | difference_dict("diff", self._casual.total),
            "best": {name: best_row(name, meta) for name, meta in zip(("before", "after"), self._best, strict=False)},
            "rows": self._rows(),
        }

    def sentence(self) -> str:
        count, total, title = len(self._differences), self._casual.total, self._setup.titles[0]
        if not self._casual.effects:
            return f"Only the names of {counted(count, 'card')} differ." if count else "The two versions are the same."
        opening = f"{counted(count, 'card')} {'differs' if count == 1 else 'differ'}."
        top, measure = self._name(self._differences[0]), self._measure(self._differences[0])
        if self._is_mirror:
            if not (measure and measure.is_clear):
                return f"{opening} No change clearly helps or hurts the casual {self._word}s that have its card."
            worth = f"it is worth {change_words(measure)} to a casual {self._word} with it"
            return f"{opening} The change to {top} tells most: {worth}."
        scores = (percent(float(each.scores.mean())) for each in (self._casual.before, self._casual.after))
        moves = f"With casual {self._word}s, {title}'s score goes from {' to '.join(scores)}: {change_words(total)}."
        cause = f" {top} accounts for {change_words(measure)}." if measure and measure.is_clear and count > 1 else ""
        return f"{opening} {moves}{cause}"

    def headline(self) -> Headline:
        return Headline.of(self.sentence(), self._after)

    def document(self) -> Document:
        blocks = [Lead(self.sentence()), *random_play_warning(self._setup)]
        if self._best:
            old, new = map(verdict_with_draws, self._best)
            blocks.append(Lead(f"With the best {self._word}s of the new version, {new}. In the old one, {old}."))
        if unsettled := [name for name, e in zip(("old", "new"), self._best, strict=False) if not e.best.is_settled]:
            words = f"The search for the best {self._word}s has not settled in the {joined(unsettled)} version"
            blocks.append(Paragraph(f"{words}, so part of that difference may be its luck. More --minutes would help."))
        blocks += [self._table(self._differences[:_CARDS_SHOWN])] if self._differences else []
        if (more := len(self._differences) - _CARDS_SHOWN) > 0:
            blocks.append(Note(f"To see the other {counted(more, 'card')}, add --out changes.xlsx."))
        method = (
            "The changes are made one at a time, in random orders, and each gets what it adds to those before it. "
            f"So the parts add up to the whole, but for luck. {together_words(max(1, len(self._casual.effects)))}"
        )
        lists = f"{self._after['pairs']:,} random pairs, alike in both versions, and the best ones of each version"
        since = ("Old cards", joined(self._versions.old.cards.sources) or "The shipped table")
        return [
            *blocks,
            pool_basis_table(self._setup, lists, since, ("Parts", method), *head_start_facts(*self._best)),
        ]

    def _table(self, differences: Sequence[Difference]) -> Table:
        rows = []
        for each in differences:
            effect = self._casual.effects.get(each)
            figures = (
                [percent(effect.held, 0), change_cell(effect.gain), change_cell(effect.share)] if effect else [""] * 3
            )
            rows.append((self._name(each), self._change_words(each), *figures[: 2 if self._is_mirror else 3]))
        headers = ["Card", "Change", "In matches", f"To a {self._word} with it"]
        headers += [] if self._is_mirror else [f"Part of {self._setup.titles[0]}'s change"]
        title = f"With casual {self._word}s. Changes are in points of score, and * marks a clear one"
        return Table(title, headers, rows, range(2, len(headers)))

    def _chart(self, kind: str) -> charts.Chart:
        shown = [each for each in self._differences[:_CARDS_SHOWN] if self._measure(each)]
        marks = [charts.change_mark(self._name(each), self._measure(each)) for each in shown]
        if self._is_mirror:
            return charts.Changes(
                self.sentence(), f"The score of a {self._word} with the card", marks, ("Helps", "Hurts")
            )
        marks.insert(0, charts.change_mark("All the changes", self._casual.total))
        keys = [f"Helps {title}" for title in self._setup.titles]
        return charts.Changes(self.sentence(), f"The score of {self._setup.titles[0]}", marks, keys)
