from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import repeat

from analysis.execution.context import RunContext
from analysis.experiments.meetings import Pair
from analysis.experiments.trials import games_a_row
from analysis.experiments.whole_game.pool import with_experts
from analysis.files.playtest_logs import LoggedGame, read_log
from analysis.specs.setup import Setup, prepare_unseated, read_lineups
from analysis.studies.certainty.playtests.finding import PlaytestsFinding
from analysis.studies.certainty.playtests.models import NO_WINNER, RealGame, fit_of, models_of
from analysis.studies.certainty.playtests.options import Options
from analysis.studies.plan import StudyPlan, Workload
from simcore.errors import InputError, Problems

_MOST_PAIRS = 200
_SECONDS_IN_FORCE, _SECONDS_EACH_OTHER = 8, 1
_FEWEST_GAMES, _MOST_GAMES = 200, 20_000
_SIMULATED_A_REAL_GAME = 40
"""At least, so that the simulation's own error is small beside the log's."""


class Plan(StudyPlan[PlaytestsFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        setup, _ = prepare_unseated(options)
        setup = setup if options.policy else with_experts(setup)
        self._pairs, self._log = _matches_in(setup, read_log(setup.game, options.log))
        if len(self._pairs) > _MOST_PAIRS:
            raise InputError(f"{options.log}: has {len(self._pairs):,} pairs of lists, and {_MOST_PAIRS} is the most")
        setup = setup.with_lineups(*self._pairs[0]) if self._pairs[0] else setup.with_files([])
        self._models, logged = models_of(setup, self._pairs, not options.policy), Counter(e.pair for e in self._log)
        self._games = [
            [
                max(
                    options.games or min(_MOST_GAMES, max(_FEWEST_GAMES, usual // len(self._pairs))),
                    _SIMULATED_A_REAL_GAME * logged[pair],
                )
                for pair in range(len(self._pairs))
            ]
            for place, model in enumerate(self._models)
            for usual in [games_a_row(model.setup, None, _SECONDS_EACH_OTHER if place else _SECONDS_IN_FORCE)]
        ]
        self._effort = sum(
            sum(games) * model.setup.effort for model, games in zip(self._models, self._games, strict=True)
        )
        everyone = replace(setup, lineups=tuple(each for pair in self._pairs for each in pair) or setup.lineups)
        self._everyone, others = everyone, [model.setup for model in self._models if not model.rule]
        self.workload = Workload(setup, self._effort / setup.effort, others, with_all_lists=everyone)

    def run(self, context: RunContext) -> PlaytestsFinding:
        with context.progress.track("Playing the logged matches", sum(map(sum, self._games)), self._effort) as shown:
            fits = [
                fit_of(model, self._pairs, self._log, games, context, shown)
                for model, games in zip(self._models, self._games, strict=True)
            ]
        return PlaytestsFinding(self._everyone, self._pairs, self._log, fits)


def _matches_in(setup: Setup, logged: Sequence[LoggedGame]) -> tuple[list[Pair], list[RealGame]]:
    """Each pair is seated as the game needs. Where the sides are alike, a pair and its reverse are one."""
    problems, lineups = Problems(), {}
    for file in {file.origin: file for game in logged for file in game.lists}.values():
        with problems.at():
            (lineups[file.origin],) = read_lineups(setup.game, [file], setup.cards.table, setup.rules, repeat(None))
    problems.raise_any()
    pairs, games = dict[tuple[str, ...], int](), []
    for game in logged:
        origins = tuple(file.origin for file in game.lists)
        sides = [lineups[each].side for each in origins]
        if sides in ([0, 0], [1, 1]):
            problems.append(f"{game.place}: both {setup.game.list_word}s are for the same side")
        is_reversed = sides == [1, 0] or (not setup.game.side_names and origins not in pairs and origins[::-1] in pairs)
        winner, first = (
            seat if seat is None or by_side or not is_reversed else 1 - seat
            for seat, by_side in zip((game.winner, game.first), game.goes_by_side, strict=True)
        )
        pair = pairs.setdefault(origins[::-1] if is_reversed else origins, len(pairs))
        games.append(RealGame(pair, NO_WINNER if winner is None else winner, first, game.turns))
    problems.raise_any()
    return [tuple(map(lineups.__getitem__, each)) for each in pairs], games
