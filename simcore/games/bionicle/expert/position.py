"""Features of the whole position, as the side that decides sees it."""

from simcore.compiler.bits import contains, count, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import floats, ints, largest, maximum, only, pick, store, total, union
from simcore.contract.features import Features
from simcore.games.bionicle.expert.features import (
    DEAD,
    FACE_DOWN,
    FOOTINGS,
    FORCE_BANDS,
    LIFE_BANDS,
    RANKS,
    UNPLACED,
    Feature,
    Footing,
    Notes,
    Rank,
    Specialty,
)
from simcore.games.bionicle.expert.placing import note_squads
from simcore.games.bionicle.expert.warriors import SCORE_STEPS, life_steps, peril_of, rank_of
from simcore.games.bionicle.policy.features import row_of
from simcore.games.bionicle.policy.field_maps import measure_distances
from simcore.games.bionicle.policy.fighting import actions_left
from simcore.games.bionicle.policy.policy_state import PolicyState, Purpose, Workspace
from simcore.games.bionicle.records.board import HALVES, SPIRIT, WITHIN
from simcore.games.bionicle.records.clauses import Stat
from simcore.games.bionicle.records.state import Act, Actions, Mark, Phase, Private, Public
from simcore.games.bionicle.records.tables import UNLIMITED, Directions, Source, Tables
from simcore.games.bionicle.rules.movement import destinations, empty_cells, neighbours
from simcore.games.bionicle.rules.roster import lanes_of, warriors_in
from simcore.games.bionicle.rules.victory import revivals_in_hand
from simcore.players.learned.noting import note, note_as, note_kind, note_kind_as, note_signed, root

_LIFE_A_STEP, _FORCE_A_STEP = 5, 3
_ENGAGED_FORCE_A_STEP = 2
_TURNS_A_STEP = 5
_GOOD_SCORE = 0.1


@inlined
def _take_notes(public: Public, private: Private, tables: Tables, workspace: Workspace, notes: Notes) -> None:
    options, revivers = tables.options, 0
    for side in range(2):
        revivers |= revivals_in_hand(public, tables, side)[0]
    notes.ranked[Rank.REVIVER], notes.ranked[Rank.LEADER] = (
        revivers,
        (tables.key_units | 1 << tables.queens) & ~revivers,
    )
    for side in range(2):
        spots, shots = ints(public.spot, side), floats(workspace.ratings.uses[Source.ABILITY].wounds, side)
        is_own = side == private.side
        # The enemy opens again before it acts. The side's own closed warriors have had their turn.
        able = spots & ~public.marks[Mark.CLOSED if is_own else Mark.LOCKED]
        in_range = only((shots > 0) & (able != 0), ints(public.in_range[Source.ABILITY], side))
        movers = only(~lanes_of(public.moved, side), able)
        stops = destinations(movers, ints(public.stats[Stat.MOVE], side), empty_cells(public), options.movement, side)
        store(notes.reach, side, neighbours(able, options.reach, side) | in_range)
        store(notes.approach, side, neighbours(stops, options.reach, side))
        store(notes.force, side, maximum(floats(public.stats[Stat.STRIKE], side), shots))
        store(
            notes.spots, side, pick(lanes_of(public.unrevealed, side) * is_own, ints(private.hiding_spot, side), spots)
        )
        notes.stops[side] = union(stops)
        notes.in_contact[side] = neighbours(spots, options.reach, side) & public.face_up[1 - side] != 0
        for rank in range(Rank.LEADER.value, RANKS):
            cells = union(only(lanes_of(notes.ranked[rank], side), spots))
            notes.beside[side, rank] = neighbours(cells, Directions.AROUND, SPIRIT)


