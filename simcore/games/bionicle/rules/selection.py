"""Whom a part of a clause speaks of, whether a condition holds, and how large an amount is. No die is rolled here."""

from typing import NamedTuple

from simcore.compiler.bits import contains, count, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bionicle.records.board import (
    BETWEEN,
    CELLS,
    COLUMNS,
    FIELD,
    NOWHERE,
    ROW_SETS,
    ROWS,
    SHAPES,
    SPIRIT,
    WITHIN,
)
from simcore.games.bionicle.records.clauses import CURABLE, Aim, Clause, Condition, Pick, Quality, Selector, Stat, Step
from simcore.games.bionicle.records.state import Mark, Public
from simcore.games.bionicle.records.tables import SIDE_SHIFT, Source, Tables
from simcore.games.bionicle.rules.movement import distance_between, empty_cells
from simcore.games.bionicle.rules.roster import having, occupants, place_of

_ABOVE_ANY_LIFE = 1 << 16


class Parties(NamedTuple):
    """Those that a clause can name while it is worked."""

    user: int
    cell: int
    """The user's."""
    attacker: int
    victim: int
    """Either may be NOBODY."""
    targets: int
    """A set of warriors."""
    target_cells: int
    """A set, if the clause is aimed at cells. For a revival, the cell that the player chose."""


@inlined
def parties_of(user: int, cell: int, attacker: int, victim: int, targets: int, target_cells: int) -> Parties:
    """Gives every field the same width."""
    return Parties(user, cell, attacker, victim, targets, target_cells)


@inlined
def is_about_cells(selector: Selector) -> bool:
    return selector.aim == Aim.EMPTY_CELL or selector.aim == Aim.HIDDEN_ENEMY


@inlined
def aimed_at(parties: Parties, selector: Selector, members: int) -> Parties:
    targets, cells = (0, members) if is_about_cells(selector) else (members, 0)
    return parties_of(parties.user, parties.cell, parties.attacker, parties.victim, targets, cells)


@inlined
def _alone(number: int) -> int:
    return 0 if number == NOBODY else 1 << number


@inlined
def _named(aim: int, parties: Parties) -> int:
    """The set of warriors that a word such as 'victim' stands for."""
    if aim == Aim.TARGET:
        return parties.targets
    return _alone(parties.attacker if aim == Aim.ATTACKER else parties.victim if aim == Aim.VICTIM else parties.user)


@inlined
def _place(public: Public, number: int, parties: Parties) -> int:
    return parties.cell if number == parties.user else place_of(public, number)


@kernel
def _centre(public: Public, selector: Selector, parties: Parties) -> tuple[int, int]:
    """Its cell, or NOWHERE, and the side whose way it faces."""
    named = _named(selector.centre, parties)
    if named:
        return _place(public, lowest(named), parties), lowest(named) >> SIDE_SHIFT
    is_a_cell = selector.centre == Aim.TARGET and parties.target_cells != 0
    return lowest(parties.target_cells) if is_a_cell else NOWHERE, parties.user >> SIDE_SHIFT


@kernel
def region_of(public: Public, selector: Selector, parties: Parties) -> int:
    """The cells that its distance, its shape and its rows allow."""
    cell, facing = _centre(public, selector, parties)
    if cell == NOWHERE:
        return 0
    near: int = WITHIN[selector.distance, cell] | 1 << cell
    near &= SHAPES[selector.pattern, facing, cell] & ROW_SETS[parties.user >> SIDE_SHIFT, selector.rows]
    ends = near if selector.in_sight else 0
    while ends:
        if BETWEEN[cell, lowest(ends)] & ~empty_cells(public):
            near &= ~(1 << lowest(ends))
        ends = without_lowest(ends)
    return int(near)


@kernel
def _qualities(public: Public, number: int) -> int:
    spot, marks = public.spot[number], public.marks
    if not contains(public.alive, number):
        return 1 << Quality.DEAD
    qualities = 1 << (Quality.WOUNDED if spot & marks[Mark.WOUNDED] else Quality.UNWOUNDED)
    qualities |= 1 << (Quality.CLOSED if spot & marks[Mark.CLOSED] else Quality.OPEN)
    qualities |= 1 << (Quality.MASKED if contains(public.masked, number) else Quality.UNMASKED)
    qualities |= (spot & marks[Mark.LOCKED] == 0) << Quality.UNLOCKED
    qualities |= (public.stats[Stat.POISON][number] > 0) << Quality.POISONED
    afflictions = CURABLE
    while afflictions:
        qualities |= (public.stats[lowest(afflictions)][number] > 0) << Quality.AFFLICTED
        afflictions = without_lowest(afflictions)
    return qualities | 1 << (Quality.MOVED if contains(public.moved, number) else Quality.UNMOVED)


@kernel
def fits(public: Public, selector: Selector, number: int) -> bool:
    """By its card, its state and its life."""
    return (
        contains(selector.cards, public.roster.card[Source.ABILITY, number])
        and selector.least_life <= public.life_left[number] <= selector.most_life
        and public.stats[Stat.TOKENS][number] >= selector.least_tokens
        and (selector.qualities == 0 or _qualities(public, number) & selector.qualities == selector.qualities)
    )


@kernel
def _fitting(public: Public, selector: Selector, parties: Parties, warriors: int, cells: int) -> int:
    found = 0
    while warriors:
        number, warriors = lowest(warriors), without_lowest(warriors)
        if contains(cells, _place(public, number, parties)) and fits(public, selector, number):
            found |= 1 << number
    return found


