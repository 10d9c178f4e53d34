"""Spares numba work that it repeats all through a compile. Every answer stays the same."""

import operator
from functools import lru_cache
from typing import Any

from numba import types
from numba.core.types.functions import BaseFunction

_OPERATORS = frozenset([bool, *(getattr(operator, name) for name in operator.__all__)])
_SCALARS = (types.Number, types.Boolean, types.EnumMember)
_resolve_call = BaseFunction.get_call_type


@lru_cache(maxsize=2**14)
def _resolve_operator(function: Any, context: Any, arguments: tuple[Any, ...]) -> Any:
    """A function's type is replaced when it gains an overload, so no answer goes stale."""
    return _resolve_call(function, context, arguments, {})


def _call_type(function: Any, context: Any, arguments: Any, keywords: Any) -> Any:
    """For each `==` between two numbers, numba would first try every other meaning that `==` has."""
    if not keywords and all(isinstance(each, _SCALARS) for each in arguments) and function.typing_key in _OPERATORS:
        return _resolve_operator(function, context, tuple(arguments))
    return _resolve_call(function, context, arguments, keywords)


def install() -> None:
    # numba spells out the arguments' types before every pass, for listeners that are seldom there.
    types.Record.__repr__ = lru_cache(maxsize=1024)(types.Record.__repr__)
    BaseFunction.get_call_type = _call_type  # type: ignore[assignment, method-assign]
