"""Features for setting a squad up: both squads card by card, and the neighbours that a cell would give a warrior.

None of them tells left from right, so a formation and its mirror image are equally likely.
"""

from simcore.compiler.bits import contains, count, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import floats, ints, only, union
from simcore.contract.features import Features
from simcore.contract.status import NOBODY
from simcore.games.bionicle.expert.features import (
    FILES,
    FIRST_PLACING_KIND,
    LIVES,
    MOVES,
    RANKS,
    STRIKES,
    USES,
    Feature,
    Notes,
    Rank,
    Relation,
)
from simcore.games.bionicle.expert.warriors import life_steps, rank_of, to_the_right, use_of
from simcore.games.bionicle.policy.features import column_of, row_of
from simcore.games.bionicle.policy.policy_state import Workspace
from simcore.games.bionicle.records import board
from simcore.games.bionicle.records.board import COLUMNS, ROWS_A_SIDE, WITHIN
from simcore.games.bionicle.records.clauses import Stat
from simcore.games.bionicle.records.state import Private, Public
from simcore.games.bionicle.records.tables import SOURCES, Directions, Source, Tables
from simcore.games.bionicle.rules.movement import neighbours
from simcore.games.bionicle.rules.roster import lanes_of
from simcore.players.learned.noting import (
    begin_member,
    end_member,
    note,
    note_as,
    note_kind,
    note_kind_as,
    note_signed,
    root,
)


@inlined
def _place_of(cell: int, side: int) -> int:
    return row_of(cell, side) * FILES + abs(to_the_right(cell))


@inlined
def kind_of_placing(cell: int, side: int) -> int:
    return FIRST_PLACING_KIND + _place_of(cell, side)


@inlined
def _leaning(notes: Notes, cell: int) -> int:
    """Above 0 on the wing that has more of the squad's weight."""
    return root(notes.weight_to_the_right * max(-1, min(1, to_the_right(cell))))


@inlined
def _in_front_of(private: Private, cell: int, side: int) -> int:
    """The friend on the next cell in the direction that `side` faces, or NOBODY."""
    spot = neighbours(1 << cell, Directions.AHEAD, side) & private.taken
    return private.known[lowest(spot)] if spot else NOBODY


@inlined
def _cover_of(public: Public, private: Private, cell: int) -> int:
    friend = _in_front_of(private, cell, private.side)
    return 0 if friend == NOBODY else life_steps(public.roster.life[friend])


@kernel
def _note_card(
    public: Public, tables: Tables, workspace: Workspace, notes: Notes, features: Features, relation: int, number: int
) -> None:
    note_kind_as(features, Feature.CARD_RANK, relation, rank_of(notes, number))
    note_as(features, Feature.CARD_LIFE, relation, life_steps(public.roster.life[number]))
    note_as(features, Feature.CARD_STRIKE, relation, public.stats[Stat.STRIKE][number])
    note_as(features, Feature.CARD_SHOT, relation, int(workspace.ratings.uses[Source.ABILITY].wounds[number]))
    note_as(features, Feature.CARD_RANGE, relation, public.roster.aiming[Source.ABILITY].distance[number])
    note_as(features, Feature.CARD_MOVE, relation, public.stats[Stat.MOVE][number] - 1)
    note_as(features, Feature.CARD_ARMOUR, relation, public.stats[Stat.ARMOUR][number])
    for source in range(SOURCES):
        if contains(public.roster.aiming[source].usable, number):
            group = Feature.CARD_POWER if source == Source.POWER else Feature.CARD_ABILITY
            note_kind_as(features, group, relation, use_of(public, tables, workspace, source, number))


