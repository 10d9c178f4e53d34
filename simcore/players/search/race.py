"""The root: sequential halving (Karnin, Koren and Somekh, 2013) among challengers to the guide's choice.

Every runner plays the same redeals with the same luck, and is judged by its lead over the guide's choice on each.
That takes most of the luck out of the comparison.
"""

import math
from typing import Annotated

from simcore.compiler.jit import inlined, kernel
from simcore.contract.records import Array, Float, Int64, Record

_MOST_RUNNERS = 32
_SIMULATIONS_A_RUNNER = 40
_FEWEST_RUNNERS = 3
_DEALS_BEFORE_DROPPING = 16
_SIMULATIONS_A_DEAL_WAITED = 32
_HOPELESS = 2.0
"""Standard errors behind the guide's choice."""


class Runner(Record):
    action: Int64
    lead: Float
    squares: Float
    """These two are sums over the deals."""


class Race(Record):
    count: Int64
    """The first runner is the guide's choice, and is never dropped."""
    deals: Int64
    runners: Annotated[Array[Runner], _MOST_RUNNERS]


@inlined
def places_for(simulations: int) -> int:
    return min(_MOST_RUNNERS, simulations, _FEWEST_RUNNERS + simulations // _SIMULATIONS_A_RUNNER)


@inlined
def enter(race: Race, action: int) -> None:
    for index in range(race.count):
        if race.runners[index].action == action:
            return
    runner = race.runners[race.count]
    runner.action, runner.lead, runner.squares = action, 0.0, 0.0
    race.count += 1


@inlined
def _bound(race: Race, index: int, errors: float) -> float:
    """The runner's mean lead, plus that many standard errors."""
    runner, deals = race.runners[index], max(1, race.deals)
    spread = max(0.0, runner.squares - runner.lead**2 / (deals + 1))
    return (runner.lead + errors * math.sqrt(spread)) / deals


@inlined
def _drop(race: Race, index: int) -> None:
    race.count -= 1
    race.runners[index] = race.runners[race.count]


@kernel
def drop_hopeless(race: Race, simulations: int) -> None:
    """Those that are surely worse, and those that have never made a difference.

    A deeper search waits longer, since the tree may yet find the follow-up that makes an action good.
    """
    has_waited = race.deals >= max(_DEALS_BEFORE_DROPPING, simulations // _SIMULATIONS_A_DEAL_WAITED)
    for index in range(race.count - 1, 0, -1):
        if has_waited and _bound(race, index, _HOPELESS) <= 0:
            _drop(race, index)


@inlined
def rounds_left(race: Race) -> int:
    rounds = 1
    while 1 << rounds < race.count:
        rounds += 1
    return rounds


@kernel
def halve(race: Race) -> None:
    for _ in range((race.count - 1) // 2):
        worst = 1
        for index in range(2, race.count):
            worst = index if race.runners[index].lead < race.runners[worst].lead else worst
        _drop(race, worst)


@kernel
def winner(race: Race, doubt: float) -> int:
    """A challenger must lead by `doubt` standard errors."""
    best, best_bound = 0, 0.0
    for index in range(1, race.count):
        if _bound(race, index, -doubt) > best_bound:
            best, best_bound = index, _bound(race, index, -doubt)
    return race.runners[best].action
