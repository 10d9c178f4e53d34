"""Which Bakugan and which core suit each other."""

import math

from simcore.bakugan.policy.mind import Mind
from simcore.bakugan.reading import energy_at_hand, first_card
from simcore.bakugan.state import CORES_A_SIDE, Actions, Private, Public
from simcore.bakugan.tables import Tables
from simcore.bakugan.terms import CardType
from simcore.bits import lowest
from simcore.jit import inlined, kernel
from simcore.status import NOBODY
from simcore.streams import below

_CHANCE_STEPS = 1024


@inlined
def core_numbers(public: Public, private: Private, tables: Tables, bakugan: int, place: int) -> tuple[float, float]:
    """The B-Power and damage that the core at a place gives, as far as the side knows."""
    own_place = place - private.side * CORES_A_SIDE
    core = private.cores[own_place] if 0 <= own_place < CORES_A_SIDE else public.known_cores[place]
    is_known, index = int(core != NOBODY), place if core == NOBODY else core
    return tables.guide.core_power[bakugan, is_known, index], tables.guide.core_damage[bakugan, is_known, index]


@inlined
def gain_from(public: Public, private: Private, tables: Tables, bakugan: int, place: int) -> tuple[float, float]:
    """The same, with what the Bakugan's own text adds for that type of core."""
    top, kind = public.top[bakugan], tables.cores[place].type
    power, damage = core_numbers(public, private, tables, bakugan, place)
    gist, card = tables.guide.gists[top], tables.cards[top]
    return power + gist.power_on[kind] - card.power, damage + gist.damage_on[kind] - card.damage


@inlined
def in_aim(mind: Mind, power: float, damage: float) -> float:
    return mind.settings.power * power / 100 + mind.settings.core_damage * damage


@kernel
def best_core(
    public: Public, private: Private, tables: Tables, mind: Mind, bakugan: int, places: int
) -> tuple[float, float]:
    """What the best of some cores gives a Bakugan. Nothing, if there are none."""
    best, best_score = (0.0, 0.0), -math.inf
    while places:
        power, damage = gain_from(public, private, tables, bakugan, lowest(places))
        places &= places - 1
        if in_aim(mind, power, damage) > best_score:
            best, best_score = (power, damage), in_aim(mind, power, damage)
    return best


@inlined
def _evo_in_reserve(public: Public, private: Private, tables: Tables, bakugan: int) -> int:
    """The B-Power that an affordable Evo in hand would add."""
    evos, gain = private.hand & tables.of_type[CardType.EVO][private.side], 0
    while evos:
        evo = tables.cards[first_card(evos, private.side)]
        evos &= evos - 1
        if evo.bakugan == bakugan and evo.cost <= energy_at_hand(public, tables, private.side):
            gain = max(gain, evo.power - tables.cards[public.top[bakugan]].power)
    return gain


@inlined
def choose_bakugan(public: Public, private: Private, actions: Actions, tables: Tables, mind: Mind) -> int:
    best, best_score = 0, -math.inf
    for index in range(actions.count):
        bakugan = actions.values[index]
        top = tables.cards[public.top[bakugan]]
        power, damage = best_core(public, private, tables, mind, bakugan, public.field)
        power += top.power + _evo_in_reserve(public, private, tables, bakugan)
        if in_aim(mind, power, damage + top.damage) > best_score:
            best, best_score = index, in_aim(mind, power, damage + top.damage)
    return best


@inlined
def choose_aim(public: Public, private: Private, actions: Actions, tables: Tables, mind: Mind) -> int:
    best, best_score = 0, -math.inf
    for index in range(actions.count):
        power, damage = gain_from(public, private, tables, public.players[private.side].active, actions.values[index])
        score = in_aim(mind, power, damage)
        if score + mind.settings.variety > best_score:
            score += mind.settings.variety * below(mind.dice, _CHANCE_STEPS) / _CHANCE_STEPS
        if score > best_score:
            best, best_score = index, score
    return best
