from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace

import numpy as np

from analysis.display.wording import wins_so_far
from analysis.execution.context import RunContext
from analysis.execution.playing import compiled_match, tallied
from analysis.experiments.racing import LEAST_BUDGET, read_budget
from analysis.experiments.stronger import with_stronger_players
from analysis.experiments.trials import games_a_row
from analysis.experiments.whole_game.best_lists import BestLists
from analysis.experiments.whole_game.search import find_best_lists
from analysis.files.policies import expert_of
from analysis.findings.figures import Figures
from analysis.findings.match_charts import match_plots
from analysis.specs.setup import Setup, prepare
from analysis.stats.balance import Criteria, checkpoints
from analysis.stats.intervals import wilson
from analysis.stats.tally import Tally
from analysis.studies.fairness.verdict.finding import Judgement, VerdictFinding
from analysis.studies.fairness.verdict.options import Options
from analysis.studies.plan import StudyPlan, Workload
from simcore.errors import InputError
from simcore.runtime.engine import Match

_COARSE_PRECISION = 0.02
"""For the other readings, and for the experts."""
_BEST_LISTS_SECONDS = 4
_LEAST_FOR_BEST_LISTS = 10 * LEAST_BUDGET
_GAMES_AT_PRECISION_1 = 1.1
"""Roughly. A precision ten times as fine takes a hundred times the games."""


class Plan(StudyPlan[VerdictFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        setup, most_games = prepare(options, plays_other_lists=options.best_lists), options.games
        if options.best_lists and not setup.game.default_lists:
            raise InputError(f"--best-lists: {setup.game.name} is played without lists")
        self.choose_plot(options.plot, match_plots(setup.game, not options.best_lists))
        self._options, self._setup = options, setup
        self._criteria = Criteria(options.tolerance, options.confidence, options.precision)
        self._coarse = replace(self._criteria, precision=max(options.precision, _COARSE_PRECISION))
        a_row = min(most_games, games_a_row(setup, None, _BEST_LISTS_SECONDS))
        self._budget = read_budget(options.budget, a_row, _LEAST_FOR_BEST_LISTS) if options.best_lists else 0
        in_force, each_other = (
            min(most_games, _GAMES_AT_PRECISION_1 / each.precision / each.precision)
            for each in (self._criteria, self._coarse)
        )
        expert = None if options.policy or options.best_lists else expert_of(setup.game)
        self._experts = expert and setup.with_players(expert, expert)
        others = len(_readings(setup)) - 1 + (self._experts.effort if self._experts else 0)
        self.workload = Workload(setup, self._budget + in_force + each_other * others)

    def run(self, context: RunContext) -> VerdictFinding:
        best = find_best_lists(self._setup, self._setup.lineups, self._budget, context) if self._budget else None
        setup, most_games = best.setup if best else self._setup, self._options.games
        judged: list[Judgement] = []
        for reading, variant in _readings(setup):
            criteria = self._criteria if variant is setup else self._coarse
            judged.append(_judge(reading, variant, criteria, most_games, context, best, judged))
        main, *others = judged
        stronger = experts = None
        if best and (check := with_stronger_players(setup, self._budget)):
            players, games = check
            stronger = _judge(
                players.policies[0], players, self._criteria, min(most_games, games), context, best, judged
            )
        if self._experts:
            experts = _judge("experts", self._experts, self._coarse, most_games, context, None, judged)
        return VerdictFinding(main, others, best, stronger, experts, self._options.check, context.for_later())


def _readings(setup: Setup) -> list[tuple[str, Setup]]:
    """The match under each reading of the victory rule, the one in force first."""
    for option in setup.game.options:
        if option.readings:
            in_force = setup.rules[option.name]
            others = [(name, setup.with_rule(option.name, name)) for name in option.readings if name != in_force]
            return [(in_force, setup), *others]
    return [("", setup)]


def _drawn_in_turn(
    matches: Sequence[Match], shares: Sequence[float], stops: Iterable[int], seed: int
) -> Iterator[tuple[Match, range]]:
    """At every checkpoint, it is as if each game so far had drawn its match by chance."""
    dice, start = np.random.default_rng(seed), 0
    for stop in stops:
        for match, games in zip(
            matches, dice.multinomial(stop - start, np.divide(shares, sum(shares))).tolist(), strict=True
        ):
            yield match, range(start, start + games)
            start += games


def _judge(
    reading: str,
    setup: Setup,
    criteria: Criteria,
    most_games: int,
    context: RunContext,
    best: BestLists | None,
    earlier: Sequence[Judgement],
) -> Judgement:
    pairings = list(best.pairings(setup)) if best else [(setup, 1.0)]
    matches, tally = [compiled_match(each, context) for each, _ in pairings], Tally()
    stops = checkpoints(most_games)
    next_stop = expected = next(stops)
    batches = _drawn_in_turn(matches, [share for _, share in pairings], checkpoints(most_games), setup.seed)
    chunks = tallied(batches, tally, context)
    with context.progress.track(f"Playing {reading}".strip()) as progress, closing(chunks):
        who = f"{setup.titles[0]} ({reading})" if earlier else setup.titles[0]
        finished = [each.in_short() for each in earlier]
        progress.watch(lambda: [*finished, wins_so_far(who, tally.wins(0), tally.wins(1), criteria.confidence)])
        for _ in chunks:
            if tally.games == next_stop:
                shortfall = criteria.shortfall(tally)
                if shortfall <= 1:
                    break
                next_stop = next(stops, most_games)
                needed = min(most_games, tally.games * shortfall * shortfall)
                expected = min(most_games, max(next_stop, int(round(needed, -3))))
            progress.update(tally.games, expected)
    return Judgement(reading, Figures(setup, tally, wilson, criteria.confidence), criteria, *criteria.judge(tally))
