"""Patches in words, figures, card tables and a plot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Document, Drawing, Lead, Paragraph, Table
from analysis.display.wording import counted, fair_band, interval_of, joined, percent, rate_of, some_of
from analysis.experiments.trials import Comparison
from analysis.findings.basis import basis_dict, basis_table, random_play_warning
from analysis.findings.figures import MARKS_KEY, marked_rate, ruling_dict, ruling_words
from analysis.findings.finding import Finding, Headline
from analysis.specs.setup import Setup
from analysis.stats.balance import Balance
from analysis.studies.fixes.rebalance.notes import (
    as_options,
    card_strings,
    card_table,
    in_words,
    table_paths,
    write_tables,
)
from analysis.studies.fixes.rebalance.patches import Patch, rule_strings
from analysis.studies.fixes.rebalance.search import fewest_games

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Fix:
    patch: Patch
    after: Comparison
    stronger: Comparison
    elsewhere: Sequence[Comparison]
    """With each other pair of lists that holds one of its cards."""


@dataclass(frozen=True)
class NearMiss:
    patch: Patch
    after: Comparison


@dataclass(frozen=True)
class SearchSummary:
    tunables: int
    games: int
    ran_out: bool
    stalling: int
    unconfirmed: int
    nearest: NearMiss | None = None


class RebalanceFinding(Finding):
    kinds = ("win-rates",)

    def __init__(
        self,
        setup: Setup,
        tolerance: float,
        locks: Sequence[str],
        before: Comparison,
        summary: SearchSummary | None,
        fixes: Sequence[Fix],
    ) -> None:
        self._setup, self._tolerance, self._locks = setup, tolerance, locks
        self._before, self._search, self._fixes = before, summary, fixes

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row for the cards as they stand, and one for each patch, with the first side's win rate."""
        import pandas as pd

        rows = (
            {**fix.after.row(), "name": f"patch {number}", "patch": "\n".join(self._strings(fix))}
            for number, fix in enumerate(self._fixes, 1)
        )
        return pd.DataFrame([self._before.row(), *rows])

    @cached_property
    def tables(self) -> list["pd.DataFrame"]:
        """For each patch, the cards that differ from the shipped ones, your own changes included. `cards` takes it."""
        return [card_table(fix.patch, self._setup) for fix in self._fixes]

    def write(self, path: Path, plot: str | None = None) -> None:
        if paths := table_paths(path):
            self.files = write_tables([fix.patch for fix in self._fixes], self._setup, paths)
        else:
            super().write(path, plot)

    def frames(self) -> dict[str, "pd.DataFrame"]:
        return {"frame": self.frame} | {f"patch-{number}": table for number, table in enumerate(self.tables, 1)}

    def to_dict(self) -> dict[str, Any]:
        patches = [
            {
                **self._patch_dict(fix.patch, fix.after),
                "stronger": self._row_with_before(fix.stronger),
                "other_lists": [self._row_with_before(each) for each in fix.elsewhere],
            }
            for fix in self._fixes
        ]
        return {
            **basis_dict(self._setup),
            "finding": self.sentence(),
            "tolerance": self._tolerance,
            "patch": patches[0]["patch"] if patches else [],
            "rule_patch": patches[0]["rule_patch"] if patches else [],
            "before": self._row(self._before),
            "after": patches[0]["after"] if patches else self._row(self._before) | {"name": "after"},
            "patches": patches,
            "nearest": self._nearest_dict(),
            "search_games": self._search.games if self._search else 0,
            "rejected_for_stalling": self._search.stalling if self._search else 0,
            "files": list(map(str, self.files)),
        }

    def _nearest_dict(self) -> dict[str, Any] | None:
        if not (nearest := self._search and self._search.nearest):
            return None
        return self._patch_dict(nearest.patch, nearest.after)

    def _patch_dict(self, patch: Patch, after: Comparison) -> dict[str, Any]:
        return {"patch": card_strings(patch, self._setup), "rule_patch": rule_strings(patch), "after": self._row(after)}

    def _row(self, each: Comparison) -> dict[str, Any]:
        return each.row() | ruling_dict(self._setup, each.ruling(self._tolerance))

    def _row_with_before(self, each: Comparison) -> dict[str, Any]:
        """Its sides may be other lists, so it names no favoured one."""
        return {**each.row(), "verdict": self._balance(each).value, "before": each.before().row()}

    def _balance(self, each: Comparison) -> Balance:
        return each.ruling(self._tolerance).balance

    def _strings(self, fix: Fix) -> list[str]:
        return [*card_strings(fix.patch, self._setup), *rule_strings(fix.patch)]

    def _rate(self, each: Comparison) -> str:
        games = counted(each.share.trials if each.share else 0, "decided game")
        return f"{self._setup.titles[0]} wins {rate_of(each.share)} of {games} ({interval_of(each.share)})"

    def sentence(self) -> str:
        if self._fixes:
            best = self._fixes[0]
            return (
                f"To make it fair, change {in_words(best.patch, self._setup)}. Then {self._rate(best.after)}, "
                f"against {rate_of(self._before.share)} before."
            )
        if self._balance(self._before) == Balance.STALLS:
            return (
                "No patch was looked for: the game stalls, so it has no win rate to balance. "
                "See how it ends with verdict."
            )
        if self._balance(self._before) == Balance.BALANCED:
            return f"No patch is needed: the game is balanced, and {self._rate(self._before)}."
        if self._search is None and self._before.row()["games"] < (least := fewest_games(self._tolerance)):
            return f"No patch was looked for: it takes --games of {least:,} or more to show that one is fair."
        if self._search is None:
            return (
                f"No patch was looked for: {self._rate(self._before)}, which may be fair already. "
                "More --games would tell."
            )
        words = f"No patch was found that makes it fair. As it stands, {self._rate(self._before)}."
        if nearest := self._search.nearest:
            change = in_words(nearest.patch, self._setup)
            words += f" The nearest was to change {change}, and then {self._rate(nearest.after)}."
            if nearest.after.ruling(self._tolerance).balance == Balance.UNDECIDED:
                words += " More --games would tell whether that is fair."
        return words

    def headline(self) -> Headline:
        return Headline.of(self.sentence(), self._row(self._fixes[0].after if self._fixes else self._before))

    def document(self) -> Document:
        blocks = [Lead(self.sentence()), *random_play_warning(self._setup)]
        if self._fixes and self._failures(self._fixes[0]):
            cases = ", nor with ".join(self._failures(self._fixes[0]))
            blocks.append(Lead(f"Even after that change, the game is not fair with {cases}."))
        for number, fix in enumerate(self._fixes, 1):
            blocks += [
                Paragraph(f"Patch {number}: {in_words(fix.patch, self._setup)}. {self._carry_over(fix)}"),
                Drawing(f"  {as_options(fix.patch, self._setup)}"),
            ]
        blocks += [self._table()] if self._fixes else []
        blocks += [Paragraph(words)] if (words := self._search_words()) else []
        facts = [("Left alone", joined(self._locks))] if self._locks else []
        return [*blocks, basis_table(self._setup, *facts, ("Fair", fair_band(self._tolerance)))]

    def _unfair(self, rows: Iterable[Comparison]) -> list[Comparison]:
        return [each for each in rows if self._balance(each) in (Balance.OVERPOWERED, Balance.STALLS)]

    def _failures(self, fix: Fix) -> list[str]:
        lists = (
            f"{len(self._unfair(fix.elsewhere))} of {counted(len(fix.elsewhere), 'other pair')} of "
            f"{self._setup.game.list_word}s"
        )
        trials = {"stronger players": [fix.stronger], lists: fix.elsewhere}
        return [words for words, rows in trials.items() if self._unfair(rows)]

    def _carry_over(self, fix: Fix) -> str:
        verdict, opening = (
            ruling_words(self._setup, fix.stronger.ruling(self._tolerance)),
            f"In {counted(fix.stronger.row()['games'], 'game')} with stronger players ({fix.stronger.name})",
        )
        sentences = [
            f"{opening}, the patch does not hold: {verdict}."
            if self._unfair([fix.stronger])
            else f"{opening}, {verdict}."
        ]
        if fix.elsewhere:
            worse = [each.name for each in self._unfair(fix.elsewhere) if _is_made_worse(each)]
            fair = sum(self._balance(each) == Balance.BALANCED for each in fix.elsewhere)
            pairs = f"{counted(len(fix.elsewhere), 'other pair')} of {self._setup.game.list_word}s"
            harm = f". It makes these less fair: {some_of(worse, 3)}" if worse else ""
            sentences.append(
                f"Of {pairs} that hold a changed card, {fair or 'none'} {'are' if fair > 1 else 'is'} then shown to be "
                f"fair{harm}."
            )
        return " ".join(sentences)

    def _table(self) -> Table:
        def cell(each: Comparison | None) -> str:
            return marked_rate(each.share, self._balance(each)) if each else "same  "

        def line(name: str, after: Sequence[Comparison | None]) -> tuple[str, ...]:
            before = next(filter(None, after)).before()
            return (name, f"{before.row()['games']:,}", *map(cell, (before, *after)))

        fresh = [fix.after for fix in self._fixes]
        rows = [line("This match, on fresh games", fresh)]
        for kind in ("draws", "timeouts"):
            shares = (percent(each.row()[kind] / each.row()["games"]) + "  " for each in (self._before, *fresh))
            rows.append((f"  its {kind}", "", *shares))
        rows.append(line(f"With {self._fixes[0].stronger.name}", [fix.stronger for fix in self._fixes]))
        by_pair = [{each.name: each for each in fix.elsewhere} for fix in self._fixes]
        rows += [line(name, [each.get(name) for each in by_pair]) for name in sorted(set().union(*by_pair))]
        headers = ("", "Games", "Before  ", *(f"Patch {number}  " for number in range(1, len(fresh) + 1)))
        same = '. "same" is for a pair with no changed card' if any("same  " in row for row in rows) else ""
        return Table(
            f"The win rate of {self._setup.titles[0]}. {MARKS_KEY}{same}", headers, rows, range(1, len(headers))
        )

    def _search_words(self) -> str:
        if (summary := self._search) is None:
            return ""
        if not summary.tunables:
            return "There is no number on a card in play that may be changed. With --rules, a rule may be."
        words = [
            f"The search tried {counted(summary.tunables, 'number')} on the cards in play, "
            f"in {counted(summary.games, 'game')}."
        ]
        if summary.ran_out:
            found = "a smaller patch" if self._fixes else "one"
            words.append(f"It ran out of games, so more --minutes or --budget may find {found}.")
        if not (self._fixes or self._setup.game.default_lists):
            words.append("Both sides draw on the same cards, so a rule is more likely to help. sweep tries one.")
        if summary.stalling:
            words.append(f"It rejected {summary.stalling} that worked by adding draws or timeouts.")
        if summary.unconfirmed:
            words.append(f"It could not confirm {summary.unconfirmed} that seemed fair. More --games may do that.")
        return " ".join(words)

    def _chart(self, kind: str) -> charts.Chart:
        marks = [charts.rate_mark("As it stands", self._before.share, None)] + [
            charts.rate_mark(f"Patch {number}: {', '.join(self._strings(fix))}", fix.after.share, 0)
            for number, fix in enumerate(self._fixes, 1)
        ]
        return charts.Rates(self.sentence(), f"Win rate of {self._setup.titles[0]}", marks, self._tolerance)


def _is_made_worse(each: Comparison) -> bool:
    before, change = each.before().share, each.difference
    if not (before and change and each.share):
        return bool(before)
    return change.is_clear and abs(each.share.rate - 0.5) > abs(before.rate - 0.5)
