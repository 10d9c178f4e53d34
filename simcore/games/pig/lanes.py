"""Games between two `random` policies, many at once.

The processor cannot predict a random choice, and each wrong guess costs more than Pig's whole step. So this is the step
of `rules.py` without a branch, which the compiler turns into vector instructions. An `if` in place of
`either` would prevent that, and make it ten times slower.
"""

from typing import Annotated

from simcore.compiler.bits import either
from simcore.compiler.jit import inlined
from simcore.contract.records import Array, Int64, Record
from simcore.contract.status import Outcome
from simcore.games.pig.rules import DICE, FACES
from simcore.games.pig.state import Ending, Move, State, Tables
from simcore.runtime.streams import REJECTED, Stream, first_position, next_position, try_below

_LANES = 32
_MOVES = len(Move)

InLanes = Annotated[Array[Int64], _LANES]


class Side(Record):
    score: InLanes
    busts: InLanes
    policy_dice: InLanes
    """The position of its stream, as for the game's `dice`."""


class Games(Record):
    decisions: InLanes
    luck: InLanes
    dice: InLanes
    turn: InLanes
    turn_total: InLanes
    to_move: InLanes
    outcome: InLanes
    first: Side
    second: Side
    states: Annotated[Array[State], _LANES]
    policy_dice: Annotated[Array[Stream], _LANES, 2]


@inlined
def _load(games: Games, lane: int) -> None:
    public, hidden = games.states[lane].public, games.states[lane].hidden
    games.decisions[lane], games.luck[lane], games.dice[lane] = 0, hidden.luck, hidden.dice.position
    games.turn[lane], games.turn_total[lane] = public.status.turn, public.turn_total
    games.to_move[lane], games.outcome[lane] = public.status.to_move, public.status.outcome
    for number, side in enumerate((games.first, games.second)):
        side.score[lane], side.busts[lane] = public.sides[number].score, public.sides[number].busts
        side.policy_dice[lane] = games.policy_dice[lane, number].position


@inlined
def _store(games: Games, lane: int) -> None:
    public, status = games.states[lane].public, games.states[lane].public.status
    status.turn, public.turn_total = games.turn[lane], games.turn_total[lane]
    status.to_move, status.outcome = games.to_move[lane], games.outcome[lane]
    status.end = Ending.TURN_LIMIT if status.outcome == Outcome.TIMEOUT else Ending.TARGET
    for number, side in enumerate((games.first, games.second)):
        public.sides[number].score, public.sides[number].busts = side.score[lane], side.busts[lane]


@inlined
def _step_side(side: Side, lane: int, decides: bool, banked: int, busts: bool) -> int:
    """Gives its new score."""
    dice = side.policy_dice[lane]
    side.policy_dice[lane] = either(decides, next_position(dice), dice)
    side.busts[lane] += decides * busts
    side.score[lane] += decides * banked
    return side.score[lane]


@inlined
def _step(games: Games, lane: int, target: int, turn_limit: int) -> bool:
    """Whether the game was still on. If its die has to be drawn again, only the dice move on."""
    mover, turn, total, dice = games.to_move[lane], games.turn[lane], games.turn_total[lane], games.dice[lane]
    first_dice, second_dice = games.first.policy_dice[lane], games.second.policy_dice[lane]
    move, face = try_below(either(mover == 0, first_dice, second_dice), _MOVES), try_below(dice, FACES)
    is_on = games.outcome[lane] == Outcome.PLAYING
    holds, rolls = is_on & (move == Move.HOLD), is_on & (move == Move.ROLL) & (face != REJECTED)
    decides, busts = holds | rolls, rolls & (face == 0)

    first = _step_side(games.first, lane, decides & (mover == 0), holds * total, busts)
    second = _step_side(games.second, lane, decides & (mover == 1), holds * total, busts)
    wins = holds & (either(mover == 0, first, second) >= target)
    passes = busts | (holds & (not wins))
    times_out, begins = passes & (turn == turn_limit), passes & (turn != turn_limit)

    games.decisions[lane] += decides
    games.turn_total[lane] = either(holds | busts, 0, total + rolls * (face + 1))
    games.outcome[lane] += wins * (Outcome.FIRST_SIDE_WINS + mover) + times_out * Outcome.TIMEOUT
    games.turn[lane], games.to_move[lane] = turn + begins, mover ^ begins
    new_dice = first_position(games.luck[lane], DICE, turn + 1)
    games.dice[lane] = either(begins, new_dice, next_position(dice))
    return is_on


@inlined
def play_out(games: Games, tables: Tables) -> None:
    target, turn_limit = tables.target, tables.turn_limit
    for lane in range(_LANES):
        _load(games, lane)
    still_on = _LANES
    while still_on:
        still_on = 0
        for lane in range(_LANES):
            still_on += _step(games, lane, target, turn_limit)
    for lane in range(_LANES):
        _store(games, lane)
