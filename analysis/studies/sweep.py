"""How does the result move with one or two values, and where is the game fair?"""

import math
from itertools import product
from pathlib import Path

from analysis.display.wording import counted, duration
from analysis.files.card_rows import CardSource
from analysis.files.changes import Assignments
from analysis.files.lists import ListSources
from analysis.files.policies import Policies
from analysis.files.ranges import Ranges, read_axes, refuse_if_not_in_play
from analysis.studies.running import Machine, Scheduler
from analysis.studies.setup import DEFAULT_SEED, Number, Setup, fraction_option, prepare, whole_option
from analysis.studies.sweep_result import SweepResult
from analysis.studies.trials import TOLERANCE, games_a_row
from analysis.studies.variant_trial import VariantTrial
from simcore.errors import InputError
from simcore.registry import GameSource

_SECONDS_A_POINT = 15
_SECONDS_IN_ALL = 200
_SECONDS_TO_SEAT = 0.02
_FEWEST_PLAIN_GAMES = 2000
"""By default. With fewer, no point could be shown to be fair."""


def sweep(
    game: GameSource,
    lists: ListSources = None,
    *,
    vary: Ranges = None,
    tolerance: float = TOLERANCE,
    games: Number | None = None,
    max_minutes: Number = 60,
    seed: Number = DEFAULT_SEED,
    threads: Number | None = None,
    scheduler: Scheduler = None,
    policy: Policies = None,
    rule: Assignments = None,
    cards: "CardSource | None" = None,
    set: Assignments = None,
    out: str | Path | None = None,
    progress: bool = True,
) -> SweepResult:
    """Plays each value of `vary`, such as "Tahu.life=4..12", on the same games. Two of them make a grid.

    A grid that would take over `max_minutes` is refused. The result's `frame` has a row a point, with its verdict.
    """
    setup, machine = prepare(game, lists, seed, policy, rule, cards, set), Machine.checked(threads, progress, scheduler)
    axes, band = read_axes(setup.game, setup.cards.table, vary), fraction_option("tolerance", tolerance, 0.5)
    if not 1 <= len(axes) <= 2:
        raise InputError("give --vary once or twice, such as --vary turn_limit=20..100:20")
    refuse_if_not_in_play(axes, setup.cards_in_play())
    points = math.prod(axis.size for axis in axes)
    count = games_a_row(setup, games, min(_SECONDS_A_POINT, _SECONDS_IN_ALL / (points + 1)))
    count = max(count, int(_FEWEST_PLAIN_GAMES / setup.effort)) if games is None else count
    _refuse_if_too_long(setup, points, count, machine, whole_option("max-minutes", max_minutes, 1, 10**9))
    grid = product(*([f"{axis.key}={value}" for value in axis.values()] for axis in axes))
    trial = VariantTrial(setup, ((", ".join(point),) * 2 for point in grid), "--vary")
    path = SweepResult.destination(out, setup.files)
    baseline, *rows = trial.play(count, machine, "Sweeping")
    return SweepResult(setup, axes, band, baseline, rows).written_to(path)


def _refuse_if_too_long(setup: Setup, points: int, games: int, machine: Machine, minutes: int) -> None:
    seconds = points * (_SECONDS_TO_SEAT + games * setup.effort / setup.game.pace / machine.cores)
    if seconds > 60 * minutes:
        raise InputError(
            f"--vary: {counted(points, 'point')} of {counted(games, 'game')} would take about {duration(seconds)}, "
            f"and the limit is {counted(minutes, 'minute')}. "
            "Take longer steps (4..40:4) or fewer --games, or raise --max-minutes"
        )
