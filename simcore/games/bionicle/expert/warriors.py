"""Features of one warrior, and of one cell as it would be for that warrior."""

from simcore.compiler.bits import contains, count
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import floats, ints, only, total
from simcore.contract.features import Features
from simcore.games.bionicle.expert.features import FIRST_VERB_USE, RANKS, USES, Feature, Notes, Rank
from simcore.games.bionicle.policy.features import row_of
from simcore.games.bionicle.policy.policy_state import Workspace
from simcore.games.bionicle.records.board import COLUMNS, WITHIN
from simcore.games.bionicle.records.clauses import BASIC_STATS, STATS, Stat
from simcore.games.bionicle.records.state import Mark, Phase, Public
from simcore.games.bionicle.records.tables import SIDE_SHIFT, SOURCES, Source, Tables
from simcore.games.bionicle.rules.movement import empty_cells
from simcore.games.bionicle.rules.roster import card_of, has_specials, plain_use_of, warriors_in
from simcore.players.learned.noting import note_as, note_each_as, note_kind_as, note_signed_as, root

SCORE_STEPS = 25
"""In one unit of the default policy's scores, before the root is taken."""
DISTANCE_STEPS = 200
_EXACT_LIFE = 8
_PERIL_STEPS = 3
_AFTER_MOVING = 0.4


@inlined
def life_steps(life: int) -> int:
    return life if life <= _EXACT_LIFE else _EXACT_LIFE + root(2 * (life - _EXACT_LIFE))


@inlined
def to_the_right(cell: int) -> int:
    """In columns, from the middle one."""
    return cell % COLUMNS - COLUMNS // 2


@inlined
def rank_of(notes: Notes, number: int) -> int:
    is_leader, is_reviver = contains(notes.ranked[Rank.LEADER], number), contains(notes.ranked[Rank.REVIVER], number)
    return Rank.LEADER * is_leader + Rank.REVIVER * is_reviver


@inlined
def use_of(public: Public, tables: Tables, workspace: Workspace, source: int, number: int) -> int:
    verb = plain_use_of(public, tables, source, number).steps[0].verb
    return workspace.ratings.uses[source].purpose[number] or min(FIRST_VERB_USE + verb, USES - 1)


@inlined
def peril_of(public: Public, notes: Notes, number: int, spot: int) -> tuple[int, bool]:
    """The wounds that the enemy could deal to it there, by its life, and whether a single blow would kill it."""
    enemy, life = 1 - (number >> SIDE_SHIFT), max(1, public.life_left[number])
    wounds = floats(notes.force, enemy) - max(0, public.stats[Stat.ARMOUR][number])
    direct = (ints(notes.reach, enemy) & spot != 0) & (wounds > 0)
    later = (ints(notes.approach, enemy) & spot != 0) & (wounds > 0) & ~direct
    in_all = total(only(direct, wounds) + only(later, wounds * _AFTER_MOVING))
    return (in_all > 0) + int(_PERIL_STEPS * in_all / life), (only(direct | later, wounds) >= life) != 0


@kernel
def _note_specials(public: Public, tables: Tables, features: Features, party: int, number: int) -> None:
    timings = 0
    for source in range(1 + contains(public.masked, number)):
        card = card_of(public, tables, source, number)
        for index in range(card.first_special, card.special_end):
            timings |= 1 << tables.clauses[index].timing
    note_each_as(features, Feature.TIMINGS, party, timings)
    for stat in range(BASIC_STATS, STATS):
        if public.stats[stat][number] > 0:
            note_kind_as(features, Feature.TRAITS, party, stat)


