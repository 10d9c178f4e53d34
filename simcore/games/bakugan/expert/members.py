"""The cards that are described one by one: each side's top cards and Heroes, and the hand."""

from simcore.compiler.bits import count, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.features import Features
from simcore.games.bakugan.expert.features import Feature, Lying, Notes, Seen
from simcore.games.bakugan.expert.forecast import forecast_of, forecast_of_top
from simcore.games.bakugan.expert.outlook import in_card_steps, in_steps
from simcore.games.bakugan.expert.texts import note_forecast, note_text, roles_of
from simcore.games.bakugan.policy.step_worth import dead_cards
from simcore.games.bakugan.records.state import TEAM_SHIFT, TEAM_SIZE, Private, Public
from simcore.games.bakugan.records.tables import Tables
from simcore.games.bakugan.records.terms import CardType
from simcore.games.bakugan.rules.reading import first_card, is_open
from simcore.players.learned.noting import (
    begin_member,
    end_member,
    has_room_for_a_member,
    note,
    note_as,
    note_each_as,
    note_kind,
    note_signed,
)

_MOST_DESCRIBED = 8
"""Cards of a hand, or Heroes of a side."""


@inlined
def _note_top(public: Public, tables: Tables, notes: Notes, features: Features, role: int, bakugan: int) -> None:
    side, start = bakugan >> TEAM_SHIFT, begin_member(features)
    note_kind(features, Feature.MEMBER, Lying.OWN_TEAM + role)
    note_forecast(features, Lying.OWN_TEAM + role, forecast_of_top(public, notes, bakugan))
    note_as(features, Feature.MEMBER_IS_OPEN, role, is_open(public, bakugan))
    note_as(features, Feature.MEMBER_IS_ACTIVE, role, bakugan == notes.active[side])
    note_as(features, Feature.MEMBER_CORES, role, count(public.held[bakugan]))
    evos = count(notes.unseen[side] & tables.hints.evos_for[bakugan])
    note_as(features, Feature.MEMBER_EVOS, role, in_card_steps(evos + 1))
    end_member(features, start)


@inlined
def _note_hero(
    public: Public, private: Private, tables: Tables, notes: Notes, features: Features, role: int, card: int
) -> None:
    start = begin_member(features)
    note_kind(features, Feature.MEMBER, Lying.OWN_HERO + role)
    note_text(tables, notes, features, Seen.OWN_HERO + role, card)
    note_forecast(features, Lying.OWN_HERO + role, forecast_of(public, private, tables, notes, card))
    end_member(features, start)


@inlined
def _note_held(public: Public, private: Private, tables: Tables, notes: Notes, features: Features, card: int) -> None:
    printed, forecast = tables.cards[card], forecast_of(public, private, tables, notes, card)
    note_kind(features, Feature.MEMBER, Lying.IN_HAND.value)
    note_each_as(features, Feature.HELD_ROLES, 0, roles_of(tables, card))
    note(features, Feature.HELD_COST, printed.cost)
    note_signed(features, Feature.HELD_WAITS, printed.cost - notes.energy)
    note_text(tables, notes, features, Seen.IN_HAND, card)
    note_forecast(features, Lying.IN_HAND, forecast)
    if printed.type == CardType.EVO:
        old = forecast_of_top(public, notes, printed.bakugan)
        note_signed(features, Feature.HELD_EVO_POWER, in_steps(forecast.power - old.power))
        note_signed(features, Feature.HELD_EVO_DAMAGE, int(forecast.damage - old.damage))
        note(features, Feature.HELD_EVO_IS_OPEN, is_open(public, printed.bakugan))


@kernel
def note_members(public: Public, private: Private, tables: Tables, notes: Notes, features: Features) -> None:
    hand, dead = private.hand, dead_cards(private, tables)
    for side in range(2):
        for place in range(TEAM_SIZE):
            _note_top(public, tables, notes, features, side ^ private.side, (side << TEAM_SHIFT) + place)
    for _ in range(min(count(hand), _MOST_DESCRIBED)):
        card, is_dead, hand = first_card(hand, private.side), hand & -hand & dead, without_lowest(hand)
        if has_room_for_a_member(features):
            start = begin_member(features)
            note_kind(features, Feature.HELD_TYPES, tables.cards[card].type)
            if not is_dead:
                _note_held(public, private, tables, notes, features, card)
            end_member(features, start)
    for side in range(2):
        heroes = public.players[side].heroes
        for _ in range(min(count(heroes), _MOST_DESCRIBED)):
            card, heroes = first_card(heroes, side), without_lowest(heroes)
            if has_room_for_a_member(features):
                _note_hero(public, private, tables, notes, features, side ^ private.side, card)
