"""Maps of the field for one turn: where it is dangerous, and how far it is to a fight."""

from simcore.compiler.bits import contains, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import (
    LANES,
    Floats,
    Ints,
    floats,
    floats_in,
    ints,
    maximum,
    only,
    overlaps,
    store,
    total,
    union,
)
from simcore.contract.status import NOBODY
from simcore.games.bionicle.policy.policy_state import MAP_BLOCKS, FieldMaps, PolicyState
from simcore.games.bionicle.policy.special_ratings import favour_auras, map_special_threats
from simcore.games.bionicle.records.board import FIELD, HALVES, NO_CELLS
from simcore.games.bionicle.records.clauses import Stat
from simcore.games.bionicle.records.state import Mark, Private, Public
from simcore.games.bionicle.records.tables import Directions, Source, Tables
from simcore.games.bionicle.rules.movement import destinations, empty_cells, neighbours
from simcore.games.bionicle.rules.roster import has_specials, lanes_of
from simcore.games.bionicle.rules.special_actions import move_reach, strike_reach

MOVE_THEN_ACT = 0.5
"""What takes two points counts half, when points are short."""
_FARTHEST_STEPS = 7
"""The most that three binary digits can count."""


@inlined
def cells_of(public: Public, warriors: int, side: int) -> int:
    """Where those of the warriors stand that are face up and on that side."""
    return union(only(lanes_of(warriors, side), ints(public.spot, side)))


@inlined
def _steps_to(goal: int, passable: int, movement: int, side: int) -> tuple[int, int, int]:
    """The steps from each cell to the nearest of `goal`, in binary: the cells that have the 1, the 2 and the 4."""
    reached, ones, twos, fours = goal & passable, 0, 0, 0
    for steps in range(1, _FARTHEST_STEPS):
        ring = neighbours(reached, movement, 1 - side) & passable & ~reached
        reached |= ring
        ones |= ring if steps & 1 else NO_CELLS
        twos |= ring if steps & 2 else NO_CELLS
        fours |= ring if steps & 4 else NO_CELLS
    return ones | ~reached, twos | ~reached, fours | ~reached


@inlined
def _painted(sets: tuple[int, int, int], block: int, value: float, growth: float) -> Floats:
    """A block of a map, on which the first set adds `value`, and each next one `growth` times as much."""
    first, second, third = sets
    start = block * LANES
    return (
        floats_in(first >> start, value)
        + floats_in(second >> start, value * growth)
        + floats_in(third >> start, value * growth * growth)
    )


@kernel
def _with_specials(
    public: Public, tables: Tables, enemy: int, policy_state: PolicyState, spots: Ints, shots: Ints
) -> tuple[Ints, Ints]:
    """The cells that each enemy can hit without moving, and those that it can move to."""
    reach = policy_state.workspace.maps.reach
    store(reach, enemy, strike_reach(public, tables, spots, enemy) | shots)
    map_special_threats(public, tables, enemy, policy_state.workspace.maps)
    stops = move_reach(public, tables, spots, ints(public.stats[Stat.MOVE], enemy), enemy)
    return ints(reach, enemy) & ~ints(public.spot, enemy), stops


