"""Compiles a user's function, with the plain functions that it calls, and says in a few lines why if it cannot."""

import dis
import inspect
import linecache
import re
import types
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numba
from numba.core.errors import NumbaError, NumbaWarning, UnsupportedBytecodeError

from simcore.compiler.jit import NO_WRAPPERS, numba_type
from simcore.compiler.user_code.digest import globals_in
from simcore.compiler.user_code.pitfalls import pitfalls
from simcore.compiler.user_code.view_types import CAUSE_MARK
from simcore.contract.declarations import UserPolicy
from simcore.errors import InputError
from simcore.host_warnings import ignoring

# Users' code keeps Python's own checks: an index out of range or a division by zero is an error, not a wrong number.
_OPTIONS = {"_nrt": True, "nogil": True, "boundscheck": True, "error_model": "python", "forceinline": False}
_LIBRARIES = ("numpy", "numba", "math", "random", "operator", "builtins")
_OWN_RANDOMNESS = "would give other games for the same seed. Use view.random in a policy, and self.roll in a game"
_PLAINER_WORDS = (
    (r"\x1b\[[0-9;]*m|#[0-9]+|reflected |<iv=[^>]*>", ""),
    (r"Record\((?:[^()]|\([^()]*\))*\)", "a record"),
    (r"Literal\[(\w+)\]\([^)]*\)", r"\1"),
    (r"Function\(<(?:built-in )?(?:function|class|ufunc) '?([\w.]+)[^>]*>\)", r"\1"),
    (r"unicode_type", "str"),
    (r"\b(int|float)(?:32|64)\b", r"\1"),
)
_PLACES = (r'File "(.+?)", line (\d+)', r"(?:at|from) (\S+) \((\d+)")
_CAUSES = (
    (rf"{CAUSE_MARK}(.+)", "{0}"),
    (r"NameError: (name '\w+' is not defined)", "{0}"),
    (r"Untyped global name '(\w+)'", "'{0}' is not a number, a tuple, an array or a plain function"),
    (r"Field '(\w+)' was not found", "there is no field '{0}'"),
    (r"Cannot resolve setattr: \((.+?)\)\.(\w+)", "'{1}' of {0} cannot be set like this"),
    (r"Unknown attribute '(\w+)' of type (.+)", "there is no '{0}' in {1}"),
    (r"Cannot unify (.+?) and (.+?) for '(\w+)", "'{2}' is {0} in one place and {1} in another"),
    (r"Can't unify return type from the following types: (.+)", "it returns different kinds of thing: {0}"),
    (r"Invalid use of (\S+) with parameters", "{0} is not a function. Leave out the brackets"),
    (r"unsupported opcode \(IMPORT_\w+\)", "put the import at the top of the file"),
    (r"Type of variable '\$", "numba cannot follow this function. If it uses :=, write that as a line of its own"),
    (r"yield in a closure|key=type\(CPUDispatcher", "compiled code takes no generators and no key=. Write a for loop"),
    (r"= load \{|Cannot cast list", "a list field is filled in place: write field[:] = values, or set its items"),
    (r">>> (.+)", "compiled code cannot do {0}"),
)


