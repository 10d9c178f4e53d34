"""B4: the roll, and how cores come and go."""

from simcore.compiler.bits import contains, count, lowest, nth, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bakugan.records.log import EventKind, Log, note
from simcore.games.bakugan.records.state import (
    CORES_A_SIDE,
    LARGEST_DECK,
    TEAM_SHIFT,
    Ask,
    Public,
    RollStage,
    Stage,
    State,
)
from simcore.games.bakugan.records.tables import CHANCE_STEPS, Tables
from simcore.games.bakugan.records.terms import Trait, Trigger
from simcore.games.bakugan.rules.reading import ask, bit_of, card_has, in_turn, is_open
from simcore.games.bakugan.rules.triggers import fire
from simcore.runtime.streams import Stream, below

BOTH_ROLL = 0b11


@inlined
def turn_core_up(state: State, place: int) -> int:
    core = state.private[place // CORES_A_SIDE].cores[place % CORES_A_SIDE]
    state.public.known_cores[place] = core
    return core


@kernel
def attach(state: State, bakugan: int, place: int, log: Log) -> None:
    public = state.public
    public.field &= ~(1 << place)
    public.held[bakugan] |= 1 << place
    note(log, EventKind.TAKE_CORE, bakugan >> TEAM_SHIFT, public.top[bakugan], 0, turn_core_up(state, place))


@kernel
def detach(public: Public, bakugan: int, places: int, log: Log) -> None:
    public.held[bakugan] &= ~places
    public.field |= places
    while log.on and places:
        note(
            log, EventKind.DROP_CORE, bakugan >> TEAM_SHIFT, public.top[bakugan], 0, public.known_cores[lowest(places)]
        )
        places = without_lowest(places)


@kernel
def retract(public: Public, bakugan: int, log: Log) -> bool:
    """Closes those of a set of Bakugan that are open. Returns whether any was."""
    rest = bakugan & public.open
    any_open, public.open = rest != 0, public.open & ~bakugan
    while rest:
        number = lowest(rest)
        rest = without_lowest(rest)
        public.field |= public.held[number]
        public.held[number] = 0
        note(log, EventKind.RETRACT, number >> TEAM_SHIFT, public.top[number], 0, 0)
    return any_open


@inlined
def begin_roll(public: Public, rollers: int, reports: bool) -> None:
    roll = public.roll
    roll.stage, roll.rollers, roll.depth, roll.reports = RollStage.FIRST_AIMS, rollers, public.frame_count, reports


@inlined
def begin_reroll(public: Public, side: int, reports: bool, log: Log) -> None:
    """B4.6."""
    note(log, EventKind.REROLL, side, public.top[public.players[side].active], 0, 0)
    retract(public, 1 << public.players[side].active, log)
    begin_roll(public, 1 << side, reports)


@inlined
def may_reroll_a_miss(public: Public, tables: Tables, side: int) -> bool:
    """B4.7."""
    this_turn, top = public.turn.sides[side], public.top[public.players[side].active]
    if not (this_turn.missed and public.stage == Stage.POWER_WINDOW):
        return False
    return card_has(tables, top, Trait.REROLL_ALWAYS) or (
        card_has(tables, top, Trait.REROLL_ONCE) and not this_turn.rerolled
    )


@inlined
def _happens(dice: Stream, chance: int) -> bool:
    return below(dice, CHANCE_STEPS) < chance


@inlined
def _any_of(dice: Stream, places: int) -> int:
    return nth(places, below(dice, count(places))) if places else NOBODY


@inlined
def _openers(state: State, tables: Tables) -> int:
    """B4.1 and B4.5. Rolling until one of two opens is done in one step, by the chances given that one does."""
    options, rolls, rollers = tables.options, state.hidden.rolls, state.public.roll.rollers
    if rollers != BOTH_ROLL:
        return rollers * _happens(rolls[lowest(rollers)], options.open_chance)
    first, second = _happens(rolls[0], options.first_opens_chance), _happens(rolls[1], options.open_chance)
    return first + 2 * (second or not first)


@inlined
def _landing(state: State, tables: Tables, side: int) -> int:
    """B4.2: the place of the core that an opening Bakugan reaches, or NOBODY."""
    dice, aim = state.hidden.rolls[side], state.private[side].aim
    if not contains(state.public.roll.opened, side) or aim == NOBODY:
        return NOBODY
    if _happens(dice, tables.options.aim_chance):
        return aim
    return (
        _any_of(dice, state.public.field & ~(1 << aim)) if _happens(dice, tables.options.stray_core_chance) else NOBODY
    )


@inlined
def _open(state: State, side: int, place: int, log: Log) -> None:
    public = state.public
    bakugan, opened = public.players[side].active, contains(public.roll.opened, side)
    public.turn.sides[side].missed, state.private[side].aim = not opened, NOBODY
    public.open |= opened << bakugan
    public.turn.opened |= opened << bakugan
    state.private[side].uses.played |= opened * bit_of(LARGEST_DECK + bakugan - (side << TEAM_SHIFT))
    note(log, EventKind.OPEN if opened else EventKind.MISS, side, public.top[bakugan], 0, 0)
    if place != NOBODY:
        attach(state, bakugan, place, log)


@kernel
def _throw(state: State, tables: Tables, log: Log) -> None:
    public, roll = state.public, state.public.roll
    roll.opened = _openers(state, tables)
    first, second = _landing(state, tables, 0), _landing(state, tables, 1)
    if first == second != NOBODY:
        first_keeps = below(state.hidden.chance, 2) == 0
        core = state.private[first // CORES_A_SIDE].cores[first % CORES_A_SIDE]
        note(log, EventKind.SAME_CORE, 0 if first_keeps else 1, NOBODY, 0, core)
        other = (
            _any_of(state.hidden.chance, public.field & ~(1 << first)) if tables.options.same_core_strays else NOBODY
        )
        first, second = (first, other) if first_keeps else (other, second)
    for side in in_turn(public.starter):
        if contains(roll.rollers, side):
            _open(state, side, second if side else first, log)
    for side in in_turn(public.starter):
        dice, has_core = state.hidden.rolls[side], (second if side else first) != NOBODY
        if has_core and _happens(dice, tables.options.double_core_chance) and public.field:
            attach(state, public.players[side].active, _any_of(dice, public.field), log)
    if roll.reports:
        public.frames[roll.depth - 1].done = roll.opened != 0
    # Frames resolve newest first, so the starting player's goes on last.
    for side in in_turn(1 - public.starter):
        if contains(roll.opened, side):
            fire(public, tables, Trigger.OPENING, side, public.players[side].active, NOBODY, 0)


@inlined
def continue_roll(state: State, tables: Tables, log: Log) -> None:
    public, roll = state.public, state.public.roll
    stage = roll.stage
    roll.stage += 1
    if stage == RollStage.FIRST_AIMS or stage == RollStage.SECOND_AIMS:
        side = public.starter ^ (stage == RollStage.SECOND_AIMS)
        if contains(roll.rollers, side) and public.field:
            ask(public, Ask.AIM, side)
    elif stage == RollStage.THROW:
        _throw(state, tables, log)
    elif not (is_open(public, public.players[0].active) or is_open(public, public.players[1].active)):
        begin_roll(public, BOTH_ROLL, False)
    else:
        roll.stage = RollStage.IDLE
        for side in range(2):
            if contains(roll.opened, side):
                fire(public, tables, Trigger.OPEN, side, public.players[side].active, NOBODY, 0)
