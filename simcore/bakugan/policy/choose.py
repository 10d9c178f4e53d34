"""The policy's entry point."""

from simcore.bakugan.policy.choices import choose_in_item
from simcore.bakugan.policy.cores import choose_aim, choose_bakugan
from simcore.bakugan.policy.hand import choose_energy, extreme_card
from simcore.bakugan.policy.mind import Mind
from simcore.bakugan.policy.preview import preview_card
from simcore.bakugan.policy.priority import PASS, use_priority
from simcore.bakugan.policy.situation import take_stock
from simcore.bakugan.prices import price_of
from simcore.bakugan.state import Actions, Ask, Private, Public
from simcore.bakugan.tables import Tables
from simcore.jit import inlined, kernel


@inlined
def _choose_flip(public: Public, private: Private, actions: Actions, tables: Tables, mind: Mind) -> int:
    """The card is lost anyway, so it need only be worth its Energy."""
    take_stock(public, tables, mind, private.side)
    worth = preview_card(public, private, tables, mind, private.flip, 0)
    return (
        actions.count - 1
        if worth > mind.settings.energy * price_of(public, tables, private.flip, private.side)
        else PASS
    )


@kernel
def choose(public: Public, private: Private, actions: Actions, tables: Tables, mind: Mind) -> int:
    if public.ask == Ask.PRIORITY:
        return use_priority(public, private, actions, tables, mind)
    if public.ask == Ask.ENERGIZE:
        return choose_energy(public, private, actions, tables, mind)
    if public.ask == Ask.SELECT:
        return choose_bakugan(public, private, actions, tables, mind)
    if public.ask == Ask.AIM:
        return choose_aim(public, private, actions, tables, mind)
    if public.ask == Ask.FLIP:
        return _choose_flip(public, private, actions, tables, mind)
    if public.ask == Ask.HAND_LIMIT:
        return extreme_card(public, private, actions, tables, mind, False)[0]
    return choose_in_item(public, private, actions, tables, mind)