class UserCompiler:
    def __init__(self) -> None:
        self._dispatchers: dict[Any, Any] = {}

    def dispatcher(self, function: Any) -> Any:
        """A copy that numba will compile, with the values that its names have now."""
        if function not in self._dispatchers:
            names, cells = dict(function.__globals__), tuple(types.CellType() for _ in function.__closure__ or ())
            copy = types.FunctionType(function.__code__, names, None, function.__defaults__, cells)
            self._dispatchers[function] = numba.njit(**_OPTIONS, **NO_WRAPPERS)(copy)
            for name in sorted(names.keys() & globals_in(function.__code__)):
                names[name] = self._compilable(names[name], function)
            for cell, original in zip(cells, function.__closure__ or (), strict=True):
                cell.cell_contents = self._compilable(original.cell_contents, function)
        return self._dispatchers[function]

    def compile(self, function: Any, arguments: Sequence[Any]) -> Any:
        """Returns the type of its result. `arguments` has the type of each: a view's, or else `int`."""
        dispatcher = self.dispatcher(function)
        signature = tuple(numba_type(each) if each is int else each for each in arguments)
        try:
            with ignoring(category=NumbaWarning):
                dispatcher.compile(signature)
        except KeyError as error:
            # This is how numba reports setting a field that a record does not have.
            raise self._explained(function, f"Field {error} was not found") from None
        except (NumbaError, UnsupportedBytecodeError, NotImplementedError, TypeError) as error:
            raise self._explained(function, str(error)) from None
        for original, each in self._dispatchers.items():
            for line, cause in (found for compiled in each.overloads.values() for found in pitfalls(compiled)):
                raise error_at_line(original.__code__.co_filename, line, cause)
        return dispatcher.overloads[signature].signature.return_type

    def _compilable(self, value: Any, user: Any) -> Any:
        origin = getattr(value, "__name__", "") if inspect.ismodule(value) else _module_of(value)
        if origin == "random" or origin.startswith("numpy.random") or (origin == "numpy" and _draws(user)):
            raise error_in(user, f"Python's or numpy's random numbers {_OWN_RANDOMNESS}")
        value = value.function if isinstance(value, UserPolicy) else getattr(value, "py_func", value)
        if inspect.isfunction(value) and origin.split(".")[0] not in _LIBRARIES:
            return self.dispatcher(value)
        return _frozen(value)

    def _explained(self, function: Any, report: str) -> InputError:
        for pattern, words in _PLAINER_WORDS:
            report = re.sub(pattern, words, report)
        lines = [line.strip() for line in report.splitlines() if line.strip() and not line.startswith("Failed in")]
        cause = next(
            (words.format(*found.groups()) for pattern, words in _CAUSES if (found := re.search(pattern, report))),
            f"compiled code cannot do this: {lines[0] if lines else 'no cause was given'}",
        )
        files = {Path(each.__code__.co_filename).name: each.__code__.co_filename for each in self._dispatchers}
        # A fault in a helper is reported before the calls that led to it.
        for file, line in (place for pattern in _PLACES for place in re.findall(pattern, report)):
            if Path(file).name in files:
                return error_at_line(files[Path(file).name], int(line), cause[:300])
        names = re.findall(r"'(\w+)'", cause)
        for each in (function, *self._dispatchers):
            for instruction in dis.get_instructions(each):
                if instruction.argval in names and instruction.positions and instruction.positions.lineno:
                    return error_at_line(each.__code__.co_filename, instruction.positions.lineno, cause[:300])
        return error_in(function, cause[:300])


def is_number(result: Any) -> bool:
    """Of a type that `UserCompiler.compile` returned, like the next two."""
    return isinstance(result, numba.types.Number)


def is_none(result: Any) -> bool:
    return isinstance(result, numba.types.NoneType)


def may_be_none(result: Any) -> bool:
    return is_none(result) or isinstance(result, numba.types.Optional)


def _module_of(value: Any) -> str:
    owner = getattr(value, "__self__", None)
    return str(getattr(value if owner is None else type(owner), "__module__", None) or "")


def _draws(function: Any) -> bool:
    names = [each.argval for each in dis.get_instructions(function) if each.opname.startswith("LOAD_")]
    pairs = pairwise(names)
    return any(name == "random" and inspect.ismodule(function.__globals__.get(str(module))) for module, name in pairs)


def _frozen(value: Any) -> Any:
    """numba reads a tuple among the globals, but not a list."""
    return tuple(map(_frozen, value)) if type(value) is list else value


def error_at_line(file: str, line: int, cause: str) -> InputError:
    source = linecache.getline(file, line).strip()
    return InputError(f"{file}, line {line}: {cause}" + (f"  [{source[:120]}]" if source else ""))


def error_in(function: Any, cause: str) -> InputError:
    code = function.__code__
    return InputError(f"{code.co_filename}, line {code.co_firstlineno}: {function.__name__}: {cause}")
