"""The formation: tough warriors in front, support behind them, and what must not die face down."""

from simcore.bionicle.board import BACK, COLUMNS, FRONT, MIDDLE, RANKS, ROW_STRIDE, ROWS_A_SIDE
from simcore.bionicle.policy.mind import Mind
from simcore.bionicle.state import Actions, Private
from simcore.bionicle.tables import Source, Stat, Tables, Victory
from simcore.bits import count, lowest
from simcore.jit import inlined, kernel
from simcore.streams import below

_CHANCE_STEPS = 1024
_WRONG_RANK = 1e6
_REVIVERS_FOR_ONE_AWAKE = 3
_ARMOUR_IN_LIFE = 3


@inlined
def _toughness(tables: Tables, number: int) -> int:
    profile = tables.profiles[number]
    armour = profile.effects[Source.ABILITY].always[Stat.ARMOUR] + profile.effects[Source.POWER].always[Stat.ARMOUR]
    return profile.life + profile.strike + _ARMOUR_IN_LIFE * armour


@kernel
def _most_fit(tables: Tables, mind: Mind, warriors: int, rank: int) -> tuple[int, float]:
    """The warrior best suited to the front or the back row, and how well. Above 0, it belongs there."""
    best, best_fit = 0, -_WRONG_RANK
    while warriors:
        number = lowest(warriors)
        warriors &= warriors - 1
        rating = mind.workspace.ratings[number]
        hiding = mind.settings.hide * rating.stake
        if rank == BACK:
            # Face down it is safe, but idle.
            fit = hiding - 2 * rating.plain_worth * rating.drive
        else:
            fit = _toughness(tables, number) * rating.per_life * rating.plain_worth - hiding * rating.per_life * 2
            fit -= 0.25 * (rating.shot_distance > 1) * rating.plain_worth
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
def _plan_ranks(private: Private, tables: Tables, mind: Mind) -> None:
    outlook, side = mind.workspace, private.side
    waiting = tables.squads[side] & ~private.placed
    may_hide = _revivers_to_hide(tables, count(outlook.revivers))
    room_in_middle = count(RANKS[side, MIDDLE] & ~private.taken)
    for rank in (BACK, FRONT):
        room_elsewhere = room_in_middle + (count(RANKS[side, FRONT] & ~private.taken) if rank == BACK else 0)
        for _ in range(min(count(waiting), count(RANKS[side, rank] & ~private.taken))):
            candidates = waiting & ~outlook.revivers if rank == BACK and may_hide <= 0 else waiting
            number, fit = _most_fit(tables, mind, candidates or waiting, rank)
            if (fit <= 0 or not candidates) and count(waiting) <= room_elsewhere:
                break
            outlook.ratings[number].rank = rank
            waiting &= ~(1 << number)
            may_hide -= (outlook.revivers >> number) & 1
    while waiting:
        outlook.ratings[lowest(waiting)].rank = MIDDLE
        waiting &= waiting - 1
    outlook.planned = True


@kernel
def choose_cell(private: Private, actions: Actions, tables: Tables, mind: Mind) -> int:
    if not mind.workspace.planned:
        _plan_ranks(private, tables, mind)
    weights, rating = mind.settings, mind.workspace.ratings[actions.items[0].warrior]
    best, best_score = 0, -_WRONG_RANK * ROWS_A_SIDE
    for index in range(actions.count):
        cell = actions.items[index].target
        score = weights.variety * below(mind.dice, _CHANCE_STEPS) / _CHANCE_STEPS
        score -= weights.centre * rating.drive * abs(cell % ROW_STRIDE - COLUMNS // 2)
        score -= _WRONG_RANK * (1 - ((RANKS[private.side, rating.rank] >> cell) & 1))
        if score > best_score:
            best, best_score = index, score
    return best
