"""Plays a checked match. Importing this loads numba, so studies that play nothing leave it alone."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from analysis.display.progress import Progress, announce_compile
from analysis.stats.tally import Tally
from analysis.studies.commands import replay_command
from analysis.studies.setup import Number, Setup, whole_option
from simcore.engine import Dealer, Match, Rows, engine_for
from simcore.errors import Problems, quoted
from simcore.game import Packed
from simcore.runner import in_background, play_batches, usable_cores

_MOST_THREADS = 1024

Note = TypeVar("Note")


@dataclass(frozen=True)
class Machine:
    """How to play, which never changes what is played."""

    threads: int
    progress: bool

    @classmethod
    def checked(cls, threads: Number | None, progress: bool) -> "Machine":
        return cls(usable_cores() if threads is None else whole_option("threads", threads, 1, _MOST_THREADS), progress)

    @property
    def cores(self) -> int:
        return min(self.threads, usable_cores())

    def match(self, setup: Setup, also: Iterable[str] = ()) -> Match:
        """Packed, compiled and ready to play. `also` names the contract's functions that the study will call."""
        announce = partial(announce_compile, setup.game.title) if self.progress else lambda: None
        return in_background(partial(_compiled_match, setup, also), announce)

    def play(
        self,
        batches: Iterable[tuple[Match, range]],
        take: Callable[[int, Rows], None],
        progress: Progress | None = None,
    ) -> None:
        """Hands each chunk of rows to `take`, with its batch's number."""
        efforts: dict[int, float] = {}

        def noted() -> Iterator[tuple[Match, range]]:
            for number, (match, games) in enumerate(batches):
                efforts[number] = match.effort
                yield match, games

        with closing(play_batches(noted(), self.threads)) as chunks:
            for number, rows in chunks:
                take(number, rows)
                if progress:
                    progress.advance(len(rows), efforts[number])

    def tallied(self, batches: Iterable[tuple[Match, range]], tally: Tally) -> Generator[Rows, None, None]:
        """The chunks in order, each added to `tally` before it is handed on."""
        started = time.perf_counter()
        with closing(play_batches(batches, self.threads)) as chunks:
            for _, rows in chunks:
                tally.add(rows)
                tally.seconds = time.perf_counter() - started
                yield rows

    def follow(
        self, match: Match, games: range, note: Callable[[Dealer, int], Note], progress: Progress | None = None
    ) -> list[Note]:
        """What `note` makes of each game, which it plays with its log on."""
        dealer, notes, wanted = Dealer(match), list[Note](), list(games)

        def work() -> None:
            for number in wanted:
                notes.append(note(dealer, number))
                if progress and wanted:
                    progress.advance(1)

        try:
            # On another thread, since a search can keep one from hearing Ctrl-C for seconds.
            in_background(work, lambda: None)
        finally:
            wanted.clear()
            dealer.stop()
        return notes


def seated(setup: Setup, packed: Packed | None = None) -> Match:
    """Compiles whatever is not compiled yet, on this thread. `packed` saves packing the same lists again."""
    problems, policies = Problems(), []
    engine = engine_for(setup.game.kernel())
    for side, player in enumerate(setup.players):
        with problems.at("" if player.own else f"--policy {quoted(player.name)}"):
            policies.append(player.policy(setup.game, setup.rules, setup.cards.table, side))
    problems.raise_any()
    first, second = policies
    packed = packed or setup.game.pack(setup.lineups, setup.rules)
    match = Match(engine, packed, (first, second), setup.seed, partial(replay_command, setup))
    match.entry_points()
    return match


def _compiled_match(setup: Setup, also: Iterable[str]) -> Match:
    match = seated(setup)
    match.entry_points(*(getattr(setup.game.kernel(), name) for name in also))
    return match
