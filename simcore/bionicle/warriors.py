"""What can happen to a warrior: standing, moving, turning up, blocking, wounds, boosts and death."""

from simcore.bionicle.board import HALVES, NOWHERE
from simcore.bionicle.state import DIE_FACES, MARKS, MOST_EVENTS, Happening, Log, Mark, Public, State
from simcore.bionicle.tables import SIDE_SHIFT, STATS, Aim, Source, Stat, Step, Tables
from simcore.bits import lowest
from simcore.errors import KernelError
from simcore.jit import inlined, kernel
from simcore.status import NOBODY
from simcore.streams import roll

_LARGEST_STAT = 10**9


@kernel
def _record(log: Log, kind: Happening, side: int, warrior: int, cell: int, detail: int, amount: int) -> None:
    if log.count == MOST_EVENTS:
        raise KernelError("one action made more events than the log holds")
    event = log.events[log.count]
    event.kind, event.side, event.warrior = kind, side, warrior
    event.cell, event.detail, event.amount = cell, detail, amount
    log.count += 1


@inlined
def note(log: Log, kind: Happening, warrior: int, cell: int, detail: int, amount: int) -> None:
    if log.on:
        _record(log, kind, warrior >> SIDE_SHIFT, warrior, cell, detail, amount)


@inlined
def note_side(log: Log, kind: Happening, side: int, detail: int, amount: int) -> None:
    if log.on:
        _record(log, kind, side, NOBODY, NOWHERE, detail, amount)


@inlined
def has_mark(public: Public, mark: Mark, cell: int) -> bool:
    return (public.marks[mark] >> cell) & 1 != 0


@kernel
def stand(public: Public, tables: Tables, number: int, cell: int) -> None:
    """Puts a warrior face up on a cell. Its passive effects start here (K2.6)."""
    warrior, profile = public.warriors[number], tables.profiles[number]
    warrior.cell = cell
    public.occupant[cell] = number
    public.face_up[number >> SIDE_SHIFT] |= 1 << cell
    for source in range(Source.POWER + 1 if warrior.wears_mask else Source.POWER):
        effect = profile.effects[source]
        if effect.aim != Aim.NOTHING:
            public.marks[Mark.HAS_ABILITY + source] |= 1 << cell
        for stat in range(STATS):
            warrior.stats[stat] += effect.always[stat]


@kernel
def turn_up(state: State, tables: Tables, side: int, cells: int, log: Log) -> None:
    public = state.public
    public.face_down[side] &= ~cells
    public.looked_at &= ~cells
    while cells:
        cell = lowest(cells)
        cells &= cells - 1
        number = state.private[side].known[cell]
        state.private[0].known[cell] = state.private[1].known[cell] = NOBODY
        public.unrevealed &= ~(1 << number)
        stand(public, tables, number, cell)
        if public.status.turn:
            note(log, Happening.TURN_UP, number, cell, 0, 0)


@inlined
def uncover_back_rows(state: State, tables: Tables, log: Log) -> None:
    """K2.5: turns up each back row whose time has come."""
    public = state.public
    if public.unrevealed:
        both = not (public.face_up[0] and public.face_up[1] and (public.alive >> tables.queens) & 1)
        for side in range(2):
            if public.face_down[side] and (both or public.face_up[1 - side] & HALVES[side]):
                turn_up(state, tables, side, public.face_down[side], log)


@inlined
def _exchanged(cells: int, first: int, second: int) -> int:
    differ = (cells >> first ^ cells >> second) & 1
    return cells ^ (differ << first | differ << second)


@kernel
def exchange(public: Public, cell: int, other_cell: int) -> None:
    """Takes the warrior on `cell`, with its tokens, to `other_cell`, and whoever is there the other way."""
    number, other = public.occupant[cell], public.occupant[other_cell]
    public.occupant[cell], public.occupant[other_cell] = other, number
    public.warriors[number].cell = other_cell
    if other != NOBODY:
        public.warriors[other].cell = cell
    for side in range(2):
        public.face_up[side] = _exchanged(public.face_up[side], cell, other_cell)
    for mark in range(MARKS):
        public.marks[mark] = _exchanged(public.marks[mark], cell, other_cell)


