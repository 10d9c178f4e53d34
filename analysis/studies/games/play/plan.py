from collections.abc import Callable
from contextlib import ExitStack

from analysis.execution.context import RunContext
from analysis.findings.figures import Figures
from analysis.findings.finding import IMAGE_SUFFIXES
from analysis.findings.match_charts import match_plots
from analysis.specs.setup import prepare
from analysis.stats.intervals import CONFIDENCE, wilson
from analysis.studies.games.play.counting import card_uses_of, play_games
from analysis.studies.games.play.finding import PlayFinding
from analysis.studies.games.play.options import Options
from analysis.studies.plan import StudyPlan, Workload
from simcore.errors import InputError
from simcore.runtime.engine import Rows, engine_for


class Plan(StudyPlan[PlayFinding]):
    row_suffixes = (".parquet", ".csv")
    suffixes = (*row_suffixes, ".json", ".txt", *IMAGE_SUFFIXES)

    def __init__(self, options: Options, context: RunContext) -> None:
        self._options, self._setup = options, prepare(options)
        self.choose_plot(options.plot, match_plots(self._setup.game))
        self._card_uses = card_uses_of(self._setup) if options.by_card else None
        self.workload = Workload(self._setup, options.games)

    def run(self, context: RunContext) -> PlayFinding:
        setup, kept = self._setup, list[Rows]()
        takers: list[Callable[[Rows], None]] = [kept.append] if self._options.keep_rows else []
        if self._card_uses:
            takers.append(self._card_uses.add)
        finding = None
        try:
            with ExitStack() as stack:
                if self.rows_file:
                    from analysis.files.game_rows import streaming_rows

                    row = engine_for(setup.game.kernel()).row.dtype
                    takers.append(
                        stack.enter_context(streaming_rows(self.rows_file, setup.sides, setup.game.ends, row))
                    )
                figures = Figures(setup, play_games(setup, context, self._options.games, takers), wilson, CONFIDENCE)
                finding = PlayFinding(figures, context.for_later(), kept, self._card_uses)
        except InputError as error:
            raise error.with_result(finding) if finding else error from None
        finding.files = [self.rows_file] if self.rows_file else []
        return finding
