from pathlib import Path

from analysis.execution.context import RunContext
from analysis.experiments.pairs import PairPlayer
from analysis.experiments.whole_game.meta import solved_in_full
from analysis.experiments.whole_game.pool import read_pool
from analysis.experiments.whole_game.search import BestListSearch
from analysis.files.output import check_folder
from analysis.studies.fairness.meta.finding import MetaFinding
from analysis.studies.fairness.meta.options import Options
from analysis.studies.plan import StudyPlan, Workload


class Plan(StudyPlan[MetaFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        self._pool, self._tolerance = read_pool(options), options.tolerance
        self._from_scratch = options.from_scratch
        self.choose_plot(options.plot, MetaFinding.kinds)
        self.workload = Workload(self._pool.setup, self._pool.budget)

    def files_for(self, out: Path) -> list[Path]:
        if out.suffix.lower() in self.suffixes:
            return [out]
        check_folder(out)
        return []

    def run(self, context: RunContext) -> MetaFinding:
        pool = self._pool
        with context.progress.track("Finding the best lists", pool.budget) as shown:
            search = BestListSearch(pool.setup, pool.given, PairPlayer(context, shown), self._from_scratch)
            meta = solved_in_full(search, pool.budget, pool.most_games, self._tolerance)
        return MetaFinding(meta, search.player.played)
