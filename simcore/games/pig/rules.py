"""Roll a die and add it to the turn's total, or hold and bank that total. A 1 loses it."""

from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import Outcome
from simcore.games.pig.state import (
    Action,
    Actions,
    Ending,
    EventKind,
    Log,
    Metrics,
    Move,
    Private,
    Public,
    State,
    Tables,
)
from simcore.runtime.streams import open_stream, roll

DICE = 0
FACES = 6


@inlined
def _note(log: Log, kind: EventKind, side: int, amount: int) -> None:
    if log.on:
        event = log.events[log.count]
        event.kind, event.side, event.amount = kind, side, amount
        log.count += 1


@inlined
def _begin_turn(state: State, tables: Tables, side: int, log: Log) -> None:
    status = state.public.status
    state.public.turn_total = 0
    if status.turn == tables.turn_limit:
        status.outcome, status.end = Outcome.TIMEOUT, Ending.TURN_LIMIT
        return
    status.turn += 1
    status.to_move = side
    open_stream(state.hidden.dice, state.hidden.luck, DICE, status.turn)
    _note(log, EventKind.TURN, side, status.turn)


@kernel
def setup(state: State, tables: Tables, luck: int, log: Log) -> None:
    state.hidden.luck = luck
    _begin_turn(state, tables, state.public.status.first, log)


@inlined
def legal_actions(state: State, tables: Tables, actions: Actions) -> None:
    actions.count = 2


@inlined
def read_action(actions: Actions, index: int, action: Action) -> None:
    action.move = index


@inlined
def apply(state: State, tables: Tables, action: Action, log: Log) -> None:
    public, status = state.public, state.public.status
    side = status.to_move
    if action.move == Move.ROLL:
        pips = roll(state.hidden.dice, FACES)
        if pips > 1:
            public.turn_total += pips
            _note(log, EventKind.ROLL, side, pips)
            return
        public.sides[side].busts += 1
        _note(log, EventKind.BUST, side, public.turn_total)
    else:
        public.sides[side].score += public.turn_total
        _note(log, EventKind.HOLD, side, public.turn_total)
        if public.sides[side].score >= tables.target:
            public.turn_total = 0
            status.outcome, status.end = Outcome.FIRST_SIDE_WINS + side, Ending.TARGET
            return
    _begin_turn(state, tables, 1 - side, log)


@kernel
def margin(state: State, tables: Tables) -> float:
    first, second = state.public.sides[0], state.public.sides[1]
    return (min(first.score, tables.target) - min(second.score, tables.target)) / tables.target


@kernel
def redeal(public: Public, private: Private, side: int, tables: Tables, luck: int, state: State) -> None:
    state.public = public
    for each in range(2):
        state.private[each].side = each
    state.hidden.luck = luck
    open_stream(state.hidden.dice, luck, DICE, public.status.turn)


@inlined
def measure(state: State, tables: Tables, side: int, metrics: Metrics) -> None:
    metrics.score = state.public.sides[side].score
    metrics.busts = state.public.sides[side].busts
