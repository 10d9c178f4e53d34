"""Compiles a user's function, with the plain functions that it calls, and finds all that is wrong with them."""

import ast
import dis
import inspect
import re
import traceback
import types
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numba
from numba.core.errors import NumbaError, NumbaWarning, UnsupportedBytecodeError

from simcore.compiler.jit import NO_WRAPPERS, numba_type
from simcore.compiler.user_code import syntax, view_members, view_operators  # noqa: F401
from simcore.compiler.user_code.causes import cause_in, places_in
from simcore.compiler.user_code.digest import globals_in, nested_code
from simcore.compiler.user_code.error_lines import LineNotingCompiler, error_at_line
from simcore.compiler.user_code.leaving_out import Damage
from simcore.compiler.user_code.pitfalls import pitfalls
from simcore.compiler.user_code.rewriting import rewritten
from simcore.compiler.user_code.source import code_of, source_of, tree_of
from simcore.contract.declarations import UserPolicy
from simcore.errors import InputError
from simcore.host_warnings import ignoring

# Users' code keeps Python's own checks: an index out of range or a division by zero is an error, not a wrong number.
_OPTIONS = {"_nrt": True, "nogil": True, "boundscheck": True, "error_model": "python", "forceinline": False}
_LIBRARIES = ("numpy", "numba", "math", "random", "operator", "builtins")
_OWN_RANDOMNESS = (
    "Python's or numpy's random numbers would give other games for the same seed. "
    "Use view.random in a policy, and self.roll or self.shuffle in a game"
)
_MOST_LEFT_OUT = 60


def _dispatcher_for(function: Any) -> Any:
    return numba.njit(**_OPTIONS, **NO_WRAPPERS, pipeline_class=LineNotingCompiler)(function)


class _Copy:
    """Of one of the user's functions, as numba gets it."""

    def __init__(self, original: Any) -> None:
        self.original, self.file, self.tree = original, source_of(original).file, tree_of(original)
        cells = [cell.cell_contents for cell in original.__closure__ or ()]
        self.enclosed = dict(zip(original.__code__.co_freevars, cells, strict=True))
        self.names = original.__globals__ | self.enclosed
        code = code_of(self.tree, self.file) if self.tree else original.__code__
        self.cells = {name: types.CellType() for name in code.co_freevars}
        self.function = types.FunctionType(code, self.names, None, original.__defaults__, (*self.cells.values(),))
        self.dispatchers = [_dispatcher_for(self.function)]
        """Its own, and then those of the helpers that it was rewritten with."""
        self.rewrite()

    def rewrite(self) -> None:
        if self.tree:
            own, *helpers = rewritten(self.tree, self.names)
            self.function.__code__ = code_of(own, self.file)
            for helper in helpers:
                defaults = tuple(map(ast.literal_eval, helper.args.defaults)) or None
                plain = types.FunctionType(code_of(helper, self.file), self.names, None, defaults)
                self.names[helper.name] = _dispatcher_for(plain)
                self.dispatchers.append(self.names[helper.name])

    def holds(self, file: str, line: int) -> bool:
        tree: Any = self.tree
        return bool(tree) and file == self.file and tree.lineno <= line <= tree.end_lineno


