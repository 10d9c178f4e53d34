"""The interpreter for clauses (K6, K7.3)."""

from simcore.compiler.bits import contains, count, lowest, nth, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.games.bionicle.records.board import NOWHERE
from simcore.games.bionicle.records.clauses import Aim, Clause, Condition, Pick, Selector, Stat, Step, Verb
from simcore.games.bionicle.records.state import DIE_FACES, EventKind, Log, Mark, Public, State
from simcore.games.bionicle.records.tables import SIDE_SHIFT, Tables
from simcore.games.bionicle.rules.arrivals import return_cell, revive, summon
from simcore.games.bionicle.rules.blows import blocks, blow_of, wound
from simcore.games.bionicle.rules.boosts import boost, clear_stats
from simcore.games.bionicle.rules.events import add_duration, note
from simcore.games.bionicle.rules.masks import regain_masks
from simcore.games.bionicle.rules.movement import empty_cells
from simcore.games.bionicle.rules.passives import refresh_passives
from simcore.games.bionicle.rules.roster import cell_of, has_specials, having, place_of
from simcore.games.bionicle.rules.selection import (
    Parties,
    amount_of,
    parties_of,
    passing,
    picked,
    reachable,
)
from simcore.games.bionicle.rules.special_steps import (
    can_be_carried,
    change_points,
    first_to_be_shoved,
    is_a_shove,
    work_special,
)
from simcore.games.bionicle.rules.warriors import exchange, heal, turn_up, uncover_back_rows
from simcore.runtime.streams import below, roll

_ON_CELLS = sum(1 << verb for verb in (Verb.JUMP, Verb.LOOK, Verb.SUMMON, Verb.REVEAL, Verb.CARRY))


@inlined
def _boost(public: Public, number: int, step: Step, stat: int, amount: int, log: Log) -> None:
    boost(public, number, step, stat, amount)
    kind = EventKind.LASTING_BOOST if step.lasting else EventKind.BOOST if step.rounds == 1 else EventKind.TIMED_BOOST
    note(log, kind, number, cell_of(public, number), stat, amount)
    add_duration(log, step.rounds, step.until)


@inlined
def _change_tokens(public: Public, number: int, step: Step, amount: int, log: Log) -> bool:
    before = public.stats[Stat.TOKENS][number]
    after = max(0, min(before + amount, max(before, step.largest)))
    public.stats[Stat.TOKENS][number] = after
    note(log, EventKind.TOKENS, number, cell_of(public, number), after, after - before)
    return after != before


@inlined
def _work_on(state: State, tables: Tables, user: int, step: Step, number: int, amount: int, log: Log) -> bool:
    """One step, on one living warrior. Returns whether it worked."""
    public = state.public
    cell = cell_of(public, number)
    if step.verb == Verb.WOUND:
        is_blocked = step.blockable and blocks(state, tables, number, user, log)
        return not is_blocked and wound(public, tables, number, amount, user, blow_of(step), log)
    if step.verb == Verb.HEAL:
        return heal(public, tables, number, amount, log)
    if step.verb == Verb.BOOST:
        if step.stat == Stat.TOKENS:
            return _change_tokens(public, number, step, amount, log)
        _boost(public, number, step, step.stat, amount, log)
    elif step.verb == Verb.SWAP:
        is_fixed = number >> SIDE_SHIFT != user >> SIDE_SHIFT and public.stats[Stat.STEADFAST][number] > 0
        if is_fixed or not contains(public.alive, user):
            return False
        exchange(public, cell_of(public, user), cell)
        note(log, EventKind.SWAP, user, cell, number, 0)
    elif step.verb == Verb.OPEN:
        public.marks[Mark.CLOSED] &= ~(1 << cell)
        public.marks[Mark.LOCKED] &= ~(1 << cell)
        if has_specials(tables):
            clear_stats(public, number, 1 << Stat.FROZEN)
        note(log, EventKind.OPEN, number, cell, 0, 0)
    elif step.verb == Verb.CLOSE or step.verb == Verb.LOCK:
        public.marks[Mark.CLOSED] |= 1 << cell
        public.marks[Mark.LOCKED] |= (step.verb == Verb.LOCK) << cell
        note(log, EventKind.LOCK if step.verb == Verb.LOCK else EventKind.CLOSE, number, cell, 0, 0)
        if step.lasting or step.rounds > 1:
            _boost(public, number, step, Stat.FROZEN, 1, log)
    else:
        return work_special(state, tables, user, step, number, amount, log)
    return True


