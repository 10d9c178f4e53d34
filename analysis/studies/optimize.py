"""What is the best list against these opponents?"""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import cycle, zip_longest
from pathlib import Path
from typing import Any

from analysis.display import charts
from analysis.display.document import Block, Document, Drawing, Lead, Paragraph, Table
from analysis.display.progress import Progress
from analysis.display.wording import change_words, counted, rate_of
from analysis.files.card_rows import CardSource
from analysis.files.changes import Assignments, as_strings
from analysis.files.collections import read_collection, read_locks
from analysis.files.lists import ListSources
from analysis.files.policies import Policies
from analysis.stats.intervals import CONFIDENCE
from analysis.studies.compare import comparison_table
from analysis.studies.field import Field, Shares, read_field
from analysis.studies.racing import Search, read_budget
from analysis.studies.result import Result
from analysis.studies.running import Machine, Scheduler
from analysis.studies.setup import DEFAULT_SEED, Number, prepare_unseated
from analysis.studies.stronger import check_words, stronger_check
from analysis.studies.trials import (
    TOLERANCE,
    Comparison,
    games_a_row,
    lopsided_warning,
    run_trial,
    stalling_warning,
    stalls,
)
from simcore.cards.editing import CardPool
from simcore.contract.cards import Lineup
from simcore.errors import InputError, Problems
from simcore.registry import GameSource

_SECONDS_A_ROW = 3


def optimize(
    game: GameSource,
    lists: ListSources = None,
    *,
    shares: Shares = None,
    lock: str | Iterable[str] = (),
    owned: str | Path | None = None,
    budget: Number | None = None,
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
) -> "OptimizeResult":
    """Improves the first list against the others, met in these `shares`, within a `budget` of games.

    The list keeps each `lock`, such as "3 BB-16", and takes only cards in the file `owned`. Before and after are
    measured on `games` fresh games. A .txt as `out` gets the list.
    """
    against = read_field(*prepare_unseated(game, lists, seed, policy, rule, cards, set), shares)
    setup, machine = against.base, Machine.checked(threads, progress, scheduler)
    count = games_a_row(setup, games, _SECONDS_A_ROW)
    allowed = read_budget(budget, count)
    collection = None if owned is None else read_collection(setup.game, Path(owned).expanduser(), setup.cards.table)
    locked = read_locks(setup.game, as_strings(lock), setup.cards.table, against.own)
    pool = CardPool(against.editor.stock(against.own, collection), locked, random.Random(setup.seed))
    start = _lawful_start(against, pool)
    path = OptimizeResult.destination(out, [*setup.files, *([Path(owned).expanduser()] if owned else [])])

    with machine.playing(against.setup(), allowed + 4 * count, against.everyone()):
        with Progress("Racing lists", progress, allowed) as shown:
            search = Search(machine, shown)
            found = search.improve(against, start, pool, allowed)
        with Progress("Measuring", progress, 3 * count) as shown:
            _, pairs = run_trial([against.variant(start), against.variant(found)], range(count), machine, shown)
            gain = pairs.score_difference(CONFIDENCE)
            best = found if gain and gain.low > 0 else start
            if best is not found or start is not against.own:
                _, pairs = run_trial([against.variant(), against.variant(best)], range(count), machine, shown)
        gain = pairs.score_difference(CONFIDENCE)
        check = stronger_check(against, best, allowed, machine) if gain and gain.low > 0 else None
    effort = Effort(search.played, search.tried, start is not against.own)
    return OptimizeResult(against, best, Comparison("after", pairs, 1), check, effort).written_to(path)


def _lawful_start(against: Field, pool: CardPool) -> Lineup:
    """The list itself, or the nearest one that has the locked cards and none that is not owned."""
    if pool.allows(against.own):
        return against.own
    problems, table = Problems(), against.base.cards.table
    for card, copies in pool.locked.items():
        if copies > pool.stock.get(card, 0):
            problems.append(
                f"--lock: {copies} of {table.find(card).name} are locked, and {pool.stock.get(card, 0)} are at hand"
            )
    problems.raise_any()
    with problems.at(f"no legal {against.base.game.list_word} can be made with the locked cards, from those at hand"):
        lineup = against.editor.build(against.editor.mended(against.own, pool), against.own)
        if not pool.allows(lineup):
            raise InputError("none was found")
    problems.raise_any()
    return lineup


@dataclass(frozen=True)
class Effort:
    games: int
    lists: int
    was_mended: bool


class OptimizeResult(Result):
    kinds = ("win-rates",)

    def __init__(
        self, against: Field, best: Lineup, after: Comparison, check: tuple[str, Comparison] | None, effort: Effort
    ) -> None:
        self._against, self._best, self._after, self._check, self._effort = against, best, after, check, effort
        editor = against.editor
        old, new = (Counter(map(editor.spelled, editor.lines(each))) for each in (against.own, best))
        self._out, self._in = old - new, new - old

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
            **self._against.basis_dict(),
            "finding": self._finding(),
            "before": before,
            "after": after,
            "stronger": checks,
            "improved": bool(gain and gain.low > 0),
            "in": dict(self._in),
            "out": dict(self._out),
            "list": self._against.editor.text(self._best),
            "search_games": self._effort.games,
            "lists_tried": self._effort.lists,
        }

    def _finding(self) -> str:
        against, before, after = self._against, self._after.before(), self._after
        word = against.base.game.list_word
        if not self._in and not self._out:
            return (
                f"No clearly better {word} was found: {against.name} stays as it is, "
                f"and wins {rate_of(before.share)} against {against.words()}."
            )
        which = f"The best {word} found" + " with the locked and owned cards" * self._effort.was_mended
        return (
            f"{which} wins {rate_of(after.share)} against {against.words()}, "
            f"where {against.name} wins {rate_of(before.share)}: {change_words(after.difference)}."
        )

    def document(self) -> Document:
        blocks: list[Block] = [Lead(self._finding()), *check_words(self._check)]
        blocks += stalling_warning([each.name for each in self._comparisons() if stalls(each.pairs.variant)])
        if self._in and len(self._against.shares()) == 1:
            blocks.append(Paragraph("It is built to beat that one opponent. To prepare for more, name them all."))
        blocks += [] if self._in or self._out else lopsided_warning(self._after.share)
        blocks.append(comparison_table("On fresh games", "", self._comparisons()))
        if self._in or self._out:
            columns = ([f"{copies} {line}" for line, copies in lines.items()] for lines in (self._out, self._in))
            blocks.append(Table("The changes", ("Out", "In"), list(zip_longest(*columns, fillvalue=""))))
            blocks.append(Drawing(self._against.editor.text(self._best).strip()))
        searched = (
            f"{counted(self._effort.lists, 'list')} in {counted(self._effort.games, 'game')}, "
            "by small changes. A better one may lie further off"
        )
        return [*blocks, self._against.basis_table(("Searched", searched))]

    def _text(self, suffix: str) -> str:
        if suffix != ".txt":
            return super()._text(suffix)
        heading = " ".join(self._finding().split())
        return f"# {heading}\n{self._against.editor.text(self._best)}"

    def _chart(self, kind: str) -> charts.Chart:
        sides = cycle((None, self._against.side))
        marks = [charts.rate_mark(each.name, each.share, next(sides)) for each in self._comparisons()]
        return charts.Rates(self._finding(), "Share of decided games won", marks, TOLERANCE)
