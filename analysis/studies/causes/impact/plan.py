from analysis.execution.context import RunContext
from analysis.execution.playing import compiled_match, play_matches
from analysis.experiments.card_uses import CardUses, counts_by_card
from analysis.experiments.trials import Comparison, games_a_row, of_setup, run_trial
from analysis.specs.setup import Setup, prepare
from analysis.studies.causes.impact.course import follow_games
from analysis.studies.causes.impact.finding import ImpactFinding, Worth
from analysis.studies.causes.impact.handicaps import handicaps_of
from analysis.studies.causes.impact.options import Options
from analysis.studies.causes.impact.stand_ins import with_ordinary_stand_ins
from analysis.studies.plan import StudyPlan, Workload
from simcore.errors import Problems, quoted

_SECONDS_A_ROW = 10
_SECONDS_IN_ALL = 170
_MOST_FOLLOWED = 4000


class Plan(StudyPlan[ImpactFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        self._setup, problems, stand_ins = prepare(options, plays_other_lists=bool(options.stand_in)), Problems(), []
        for text in options.stand_in:
            with problems.at(f"--stand-in {quoted(text)}"):
                stand_ins.append(self._setup.game.card_meant(text, self._setup.cards.table, self._setup.listed))
        problems.raise_any()
        self.choose_plot(options.plot, ImpactFinding.kinds)
        self._stand_ins, self._handicaps = stand_ins, handicaps_of(self._setup, stand_ins)
        rows = len(self._handicaps) + 1
        self._games = games_a_row(self._setup, options.games, min(_SECONDS_A_ROW, _SECONDS_IN_ALL / rows))
        self.workload = Workload(self._setup, self._games * (rows + 1))

    def run(self, context: RunContext) -> ImpactFinding:
        setup, games = self._setup, self._games
        course = follow_games(setup, min(games, _MOST_FOLLOWED), context)
        unplayed = _never_played(setup, games, context)
        handicaps, passed_over = with_ordinary_stand_ins(setup, self._handicaps, self._stand_ins, games, context)
        variants = [of_setup(lambda: setup), *(handicap.match_games for handicap in handicaps)]
        with context.progress.track("Weighing", games * len(variants)) as shown:
            baseline, *results = run_trial(variants, range(games), context, shown)
        worths = [
            Worth(each, Comparison("", pairs, len(results)), bool(each.card and (each.side, each.card.id) in unplayed))
            for each, pairs in zip(handicaps, results, strict=True)
        ]
        return ImpactFinding(setup, Comparison("baseline", baseline, 0), worths, course, passed_over)


def _never_played(setup: Setup, games: int, context: RunContext) -> frozenset[tuple[int, str]]:
    if not counts_by_card(setup.game):
        return frozenset()
    match, uses = compiled_match(setup, context), CardUses(setup)
    with context.progress.track("Counting cards", games) as shown:
        play_matches([(match, range(games))], lambda _, rows: uses.add(rows), context, shown, with_metrics=True)
    return frozenset(uses.never_played())
