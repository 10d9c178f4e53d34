"""Joins one game's kernel to the shared play loop."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcore.compiler.jit import specialise
from simcore.compiler.locking import one_per_game
from simcore.contract.kernel import Kernel, Lanes, Packed, Policy, effort_of
from simcore.contract.records import Flag, Int64, array_of, record_type
from simcore.contract.status import Summary
from simcore.runtime import play_loop
from simcore.runtime.assembly import Series

Rows = NDArray[Any]
"""A row a game, in order: `summary` and `metrics[side]`."""
SUMMARY_ROW = np.dtype([("summary", Summary.dtype)])


class Engine:
    def __init__(self, kernel: Kernel) -> None:
        self.row = record_type("Row", summary=Summary, metrics=array_of(kernel.metrics, 2))
        self.loop_state = record_type(
            "LoopState",
            seed=Int64,
            first_game=Int64,
            finished=Int64,
            luck=Int64,
            under_way=Flag,
            stop=Flag,
            policies=array_of(Int64, 2),
            state=kernel.state,
            actions=kernel.actions,
            action=kernel.action,
            policy_states=array_of(kernel.policy_state, 2),
            opening=kernel.state,
            log=kernel.log,
        )
        names = kernel.names() | {"LoopState": self.loop_state, "Row": self.row}
        self.play_games = specialise(play_loop.play_games, kernel.name, names)
        if assembly := kernel.assembly:
            names |= {"CompiledCard": assembly.card, "Part": assembly.part, "Draft": assembly.draft}
            self.assemble, self.play_series = assembly.assemble, specialise(play_loop.play_series, kernel.name, names)
        self.lanes, self.predictable_policy = kernel.lanes, kernel.predictable_policy
        if lanes := kernel.lanes:
            in_lanes = {"GamesInLanes": lanes.games, "play_out": lanes.play_out}
            self.play_in_lanes = specialise(play_loop.play_in_lanes, kernel.name, names | in_lanes)
        chooser = specialise(play_loop.choose_at_random, kernel.name, names)
        self.random = Policy("random", chooser, kernel.settings.new())
        self.as_told = Policy(
            "a person", specialise(play_loop.choose_as_told, kernel.name, names), kernel.settings.new()
        )


engine_for = one_per_game(Engine)


@dataclass(frozen=True)
class Match:
    """All that fixes a game but its number."""

    engine: Engine
    packed: Packed
    policies: tuple[Policy, Policy]
    seed: int
    how_to_replay: Callable[[int], str] | None = None
    """For the message when a game cannot go on."""
    series: Series | None = None
    """If the lists change with the game's number. Each pair is then assembled in a copy of `packed`."""

    @property
    def searches(self) -> bool:
        return any(policy.simulations for policy in self.policies)

    @property
    def lanes(self) -> Lanes | None:
        """If its games can be played in them."""
        at_random = all(policy.choose is self.engine.random.choose for policy in self.policies)
        return self.engine.lanes if at_random and not self.series else None

    @property
    def effort(self) -> float:
        return effort_of(self.policies)

    def entry_points(self, *also: Any) -> list[Any]:
        """The loop, the two policies and any other kernels, compiled or loaded from the cache."""
        functions: list[Any] = [self.engine.play_games, *(policy.choose for policy in self.policies), *also]
        functions += [self.engine.play_series, self.engine.assemble] if self.series else []
        functions += [self.engine.play_in_lanes] if self.lanes else []
        return [function.entry_point for function in functions]


def joined_rows(chunks: Sequence[Rows]) -> Rows:
    """As bytes, which Python joins far more quickly than numpy joins records."""
    if len(chunks) == 1:
        return chunks[0]
    return np.frombuffer(b"".join(rows.view(np.uint8).data for rows in chunks), chunks[0].dtype)


def only_summaries(rows: Rows) -> Rows:
    """Without the metrics, which take most of the room."""
    short = np.zeros(len(rows), SUMMARY_ROW)
    short["summary"] = rows["summary"]
    return short
