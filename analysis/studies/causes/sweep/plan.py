import math
from itertools import product

from analysis.display.wording import counted, duration
from analysis.execution.context import RunContext
from analysis.execution.pace import pace_of
from analysis.experiments.trials import games_a_row
from analysis.experiments.variant_trial import VariantTrial
from analysis.files.ranges import read_axes, refuse_if_not_in_play
from analysis.specs.setup import Setup, prepare
from analysis.studies.causes.sweep.finding import SweepFinding
from analysis.studies.causes.sweep.options import Options
from analysis.studies.plan import StudyPlan, Workload
from simcore.errors import InputError

_SECONDS_A_POINT = 15
_SECONDS_IN_ALL = 200
_SECONDS_TO_SEAT = 0.02
_FEWEST_PLAIN_GAMES = 2000
"""By default. With fewer, no point could be shown to be fair."""


class Plan(StudyPlan[SweepFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        setup = prepare(options)
        axes = read_axes(setup.game, setup.cards.table, options.vary, setup.listed)
        if not 1 <= len(axes) <= 2:
            raise InputError("give --vary once or twice, such as --vary turn_limit=20..100:20")
        refuse_if_not_in_play(axes, setup.cards_in_play())
        points = math.prod(axis.size for axis in axes)
        usual = games_a_row(setup, None, min(_SECONDS_A_POINT, _SECONDS_IN_ALL / (points + 1)))
        self._games = options.games or max(usual, int(_FEWEST_PLAIN_GAMES / setup.effort))
        _refuse_if_too_long(setup, points, self._games, context.executors.cores, options.max_minutes)
        grid = product(*([f"{axis.key}={value}" for value in axis.values()] for axis in axes))
        self._trial = VariantTrial(setup, ((changes, changes) for changes in map(", ".join, grid)), "--vary")
        self._setup, self._axes, self._tolerance = setup, axes, options.tolerance
        self.workload = Workload(setup, self._games * self._trial.size)

    def run(self, context: RunContext) -> SweepFinding:
        baseline, *rows = self._trial.play(self._games, context, "Sweeping")
        return SweepFinding(self._setup, self._axes, self._tolerance, baseline, rows)


def _refuse_if_too_long(setup: Setup, points: int, games: int, cores: int, minutes: int) -> None:
    seconds = points * (_SECONDS_TO_SEAT + games * setup.effort / pace_of(setup) / cores)
    if seconds > 60 * minutes:
        raise InputError(
            f"--vary: {counted(points, 'point')} of {counted(games, 'game')} would take about {duration(seconds)}, "
            f"and the limit is {counted(minutes, 'minute')}. "
            "Take longer steps (4..40:4) or fewer --games, or raise --max-minutes"
        )
