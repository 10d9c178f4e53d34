import random
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from analysis.display.wording import joined
from analysis.execution.context import RunContext
from analysis.experiments.field import Field, read_field
from analysis.experiments.pairs import PairPlayer
from analysis.experiments.racing import LEAST_BUDGET, USUAL_SPENDING, ListSearch, read_budget
from analysis.experiments.stronger import stronger_check
from analysis.experiments.trials import FIRST_SEARCH_GAME, Comparison, games_a_row, run_trial
from analysis.experiments.whole_game.survey import Survey
from analysis.files.lists.collections import read_collection, read_locks
from analysis.specs.setup import prepare_unseated
from analysis.stats.intervals import CONFIDENCE
from analysis.studies.deck_building.optimize.answers import Answers
from analysis.studies.deck_building.optimize.finding import Effort, OptimizeFinding, Swap
from analysis.studies.deck_building.optimize.options import Options
from analysis.studies.deck_building.optimize.partial_lists import completed, ids_of, partial_list
from analysis.studies.plan import StudyPlan, Workload
from simcore.cards.editing import CardPool
from simcore.contract.cards import Lineup
from simcore.errors import InputError, Problems

_SECONDS_A_ROW = 3
_FEWEST_FOR_ANSWERS = 50_000
_SURVEY_SHARE, _ANSWER_SHARE = 0.04, 0.08
_LEANING = 4.0
"""Of a list that is completed, towards the better cards."""


class Plan(StudyPlan[OptimizeFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        setup, files = prepare_unseated(options)
        filled, self._given = (files and partial_list(setup, files[0])) or (None, [])
        self._against = against = read_field(setup, files, options.shares, filled)
        self._games, self._changes = games_a_row(setup, options.games, _SECONDS_A_ROW), options.changes
        self._budget = read_budget(options.budget, self._games, LEAST_BUDGET * max(1, 2 * (options.changes or 0)))
        is_open = len(options.lists) < 2 and options.shares is None
        self._has_answers = options.answers or (is_open and self._budget >= _FEWEST_FOR_ANSWERS)
        if options.answers and self._budget < _FEWEST_FOR_ANSWERS:
            raise InputError(f"--answers needs a --budget of {_FEWEST_FOR_ANSWERS:,} or more")
        if self._given and options.changes:
            raise InputError(
                f"--changes: {files[0].origin} is not a whole {setup.game.list_word}. "
                "Complete it first, without --changes"
            )
        collection = read_collection(setup.game, options.owned, setup.cards.table) if options.owned else None
        locked = read_locks(setup.game, options.lock, setup.cards.table, against.own) | ids_of(self._given)
        stock = against.editor.stock(against.own, collection and collection | ids_of(self._given))
        self._pool = CardPool(stock, locked, random.Random(setup.seed))
        self._start = _lawful_start(against, against.own, self._pool)
        self.workload = Workload(against.setup(), self._budget + 4 * self._games, with_all_lists=against.everyone())

    def run(self, context: RunContext) -> OptimizeFinding:
        with context.progress.track("Trying lists", int(self._budget * USUAL_SPENDING)) as shown:
            search, player = ListSearch(context, shown), PairPlayer(context, shown, FIRST_SEARCH_GAME + self._budget)
            shown.watch(lambda: _changes_so_far(self._against, search.best or self._start))
            against, steps, answers = self._search(search, player)
        start, found, games = self._start, steps[-1], range(self._games)
        names = [against.name, f"{_changes_so_far(against, found)[0]} With those changes, it"]
        with context.progress.track("Measuring", (2 + len(steps)) * self._games) as shown:
            _, pairs = run_trial([against.variant(start), against.variant(found)], games, context, shown, names)
            gain = pairs.score_difference(CONFIDENCE)
            best = found if gain and gain.low > 0 else start
            if best is not found or start is not against.own:
                _, pairs = run_trial([against.variant(), against.variant(best)], games, context, shown)
            swaps = [
                Swap(
                    old,
                    new,
                    Comparison(
                        "",
                        run_trial([against.variant(old), against.variant(new)], games, context, shown)[1],
                        len(steps) - 1,
                    ),
                )
                for old, new in pairwise(steps if self._changes and best is found else ())
            ]
        gain = pairs.score_difference(CONFIDENCE)
        check = None
        if gain and gain.low > 0:
            check = stronger_check(against, self._budget, context, lambda field: [field.variant(), field.variant(best)])
        effort = Effort(search.played + player.played, search.tried, start is not against.own, self._given, answers)
        return OptimizeFinding(against, best, Comparison("after", pairs, 1), swaps, check, effort)

    def _search(self, search: ListSearch, player: PairPlayer) -> tuple[Field, list[Lineup], Sequence[Lineup]]:
        """The field as it ends up, the list at the start and after each stage that changed it, and the answers."""
        against, steps, answers = self._against, [self._start], None
        if self._has_answers or self._given:
            survey = Survey(against.setup(), int(self._budget * _SURVEY_SHARE), player)
            answers = Answers(against, survey, player) if self._has_answers else None
            steps += self._completed(survey)
        stages = self._changes or (2 if answers else 1)
        # With only a few swaps the list stays much the same, so one answer is enough.
        answered = 0 if not answers else 1 if self._changes else stages + 1
        an_answer = int(self._budget * _ANSWER_SHARE)
        a_stage = (self._budget - player.played - answered * an_answer) // stages
        for stage in range(stages + 1):
            if answers and stage < answered:
                against = answers.answer(steps[-1], an_answer)
            if stage < stages:
                found = (search.best_swap if self._changes else search.improve)(against, steps[-1], self._pool, a_stage)
                steps += [] if found is steps[-1] else [found]
        return against, steps, answers.lists if answers else []

    def _completed(self, survey: Survey) -> list[Lineup]:
        """With the cards that rate best, if a partial list was given."""
        favour = survey.worths.favour(_LEANING)
        lineup = completed(survey.setup, self._given, favour) if self._given else None
        with suppress(InputError):
            return [_lawful_start(self._against, lineup, self._pool)] if lineup else []
        return []


def _lawful_start(against: Field, own: Lineup, pool: CardPool) -> Lineup:
    """The list itself, or the nearest one that has the locked cards and none that is not owned."""
    if pool.allows(own):
        return own
    problems, table = Problems(), against.base.cards.table
    for card, copies in pool.locked.items():
        if copies > pool.stock.get(card, 0):
            problems.append(
                f"--lock: {copies} of {table.find(card).name} are locked, and {pool.stock.get(card, 0)} are at hand"
            )
    problems.raise_any()
    with problems.at(f"no legal {against.base.game.list_word} can be made with the locked cards, from those at hand"):
        lineup = against.editor.build(against.editor.mended(own, pool), own)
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