@kernel
def note_warrior(
    public: Public, tables: Tables, workspace: Workspace, notes: Notes, features: Features, party: int, number: int
) -> None:
    ratings, spot, marks = workspace.ratings, notes.spots[number], public.marks
    life = public.life_left[number] if contains(public.alive, number) else public.roster.life[number]
    has_mask = contains(public.masked, number)
    note_kind_as(features, Feature.RANK, party, rank_of(notes, number))
    note_as(features, Feature.LIFE, party, life_steps(life))
    note_as(features, Feature.WOUNDS, party, public.roster.life[number] - life)
    note_as(features, Feature.STRIKE, party, public.stats[Stat.STRIKE][number])
    note_as(features, Feature.SHOT, party, int(ratings.uses[Source.ABILITY].wounds[number]))
    note_as(features, Feature.MOVE, party, public.stats[Stat.MOVE][number] - 1)
    note_as(features, Feature.ARMOUR, party, public.stats[Stat.ARMOUR][number])
    note_signed_as(features, Feature.BLOCK, party, public.stats[Stat.BLOCK][number])
    note_as(features, Feature.IS_CLOSED, party, spot & marks[Mark.CLOSED])
    note_as(features, Feature.IS_LOCKED, party, spot & marks[Mark.LOCKED])
    note_as(features, Feature.IS_HIDDEN, party, contains(public.unrevealed, number))
    note_as(features, Feature.HAS_MOVED, party, contains(public.moved, number))
    note_as(features, Feature.MASK_IS_READY, party, has_mask and not spot & marks[Mark.MASK_CLOSED])
    note_as(features, Feature.STAKE, party, root(4 * ratings.stake[number]))
    for source in range(SOURCES if has_mask or public.phase == Phase.PLACING else 1):
        aiming = public.roster.aiming[source]
        if contains(aiming.usable, number):
            group = Feature.POWER if source == Source.POWER else Feature.ABILITY
            note_kind_as(features, group, party, use_of(public, tables, workspace, source, number))
            note_as(features, Feature.RANGE, party * SOURCES + source, aiming.distance[number])
            note_as(features, Feature.IS_AREA, party * SOURCES + source, contains(aiming.area, number))
    if number >> SIDE_SHIFT == public.status.to_move and public.phase == Phase.ACTING and spot:
        note_as(features, Feature.ATTACK_NOW, party, root(SCORE_STEPS * workspace.appraisal.attack[number]))
    if has_specials(tables):
        _note_specials(public, tables, features, party, number)


@kernel
def note_cell(public: Public, workspace: Workspace, notes: Notes, features: Features, role: int, cell: int) -> None:
    """As it is for any warrior of the side that decides."""
    side, spot, maps = public.status.to_move, 1 << cell, workspace.maps
    enemies = WITHIN[1, cell] & public.face_up[1 - side]
    note_kind_as(features, Feature.ROW, role, row_of(cell, side))
    note_as(features, Feature.FROM_THE_MIDDLE, role, abs(to_the_right(cell)))
    if public.phase == Phase.PLACING:
        return
    note_as(features, Feature.BLOWS, role, int(2 * maps.blows[cell]))
    note_as(features, Feature.ENEMIES_BESIDE, role, count(enemies))
    note_as(features, Feature.CLOSED_ENEMIES_BESIDE, role, count(enemies & public.marks[Mark.CLOSED]))
    note_as(features, Feature.AT_THE_PRIZE, role, spot & maps.at_the_prize)
    note_as(features, Feature.STOPS_AN_ENEMY, role, spot & notes.stops[1 - side])
    note_as(features, Feature.DISTANCE, role, root(DISTANCE_STEPS * maps.distance[cell]))
    for rank in range(Rank.LEADER.value, RANKS):
        note_as(features, Feature.BESIDE_ENEMY, role * RANKS + rank, spot & notes.beside[1 - side, rank])


@kernel
def note_standing(public: Public, notes: Notes, features: Features, role: int, number: int, cell: int) -> None:
    """What `note_cell` leaves out, since it depends on who stands there."""
    side, around, own = number >> SIDE_SHIFT, WITHIN[1, cell], notes.spots[number]
    peril, is_deadly = peril_of(public, notes, number, 1 << cell)
    friends = warriors_in(ints(notes.spots, side) & around != 0, side) & ~(1 << number)
    note_as(features, Feature.PERIL, role, peril)
    note_as(features, Feature.ONE_BLOW_KILLS, role, is_deadly)
    note_as(features, Feature.FRIENDS_BESIDE, role, count(around & public.face_up[side] & ~own))
    note_as(features, Feature.ROOM_BESIDE, role, count(around & (empty_cells(public) | own)))
    for rank in range(Rank.LEADER.value, RANKS):
        note_as(features, Feature.BESIDE_OWN, role * RANKS + rank, friends & notes.ranked[rank])
