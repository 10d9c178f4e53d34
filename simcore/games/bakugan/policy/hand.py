"""What the cards in hand are worth keeping, and the three energy choices."""

import math

from simcore.compiler.bits import count
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bakugan.policy.policy_state import PolicyState
from simcore.games.bakugan.policy.settings import MOST_NAMED, GiveUp
from simcore.games.bakugan.records.actions import Act, Actions
from simcore.games.bakugan.records.state import Private, Public
from simcore.games.bakugan.records.tables import Role, Tables
from simcore.games.bakugan.records.terms import CardType
from simcore.games.bakugan.rules.reading import bit_of, first_card, owner_of
from simcore.runtime.streams import below

_FIRST = 1000.0
"""More than any card is worth."""
_ORDERED = 2.0**32
"""More than any card's eagerness."""
_LEAST_LIVE_WORTH = 0.1
_SPARE_EVO_SHARE = 0.2


@inlined
def face_worth(tables: Tables, policy_state: PolicyState, card: int) -> float:
    potential = tables.hints.potentials[card]
    return (
        policy_state.settings.power * potential.power / 100
        + potential.damage
        + policy_state.settings.extra * potential.extras
    )


@inlined
def evo_gain(public: Public, tables: Tables, policy_state: PolicyState, card: int) -> float:
    """For an Evo that fits: how much better it is than the present top card."""
    return face_worth(tables, policy_state, card) - face_worth(
        tables, policy_state, public.top[tables.cards[card].bakugan]
    )


@inlined
def _is_unplayable_evo(public: Public, tables: Tables, policy_state: PolicyState, card: int) -> bool:
    printed = tables.cards[card]
    return printed.type == CardType.EVO and (
        printed.bakugan == NOBODY or evo_gain(public, tables, policy_state, card) <= 0
    )


@kernel
def keep_worth(public: Public, private: Private, tables: Tables, policy_state: PolicyState, card: int) -> float:
    """What it is worth to its owner to have the card in hand. A Flip is of no use there."""
    printed, settings = tables.cards[card], policy_state.settings
    is_barred = tables.barred[owner_of(card)] & bit_of(card) != 0
    if printed.type == CardType.FLIP or is_barred or _is_unplayable_evo(public, tables, policy_state, card):
        return 0.0
    if printed.type == CardType.EVO:
        is_spare = owner_of(card) == private.side and private.hand & printed.copies & ~bit_of(card) != 0
        worth = settings.evolve * evo_gain(public, tables, policy_state, card) * (_SPARE_EVO_SHARE if is_spare else 1.0)
    else:
        worth = (
            settings.hero * (1 + printed.cost)
            if printed.type == CardType.HERO
            else face_worth(tables, policy_state, card)
        )
    turns_to_wait = max(0, printed.cost - public.players[owner_of(card)].energy - 1)
    return max(_LEAST_LIVE_WORTH, (worth - settings.energy * printed.cost) / (1 + settings.wait * turns_to_wait))


@inlined
def _eagerness(public: Public, private: Private, tables: Tables, policy_state: PolicyState, card: int) -> int:
    """How well a card fits the chosen way of giving one up."""
    way, printed = policy_state.settings.give_up, tables.cards[card]
    if way == GiveUp.LEAST_USEFUL:
        return 0
    if way == GiveUp.DEAREST or way == GiveUp.CHEAPEST:
        return printed.cost if way == GiveUp.DEAREST else -printed.cost
    if way == GiveUp.FLIPS_FIRST:
        return printed.type == CardType.FLIP
    if way == GiveUp.SPARE_COPIES:
        return count(private.hand & printed.copies) > 1
    if way == GiveUp.UNPLAYABLE_EVOS:
        return _is_unplayable_evo(public, tables, policy_state, card)
    return below(policy_state.dice, 2**20)


@inlined
def _standing_order(tables: Tables, policy_state: PolicyState, card: int) -> int:
    """Above 0 for a card to energize first, the more the sooner. Below 0 for one never to energize."""
    first, never, tag = (
        policy_state.settings.energize_first,
        policy_state.settings.energize_never,
        tables.cards[card].tag,
    )
    for place in range(MOST_NAMED):
        if never[place] == tag or first[place] == tag:
            return -1 if never[place] == tag else MOST_NAMED - place
        if not (first[place] or never[place]):
            break
    return 0


@kernel
def choose_energy(public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState) -> int:
    """Where declining is action 0."""
    settings, energy = policy_state.settings, public.players[private.side].energy
    best, best_score, least_worth = 0, -math.inf, math.inf
    for index in range(1, actions.count * (energy < settings.energy_cap)):
        card = actions.values[index]
        worth = keep_worth(public, private, tables, policy_state, card)
        score = _FIRST * _eagerness(public, private, tables, policy_state, card) - worth
        least_worth, order = min(least_worth, worth), _standing_order(tables, policy_state, card)
        score += _ORDERED * order
        if score > best_score and order >= 0:
            best, best_score = index, score
    # The test is on the least useful card, so that the way of giving up changes which card goes, but not when.
    return best if energy < settings.energy_floor or least_worth <= settings.too_good else 0


@kernel
def extreme_card(
    public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState, most: bool
) -> tuple[int, float]:
    """The action that picks the card most worth keeping, or least, and that worth."""
    best, best_worth = 0, -math.inf if most else math.inf
    for index in range(actions.kinds[0] == Act.PASS, actions.count):
        worth = keep_worth(public, private, tables, policy_state, actions.values[index])
        if worth > best_worth if most else worth < best_worth:
            best, best_worth = index, worth
    return best, best_worth


@inlined
def life_worth(public: Public, policy_state: PolicyState, side: int) -> float:
    """Of one card of a side's deck."""
    return policy_state.settings.life * (1 + policy_state.settings.peril / (1 + public.players[side].deck_count))


@inlined
def energy_to_hold(public: Public, private: Private, tables: Tables, policy_state: PolicyState) -> int:
    """Enough for the dearest Flip that could still Stop an attack, within the setting."""
    side, dearest = private.side, 0
    seen = private.hand | private.energy | private.face_down_discards | public.players[side].discards
    flips = tables.hints.roles[Role.STOPPING][side] & ~seen
    while flips:
        dearest = max(dearest, tables.cards[first_card(flips, side)].cost)
        flips &= ~tables.cards[first_card(flips, side)].copies
    return min(dearest, policy_state.settings.hold_back)
