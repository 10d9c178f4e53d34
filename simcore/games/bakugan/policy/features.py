"""What the default policy makes of a position and its actions, for a user's policy to read."""

from simcore.compiler.bits import contains, set_of
from simcore.compiler.jit import inlined, kernel
from simcore.errors import KernelError
from simcore.games.bakugan.policy.policy_state import PolicyState
from simcore.games.bakugan.policy.preview import preview_card
from simcore.games.bakugan.policy.priority import PASS
from simcore.games.bakugan.policy.situation import take_stock
from simcore.games.bakugan.records.actions import Act, Actions
from simcore.games.bakugan.records.state import Ask, Private, Public
from simcore.games.bakugan.records.tables import Tables
from simcore.games.bakugan.records.terms import Who

_ABOUT_CARDS = set_of(Ask.PRIORITY, Ask.ENERGIZE, Ask.FLIP, Ask.HAND_LIMIT, Ask.SACRIFICE, Ask.CARD)


@kernel
def play_worth(public: Public, private: Private, tables: Tables, policy_state: PolicyState, card: int) -> float:
    take_stock(public, tables, policy_state, private.side)
    return preview_card(public, private, tables, policy_state, card, 0)


@kernel
def need_of(public: Public, tables: Tables, policy_state: PolicyState) -> int:
    take_stock(public, tables, policy_state, public.status.to_move)
    return policy_state.workspace.situation.need * (public.ask != Ask.AIM)


@inlined
def declining(actions: Actions) -> int:
    if actions.kinds[PASS] != Act.PASS:
        raise KernelError("the policy chose to decline, which is not among the legal actions")
    return PASS


@inlined
def has_card(public: Public, actions: Actions, tables: Tables, index: int) -> bool:
    if public.ask == Ask.SELECTION:
        return tables.steps[public.frames[public.frame_count - 1].step].who == Who.CARD
    return contains(_ABOUT_CARDS, public.ask) and actions.kinds[index] in (Act.CHOOSE, Act.ENERGIZE)


@inlined
def card_of(public: Public, actions: Actions, tables: Tables, index: int) -> int:
    if not has_card(public, actions, tables, index):
        raise KernelError("the policy read the card of an action that has none. Test action.has_card first")
    return actions.values[index]


@inlined
def pick(public: Public, actions: Actions, index: int, question: Ask) -> int:
    if public.ask != question:
        raise KernelError("the policy read an action's Bakugan while not selecting, or its core while not aiming")
    return actions.values[index]
