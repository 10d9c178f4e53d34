"""Compiles and plays checked matches. Importing this loads numba, so studies that play nothing leave it alone."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from analysis.display.progress import Progress
from analysis.execution.context import RunContext
from analysis.specs.commands import replay_command
from analysis.specs.setup import Setup
from analysis.stats.tally import Tally
from simcore.compiler.second_process import compiling_aside
from simcore.contract.game import Game
from simcore.contract.kernel import Packed
from simcore.players.player import Player
from simcore.players.seating import Seating
from simcore.runtime.assembly import Series, unassembled
from simcore.runtime.engine import Match, Rows, engine_for
from simcore.runtime.executor import in_background, play_batches
from simcore.runtime.game_runner import GameRunner

Note = TypeVar("Note")


def _seating(setup: Setup) -> Seating:
    return Seating(setup.game, setup.players, setup.rules, setup.cards.table)


def seated(setup: Setup, packed: Packed | None = None, series: Series | None = None) -> Match:
    """Compiles whatever is not compiled yet, on this thread. `packed` or `series` takes the place of its lists."""
    seating = _seating(setup)
    if series:
        return seating.match(unassembled(setup.game.kernel()), setup.seed, series=series)
    if packed:
        return seating.match(packed, setup.seed)
    return seating.match(setup.game.pack(setup.lineups, setup.rules), setup.seed, partial(replay_command, setup))


def compiled_match(setup: Setup, context: RunContext, also: Iterable[str] = ()) -> Match:
    """Packed, compiled and ready to play. `also` names the contract's functions that the study will call."""

    def compile_all() -> Match:
        with compiling_aside(_independent_kernels(setup) if context.executors.cores > 1 else ()):
            # A fault in a policy is told first. The loop comes next, since the other process leaves it to this one.
            _seating(setup.with_players(*map(_without_what_waits, setup.players))).policies()
            _ = engine_for(setup.game.kernel()).play_games.entry_point
            match = seated(setup)
        match.entry_points(*(getattr(setup.game.kernel(), name) for name in also))
        return match

    return compiling(compile_all, setup.game, context)


def compiling(task: Callable[[], Note], game: Game, context: RunContext) -> Note:
    """Runs a task that may compile, and tells the user if it does."""
    words = f"Compiling {game.title} for this machine. This takes up to a minute, and is kept for later runs."
    return in_background(task, partial(context.progress.announce_once, words), context.cancelled)


def _without_what_waits(player: Player) -> Player:
    """A search and a network both need their guide compiled, which the other process may be doing."""
    return replace(player, simulations=0, knowledge=None) if player.simulations or player.knowledge else player


def _independent_kernels(setup: Setup) -> list[Any]:
    """Those of a shipped card game that take about as long to compile as its play loop, and share no code with it."""
    if (assembly := setup.game.kernel().assembly) is None or setup.game.is_own:
        return []
    policies = (setup.game.policy(player.base, setup.rules) for player in setup.players if not player.own)
    return [*(policy.choose for policy in policies if policy), assembly.assemble]


def _chunks(
    batches: Iterable[tuple[Match, range]], context: RunContext, with_metrics: bool
) -> Generator[tuple[int, Rows], None, None]:
    with closing(play_batches(batches, context.executors.new(with_metrics, context.cancelled))) as chunks:
        for chunk in chunks:
            context.stop_if_cancelled()
            yield chunk


def play_matches(
    batches: Iterable[tuple[Match, range]],
    take: Callable[[int, Rows], None],
    context: RunContext,
    progress: Progress | None = None,
    with_metrics: bool = False,
) -> None:
    """Hands each chunk of rows to `take`, with its batch's number. Rows may hold no more than their summaries."""
    efforts: dict[int, float] = {}

    def noted() -> Iterator[tuple[Match, range]]:
        for number, (match, games) in enumerate(batches):
            efforts[number] = match.effort
            yield match, games

    with closing(_chunks(noted(), context, with_metrics)) as chunks:
        for number, rows in chunks:
            take(number, rows)
            if progress:
                progress.advance(len(rows), efforts[number])


def tallied(batches: Iterable[tuple[Match, range]], tally: Tally, context: RunContext) -> Generator[Rows, None, None]:
    """The chunks in order, each added to `tally` before it is handed on."""
    started = time.perf_counter()
    with closing(_chunks(batches, context, with_metrics=True)) as chunks:
        for _, rows in chunks:
            tally.add(rows)
            tally.seconds = time.perf_counter() - started
            yield rows


def follow(
    match: Match,
    games: Iterable[int],
    note: Callable[[GameRunner, int], Note],
    context: RunContext,
    progress: Progress | None = None,
) -> list[Note]:
    """What `note` makes of each game, which it plays with its log on."""
    runner, notes, wanted = GameRunner(match), list[Note](), list(games)

    def work() -> None:
        for number in wanted:
            notes.append(note(runner, number))
            if progress and wanted:
                progress.advance(1)

    try:
        # On another thread, since a search can keep one from hearing Ctrl-C for seconds.
        in_background(work, lambda: None, context.cancelled)
    finally:
        wanted.clear()
        runner.stop()
    return notes
