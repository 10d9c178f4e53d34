from analysis.execution.context import RunContext
from analysis.experiments.whole_game.pool import read_pool
from analysis.experiments.whole_game.ratings import rate_cards
from analysis.studies.causes.ratings.finding import RatingsFinding, plots_for
from analysis.studies.causes.ratings.options import Options
from analysis.studies.plan import StudyPlan, Workload


class Plan(StudyPlan[RatingsFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        self._pool, self._tolerance = read_pool(options), options.tolerance
        self.choose_plot(options.plot, plots_for(self._pool.setup.game))
        self.workload = Workload(self._pool.setup, self._pool.budget)

    def run(self, context: RunContext) -> RatingsFinding:
        pool = self._pool
        return RatingsFinding(rate_cards(pool.setup, pool.budget, pool.most_games, self._tolerance, context))
