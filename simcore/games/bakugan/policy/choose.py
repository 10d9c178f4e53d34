"""The policy's entry point."""

from simcore.compiler.jit import inlined, with_short_loops
from simcore.games.bakugan.policy.choices import choose_in_item
from simcore.games.bakugan.policy.cores import choose_aim, choose_bakugan
from simcore.games.bakugan.policy.hand import choose_energy, extreme_card
from simcore.games.bakugan.policy.policy_state import PolicyState
from simcore.games.bakugan.policy.preview import preview_card
from simcore.games.bakugan.policy.priority import PASS, use_priority
from simcore.games.bakugan.policy.situation import take_stock
from simcore.games.bakugan.records.actions import Actions
from simcore.games.bakugan.records.state import Ask, Private, Public
from simcore.games.bakugan.records.tables import Tables
from simcore.games.bakugan.rules.prices import price_of


@inlined
def _choose_flip(public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState) -> int:
    """The card is lost anyway, so it need only be worth its Energy."""
    take_stock(public, tables, policy_state, private.side)
    worth = preview_card(public, private, tables, policy_state, private.flip, 0)
    return (
        actions.count - 1
        if worth > policy_state.settings.energy * price_of(public, tables, private.flip, private.side)
        else PASS
    )


@with_short_loops
def choose(public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState) -> int:
    if public.ask == Ask.PRIORITY:
        return use_priority(public, private, actions, tables, policy_state)
    if public.ask == Ask.ENERGIZE:
        return choose_energy(public, private, actions, tables, policy_state)
    if public.ask == Ask.SELECT:
        return choose_bakugan(public, private, actions, tables, policy_state)
    if public.ask == Ask.AIM:
        return choose_aim(public, private, actions, tables, policy_state)
    if public.ask == Ask.FLIP:
        return _choose_flip(public, private, actions, tables, policy_state)
    if public.ask == Ask.HAND_LIMIT:
        return extreme_card(public, private, actions, tables, policy_state, False)[0]
    return choose_in_item(public, private, actions, tables, policy_state)
