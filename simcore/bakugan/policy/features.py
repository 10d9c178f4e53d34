"""What the default policy makes of a position and its actions, for a user's policy to read."""

from simcore.bakugan.policy.mind import Mind
from simcore.bakugan.policy.preview import preview_card
from simcore.bakugan.policy.priority import PASS
from simcore.bakugan.policy.situation import take_stock
from simcore.bakugan.state import Act, Actions, Ask, Private, Public
from simcore.bakugan.tables import Tables
from simcore.bakugan.terms import Who
from simcore.errors import KernelError
from simcore.jit import inlined, kernel

_ABOUT_CARDS = sum(
    1 << each for each in (Ask.PRIORITY, Ask.ENERGIZE, Ask.FLIP, Ask.HAND_LIMIT, Ask.SACRIFICE, Ask.CARD)
)


@kernel
def play_worth(public: Public, private: Private, tables: Tables, mind: Mind, card: int) -> float:
    take_stock(public, tables, mind, private.side)
    return preview_card(public, private, tables, mind, card, 0)


@kernel
def need_of(public: Public, tables: Tables, mind: Mind) -> int:
    take_stock(public, tables, mind, public.status.to_move)
    return mind.workspace.situation.need * (public.ask != Ask.AIM)


@inlined
def declining(actions: Actions) -> int:
    if actions.kinds[PASS] != Act.PASS:
        raise KernelError("the policy chose to decline, which is not among the legal actions")
    return PASS


@inlined
def has_card(public: Public, actions: Actions, tables: Tables, index: int) -> bool:
    if public.ask == Ask.SELECTION:
        return tables.steps[public.frames[public.frame_count - 1].step].who == Who.CARD
    return (_ABOUT_CARDS >> public.ask) & 1 != 0 and actions.kinds[index] in (Act.CHOOSE, Act.ENERGIZE)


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