@inlined
def _look(state: State, side: int, cells: int, log: Log) -> None:
    state.public.looked_at |= cells
    while cells:
        cell = lowest(cells)
        cells = without_lowest(cells)
        state.private[side].known[cell] = state.private[1 - side].known[cell]
        note(log, EventKind.LOOK, state.private[side].known[cell], cell, 0, 0)


@inlined
def works_on_cells(step: Step) -> bool:
    return contains(_ON_CELLS, step.verb)


@kernel
def _work_on_cells(state: State, tables: Tables, parties: Parties, step: Step, cells: int, log: Log) -> int:
    """Returns the set of warriors that it moved or summoned. If it saw a face-down one, that is the user."""
    public, user, side, summoned = state.public, parties.user, parties.user >> SIDE_SHIFT, 0
    if step.verb == Verb.JUMP or step.verb == Verb.CARRY:
        mover = user if step.verb == Verb.JUMP else parties.victim
        if not (cells & empty_cells(public) and can_be_carried(public, user, mover)):
            return 0
        kind = EventKind.JUMP if step.verb == Verb.JUMP else EventKind.CARRY
        note(log, kind, mover, lowest(cells), cell_of(public, mover), 0)
        exchange(public, cell_of(public, mover), lowest(cells))
        return 1 << mover
    if step.verb == Verb.SUMMON:
        while cells:
            summoned |= summon(public, tables, step, side, lowest(cells), log)
            cells = without_lowest(cells)
        return summoned
    cells &= public.face_down[1 - side]
    if step.verb == Verb.LOOK:
        _look(state, side, cells, log)
    else:
        turn_up(state, tables, 1 - side, cells, log)
    return (cells != 0) << user


@kernel
def take(state: State, selector: Selector, parties: Parties, members: int) -> int:
    if selector.pick != Pick.RANDOM:
        return picked(state.public, selector, parties, members)
    taken = 0
    for _ in range(min(selector.most, count(members))):
        taken |= 1 << nth(members & ~taken, below(state.hidden.dice, count(members & ~taken)))
    return taken


@inlined
def _allows(condition: Condition, pips: int) -> bool:
    return condition.pips == 0 or contains(condition.pips, pips)


@kernel
def _subjects(state: State, tables: Tables, step: Step, parties: Parties, targets: int, pips: int) -> int:
    """What a step that is not simple applies to, given what it would apply to if it named nothing."""
    public = state.public
    if not _allows(step.condition, pips):
        return 0
    if step.subject.aim != Aim.NOTHING:
        targets = take(state, step.subject, parties, reachable(public, tables, step.subject, parties))
    return passing(public, step.condition, parties, targets)


@kernel
def _roll_dice(state: State, step: Step, parties: Parties, log: Log) -> int:
    pips = 0
    for _ in range(abs(step.dice)):
        pips += roll(state.hidden.dice, step.faces)
    if step.dice:
        note(log, EventKind.ROLL, parties.user, parties.cell, 0, pips)
    return pips


@inlined
def _revive(
    public: Public, tables: Tables, clause: Clause, step: Step, parties: Parties, fallen: int, life: int, log: Log
) -> None:
    is_the_target = step.subject.aim == Aim.NOTHING
    if is_the_target and parties.target_cells:
        cell = lowest(parties.target_cells)
    else:
        cell = return_cell(public, tables, clause.target if is_the_target else step.subject, parties, fallen)
    if cell != NOWHERE and contains(empty_cells(public), cell) and public.revivals_left[parties.user] and life:
        revive(public, tables, parties.user, fallen, life, cell, log)


