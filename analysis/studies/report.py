"""All of it on one page."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import analysis
from analysis.display.progress import announce
from analysis.files.card_rows import CardSource
from analysis.files.changes import Assignments
from analysis.files.lists import ListSources
from analysis.files.policies import Policies
from analysis.files.read_once import reading_once
from analysis.studies.commands import command_for
from analysis.studies.report_plan import USUAL_MINUTES, VERDICT, Entry, ReportPlan
from analysis.studies.report_result import Answer, ReportResult
from analysis.studies.running import Machine, Scheduler
from analysis.studies.setup import DEFAULT_SEED, MOST_GAMES, Number, Setup, fraction_option, prepare, whole_option
from analysis.studies.trials import TOLERANCE
from analysis.studies.typical_game import typical_game
from simcore.errors import InputError, InputWarning, OutageError
from simcore.registry import GameSource

_MOST_MINUTES = 10**5


def report(
    game: GameSource,
    lists: ListSources = None,
    *,
    tolerance: float = TOLERANCE,
    minutes: Number = USUAL_MINUTES,
    games: Number | None = None,
    seed: Number = DEFAULT_SEED,
    threads: Number | None = None,
    scheduler: Scheduler = None,
    policy: Policies = None,
    rule: Assignments = None,
    cards: "CardSource | None" = None,
    set: Assignments = None,
    out: str | Path | None = None,
    progress: bool = True,
) -> ReportResult:
    """Runs the main studies, sized to take about `minutes` on two cores, and with at most `games` for a row.

    An .html as `out` gets the page. The result's `frame` has a row a study, with its finding and its command.
    """
    sources, policies = _listed(lists), _listed(policy)
    with reading_once():
        setup, machine = (
            prepare(game, sources, seed, policies, rule, cards, set),
            Machine.checked(threads, progress, scheduler),
        )
        band = fraction_option("tolerance", tolerance, 0.5)
        length = whole_option("minutes", minutes, 1, _MOST_MINUTES)
        most = MOST_GAMES if games is None else whole_option("games", games, 1, MOST_GAMES)
        fairness = {} if band == TOLERANCE else {"tolerance": band}
        entries = list(ReportPlan(setup, length, most, fairness).entries())
        path = ReportResult.destination(out, setup.files)
        shared: dict[str, Any] = {"seed": seed, "rule": setup.rule_changes, "cards": cards, "set": setup.cards.changes}
        shared |= {"game": game, "threads": threads, "progress": progress}
        answers = []
        with machine.playing(setup, sum(entry.games for entry in entries if entry.is_affordable)):
            for number, entry in enumerate(entries, 1):
                if progress and entry.is_affordable:
                    announce(f"Report, part {number} of {len(entries)}: {entry.study}")
                answers.append(_answer(entry, setup, sources or setup.game.default_lists, policies, shared))
            index, showing = typical_game(setup, entries[0].options["games"], machine)
    given = ({} if length == USUAL_MINUTES else {"minutes": length}) | ({} if games is None else {"games": most})
    return ReportResult(setup, given | fairness, answers, index, showing).written_to(path)


def _listed(given: Any) -> list[Any]:
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(given)
    return [] if given is None else [given]


def _answer(
    entry: Entry, setup: Setup, lists: Sequence[Any], policies: Sequence[Any], shared: Mapping[str, Any]
) -> Answer:
    if entry.side:
        lists, policies = lists[::-1], policies[::-1]
        setup = replace(setup, list_arguments=setup.list_arguments[::-1]).with_players(*setup.players[::-1])
    if not entry.is_affordable:
        return Answer(entry, command_for(entry.study, setup, {}), "it needs more --games or --minutes")
    command = command_for(entry.study, setup, entry.options)
    try:
        # They were given when the inputs were first read.
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            result = getattr(analysis, entry.study)(lists=lists, policy=policies, **shared, **entry.options)
    except InputError as refusal:
        if entry.section == VERDICT or isinstance(refusal, OutageError):
            raise
        return Answer(entry, command, "; ".join(refusal.problems))
    return Answer(entry, command, result)
