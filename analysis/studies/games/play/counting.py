"""Plays a fixed number of games, and keeps their totals."""

from collections.abc import Callable, Sequence
from contextlib import closing

from analysis.display.wording import wins_so_far
from analysis.execution.context import RunContext
from analysis.execution.playing import compiled_match, tallied
from analysis.experiments.card_uses import CardUses, counts_by_card
from analysis.specs.setup import Setup
from analysis.stats.tally import Tally
from simcore.errors import InputError
from simcore.runtime.engine import Rows


def play_games(setup: Setup, context: RunContext, games: int, takers: Sequence[Callable[[Rows], None]]) -> Tally:
    """Each of `takers` is handed every chunk of rows, in order."""
    match, tally = compiled_match(setup, context), Tally()
    with (
        context.progress.track("Playing") as progress,
        closing(tallied([(match, range(games))], tally, context)) as chunks,
    ):
        progress.watch(lambda: [wins_so_far(setup.titles[0], tally.wins(0), tally.wins(1))])
        for rows in chunks:
            for take in takers:
                take(rows)
            progress.update(tally.games, games)
    return tally


def card_uses_of(setup: Setup) -> CardUses:
    if not counts_by_card(setup.game):
        raise InputError(f"--by-card: {setup.game.name} does not count by card")
    return CardUses(setup)
