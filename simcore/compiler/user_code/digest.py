"""Tells one version of a user's code from another, by all that its compiled form could depend on."""

import dis
import hashlib
import inspect
import sys
import types
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from simcore.contract.declarations import UserPolicy

_LIBRARIES = {*sys.stdlib_module_names, "numpy", "numba", "scipy", "analysis", "evenmatch", "simcore"}
_PLAIN = (type(None), bool, int, float, complex, str, bytes, range, slice, np.generic, np.dtype)


class CodeDigest:
    """Of a policy or a game's class, with the functions and the constants that it names, wherever they came from."""

    def __init__(self, root: Any) -> None:
        self.modules: set[str] = set()
        """Those that hold the user's own code."""
        self.functions: list[Any] = []
        self._seen: dict[int, tuple[int, Any]] = {}
        self.digest = hashlib.sha256(repr(self._describe(root, frozenset())).encode()).hexdigest()

    def _describe(self, value: Any, names: frozenset[str]) -> Any:
        """`names` are those that the code in hand could look up in a module."""
        value = value.function if isinstance(value, UserPolicy) else getattr(value, "py_func", value)
        if isinstance(value, _PLAIN):
            return repr(value)
        if isinstance(value, np.ndarray):
            return str(value.dtype), value.shape, hashlib.sha256(value.tobytes()).hexdigest()
        if isinstance(value, Mapping):
            return [self._describe(item, names) for item in value.items()]
        if isinstance(value, list | tuple):
            return getattr(value, "_fields", ()), [self._describe(item, names) for item in value]
        if isinstance(value, set | frozenset):
            return sorted(repr(self._describe(item, names)) for item in value)
        if isinstance(value, types.CodeType):
            return value.co_code, value.co_names, self._describe(value.co_consts, names)
        return self._describe_object(value, names)

    def _describe_object(self, value: Any, names: frozenset[str]) -> Any:
        module = str(value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", "builtins"))
        if module != "__main__" and module.partition(".")[0] in _LIBRARIES:
            return module, getattr(value, "__name__", type(value).__name__)
        self.modules.add(module)
        key = hash((id(value), names)) if inspect.ismodule(value) else id(value)
        if key in self._seen:
            return self._seen[key][0]
        self._seen[key] = len(self._seen), value
        if inspect.isfunction(value):
            self.functions.append(value)
            names = frozenset(name for code in nested_code(value.__code__) for name in code.co_names)
            closure = [cell.cell_contents for cell in value.__closure__ or ()]
            named = {
                name: value.__globals__[name] for name in sorted(value.__globals__.keys() & globals_in(value.__code__))
            }
            return self._describe([value.__code__, value.__defaults__, closure, named], names)
        if inspect.isclass(value):
            own = (vars(each) for each in value.__mro__[:-1])
            return self._describe(
                [{name: item for name, item in each.items() if name[:2] != "__"} for each in own], names
            )
        members = getattr(value, "__dict__", {})
        wanted = names | {"_value_"}
        return self._describe({name: members[name] for name in sorted(wanted & members.keys())}, names)


def globals_in(code: types.CodeType) -> Iterator[str]:
    return (
        each.argval
        for inner in nested_code(code)
        for each in dis.get_instructions(inner)
        if each.opname == "LOAD_GLOBAL"
    )


def nested_code(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from nested_code(constant)
