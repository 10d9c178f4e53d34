"""Starts a live game from a user's options."""

from analysis.execution.context import RunContext
from analysis.experiments.whole_game.pool import with_experts
from analysis.live.game import LiveGame
from analysis.specs.options import MatchOptions
from analysis.specs.setup import prepare
from simcore.errors import InputError, fold, unknown


def start_game(options: MatchOptions, side: int | str, context: RunContext) -> LiveGame:
    """`options.policy` is the opponent."""
    if len(options.policy) > 1:
        raise InputError("opponent: give one policy")
    with context.applied():
        setup = prepare(options)
        setup = setup if options.policy else with_experts(setup)
        sides = {fold(name): number for number in range(2) for name in (str(number), setup.sides[number])}
        if fold(str(side)) not in sides:
            raise unknown("side", str(side), [*setup.sides, "0", "1"])
        return LiveGame(setup, sides[fold(str(side))], context)
