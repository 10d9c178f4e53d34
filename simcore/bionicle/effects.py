"""The interpreter for abilities and mask powers (K6, K7.3)."""

from simcore.bionicle.board import WITHIN
from simcore.bionicle.movement import empty_cells
from simcore.bionicle.state import Action, Happening, Log, Mark, Public, State
from simcore.bionicle.tables import UNLIMITED, Aim, Effect, Step, Tables, Verb
from simcore.bionicle.warriors import blocks, boost, exchange, note, set_life, stand, uncover_back_rows, wound
from simcore.bits import lowest
from simcore.jit import inlined, kernel


@inlined
def targets(public: Public, effect: Effect, side: int, cell: int) -> int:
    """The cells that the warrior on `cell` could use an effect on. For a revival, those to return to."""
    aim, suits, closed = effect.aim, effect.suits, public.marks[Mark.CLOSED]
    warriors = (
        (1 << cell) * (aim == Aim.SELF)
        | (public.face_up[side] & ~(1 << cell)) * ((aim == Aim.FRIEND) | (aim == Aim.OTHER))
        | public.face_up[1 - side] * ((aim == Aim.ENEMY) | (aim == Aim.OTHER))
    )
    changed = (
        -1 * suits.anyone
        | public.marks[Mark.WOUNDED] * suits.wounded
        | ~closed * suits.open
        | closed * suits.closed
        | ~public.marks[Mark.LOCKED] * suits.unlocked
    )
    empty = empty_cells(public) * ((aim == Aim.EMPTY_CELL) | (aim == Aim.FALLEN_FRIEND))
    unseen = (public.face_down[1 - side] & ~public.looked_at) * (aim == Aim.HIDDEN_ENEMY)
    return int((warriors & changed | empty | unseen) & WITHIN[effect.distance, cell])


@kernel
def _work_on(state: State, tables: Tables, user: int, step: Step, number: int, log: Log) -> None:
    """One step of an effect, on one living warrior."""
    public = state.public
    cell = public.warriors[number].cell
    if step.verb == Verb.WOUND:
        if not (step.blockable and blocks(state, tables, number, log)):
            wound(public, tables, number, step.amount, log)
    elif step.verb == Verb.HEAL:
        before = public.warriors[number].life_left
        set_life(public, tables, number, before + step.amount)
        after = public.warriors[number].life_left
        note(log, Happening.HEAL, number, cell, after, after - before)
    elif step.verb == Verb.BOOST:
        boost(public, number, step)
        note(log, Happening.LASTING_BOOST if step.lasting else Happening.BOOST, number, cell, step.stat, step.amount)
    elif step.verb == Verb.SWAP:
        if (public.alive >> user) & 1:
            exchange(public, public.warriors[user].cell, cell)
            note(log, Happening.SWAP, user, cell, number, 0)
    elif step.verb == Verb.OPEN:
        public.marks[Mark.CLOSED] &= ~(1 << cell)
        public.marks[Mark.LOCKED] &= ~(1 << cell)
        note(log, Happening.OPEN, number, cell, 0, 0)
    else:
        public.marks[Mark.CLOSED] |= 1 << cell
        public.marks[Mark.LOCKED] |= (step.verb == Verb.LOCK) << cell
        note(log, Happening.LOCK if step.verb == Verb.LOCK else Happening.CLOSE, number, cell, 0, 0)


@inlined
def _look(state: State, side: int, cells: int, log: Log) -> None:
    state.public.looked_at |= cells
    while cells:
        cell = lowest(cells)
        cells &= cells - 1
        state.private[side].known[cell] = state.private[1 - side].known[cell]
        note(log, Happening.LOOK, state.private[side].known[cell], cell, 0, 0)


@inlined
def _revive(public: Public, tables: Tables, action: Action, life: int, cell: int, log: Log) -> None:
    """K7.3: back closed, and without its mask."""
    reviver, fallen = public.warriors[action.warrior], action.target
    if reviver.revivals_left != UNLIMITED:
        reviver.revivals_left -= 1
    public.alive |= 1 << fallen
    stand(public, tables, fallen, cell)
    set_life(public, tables, fallen, life)
    public.marks[Mark.CLOSED] |= 1 << cell
    public.tally[public.status.to_move].revivals += 1
    note(log, Happening.REVIVE, fallen, cell, 0, public.warriors[fallen].life_left)


@inlined
def _occupants(public: Public, cells: int) -> int:
    cells &= public.face_up[0] | public.face_up[1]
    warriors = 0
    while cells:
        warriors |= 1 << public.occupant[lowest(cells)]
        cells &= cells - 1
    return warriors


@kernel
def resolve(state: State, tables: Tables, action: Action, cells: int, log: Log) -> None:
    """Works an effect's steps, in their written order, on the targets that stood on `cells` at its start."""
    public, user = state.public, action.warrior
    effect = tables.profiles[user].effects[action.kind]
    chosen = _occupants(public, cells)
    for index in range(effect.step_count):
        step = effect.steps[index]
        if step.verb == Verb.REVIVE:
            _revive(public, tables, action, step.amount, lowest(cells), log)
            chosen = 1 << action.target
        elif step.verb == Verb.JUMP:
            exchange(public, action.cell, lowest(cells))
            note(log, Happening.JUMP, user, lowest(cells), action.cell, 0)
        elif step.verb == Verb.LOOK:
            _look(state, public.status.to_move, cells, log)
        else:
            living = (1 << user if step.on_self else chosen) & public.alive
            while living:
                _work_on(state, tables, user, step, lowest(living), log)
                living &= living - 1
        uncover_back_rows(state, tables, log)