@inlined
def _work_on_warriors(
    state: State, tables: Tables, clause: Clause, step: Step, parties: Parties, subjects: int, log: Log
) -> int:
    """Returns the set of those on which it worked."""
    public, user, verb, worked = state.public, parties.user, step.verb, 0
    if has_specials(tables):
        subjects &= ~(having(public, Stat.IMMUNE) & public.roster.squads[1 - (user >> SIDE_SHIFT)])
    changes_points = verb == Verb.GAIN or verb == Verb.LOSE
    if not changes_points:
        subjects &= ~public.alive if verb == Verb.REVIVE else public.alive
    pips = _roll_dice(state, step, parties, log) if subjects and not step.is_simple else 0
    amount = int(step.amount)
    if subjects and not step.is_simple:
        amount = amount_of(public, step, parties, lowest(subjects), pips)
    while subjects:
        number = first_to_be_shoved(public, verb, parties.cell, subjects) if is_a_shove(verb) else lowest(subjects)
        subjects &= ~(public.roster.squads[number >> SIDE_SHIFT] if changes_points else 1 << number)
        if step.of_printed:
            amount = amount_of(public, step, parties, number, pips)
        if changes_points:
            change_points(public, number >> SIDE_SHIFT, amount if verb == Verb.GAIN else -amount, step.next_turn, log)
            worked |= 1 << number
        elif verb == Verb.REVIVE:
            _revive(public, tables, clause, step, parties, number, amount, log)
            worked |= public.alive & 1 << number
        elif contains(public.alive, number):
            worked |= _work_on(state, tables, user, step, number, amount, log) << number
    return worked


@kernel
def take_stock(state: State, tables: Tables, log: Log) -> None:
    """What follows at once from a new position, where there are special clauses."""
    if tables.options.masks_regained:
        regain_masks(state.public, tables, log)
    refresh_passives(state.public, tables)


@inlined
def _by_outcome(step: Step, subjects: int, tried: int, worked: int) -> int:
    """A warrior on which the step before was tried goes by its own outcome, and all else by whether any was good."""
    own = 0 if works_on_cells(step) else subjects & tried
    passed = own & worked | (subjects & ~own if worked else 0)
    return subjects & ~passed if step.condition.negated else passed


@kernel
def resolve(state: State, tables: Tables, clause: Clause, parties: Parties, log: Log) -> bool:
    """Works a clause's steps, in their written order, on the targets that it had at its start.

    Returns False if its roll failed.
    """
    public, user, targets, pips, tried, worked = state.public, parties.user, parties.targets, 0, 0, 0
    if clause.rolls:
        pips = roll(state.hidden.dice, DIE_FACES)
        note(log, EventKind.ROLL, user, parties.cell, 0, pips)
    told = log.count
    for index in range(clause.step_count if _allows(clause.condition, pips) else 0):
        step = clause.steps[index]
        now = parties_of(user, place_of(public, user), parties.attacker, parties.victim, targets, parties.target_cells)
        subjects = parties.target_cells if works_on_cells(step) else 1 << user if step.on_self else targets
        if not step.is_simple:
            subjects = _subjects(state, tables, step, now, subjects, pips)
        if step.condition.is_about_step:
            subjects = _by_outcome(step, subjects, tried, worked)
        if works_on_cells(step):
            subjects, outcome = 0, _work_on_cells(state, tables, now, step, subjects, log)
            targets |= outcome if step.verb == Verb.SUMMON and step.subject.aim == Aim.NOTHING else 0
        else:
            outcome = _work_on_warriors(state, tables, clause, step, now, subjects, log)
        if not step.condition.is_about_step:
            tried, worked = subjects, outcome
        uncover_back_rows(state, tables, log)
        if has_specials(tables):
            take_stock(state, tables, log)
    if has_specials(tables) and log.count == told and not clause.leads_on:
        note(log, EventKind.NO_EFFECT, user, parties.cell, 0, 0)
    return _allows(clause.condition, pips)


@inlined
def resolve_plain(state: State, tables: Tables, clause: Clause, parties: Parties, log: Log) -> None:
    """As `resolve`, but quicker, for a match that has no special clause."""
    public, user = state.public, parties.user
    for index in range(clause.step_count):
        step = clause.steps[index]
        if step.verb == Verb.REVIVE:
            revive(public, tables, user, lowest(parties.targets), step.amount, lowest(parties.target_cells), log)
        elif works_on_cells(step):
            _work_on_cells(state, tables, parties, step, parties.target_cells, log)
        else:
            living = (1 << user if step.on_self else parties.targets) & public.alive
            while living:
                _work_on(state, tables, user, step, lowest(living), step.amount, log)
                living = without_lowest(living)
        uncover_back_rows(state, tables, log)
