"""Does the verdict hold under other readings and card values, and which of them matter most?"""

import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from analysis.display.progress import Progress
from analysis.files.card_rows import CardSource
from analysis.files.changes import Assignments
from analysis.files.lists import ListSources
from analysis.files.policies import Policies
from analysis.files.ranges import Ranges, read_axes
from analysis.stats.paired import count_outcomes
from analysis.studies.robustness_result import RobustnessResult, Swing, Visit
from analysis.studies.running import Machine, Scheduler, seated
from analysis.studies.setup import DEFAULT_SEED, Number, Setup, fraction_option, prepare, whole_option
from analysis.studies.trials import TOLERANCE, Comparison, games_a_row, of_setup, run_trial
from analysis.studies.unknowns import Unknown, doubts_about, in_world
from simcore.contract.status import Outcome
from simcore.registry import GameSource
from simcore.runtime.engine import Rows

_SECONDS_A_ROW = 7
_SECONDS_FOR_SWINGS = 100
_SECONDS_FOR_WORLDS = 70
_MOST_WORLDS = 100_000


def robustness(
    game: GameSource,
    lists: ListSources = None,
    *,
    worlds: Number = 400,
    vary: Ranges = None,
    supplied: bool = False,
    tolerance: float = TOLERANCE,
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
) -> RobustnessResult:
    """Judges the match in `worlds` draws of all that is unknown about it, and then changes each unknown alone.

    What you gave in `rule`, `cards` or `set` is left alone, unless `supplied` is true or `vary` gives it a range.
    The result's `frame` has a row an unknown, in order of how far it moves the win rate. `worlds` has a row a world.
    """
    setup, machine = prepare(game, lists, seed, policy, rule, cards, set), Machine.checked(threads, progress, scheduler)
    band = fraction_option("tolerance", tolerance, 0.5)
    doubts = doubts_about(setup, read_axes(setup.game, setup.cards.table, vary), supplied)
    count = whole_option("worlds", worlds, 1, _MOST_WORLDS) * bool(doubts.unknowns)
    rows = 1 + sum(len(unknown.tried) for unknown in doubts.unknowns)
    a_row = games_a_row(setup, games, min(_SECONDS_A_ROW, _SECONDS_FOR_SWINGS / rows))
    a_world = min(a_row, games_a_row(setup, None, _SECONDS_FOR_WORLDS / max(1, count))) if games is None else a_row
    path = RobustnessResult.destination(out, setup.files)
    # All else is measured against the verdict, so that gets more games where they are not fixed.
    sure = games_a_row(setup, games, _SECONDS_A_ROW)
    total = sure + a_row * rows + a_world * count
    with machine.playing(setup, total), Progress("Varying", progress, total) as shown:
        (baseline,) = run_trial([of_setup(lambda: setup)], range(sure), machine, shown)
        swings = _swings(setup, doubts.unknowns, a_row, machine, shown)
        visits = _visit_worlds(setup, doubts.unknowns, count, a_world, machine, shown)
    return RobustnessResult(setup, band, doubts, Comparison("baseline", baseline, 0), swings, visits).written_to(path)


def _swings(setup: Setup, unknowns: Sequence[Unknown], games: int, machine: Machine, shown: Progress) -> list[Swing]:
    settings = [(unknown, value) for unknown in unknowns for value in unknown.tried]
    variants = [of_setup(partial(in_world, setup, {unknown: value})) for unknown, value in settings]
    baseline, *results = run_trial([of_setup(lambda: setup), *variants], range(games), machine, shown)
    swings = {unknown: Swing(unknown, Comparison("baseline", baseline, 0), []) for unknown in unknowns}
    for (unknown, value), pairs in zip(settings, results, strict=True):
        swings[unknown].trials.append(Comparison(unknown.spelled(value), pairs, len(results)))
    return list(swings.values())


def _visit_worlds(
    setup: Setup, unknowns: Sequence[Unknown], count: int, games: int, machine: Machine, shown: Progress
) -> list[Visit]:
    """Each world has game numbers of its own. On shared ones, one run of luck would tilt them all."""
    dice = random.Random(setup.seed)
    visits = [
        Visit({each: each.draw(dice) for each in unknowns}, np.zeros(len(Outcome), np.int64)) for _ in range(count)
    ]

    def take(number: int, rows: Rows) -> None:
        visits[number].outcomes[:] += count_outcomes(rows, 0)

    batches = (
        (seated(in_world(setup, visit.world)), range(number * games, (number + 1) * games))
        for number, visit in enumerate(visits)
    )
    machine.play(batches, take, shown)
    return visits