@kernel
def note_squads(
    public: Public, private: Private, tables: Tables, workspace: Workspace, notes: Notes, features: Features
) -> None:
    """It ends with members."""
    side, warriors = private.side, private.placed
    notes.weight_to_the_right = 0
    while warriors:
        number, warriors = lowest(warriors), without_lowest(warriors)
        weight = public.roster.life[number] + int(notes.force[number])
        notes.weight_to_the_right += weight * to_the_right(lowest(private.hiding_spot[number]))
    note(features, Feature.WAITING, count(tables.squads[side] & ~private.placed))
    for row in range(ROWS_A_SIDE):
        note_as(features, Feature.FREE_IN_ROW, row, count(board.RANKS[side, row] & ~private.taken))
    warriors = tables.squads[0] | tables.squads[1]
    while warriors:
        number, warriors, start = lowest(warriors), without_lowest(warriors), begin_member(features)
        relation = Relation.OWN if contains(tables.squads[side], number) else Relation.ENEMY
        _note_card(public, tables, workspace, notes, features, relation, number)
        if contains(private.placed, number):
            cell = lowest(private.hiding_spot[number])
            note_kind(features, Feature.CARD_CELL, _place_of(cell, side))
            note(features, Feature.CARD_COVER, _cover_of(public, private, cell))
            note_signed(features, Feature.CARD_LEANING, _leaning(notes, cell))
        end_member(features, start)


@kernel
def note_build(public: Public, tables: Tables, workspace: Workspace, features: Features, newcomer: int) -> None:
    """Its numbers taken together, and its two effects. The right cell often hangs on the whole, not on any part."""
    life = min(max(public.roster.life[newcomer], 1), LIVES) - 1
    strike = min(max(public.stats[Stat.STRIKE][newcomer], 1), STRIKES) - 1
    move = min(max(public.stats[Stat.MOVE][newcomer], 1), MOVES) - 1
    note_kind(features, Feature.BUILD, (life * STRIKES + strike) * MOVES + move)
    uses = 0
    for source in range(SOURCES):
        has_one = contains(public.roster.aiming[source].usable, newcomer)
        uses = uses * (1 + USES) + (1 + use_of(public, tables, workspace, source, newcomer) if has_one else 0)
    note_kind(features, Feature.ABILITY_WITH_POWER, uses)


@kernel
def note_waiting(public: Public, private: Private, notes: Notes, features: Features, newcomer: int) -> None:
    """How the newcomer compares with those that will need a cell after it."""
    side, rank = private.side, rank_of(notes, newcomer)
    waiting = lanes_of(public.roster.squads[side] & ~private.placed & ~(1 << newcomer), side)
    are_tougher = ints(public.roster.life, side) > public.roster.life[newcomer]
    note(features, Feature.WAITING_WITH_MORE_LIFE, count(waiting & are_tougher))
    note(
        features, Feature.WAITING_WITH_MORE_FORCE, count(waiting & (floats(notes.force, side) > notes.force[newcomer]))
    )
    if rank != Rank.SOLDIER:
        note(features, Feature.WAITING_OF_ITS_RANK, count(waiting & lanes_of(notes.ranked[rank], side)))


@kernel
def note_place(
    public: Public, private: Private, tables: Tables, workspace: Workspace, notes: Notes, features: Features, cell: int
) -> None:
    side, row = private.side, row_of(cell, private.side)
    note_kind(features, Feature.PLACE, _place_of(cell, side))
    note(features, Feature.PLACED_IN_ROW, count(private.taken & board.RANKS[side, ROWS_A_SIDE - 1 - row]))
    note(features, Feature.COVER, _cover_of(public, private, cell))
    note_signed(features, Feature.LEANING, _leaning(notes, cell))
    behind, ahead = _in_front_of(private, cell, 1 - side), _in_front_of(private, cell, side)
    for role, friend in enumerate((behind, ahead)):
        if friend != NOBODY:
            note_kind_as(features, Feature.BEHIND_OR_AHEAD, role, rank_of(notes, friend))
    if behind != NOBODY:
        note(features, Feature.COVERED_FORCE, int(notes.force[behind]))
    for rank in range(Rank.LEADER.value, RANKS):
        cells, nearest = union(only(lanes_of(notes.ranked[rank], side), ints(notes.spots, side))), COLUMNS
        while cells:
            nearest, cells = min(nearest, abs(column_of(lowest(cells)) - column_of(cell))), without_lowest(cells)
        note_as(features, Feature.NEAR_IN_COLUMNS, rank, COLUMNS - nearest)
    cells = WITHIN[1, cell] & private.taken
    while cells:
        other, cells = lowest(cells), without_lowest(cells)
        relation = Relation.BESIDE - (row_of(other, side) - row)
        _note_card(public, tables, workspace, notes, features, relation, private.known[other])
