"""Packs matches from their drafts: one for Python to hold, or a series that the kernel goes through by itself."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcore.compiler.jit import RecordArgument, unchecked_call
from simcore.compiler.locking import one_per_game
from simcore.contract.kernel import Drafts, Kernel, Packed


@dataclass(frozen=True)
class Series:
    """Many pairs of lists, which take the game numbers in turn."""

    drafts: Drafts
    ends: NDArray[np.int64]
    """For each of them: the first game number that is no longer its own."""
    shifts: NDArray[np.int64] | None = None
    """For each of them: what is added to those numbers to give the games that it plays. So pairs can share luck."""


def assembled(kernel: Kernel, drafts: Drafts) -> Packed:
    """The first of the matches."""
    assert kernel.assembly
    records: list[Any] = [drafts.matches[:1], kernel.tables.new(), kernel.state.new()]
    unchecked_call(kernel.assembly.assemble)(drafts.cards, drafts.parts, *map(RecordArgument, records))
    return Packed(*records[1:])


@one_per_game
def unassembled(kernel: Kernel) -> Packed:
    """For a series, which assembles each of its matches in a copy of this."""
    return Packed(kernel.tables.new(), kernel.state.new())