@kernel
def members_of(public: Public, selector: Selector, parties: Parties) -> int:
    """All that fit, before any is picked: a set of warriors, or of cells."""
    aim, side, squads = selector.aim, parties.user >> SIDE_SHIFT, public.roster.squads
    if aim == Aim.FALLEN_FRIEND:
        return _fitting(public, selector, parties, squads[side] & ~public.alive, FIELD)
    region = region_of(public, selector, parties)
    if aim == Aim.EMPTY_CELL:
        return region & empty_cells(public)
    if aim == Aim.HIDDEN_ENEMY:
        return region & public.face_down[1 - side]
    warriors = _named(aim, parties)
    if aim == Aim.FRIEND or aim == Aim.ENEMY or aim == Aim.OTHER:
        warriors = occupants(public, region) & ~warriors
        if count(_named(selector.centre, parties)) == 1:
            warriors &= ~_named(selector.centre, parties)
        if aim != Aim.OTHER:
            warriors &= squads[side if aim == Aim.FRIEND else 1 - side]
        warriors |= selector.with_self << parties.user & public.alive
    return _fitting(public, selector, parties, warriors, region)


@kernel
def reachable(public: Public, tables: Tables, selector: Selector, parties: Parties) -> int:
    """Those of its members that the user's effects can be aimed at."""
    members, side = members_of(public, selector, parties), parties.user >> SIDE_SHIFT
    if selector.aim == Aim.EMPTY_CELL:
        return members & tables.ground[side]
    if selector.aim == Aim.FALLEN_FRIEND:
        has_room = region_of(public, selector, parties) & empty_cells(public) & tables.ground[side]
        return members if has_room and public.revivals_left[parties.user] else 0
    if selector.aim != Aim.ENEMY and selector.aim != Aim.OTHER:
        return members
    unseen = 0 if selector.pick == Pick.ALL else having(public, Stat.INVISIBLE)
    return members & ~((having(public, Stat.IMMUNE) | unseen) & public.roster.squads[1 - side])


@kernel
def candidates(public: Public, tables: Tables, clause: Clause, parties: Parties) -> int:
    """What the clause's target may be. A warrior that it would leave as it is, is left out."""
    aim, members = clause.target.aim, reachable(public, tables, clause.target, parties)
    if clause.only_looks:
        return members & ~public.looked_at
    if is_about_cells(clause.target) or aim == Aim.FALLEN_FRIEND:
        return members
    warriors = members & public.alive
    while warriors:
        number, warriors = lowest(warriors), without_lowest(warriors)
        is_barred = clause.travels and not contains(
            tables.ground[parties.user >> SIDE_SHIFT], _place(public, number, parties)
        )
        if is_barred or not _qualities(public, number) & clause.changes:
            members &= ~(1 << number)
    return members


@inlined
def _home_order(cell: int, side: int) -> int:
    """From the side's own back row on, and from column a."""
    return cell if side == SPIRIT else (ROWS - 1 - cell // COLUMNS) * COLUMNS + cell % COLUMNS


@kernel
def nearest_cell(cells: int, centre: int, side: int) -> int:
    """Of a set that is not empty."""
    best, best_rank = NOWHERE, 0
    while cells:
        cell, cells = lowest(cells), without_lowest(cells)
        rank = distance_between(cell, centre) * CELLS + _home_order(cell, side)
        if best == NOWHERE or rank < best_rank:
            best, best_rank = cell, rank
    return best


@kernel
def first_pick(public: Public, selector: Selector, parties: Parties, members: int) -> int:
    """Of a set that is not empty. Among the fallen it is the first in the squad, where key units come first."""
    centre, _ = _centre(public, selector, parties)
    if is_about_cells(selector):
        return nearest_cell(members, centre, parties.user >> SIDE_SHIFT)
    best, best_rank = lowest(members), (_ABOVE_ANY_LIFE, _ABOVE_ANY_LIFE)
    while members and selector.aim != Aim.FALLEN_FRIEND:
        number, members = lowest(members), without_lowest(members)
        distance, life = distance_between(_place(public, number, parties), centre), int(public.life_left[number])
        rank = (distance, life)
        if selector.pick == Pick.WEAKEST:
            rank = (life, distance)
        elif selector.pick == Pick.STRONGEST:
            rank = (-max(0, public.stats[Stat.STRIKE][number]), distance)
        if rank < best_rank:
            best, best_rank = number, rank
    return best


@kernel
def picked(public: Public, selector: Selector, parties: Parties, members: int) -> int:
    """A pick at random is the interpreter's to make, and is taken for the nearest here."""
    if selector.pick == Pick.ALL or selector.pick == Pick.CHOSEN:
        return members
    taken = 0
    for _ in range(min(selector.most, count(members))):
        taken |= 1 << first_pick(public, selector, parties, members & ~taken)
    return taken


@kernel
def passing(public: Public, condition: Condition, parties: Parties, subjects: int) -> int:
    """Those of `subjects` for which it holds, apart from any roll."""
    counted = condition.counted
    if not condition.least:
        return subjects
    if counted.aim == Aim.SUBJECT:
        found = _fitting(public, counted, parties, subjects, region_of(public, counted, parties))
        return subjects & ~found if condition.negated else found
    holds = (count(members_of(public, counted, parties)) >= condition.least) != condition.negated
    return subjects if holds else 0


@kernel
def amount_of(public: Public, step: Step, parties: Parties, subject: int, pips: int) -> int:
    """`pips` is the sum of its dice."""
    amount = step.amount + (-pips if step.dice < 0 else pips)
    if step.of_printed:
        amount *= public.roster.strike[subject] if step.stat == Stat.STRIKE else public.roster.move[subject]
    if step.for_each.aim != Aim.NOTHING:
        amount *= count(members_of(public, step.for_each, parties))
    if step.per_token:
        amount *= public.stats[Stat.TOKENS][parties.user]
    return min(max(amount, -step.largest if step.may_be_negative else 0), step.largest)
