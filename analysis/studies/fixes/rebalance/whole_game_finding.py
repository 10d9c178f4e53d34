"""A patch for the whole game in words, patch notes, a card table and a plot."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Document, Drawing, Lead, Paragraph, Table
from analysis.display.wording import counted, fair_band, joined, percent
from analysis.experiments.whole_game.meta import Meta
from analysis.experiments.whole_game.pool import differs_only_by_seat
from analysis.files.output import whole_file
from analysis.findings.basis import pool_basis_dict, pool_basis_table, random_play_warning
from analysis.findings.card_names import card_name
from analysis.findings.finding import Finding, Headline
from analysis.findings.whole_game import best_row, bounds_words, head_start_facts, verdict_with_draws, verdict_words
from analysis.specs.setup import Setup
from analysis.stats.balance import Balance
from analysis.studies.fixes.rebalance import notes
from analysis.studies.fixes.rebalance.patches import TunableRule, patched_cards, patched_rules, rule_strings
from analysis.studies.fixes.rebalance.rebuilding import Reason, Rebalanced, is_fair

if TYPE_CHECKING:
    import pandas as pd

_BY_SEAT = (
    "Both sides may bring the same {0}s, so the lead comes from the rules, such as who moves first. "
    "A changed card seldom mends that. With --rules, the patch may change a rule option."
)


def notes_path(table: Path) -> Path:
    return table.with_name(f"{table.stem}-notes.txt")


class WholeGameFinding(Finding):
    kinds = ("win-rates",)

    def __init__(self, setup: Setup, tolerance: float, locks: Sequence[str], found: Rebalanced) -> None:
        self._setup, self._tolerance, self._locks, self._found = setup, tolerance, locks, found
        self._patch, self._word = found.patch, setup.game.list_word
        self._holds = bool(found.after and is_fair(found.after, tolerance))

    def _rows(self) -> list[dict[str, Any]]:
        return [
            self._row("before", self._found.before),
            *([self._row("after", self._found.after)] if self._found.after else []),
        ]

    def _row(self, name: str, meta: Meta) -> dict[str, Any]:
        return best_row(name, meta) | {"worth_playing": len(meta.worth_playing)}

    @cached_property
    def tables(self) -> list["pd.DataFrame"]:
        """The cards that differ from the shipped ones, your own changes included, if there is a patch."""
        return [notes.card_table(self._patch, self._setup)] if self._patch else []

    def frames(self) -> dict[str, "pd.DataFrame"]:
        return {"frame": self.frame} | dict(zip(["patch-1"], self.tables, strict=False))

    def write(self, path: Path, plot: str | None = None) -> None:
        if not notes.table_paths(path):
            super().write(path, plot)
            return
        self.files = notes.write_tables([self._patch] if self._patch else [], self._setup, [path])
        if self._patch:
            with whole_file(notes_path(path), keeps_a_backup=True) as temporary:
                temporary.write_text(self._printed_notes(), encoding="utf-8")
            self.files.append(notes_path(path))

    def to_dict(self) -> dict[str, Any]:
        before, after = self._rows()[0], self._rows()[-1] | {"name": "after"}
        patch = {"patch": notes.card_strings(self._patch, self._setup), "rule_patch": rule_strings(self._patch)}
        return {
            **pool_basis_dict(self._setup),
            "finding": self.sentence(),
            "tolerance": self._tolerance,
            **patch,
            "confirmed": self._holds,
            "before": before,
            "after": after,
            "patches": [patch | {"after": after}] if self._patch else [],
            "notes": self._notes(),
            "search_games": self._found.games,
            "files": list(map(str, self.files)),
        }

    def _notes(self) -> list[dict[str, Any]]:
        """In the order in which the changes were made. Several numbers of one effect share a note."""
        cards = {card.id: card for card in patched_cards(self._patch, self._setup.cards.table)}
        rules = patched_rules(self._patch)
        rows: dict[tuple[Any, ...], str] = {}
        row: tuple[Any, ...]
        for tunable, reason in self._found.reasons.items():
            if tunable not in self._patch:
                continue
            if isinstance(tunable, TunableRule):
                row = None, "Rule", tunable.name, self._setup.rules[tunable.name], rules[tunable.name]
            else:
                card, column = tunable.card, tunable.column
                row = card.id, card_name(self._setup, card), column, card[column], cards[card.id][column]
            rows.setdefault(row, self._why(reason))
        return [
            dict(zip(("id", "name", "field", "old", "new", "why"), (*row, why), strict=True))
            for row, why in rows.items()
        ]

    def _why(self, reason: Reason) -> str:
        step, rating = reason.step, reason.outlier
        if rating and rating.worth:
            return f"It was far too strong: one copy added {100 * rating.worth.value:.0f} points to its side's score."
        who = reason.dominant or self._setup.titles[int(step.after > step.before)]
        rate = step.before if reason.dominant or step.after < step.before else 1 - step.before
        moment = "With the changes above, " if step.tunable is not next(iter(self._found.reasons)) else ""
        whose = f"{who}'s best {self._word}s" + (" against the next best" if reason.dominant else "")
        return f"{moment}{whose} scored about {percent(rate, 0)}, with a draw as half a win."

    def _printed_notes(self) -> str:
        lines = [f"Patch notes for {self._setup.game.title}", ""]
        lines += [] if self._holds else ["This patch was not confirmed to make the game fair.", ""]
        for row in self._notes():
            lines += [f"{row['name']}: {row['field']}", f"  Old: {row['old']}", f"  New: {row['new']}"]
            lines += [f"  Why: {row['why']}", ""]
        return "\n".join([*lines, self._result_words(), ""])

    def _result_words(self) -> str:
        assert self._found.after
        return f"Once both sides have rebuilt their {self._word}s, {verdict_with_draws(self._found.after)}."

    def sentence(self) -> str:
        before = f"with the best {self._word}s, {verdict_words(self._found.before)}"
        if self._patch:
            change = f"change {notes.in_words(self._patch, self._setup)}"
            if not self._holds:
                opening = f"No patch was confirmed. The last one tried was to {change}"
            elif is_fair(self._found.before, self._tolerance):
                opening = f"No side or faction is far ahead, but a card is far too strong. To mend it, {change}"
            else:
                opening = f"To make the whole game fair, {change}"
            return f"{opening}. {self._result_words()}"
        if self._found.before.verdict[0] == Balance.STALLS:
            return "No patch was looked for: the game stalls, so it has no win rate to balance."
        if not is_fair(self._found.before, self._tolerance):
            return f"No patch was found: {before}."
        is_sure = self._found.before.best.is_settled
        return f"{'No patch is needed' if is_sure else 'This short search saw no need for a patch'}: {before}."

    def headline(self) -> Headline:
        return Headline.of(self.sentence(), self._rows()[-1])

    def document(self) -> Document:
        found, last = self._found, (self._found.after or self._found.before).best
        bounds = bounds_words(last, "--minutes")
        blocks = [Lead(self.sentence()), *random_play_warning(self._setup)]
        if differs_only_by_seat(self._setup) and not is_fair(found.after or found.before, self._tolerance):
            blocks.append(Lead(_BY_SEAT.format(self._word)))
        blocks.append(Paragraph(bounds) if last.is_settled else Lead(bounds))
        if self._patch:
            rows = [[str(row[key]) for key in ("name", "field", "old", "new", "why")] for row in self._notes()]
            blocks += [
                Paragraph(f"Without the patch, {verdict_with_draws(found.before)}."),
                Table("Patch notes", ("Card", "Field", "Old", "New", "Why"), rows),
                Drawing(f"  {notes.as_options(self._patch, self._setup)}"),
            ]
        facts = [("Left alone", joined(self._locks))] if self._locks else []
        searched = counted(found.games, "game") + (
            ". The patch was judged by a search of its own" if self._patch else ""
        )
        facts += [("Searched", searched), *head_start_facts(found.before), ("Fair", fair_band(self._tolerance))]
        return [*blocks, pool_basis_table(self._setup, "The best that each side could find", *facts)]

    def _chart(self, kind: str) -> charts.Chart:
        named = [("As it stands", self._found.before), *([("Patched", self._found.after)] if self._found.after else [])]
        if self._found.before.best.is_mirror:
            labels, counts = zip(*((label, len(meta.worth_playing)) for label, meta in named), strict=True)
            return charts.Counts(self.sentence(), "Archetypes worth playing", labels, counts)
        marks = [
            charts.Mark(label, 0, percent(row["win_rate"]), row["win_rate"], row["at_least"], row["at_most"])
            for (label, _), row in zip(named, self._rows(), strict=True)
            if row["win_rate"] is not None
        ]
        axis = f"Win rate of {self._setup.titles[0]} with the best {self._word}s, and the search's bounds"
        return charts.Rates(self.sentence(), axis, marks, self._tolerance)
