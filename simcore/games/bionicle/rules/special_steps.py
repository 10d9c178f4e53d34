"""The steps that only special clauses have, each on one living warrior."""

from simcore.compiler.bits import contains, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bionicle.records.board import COLUMNS, FARTHEST, FIELD, ROWS, SPIRIT, WITHIN
from simcore.games.bionicle.records.clauses import CURABLE, Stat, Step, Verb
from simcore.games.bionicle.records.state import EventKind, Log, Mark, Public, State
from simcore.games.bionicle.records.tables import SIDE_SHIFT, Tables
from simcore.games.bionicle.rules.blows import bury, strike
from simcore.games.bionicle.rules.boosts import clear_stats
from simcore.games.bionicle.rules.events import note, note_side
from simcore.games.bionicle.rules.masks import can_wear, drop, nearest_mask, put_on, take_off
from simcore.games.bionicle.rules.movement import distance_between, empty_cells
from simcore.games.bionicle.rules.passives import stat_against
from simcore.games.bionicle.rules.roster import cell_of, occupants, place_of
from simcore.games.bionicle.rules.warriors import exchange

_MOST_POINTS = 10**6
"""More than a turn can ever spend."""


@inlined
def _sign(value: int) -> int:
    return (value > 0) - (value < 0)


@inlined
def is_a_shove(verb: int) -> bool:
    return verb == Verb.PUSH or verb == Verb.PULL or verb == Verb.ADVANCE or verb == Verb.RETREAT


@kernel
def shoved_to(public: Public, tables: Tables, verb: int, user: int, origin: int, number: int, cells: int) -> int:
    """Where it ends up. It stops at the edge, and before any warrior. `origin` is the user's cell."""
    side, cell = number >> SIDE_SHIFT, cell_of(public, number)
    is_own = side == user >> SIDE_SHIFT
    if not is_own and public.stats[Stat.STEADFAST][number] > 0:
        return cell
    room = empty_cells(public) & (tables.ground[side] if is_own else FIELD)
    for _ in range(min(cells, FARTHEST)):
        row, column = divmod(cell, COLUMNS)
        if verb == Verb.PUSH or verb == Verb.PULL:
            away = 1 if verb == Verb.PUSH else -1
            row, column = row + away * _sign(row - origin // COLUMNS), column + away * _sign(column - origin % COLUMNS)
        else:
            row += 1 if (verb == Verb.ADVANCE) == (side == SPIRIT) else -1
        if not (0 <= row < ROWS and 0 <= column < COLUMNS and contains(room, row * COLUMNS + column)):
            break
        cell = row * COLUMNS + column
    return cell


@kernel
def first_to_be_shoved(public: Public, verb: int, origin: int, warriors: int) -> int:
    """The one in front goes first, so that it makes room for the next."""
    best, best_lead = NOBODY, 0
    while warriors:
        number, warriors = lowest(warriors), without_lowest(warriors)
        cell = cell_of(public, number)
        lead = cell // COLUMNS if number >> SIDE_SHIFT == SPIRIT else ROWS - 1 - cell // COLUMNS
        if verb == Verb.PUSH or verb == Verb.PULL:
            lead = distance_between(cell, origin)
        if verb == Verb.PULL or verb == Verb.RETREAT:
            lead = -lead
        if best == NOBODY or lead > best_lead:
            best, best_lead = number, lead
    return best


@kernel
def betrayed_by(public: Public, number: int) -> int:
    """Whom a controlled warrior strikes: the friend next to it that has the least life, or NOBODY."""
    friends = occupants(public, WITHIN[1, cell_of(public, number)] & public.face_up[number >> SIDE_SHIFT])
    best = NOBODY
    while friends:
        friend, friends = lowest(friends), without_lowest(friends)
        if best == NOBODY or public.life_left[friend] < public.life_left[best]:
            best = friend
    return best


@kernel
def change_points(public: Public, side: int, points: int, next_turn: bool, log: Log) -> None:
    """Outside the side's own turn, it changes its next roll."""
    if next_turn or side != public.status.to_move:
        waiting = public.specials.next_points[side] + points
        public.specials.next_points[side] = min(max(waiting, -_MOST_POINTS), _MOST_POINTS)
        note_side(log, EventKind.NEXT_POINTS, side, 0, points)
    else:
        public.points = min(max(public.points + points, 0), _MOST_POINTS)
        note_side(log, EventKind.POINTS, side, public.points, points)


@inlined
def _work_on_mask(public: Public, tables: Tables, user: int, verb: int, number: int, log: Log) -> None:
    if verb == Verb.RECOVER_MASK:
        mask = nearest_mask(public, tables, number, FIELD)
        if mask != NOBODY:
            put_on(public, tables, number, mask, log)
    elif verb == Verb.OPEN_MASK:
        if public.spot[number] & public.marks[Mark.MASK_CLOSED]:
            public.marks[Mark.MASK_CLOSED] &= ~public.spot[number]
            note(log, EventKind.OPEN_MASK, number, cell_of(public, number), 0, 0)
    elif contains(public.masked, number):
        mask = take_off(public, tables, number, log)
        if verb == Verb.STEAL_MASK and contains(public.alive, user) and can_wear(public, tables, user):
            put_on(public, tables, user, mask, log)
        elif verb != Verb.DESTROY_MASK:
            drop(public, mask, user if verb == Verb.STEAL_MASK else number, log)


@kernel
def work_special(state: State, tables: Tables, user: int, step: Step, number: int, amount: int, log: Log) -> bool:
    """Returns whether it worked."""
    public, verb = state.public, step.verb
    cell = cell_of(public, number)
    if is_a_shove(verb):
        end = shoved_to(public, tables, verb, user, place_of(public, user), number, amount)
        if end != cell:
            exchange(public, cell, end)
            note(log, EventKind.SHOVE, number, end, cell, verb)
        return end != cell
    if verb == Verb.KILL:
        is_own = number >> SIDE_SHIFT == user >> SIDE_SHIFT
        if is_own or stat_against(public, tables, Stat.INVULNERABLE, number, user) <= 0:
            public.life_left[number], public.last_wound_turn = 0, public.status.turn
            bury(public, tables, number, user, log)
        return not contains(public.alive, number)
    if verb == Verb.ATTACK or verb == Verb.CONTROL:
        attacker, defender = (user, number) if verb == Verb.ATTACK else (number, betrayed_by(public, number))
        can_strike = contains(public.alive, attacker) and defender != NOBODY and defender != attacker
        return can_strike and strike(state, tables, attacker, defender, log)
    if verb == Verb.CURE:
        clear_stats(public, number, CURABLE)
        note(log, EventKind.CURE, number, cell, 0, 0)
    elif verb == Verb.MOVE_AGAIN:
        public.moved &= ~(1 << number)
        note(log, EventKind.MOVE_AGAIN, number, cell, 0, 0)
    elif verb != Verb.CHOOSE:
        had_a_mask = contains(public.masked, number)
        _work_on_mask(public, tables, user, verb, number, log)
        return verb == Verb.OPEN_MASK or had_a_mask != contains(public.masked, number)
    return True


@kernel
def can_be_carried(public: Public, user: int, number: int) -> bool:
    if number == NOBODY or not public.spot[number]:
        return False
    resists = public.stats[Stat.STEADFAST][number] > 0 or public.stats[Stat.IMMUNE][number] > 0
    return number >> SIDE_SHIFT == user >> SIDE_SHIFT or not resists
