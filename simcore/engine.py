"""Joins one game's kernel to the shared play loop."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from simcore import play_loop
from simcore.errors import KernelError
from simcore.game import Kernel, Packed, Policy
from simcore.jit import specialise
from simcore.records import Flag, Int64, array_of, copy_of, record_type
from simcore.status import Summary

Rows = NDArray[Any]
"""A row a game, in order: `summary` and `metrics[side]`."""


class Engine:
    def __init__(self, kernel: Kernel) -> None:
        self.row = record_type("Row", summary=Summary, metrics=array_of(kernel.metrics, 2))
        self.desk = record_type(
            "Desk",
            seed=Int64,
            first_game=Int64,
            finished=Int64,
            luck=Int64,
            under_way=Flag,
            stop=Flag,
            state=kernel.state,
            actions=kernel.actions,
            action=kernel.action,
            minds=array_of(kernel.mind, 2),
            opening=kernel.state,
            blank_workspace=kernel.workspace,
            log=kernel.log,
        )
        private_parts, *_ = get_args(kernel.state.fields["private"])
        names = {
            "Public": kernel.state.fields["public"],
            "Private": get_args(private_parts)[0],
            "Actions": kernel.actions,
            "Tables": kernel.tables,
            "Mind": kernel.mind,
            "Desk": self.desk,
            "Row": self.row,
            "setup": kernel.setup,
            "legal_actions": kernel.legal_actions,
            "read_action": kernel.read_action,
            "apply": kernel.apply,
            "measure": kernel.measure,
        }
        self.play_games = specialise(play_loop.play_games, kernel.name, names)
        chooser = specialise(play_loop.choose_at_random, kernel.name, names)
        self.random = Policy("random", chooser, kernel.settings.new())


engine_for = cache(Engine)


@dataclass(frozen=True)
class Match:
    """All that fixes a game but its number."""

    engine: Engine
    packed: Packed
    policies: tuple[Policy, Policy]
    seed: int

    def entry_points(self, *also: Any) -> list[Any]:
        """The loop, the two policies and any other kernels, compiled or loaded from the cache."""
        functions: list[Any] = [self.engine.play_games, *(policy.choose for policy in self.policies), *also]
        return [function.entry_point for function in functions]


class Dealer:
    """Plays a match's games on one thread, at a desk of its own."""

    def __init__(self, match: Match) -> None:
        self._match = match
        loop, *self._policies = match.entry_points()
        # Straight to the machine code: numba would spend longer on the records' types than on thousands of games.
        self._play_games = loop.get_overload(loop.signatures[0])
        self._desk = match.engine.desk.new()
        self._desk.seed = match.seed
        self._desk.opening = match.packed.opening
        for side, policy in enumerate(match.policies):
            self._desk.minds[side].settings = policy.settings

    def play(self, games: range) -> Rows:
        rows = self._begin(games, logged=False)
        self._resume(rows)
        return rows[: self._desk.finished]

    def steps(self, game: int) -> Iterator[tuple[list[Any], Any]]:
        """The events and the state after the set-up, and after each action of one game."""
        rows = self._begin(range(game, game + 1), logged=True)
        log = self._desk.log
        while True:
            log.count = 0
            self._resume(rows)
            if self._desk.finished or self._desk.stop:
                return
            yield list(log.events[: log.count].copy()), copy_of(self._desk.state)

    def stop(self) -> None:
        """From any thread: ends the play at the next decision, for good."""
        self._desk.stop = True

    def _begin(self, games: range, logged: bool) -> Rows:
        desk = self._desk
        desk.first_game, desk.finished, desk.under_way = games.start, 0, False
        desk.log.on = logged
        return np.zeros(len(games), self._match.engine.row.dtype)

    def _resume(self, rows: Rows) -> None:
        try:
            self._play_games(self._desk, self._match.packed.tables, *self._policies, rows)
        except KernelError as error:
            game = self._desk.first_game + self._desk.finished
            raise KernelError(f"game {game} of seed {self._match.seed} cannot go on: {error}") from None
