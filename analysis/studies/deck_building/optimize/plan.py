import random
from collections import Counter

from analysis.display.wording import joined
from analysis.execution.context import RunContext
from analysis.experiments.field import Field, read_field
from analysis.experiments.racing import USUAL_SPENDING, ListSearch, read_budget
from analysis.experiments.stronger import stronger_check
from analysis.experiments.trials import Comparison, games_a_row, run_trial
from analysis.files.lists.collections import read_collection, read_locks
from analysis.specs.setup import prepare_unseated
from analysis.stats.intervals import CONFIDENCE
from analysis.studies.deck_building.optimize.finding import Effort, OptimizeFinding
from analysis.studies.deck_building.optimize.options import Options
from analysis.studies.plan import StudyPlan, Workload
from simcore.cards.editing import CardPool
from simcore.contract.cards import Lineup
from simcore.errors import InputError, Problems

_SECONDS_A_ROW = 3


class Plan(StudyPlan[OptimizeFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        against = read_field(*prepare_unseated(options), options.shares)
        setup, self._against = against.base, against
        self._games = games_a_row(setup, options.games, _SECONDS_A_ROW)
        self._budget = read_budget(options.budget, self._games)
        collection = read_collection(setup.game, options.owned, setup.cards.table) if options.owned else None
        locked = read_locks(setup.game, options.lock, setup.cards.table, against.own)
        self._pool = CardPool(against.editor.stock(against.own, collection), locked, random.Random(setup.seed))
        self._start = _lawful_start(against, self._pool)
        self.workload = Workload(against.setup(), self._budget + 4 * self._games, with_all_lists=against.everyone())

    def run(self, context: RunContext) -> OptimizeFinding:
        against, start, games = self._against, self._start, range(self._games)
        with context.progress.track("Trying lists", int(self._budget * USUAL_SPENDING)) as shown:
            search = ListSearch(context, shown)
            shown.watch(lambda: _changes_so_far(against, search.best or start))
            found = search.improve(against, start, self._pool, self._budget)
        names = [against.name, f"{_changes_so_far(against, found)[0]} With those changes, it"]
        with context.progress.track("Measuring", 3 * self._games) as shown:
            _, pairs = run_trial([against.variant(start), against.variant(found)], games, context, shown, names)
            gain = pairs.score_difference(CONFIDENCE)
            best = found if gain and gain.low > 0 else start
            if best is not found or start is not against.own:
                _, pairs = run_trial([against.variant(), against.variant(best)], games, context, shown)
        gain = pairs.score_difference(CONFIDENCE)
        check = None
        if gain and gain.low > 0:
            check = stronger_check(against, self._budget, context, lambda field: [field.variant(), field.variant(best)])
        effort = Effort(search.played, search.tried, start is not against.own)
        return OptimizeFinding(against, best, Comparison("after", pairs, 1), check, effort)


def _lawful_start(against: Field, pool: CardPool) -> Lineup:
    """The list itself, or the nearest one that has the locked cards and none that is not owned."""
    if pool.allows(against.own):
        return against.own
    problems, table = Problems(), against.base.cards.table
    for card, copies in pool.locked.items():
        if copies > pool.stock.get(card, 0):
            problems.append(
                f"--lock: {copies} of {table.find(card).name} are locked, and {pool.stock.get(card, 0)} are at hand"
            )
    problems.raise_any()
    with problems.at(f"no legal {against.base.game.list_word} can be made with the locked cards, from those at hand"):
        lineup = against.editor.build(against.editor.mended(against.own, pool), against.own)
        if not pool.allows(lineup):
            raise InputError("none was found")
    problems.raise_any()
    return lineup


def _changes_so_far(against: Field, best: Lineup) -> list[str]:
    editor = against.editor
    before, after = Counter(editor.lines(against.own)), Counter(editor.lines(best))
    changes = [
        f"{verb} {joined([f'{copies} {editor.spelled(line)}' for line, copies in lines.items()])}"
        for verb, lines in (("leaves out", before - after), ("adds", after - before))
        if lines
    ]
    return [f"The best {editor.game.list_word} so far {', and '.join(changes) or 'is the one given'}."]
