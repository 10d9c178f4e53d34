"""What the expert expects a card to give."""

from dataclasses import replace

import pytest

from analysis.files.changes import read_rules
from simcore.games.bakugan.cards.notation.compiler import compile_effect
from simcore.games.bakugan.cards.yields import wanted_cores
from simcore.games.bakugan.expert.features import Forecast
from simcore.games.bakugan.expert.forecast import make_forecast
from simcore.games.bakugan.records.tables import YIELDED_THEMES, YIELDS, Theme, Timing
from simcore.games.bakugan.records.terms import CardType, CoreType
from tests.simcore.bakugan.table import GAME, Side, Table, invent

ONCE, EACH_TURN, ON_EVENT = Timing
DAN, TITAN = "BB-207", "BB-270"


def packed_with(kind, effect, **side):
    """The card is in the first slot."""
    deck, card = Side(**side).deck(), invent("new", kind, faction="Pyrus", cost=4, effect=effect)
    own = replace(deck, main=(card, *deck.main), ranks={**deck.ranks, "new": 0})
    return GAME.pack([own, Side().deck()], read_rules(GAME, []))


def forecast_of(tables, state):
    forecast = Forecast.new()
    make_forecast(state.public, state.private[0], tables, 0, forecast)
    return forecast


def yields_of(kind, effect, **side):
    packed = packed_with(kind, effect, **side)
    forecast = forecast_of(packed.tables, packed.opening)
    return {
        (each // YIELDED_THEMES, Theme(each % YIELDED_THEMES).name): forecast.amounts[each]
        for each in range(YIELDS)
        if forecast.given >> each & 1 and forecast.amounts[each]
    }


@pytest.mark.parametrize(
    ("kind", "effect", "expected"),
    [
        ("Action", "power +200, draw 2", {(ONCE, "POWER"): 200, (ONCE, "CARDS"): 2}),
        ("Action", "power -600, power +100", {(ONCE, "POWER"): 700}),
        ("Action", "a player discard 1", {(ONCE, "ENEMY_CARDS"): 1}),
        ("Action", "opponent discard 1, discard 2", {(ONCE, "ENEMY_CARDS"): 1, (ONCE, "DISCARDS"): 2}),
        ("Action", "opponent draw 2", {}),
        ("Action", "price: if team pyrus then free; draw 1", {(ONCE, "SAVINGS"): 4, (ONCE, "CARDS"): 1}),
        ("Hero", "on open: may draw 1", {(EACH_TURN, "CARDS"): 1}),
        ("Hero", "extra draw", {(EACH_TURN, "CARDS"): 1}),
        ("Hero", "damage +1 to attacks", {(EACH_TURN, "DAMAGE"): 1}),
        ("Hero", "on play: draw 3; on victor: energize top 1", {(ONCE, "CARDS"): 3, (ON_EVENT, "ENERGY_CARDS"): 1}),
    ],
)
def test_a_card_yields_what_its_text_gives_its_player(kind, effect, expected):
    assert yields_of(kind, effect) == expected


@pytest.mark.parametrize(
    ("effect", "side", "power"),
    [
        ("if team aurelus then power +800 else power +300", {"team": "aurelus"}, 800),
        ("if team aurelus then power +800 else power +300", {}, 300),
        ("if haos then power +600 else power +300", {"team": "haos"}, 400),
        ("power +100 per team pyrus", {"team": "haos"}, 200),
        ("power +100, if energy >= 15 then power +1500", {}, 100),
        ('power +100, if control "Dan Kouzo" then power +2000', {}, 100),
    ],
)
def test_a_condition_that_the_match_decides_counts_in_full_or_not_at_all(effect, side, power):
    assert yields_of("Action", effect, **side)[ONCE, "POWER"] == pytest.approx(power)


def test_a_bonus_for_a_named_card_grows_as_that_card_comes_nearer():
    def power(**side):
        table = Table(Side(**{"hand": TITAN, "team": "BB-343"} | side))
        return forecast_of(table.tables, table.state).power

    assert power() == power(discards=DAN) == 1000
    assert 1000 < power(top=DAN) < power(hand=f"{TITAN} {DAN}") < power(in_play=DAN) == 3000


def test_a_trigger_counts_only_if_some_card_can_set_it_off():
    effect = "on playing flip: draw 1"
    assert yields_of("Hero", effect) == {} and yields_of("Hero", effect, top="BB-168")[ON_EVENT, "CARDS"] > 0


def test_a_card_s_themes_and_cores_follow_from_what_it_tests():
    effect = "if flow then power +400, if holding fist/helix then draw 1"
    themed = packed_with("Action", effect).tables.hints.themed
    assert {theme for theme in Theme if themed[theme][0]} == {Theme.POWER, Theme.CARDS, Theme.NEEDS_PLAYS}
    assert wanted_cores(compile_effect(effect, CardType.ACTION)) == 1 << CoreType.FIST | 1 << CoreType.HELIX