@inlined
def _map_threats(public: Public, tables: Tables, enemy: int, policy_state: PolicyState) -> None:
    options, maps = tables.options, policy_state.workspace.maps
    spots = ints(public.spot, enemy) & ~public.marks[Mark.LOCKED]
    shooters = floats(policy_state.workspace.ratings.uses[Source.ABILITY].wounds, enemy) > 0
    shots = only(shooters & (spots != 0), ints(public.in_range[Source.ABILITY], enemy))
    reach = (neighbours(spots, options.reach, enemy) | shots) & ~spots
    stops = destinations(spots, ints(public.stats[Stat.MOVE], enemy), empty_cells(public), options.movement, enemy)
    if has_specials(tables):
        reach, stops = _with_specials(public, tables, enemy, policy_state, spots, shots)
    direct, after_moving = overlaps(reach), overlaps((stops | neighbours(stops, options.reach, enemy)) & ~reach)
    for block in range(MAP_BLOCKS):
        store(maps.blows, block, _painted(direct, block, 1, 1) + _painted(after_moving, block, MOVE_THEN_ACT, 1))
    store(maps.reach, enemy, reach)
    maps.in_danger, maps.threatened = direct[0], direct[0] | after_moving[0]
    # The enemy will spend its few points on its stronger warriors, so they weigh more in the mean.
    strikes = only(spots != 0, maximum(floats(public.stats[Stat.STRIKE], enemy), 0))
    maps.enemy_strike = total(strikes * strikes) / max(1.0, total(strikes))
    if has_specials(tables):
        maps.enemy_strike = max(1.0, maps.enemy_strike)
        for block in range(MAP_BLOCKS):
            store(maps.blows, block, floats(maps.blows, block) + floats(maps.special_wounds, block) / maps.enemy_strike)


@inlined
def _hiding_places(public: Public, private: Private, unseen: int) -> int:
    """Where these face-down enemies may lie."""
    places, cells = 0, public.face_down[1 - private.side] & public.looked_at
    while cells:
        number = private.known[lowest(cells)]
        if number != NOBODY and contains(unseen, number):
            places |= 1 << lowest(cells)
            unseen &= ~(1 << number)
        cells = without_lowest(cells)
    return places | (public.face_down[1 - private.side] & ~public.looked_at if unseen else NO_CELLS)


@inlined
def _map_goals(public: Public, private: Private, tables: Tables, policy_state: PolicyState) -> None:
    maps, prize, enemy = policy_state.workspace.maps, policy_state.workspace.ratings.prize, 1 - private.side
    maps.contact = neighbours(maps.enemies, tables.options.reach, enemy)
    maps.prize = cells_of(public, prize, enemy)
    maps.at_the_prize = neighbours(maps.prize, tables.options.reach, enemy)
    maps.hiding = _hiding_places(public, private, prize & public.unrevealed)
    maps.crossing = HALVES[enemy] if maps.hiding else NO_CELLS
    maps.measured = False


@inlined
def measure_distances(public: Public, tables: Tables, side: int, policy_state: PolicyState) -> None:
    """Left until a place is to be chosen, since many turns have no such choice."""
    weights, maps, options = policy_state.settings, policy_state.workspace.maps, tables.options
    # Friends do not count as walls: they can step aside.
    to_fight = _steps_to(maps.contact, FIELD & ~maps.enemies & ~public.face_down[1 - side], options.movement, side)
    # A warrior that can only go forward must not run past the fight in search of the prize.
    movement = Directions.CROSS.value if options.movement == Directions.AHEAD else options.movement
    prize = maps.prize | maps.hiding
    to_prize = _steps_to(neighbours(prize, options.reach, 1 - side), FIELD & ~prize, movement, side)
    for block in range(MAP_BLOCKS):
        distance = _painted(to_fight, block, weights.advance, 2) + _painted(to_prize, block, weights.hunt, 2)
        store(maps.distance, block, distance)
    if has_specials(tables):
        favour_auras(public, tables, side, policy_state)
    maps.measured = True


@inlined
def is_stale(maps: FieldMaps, public: Public, side: int) -> bool:
    enemies_moved = maps.enemies != public.face_up[1 - side] or maps.looked_at != public.looked_at
    return enemies_moved or maps.turn != public.status.turn


@inlined
def make_maps(public: Public, private: Private, tables: Tables, policy_state: PolicyState) -> None:
    maps = policy_state.workspace.maps
    maps.turn, maps.enemies = public.status.turn, public.face_up[1 - private.side]
    maps.looked_at = public.looked_at
    quiet_turns = max(0, public.status.turn - public.last_wound_turn - 1)
    maps.wariness = max(0.0, 1 - quiet_turns / max(1.0, policy_state.settings.patience))
    _map_threats(public, tables, 1 - private.side, policy_state)
    _map_goals(public, private, tables, policy_state)