@inlined
def blocks(state: State, tables: Tables, number: int, log: Log) -> bool:
    """K5.3 and K5.4."""
    warrior = state.public.warriors[number]
    if has_mark(state.public, Mark.CLOSED, warrior.cell):
        return False
    pips = roll(state.hidden.dice, DIE_FACES)
    bonus = warrior.stats[Stat.BLOCK]
    blocked = pips + bonus >= tables.options.block_from
    state.public.tally[number >> SIDE_SHIFT].blocks += blocked
    note(log, Happening.BLOCK if blocked else Happening.BLOCK_FAILS, number, warrior.cell, bonus, pips)
    return blocked


@inlined
def after_armour(public: Public, number: int, wounds: int) -> int:
    return max(0, wounds - max(0, public.warriors[number].stats[Stat.ARMOUR]))


@kernel
def _bury(public: Public, tables: Tables, number: int, log: Log) -> None:
    """K7.1 and K7.2. Whatever had changed its stats is gone with it."""
    warrior, side = public.warriors[number], number >> SIDE_SHIFT
    cell = warrior.cell
    note(log, Happening.DEATH, number, cell, warrior.wears_mask, 0)
    if warrior.wears_mask:
        warrior.wears_mask, warrior.mask_dropped_at = False, cell
    warrior.cell, public.occupant[cell] = NOWHERE, NOBODY
    public.alive &= ~(1 << number)
    public.face_up[side] &= ~(1 << cell)
    public.tally[side].deaths += 1
    for mark in range(MARKS):
        public.marks[mark] &= ~(1 << cell)
    for stat in range(STATS):
        warrior.stats[stat] = warrior.boosts[0, stat] = warrior.boosts[1, stat] = 0
    warrior.stats[Stat.STRIKE] = tables.profiles[number].strike
    warrior.stats[Stat.MOVE] = tables.profiles[number].move


@kernel
def wound(public: Public, tables: Tables, number: int, wounds: int, log: Log) -> None:
    """Wounds from the side to move. Armour stops only an enemy's."""
    warrior, side = public.warriors[number], public.status.to_move
    if number >> SIDE_SHIFT != side:
        wounds = after_armour(public, number, wounds)
        public.tally[side].wounds_dealt += min(wounds, warrior.life_left)
    warrior.life_left = max(0, warrior.life_left - wounds)
    note(log, Happening.WOUND, number, warrior.cell, warrior.life_left, wounds)
    if wounds:
        public.last_wound_turn = public.status.turn
        public.marks[Mark.WOUNDED] |= 1 << warrior.cell
        if warrior.life_left == 0:
            _bury(public, tables, number, log)


@inlined
def set_life(public: Public, tables: Tables, number: int, life: int) -> None:
    warrior, full = public.warriors[number], tables.profiles[number].life
    warrior.life_left = min(life, full)
    public.marks[Mark.WOUNDED] &= ~(1 << warrior.cell)
    public.marks[Mark.WOUNDED] |= (life < full) << warrior.cell


@inlined
def boost(public: Public, number: int, step: Step) -> None:
    warrior, side = public.warriors[number], public.status.to_move
    warrior.stats[step.stat] += step.amount
    if abs(warrior.stats[step.stat]) > _LARGEST_STAT:
        raise KernelError("lasting boosts have grown too large for the kernel's integers")
    if not step.lasting:
        warrior.boosts[side, step.stat] += step.amount
        public.boosted_by[side] |= 1 << number


@inlined
def end_boosts(public: Public, side: int) -> None:
    """K6.5."""
    while public.boosted_by[side]:
        warrior = public.warriors[lowest(public.boosted_by[side])]
        public.boosted_by[side] &= public.boosted_by[side] - 1
        for stat in range(STATS):
            warrior.stats[stat] -= warrior.boosts[side, stat]
            warrior.boosts[side, stat] = 0
