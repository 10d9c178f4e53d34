"""The features of striking and moving. The values of effects are built from these."""

from simcore.bionicle.board import WITHIN
from simcore.bionicle.movement import empty_cells, neighbours
from simcore.bionicle.policy.mind import Mind
from simcore.bionicle.policy.survey import attackers
from simcore.bionicle.state import DIE_FACES, Mark, Public
from simcore.bionicle.tables import SIDE_SHIFT, Stat, Tables
from simcore.bionicle.warriors import after_armour, has_mark
from simcore.bits import lowest
from simcore.jit import inlined, kernel

_MOVE_THEN_ACT = 0.5
"""What takes two points counts half, when points are short."""


@inlined
def block_chance(public: Public, tables: Tables, number: int, bonus: int) -> float:
    """While it is open."""
    blocking_faces = DIE_FACES + 1 - tables.options.block_from + public.warriors[number].stats[Stat.BLOCK] + bonus
    return min(DIE_FACES, max(0, blocking_faces)) * (1 / DIE_FACES)


@inlined
def hit_chance(public: Public, tables: Tables, cell: int) -> float:
    return 1 - block_chance(public, tables, public.occupant[cell], 0) * (not has_mark(public, Mark.CLOSED, cell))


@inlined
def harm(public: Public, mind: Mind, number: int, wounds: int) -> float:
    """What it is worth that a warrior takes these wounds."""
    weights, rating, left = mind.settings, mind.workspace.ratings[number], public.warriors[number].life_left
    by_share = min(wounds, left) * (weights.wound * rating.per_life + weights.focus / left)
    return rating.worth * (by_share + weights.kill * (wounds >= left))


@inlined
def blow(public: Public, tables: Tables, mind: Mind, cell: int, wounds: int, blockable: bool) -> float:
    """The expected harm of wounds aimed at the enemy on `cell`."""
    number = public.occupant[cell]
    chance = hit_chance(public, tables, cell) if blockable else 1.0
    return chance * harm(public, mind, number, after_armour(public, number, wounds))


@inlined
def _best_blow(public: Public, tables: Tables, mind: Mind, cells: int, wounds: int, blockable: bool) -> float:
    best = 0.0
    while cells:
        best = max(best, blow(public, tables, mind, lowest(cells), wounds, blockable))
        cells &= cells - 1
    return best


@kernel
def best_strike(public: Public, tables: Tables, mind: Mind, number: int, cell: int, bonus: int) -> float:
    side = number >> SIDE_SHIFT
    in_reach = neighbours(1 << cell, tables.options.reach, side) & public.face_up[1 - side]
    return _best_blow(public, tables, mind, in_reach, public.warriors[number].stats[Stat.STRIKE] + bonus, True)


@kernel
def best_attack(public: Public, tables: Tables, mind: Mind, number: int, cell: int) -> float:
    """The best that a warrior could do from `cell`, by strike or by ability."""
    rating = mind.workspace.ratings[number]
    in_range = WITHIN[rating.shot_distance, cell] & public.face_up[1 - (number >> SIDE_SHIFT)]
    shot = _best_blow(public, tables, mind, in_range, rating.shot_wounds, rating.shot_blockable)
    return max(shot, best_strike(public, tables, mind, number, cell, 0))


@inlined
def exposure(public: Public, mind: Mind, number: int, cell: int, armour: int) -> float:
    """The cost of leaving a friend on `cell` through the enemy's turn, if it could not block."""
    outlook, warrior = mind.workspace, public.warriors[number]
    blows = attackers(outlook.direct, cell) + _MOVE_THEN_ACT * attackers(outlook.after_moving, cell)
    wounds = blows * max(0.0, outlook.enemy_strike - max(0, warrior.stats[Stat.ARMOUR] + armour))
    # This levels off but never flattens, so that fewer attackers are always better.
    return outlook.wariness * outlook.ratings[number].care * wounds / (wounds + warrior.life_left)


@inlined
def closing_cost(public: Public, tables: Tables, mind: Mind, number: int, cell: int) -> float:
    return block_chance(public, tables, number, 0) * exposure(public, mind, number, cell, 0)


@inlined
def preparing(mind: Mind, gain: float, follow_up: float) -> float:
    """The score of an action that adds `gain` to a later one. With points to spare it goes ahead of that one."""
    return gain + follow_up * (mind.workspace.spare_points and gain > mind.settings.effort)


@inlined
def position(public: Public, tables: Tables, mind: Mind, number: int, cell: int, closed: bool) -> float:
    """What standing on `cell` is worth to a friend, apart from what it can attack this turn."""
    weights, outlook = mind.settings, mind.workspace
    rating = outlook.ratings[number]
    # A reviver is of more use behind the line, unless nobody else is fighting.
    drive = rating.drive * (1 - outlook.wariness * ((outlook.revivers >> number) & 1))
    distance = weights.advance * outlook.steps_to_fight[cell] + weights.hunt * outlook.steps_to_prize[cell]
    unblocked = 1 - block_chance(public, tables, number, 0) * (not closed)
    crossing = weights.cross * ((outlook.crossing >> cell) & 1)
    return crossing - drive * distance - unblocked * exposure(public, mind, number, cell, 0)


@inlined
def engaging(public: Public, tables: Tables, mind: Mind, number: int, cell: int, attack_now: float) -> float:
    """What an open friend gains this turn by attacking from `cell`, and not from where it stands."""
    outlook = mind.workspace
    in_range = WITHIN[outlook.ratings[number].shot_distance, cell] & outlook.enemies
    attack = best_attack(public, tables, mind, number, cell) if in_range or (outlook.contact >> cell) & 1 else 0.0
    if attack <= attack_now:
        return 0.0
    return attack if outlook.spare_points else (attack - attack_now) * _MOVE_THEN_ACT


@inlined
def making_room(public: Public, tables: Tables, mind: Mind, side: int) -> int:
    """The cells worth vacating, since an open reviver next to them has work to do and no room for it."""
    cells, empty = 0, empty_cells(public)
    revivers = mind.workspace.revivers & ~public.unrevealed if tables.squads[side] & ~public.alive else 0
    while revivers:
        cell = public.warriors[lowest(revivers)].cell
        revivers &= revivers - 1
        if not has_mark(public, Mark.CLOSED, cell):
            if WITHIN[1, cell] & empty:
                return 0
            cells |= WITHIN[1, cell]
    return cells
