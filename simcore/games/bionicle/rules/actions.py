"""K3.5: the legal actions.

They are held as sets of targets, since listing them one by one cost more than all the other rules.
"""

from simcore.compiler.bits import count, count_below, lowest, nth
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import LANES, Ints, counts, ints, ints_in, lane, only, pick, running_total, store
from simcore.contract.status import NOBODY
from simcore.games.bionicle.records.board import HALVES, NOWHERE
from simcore.games.bionicle.records.clauses import Quality, Stat
from simcore.games.bionicle.records.state import (
    WARRIOR_ACTS,
    Act,
    Action,
    Actions,
    Aiming,
    Mark,
    Phase,
    Pool,
    Private,
    Public,
    State,
)
from simcore.games.bionicle.records.tables import NO_CLAUSE, Source, Tables
from simcore.games.bionicle.rules.movement import destinations, empty_cells, neighbours, within
from simcore.games.bionicle.rules.roster import has_specials, lanes_of, warrior_at
from simcore.games.bionicle.rules.special_actions import apply_traits, decode_special, offer_special_uses

_NO_INDEX = -1


@inlined
def index_of(actions: Actions, kind: int, number: int, target: int) -> int:
    index = actions.first_index[number] + count_below(actions.targets[kind][number], target)
    for earlier in range(WARRIOR_ACTS - 1):
        index += count(actions.targets[earlier][number]) * (earlier < kind)
    actions.named_index, actions.named.kind, actions.named.warrior, actions.named.target = index, kind, number, target
    return index


@inlined
def decode_action(actions: Actions, index: int) -> tuple[int, int, int, int, int]:
    """The fields of `Action`: its kind, warrior, cell, target and special clause."""
    if index < count(actions.own_targets):
        return actions.own_kind, actions.newcomer, NOWHERE, nth(actions.own_targets, index), NO_CLAUSE
    if index >= actions.first_special:
        return decode_special(actions, index)
    number = warrior_at(count(ints(actions.first_index, actions.side) <= index) - 1, actions.side)
    kind, kind_start, kind_end = 0, actions.first_index[number], actions.first_index[number]
    for earlier in range(WARRIOR_ACTS - 1):
        kind_end += count(actions.targets[earlier][number])
        kind += kind_end <= index
        kind_start = max(kind_start, kind_end * (kind_end <= index))
    target = nth(actions.targets[kind][number], index - kind_start)
    return kind, number, lowest(actions.spot[number]), target, NO_CLAUSE


@inlined
def read_action(actions: Actions, index: int, action: Action) -> None:
    if index == actions.named_index:
        named = actions.named
        action.kind, action.warrior, action.target, action.special = named.kind, named.warrior, named.target, NO_CLAUSE
        action.cell = lowest(actions.spot[named.warrior])
    else:
        action.kind, action.warrior, action.cell, action.target, action.special = decode_action(actions, index)
    action.usable = actions.usable


@inlined
def affected_cells(public: Public, aiming: Aiming, in_range: Ints, side: int, own_hidden: int) -> Ints:
    """What each warrior's effect could work on. For a revival, the cells to return to."""
    pools, changes, marks = aiming.pools, aiming.changes, public.marks
    pool = ints(pools[Pool.FRIENDS], side) & (public.face_up[side] | own_hidden)
    pool |= ints(pools[Pool.ENEMIES], side) & public.face_up[1 - side]
    pool |= ints(pools[Pool.EMPTY], side) & empty_cells(public)
    pool |= ints(pools[Pool.HIDDEN], side) & (public.face_down[1 - side] & ~public.looked_at)
    in_state = ints(changes[Quality.WOUNDED], side) & marks[Mark.WOUNDED]
    in_state |= ints(changes[Quality.OPEN], side) & ~marks[Mark.CLOSED]
    in_state |= ints(changes[Quality.CLOSED], side) & marks[Mark.CLOSED]
    in_state |= ints(changes[Quality.UNLOCKED], side) & ~marks[Mark.LOCKED]
    return in_range & pool & in_state


