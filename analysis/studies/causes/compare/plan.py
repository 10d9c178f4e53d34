from analysis.execution.context import RunContext
from analysis.experiments.variant_trial import VariantTrial
from analysis.specs.setup import prepare
from analysis.studies.causes.compare.finding import CompareFinding
from analysis.studies.causes.compare.options import Options
from analysis.studies.plan import StudyPlan, Workload

_SECONDS_A_ROW = 7
_SECONDS_IN_ALL = 110


class Plan(StudyPlan[CompareFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        self._setup = prepare(options, plays_other_lists=any("list" in text for _, text in options.variant))
        self._trial = VariantTrial(self._setup, options.variant, "--variant")
        self._games = self._trial.games_a_row(options.games, _SECONDS_A_ROW, _SECONDS_IN_ALL)
        self.workload = Workload(self._setup, self._games * self._trial.size, self._trial.with_each_policy)

    def run(self, context: RunContext) -> CompareFinding:
        baseline, *rows = self._trial.play(self._games, context, "Comparing")
        return CompareFinding(self._setup, baseline, rows, self._trial.idle)
