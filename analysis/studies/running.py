"""Plays a checked match. Importing this loads numba, so studies that play nothing leave it alone."""

import time
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

from analysis.display.progress import announce_compile
from analysis.stats.tally import Tally
from analysis.studies.setup import Number, Setup, whole_option
from simcore.engine import Match, Rows, engine_for
from simcore.errors import Problems, quoted, unknown
from simcore.game import Policy
from simcore.runner import in_background, play_chunks, usable_cores

_MOST_THREADS = 1024


@dataclass(frozen=True)
class Machine:
    """How to play, which never changes what is played."""

    threads: int
    progress: bool

    @classmethod
    def checked(cls, threads: Number | None, progress: bool) -> "Machine":
        return cls(usable_cores() if threads is None else whole_option("threads", threads, 1, _MOST_THREADS), progress)

    def match(self, setup: Setup, also: Iterable[Any] = ()) -> Match:
        """Packed, compiled and ready to play. `also` names more kernels that the study will call."""
        announce = partial(announce_compile, setup.game.title) if self.progress else lambda: None
        return in_background(partial(_compiled_match, setup, also), announce)

    def tallied(self, match: Match, checkpoints: Iterable[int], tally: Tally) -> Generator[Rows, None, None]:
        """The chunks in order, each added to `tally` before it is handed on."""
        started = time.perf_counter()
        with closing(play_chunks(match, checkpoints, self.threads)) as chunks:
            for rows in chunks:
                tally.add(rows)
                tally.seconds = time.perf_counter() - started
                yield rows


def _compiled_match(setup: Setup, also: Iterable[Any]) -> Match:
    problems, policies = Problems(), []
    for name in setup.policies:
        with problems.at(f"--policy {quoted(name)}"):
            policies.append(_policy(setup, name))
    problems.raise_any()
    first, second = policies
    match = Match(
        engine_for(setup.game.kernel()), setup.game.pack(setup.lineups, setup.rules), (first, second), setup.seed
    )
    match.entry_points(*also)
    return match


def _policy(setup: Setup, name: str) -> Policy:
    game = setup.game
    policy = engine_for(game.kernel()).random if name == "random" else game.policy(name, setup.rules)
    if policy is None:
        raise unknown("policy", name, ("random", *game.policy_names))
    return policy
