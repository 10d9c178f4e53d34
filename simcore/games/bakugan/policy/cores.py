"""Which Bakugan and which core suit each other."""

import math

from simcore.compiler.bits import either, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bakugan.policy.policy_state import CoreScores, PolicyState
from simcore.games.bakugan.records.actions import Actions
from simcore.games.bakugan.records.state import CORES_A_SIDE, Private, Public
from simcore.games.bakugan.records.tables import Tables
from simcore.games.bakugan.rules.reading import energy_at_hand, first_card
from simcore.runtime.streams import below

_CHANCE_STEPS = 1024


@inlined
def core_numbers(public: Public, private: Private, tables: Tables, bakugan: int, place: int) -> tuple[float, float]:
    """The B-Power and damage that the core at a place gives, as far as the side knows."""
    own_place = place - private.side * CORES_A_SIDE
    core = private.cores[own_place] if 0 <= own_place < CORES_A_SIDE else public.known_cores[place]
    is_known, index = int(core != NOBODY), place if core == NOBODY else core
    return tables.hints.core_power[bakugan, is_known, index], tables.hints.core_damage[bakugan, is_known, index]


@inlined
def gain_from(public: Public, private: Private, tables: Tables, bakugan: int, place: int) -> tuple[float, float]:
    """The same, with what the Bakugan's own text adds for that type of core."""
    top, kind = public.top[bakugan], tables.cores[place].type
    power, damage = core_numbers(public, private, tables, bakugan, place)
    potential, card = tables.hints.potentials[top], tables.cards[top]
    return power + potential.power_on[kind] - card.power, damage + potential.damage_on[kind] - card.damage


@inlined
def in_aim(policy_state: PolicyState, power: float, damage: float) -> float:
    return policy_state.settings.power * power / 100 + policy_state.settings.core_damage * damage


@inlined
def _scores_at(
    public: Public, private: Private, tables: Tables, policy_state: PolicyState, bakugan: int, places: int
) -> CoreScores:
    """A score holds until the Bakugan evolves, or the opponent's core at that place is turned up."""
    scores, known, first = policy_state.workspace.core_scores[bakugan], 0, (1 - private.side) * CORES_A_SIDE
    for place in range(CORES_A_SIDE):
        known |= (public.known_cores[first + place] != NOBODY) << place
    known <<= first
    still_right = scores.scored & ~(known ^ scores.known) if scores.top == public.top[bakugan] else 0
    scores.top, scores.scored, scores.known = public.top[bakugan], still_right | places, known
    places &= ~still_right
    while places:
        power, damage = gain_from(public, private, tables, bakugan, lowest(places))
        scores.by_place[lowest(places)], places = in_aim(policy_state, power, damage), without_lowest(places)
    return scores


@kernel
def best_core(
    public: Public, private: Private, tables: Tables, policy_state: PolicyState, bakugan: int, places: int
) -> tuple[float, float]:
    """What the best of some cores gives a Bakugan. Nothing, if there are none."""
    if not places:
        return 0.0, 0.0
    scores, best, best_score = _scores_at(public, private, tables, policy_state, bakugan, places), 0, -math.inf
    while places:
        place, places = lowest(places), without_lowest(places)
        best = either(scores.by_place[place] > best_score, place, best)
        best_score = max(best_score, scores.by_place[place])
    return gain_from(public, private, tables, bakugan, best)


@inlined
def _evo_in_reserve(public: Public, private: Private, tables: Tables, bakugan: int) -> int:
    """The B-Power that an affordable Evo in hand would add."""
    evos, gain = private.hand & tables.hints.evos_for[bakugan], 0
    while evos:
        evo, evos = tables.cards[first_card(evos, private.side)], without_lowest(evos)
        is_affordable = evo.cost <= energy_at_hand(public, tables, private.side)
        gain = max(gain, is_affordable * (evo.power - tables.cards[public.top[bakugan]].power))
    return gain


@inlined
def choose_bakugan(
    public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState
) -> int:
    best, best_score = 0, -math.inf
    for index in range(actions.count):
        bakugan = actions.values[index]
        top = tables.cards[public.top[bakugan]]
        power, damage = best_core(public, private, tables, policy_state, bakugan, public.field)
        power += top.power + _evo_in_reserve(public, private, tables, bakugan)
        score = in_aim(policy_state, power, damage + top.damage)
        best, best_score = either(score > best_score, index, best), max(best_score, score)
    return best


@inlined
def choose_aim(public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState) -> int:
    scores = _scores_at(public, private, tables, policy_state, public.players[private.side].active, public.field)
    best, best_score = 0, -math.inf
    for index in range(actions.count):
        score = scores.by_place[actions.values[index]]
        if score + policy_state.settings.variety > best_score:
            score += policy_state.settings.variety * below(policy_state.dice, _CHANCE_STEPS) / _CHANCE_STEPS
        best, best_score = either(score > best_score, index, best), max(best_score, score)
    return best
