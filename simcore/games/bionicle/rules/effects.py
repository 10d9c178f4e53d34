"""The interpreter for abilities and mask powers (K6, K7.3)."""

from simcore.compiler.bits import contains, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import LANES, ints
from simcore.games.bionicle.records.state import Action, EventKind, Log, Mark, Public, State
from simcore.games.bionicle.records.tables import UNLIMITED, Step, Tables, Verb
from simcore.games.bionicle.rules.warriors import (
    blocks,
    boost,
    cell_of,
    exchange,
    note,
    set_life,
    stand,
    uncover_back_rows,
    wound,
)


@kernel
def _work_on(state: State, tables: Tables, user: int, step: Step, number: int, log: Log) -> None:
    """One step of an effect, on one living warrior."""
    public = state.public
    cell = cell_of(public, number)
    if step.verb == Verb.WOUND:
        if not (step.blockable and blocks(state, tables, number, log)):
            wound(public, tables, number, step.amount, log)
    elif step.verb == Verb.HEAL:
        before = public.life_left[number]
        set_life(public, tables, number, before + step.amount)
        after = public.life_left[number]
        if after > before:
            note(log, EventKind.HEAL, number, cell, after, after - before)
    elif step.verb == Verb.BOOST:
        boost(public, number, step)
        note(log, EventKind.LASTING_BOOST if step.lasting else EventKind.BOOST, number, cell, step.stat, step.amount)
    elif step.verb == Verb.SWAP:
        if contains(public.alive, user):
            exchange(public, tables, cell_of(public, user), cell)
            note(log, EventKind.SWAP, user, cell, number, 0)
    elif step.verb == Verb.OPEN:
        public.marks[Mark.CLOSED] &= ~(1 << cell)
        public.marks[Mark.LOCKED] &= ~(1 << cell)
        note(log, EventKind.OPEN, number, cell, 0, 0)
    else:
        public.marks[Mark.CLOSED] |= 1 << cell
        public.marks[Mark.LOCKED] |= (step.verb == Verb.LOCK) << cell
        note(log, EventKind.LOCK if step.verb == Verb.LOCK else EventKind.CLOSE, number, cell, 0, 0)


@inlined
def _look(state: State, side: int, cells: int, log: Log) -> None:
    state.public.looked_at |= cells
    while cells:
        cell = lowest(cells)
        cells = without_lowest(cells)
        state.private[side].known[cell] = state.private[1 - side].known[cell]
        note(log, EventKind.LOOK, state.private[side].known[cell], cell, 0, 0)


@inlined
def _revive(public: Public, tables: Tables, action: Action, life: int, cell: int, log: Log) -> None:
    """K7.3: back closed, and without its mask."""
    reviver, fallen = action.warrior, action.target
    if public.revivals_left[reviver] != UNLIMITED:
        public.revivals_left[reviver] -= 1
    public.alive |= 1 << fallen
    stand(public, tables, fallen, cell)
    set_life(public, tables, fallen, life)
    public.marks[Mark.CLOSED] |= 1 << cell
    public.tally[public.status.to_move].revivals += 1
    note(log, EventKind.REVIVE, fallen, cell, 0, public.life_left[fallen])


@inlined
def _occupants(public: Public, cells: int) -> int:
    return (ints(public.spot, 0) & cells != 0) | (ints(public.spot, 1) & cells != 0) << LANES


@kernel
def resolve(state: State, tables: Tables, action: Action, cells: int, log: Log) -> None:
    """Works an effect's steps, in their written order, on the targets that stood on `cells` at its start."""
    public, user = state.public, action.warrior
    effect = tables.effects[action.kind, user]
    chosen = _occupants(public, cells)
    for index in range(effect.step_count):
        step = effect.steps[index]
        if step.verb == Verb.REVIVE:
            _revive(public, tables, action, step.amount, lowest(cells), log)
            chosen = 1 << action.target
        elif step.verb == Verb.JUMP:
            exchange(public, tables, action.cell, lowest(cells))
            note(log, EventKind.JUMP, user, lowest(cells), action.cell, 0)
        elif step.verb == Verb.LOOK:
            _look(state, public.status.to_move, cells, log)
        else:
            living = (1 << user if step.on_self else chosen) & public.alive
            while living:
                _work_on(state, tables, user, step, lowest(living), log)
                living = without_lowest(living)
        uncover_back_rows(state, tables, log)
