"""Where warriors are: standing, changing places and turning up."""

from simcore.compiler.bits import contains, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bionicle.records.board import HALVES, NO_CELLS
from simcore.games.bionicle.records.clauses import Timing
from simcore.games.bionicle.records.state import MARKS, EventKind, Log, Mark, Public, State
from simcore.games.bionicle.records.tables import SIDE_SHIFT, SOURCES, Source, Tables
from simcore.games.bionicle.rules.boosts import end_changes_until
from simcore.games.bionicle.rules.events import note
from simcore.games.bionicle.rules.roster import add_always, aim_from, cell_of, has_specials
from simcore.games.bionicle.rules.triggers import announce


@inlined
def _settle(public: Public, number: int, cell: int) -> None:
    public.spot[number], public.occupant[cell] = 1 << cell, number
    aim_from(public, number, cell)


@kernel
def stand(public: Public, tables: Tables, number: int, cell: int) -> None:
    """Puts a warrior face up on a cell. Its passive effects start here (K2.6)."""
    _settle(public, number, cell)
    public.face_up[number >> SIDE_SHIFT] |= 1 << cell
    for source in range(SOURCES):
        if source == Source.ABILITY or contains(public.masked, number):
            add_always(public, tables, source, number, 1)


@kernel
def turn_up(state: State, tables: Tables, side: int, cells: int, log: Log) -> None:
    public = state.public
    public.face_down[side] &= ~cells
    public.looked_at &= ~cells
    while cells:
        cell = lowest(cells)
        cells = without_lowest(cells)
        number = state.private[side].known[cell]
        state.private[0].known[cell] = state.private[1].known[cell] = NOBODY
        public.unrevealed &= ~(1 << number)
        stand(public, tables, number, cell)
        if public.status.turn:
            note(log, EventKind.TURN_UP, number, cell, 0, 0)
        if has_specials(tables):
            announce(public, tables, Timing.REVEAL, number, NOBODY)


@inlined
def uncover_back_rows(state: State, tables: Tables, log: Log) -> None:
    """K2.5: turns up each back row whose time has come."""
    public = state.public
    if public.unrevealed:
        both = not (public.face_up[0] and public.face_up[1] and contains(public.alive, tables.queens))
        for side in range(2):
            if public.face_down[side] and (both or public.face_up[1 - side] & HALVES[side]):
                turn_up(state, tables, side, public.face_down[side], log)


@inlined
def _exchanged(cells: int, first: int, second: int) -> int:
    """The set with the two cells changing places, which flips both if only one is in it."""
    differ = (cells >> first ^ cells >> second) & 1
    return cells ^ (differ << first | differ << second)


@kernel
def exchange(public: Public, cell: int, other_cell: int) -> None:
    """Takes the warrior on `cell`, with its tokens, to `other_cell`, and whoever is there the other way."""
    number, other = public.occupant[cell], public.occupant[other_cell]
    public.occupant[cell] = NOBODY
    _settle(public, number, other_cell)
    if other != NOBODY:
        _settle(public, other, cell)
    for side in range(2):
        public.face_up[side] = _exchanged(public.face_up[side], cell, other_cell)
    for mark in range(MARKS):
        public.marks[mark] = _exchanged(public.marks[mark], cell, other_cell)


@inlined
def set_life(public: Public, number: int, life: int) -> None:
    full = public.roster.life[number]
    public.life_left[number] = min(life, full)
    public.marks[Mark.WOUNDED] &= ~public.spot[number]
    public.marks[Mark.WOUNDED] |= public.spot[number] if life < full else NO_CELLS


@kernel
def heal(public: Public, tables: Tables, number: int, wounds: int, log: Log) -> bool:
    before = public.life_left[number]
    set_life(public, number, before + wounds)
    after = public.life_left[number]
    if after > before:
        note(log, EventKind.HEAL, number, cell_of(public, number), after, after - before)
        if has_specials(tables):
            end_changes_until(public, tables, Timing.HEAL, number)
            announce(public, tables, Timing.HEAL, NOBODY, number)
    return after > before
