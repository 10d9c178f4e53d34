"""The public names. Each is loaded when it is first used, so that a script waits only for what it needs."""

from functools import cache
from importlib import import_module
from typing import Any

from analysis.studies.registry import STUDIES

_MODULES = {
    **dict.fromkeys(("Game", "policy"), "simcore.contract.declarations"),
    **dict.fromkeys(("InputError", "InputWarning", "KernelError"), "simcore.errors"),
    "live_game": "analysis.api.live",
    **dict.fromkeys(("load", "run"), "analysis.api.batches"),
}
NAMES = sorted([*_MODULES, *STUDIES])


@cache
def public(name: str) -> Any:
    if name in STUDIES:
        from analysis.api.functions import function_for

        return function_for(STUDIES[name])
    if name not in _MODULES:
        raise AttributeError(f"evenmatch has no function or class {name!r}")
    return getattr(import_module(_MODULES[name]), name)
