"""Maps of the field for one turn: where it is dangerous, and how far it is to a fight."""

from simcore.bionicle.board import CELLS, FIELD, HALVES, WITHIN
from simcore.bionicle.movement import destinations, empty_cells, neighbours
from simcore.bionicle.policy.mind import Mind, Outlook, Threat
from simcore.bionicle.state import Mark, Private, Public
from simcore.bionicle.tables import Directions, Stat, Tables
from simcore.bits import lowest
from simcore.jit import inlined, kernel
from simcore.status import NOBODY

_OUT_OF_REACH = 12


@inlined
def _add(threat: Threat, cells: int) -> None:
    threat.thrice |= threat.twice & cells
    threat.twice |= threat.once & cells
    threat.once |= cells


@inlined
def attackers(threat: Threat, cell: int) -> int:
    return ((threat.once >> cell) & 1) + ((threat.twice >> cell) & 1) + ((threat.thrice >> cell) & 1)


@inlined
def _map_threats(public: Public, tables: Tables, enemy: int, outlook: Outlook) -> None:
    options, direct, after_moving = tables.options, outlook.direct, outlook.after_moving
    direct.once = direct.twice = direct.thrice = after_moving.once = after_moving.twice = after_moving.thrice = 0
    empty, cells = empty_cells(public), public.face_up[enemy] & ~public.marks[Mark.LOCKED]
    strikes, squares = 0, 0
    while cells:
        cell = lowest(cells)
        cells &= cells - 1
        number = public.occupant[cell]
        stats, shot = public.warriors[number].stats, outlook.ratings[number].shot_distance
        from_here = neighbours(1 << cell, options.reach, enemy) | WITHIN[shot, cell]
        stops = destinations(cell, stats[Stat.MOVE], empty, options.movement, enemy)
        _add(direct, from_here)
        _add(after_moving, (stops | neighbours(stops, options.reach, enemy)) & ~from_here)
        strike = max(0, stats[Stat.STRIKE])
        strikes += strike
        squares += strike * strike
    # The enemy will spend its few points on its stronger warriors, so they weigh more in the mean.
    outlook.enemy_strike = squares / max(1, strikes)


@inlined
def _spread(outlook: Outlook, to_prize: bool, goal: int, passable: int, movement: int, side: int) -> None:
    """Counts the steps from every cell to the nearest cell of `goal`."""
    steps = outlook.steps_to_prize if to_prize else outlook.steps_to_fight
    for cell in range(CELLS):
        steps[cell] = _OUT_OF_REACH
    reached, ring, distance = 0, goal & passable, 0
    while ring:
        reached |= ring
        cells = ring
        while cells:
            steps[lowest(cells)] = distance
            cells &= cells - 1
        ring = neighbours(ring, movement, 1 - side) & passable & ~reached
        distance += 1


@inlined
def _prize_cells(public: Public, private: Private, outlook: Outlook) -> tuple[int, int]:
    """Where the enemies that matter stand face up, and where they may lie face down."""
    face_up, warriors = 0, outlook.prize & ~public.unrevealed
    while warriors:
        face_up |= 1 << public.warriors[lowest(warriors)].cell
        warriors &= warriors - 1
    face_down, unseen = 0, outlook.prize & public.unrevealed
    cells = public.face_down[1 - private.side] & public.looked_at
    while cells:
        number = private.known[lowest(cells)]
        if number != NOBODY and (unseen >> number) & 1:
            face_down |= 1 << lowest(cells)
            unseen &= ~(1 << number)
        cells &= cells - 1
    return face_up, face_down | (public.face_down[1 - private.side] & ~public.looked_at if unseen else 0)


@kernel
def survey(public: Public, private: Private, tables: Tables, mind: Mind) -> None:
    outlook, options, side = mind.workspace, tables.options, private.side
    enemies = public.face_up[1 - side]
    outlook.turn, outlook.enemies, outlook.looked_at = public.status.turn, enemies, public.looked_at
    quiet_turns = max(0, public.status.turn - public.last_wound_turn - 1)
    outlook.wariness = max(0.0, 1 - quiet_turns / max(1.0, mind.settings.patience))
    _map_threats(public, tables, 1 - side, outlook)

    outlook.contact = neighbours(enemies, options.reach, 1 - side)
    # Friends do not count as walls: they can step aside.
    _spread(outlook, False, outlook.contact, FIELD & ~enemies & ~public.face_down[1 - side], options.movement, side)
    face_up, face_down = _prize_cells(public, private, outlook)
    outlook.crossing = HALVES[1 - side] if face_down else 0
    # A warrior that can only go forward must not run past the fight in search of the prize.
    movement = Directions.CROSS.value if options.movement == Directions.AHEAD else options.movement
    prize = face_up | face_down
    _spread(outlook, True, neighbours(prize, options.reach, 1 - side), FIELD & ~prize, movement, side)
