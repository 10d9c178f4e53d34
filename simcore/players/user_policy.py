"""Turns a user's function into a policy that the play loop can call. Nothing of the game is compiled again."""

from typing import Any

from simcore.compiler.jit import specialise
from simcore.compiler.user_code.compiling import UserCompiler, may_be_none
from simcore.compiler.user_code.view_types import Scope
from simcore.contract.cards import CardTable
from simcore.contract.declarations import UserPolicy
from simcore.contract.kernel import Kernel
from simcore.contract.views import PolicyViews
from simcore.players import templates

_PARTS = {
    "public": "Public",
    "private": "Private",
    "actions": "Actions",
    "tables": "Tables",
    "policy_state": "PolicyState",
}


def compile_policy(policy: UserPolicy, kernel: Kernel, policy_views: PolicyViews, cards: CardTable) -> Any:
    names, compiler = kernel.names(), UserCompiler()
    scope = Scope({part: names[record] for part, record in _PARTS.items()}, cards)
    result = compiler.compile(policy.function, [scope.type_of(policy_views.view), scope.type_of(policy_views.actions)])
    if result is not None and result != scope.type_of(policy_views.action):
        fault = (
            "it can end without returning an action, or return a name that may hold None"
            if may_be_none(result)
            else "what it returns is not an action"
        )
        compiler.note(policy.function, f"{fault}. Return one of them, such as actions[0] or actions.default")
    compiler.raise_any()
    own = {
        "decide": compiler.dispatcher(policy.function),
        "open_view": scope.opener(policy_views.view),
        "open_actions": scope.opener(policy_views.actions),
    }
    return specialise(templates.choose, kernel.name, names | own, cached=False)
