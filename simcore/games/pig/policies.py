"""Hold at a fixed total, or play the game's exact solution."""

from collections.abc import Callable
from typing import Annotated

from simcore.compiler.addresses import address_of_record, record_at
from simcore.compiler.jit import inlined, kernel
from simcore.contract.records import Array, Float, Int8, Int32, Int64, Record, Setting
from simcore.games.pig.state import Actions, Move, Private, Public, Tables
from simcore.runtime.policy_state import BasePolicyState

LARGEST_SOLVED_TARGET = 200
_FACES = 6
_WORD_BITS = 64
_WORDS = -(-LARGEST_SOLVED_TARGET // _WORD_BITS)
_CONVERGED = 1e-14


class Settings(Record):
    hold_at: Annotated[Int32, Setting(20, "hold at this turn total, or on reaching the target", high=1_000_000)]
    solution: Int64
    """Its address. It is too large to copy for every match."""


class Workspace(Record):
    unused: Int8


class PolicyState(BasePolicyState):
    workspace: Workspace
    settings: Settings


class Solution(Record):
    rolls: Annotated[Array[Int64], LARGEST_SOLVED_TARGET, LARGEST_SOLVED_TARGET, _WORDS]
    """By own score and the opponent's: a bit for each turn total at which rolling is better."""
    chance: Annotated[Array[Float], LARGEST_SOLVED_TARGET, LARGEST_SOLVED_TARGET]
    """Of winning from the start of one's turn, by own score and the opponent's."""
    chance_in_turn: Annotated[Array[Float], LARGEST_SOLVED_TARGET + _FACES]
    """By turn total, for the pair of scores being solved."""


_solution_at: Callable[[int], Solution] = record_at(Solution)
_solutions: dict[int, Solution] = {}
"""By target. They are never dropped, since policies hold their addresses."""


@kernel
def hold_at_total(public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState) -> int:
    needed = tables.target - public.sides[private.side].score
    return Move.HOLD if public.turn_total >= min(policy_state.settings.hold_at, needed) else Move.ROLL


@kernel
def play_optimally(
    public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState
) -> int:
    own, other, total = (public.sides[private.side].score, public.sides[1 - private.side].score, public.turn_total)
    if own + total >= tables.target:
        return Move.HOLD
    rolls = _solution_at(policy_state.settings.solution).rolls[own, other, total // _WORD_BITS]
    return Move.ROLL if (rolls >> total % _WORD_BITS) & 1 else Move.HOLD


@inlined
def _solve_turn(solution: Solution, target: int, own: int, other: int) -> float:
    """Works back from the winning totals to 0. Returns how far the chance moved."""
    in_turn, needed = solution.chance_in_turn, target - own
    for total in range(needed, needed + _FACES):
        in_turn[total] = 1.0
    for word in range(_WORDS):
        solution.rolls[own, other, word] = 0
    for total in range(needed - 1, -1, -1):
        rolling = 1.0 - solution.chance[other, own]
        for pips in range(2, _FACES + 1):
            rolling += in_turn[total + pips]
        rolling /= _FACES
        holding = 1.0 - solution.chance[other, own + total]
        in_turn[total] = max(rolling, holding)
        if rolling >= holding or total == 0:
            solution.rolls[own, other, total // _WORD_BITS] |= 1 << total % _WORD_BITS
    moved = abs(in_turn[0] - solution.chance[own, other])
    solution.chance[own, other] = in_turn[0]
    return moved


@kernel
def _solve(solution: Solution, target: int) -> None:
    """Value iteration (Neller and Presser, 2004). Scores never fall, so higher pairs are solved first."""
    for high in range(target - 1, -1, -1):
        for low in range(high, -1, -1):
            while _solve_turn(solution, target, high, low) + _solve_turn(solution, target, low, high) > _CONVERGED:
                pass


def solve(target: int) -> Solution:
    if target not in _solutions:
        solution = Solution.new()
        _solve(solution, target)
        _solutions.setdefault(target, solution)
    return _solutions[target]


def optimal_settings(target: int) -> Settings:
    settings = Settings.new()
    settings.solution = address_of_record(solve(target))
    return settings