@inlined
def _note_rules(public: Public, tables: Tables, features: Features) -> None:
    options, status = tables.options, public.status
    quiet = status.turn - public.last_wound_turn
    turns_left = min(options.turn_limit - status.turn, options.quiet_limit - quiet)
    note_kind(features, Feature.PHASE, public.phase)
    note(features, Feature.POINTS, actions_left(public))
    note(features, Feature.TURN, root(status.turn))
    note(features, Feature.QUIET_TURNS, root(2 * (quiet - 1)))
    note(features, Feature.NEAR_TIMEOUT, 4 - turns_left // _TURNS_A_STEP)
    note_kind(features, Feature.VICTORY, options.victory)
    note_kind(features, Feature.REACH, options.reach)
    note_kind(features, Feature.MOVEMENT, options.movement)
    note(features, Feature.CLOSED_MOVES, options.closed_moves)
    note(features, Feature.BACK_ROW_ACTS, options.back_row_acts)
    note(features, Feature.REVIVALS_ARE_COUNTED, options.revivals != UNLIMITED)
    note(features, Feature.HAS_SPECIALS, tables.has_specials)
    note(features, Feature.MOVED_FIRST, status.first == status.to_move and status.turn <= 1)


@inlined
def _note_squad(
    public: Public, tables: Tables, workspace: Workspace, notes: Notes, features: Features, side: int
) -> None:
    role, alive, spots = side ^ public.status.to_move, lanes_of(public.alive, side), ints(public.spot, side)
    is_closed, revivers = spots & public.marks[Mark.CLOSED] != 0, lanes_of(notes.ranked[Rank.REVIVER], side)
    in_contact, uses, force = notes.in_contact[side], workspace.ratings.uses[Source.ABILITY], floats(notes.force, side)
    on_their_way = (ints(notes.approach, side) & public.face_up[1 - side] != 0) & ~in_contact
    helpers = (ints(uses.purpose, side) == Purpose.OTHER) & lanes_of(public.roster.aiming[Source.ABILITY].usable, side)
    note_as(features, Feature.ALIVE, role, count(alive))
    note_as(features, Feature.HIDDEN, role, count(public.face_down[side]))
    note_as(features, Feature.ALL_LIFE, role, total(only(alive, ints(public.life_left, side))) // _LIFE_A_STEP)
    note_as(features, Feature.ALL_FORCE, role, int(total(only(alive, force))) // _FORCE_A_STEP)
    note_as(features, Feature.IN_CONTACT, role, count(in_contact))
    note_as(features, Feature.FORCE_IN_CONTACT, role, int(total(only(in_contact, force))) // _ENGAGED_FORCE_A_STEP)
    note_as(features, Feature.FORCE_ON_ITS_WAY, role, int(total(only(on_their_way, force))) // _ENGAGED_FORCE_A_STEP)
    note_as(features, Feature.CLOSED_IN_CONTACT, role, count(in_contact & is_closed))
    note_as(features, Feature.REVIVERS_AWAKE, role, count(revivers & (spots != 0)))
    note_as(features, Feature.REVIVERS_OPEN, role, count(revivers & (spots != 0) & ~is_closed))
    note_as(features, Feature.ROOM_TO_REVIVE, role, count(notes.beside[side, Rank.REVIVER] & empty_cells(public)))
    note_as(features, Feature.MASKS, role, count(alive & lanes_of(public.masked, side)) // 2)
    note_as(features, Feature.SHOOTERS, role, count(alive & (floats(uses.wounds, side) > 0)))
    note_as(features, Feature.HELPERS, role, count(alive & helpers))
    if tables.options.revivals != UNLIMITED:
        note_as(features, Feature.REVIVALS, role, total(only(revivers, ints(public.revivals_left, side))))
    if public.face_down[1 - side]:
        note_as(features, Feature.CAN_CROSS, role, count(notes.stops[side] & HALVES[1 - side]))


@inlined
def _note_warriors(public: Public, notes: Notes, features: Features, side: int) -> None:
    warriors, own = public.roster.squads[side], public.status.to_move
    while warriors:
        number, warriors = lowest(warriors), without_lowest(warriors)
        rank, spot = rank_of(notes, number), notes.spots[number]
        group = (side ^ own) * RANKS + rank
        if not contains(public.alive, number):
            note_kind_as(features, Feature.EACH_ROW, group, DEAD)
            continue
        unseen = UNPLACED if public.phase == Phase.PLACING else FACE_DOWN
        note_kind_as(features, Feature.EACH_ROW, group, row_of(lowest(spot), side) if spot else unseen)
        peril = peril_of(public, notes, number, spot)[0] if public.spot[number] else 0
        note_as(features, Feature.EACH_PERIL, group, peril)
        if rank != Rank.SOLDIER or peril:
            note_as(features, Feature.EACH_LIFE, group, life_steps(public.life_left[number]))
            note_as(features, Feature.EACH_FORCE, group, int(notes.force[number]))
            note_as(features, Feature.EACH_IS_CLOSED, group, spot & public.marks[Mark.CLOSED])
        if rank != Rank.SOLDIER and spot:
            note_as(features, Feature.EACH_ROOM, group, count(WITHIN[1, lowest(spot)] & empty_cells(public)))


@inlined
def _note_cards(public: Public, workspace: Workspace, notes: Notes, features: Features, side: int) -> None:
    """What sort of warriors fight, wait and hide."""
    warriors, uses, aiming = public.roster.squads[side] & public.alive, workspace.ratings.uses, public.roster.aiming
    in_contact, powers = warriors_in(notes.in_contact[side], side), aiming[Source.POWER].usable & public.masked
    while warriors:
        number, warriors = lowest(warriors), without_lowest(warriors)
        footing = Footing.IN_RESERVE * (public.spot[number] != 0) + contains(in_contact, number)
        group = (side ^ public.status.to_move) * FOOTINGS + footing
        life = min(max(0, public.life_left[number] - 1) // 2, LIFE_BANDS - 1)
        force = min(max(0, int(notes.force[number]) - 1), FORCE_BANDS - 1)
        note_kind_as(features, Feature.EACH_BUILD, group, life * FORCE_BANDS + force)
        if footing != Footing.FACE_DOWN:
            has_ability, has_power = contains(aiming[Source.ABILITY].usable, number), contains(powers, number)
            note_as(features, Feature.EACH_ABILITY, group, has_ability * (1 + uses[Source.ABILITY].purpose[number]))
            note_as(features, Feature.EACH_POWER, group, has_power * (1 + uses[Source.POWER].purpose[number]))


@inlined
def _note_prospects(public: Public, actions: Actions, workspace: Workspace, features: Features) -> None:
    strikers = count(ints(actions.targets[Act.STRIKE], actions.side) != 0)
    scores = floats(workspace.scores.best, actions.side)
    note(features, Feature.READY_TO_STRIKE, strikers)
    note_signed(features, Feature.SPARE_POINTS, actions_left(public) - strikers)
    note(features, Feature.BEST_SCORE, root(SCORE_STEPS * largest(scores)))
    note(features, Feature.GOOD_ACTIONS, count(scores > _GOOD_SCORE))
    note(features, Feature.PRIZE_IS_HIDDEN, workspace.maps.hiding)


@kernel
def describe_position(
    public: Public,
    private: Private,
    actions: Actions,
    tables: Tables,
    policy_state: PolicyState,
    notes: Notes,
    features: Features,
) -> None:
    workspace, features.kind = policy_state.workspace, public.phase
    is_placing = features.is_secret = public.phase == Phase.PLACING
    features.specialty = Specialty.PLACING if is_placing else Specialty.FIGHTING
    if not is_placing and not workspace.maps.measured:
        measure_distances(public, tables, private.side, policy_state)
    _take_notes(public, private, tables, workspace, notes)
    _note_rules(public, tables, features)
    for side in range(2):
        _note_squad(public, tables, workspace, notes, features, side)
        _note_warriors(public, notes, features, side)
        if not is_placing:
            _note_cards(public, workspace, notes, features, side)
    if is_placing:
        note_squads(public, private, tables, workspace, notes, features)
    elif public.phase == Phase.ACTING:
        _note_prospects(public, actions, workspace, features)
