"""When triggers are worked: after each action, and at the start and the end of a turn."""

from simcore.compiler.bits import lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import ints, only, union
from simcore.contract.status import NOBODY, Outcome
from simcore.games.bionicle.records.clauses import Stat, Timing
from simcore.games.bionicle.records.state import MOST_WAITING, Ending, EventKind, Log, Mark, Public, State, Trigger
from simcore.games.bionicle.records.tables import NO_CLAUSE, Source, Tables
from simcore.games.bionicle.rules.blows import lose_life
from simcore.games.bionicle.rules.boosts import end_timers
from simcore.games.bionicle.rules.effects import resolve, take, take_stock
from simcore.games.bionicle.rules.events import add_mask, note
from simcore.games.bionicle.rules.roster import cell_of, having, is_ready, place_of, spend_use
from simcore.games.bionicle.rules.selection import aimed_at, candidates, parties_of, passing
from simcore.games.bionicle.rules.special_actions import follow_up_targets
from simcore.games.bionicle.rules.special_steps import change_points
from simcore.games.bionicle.rules.triggers import announce
from simcore.games.bionicle.rules.victory import finish, judge
from simcore.games.bionicle.rules.warriors import heal, uncover_back_rows

LONGEST_CHAIN = 1000
MOST_EXTRA_ACTIONS = 200
"""In one turn, beyond the highest roll."""


@inlined
def _work(state: State, tables: Tables, trigger: Trigger, log: Log) -> None:
    """One whose condition fails, or that finds no target, does not count as used."""
    public, clause, user = state.public, tables.clauses[trigger.clause], trigger.user
    parties = parties_of(user, place_of(public, user), trigger.attacker, trigger.victim, 0, 0)
    is_able = is_ready(public, clause, trigger.source, trigger.owner, user)
    if not (is_able and passing(public, clause.condition, parties, 1)):
        return
    targets = take(state, clause.target, parties, candidates(public, tables, clause, parties))
    if targets:
        spend_use(public, clause, trigger.source, trigger.owner, user)
        is_a_mask = trigger.source == Source.POWER
        note(log, EventKind.MASK_TRIGGER if is_a_mask else EventKind.TRIGGER, user, parties.cell, 0, 0)
        if is_a_mask:
            add_mask(log, trigger.owner)
        resolve(state, tables, clause, aimed_at(parties, clause.target, targets), log)


@kernel
def _work_chain(state: State, tables: Tables, log: Log) -> None:
    """First come, first served. Victory is tested only when none is left waiting."""
    public, specials = state.public, state.public.specials
    uncover_back_rows(state, tables, log)
    take_stock(state, tables, log)
    while specials.next_waiting < specials.waiting_end and not specials.is_endless:
        _work(state, tables, specials.waiting[specials.next_waiting % MOST_WAITING], log)
        specials.next_waiting += 1
        specials.is_endless |= specials.waiting_end > LONGEST_CHAIN
    specials.next_waiting = specials.waiting_end = specials.just_fallen = 0
    if specials.is_endless:
        finish(public, Outcome.TIMEOUT, Ending.ENDLESS_CHAIN)
    else:
        judge(public, tables)


@kernel
def finish_action(state: State, tables: Tables, log: Log) -> None:
    specials = state.public.specials
    specials.actions_taken += 1
    specials.is_endless |= specials.actions_taken > tables.options.action_die + MOST_EXTRA_ACTIONS
    _work_chain(state, tables, log)
    if not follow_up_targets(state.public, tables):
        specials.follow_up.clause = NO_CLAUSE


@kernel
def keep_frozen(public: Public) -> None:
    side = public.status.to_move
    public.marks[Mark.LOCKED] |= union(only(ints(public.stats[Stat.FROZEN], side) > 0, ints(public.spot, side)))


@kernel
def start_turn(state: State, tables: Tables, log: Log) -> None:
    """After the roll and the tokens: poison, healing, the ends of changes, and then the triggers."""
    public, specials, side = state.public, state.public.specials, state.public.status.to_move
    specials.actions_taken = 0
    take_stock(state, tables, log)
    warriors = (having(public, Stat.POISON) | having(public, Stat.REGENERATION)) & public.roster.squads[side]
    while warriors:
        number, warriors = lowest(warriors), without_lowest(warriors)
        if public.stats[Stat.POISON][number] > 0 and public.stats[Stat.INVULNERABLE][number] <= 0:
            note(log, EventKind.POISON, number, cell_of(public, number), 0, 0)
            lose_life(public, tables, number, public.stats[Stat.POISON][number], NOBODY, log)
        if public.spot[number]:
            heal(public, tables, number, public.stats[Stat.REGENERATION][number], log)
    end_timers(public)
    if specials.next_points[side]:
        change_points(public, side, specials.next_points[side], False, log)
        specials.next_points[side] = 0
    announce(public, tables, Timing.TURN_START, NOBODY, NOBODY)
    _work_chain(state, tables, log)
    public.points = max(public.points, 1)


@kernel
def finish_turn(state: State, tables: Tables, log: Log) -> None:
    """Actions that are gained now are for the side's next turn."""
    public = state.public
    public.specials.follow_up.clause = NO_CLAUSE
    announce(public, tables, Timing.TURN_END, NOBODY, NOBODY)
    if public.specials.waiting_end:
        _work_chain(state, tables, log)
    public.specials.next_points[public.status.to_move] += public.points
    public.points = 0
