"""The formation: tough warriors in front, support behind them, and what must not die face down."""

import math

from simcore.compiler.bits import contains, count, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.games.bionicle.policy.policy_state import PolicyState, Purpose, Ratings
from simcore.games.bionicle.records.board import BACK, COLUMNS, FRONT, MIDDLE, RANKS
from simcore.games.bionicle.records.clauses import Stat
from simcore.games.bionicle.records.state import Actions, Private, Public
from simcore.games.bionicle.records.tables import Source, Tables, Victory
from simcore.games.bionicle.rules.roster import card_of
from simcore.runtime.streams import below

_CHANCE_STEPS = 1024
_REVIVERS_FOR_ONE_AWAKE = 3
_ARMOUR_IN_LIFE = 3
_MOST_MISSED = 1.5
"""However strong a warrior is, its help is not worth risking the game for."""


@inlined
def _toughness(public: Public, tables: Tables, number: int) -> int:
    ability, power = card_of(public, tables, Source.ABILITY, number), card_of(public, tables, Source.POWER, number)
    armour = ability.always[Stat.ARMOUR] + power.always[Stat.ARMOUR]
    return public.roster.life[number] + public.roster.strike[number] + _ARMOUR_IN_LIFE * armour


@inlined
def _is_scout(ratings: Ratings, number: int) -> bool:
    """Its look is of use only before the back rows are uncovered."""
    ability, power = ratings.uses[Source.ABILITY], ratings.uses[Source.POWER]
    return ability.purpose[number] == Purpose.SCOUT or power.purpose[number] == Purpose.SCOUT


@kernel
def _most_fit(public: Public, tables: Tables, policy_state: PolicyState, warriors: int, rank: int) -> tuple[int, float]:
    """The warrior best suited to the front or the back row, and how well. Above 0, it belongs there."""
    ratings, best, best_fit = policy_state.workspace.ratings, 0, -math.inf
    while warriors:
        number = lowest(warriors)
        warriors = without_lowest(warriors)
        worth, hiding = ratings.plain_worth[number], policy_state.settings.hide * ratings.stake[number]
        if rank == BACK:
            # Face down it is safe, but idle.
            fit = hiding - 2 * min(worth, _MOST_MISSED) * (ratings.drive[number] + _is_scout(ratings, number))
        else:
            fit = (_toughness(public, tables, number) * worth - 2 * hiding) * ratings.per_life[number]
            shoots = ratings.uses[Source.ABILITY].wounds[number] > 0
            fit -= 0.25 * worth * (shoots and public.roster.aiming[Source.ABILITY].distance[number] > 1)
        if fit > best_fit:
            best, best_fit = number, fit
    return best, best_fit


@inlined
def _revivers_to_hide(tables: Tables, revivers: int) -> int:
    """A face-down reviver cannot revive, so some stay awake. A lone one hides, if the reading allows the delay."""
    if tables.options.back_row_acts or (revivers == 1 and tables.options.victory != Victory.ONE_TURN):
        return revivers
    return revivers - max(1, revivers // _REVIVERS_FOR_ONE_AWAKE)


@kernel
def _plan_ranks(public: Public, private: Private, tables: Tables, policy_state: PolicyState) -> None:
    workspace, side, revivers = policy_state.workspace, private.side, policy_state.workspace.ratings.revivers
    waiting = public.roster.squads[side] & ~private.placed
    may_hide = _revivers_to_hide(tables, count(revivers))
    room_in_middle = count(RANKS[side, MIDDLE] & ~private.taken)
    for rank in (BACK, FRONT):
        room_elsewhere = room_in_middle + (count(RANKS[side, FRONT] & ~private.taken) if rank == BACK else 0)
        for _ in range(min(count(waiting), count(RANKS[side, rank] & ~private.taken))):
            candidates = waiting & ~revivers if rank == BACK and may_hide <= 0 else waiting
            number, fit = _most_fit(public, tables, policy_state, candidates or waiting, rank)
            if (fit <= 0 or not candidates) and count(waiting) <= room_elsewhere:
                break
            workspace.rank[number] = rank
            waiting &= ~(1 << number)
            may_hide -= contains(revivers, number)
    while waiting:
        workspace.rank[lowest(waiting)] = MIDDLE
        waiting = without_lowest(waiting)
    workspace.planned = True


@kernel
def choose_cell(public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState) -> int:
    if not policy_state.workspace.planned:
        _plan_ranks(public, private, tables, policy_state)
    weights, drive = policy_state.settings, policy_state.workspace.ratings.drive[actions.newcomer]
    cells = (
        actions.own_targets & RANKS[private.side, policy_state.workspace.rank[actions.newcomer]] or actions.own_targets
    )
    best, best_score = 0, -math.inf
    while cells:
        cell = lowest(cells)
        cells = without_lowest(cells)
        score = weights.variety * below(policy_state.dice, _CHANCE_STEPS) / _CHANCE_STEPS
        score -= weights.centre * drive * abs(cell % COLUMNS - COLUMNS // 2)
        if score > best_score:
            best, best_score = cell, score
    return best
