"""The features of wounding and of being wounded, for a whole squad at once. The other features build on these."""

from typing import NamedTuple

from simcore.compiler.bits import lowest, only_lowest
from simcore.compiler.jit import inlined
from simcore.compiler.lanes import (
    ALL_LANES,
    NO_LANES,
    Floats,
    Ints,
    floats,
    floats_in,
    ints,
    ints_in,
    maximum,
    minimum,
    only,
    pick,
    store,
    union,
)
from simcore.games.bionicle.policy.policy_state import Appraisal, PolicyState
from simcore.games.bionicle.records.clauses import Stat
from simcore.games.bionicle.records.state import DIE_FACES, Mark, Public
from simcore.games.bionicle.records.tables import NO_CLAUSE, Source, Tables
from simcore.games.bionicle.rules.movement import neighbours
from simcore.games.bionicle.rules.roster import lanes_of


@inlined
def actions_left(public: Public) -> int:
    """With the one that is being weighed. A follow-up costs no point, so it is one more."""
    return public.points + (public.specials.follow_up.clause != NO_CLAUSE)


@inlined
def block_chances(public: Public, tables: Tables, side: int, bonus: int) -> Floats:
    """While they are open."""
    blocking_faces = floats(public.stats[Stat.BLOCK], side) + (DIE_FACES + 1 - tables.options.block_from + bonus)
    return minimum(maximum(blocking_faces, 0), DIE_FACES) * (1 / DIE_FACES)


@inlined
def appraise(public: Public, tables: Tables, policy_state: PolicyState, side: int) -> None:
    """Notes how easy each of a side's warriors is to hurt, and what that is worth."""
    weights, ratings, appraisal = (
        policy_state.settings,
        policy_state.workspace.ratings,
        policy_state.workspace.appraisal,
    )
    left, worth = maximum(floats(public.life_left, side), 1), floats(ratings.worth, side)
    are_open = ints(public.spot, side) & public.marks[Mark.CLOSED] == 0
    store(appraisal.life_left, side, left)
    store(appraisal.armour, side, maximum(floats(public.stats[Stat.ARMOUR], side), 0))
    store(appraisal.hit_chance, side, 1 - only(are_open, block_chances(public, tables, side, 0)))
    store(appraisal.per_wound, side, worth * (weights.wound * floats(ratings.per_life, side) + weights.focus / left))
    store(appraisal.per_kill, side, worth * weights.kill)


@inlined
def _harm(wounds: Floats, left: Floats, per_wound: Floats, per_kill: Floats) -> Floats:
    return minimum(maximum(wounds, 0), left) * per_wound + only(wounds >= left, per_kill)


@inlined
def harm_to_each(appraisal: Appraisal, side: int, wounds: Floats) -> Floats:
    """What it is worth that each of a side's warriors takes these wounds."""
    left = floats(appraisal.life_left, side)
    return _harm(wounds, left, floats(appraisal.per_wound, side), floats(appraisal.per_kill, side))


class Attacks(NamedTuple):
    """One way to attack, for each friend."""

    cells: Ints
    """Of the enemies that it can aim at."""
    wounds: Floats
    blockable: int
    area: int
    """These two are sets of lanes."""


class Blows(NamedTuple):
    """What such attacks are worth, for each friend."""

    best: Floats
    spots: Ints
    """Where the best one falls."""
    sums: Floats


@inlined
def strikes_at(public: Public, cells: Ints, side: int, bonus: int) -> Attacks:
    return Attacks(cells, floats(public.stats[Stat.STRIKE], side) + bonus, ALL_LANES, NO_LANES)


@inlined
def shots_at(public: Public, policy_state: PolicyState, cells: Ints, side: int, source: int) -> Attacks:
    """By the wounds of an effect alone."""
    uses, area = policy_state.workspace.ratings.uses[source], public.roster.aiming[source].area
    wounds = floats(uses.wounds, side)
    return Attacks(only(wounds > 0, cells), wounds, lanes_of(uses.blockable, side), lanes_of(area, side))


@inlined
def _no_blows() -> Blows:
    return Blows(floats_in(NO_LANES, 0), ints_in(NO_LANES, 0), floats_in(NO_LANES, 0))


