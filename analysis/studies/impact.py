"""What is each card and each mechanic worth?"""

from pathlib import Path

from analysis.display.progress import Progress
from analysis.files.card_rows import CardSource
from analysis.files.changes import Assignments, as_strings
from analysis.files.lists import ListSources
from analysis.files.policies import Policies
from analysis.studies.card_uses import CardUses, counts_by_card
from analysis.studies.course import follow_games
from analysis.studies.handicaps import handicaps_of
from analysis.studies.impact_result import ImpactResult, Worth
from analysis.studies.result import check_plot
from analysis.studies.running import Machine, Scheduler
from analysis.studies.setup import DEFAULT_SEED, Number, Setup, prepare
from analysis.studies.trials import Comparison, games_a_row, of_setup, run_trial
from simcore.errors import Problems, quoted
from simcore.registry import GameSource

_SECONDS_A_ROW = 10
_SECONDS_IN_ALL = 170
_MOST_FOLLOWED = 4000


def impact(
    game: GameSource,
    lists: ListSources = None,
    *,
    stand_in: Assignments = None,
    games: Number | None = None,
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
) -> ImpactResult:
    """Takes each card, each effect and each mechanic away from its side in turn, and plays the same games again.

    A card gives way to `stand_in` where that is legal, and otherwise to an ordinary card. The result's `frame` has
    the cards and then the mechanics, each in order of their worth to their side.
    """
    setup, machine = prepare(game, lists, seed, policy, rule, cards, set), Machine.checked(threads, progress, scheduler)
    problems, stand_ins = Problems(), []
    for text in as_strings(stand_in):
        with problems.at(f"--stand-in {quoted(text)}"):
            stand_ins.append(setup.cards.table.find(text))
    problems.raise_any()
    handicaps = handicaps_of(setup, stand_ins)
    rows = len(handicaps) + 1
    count = games_a_row(setup, games, min(_SECONDS_A_ROW, _SECONDS_IN_ALL / rows))
    path = ImpactResult.destination(out, setup.files)
    check_plot(plot, ImpactResult.kinds, path)
    with machine.playing(setup, count * (rows + 1)):
        course, unplayed = (
            follow_games(setup, min(count, _MOST_FOLLOWED), machine),
            _never_played(setup, count, machine),
        )
        with Progress("Weighing", progress, count * rows) as shown:
            variants = [of_setup(lambda: setup), *(handicap.legs for handicap in handicaps)]
            baseline, *results = run_trial(variants, range(count), machine, shown)
    worths = [
        Worth(each, Comparison("", pairs, len(results)), bool(each.card and (each.side, each.card.id) in unplayed))
        for each, pairs in zip(handicaps, results, strict=True)
    ]
    return ImpactResult(setup, Comparison("baseline", baseline, 0), worths, course).written_to(path, plot)


def _never_played(setup: Setup, games: int, machine: Machine) -> frozenset[tuple[int, str]]:
    match = machine.match(setup)
    if not counts_by_card(match.engine.row.dtype):
        return frozenset()
    uses = CardUses(setup, match.engine.row.dtype)
    with Progress("Counting cards", machine.progress, games) as shown:
        machine.play([(match, range(games))], lambda _, rows: uses.add(rows), shown, with_metrics=True)
    return frozenset(uses.never_played())
