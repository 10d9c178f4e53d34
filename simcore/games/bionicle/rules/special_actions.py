"""What traits and special clauses add to the legal actions and take from them, and the use of such a clause."""

from simcore.compiler.bits import contains, count, lowest, nth, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import ALL_LANES, LANES, NO_LANES, Ints, ints, ints_in, maximum, only, pick, store, union
from simcore.contract.status import NOBODY
from simcore.games.bionicle.records.board import FIELD
from simcore.games.bionicle.records.clauses import Aim, Clause, Pick, Stat, Timing, Verb
from simcore.games.bionicle.records.state import WARRIOR_ACTS, Act, Action, Actions, EventKind, Log, Mark, Public, State
from simcore.games.bionicle.records.tables import NO_CLAUSE, SIDE_SHIFT, SOURCES, Source, Tables
from simcore.games.bionicle.rules.arrivals import card_to_summon
from simcore.games.bionicle.rules.effects import resolve, take
from simcore.games.bionicle.rules.events import note
from simcore.games.bionicle.rules.movement import destinations, empty_cells
from simcore.games.bionicle.rules.roster import (
    card_of,
    cards_with_specials,
    cell_of,
    is_ready,
    is_silenced,
    lanes_of,
    owner_of,
    warriors_in,
)
from simcore.games.bionicle.rules.selection import (
    Parties,
    aimed_at,
    candidates,
    is_about_cells,
    parties_of,
    passing,
    reachable,
)
from simcore.games.bionicle.rules.special_steps import can_be_carried


@inlined
def _with(public: Public, stat: Stat, side: int) -> int:
    return ints(public.stats[stat], side) > 0


@inlined
def _cells_with(public: Public, stat: Stat, side: int) -> int:
    return union(only(_with(public, stat, side), ints(public.spot, side)))


@kernel
def strike_reach(public: Public, tables: Tables, spots: Ints, side: int) -> Ints:
    """The cells that each warrior could strike from its spots, over anything in between."""
    steps = only(~_with(public, Stat.DISARMED, side), maximum(ints(public.stats[Stat.RANGE], side), 0) + 1)
    return destinations(spots, steps, FIELD, tables.options.reach, side)


@kernel
def move_reach(public: Public, tables: Tables, spots: Ints, steps: Ints, side: int) -> Ints:
    steps, movement, empty = (
        only(~_with(public, Stat.ROOTED, side), steps),
        tables.options.movement,
        empty_cells(public),
    )
    on_foot = destinations(spots, steps, empty & tables.ground[side], movement, side)
    in_flight = destinations(spots, steps, tables.ground[side], movement, side) & empty
    return pick(_with(public, Stat.FLYING, side), in_flight, on_foot)


@kernel
def apply_traits(public: Public, tables: Tables, actions: Actions, steps: Ints, are_open: int) -> None:
    side, spots = actions.side, ints(actions.spot, actions.side)
    immune, invisible = _cells_with(public, Stat.IMMUNE, 1 - side), _cells_with(public, Stat.INVISIBLE, 1 - side)
    strikes = only(are_open, strike_reach(public, tables, spots, side)) & (public.face_up[1 - side] & ~invisible)
    taunted = strikes & _cells_with(public, Stat.TAUNT, 1 - side)
    store(actions.targets[Act.STRIKE], side, pick(taunted != 0, taunted, strikes))
    store(actions.targets[Act.MOVE], side, move_reach(public, tables, spots, steps, side))
    silenced = _with(public, Stat.SILENCED, side)
    for source in range(SOURCES):
        aiming = public.roster.aiming[source]
        if source == Source.POWER:
            silenced |= _with(public, Stat.MASK_SILENCED, side)
        barred = ints_in(ALL_LANES, immune if public.points else FIELD) | ints_in(
            ~lanes_of(aiming.area, side), invisible
        )
        cells, targets = (
            only(~silenced, ints(actions.affected[source], side) & ~barred),
            ints(actions.targets[source], side),
        )
        store(actions.affected[source], side, cells)
        store(
            actions.targets[source],
            side,
            pick(lanes_of(aiming.area | aiming.revivers, side), only(cells != 0, targets), cells),
        )
    # Only a follow-up keeps a turn going with no point left.
    for kind in range(0 if public.points else WARRIOR_ACTS):
        store(actions.targets[kind], side, ints_in(NO_LANES, 0))


@inlined
def is_follow_up(public: Public, index: int, source: int, user: int) -> bool:
    pending = public.specials.follow_up
    return index != NO_CLAUSE and pending.clause == index and pending.source == source and pending.user == user


@inlined
def parties_of_use(public: Public, clause: Clause, user: int, cell: int) -> Parties:
    victim = public.specials.follow_up.victim if clause.timing == Timing.FOLLOW_UP else NOBODY
    return parties_of(user, cell, NOBODY, victim, 0, 0)


