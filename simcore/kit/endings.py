"""The ways in which a user's game can end."""

from enum import IntEnum

from simcore.compiler.jit import inlined
from simcore.contract.status import Outcome, Status


class Ending(IntEnum):
    RULES = 0
    TURN_LIMIT = 1
    ENDLESS = 2
    PILE_LIMIT = 3


@inlined
def end(status: Status, outcome: int, ending: Ending) -> None:
    """The first result stands."""
    if status.outcome == Outcome.PLAYING:
        status.outcome, status.end = outcome, ending
