"""Turns a user's function into a policy that the play loop can call. Nothing of the game is compiled again."""

from typing import Any

from numba import from_dtype, types

from simcore.cards import CardTable
from simcore.game import Kernel
from simcore.jit import specialise
from simcore.user import templates
from simcore.user.compiling import UserCompiler, error_in
from simcore.user.declarations import UserPolicy
from simcore.user.lens_types import Scope
from simcore.user.lenses import Viewpoint

_PARTS = ("Public", "Private", "Actions", "Tables", "Mind")


def compile_policy(policy: UserPolicy, kernel: Kernel, viewpoint: Viewpoint, cards: CardTable) -> Any:
    names, compiler = kernel.names(), UserCompiler()
    scope = Scope({part.lower(): from_dtype(names[part].dtype) for part in _PARTS}, cards)
    result = compiler.compile(policy.function, [scope.type_of(viewpoint.view), scope.type_of(viewpoint.actions)])
    if result != scope.type_of(viewpoint.action):
        falls_through = isinstance(result, types.Optional | types.NoneType)
        fault = (
            "it can end without returning an action, or return a name that may hold None"
            if falls_through
            else "what it returns is not an action"
        )
        raise error_in(policy.function, f"{fault}. Return one of them, such as actions[0] or actions.default")
    own = {
        "decide": compiler.dispatcher(policy.function),
        "open_view": scope.opener(viewpoint.view),
        "open_actions": scope.opener(viewpoint.actions),
    }
    return specialise(templates.choose, kernel.name, names | own, cached=False)
