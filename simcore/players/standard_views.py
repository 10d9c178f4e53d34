"""The fields that a user's policy sees in every game. Each game adds its own."""

from typing import Any

from simcore.compiler.addresses import by_address
from simcore.compiler.jit import inlined
from simcore.contract.views import Field, PolicyViews, View, sequence
from simcore.runtime.streams import Stream, below

_CHANCE_STEPS = 2**30


@inlined
def chance(dice: Stream) -> float:
    return below(dice, _CHANCE_STEPS) / _CHANCE_STEPS


def standard_views(default: Any = None) -> PolicyViews:
    """`default` is the kernel of the game's default policy."""
    view, action = View("view"), View("action")
    actions = sequence("actions", lambda actions: actions.count, lambda position: position, action)
    actions.beyond = "the policy chose an action that is not among the legal ones"
    view.add("side", "0 for the first side, 1 for the second", lambda public: public.status.to_move)
    view.add("turn", "The turns begun", lambda public: public.status.turn)
    view.fields["memory"] = Field(
        "16 numbers of your own, zeroed before each game",
        lambda policy_state: policy_state.memory[:],
        makes_arrays=True,
    )
    view.add(
        "random", "A new number from 0 up to 1, each time it is read", lambda policy_state: chance(policy_state.dice)
    )
    actions.add(
        "random", "One picked at random", lambda actions, policy_state: below(policy_state.dice, actions.count), action
    )
    action.add("index", "Its place in `actions`", lambda it: it)
    if default is not None:
        choose = by_address(default)
        actions.add(
            "default",
            "The one that `default` would take",
            lambda public, private, actions, tables, policy_state: choose(
                public, private, actions, tables, policy_state
            ),
            action,
        )
    return PolicyViews(view, actions, action)
