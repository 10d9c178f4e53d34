"""What a card is likely to give in the next few turns, with these decks and from this position.

`default` counts nearly every condition alike. Here a bonus that the team is sure to earn counts in full, and one that
needs 15 Energy counts for nothing on the third turn. The figures are model-written guesses, which a learner weighs.
"""

from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np

from simcore.compiler.bits import contains, count, lowest, set_of, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bakugan.expert.features import Forecast, Notes
from simcore.games.bakugan.expert.outlook import cards_with
from simcore.games.bakugan.records.state import TEAM_SHIFT, TEAM_SIZE, Private, Public
from simcore.games.bakugan.records.tables import YIELDED_THEMES, YIELDS, Step, Tables, Theme, Timing
from simcore.games.bakugan.records.terms import Counter, Op, Trigger
from simcore.games.bakugan.rules.reading import bit_of, factions_of, owner_of
from simcore.games.bakugan.rules.standing import count_standing
from simcore.players.learned.noting import root


class _Trend(NamedTuple):
    """Where a counter is heading."""

    usual: float
    kept: float = 0
    """The share of its present value that comes on top."""
    spread: float = 1
    """The width of the range in which it may fall."""
    theme: int = 0
    per_card: float = 0
    """What each card of that theme adds."""
    per_enemy_card: float = 0


_TRENDS_BY_COUNTER = {
    Counter.HAND: _Trend(0.9, 0.25, 3, Theme.IS_CHEAP, -0.02),
    Counter.ENEMY_HAND: _Trend(1, 0.3, 3, Theme.ENEMY_CARDS, -0.04),
    Counter.HAND_DEFICIT: _Trend(0.4, 0.5, 3),
    Counter.ENERGY: _Trend(1, 1, 5, Theme.ENERGY_CARDS, 0.15),
    Counter.HEROES: _Trend(0, 1, 2, Theme.IS_HERO, 0.09),
    Counter.DISCARDS: _Trend(7, 1, 14),
    Counter.DISCARDED_FLIPS: _Trend(1, 1, 3),
    Counter.CARDS_PLAYED: _Trend(1.1, 0.2, 3, Theme.IS_CHEAP, 0.05),
    Counter.ACTIONS_PLAYED: _Trend(1, 0, 2),
    Counter.FACTIONS_PLAYED: _Trend(1.2, 0.2, 3),
    Counter.DEAREST_PLAYED: _Trend(3, 0, 6),
    Counter.OPEN_BAKUGAN: _Trend(1.8, 0, 3),
    Counter.TEAM: _Trend(0, 1),
    Counter.TEAM_CORES: _Trend(1.6, 0, 3, Theme.CORES, 0.05),
    Counter.TURBO: _Trend(0.15, 0.55, 1, Theme.ENERGY_CARDS, 0.04, -0.04),
    Counter.DOMINATION: _Trend(0.2, 0.25, 1, Theme.CORES, 0.04, -0.03),
    Counter.CORES: _Trend(1, 0, 1, Theme.CORES, 0.03),
    Counter.ALONE: _Trend(0.4),
    Counter.POWER: _Trend(1000, 0, 1500),
    Counter.DAMAGE: _Trend(6, 0, 12),
    Counter.FROST: _Trend(0.3),
    Counter.UNDERDOG: _Trend(0.4),
    Counter.FLOW: _Trend(0.45, 0, 1, Theme.IS_CHEAP, 0.025),
    Counter.DEALT: _Trend(6, 0, 12),
    Counter.DONE: _Trend(0.55),
    **dict.fromkeys((Counter.X, Counter.COST), _Trend(3.5, 0, 6)),
    **dict.fromkeys((Counter.FIRST_SHARE, Counter.SECOND_SHARE), _Trend(2, 0, 4)),
}
_AS_A_RECORD = np.dtype([(name, np.int32 if name == "theme" else np.float32) for name in _Trend._fields], align=True)
_TRENDS = cast(Sequence[_Trend], np.array([_TRENDS_BY_COUNTER.get(each, _Trend(1)) for each in Counter], _AS_A_RECORD))
_READING_THE_POSITION = set_of(
    Counter.FACTION,
    Counter.CONTROL,
    Counter.COPIES,
    *(each for each, trend in _TRENDS_BY_COUNTER.items() if trend.kept),
)
"""Any other counter is expected to be the same all through a match."""
_ANY_CORE, _EACH_CORE, _LIKELIEST_CORE = 0.25, 0.1, 0.75
"""For the chance of holding a type of core, by how many of them the match has."""
_FROM_THE_HAND, _FROM_THE_DECK = 0.45, 0.06
"""The chance that a card comes into play in time."""
_CARDS_FOR_ONE_A_TURN, _DISCARDS_FOR_ONE_A_TURN = 25, 14
_SHARES = {Timing.AT_ONCE: 1, Timing.EACH_TURN: 1, Timing.ON_EVENT: 0.5}
_AS_POWER, _AS_DAMAGE = (
    np.array([_SHARES[timing] * (theme == wanted) for timing in Timing for theme in range(YIELDED_THEMES)])
    for wanted in (Theme.POWER, Theme.DAMAGE)
)
"""What one of each yield adds to those."""
_WORTH_A_CARD = {Theme.POWER.value: 200, Theme.DAMAGE.value: 2, Theme.ATTACKS.value: 2}
_YIELD_STEPS = np.array([6 / _WORTH_A_CARD.get(each % YIELDED_THEMES, 1) for each in range(YIELDS)])
"""In one of each yield, before the root is taken."""


