"""What every policy has of its own. Each game adds its `settings` and its `workspace`."""

from typing import Annotated

from simcore.contract.records import Array, Float, Int64, Record
from simcore.runtime.streams import Stream

MEMORY_CELLS = 16


class BasePolicyState(Record):
    dice: Stream
    searcher: Int64
    """The address of the searcher, if the policy is a search."""
    evaluator: Int64
    """The address of the evaluator, if the policy has learned the game."""
    games: Int64
    """How many its seat has begun."""
    memory: Annotated[Array[Float], MEMORY_CELLS]
    """For a user's policy. Zeroed before each game, like the workspace."""
