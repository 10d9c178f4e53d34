"""What to play in each window."""

import math

from simcore.compiler.bits import count, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.games.bakugan.policy.hand import energy_to_hold
from simcore.games.bakugan.policy.policy_state import MOST_COMBINED, PolicyState
from simcore.games.bakugan.policy.preview import preview_card
from simcore.games.bakugan.policy.situation import brawl_worth, swing_of, take_stock
from simcore.games.bakugan.records.actions import Act, Actions
from simcore.games.bakugan.records.state import Private, Public, Stage
from simcore.games.bakugan.records.tables import Tables
from simcore.games.bakugan.rules.prices import price_of
from simcore.games.bakugan.rules.reading import bit_of, energy_at_hand, is_open
from simcore.games.bakugan.rules.timing import timely_cards

PASS = 0


@inlined
def _plays_one_of(actions: Actions, index: int, cards: int) -> bool:
    return actions.kinds[index] == Act.CHOOSE and cards & bit_of(actions.values[index]) != 0


@kernel
def _best_value(
    public: Public,
    private: Private,
    actions: Actions,
    tables: Tables,
    policy_state: PolicyState,
    cards: int,
    budget: int,
) -> int:
    """Of those cards that are worth playing at all, the one that gives most for its price."""
    best, best_score = PASS, 0.0
    for index in range(1, actions.count):
        if _plays_one_of(actions, index, cards):
            price = price_of(public, tables, actions.values[index], private.side)
            if price <= budget or not price or budget == energy_at_hand(public, tables, private.side):
                gain = (
                    preview_card(public, private, tables, policy_state, actions.values[index], 0)
                    - policy_state.settings.thrift
                )
                # A card that is better after another goes second, if there is Energy for both.
                waits = (
                    policy_state.workspace.preview.counts_earlier_plays and not public.turn.sides[private.side].played
                )
                score = gain / (1 + price) * (0.1 if waits and price < budget else 1.0)
                if score > best_score:
                    best, best_score = index, score
    return best


@inlined
def _list_candidates(
    public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState, cards: int
) -> int:
    notes, found, is_closed = policy_state.workspace, 0, not is_open(public, public.players[private.side].active)
    for index in range(1, actions.count):
        if found < MOST_COMBINED and _plays_one_of(actions, index, cards):
            card, candidate = actions.values[index], notes.candidates[found]
            preview_card(public, private, tables, policy_state, card, 0)
            if is_closed and not notes.preview.rerolls:
                continue
            candidate.index, candidate.price = index, price_of(public, tables, card, private.side)
            candidate.cost = (
                policy_state.settings.card + policy_state.settings.energy * candidate.price - notes.preview.worth
            )
            candidate.swing = candidate.later_swing = swing_of(public, policy_state)
            if notes.preview.counts_earlier_plays:
                preview_card(public, private, tables, policy_state, card, 1)
                candidate.later_swing = swing_of(public, policy_state)
            if candidate.later_swing > 0:
                found += 1
                for _ in range(min(count(private.hand & tables.cards[card].copies) - 1, MOST_COMBINED - found)):
                    notes.candidates[found] = candidate
                    found += tables.cards[card].bakugan < 0
    return found


@kernel
def _turn_the_brawl(
    public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState, cards: int
) -> int:
    """The first card of the cheapest set that turns the brawl. It spends nothing if no set does."""
    notes, budget = policy_state.workspace, energy_at_hand(public, tables, private.side)
    best, least_cost = PASS, brawl_worth(policy_state)
    for chosen in range(1, 1 << _list_candidates(public, private, actions, tables, policy_state, cards)):
        price, swing, cost, first, lost_by_going_first = 0, 0.0, 0.0, PASS, math.inf
        while chosen:
            candidate = notes.candidates[lowest(chosen)]
            chosen = without_lowest(chosen)
            price, swing, cost = price + candidate.price, swing + candidate.later_swing, cost + candidate.cost
            if candidate.later_swing - candidate.swing < lost_by_going_first:
                first, lost_by_going_first = candidate.index, candidate.later_swing - candidate.swing
        if price <= budget and swing - lost_by_going_first >= notes.situation.need and cost < least_cost:
            best, least_cost = first, cost
    return best


@inlined
def use_priority(public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState) -> int:
    side = private.side
    for index in range(1, actions.count * public.turn.sides[side].missed):
        if actions.kinds[index] == Act.REROLL:
            return index
    cards = timely_cards(public, tables, side) & actions.playable
    if not cards:
        return PASS
    take_stock(public, tables, policy_state, side)
    if public.stage == Stage.POWER_WINDOW and not public.batch_count:
        return (
            _turn_the_brawl(public, private, actions, tables, policy_state, cards)
            if policy_state.workspace.situation.need
            else PASS
        )
    budget = energy_at_hand(public, tables, side)
    if public.stage == Stage.SELECTED_WINDOW or (public.stage == Stage.VICTOR_WINDOW and public.turn.victor != side):
        budget -= energy_to_hold(public, private, tables, policy_state)
    return _best_value(public, private, actions, tables, policy_state, cards, budget)
