"""What does this change do?"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from analysis.display import charts
from analysis.display.document import Block, Document, Lead, Paragraph, Table
from analysis.display.wording import change_cell, change_words, counted, interval_of, joined, rate_of
from analysis.files.card_rows import CardSource
from analysis.files.changes import Assignments
from analysis.files.lists import ListSources
from analysis.files.policies import Policies
from analysis.studies.basis import basis_dict, basis_table
from analysis.studies.result import Result
from analysis.studies.running import Machine, Scheduler
from analysis.studies.setup import DEFAULT_SEED, Number, Setup, prepare
from analysis.studies.trials import Comparison, lopsided_warning, stalling_warning, stalls
from analysis.studies.variant_trial import VariantTrial
from simcore.errors import InputError
from simcore.registry import GameSource

_SECONDS_A_ROW = 7
_SECONDS_IN_ALL = 110
_MOST_PLOTTED = 40


def compare(
    game: GameSource,
    lists: ListSources = None,
    *,
    variant: str | Iterable[str] | Mapping[str, str] = (),
    games: Number | None = None,
    seed: Number = DEFAULT_SEED,
    threads: Number | None = None,
    scheduler: Scheduler = None,
    policy: Policies = None,
    rule: Assignments = None,
    cards: "CardSource | None" = None,
    set: Assignments = None,
    out: str | Path | None = None,
    progress: bool = True,
) -> "CompareResult":
    """Plays each `variant` on the same games as the baseline, which the other options describe.

    A variant is one or more changes, such as "Tahu.life=9, victory=leaders". A dict gives variants names.
    The result's `frame` has a row for each, the baseline first.
    """
    setup = prepare(game, lists, seed, policy, rule, cards, set)
    texts = [variant] if isinstance(variant, str) else list(variant)
    named = [(str(name), str(variant[name] if isinstance(variant, Mapping) else name)) for name in texts]
    if not named:
        raise InputError("give at least one --variant, such as --variant turn_limit=50")
    machine, trial = Machine.checked(threads, progress, scheduler), VariantTrial(setup, named, "--variant")
    count = trial.games_a_row(games, _SECONDS_A_ROW, _SECONDS_IN_ALL)
    path = CompareResult.destination(out, trial.files)
    baseline, *rows = trial.play(count, machine, "Comparing")
    return CompareResult(setup, baseline, rows, trial.idle).written_to(path)


def comparison_table(title: str, first_header: str, rows: Sequence[Comparison]) -> Table:
    cells = []
    for each in rows:
        counts = (f"{each.row()[name]:,}" for name in ("games", "draws", "timeouts"))
        change = change_cell(each.difference) if each.comparisons else ""
        cells.append((each.name, rate_of(each.share), interval_of(each.share), change, *counts))
    headers = (first_header, "Win rate", "Interval", "Change", "Games", "Draws", "Timeouts")
    return Table(f"{title}. Changes are in points, and * marks a clear one", headers, cells, range(1, len(headers)))


class CompareResult(Result):
    kinds = ("changes",)

    def __init__(self, setup: Setup, baseline: Comparison, variants: Sequence[Comparison], idle: Sequence[str]) -> None:
        self._setup, self._baseline, self._variants, self._idle = setup, baseline, variants, idle

    def to_dict(self) -> dict[str, Any]:
        rows = [each.row() for each in (self._baseline, *self._variants)]
        return {**basis_dict(self._setup), "finding": self._finding(), "rows": rows}

    def _by_size(self) -> list[Comparison]:
        return sorted(self._variants, key=lambda each: -abs(each.difference.value) if each.difference else 0)

    def _finding(self) -> str:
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

    def document(self) -> Document:
        blocks: list[Block] = [Lead(self._finding()), *lopsided_warning(self._baseline.share)]
        blocks += stalling_warning(
            [each.name for each in (self._baseline, *self._variants) if stalls(each.pairs.variant)]
        )
        if self._idle:
            blocks.append(Paragraph(f"Nothing that is in play is changed by {joined(self._idle)}."))
        blocks.append(
            comparison_table(f"The win rate of {self._setup.titles[0]}", "Variant", [self._baseline, *self._variants])
        )
        method = (
            "paired, on the same games. "
            f"The intervals of the {counted(len(self._variants), 'change')} hold together at 95%"
        )
        return [*blocks, basis_table(self._setup, ("Changes", method))]

    def _chart(self, kind: str) -> charts.Chart:
        is_cut = len(self._variants) > _MOST_PLOTTED
        shown = self._by_size()[:_MOST_PLOTTED] if is_cut else self._variants
        axis = f"Change in the win rate of {self._setup.titles[0]}" + f" (the {_MOST_PLOTTED} largest)" * is_cut
        marks = [charts.change_mark(each.name, each.difference) for each in shown]
        return charts.Changes(self._finding(), axis, marks, [f"Helps {title}" for title in self._setup.titles])
