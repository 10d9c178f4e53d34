"""The root of the search: sequential halving (Karnin, Koren and Somekh, 2013) among challengers to the guide's choice.

Every candidate plays the same redeals with the same dice, and is judged by its lead over the guide's choice on each.
That takes most of the luck out of the comparison.
"""

import math
from typing import Annotated

from simcore.compiler.jit import inlined, kernel
from simcore.contract.records import Array, Float, Int64, Record

_MOST_CANDIDATES = 32
_SIMULATIONS_A_CANDIDATE = 40
_FEWEST_CANDIDATES = 3
_DEALS_BEFORE_DROPPING = 16
_SIMULATIONS_A_DEAL_WAITED = 32
_HOPELESS = 2.0
"""Standard errors behind the guide's choice."""


class Candidate(Record):
    action: Int64
    lead: Float
    squares: Float
    """These two are sums over the deals."""


class Root(Record):
    count: Int64
    """The first candidate is the guide's choice, and is never dropped."""
    deals: Int64
    candidates: Annotated[Array[Candidate], _MOST_CANDIDATES]


@inlined
def most_candidates(simulations: int) -> int:
    return min(_MOST_CANDIDATES, simulations, _FEWEST_CANDIDATES + simulations // _SIMULATIONS_A_CANDIDATE)


@inlined
def add_candidate(root: Root, action: int) -> None:
    for index in range(root.count):
        if root.candidates[index].action == action:
            return
    candidate = root.candidates[root.count]
    candidate.action, candidate.lead, candidate.squares = action, 0.0, 0.0
    root.count += 1


@inlined
def _bound(root: Root, index: int, errors: float) -> float:
    """The candidate's mean lead, plus that many standard errors."""
    candidate, deals = root.candidates[index], max(1, root.deals)
    spread = max(0.0, candidate.squares - candidate.lead**2 / (deals + 1))
    return (candidate.lead + errors * math.sqrt(spread)) / deals


@inlined
def _drop(root: Root, index: int) -> None:
    root.count -= 1
    root.candidates[index] = root.candidates[root.count]


@kernel
def drop_hopeless(root: Root, simulations: int) -> None:
    """Those that are surely worse, and those that have never made a difference.

    A deeper search waits longer, since the tree may yet find the follow-up that makes an action good.
    """
    has_waited = root.deals >= max(_DEALS_BEFORE_DROPPING, simulations // _SIMULATIONS_A_DEAL_WAITED)
    for index in range(root.count - 1, 0, -1):
        if has_waited and _bound(root, index, _HOPELESS) <= 0:
            _drop(root, index)


@inlined
def rounds_left(root: Root) -> int:
    rounds = 1
    while 1 << rounds < root.count:
        rounds += 1
    return rounds


@kernel
def halve(root: Root) -> None:
    for _ in range((root.count - 1) // 2):
        worst = 1
        for index in range(2, root.count):
            worst = index if root.candidates[index].lead < root.candidates[worst].lead else worst
        _drop(root, worst)


@kernel
def best_action(root: Root, required_lead: float, least_gain: float) -> int:
    """A challenger must lead by `required_lead` standard errors, and by `least_gain` more."""
    best, best_bound = 0, least_gain
    for index in range(1, root.count):
        if _bound(root, index, -required_lead) > best_bound:
            best, best_bound = index, _bound(root, index, -required_lead)
    return root.candidates[best].action


@inlined
def is_decided(root: Root, deals_left: int, required_lead: float) -> bool:
    """No challenger can win any more: a deal adds at most 1 to its lead, and takes nothing from its spread."""
    for index in range(1, root.count):
        if _bound(root, index, -required_lead) * max(1, root.deals) + deals_left > 0:
            return False
    return True
