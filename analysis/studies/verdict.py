"""Is a side overpowered?"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np

from analysis.display.progress import Progress
from analysis.files.card_rows import CardSource
from analysis.files.changes import Assignments
from analysis.files.lists import ListSources
from analysis.files.policies import Policies
from analysis.stats.balance import Standard, checkpoints
from analysis.stats.intervals import anytime
from analysis.stats.tally import Tally
from analysis.studies.best_lists import LEAST_FOR_BEST_LISTS, BestLists, find_best_lists
from analysis.studies.figures import Figures
from analysis.studies.match_charts import match_plots
from analysis.studies.racing import read_budget
from analysis.studies.result import check_plot
from analysis.studies.running import Machine, Scheduler
from analysis.studies.setup import DEFAULT_SEED, MOST_GAMES, Number, Setup, fraction_option, prepare, whole_option
from analysis.studies.stronger import with_stronger_players
from analysis.studies.trials import TOLERANCE, games_a_row
from analysis.studies.verdict_result import Judgement, VerdictResult
from simcore.errors import InputError
from simcore.registry import GameSource
from simcore.runtime.engine import Match

_OTHER_READINGS_PRECISION = 0.02
_BEST_LISTS_SECONDS = 4
_GAMES_AT_PRECISION_1 = 4
"""Roughly. A precision ten times as fine takes a hundred times the games."""


def verdict(
    game: GameSource,
    lists: ListSources = None,
    *,
    tolerance: float = TOLERANCE,
    confidence: float = 0.95,
    precision: float = 0.005,
    games: Number = 10_000_000,
    best_lists: bool = False,
    budget: Number | None = None,
    seed: Number = DEFAULT_SEED,
    threads: Number | None = None,
    scheduler: Scheduler = None,
    policy: Policies = None,
    rule: Assignments = None,
    cards: "CardSource | None" = None,
    set: Assignments = None,
    out: str | Path | None = None,
    plot: str | None = None,
    progress: bool = True,
) -> VerdictResult:
    """Plays until the win rate is known to within `precision`, or for `games` at most, and judges it.

    A side is overpowered if its whole interval lies outside 0.5 ± `tolerance`. The other options are those
    of the command line. The result's `frame` has a row for each victory reading, the one in force first.

    With `best_lists`, it first spends `budget` games on finding the lists that players would come to, and judges those.
    """
    setup = prepare(game, lists, seed, policy, rule, cards, set)
    standard = Standard(
        fraction_option("tolerance", tolerance, 0.5),
        fraction_option("confidence", confidence, 1),
        fraction_option("precision", precision, 0.5),
    )
    most_games, machine = whole_option("games", games, 1, MOST_GAMES), Machine.checked(threads, progress, scheduler)
    path = VerdictResult.destination(out, setup.files)
    check_plot(plot, match_plots(setup.game, not best_lists), path)
    coarse = replace(standard, precision=max(standard.precision, _OTHER_READINGS_PRECISION))

    if budget is not None and not best_lists:
        raise InputError("--budget is for --best-lists")
    allowed = read_budget(budget, min(most_games, games_a_row(setup, None, _BEST_LISTS_SECONDS)), LEAST_FOR_BEST_LISTS)
    expected = min(most_games, _GAMES_AT_PRECISION_1 / standard.precision**2) + allowed * best_lists
    expected += min(most_games, _GAMES_AT_PRECISION_1 / coarse.precision**2) * (len(_readings(setup)) - 1)
    with machine.playing(setup, expected):
        best = find_best_lists(setup, allowed, machine) if best_lists else None
        setup = best.setup if best else setup

        main, *others = (
            _judge(reading, variant, standard if variant is setup else coarse, most_games, machine, best)
            for reading, variant in _readings(setup)
        )
        check = None
        if best and (stronger := with_stronger_players(setup, allowed)):
            check = _judge("with a search", stronger[0], standard, min(most_games, stronger[1]), machine, best)
    return VerdictResult(main, others, best, check, machine).written_to(path, plot)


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
    reading: str, setup: Setup, standard: Standard, most_games: int, machine: Machine, best: BestLists | None
) -> Judgement:
    pairings = list(best.pairings(setup)) if best else [(setup, 1.0)]
    matches, tally = [machine.match(each) for each, _ in pairings], Tally()
    stops = checkpoints(most_games)
    next_stop = expected = next(stops)
    batches = _drawn_in_turn(matches, [share for _, share in pairings], checkpoints(most_games), setup.seed)
    chunks = machine.tallied(batches, tally)
    with Progress(f"Playing {reading}".strip(), machine.progress) as progress, closing(chunks):
        for _ in chunks:
            if tally.games == next_stop:
                shortfall = standard.shortfall(tally)
                if shortfall <= 1:
                    break
                next_stop = next(stops, most_games)
                expected = min(most_games, max(next_stop, int(round(tally.games * shortfall**2, -3))))
            progress.update(tally.games, expected)
    return Judgement(reading, Figures(setup, tally, anytime, standard.confidence), standard, *standard.judge(tally))
