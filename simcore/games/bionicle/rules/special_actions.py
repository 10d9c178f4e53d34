"""What traits and special clauses add to the legal actions, and take from them."""

from simcore.compiler.bits import contains, count, lowest, nth, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import ALL_LANES, LANES, Ints, ints, ints_in, maximum, only, pick, store, union
from simcore.contract.status import NOBODY
from simcore.games.bionicle.records.board import FIELD
from simcore.games.bionicle.records.clauses import Aim, Clause, Pick, Stat, Timing, Verb
from simcore.games.bionicle.records.state import Act, Actions, Mark, Public
from simcore.games.bionicle.records.tables import SIDE_SHIFT, SOURCES, Source, Tables
from simcore.games.bionicle.rules.arrivals import card_to_summon
from simcore.games.bionicle.rules.movement import destinations, empty_cells
from simcore.games.bionicle.rules.roster import (
    card_of,
    cards_with_specials,
    is_ready,
    is_silenced,
    lanes_of,
    owner_of,
    warriors_in,
)
from simcore.games.bionicle.rules.selection import candidates, is_about_cells, parties_of, passing, reachable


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
        barred = ints_in(ALL_LANES, immune) | ints_in(~lanes_of(aiming.area, side), invisible)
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


@kernel
def _targets(public: Public, tables: Tables, clause: Clause, user: int, cell: int) -> int:
    """As `SpecialUse` holds them."""
    target, parties, first = clause.target, parties_of(user, cell, NOBODY, NOBODY, 0, 0), clause.steps[0]
    if not passing(public, clause.condition, parties, 1):
        return 0
    if first.verb == Verb.SUMMON and card_to_summon(public, tables, first, user >> SIDE_SHIFT) == NOBODY:
        return 0
    if first.verb == Verb.SUMMON and target.aim == Aim.SELF and not reachable(public, tables, first.subject, parties):
        return 0
    members = candidates(public, tables, clause, parties)
    if target.pick != Pick.CHOSEN or target.aim == Aim.SELF:
        return 1 << cell if members else 0
    if is_about_cells(target) or target.aim == Aim.FALLEN_FRIEND:
        return members
    cells = 0
    while members:
        cells, members = cells | public.spot[lowest(members)], without_lowest(members)
    return cells


@kernel
def offer_special_uses(public: Public, tables: Tables, actions: Actions) -> None:
    side, actions.special_count = actions.side, 0
    cards = cards_with_specials(public, warriors_in(ints(actions.spot, side) != 0, side))
    while cards and contains(tables.timings, Timing.USED):
        user, source = divmod(lowest(cards), SOURCES)
        cards, card, cell = without_lowest(cards), card_of(public, tables, source, user), lowest(actions.spot[user])
        is_closed = contains(public.marks[Mark.CLOSED if source == Source.ABILITY else Mark.MASK_CLOSED], cell)
        if is_closed or is_silenced(public, source, user):
            continue
        for index in range(card.first_special, card.special_end):
            clause = tables.clauses[index]
            may_be_used = clause.timing == Timing.USED and clause.cost <= public.points
            if may_be_used and is_ready(public, clause, source, owner_of(public, source, user)):
                use = actions.specials[actions.special_count]
                use.targets = _targets(public, tables, clause, user, cell)
                use.clause, use.source, use.warrior = index, source, user
                actions.special_count += use.targets != 0
                actions.count += count(use.targets)
                actions.usable |= (use.targets != 0) << source * LANES + user % LANES


@kernel
def decode_special(actions: Actions, index: int) -> tuple[int, int, int, int, int]:
    place, index = 0, index - actions.first_special
    while index >= count(actions.specials[place].targets):
        place, index = place + 1, index - count(actions.specials[place].targets)
    use = actions.specials[place]
    return use.source, use.warrior, lowest(actions.spot[use.warrior]), nth(use.targets, index), use.clause
