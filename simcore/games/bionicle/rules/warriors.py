"""What can happen to a warrior: standing, moving, turning up, blocking, wounds, boosts and death."""

from simcore.compiler.bits import contains, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import ALL_LANES
from simcore.contract.status import NOBODY
from simcore.errors import KernelError
from simcore.games.bionicle.records.board import HALVES, NO_CELLS, NOWHERE, WITHIN
from simcore.games.bionicle.records.state import DIE_FACES, MARKS, MOST_EVENTS, EventKind, Log, Mark, Public, State
from simcore.games.bionicle.records.tables import SIDE_SHIFT, SOURCES, STATS, Source, Stat, Step, Tables
from simcore.runtime.streams import roll

_LARGEST_STAT = 10**9


@kernel
def _record(log: Log, kind: EventKind, side: int, warrior: int, cell: int, detail: int, amount: int) -> None:
    if log.count == MOST_EVENTS:
        raise KernelError("one action made more events than the log holds")
    event = log.events[log.count]
    event.kind, event.side, event.warrior = kind, side, warrior
    event.cell, event.detail, event.amount = cell, detail, amount
    log.count += 1


@inlined
def note(log: Log, kind: EventKind, warrior: int, cell: int, detail: int, amount: int) -> None:
    if log.on:
        _record(log, kind, warrior >> SIDE_SHIFT, warrior, cell, detail, amount)


@inlined
def note_side(log: Log, kind: EventKind, side: int, detail: int, amount: int) -> None:
    if log.on:
        _record(log, kind, side, NOBODY, NOWHERE, detail, amount)


@inlined
def lanes_of(warriors: int, side: int) -> int:
    """A set of warriors as a set of that side's lanes."""
    return warriors >> (side << SIDE_SHIFT) & ALL_LANES


@inlined
def warriors_in(lanes: int, side: int) -> int:
    """A set of that side's lanes as a set of warriors."""
    return lanes << (side << SIDE_SHIFT)


@inlined
def warrior_at(lane: int, side: int) -> int:
    return (side << SIDE_SHIFT) + lane


@inlined
def cell_of(public: Public, number: int) -> int:
    """For a warrior that is alive and face up."""
    return lowest(public.spot[number])


@inlined
def _settle(public: Public, tables: Tables, number: int, cell: int) -> None:
    public.spot[number], public.occupant[cell] = 1 << cell, number
    for source in range(SOURCES):
        public.in_range[source][number] = WITHIN[tables.aiming[source].distance[number], cell]


@kernel
def stand(public: Public, tables: Tables, number: int, cell: int) -> None:
    """Puts a warrior face up on a cell. Its passive effects start here (K2.6)."""
    _settle(public, tables, number, cell)
    public.face_up[number >> SIDE_SHIFT] |= 1 << cell
    for source in range(SOURCES):
        if source == Source.ABILITY or contains(public.masked, number):
            for stat in range(STATS):
                public.stats[stat][number] += tables.effects[source, number].always[stat]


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
def exchange(public: Public, tables: Tables, cell: int, other_cell: int) -> None:
    """Takes the warrior on `cell`, with its tokens, to `other_cell`, and whoever is there the other way."""
    number, other = public.occupant[cell], public.occupant[other_cell]
    public.occupant[cell] = NOBODY
    _settle(public, tables, number, other_cell)
    if other != NOBODY:
        _settle(public, tables, other, cell)
    for side in range(2):
        public.face_up[side] = _exchanged(public.face_up[side], cell, other_cell)
    for mark in range(MARKS):
        public.marks[mark] = _exchanged(public.marks[mark], cell, other_cell)


@inlined
def blocks(state: State, tables: Tables, number: int, log: Log) -> bool:
    """K5.3 and K5.4."""
    public = state.public
    if public.spot[number] & public.marks[Mark.CLOSED]:
        return False
    pips, bonus = roll(state.hidden.dice, DIE_FACES), public.stats[Stat.BLOCK][number]
    blocked = pips + bonus >= tables.options.block_from
    public.tally[number >> SIDE_SHIFT].blocks += blocked
    note(log, EventKind.BLOCK if blocked else EventKind.BLOCK_FAILS, number, cell_of(public, number), bonus, pips)
    return blocked


@kernel
def _bury(public: Public, tables: Tables, number: int, log: Log) -> None:
    """K7.1 and K7.2. Whatever had changed its stats is gone with it."""
    cell, side, masked = cell_of(public, number), number >> SIDE_SHIFT, contains(public.masked, number)
    note(log, EventKind.DEATH, number, cell, masked, 0)
    if masked:
        public.mask_dropped_at[number] = cell
    public.spot[number], public.occupant[cell] = 0, NOBODY
    public.alive &= ~(1 << number)
    public.masked &= ~(1 << number)
    public.face_up[side] &= ~(1 << cell)
    public.tally[side].deaths += 1
    for mark in range(MARKS):
        public.marks[mark] &= ~(1 << cell)
    for stat in range(STATS):
        public.stats[stat][number] = public.boosts[0, stat][number] = public.boosts[1, stat][number] = 0
    public.stats[Stat.STRIKE][number], public.stats[Stat.MOVE][number] = tables.strike[number], tables.move[number]


@kernel
def wound(public: Public, tables: Tables, number: int, wounds: int, log: Log) -> None:
    """Wounds from the side to move. Armour stops only an enemy's."""
    side, life = public.status.to_move, public.life_left[number]
    if number >> SIDE_SHIFT != side:
        wounds = max(0, wounds - max(0, public.stats[Stat.ARMOUR][number]))
        public.tally[side].wounds_dealt += min(wounds, life)
    public.life_left[number] = max(0, life - wounds)
    note(log, EventKind.WOUND, number, cell_of(public, number), public.life_left[number], wounds)
    if wounds:
        public.last_wound_turn = public.status.turn
        public.marks[Mark.WOUNDED] |= public.spot[number]
        if wounds >= life:
            _bury(public, tables, number, log)


@inlined
def set_life(public: Public, tables: Tables, number: int, life: int) -> None:
    public.life_left[number] = min(life, tables.life[number])
    public.marks[Mark.WOUNDED] &= ~public.spot[number]
    public.marks[Mark.WOUNDED] |= public.spot[number] if life < tables.life[number] else NO_CELLS


@inlined
def boost(public: Public, number: int, step: Step) -> None:
    side = public.status.to_move
    public.stats[step.stat][number] += step.amount
    if abs(public.stats[step.stat][number]) > _LARGEST_STAT:
        raise KernelError("lasting boosts have grown too large for the kernel's integers")
    if not step.lasting:
        public.boosts[side, step.stat][number] += step.amount
        public.boosted_by[side] |= 1 << number


@inlined
def end_boosts(public: Public, side: int) -> None:
    """K6.5."""
    while public.boosted_by[side]:
        number = lowest(public.boosted_by[side])
        public.boosted_by[side] = without_lowest(public.boosted_by[side])
        for stat in range(STATS):
            public.stats[stat][number] -= public.boosts[side, stat][number]
            public.boosts[side, stat][number] = 0
