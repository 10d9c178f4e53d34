"""The parts of a state and of a log that every game has, and the row that each game played leaves behind."""

from enum import IntEnum
from typing import Any

from simcore.contract.records import Flag, Float32, Int8, Int32, Int64, Record

NOBODY = -1
CARD_SETS = "cards"
"""The field of a game's metrics, if it has one, that holds sets of cards and not a number."""


class Outcome(IntEnum):
    PLAYING = 0
    FIRST_SIDE_WINS = 1
    SECOND_SIDE_WINS = 2
    DRAW = 3
    TIMEOUT = 4


class Status(Record):
    turn: Int32
    """Turns begun."""
    to_move: Int8
    """The side that the pending decision belongs to."""
    first: Int8
    """The side that moved first, or NOBODY."""
    outcome: Int8
    end: Int8
    """Which of the game's `ends` came about."""
    is_void: Flag
    """The game has not come to the position that is being studied, and so does not count."""


class Summary(Record):
    decisions: Int64
    """Choices among two or more actions."""
    margin: Float32
    """At the end."""
    status: Status


class BaseLog(Record):
    """Each game adds `count` and `events`, with room for the events of one action."""

    on: Flag
    in_search: Flag
    """The game leaves no row, so nothing need be counted for one."""
    predictable_sides: Int8
    """The set of the sides whose policy is `Kernel.predictable_policy`."""
    unasked_decisions: Int64
    """The decisions that the rules have taken for such a side."""


def metric_names(rows: Any) -> list[str]:
    return [name for name in rows["metrics"].dtype.names if name != CARD_SETS]
