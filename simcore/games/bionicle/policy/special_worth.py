"""What wounds, changes, places and action points are worth to one warrior's side, under the special rules."""

from simcore.compiler.bits import count
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import floats, ints, only, total
from simcore.games.bionicle.policy.fighting import actions_left
from simcore.games.bionicle.policy.policy_state import PolicyState
from simcore.games.bionicle.records.board import WITHIN
from simcore.games.bionicle.records.clauses import Stat, Step
from simcore.games.bionicle.records.state import DIE_FACES, Mark, Public
from simcore.games.bionicle.records.tables import SIDE_SHIFT, Tables
from simcore.games.bionicle.rules.blows import Blow, bodyguard_of, special_armour, special_block_rolls
from simcore.games.bionicle.rules.passives import stat_against
from simcore.games.bionicle.rules.roster import cell_of, lanes_of

_LATER = 0.7
"""The share that counts of what comes in later turns."""
_OUT_OF_THE_FIGHT = 0.1
"""The share that counts of a change to a warrior with no enemy near."""
_USUAL_STRIKE = 3
_POINT_IN_STRIKE = 1.5
"""An action point in a later turn is worth about this many points of an enemy's strike."""


@kernel
def harm(public: Public, policy_state: PolicyState, number: int, wounds: int) -> float:
    """Of wounds that get through, as `fighting` has it for a whole squad."""
    weights, ratings, left = policy_state.settings, policy_state.workspace.ratings, max(1, public.life_left[number])
    per_wound = weights.wound * ratings.per_life[number] + weights.focus / left
    return ratings.worth[number] * (min(max(wounds, 0), left) * per_wound + weights.kill * (wounds >= left))


@kernel
def wounds_through(public: Public, tables: Tables, target: int, wounds: int, attacker: int, blow: Blow) -> int:
    """Wounds that a shield, a dodge or a bodyguard takes count for a little, and never as a kill."""
    if target >> SIDE_SHIFT == attacker >> SIDE_SHIFT:
        return wounds
    number = bodyguard_of(public, target)
    if stat_against(public, tables, Stat.INVULNERABLE, number, attacker) > 0:
        return 0
    wounds = max(0, wounds - special_armour(public, tables, number, attacker, blow))
    is_taken = number != target or public.stats[Stat.DODGE][number] > 0
    through = 0 if is_taken else max(0, wounds - public.stats[Stat.SHIELD][number])
    return max(through, min((wounds + 1) // 2, max(1, public.life_left[target] - 1)))


@kernel
def hit_chance(public: Public, tables: Tables, number: int, attacker: int) -> float:
    faces = DIE_FACES + 1 - tables.options.block_from + stat_against(public, tables, Stat.BLOCK, number, attacker)
    chance = 1.0
    for _ in range(special_block_rolls(public, tables, number, attacker)):
        chance *= 1 - min(max(faces, 0), DIE_FACES) / DIE_FACES
    return chance


@inlined
def _enemies_near(public: Public, number: int, cell: int, distance: int) -> int:
    near: int = WITHIN[distance, cell]
    return near & public.face_up[1 - (number >> SIDE_SHIFT)]


@kernel
def change_worth(public: Public, policy_state: PolicyState, number: int, stat: int, amount: int, turns: int) -> float:
    weights, ratings = policy_state.settings, policy_state.workspace.ratings
    if stat == Stat.POISON:
        life = public.life_left[number] - public.stats[Stat.POISON][number] * turns
        return -_LATER * harm(public, policy_state, number, min(amount * turns, life))
    if stat == Stat.REGENERATION:
        wounds = public.roster.life[number] - public.life_left[number] + 1 - public.stats[stat][number] * turns
        return (
            _LATER
            * weights.heal
            * ratings.worth[number]
            * ratings.per_life[number]
            * min(amount * turns, max(wounds, 0))
        )
    share = 1.0 if _enemies_near(public, number, cell_of(public, number), 2) else _OUT_OF_THE_FIGHT
    if stat <= Stat.RANGE:
        return share * weights.hinder * turns * min(max(amount, -_USUAL_STRIKE), _USUAL_STRIKE)
    present = public.stats[stat][number]
    if stat == Stat.SHIELD or stat == Stat.DODGE:
        stopped = max(0, amount - present) * (_USUAL_STRIKE if stat == Stat.DODGE else 1)
        return share * harm(public, policy_state, number, min(stopped, 2 * _USUAL_STRIKE)) / 2
    if present > 0:
        return 0.0
    if stat == Stat.INVULNERABLE or stat == Stat.INVISIBLE or stat == Stat.IMMUNE:
        return share * harm(public, policy_state, number, _USUAL_STRIKE) * turns / 2
    if stat == Stat.DISARMED:
        return -share * weights.hinder * turns * max(0, public.stats[Stat.STRIKE][number])
    is_a_loss = stat == Stat.SILENCED or stat == Stat.MASK_SILENCED or stat == Stat.ROOTED
    return share * weights.hinder * turns * (-1 if is_a_loss else 1)


@kernel
def place_worth(public: Public, policy_state: PolicyState, number: int, cell: int) -> float:
    """The side to move has its maps. For the other, it goes by the neighbours that a warrior would have there."""
    weights, workspace = policy_state.settings, policy_state.workspace
    if number >> SIDE_SHIFT == public.status.to_move:
        wounds = workspace.maps.blows[cell] * workspace.maps.enemy_strike
        danger = workspace.maps.wariness * workspace.ratings.care[number] * wounds / (wounds + public.life_left[number])
        return -danger - workspace.ratings.drive[number] * workspace.maps.distance[cell]
    near = _enemies_near(public, number, cell, 1)
    strikes = min(count(near & ~public.marks[Mark.CLOSED]), max(0, actions_left(public) - 1))
    menace = weights.hinder * max(0, public.stats[Stat.STRIKE][number]) if near else 0.0
    return (menace - harm(public, policy_state, number, strikes * _USUAL_STRIKE // 2)) / 2


@kernel
def points_worth(public: Public, policy_state: PolicyState, side: int, points: int, step: Step) -> float:
    """Points for this turn are worth as much as the warriors that would otherwise stand idle can do."""
    weights = policy_state.settings
    if step.next_turn or side != public.status.to_move or points < 0:
        return _POINT_IN_STRIKE * weights.hinder * min(max(points, -DIE_FACES), DIE_FACES)
    attacks, spots = floats(policy_state.workspace.appraisal.attack, side), ints(public.spot, side)
    ready = (attacks > weights.effort) & (spots != 0)
    movers = (spots & ~public.marks[Mark.CLOSED] != 0) & ~lanes_of(public.moved, side) & ~ready
    for_attacks = min(points, max(0, count(ready) - actions_left(public) + 1))
    for_moves = min(points - for_attacks, max(0, count(ready) + count(movers) // 2 - actions_left(public) + 1))
    an_attack: float = total(only(ready, attacks)) / max(1, count(ready))
    return for_attacks * an_attack + for_moves * weights.advance