@kernel
def targets_of(public: Public, tables: Tables, clause: Clause, parties: Parties, taken: int) -> int:
    """As `SpecialUse` holds them."""
    target, user, cell, first = clause.target, parties.user, parties.cell, clause.steps[0]
    if first.verb == Verb.CARRY and not can_be_carried(public, user, parties.victim):
        return 0
    if not passing(public, clause.condition, parties, 1):
        return 0
    if first.verb == Verb.SUMMON and card_to_summon(public, tables, first, user >> SIDE_SHIFT) == NOBODY:
        return 0
    if first.verb == Verb.SUMMON and target.aim == Aim.SELF and not reachable(public, tables, first.subject, parties):
        return 0
    members = candidates(public, tables, clause, parties) & ~taken
    if target.pick != Pick.CHOSEN or target.aim == Aim.SELF:
        return 1 << cell if members else 0
    if is_about_cells(target) or target.aim == Aim.FALLEN_FRIEND:
        return members
    cells = 0
    while members:
        cells, members = cells | public.spot[lowest(members)], without_lowest(members)
    return cells


@kernel
def follow_up_targets(public: Public, tables: Tables) -> int:
    pending = public.specials.follow_up
    clause, user = tables.clauses[pending.clause], pending.user
    if pending.clause == NO_CLAUSE or not public.spot[user]:
        return 0
    return targets_of(
        public, tables, clause, parties_of_use(public, clause, user, cell_of(public, user)), pending.taken
    )


@inlined
def _offer(actions: Actions, index: int, source: int, user: int, targets: int) -> None:
    use = actions.specials[actions.special_count]
    use.clause, use.source, use.warrior, use.targets = index, source, user, targets
    actions.special_count += targets != 0
    actions.count += count(targets)
    actions.usable |= (targets != 0) << source * LANES + user % LANES


@kernel
def offer_special_uses(public: Public, tables: Tables, actions: Actions) -> None:
    side, pending, actions.special_count = actions.side, public.specials.follow_up, 0
    if pending.clause != NO_CLAUSE:
        _offer(actions, pending.clause, pending.source, pending.user, follow_up_targets(public, tables))
    cards = cards_with_specials(public, warriors_in(ints(actions.spot, side) != 0, side))
    while cards and public.points and contains(tables.timings, Timing.USED):
        user, source = divmod(lowest(cards), SOURCES)
        cards, card, cell = without_lowest(cards), card_of(public, tables, source, user), lowest(actions.spot[user])
        is_closed = contains(public.marks[Mark.CLOSED if source == Source.ABILITY else Mark.MASK_CLOSED], cell)
        if is_closed or is_silenced(public, source, user):
            continue
        for index in range(card.first_special, card.special_end):
            clause, owner = tables.clauses[index], owner_of(public, source, user)
            may_be_used = clause.timing == Timing.USED and not is_follow_up(public, index, source, user)
            if may_be_used and clause.cost <= public.points and is_ready(public, clause, source, owner, user):
                parties = parties_of_use(public, clause, user, cell)
                _offer(actions, index, source, user, targets_of(public, tables, clause, parties, 0))


@kernel
def decode_special(actions: Actions, index: int) -> tuple[int, int, int, int, int]:
    place, index = 0, index - actions.first_special
    while index >= count(actions.specials[place].targets):
        place, index = place + 1, index - count(actions.specials[place].targets)
    use = actions.specials[place]
    return use.source, use.warrior, lowest(actions.spot[use.warrior]), nth(use.targets, index), use.clause


@inlined
def _lead_on(public: Public, tables: Tables, action: Action, parties: Parties) -> None:
    """Notes what the player may do next for nothing: the same clause again, or the one after it."""
    pending, clause = public.specials.follow_up, tables.clauses[action.special]
    if not is_follow_up(public, action.special, action.kind, action.warrior):
        pending.repeats_left, pending.taken = clause.repeats, 0
    pending.clause, pending.source, pending.user = action.special, action.kind, action.warrior
    pending.repeats_left -= 1
    pending.taken |= parties.targets | parties.target_cells if clause.distinct else 0
    if clause.leads_on:
        pending.clause, pending.victim = action.special + 1, lowest(parties.targets) if parties.targets else NOBODY
        pending.repeats_left, pending.taken = tables.clauses[pending.clause].repeats, 0
    if not pending.repeats_left:
        pending.clause = NO_CLAUSE


@kernel
def resolve_special_use(state: State, tables: Tables, action: Action, cell: int, log: Log) -> None:
    """`cell` is the one that the player chose."""
    public, clause = state.public, tables.clauses[action.special]
    target, parties = clause.target, parties_of_use(public, clause, action.warrior, action.cell)
    if target.pick != Pick.CHOSEN:
        parties = aimed_at(parties, target, take(state, target, parties, candidates(public, tables, clause, parties)))
    elif target.aim == Aim.FALLEN_FRIEND:
        parties = parties_of(action.warrior, action.cell, NOBODY, NOBODY, 1 << action.target, 1 << cell)
    else:
        parties = aimed_at(parties, target, 1 << (cell if is_about_cells(target) else public.occupant[cell]))
        if parties.targets and target.aim != Aim.SELF:
            note(log, EventKind.TARGET, public.occupant[cell], cell, 0, 0)
    if resolve(state, tables, clause, parties, log) or not clause.leads_on:
        _lead_on(public, tables, action, parties)
    else:
        public.specials.follow_up.clause = NO_CLAUSE
