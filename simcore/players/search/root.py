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
_REQUIRED_LEAD = 1.0
"""Standard errors by which a challenger must beat it. `is_decided` holds only for 1 or less."""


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
def _bound_of(lead: float, squares: float, deals: int, errors: float) -> float:
    """The mean lead, plus that many standard errors."""
    spread = max(0.0, squares - lead**2 / (max(1, deals) + 1))
    return (lead + errors * math.sqrt(spread)) / max(1, deals)


@inlined
def _bound(root: Root, index: int, errors: float) -> float:
    return _bound_of(root.candidates[index].lead, root.candidates[index].squares, root.deals, errors)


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
def best_action(root: Root, least_gain: float) -> int:
    """A challenger must have the required lead, and `least_gain` more."""
    best, best_bound = 0, least_gain
    for index in range(1, root.count):
        if _bound(root, index, -_REQUIRED_LEAD) > best_bound:
            best, best_bound = index, _bound(root, index, -_REQUIRED_LEAD)
    return root.candidates[best].action


@inlined
def is_decided(root: Root, deals_left: int) -> bool:
    """No challenger can win any more, not even by leading by 1 in every deal that is left."""
    for index in range(1, root.count):
        lead, squares = root.candidates[index].lead + deals_left, root.candidates[index].squares + deals_left
        if _bound_of(lead, squares, root.deals + deals_left, -_REQUIRED_LEAD) > 0:
            return False
    return True
