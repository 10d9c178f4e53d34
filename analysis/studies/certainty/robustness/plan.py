import random
from collections.abc import Sequence
from functools import partial

import numpy as np

from analysis.display.progress import Progress
from analysis.execution.context import RunContext
from analysis.execution.playing import play_matches, seated
from analysis.experiments.trials import Comparison, games_a_row, of_setup, run_trial
from analysis.files.ranges import read_axes
from analysis.specs.setup import Setup, prepare
from analysis.stats.paired import count_outcomes
from analysis.studies.certainty.robustness.finding import RobustnessFinding, Swing
from analysis.studies.certainty.robustness.options import Options
from analysis.studies.certainty.robustness.unknowns import Unknown, in_world, unknowns_of
from analysis.studies.certainty.robustness.worlds import PlayedWorld
from analysis.studies.plan import StudyPlan, Workload
from simcore.contract.status import Outcome
from simcore.runtime.engine import Rows

_SECONDS_A_ROW = 7
_SECONDS_FOR_SWINGS = 100
_SECONDS_FOR_WORLDS = 70


class Plan(StudyPlan[RobustnessFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        setup = prepare(options)
        found = unknowns_of(
            setup, read_axes(setup.game, setup.cards.table, options.vary, setup.listed), options.supplied
        )
        self._setup, self._found, self._tolerance = setup, found, options.tolerance
        self._worlds = options.worlds if found.varied else 0
        rows = 1 + sum(len(unknown.tried) for unknown in found.varied)
        self._a_row = games_a_row(setup, options.games, min(_SECONDS_A_ROW, _SECONDS_FOR_SWINGS / rows))
        self._a_world = min(self._a_row, games_a_row(setup, options.games, _SECONDS_FOR_WORLDS / max(1, self._worlds)))
        # All else is measured against the verdict, so that gets more games where they are not fixed.
        self._for_the_verdict = games_a_row(setup, options.games, _SECONDS_A_ROW)
        self._total = self._for_the_verdict + self._a_row * rows + self._a_world * self._worlds
        self.workload = Workload(setup, self._total)

    def run(self, context: RunContext) -> RobustnessFinding:
        setup, unknowns = self._setup, self._found.varied
        with context.progress.track("Varying", self._total) as shown:
            (pairs,) = run_trial([of_setup(lambda: setup)], range(self._for_the_verdict), context, shown)
            swings = _swings(setup, unknowns, self._a_row, context, shown)
            worlds = _play_worlds(setup, unknowns, self._worlds, self._a_world, context, shown)
        return RobustnessFinding(setup, self._tolerance, self._found, Comparison("baseline", pairs, 0), swings, worlds)


def _swings(setup: Setup, unknowns: Sequence[Unknown], games: int, context: RunContext, shown: Progress) -> list[Swing]:
    settings = [(unknown, value) for unknown in unknowns for value in unknown.tried]
    variants = [of_setup(partial(in_world, setup, {unknown: value})) for unknown, value in settings]
    baseline, *results = run_trial([of_setup(lambda: setup), *variants], range(games), context, shown)
    swings = {unknown: Swing(unknown, Comparison("baseline", baseline, 0), []) for unknown in unknowns}
    for (unknown, value), pairs in zip(settings, results, strict=True):
        swings[unknown].trials.append(Comparison(unknown.spelled(value), pairs, len(results)))
    return list(swings.values())


def _play_worlds(
    setup: Setup, unknowns: Sequence[Unknown], count: int, games: int, context: RunContext, shown: Progress
) -> list[PlayedWorld]:
    """Each world has game numbers of its own. On shared ones, one run of luck would tilt them all."""
    dice = random.Random(setup.seed)
    played_worlds = [
        PlayedWorld({each: each.draw(dice) for each in unknowns}, np.zeros(len(Outcome), np.int64))
        for _ in range(count)
    ]

    def take(number: int, rows: Rows) -> None:
        played_worlds[number].outcomes[:] += count_outcomes(rows, 0)

    batches = (
        (seated(in_world(setup, played.world)), range(number * games, (number + 1) * games))
        for number, played in enumerate(played_worlds)
    )
    play_matches(batches, take, context, shown)
    return played_worlds
