from collections.abc import Iterator, Sequence
from itertools import product

from analysis.execution.context import RunContext
from analysis.experiments.improvement import BOTH, measure, read_sides
from analysis.experiments.racing import read_budget
from analysis.files.lists.opening import shipped_files
from analysis.files.policies import read_player, read_players, weighted
from analysis.specs.commands import for_a_shell, match_arguments
from analysis.specs.setup import Setup, prepare, read_lineups
from analysis.studies.plan import StudyPlan, Workload
from analysis.studies.policies.tune.finding import Effort, TuneFinding
from analysis.studies.policies.tune.options import Options
from analysis.studies.policies.tune.search import Pairing, improve, least_budget
from simcore.errors import InputError, warn
from simcore.players.player import Player

_BUDGET_IN_ROWS = 50


class Plan(StudyPlan[TuneFinding]):
    suffixes = (".toml", *StudyPlan.suffixes)

    def __init__(self, options: Options, context: RunContext) -> None:
        setup = prepare(options)
        game, start = setup.game, weighted(setup.game, setup.players[0])
        sides = [0] if options.side is None else read_sides(setup, options.side)
        if setup.players[1] is not start:
            raise InputError("--policy: give it once, for the weights to start from. Give the opponents with --against")
        if options.broad and options.lists:
            raise InputError(f"--broad plays on the shipped {game.list_word}s, so it takes none")
        if options.broad and not (game.default_lists or any(option.readings for option in game.options)):
            warn(f"--broad is not used, because {game.name} has no lists and no readings to vary")
        self._options, self._setup, self._sides = options, setup, sides
        # Sides with names of their own have weights of their own, and get equal effort.
        self._groups = [[each] for each in sides] if game.side_names else [sides]
        least = len(self._groups) * least_budget(len(game.kernel().settings.tuned()))
        self._budget = read_budget(options.budget, options.games, least, _BUDGET_IN_ROWS)
        self._pool = read_players(game, options.against) or _usual_pool(setup, start)
        self._pairings = list(_pairings(setup, self._pool, sides, options.broad))
        opponents = [setup.with_players(start, each) for each in self._pool]
        self.workload = Workload(setup, self._budget + 2 * options.games, opponents)

    def run(self, context: RunContext) -> TuneFinding:
        start = tuned = self._setup.players[0]
        played = 0
        for group in self._groups:
            pairings = [each for each in self._pairings if each.side in group]
            tuned, spent = improve(tuned, pairings, self._budget // len(self._groups), context)
            played += spent
        improvement = measure(start, tuned, self._pairings, self._options.games, context)
        effort = Effort(played, [each.name for each in self._pool], self._options.broad, self._command())
        return TuneFinding(self._setup, self._sides, tuned, improvement, effort)

    def _command(self) -> str:
        setup, options = self._setup, self._options
        words = ["evenmatch", "tune", *match_arguments(setup), "--policy", setup.policies[0]]
        words += ["--side", BOTH if len(self._sides) > 1 else setup.sides[self._sides[0]]]
        if options.against:
            words += (word for each in self._pool for word in ("--against", each.name))
        words += ["--budget", str(self._budget), "--games", str(options.games)]
        if options.broad:
            words.append("--broad")
        return " ".join(map(for_a_shell, words))


def _usual_pool(setup: Setup, start: Player) -> list[Player]:
    game = setup.game
    # Its tuned default is left out when tuning starts anew, so that the result does not depend on the last one.
    names = game.styles() if start.name == "untuned" else ["default", *game.styles()]
    names += [name for name in game.policy_names if ":" not in name and name not in ("default", *names)]
    pool = [start, *(read_player(game, name) for name in names if name != start.name)]
    return pool if len(pool) > 1 else [*pool, read_player(game, "random")]


def _pairings(setup: Setup, pool: Sequence[Player], sides: Sequence[int], broad: bool) -> Iterator[Pairing]:
    game, settings = setup.game, [setup]
    if broad and game.default_lists:
        files = shipped_files(game)
        lineups = read_lineups(game, files, setup.cards.table, setup.rules, [None] * len(files))
        seats = ([each.source.name for each in lineups if each.side in (None, side)] for side in range(2))
        settings = [setup.with_lists(pair) for pair in product(*seats)]
    for option in game.options if broad else ():
        settings = [each.with_rule(option.name, name) for each in settings for name in option.readings] or settings
    for each in settings:
        packed = game.pack(each.lineups, each.rules)
        yield from (Pairing(each.with_players(opponent, opponent), packed, side) for side in sides for opponent in pool)