@inlined
def _chance_of_holding(tables: Tables, types: int) -> float:
    cores = count(tables.places_of_types[types])
    return min(_LIKELIEST_CORE, _ANY_CORE + _EACH_CORE * cores) if cores else 0.0


@inlined
def _share_of_team(public: Public, tables: Tables, side: int, factions: int) -> float:
    members = 0
    for place in range(TEAM_SIZE):
        members += factions_of(public, tables, (side << TEAM_SHIFT) + place) & factions != 0
    return members / TEAM_SIZE


@kernel
def _expected_count(public: Public, private: Private, tables: Tables, step: Step, card: int) -> float:
    counter, side, bakugan = step.counter, owner_of(card), tables.cards[card].bakugan
    if counter == Counter.FACTION:
        if bakugan == NOBODY:
            return _share_of_team(public, tables, side, step.counted)
        return count_standing(public, tables, step, side, bakugan)
    if counter == Counter.CONTROL or counter == Counter.COPIES:
        player, is_own = public.players[side], side == private.side
        coming = step.cards[side] & tables.decks[side] & ~(player.live | player.discards | private.energy * is_own)
        is_held = coming & private.hand * is_own != 0
        later = _FROM_THE_DECK * count(coming) + _FROM_THE_HAND * is_held
        return count_standing(public, tables, step, side, bakugan) + later
    trend = _TRENDS[counter]
    own, enemy = cards_with(tables, trend.theme, side), cards_with(tables, trend.theme, 1 - side)
    expected = trend.usual + trend.per_card * own + trend.per_enemy_card * enemy
    if trend.kept:
        expected += trend.kept * count_standing(public, tables, step, side, bakugan)
    return max(0.0, expected)


@inlined
def _chance_of_event(tables: Tables, step: Step, side: int) -> float:
    """Beside that of an event which any deck has in most turns."""
    if step.trigger == Trigger.DISCARD or step.trigger == Trigger.DISCARDED:
        causes = cards_with(tables, Theme.DISCARDS, side) + cards_with(tables, Theme.ENEMY_CARDS, 1 - side)
        return min(1.0, causes / _DISCARDS_FOR_ONE_A_TURN)
    if Trigger.PLAYING_ON_THIS <= step.trigger <= Trigger.ENEMY_PLAYING:
        player = side ^ (step.trigger == Trigger.ENEMY_PLAYING)
        return min(1.0, count(step.cards[player] & tables.decks[player]) / _CARDS_FOR_ONE_A_TURN)
    return 1.0


@inlined
def _chance_of(public: Public, private: Private, tables: Tables, step: Step, card: int) -> float:
    if step.counter == Counter.HOLDING or step.counter == Counter.TEAM_HOLDING:
        return _chance_of_holding(tables, step.counted)
    if step.op == Op.ON:
        return _chance_of_event(tables, step, owner_of(card))
    expected, spread = _expected_count(public, private, tables, step, card), _TRENDS[step.counter].spread
    is_enough = 0.5 + (expected - step.low + 0.5) / spread if step.low else 1.0
    is_too_much = 0.5 + (expected - step.high - 0.5) / spread
    return max(0.0, min(1.0, is_enough) - max(0.0, is_too_much))


@kernel
def make_forecast(public: Public, private: Private, tables: Tables, card: int, forecast: Forecast) -> bool:
    """Returns whether it holds for the whole game."""
    yields, printed, counters = tables.hints.yields[card], tables.cards[card], 0
    forecast.given, forecast.power, forecast.damage = 0, printed.power, printed.damage
    for place in range(yields.term_count):
        term = yields.terms[place]
        amount, step, tests = term.amount, tables.steps[yields.origin + term.step], term.needs | term.unless
        if step.counter != Counter.ONE:
            amount *= _expected_count(public, private, tables, step, card)
            counters |= 1 << step.counter
        while tests:
            test, tests = lowest(tests), without_lowest(tests)
            chance = _chance_of(public, private, tables, tables.steps[yields.origin + test], card)
            amount *= 1 - chance if contains(term.unless, test) else chance
            counters |= 1 << tables.steps[yields.origin + test].counter
        earlier = forecast.amounts[term.gives] if contains(forecast.given, term.gives) else 0.0
        forecast.amounts[term.gives], forecast.given = earlier + amount, forecast.given | 1 << term.gives
        forecast.steps[term.gives] = root(_YIELD_STEPS[term.gives] * (earlier + amount))
        forecast.power += amount * _AS_POWER[term.gives]
        forecast.damage += amount * _AS_DAMAGE[term.gives]
    return counters & _READING_THE_POSITION == 0


@inlined
def forecast_of(public: Public, private: Private, tables: Tables, notes: Notes, card: int) -> Forecast:
    owner, forecast = owner_of(card), notes.forecasts[card]
    if not notes.foreseen[owner] & bit_of(card):
        notes.foreseen[owner] |= bit_of(card)
        notes.settled[owner] |= bit_of(card) * make_forecast(public, private, tables, card, forecast)
    return forecast


@inlined
def forecast_of_top(public: Public, notes: Notes, bakugan: int) -> Forecast:
    """Those are made for every decision."""
    return notes.forecasts[public.top[bakugan]]
