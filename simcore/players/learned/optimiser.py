"""Improves networks from the games that they have played."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from simcore.compiler.jit import RecordArgument, unchecked_call
from simcore.players.learned.gradients import Lesson, Plan, gather, learn_from, look_back, take_step
from simcore.players.learned.knowledge import Arrays
from simcore.players.learned.layout import Layout
from simcore.players.learned.network import Network
from simcore.players.learned.recording import Recording
from simcore.runtime.engine import Rows

_CRITIC_MEMORY = 0.92
_MARGIN_WEIGHT = 0.2
_MOMENTS = ("means", "squares")


@dataclass(frozen=True)
class Aims:
    """The part of a `Lesson` that depends on the training, and on how far it has got."""

    curiosity: float
    secret_curiosity: float
    restlessness: float
    margin_share: float
    haste: float
    policy_memory: float
    imitates: bool
    skips_secrets: bool


class Gradient:
    """What one thread has found, since the last step."""

    def __init__(self, layout: Layout, networks: Sequence[Network]) -> None:
        self._lesson, self._sums = Lesson.new(), layout.empty()
        self._lesson.critic_memory, self._lesson.margin_weight = _CRITIC_MEMORY, _MARGIN_WEIGHT
        pairs = [tuple(map(RecordArgument, pair)) for pair in zip(networks, self._sums, strict=True)]
        self._by_side = layout.by_side(pairs)
        self.towers = layout.towers_of(self._sums)

    def add(self, recording: Recording, rows: Rows, side: int, aims: Aims) -> None:
        """It empties the recording."""
        lesson = self._lesson
        lesson.side = side
        for name, value in vars(aims).items():
            setattr(lesson, name, value)
        summaries = np.frombuffer(bytearray(rows["summary"].tobytes()), rows.dtype["summary"])
        recorded, taught = RecordArgument(recording), RecordArgument(lesson)
        unchecked_call(look_back)(recorded, summaries, taught)
        for specialty, (network, sums) in enumerate(self._by_side[side]):
            unchecked_call(learn_from)(recorded, taught, specialty, network, sums)
        recording.count = recording.row_count = 0


class Optimiser:
    def __init__(self, layout: Layout, networks: Sequence[Network], state: Arrays) -> None:
        """With the `state` of an earlier one it carries that on, and `networks` are not used."""
        self._layout = layout
        self.networks = layout.networks(layout.under("weights", state)) if state else networks
        self._moments = {name: layout.networks(layout.under(name, state)) for name in _MOMENTS}
        self._towers = list(zip(*map(layout.towers_of, (self.networks, *self._moments.values())), strict=True))
        self._plans = [RecordArgument(_plan_for(layout)) for _ in self._towers]

    @staticmethod
    def compile() -> None:
        for function in (look_back, learn_from, gather, take_step):
            unchecked_call(function)

    def step(self, gradients: Sequence[Gradient], rate: float, on_threads: Callable[..., Iterable[Any]] = map) -> None:
        """They are added up in order, so the result does not depend on which thread finished first."""

        def move(place: int) -> None:
            (tower, means, squares), plan = self._towers[place], self._plans[place]
            plan.fields["rate"] = rate
            total, *parts = (gradient.towers[place] for gradient in gradients)
            for part in parts:
                unchecked_call(gather)(total, part, plan)
            unchecked_call(take_step)(tower, total, means, squares, plan)

        list(on_threads(move, range(len(self._towers))))

    def state(self) -> Arrays:
        state = dict[str, Any]()
        for folder, networks in {"weights": self.networks, **self._moments}.items():
            state |= self._layout.arrays(networks, folder)
        return state


def _plan_for(layout: Layout) -> Plan:
    plan: Any = Plan.new()
    plan.row_count = layout.row_count
    for name, place in layout.places.items():
        shape = layout.shapes[name]
        # All the steps along a scale add up, so each is smaller.
        plan.shares[place] = 1 / np.sqrt(shape.size) if shape.is_ordered else 1
        plan.continues[place] = shape.is_ordered & (np.arange(shape.rows) % shape.size > 0)
    return plan  # type: ignore[no-any-return]
