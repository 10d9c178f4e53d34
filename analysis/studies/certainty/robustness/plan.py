import random
from collections.abc import Sequence
from functools import partial

from analysis.display.progress import Progress
from analysis.execution.context import RunContext
from analysis.experiments.trials import Comparison, games_a_row, of_setup, run_trial
from analysis.experiments.until_sure import play_until_sure
from analysis.files.ranges import read_axes
from analysis.specs.setup import Setup, prepare
from analysis.stats.balance import Looks, Ruling, leaning
from analysis.studies.certainty.robustness.finding import RobustnessFinding
from analysis.studies.certainty.robustness.options import Options
from analysis.studies.certainty.robustness.swings import play_swings
from analysis.studies.certainty.robustness.unknowns import Unknown, draw_worlds, in_world, unknowns_of
from analysis.studies.certainty.robustness.worlds import PlayedWorld, Worlds, is_close
from analysis.studies.plan import StudyPlan, Workload

_SECONDS_A_ROW = 7
_SECONDS_FOR_SWINGS = 100
_SECONDS_FOR_WORLDS = 70
_USUAL_SAVING = 4
"""Rows that stop early leave about one game in this many to be played."""


class Plan(StudyPlan[RobustnessFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        setup = prepare(options)
        found = unknowns_of(
            setup, read_axes(setup.game, setup.cards.table, options.vary, setup.listed), options.supplied
        )
        self._setup, self._found, self._tolerance = setup, found, options.tolerance
        self._is_fixed = options.games is not None
        self._worlds = options.worlds if found.varied else 0
        rows = 1 + sum(len(unknown.tried) for unknown in found.varied)
        self._a_row = games_a_row(setup, options.games, min(_SECONDS_A_ROW, _SECONDS_FOR_SWINGS / rows))
        self._a_world = min(self._a_row, games_a_row(setup, options.games, _SECONDS_FOR_WORLDS / max(1, self._worlds)))
        # All else is measured against the verdict, so that gets more games where they are not fixed.
        self._for_the_verdict = games_a_row(setup, options.games, _SECONDS_A_ROW)
        self._total = self._for_the_verdict + self._a_row * rows + self._a_world * self._worlds
        self.workload = Workload(setup, self._total)

    def run(self, context: RunContext) -> RobustnessFinding:
        setup, unknowns, tolerance = self._setup, self._found.varied, self._tolerance
        looks = Looks((self._a_world,), tolerance) if self._is_fixed else Looks.in_place_of(self._a_world, tolerance)
        with context.progress.track("Varying", self._total // (1 if self._is_fixed else _USUAL_SAVING)) as shown:
            (pairs,) = run_trial(
                [of_setup(lambda: setup)], range(self._for_the_verdict), context, shown, setup.titles[:1]
            )
            worlds = _play_worlds(
                setup, unknowns, self._worlds, leaning(pairs.variant, tolerance), looks, context, shown
            )
            early_stop = () if self._is_fixed else (tolerance, worlds.variance_shares)
            swings = play_swings(setup, unknowns, self._a_row, context, shown, *early_stop)
        return RobustnessFinding(setup, tolerance, self._found, Comparison("baseline", pairs, 0), swings, worlds)


def _play_worlds(
    setup: Setup,
    unknowns: Sequence[Unknown],
    count: int,
    verdict: Ruling,
    looks: Looks,
    context: RunContext,
    shown: Progress,
) -> Worlds:
    worlds = draw_worlds(unknowns, count, random.Random(setup.seed))
    makers = [partial(in_world, setup, world) for world in worlds]
    outcomes = play_until_sure(makers, looks, partial(is_close, verdict=verdict, looks=looks), context, shown)
    return Worlds([PlayedWorld(*each) for each in zip(worlds, outcomes, strict=True)], verdict, looks)
