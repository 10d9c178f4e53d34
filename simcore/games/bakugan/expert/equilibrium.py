"""How two sides would mix their aims, if the brawl went by B-Power and luck alone.

A network finds such odds only roughly, and an opponent gains from every error in them. So they are worked out, by
regret matching+ (Tammelin, 2014), and the network learns how far to depart from them.
"""

from simcore.compiler.bits import count, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import ALL_LANES, NO_LANES, Floats, floats, floats_in, maximum, only, pick, store, total
from simcore.games.bakugan.expert.features import Notes, Prospects
from simcore.games.bakugan.records.state import CORES_A_SIDE
from simcore.players.learned.layers import logistics

_ROUNDS = 32
_LEAST_SWING, _SWING_AN_ENERGY, _MOST_ENERGY = 80, 25, 12
"""In B-Power: how far the cards that are played may move the lead."""
_WORTH_OF_A_WIN = 3
"""In damage, beside the attack. These four are model-written guesses."""
_LEAST_REGRET = 1e-6


@inlined
def _payoffs(lead: Floats, dealt: Floats, taken: float, swing: float) -> Floats:
    return logistics(lead / swing) * (dealt + taken) - taken


@kernel
def _write_payoffs(notes: Notes, side: int, field: int, swing: float) -> None:
    own, other = notes.prospects[side], notes.prospects[1 - side]
    lead = floats_in(ALL_LANES, notes.bare_power[side] - notes.bare_power[1 - side])
    dealt = floats_in(ALL_LANES, notes.bare_attack[side] + _WORTH_OF_A_WIN)
    taken = notes.bare_attack[1 - side] + _WORTH_OF_A_WIN
    lead_with, dealt_with = lead + floats(own.power, 0), dealt + floats(own.damage, 0)
    coin_won = _payoffs(lead_with, dealt_with, taken, swing)
    while field:
        place, field = lowest(field), without_lowest(field)
        power, damage = other.power[place], taken + other.damage[place]
        apart, coin_lost = (
            _payoffs(lead_with - power, dealt_with, damage, swing),
            _payoffs(lead - power, dealt, damage, swing),
        )
        store(own.payoffs, place, pick(1 << place, (coin_won + coin_lost) / 2, apart))


@inlined
def _shares(odds: Floats) -> Floats:
    shares: Floats = odds * (1 / total(odds))
    return shares


@inlined
def _weigh_aims(own: Prospects, other: Prospects, field: int) -> Floats:
    """Returns by how much each aim is better than the side's present mix. The odds need not add up to 1.

    Each round waits for the last, so the sum is taken in two halves, and the divisors are worked out meanwhile.
    """
    first = second = floats_in(NO_LANES, 0)
    for place in range(CORES_A_SIDE):
        first += floats(own.payoffs, place) * other.odds[place]
        second += floats(own.payoffs, CORES_A_SIDE + place) * other.odds[CORES_A_SIDE + place]
    worths: Floats = (first + second) * (1 / total(floats(other.odds, 0)))
    store(own.worths, 0, worths)
    mean: float = total(worths * _shares(floats(own.odds, 0)))
    return only(field, worths - mean)


@inlined
def _answer(own: Prospects, other: Prospects, field: int, regrets: Floats) -> Floats:
    """Moves the side's odds to the aims that it regrets not having taken, and returns those regrets."""
    regrets = maximum(regrets + _weigh_aims(own, other, field), floats_in(field, _LEAST_REGRET))
    store(own.odds, 0, regrets)
    return regrets


@kernel
def solve_roll(notes: Notes, side: int, field: int, energy: int) -> float:
    """Writes each side's `odds`, and the `worths` of this side, whose payoff it returns. `energy` is of both sides."""
    own, other = notes.prospects[side], notes.prospects[1 - side]
    for each in range(2):
        _write_payoffs(notes, each, field, float(_LEAST_SWING + _SWING_AN_ENERGY * min(energy, _MOST_ENERGY)))
        store(notes.prospects[each].odds, 0, floats_in(field, 1 / count(field)))
    own_regrets = other_regrets = own_sum = other_sum = floats_in(NO_LANES, 0)
    for number in range(_ROUNDS):
        own_regrets, other_regrets = _answer(own, other, field, own_regrets), _answer(other, own, field, other_regrets)
        # Only the average settles, and it does so sooner if the later rounds count for more.
        own_sum += _shares(own_regrets) * number**2
        other_sum += _shares(other_regrets) * number**2
    store(own.odds, 0, _shares(own_sum))
    store(other.odds, 0, _shares(other_sum))
    _weigh_aims(own, other, field)
    payoff: float = total(floats(own.worths, 0) * floats(own.odds, 0))
    return payoff
