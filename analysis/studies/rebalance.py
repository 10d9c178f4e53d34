"""What is the smallest change that makes it fair?"""

from collections.abc import Sequence
from pathlib import Path

from analysis.display.progress import Progress
from analysis.files.card_rows import CardSource
from analysis.files.changes import Assignments, as_strings
from analysis.files.lists import ListSources
from analysis.files.policies import Policies
from analysis.stats.balance import Balance
from analysis.studies.carry_over import with_other_lists, with_stronger_policy
from analysis.studies.dials import Dial, Patch, dials_of, touched, with_suspects
from analysis.studies.patch_search import (
    MOST_PATCHES,
    PatchSearch,
    aim_for,
    before_and_after,
    different,
    fewest_games,
    works_by_stalling,
)
from analysis.studies.racing import read_budget
from analysis.studies.rebalance_result import Fix, Hunt, RebalanceResult
from analysis.studies.running import Machine, Scheduler
from analysis.studies.setup import DEFAULT_SEED, Number, Setup, fraction_option, prepare
from analysis.studies.trials import TOLERANCE, Comparison, games_a_row
from simcore.registry import GameSource

_SECONDS_TO_CONFIRM = 5
_BUDGET_IN_ROWS = 60
LEAST_BUDGET = 1000
_MOST_CONFIRMED = 6


def rebalance(
    game: GameSource,
    lists: ListSources = None,
    *,
    lock: Assignments = None,
    tolerance: float = TOLERANCE,
    games: Number | None = None,
    budget: Number | None = None,
    seed: Number = DEFAULT_SEED,
    threads: Number | None = None,
    scheduler: Scheduler = None,
    policy: Policies = None,
    rule: Assignments = None,
    cards: "CardSource | None" = None,
    set: Assignments = None,
    out: str | Path | None = None,
    progress: bool = True,
) -> RebalanceResult:
    """Spends up to `budget` games looking for small changes to the cards that make the match fair.

    `lock` names what to leave alone: "life", "Tahu", "toa" or "Tahu.life". Each patch is confirmed on `games` fresh
    games. The result's `frame` has a row a patch, after one for the cards as they stand. `tables` has their cards.
    """
    setup, machine = prepare(game, lists, seed, policy, rule, cards, set), Machine.checked(threads, progress, scheduler)
    band, dials = fraction_option("tolerance", tolerance, 0.5), dials_of(setup, as_strings(lock))
    count = games_a_row(setup, games, _SECONDS_TO_CONFIRM)
    allowed = read_budget(budget, count, LEAST_BUDGET, _BUDGET_IN_ROWS)
    paths = RebalanceResult.destinations(out, setup.files)
    with machine.playing(setup, allowed + count * (1 + _MOST_CONFIRMED)):
        with Progress("Measuring", progress, count) as shown:
            (before,) = before_and_after("before", setup, [], count, machine, shown)
        hunt, fixes = None, list[Fix]()
        if _needs_a_patch(before, band, count):
            hunt, fixes = _find_fixes(setup, before, dials, band, count, allowed, machine)
    return RebalanceResult(setup, band, as_strings(lock), before, hunt, fixes).written_to_each(paths)


def _needs_a_patch(before: Comparison, tolerance: float, games: int) -> bool:
    """Not where the games are too few to confirm one, or the match is as near to even as one would be."""
    is_open = before.ruling(tolerance).balance in (Balance.OVERPOWERED, Balance.UNDECIDED)
    return (
        is_open and games >= fewest_games(tolerance) and abs(before.row()["win_rate"] - 0.5) > aim_for(tolerance, games)
    )


def _find_fixes(
    setup: Setup, before: Comparison, dials: Sequence[Dial], tolerance: float, games: int, budget: int, machine: Machine
) -> tuple[Hunt, list[Fix]]:
    favoured = int(before.row()["win_rate"] < 0.5)
    with Progress("Searching, at most", machine.progress, budget) as shown:
        search = PatchSearch(setup, favoured, tolerance, games, budget, machine, shown)
        search.run(with_suspects(dials, setup, favoured))
    candidates = different(search.fair)[:_MOST_CONFIRMED]
    confirmed = [
        (patch, after)
        for patch, after in zip(candidates, _measure(setup, candidates, games, machine), strict=True)
        if after.ruling(tolerance).balance == Balance.BALANCED
        and not works_by_stalling(before.pairs, after.pairs, favoured)
    ]
    unconfirmed, confirmed = len(candidates) - len(confirmed), confirmed[:MOST_PATCHES]
    hunt = Hunt(len(dials), search.played, search.ran_out, len(different(search.stalling)), unconfirmed)
    if not (patches := [patch for patch, _ in confirmed]):
        return hunt, []
    stronger = with_stronger_policy(setup, patches, budget, games, machine)
    elsewhere = with_other_lists(setup, patches, games, machine)
    return hunt, [
        Fix(patch, after, stronger[number], [rows[number] for held, rows in elsewhere if held & touched(patch)])
        for number, (patch, after) in enumerate(confirmed, 1)
    ]


def _measure(setup: Setup, patches: Sequence[Patch], games: int, machine: Machine) -> list[Comparison]:
    if not patches:
        return []
    with Progress("Confirming", machine.progress, games * (len(patches) + 1)) as shown:
        return before_and_after("after", setup, patches, games, machine, shown)[1:]
