"""The course of a game: set-up (K2), turns (K3), and what each action does."""

from simcore.compiler.addresses import save_record
from simcore.compiler.bits import contains, count, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import LANES, ints, lane
from simcore.contract.status import NOBODY, Outcome
from simcore.games.bionicle.records.board import BACK, MAKUTA, RANKS, SPIRIT, WITHIN
from simcore.games.bionicle.records.clauses import Aim, Pick, Timing
from simcore.games.bionicle.records.state import (
    DIE_FACES,
    Act,
    Action,
    EventKind,
    Log,
    Luck,
    Mark,
    Metrics,
    Phase,
    State,
)
from simcore.games.bionicle.records.tables import NO_CLAUSE, Source, Tables
from simcore.games.bionicle.rules.actions import affected_cells
from simcore.games.bionicle.rules.blows import strike
from simcore.games.bionicle.rules.boosts import end_boosts, end_changes_until
from simcore.games.bionicle.rules.chains import finish_action, finish_turn, keep_frozen, start_turn
from simcore.games.bionicle.rules.effects import resolve, resolve_plain
from simcore.games.bionicle.rules.events import note, note_side
from simcore.games.bionicle.rules.movement import empty_cells
from simcore.games.bionicle.rules.passives import refresh_passives
from simcore.games.bionicle.rules.roster import enlist, equip, has_specials, occupants, owner_of, spend_use
from simcore.games.bionicle.rules.selection import parties_of, region_of
from simcore.games.bionicle.rules.special_actions import is_follow_up, resolve_special_use
from simcore.games.bionicle.rules.triggers import announce
from simcore.games.bionicle.rules.victory import judge, judge_turn
from simcore.games.bionicle.rules.warriors import exchange, turn_up, uncover_back_rows
from simcore.runtime.streams import open_stream, roll


@inlined
def begin_turn(state: State, tables: Tables, side: int, log: Log) -> None:
    public, hidden, marks = state.public, state.hidden, state.public.marks
    if log.on:
        save_record(state, log.turn_end)
    public.status.turn += 1
    public.status.to_move, public.moved = side, 0
    open_stream(hidden.dice, hidden.luck, Luck.ACTION_DIE, public.status.turn)
    public.points = roll(hidden.dice, tables.options.action_die)
    open_stream(hidden.dice, hidden.luck, Luck.BLOCK_DIE, public.status.turn)
    note_side(log, EventKind.TURN, side, public.status.turn, public.points)

    if has_specials(tables):
        keep_frozen(public)
    own = public.face_up[side]
    locked = marks[Mark.LOCKED] & own
    marks[Mark.CLOSED] = marks[Mark.CLOSED] & ~own | locked
    marks[Mark.MASK_CLOSED] &= ~own
    marks[Mark.LOCKED] &= ~own
    end_boosts(public, side)
    while log.on and locked:
        note(log, EventKind.STAYS_CLOSED, public.occupant[lowest(locked)], lowest(locked), 0, 0)
        locked = without_lowest(locked)
    if has_specials(tables):
        start_turn(state, tables, log)


@kernel
def _continue_placing(state: State, tables: Tables, log: Log) -> None:
    """K2.4 and K2.5. Nothing of a formation is public until both are complete."""
    public = state.public
    for side in range(2):
        if state.private[side].placed != tables.squads[side]:
            public.status.to_move = side
            return
    public.phase = Phase.ACTING
    note_side(log, EventKind.BATTLE, public.status.first, 0, 0)
    for side in range(2):
        public.face_down[side] = state.private[side].taken
        turn_up(state, tables, side, public.face_down[side] & ~RANKS[side, BACK], log)
    uncover_back_rows(state, tables, log)
    begin_turn(state, tables, public.status.first, log)


@kernel
def setup(state: State, tables: Tables, luck: int, log: Log) -> None:
    status, dice = state.public.status, state.hidden.dice
    warriors = tables.squads[SPIRIT] | tables.squads[MAKUTA]
    while warriors:
        number, warriors = lowest(warriors), without_lowest(warriors)
        equip(state.public, tables, Source.POWER, number, number, log)
        enlist(state.public, tables, number, number, log)
    state.hidden.luck = luck
    status.first = tables.options.first
    open_stream(dice, luck, Luck.FIRST_MOVE, 0)
    while status.first == NOBODY:
        spirit, makuta = roll(dice, DIE_FACES), roll(dice, DIE_FACES)
        if spirit != makuta:
            status.first = SPIRIT if spirit > makuta else MAKUTA
            note_side(log, EventKind.FIRST_MOVE, status.first, min(spirit, makuta), max(spirit, makuta))
    _continue_placing(state, tables, log)


@inlined
def _place(state: State, tables: Tables, action: Action, log: Log) -> None:
    private = state.private[state.public.status.to_move]
    private.known[action.target], private.hiding_spot[action.warrior] = action.warrior, 1 << action.target
    private.placed |= 1 << action.warrior
    private.taken |= 1 << action.target
    note(log, EventKind.PLACE, action.warrior, action.target, 0, 0)
    _continue_placing(state, tables, log)


@inlined
def _move(state: State, tables: Tables, action: Action, log: Log) -> None:
    public = state.public
    public.tally[public.status.to_move].moves += 1
    public.moved |= 1 << action.warrior
    exchange(public, action.cell, action.target)
    note(log, EventKind.MOVE, action.warrior, action.target, action.cell, 0)
    if has_specials(tables):
        end_changes_until(public, tables, Timing.MOVE, action.warrior)
        announce(public, tables, Timing.MOVE, action.warrior, NOBODY)