@inlined
def _with_blows_on(blows: Blows, attacks: Attacks, appraisal: Appraisal, enemy: int, spot: int) -> Blows:
    harm = _harm(
        attacks.wounds - appraisal.armour[enemy],
        floats_in(ALL_LANES, appraisal.life_left[enemy]),
        floats_in(ALL_LANES, appraisal.per_wound[enemy]),
        floats_in(ALL_LANES, appraisal.per_kill[enemy]),
    )
    value = only(attacks.cells & spot != 0, pick(attacks.blockable, harm * appraisal.hit_chance[enemy], harm))
    return Blows(maximum(value, blows.best), pick(value > blows.best, spot, blows.spots), blows.sums + value)


@inlined
def _outcome(blows: Blows, attacks: Attacks) -> tuple[Floats, Ints]:
    return pick(attacks.area, blows.sums, blows.best), blows.spots


@inlined
def best_blows(public: Public, appraisal: Appraisal, attacks: Attacks) -> tuple[Floats, Ints]:
    """What each friend's best one is worth, and the spot that it falls on."""
    blows, targets = _no_blows(), union(attacks.cells)
    while targets:
        spot, enemy = only_lowest(targets), public.occupant[lowest(targets)]
        blows, targets = _with_blows_on(blows, attacks, appraisal, enemy, spot), targets ^ spot
    return _outcome(blows, attacks)


@inlined
def best_of_each(
    public: Public, appraisal: Appraisal, strikes: Attacks, abilities: Attacks, powers: Attacks
) -> tuple[tuple[Floats, Ints], tuple[Floats, Ints], tuple[Floats, Ints]]:
    """As `best_blows`, in one loop, since the processor cannot foresee where each would end."""
    by_strike = by_ability = by_power = _no_blows()
    targets = union(strikes.cells | abilities.cells | powers.cells)
    while targets:
        spot, enemy = only_lowest(targets), public.occupant[lowest(targets)]
        targets ^= spot
        by_strike = _with_blows_on(by_strike, strikes, appraisal, enemy, spot)
        by_ability = _with_blows_on(by_ability, abilities, appraisal, enemy, spot)
        by_power = _with_blows_on(by_power, powers, appraisal, enemy, spot)
    return _outcome(by_strike, strikes), _outcome(by_ability, abilities), _outcome(by_power, powers)


@inlined
def best_strikes(public: Public, policy_state: PolicyState, cells: Ints, side: int, bonus: int) -> tuple[Floats, Ints]:
    return best_blows(public, policy_state.workspace.appraisal, strikes_at(public, cells, side, bonus))


@inlined
def best_shots(public: Public, policy_state: PolicyState, cells: Ints, side: int, source: int) -> tuple[Floats, Ints]:
    return best_blows(public, policy_state.workspace.appraisal, shots_at(public, policy_state, cells, side, source))


@inlined
def attacks_from(public: Public, tables: Tables, policy_state: PolicyState, spots: Ints, side: int) -> Floats:
    """The best that each friend could do from its spot if it were open, by strike or by ability."""
    enemies = public.face_up[1 - side]
    by_strike, _ = best_strikes(public, policy_state, neighbours(spots, tables.options.reach, side) & enemies, side, 0)
    in_range = only(spots != 0, ints(public.in_range[Source.ABILITY], side)) & enemies
    return maximum(by_strike, best_shots(public, policy_state, in_range, side, Source.ABILITY)[0])


@inlined
def exposures(public: Public, policy_state: PolicyState, side: int, blows: Floats, armour: int) -> Floats:
    """The cost of leaving each friend under these blows through the enemy's turn, if it could not block."""
    maps, care = policy_state.workspace.maps, floats(policy_state.workspace.ratings.care, side)
    wounds = blows * maximum(maps.enemy_strike - maximum(floats(public.stats[Stat.ARMOUR], side) + armour, 0), 0)
    # This levels off but never flattens, so that fewer attackers are always better.
    return maps.wariness * care * wounds / (wounds + maximum(floats(public.life_left, side), 1))


@inlined
def closing_costs(public: Public, tables: Tables, policy_state: PolicyState, side: int) -> Floats:
    blows = floats(policy_state.workspace.appraisal.blows, side)
    return block_chances(public, tables, side, 0) * exposures(public, policy_state, side, blows, 0)


@inlined
def preparing(policy_state: PolicyState, gains: Floats, follow_ups: Floats) -> Floats:
    """The score of an action that adds a gain to a later one. With points to spare it goes ahead of that one."""
    worthwhile = gains > policy_state.settings.effort
    return gains + only(worthwhile if policy_state.workspace.appraisal.spare_points else NO_LANES, follow_ups)
