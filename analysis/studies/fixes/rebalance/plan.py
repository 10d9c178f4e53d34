from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from analysis.execution.context import RunContext
from analysis.experiments.pairs import games_in
from analysis.experiments.racing import read_budget
from analysis.experiments.trials import Comparison, games_a_row
from analysis.experiments.whole_game.pool import Pool, budget_of, pool_setup
from analysis.specs.options import MOST_GAMES
from analysis.specs.setup import Setup, prepare
from analysis.stats.balance import Balance
from analysis.studies.fixes.rebalance.carry_over import with_other_lists, with_stronger_policy
from analysis.studies.fixes.rebalance.finding import Fix, NearMiss, RebalanceFinding, SearchSummary
from analysis.studies.fixes.rebalance.notes import table_paths
from analysis.studies.fixes.rebalance.options import Options
from analysis.studies.fixes.rebalance.outliers import outliers_among
from analysis.studies.fixes.rebalance.patches import (
    Patch,
    Tunable,
    patched_rules,
    rules_of,
    suspects_in,
    touched,
    tunables_of,
    with_patch,
    with_suspects,
)
from analysis.studies.fixes.rebalance.rebuilding import WholeGameRebalancing
from analysis.studies.fixes.rebalance.search import (
    BUDGET_IN_ROWS,
    MOST_PATCHES,
    PatchSearch,
    aim_for,
    before_and_after,
    different,
    fewest_games,
    works_by_stalling,
)
from analysis.studies.fixes.rebalance.whole_game_finding import WholeGameFinding, notes_path
from analysis.studies.plan import StudyPlan, Workload
from simcore.errors import succeeds

_SECONDS_TO_CONFIRM = 5
LEAST_BUDGET = 1000
_MOST_CONFIRMED = 6
_WHOLE_GAME_MINUTES = 24
_SEARCH_SHARE = 0.7
"""Of `minutes`. The rest confirms the patches."""


class Plan(StudyPlan[RebalanceFinding | WholeGameFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        self._options, self._pool = options, _read_pool(options) if options.best_lists else None
        self._setup = setup = self._pool.setup if self._pool else prepare(options)
        self._tunables: list[Tunable] = [*tunables_of(setup, options.lock, setup.cards.table if self._pool else None)]
        rules = rules_of(setup) if options.rules else ()
        self._tunables += (each for each in rules if succeeds(with_patch, setup, {each: len(each.values) - 1}))
        if self._pool:
            self.workload = Workload(setup, self._pool.budget)
            return
        timed = options.minutes and max(LEAST_BUDGET, games_in(setup, options.minutes * _SEARCH_SHARE))
        self._games = games_a_row(setup, options.games, _SECONDS_TO_CONFIRM)
        self._budget = int(timed or read_budget(options.budget, self._games, LEAST_BUDGET, BUDGET_IN_ROWS))
        self.workload = Workload(setup, self._budget + self._games * (1 + _MOST_CONFIRMED))

    def files_for(self, out: Path) -> list[Path]:
        tables = table_paths(out)
        return ([out, notes_path(out)] if tables and self._pool else tables) or super().files_for(out)

    def run(self, context: RunContext) -> RebalanceFinding | WholeGameFinding:
        if self._pool:
            options, tunables = self._options, with_suspects(self._tunables, suspects_in(self._setup.cards.table))
            found = WholeGameRebalancing(self._pool, tunables, options.tolerance, context).run()
            return WholeGameFinding(self._setup, options.tolerance, options.lock, found)
        setup, tolerance, games = self._setup, self._options.tolerance, self._games
        with context.progress.track("Measuring", games) as shown:
            (before,) = before_and_after("before", setup, [], games, context, shown)
        summary, fixes = None, list[Fix]()
        if _needs_a_patch(before, tolerance, games):
            summary, fixes = _find_fixes(setup, before, self._tunables, tolerance, games, self._budget, context)
        return RebalanceFinding(setup, tolerance, self._options.lock, before, summary, fixes)


def _read_pool(options: Options) -> Pool:
    setup, given = pool_setup(options)
    budget = budget_of(setup, options.budget, options.minutes or _WHOLE_GAME_MINUTES)
    return Pool(setup, given, budget, options.games or MOST_GAMES)


def _needs_a_patch(before: Comparison, tolerance: float, games: int) -> bool:
    """Not where the games are too few to confirm one, or the match is as near to even as one would be."""
    is_open = before.ruling(tolerance).balance in (Balance.OVERPOWERED, Balance.UNDECIDED)
    return (
        is_open and games >= fewest_games(tolerance) and abs(before.row()["win_rate"] - 0.5) > aim_for(tolerance, games)
    )


def _find_fixes(
    setup: Setup,
    before: Comparison,
    tunables: Sequence[Tunable],
    tolerance: float,
    games: int,
    budget: int,
    context: RunContext,
) -> tuple[SearchSummary, list[Fix]]:
    favoured = int(before.row()["win_rate"] < 0.5)
    suspects = suspects_in(setup.lineups[favoured].cards if setup.lineups else ())
    outliers = outliers_among(suspects, setup, favoured, tolerance, games, context)
    with context.progress.track("Searching", budget) as shown:
        search = PatchSearch(setup, favoured, tolerance, games, budget, context, shown)
        search.run(with_suspects(tunables, suspects), outliers)
    candidates = different(search.fair)[:_MOST_CONFIRMED]
    confirmed = [
        (patch, after)
        for patch, after in zip(candidates, _measure(setup, candidates, games, context), strict=True)
        if after.ruling(tolerance).balance == Balance.BALANCED
        and not works_by_stalling(before.pairs, after.pairs, favoured)
    ]
    unconfirmed, confirmed = len(candidates) - len(confirmed), confirmed[:MOST_PATCHES]
    summary = SearchSummary(len(tunables), search.played, search.ran_out, len(different(search.stalling)), unconfirmed)
    if not (patches := [patch for patch, _ in confirmed]):
        return replace(summary, nearest=_near_miss(setup, search.nearest, before, favoured, games, context)), []
    stronger = with_stronger_policy(setup, patches, budget, games, context)
    elsewhere = with_other_lists(setup, patches, games, context)
    return summary, [
        Fix(
            patch,
            after,
            stronger[number],
            [rows[number] for held, rows in elsewhere if held & touched(patch) or patched_rules(patch)],
        )
        for number, (patch, after) in enumerate(confirmed, 1)
    ]


def _near_miss(
    setup: Setup, patch: Patch, before: Comparison, favoured: int, games: int, context: RunContext
) -> NearMiss | None:
    """If fresh games show that it is clearly nearer to even, and not by stalling."""
    for after in _measure(setup, [patch] if patch else [], games, context):
        is_clear = after.share and after.difference and after.difference.is_clear
        is_nearer = is_clear and abs(after.row()["win_rate"] - 0.5) < abs(before.row()["win_rate"] - 0.5)
        if is_nearer and not works_by_stalling(before.pairs, after.pairs, favoured):
            return NearMiss(patch, after)
    return None


def _measure(setup: Setup, patches: Sequence[Patch], games: int, context: RunContext) -> list[Comparison]:
    if not patches:
        return []
    with context.progress.track("Confirming", games * (len(patches) + 1)) as shown:
        return before_and_after("after", setup, patches, games, context, shown)[1:]