class UserCompiler:
    def __init__(self) -> None:
        self._copies: dict[Any, _Copy] = {}
        self._faults: dict[tuple[str, int], str] = {}
        self._damage = Damage()

    @property
    def problems(self) -> list[str]:
        return [message for _, message in sorted(self._faults.items())]

    def note(self, function: Any, cause: str) -> None:
        """A fault of a function as a whole. It is passed over if it may follow from another."""
        code = function.__code__
        if function.__name__ not in self._damage.functions:
            self._faults[code.co_filename, code.co_firstlineno] = str(error_in(function, cause))

    def raise_any(self) -> None:
        if self._faults:
            raise InputError(*self.problems)

    def dispatcher(self, function: Any) -> Any:
        """A copy that numba will compile, with the values that its names have now."""
        if function not in self._copies:
            copy = self._copies[function] = _Copy(function)
            for name in sorted(copy.names.keys() & {*globals_in(function.__code__), *copy.enclosed}):
                copy.names[name] = self._compilable(name, copy.names[name], function)
            for name, cell in copy.cells.items():
                cell.cell_contents = copy.names[name]
        return self._copies[function].dispatchers[0]

    def compile(self, function: Any, arguments: Sequence[Any]) -> Any:
        """Returns the type of its result, or None if that cannot be told. `arguments` are views' types, or `int`."""
        dispatcher = self.dispatcher(function)
        signature = tuple(numba_type(each) if each is int else each for each in arguments)
        while report := _failure_of(dispatcher, signature):
            if not self._went_past(function, report):
                return None
        for copy in self._copies.values():
            compiled = (each for dispatcher in copy.dispatchers for each in dispatcher.overloads.values())
            for line, cause in (found for each in compiled for found in pitfalls(each)):
                self._note_at(copy.file, line, cause)
        return dispatcher.overloads[signature].signature.return_type

    def _note_at(self, file: str, line: int, cause: str) -> None:
        self._faults.setdefault((file, line), str(error_at_line(file, line, cause)))

    def _went_past(self, function: Any, report: str) -> bool:
        """Notes the fault, and leaves its statement out if it can."""
        cause, damage = cause_in(report), self._damage
        if (place := self._place_of(function, report, cause)) is None:
            self.note(function, cause)
            return False
        copy = next((each for each in self._copies.values() if each.holds(*place)), None)
        if not (copy and copy.tree and damage.touches(copy.tree, place[1])):
            self._note_at(*place, cause)
        if not (copy and copy.tree and damage.statements < _MOST_LEFT_OUT and damage.leave_out(copy.tree, place[1])):
            return False
        copy.rewrite()
        for dispatcher in (each for copy in self._copies.values() for each in copy.dispatchers):
            dispatcher._compiler._failed_cache.clear()
        return True

    def _place_of(self, function: Any, report: str, cause: str) -> tuple[str, int] | None:
        # numba reports a name that is not defined at the call of its function.
        for name in re.findall(r"name '(\w+)' is not defined", cause):
            for copy in self._copies.values():
                if copy.tree and name not in syntax.bindings(copy.tree) and (uses := syntax.uses(copy.tree, name)):
                    return copy.file, min(use.lineno for use in uses)
        files = {Path(copy.file).name: copy.file for copy in self._copies.values()}
        for file, line in places_in(report):
            if Path(file).name in files:
                return files[Path(file).name], line
        names = re.findall(r"'(\w+)'", cause)
        for each in (function, *self._copies):
            for instruction in dis.get_instructions(self._copies[each].function):
                if instruction.argval in names and instruction.positions and instruction.positions.lineno:
                    return each.__code__.co_filename, instruction.positions.lineno
        return None

    def _compilable(self, name: str, value: Any, user: Any) -> Any:
        origin = getattr(value, "__name__", "") if inspect.ismodule(value) else _module_of(value)
        is_random = origin == "random" or origin.startswith("numpy.random")
        if is_random or origin == "numpy":
            for line in _lines_using(user, name, "" if is_random else "random"):
                self._note_at(user.__code__.co_filename, line, _OWN_RANDOMNESS)
        value = value.function if isinstance(value, UserPolicy) else getattr(value, "py_func", value)
        if inspect.isfunction(value) and origin.split(".")[0] not in _LIBRARIES:
            return self.dispatcher(value)
        return _frozen(value)


def _failure_of(dispatcher: Any, signature: Any) -> str:
    try:
        with ignoring(category=NumbaWarning):
            dispatcher.compile(signature)
    except KeyError as error:
        # This is how numba reports setting a field that a record does not have.
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        fields = getattr(frame.f_locals.get("self"), "fields", ())
        return f"Field {error} was not found in record with fields {tuple(fields)}"
    except (NumbaError, UnsupportedBytecodeError, NotImplementedError, TypeError) as error:
        return str(error) or type(error).__name__
    return ""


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


def _lines_using(function: Any, name: str, member: str) -> list[int]:
    """That name, or that member of it."""
    loads = [each for code in nested_code(function.__code__) for each in dis.get_instructions(code)]
    pairs = pairwise([each for each in loads if each.opname.startswith("LOAD_")] + loads[-1:])
    found = (first for first, second in pairs if first.argval == name and (not member or second.argval == member))
    return [each.positions.lineno for each in found if each.positions and each.positions.lineno]


def _frozen(value: Any) -> Any:
    """numba reads a tuple among the globals, but not a list."""
    return tuple(map(_frozen, value)) if type(value) is list else value


def error_in(function: Any, cause: str) -> InputError:
    code = function.__code__
    return InputError(f"{code.co_filename}, line {code.co_firstlineno}: {function.__name__}: {cause}")
