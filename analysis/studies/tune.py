"""Which policy weights play this side best?"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from pathlib import Path

from analysis.display.progress import Progress
from analysis.files.card_rows import CardSource
from analysis.files.changes import Assignments
from analysis.files.lists import ListSources, shipped_files
from analysis.files.policies import Policies, PolicySource, read_player, read_players
from analysis.stats.paired import Pairs
from analysis.studies.commands import for_a_shell, match_arguments
from analysis.studies.running import Machine, Scheduler
from analysis.studies.setup import DEFAULT_SEED, MOST_GAMES, Number, Setup, prepare, read_lineups, whole_option
from analysis.studies.trials import one_leg, run_trial, shared_out
from analysis.studies.tune_result import Effort, Trial, TuneResult
from analysis.studies.tuning import Bout, improve, least_budget
from analysis.studies.weights import weighted
from simcore.errors import InputError, fold, unknown
from simcore.players.player import Player
from simcore.registry import GameSource

_BUDGET_IN_ROWS = 50
_BOTH = "both"


def tune(
    game: GameSource,
    lists: ListSources = None,
    *,
    side: str | None = None,
    against: Policies = None,
    broad: bool = False,
    games: Number = 20_000,
    budget: Number | None = None,
    seed: Number = DEFAULT_SEED,
    threads: Number | None = None,
    scheduler: Scheduler = None,
    policy: "PolicySource | Sequence[PolicySource]" = "default",
    rule: Assignments = None,
    cards: "CardSource | None" = None,
    set: Assignments = None,
    out: str | Path | None = None,
    progress: bool = True,
) -> TuneResult:
    """Improves the weights of `policy` for one `side` (the first, or "both"), in `budget` games against a pool.

    The pool is `against`, or else the starting weights, `default` and the styles. `broad` plays on every shipped list
    and victory reading. Before and after are then measured on `games` fresh games. A .toml as `out` gets the weights.
    The result's `frame` has before and after, against the whole pool and against each opponent.
    """
    setup = prepare(game, lists, seed, policy, rule, cards, set)
    start, sides = weighted(setup.game, setup.players[0]), _sides(setup, side)
    if setup.players[1] is not start:
        raise InputError("--policy: give it once, for the weights to start from. Give the opponents with --against")
    if broad and lists:
        raise InputError(f"--broad plays on the shipped {setup.game.list_word}s, so it takes none")
    count, machine = whole_option("games", games, 1, MOST_GAMES), Machine.checked(threads, progress, scheduler)
    # Sides with names of their own have weights of their own, and get equal effort.
    groups = [[each] for each in sides] if setup.game.side_names else [sides]
    least = len(groups) * least_budget(len(setup.game.kernel().settings.tuned()))
    allowed = (
        max(least, min(MOST_GAMES, count * _BUDGET_IN_ROWS))
        if budget is None
        else whole_option("budget", budget, least, MOST_GAMES)
    )
    pool = read_players(setup.game, against) or _usual_pool(setup, start)
    path = TuneResult.destination(out, [*setup.files, *(each.file for each in pool if each.file)])

    for opponent in pool:
        machine.match(setup.with_players(start, opponent))
    bouts = list(_bouts(setup, pool, sides, broad))
    tuned, played = start, 0
    with machine.playing(setup, allowed + 2 * count):
        for group in groups:
            tuned, spent = improve(
                tuned, [bout for bout in bouts if bout.side in group], allowed // len(groups), machine
            )
            played += spent
        trial = _measure(start, tuned, bouts, count, machine)
    options = [("--policy", start.name), ("--side", _BOTH if len(sides) > 1 else setup.sides[sides[0]])]
    options += [
        *(("--against", each.name) for each in pool if against),
        ("--budget", str(allowed)),
        ("--games", str(count)),
    ]
    command = [
        "evenmatch",
        "tune",
        *match_arguments(setup),
        *(word for each in options for word in each),
        *["--broad"] * broad,
    ]
    return TuneResult(
        setup,
        sides,
        tuned,
        trial,
        Effort(played, [each.name for each in pool], broad, " ".join(map(for_a_shell, command))),
    ).written_to(path)


def _sides(setup: Setup, side: str | None) -> list[int]:
    names = [fold(name) for name in setup.sides]
    if side is not None and fold(side) not in (*names, _BOTH):
        raise InputError(f"--side: {unknown('side', side, (*setup.sides, _BOTH))}")
    return [0] if side is None else [names.index(fold(side))] if fold(side) in names else [0, 1]


def _usual_pool(setup: Setup, start: Player) -> list[Player]:
    game = setup.game
    # Its tuned default is left out when tuning starts anew, so that the result does not depend on the last one.
    names = [*["default"] * (start.name != "untuned"), *game.styles()]
    names += [name for name in game.policy_names if ":" not in name and name not in ("default", *names)]
    pool = [start, *(read_player(game, name) for name in names if name != start.name)]
    return pool if len(pool) > 1 else [*pool, read_player(game, "random")]


def _bouts(setup: Setup, pool: Sequence[Player], sides: Sequence[int], broad: bool) -> Iterator[Bout]:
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
        yield from (Bout(each.with_players(opponent, opponent), packed, side) for side in sides for opponent in pool)


def _measure(start: Player, tuned: Player, bouts: Sequence[Bout], games: int, machine: Machine) -> Trial:
    trial = Trial()
    with Progress("Measuring", machine.progress, 2 * games) as progress:
        for bout, numbers in zip(bouts, shared_out(range(games), [1] * len(bouts)), strict=True):
            before, after = (partial(one_leg, bout.match(player), bout.side) for player in (start, tuned))
            _, pairs = run_trial([before, after], numbers, machine, progress)
            for total in (trial.overall, trial.by_opponent.setdefault(bout.setup.policies[0], Pairs())):
                total.counts += pairs.counts
    trial.by_opponent = {name: pairs for name, pairs in trial.by_opponent.items() if pairs.counts.any()}
    return trial