@inlined
def _offer_effects(
    public: Public, tables: Tables, source: int, spots: Ints, able: int, actions: Actions, side: int
) -> Ints:
    aiming = public.roster.aiming[source]
    in_range, own_hidden = ints(public.in_range[source], side), 0
    if tables.options.back_row_acts and public.face_down[side]:
        # A face-down warrior may use an effect on itself, since that turns it up. Nobody else may reach it.
        distances, own_hidden = ints(aiming.distance, side), public.face_down[side]
        in_range = pick(distances == 0, spots, within(spots, distances) & ~spots & ~own_hidden)
    cells = only(able & (spots != 0), affected_cells(public, aiming, in_range, side, own_hidden))
    fallen = ints_in(ints(public.revivals_left, side) > 0, public.roster.squads[side] & ~public.alive)
    targets = pick(lanes_of(aiming.revivers, side), fallen, pick(lanes_of(aiming.area, side), spots, cells))
    store(actions.affected[source], side, cells)
    return only(cells != 0, targets)


@inlined
def _offer_warrior_acts(public: Public, private: Private, tables: Tables, actions: Actions) -> None:
    side, options = public.status.to_move, tables.options
    spots = ints(public.spot, side)
    if options.back_row_acts:
        spots = pick(lanes_of(public.unrevealed, side), ints(private.hiding_spot, side), spots)
    are_open = spots & public.marks[Mark.CLOSED] == 0
    masks_open = (spots & public.marks[Mark.MASK_CLOSED] == 0) & lanes_of(public.masked, side)
    unmoved = ~lanes_of(public.moved, side)
    movers = unmoved if options.closed_moves else unmoved & are_open
    steps = only(movers, ints(public.stats[Stat.MOVE], side))

    abilities = _offer_effects(public, tables, Source.ABILITY, spots, are_open, actions, side)
    powers = _offer_effects(public, tables, Source.POWER, spots, masks_open, actions, side)
    moves = destinations(spots, steps, empty_cells(public) & tables.ground[side], options.movement, side)
    strikes = only(are_open, neighbours(spots, options.reach, side) & public.face_up[1 - side])
    store(actions.spot, side, spots)
    store(actions.targets[Act.ABILITY], side, abilities)
    store(actions.targets[Act.POWER], side, powers)
    store(actions.targets[Act.MOVE], side, moves)
    store(actions.targets[Act.STRIKE], side, strikes)
    if has_specials(tables):
        apply_traits(public, tables, actions, steps, are_open)
    _number_the_acts(actions, side)
    if has_specials(tables):
        offer_special_uses(public, tables, actions)


@inlined
def _number_the_acts(actions: Actions, side: int) -> None:
    targets = actions.targets
    abilities, powers = ints(targets[Act.ABILITY], side), ints(targets[Act.POWER], side)
    actions.usable = (abilities != 0) | (powers != 0) << LANES
    sizes = (
        counts(abilities)
        + counts(powers)
        + counts(ints(targets[Act.MOVE], side))
        + counts(ints(targets[Act.STRIKE], side))
    )
    ends = running_total(sizes) + actions.count
    store(actions.first_index, side, ends - sizes)
    actions.count = actions.first_special = lane(ends, LANES - 1)


@inlined
def _offer_own(actions: Actions, kind: Act, newcomer: int, targets: int) -> None:
    actions.own_kind, actions.newcomer, actions.own_targets, actions.count = kind, newcomer, targets, count(targets)


@kernel
def legal_actions(state: State, tables: Tables, actions: Actions) -> None:
    public = state.public
    private = state.private[public.status.to_move]
    actions.side, actions.usable, actions.named_index = public.status.to_move, 0, _NO_INDEX
    if public.phase == Phase.PLACING:
        number = lowest(tables.squads[private.side] & ~private.placed)
        _offer_own(actions, Act.PLACE, number, HALVES[private.side] & ~private.taken)
    elif public.phase == Phase.REVIVING:
        _offer_own(actions, Act.RETURN, public.reviving.target, public.return_cells)
    else:
        _offer_own(actions, Act.END_TURN, NOBODY, 1)
        _offer_warrior_acts(public, private, tables, actions)