@inlined
def _strike(state: State, tables: Tables, action: Action, log: Log) -> None:
    public = state.public
    public.marks[Mark.CLOSED] |= 1 << action.cell
    strike(state, tables, action.warrior, public.occupant[action.target], log)


@inlined
def _resolve_use(state: State, tables: Tables, action: Action, cell: int, log: Log) -> None:
    """`cell` is the one that the player chose."""
    if action.special:
        resolve_special_use(state, tables, action, cell, log)
        return
    public, side, user = state.public, state.public.status.to_move, action.warrior
    aiming = public.roster.aiming[action.kind]
    clause, cells = tables.clauses[aiming.clause[user]], 1 << cell
    if clause.target.pick == Pick.ALL:
        cells = lane(affected_cells(public, aiming, ints(public.in_range[action.kind], side), side, 0), user)
    targets = 1 << action.target if clause.target.aim == Aim.FALLEN_FRIEND else occupants(public, cells)
    parties = parties_of(user, action.cell, NOBODY, NOBODY, targets, cells)
    if has_specials(tables):
        resolve(state, tables, clause, parties, log)
    else:
        resolve_plain(state, tables, clause, parties, log)


@inlined
def _use(state: State, tables: Tables, action: Action, log: Log) -> None:
    """K6.1: the token goes on first, and then the effect is worked."""
    public, side = state.public, state.public.status.to_move
    clause = tables.clauses[action.special or public.roster.aiming[action.kind].clause[action.warrior]]
    slot = 1 << action.kind * LANES + action.warrior % LANES
    state.private[side].uses.played |= slot & public.roster.as_fielded[side]
    if action.special:
        public.points -= clause.cost - 1
        spend_use(public, clause, action.kind, owner_of(public, action.kind, action.warrior), action.warrior)
    if action.kind == Act.ABILITY:
        public.marks[Mark.CLOSED] |= 1 << action.cell
        public.tally[side].abilities += 1
    else:
        public.marks[Mark.MASK_CLOSED] |= 1 << action.cell
        public.tally[side].powers += 1
    note(log, EventKind.ABILITY if action.kind == Act.ABILITY else EventKind.POWER, action.warrior, action.cell, 0, 0)
    if clause.target.aim == Aim.FALLEN_FRIEND and clause.target.pick == Pick.CHOSEN:
        user = parties_of(action.warrior, action.cell, NOBODY, NOBODY, 0, 0)
        near = region_of(public, clause.target, user) if action.special else WITHIN[1, action.cell]
        public.phase, public.reviving = Phase.REVIVING, action
        public.return_cells = near & empty_cells(public) & tables.ground[side]
    else:
        _resolve_use(state, tables, action, action.target, log)


@inlined
def _act(state: State, tables: Tables, action: Action, log: Log) -> None:
    public = state.public
    if action.kind == Act.RETURN:
        public.phase = Phase.ACTING
        _resolve_use(state, tables, public.reviving, action.target, log)
        return
    if has_specials(tables):
        if is_follow_up(public, action.special, action.kind, action.warrior):
            note(log, EventKind.FOLLOW_UP, action.warrior, action.cell, 0, 0)
            resolve_special_use(state, tables, action, action.target, log)
            return
        public.specials.follow_up.clause = NO_CLAUSE
    public.points -= 1
    if contains(public.unrevealed, action.warrior):
        turn_up(state, tables, public.status.to_move, 1 << action.cell, log)
        if has_specials(tables):
            refresh_passives(public, tables)
    if action.kind == Act.MOVE:
        _move(state, tables, action, log)
    elif action.kind == Act.STRIKE:
        _strike(state, tables, action, log)
    else:
        _use(state, tables, action, log)
    uncover_back_rows(state, tables, log)


@inlined
def apply(state: State, tables: Tables, action: Action, log: Log) -> None:
    public, status = state.public, state.public.status
    if action.kind == Act.PLACE:
        _place(state, tables, action, log)
        return
    state.private[status.to_move].uses.playable |= action.usable & public.roster.as_fielded[status.to_move]
    if action.kind == Act.END_TURN:
        note_side(log, EventKind.PASS, status.to_move, 0, public.points)
    else:
        _act(state, tables, action, log)
        if public.phase == Phase.REVIVING:
            return
        if has_specials(tables):
            finish_action(state, tables, log)
        elif not public.is_judged:
            judge(public, tables)
        if public.points or public.specials.follow_up.clause != NO_CLAUSE or status.outcome != Outcome.PLAYING:
            return
    public.points = 0
    if has_specials(tables):
        finish_turn(state, tables, log)
    if status.outcome == Outcome.PLAYING:
        judge_turn(public, tables)
    if status.outcome == Outcome.PLAYING:
        begin_turn(state, tables, 1 - status.to_move, log)


@inlined
def measure(state: State, tables: Tables, side: int, metrics: Metrics) -> None:
    tally = state.public.tally[side]
    metrics.moves, metrics.strikes, metrics.blocks = tally.moves, tally.strikes, tally.blocks
    metrics.abilities, metrics.powers, metrics.revivals = tally.abilities, tally.powers, tally.revivals
    metrics.wounds_dealt, metrics.deaths = tally.wounds_dealt, tally.deaths
    metrics.survivors = count(state.public.alive & state.public.roster.squads[side])
    metrics.cards = state.private[side].uses
