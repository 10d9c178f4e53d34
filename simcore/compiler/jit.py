"""The `@kernel` decorator: numba functions with one signature each, compiled only when needed."""

import inspect
import types
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numpy as np

from simcore.compiler.cache import USER_CODE, load_or_compile
from simcore.compiler.lane_codegen import FLOATS, INTS
from simcore.compiler.lanes import Floats, Ints
from simcore.compiler.locking import compiled_property
from simcore.compiler.pipeline import NEVER_INLINED, PIPELINE, SHORT_LOOPS, LinkingCompiler
from simcore.contract.records import Record, bytes_of

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so reference counting would only slow them down.
OPTIONS = {"_nrt": False, "nogil": True, "error_model": "numpy", "pipeline_class": PIPELINE}
NO_WRAPPERS = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
"""For a function that only compiled code calls."""
ALLOCATING = {"_nrt": True, "pipeline_class": LinkingCompiler, **NO_WRAPPERS}
"""The options of a function that serves a user's code with lists, arrays or words."""


class KernelFunction:
    """Other kernels link it in without Python wrappers; a call from Python goes through the compile cache.

    The signature comes from the annotations. Left to itself, numba would compile one more copy
    for each integer width and each literal argument.
    """

    def __init__(self, function: Any, inline: bool = False, modules: frozenset[str] = frozenset()) -> None:
        self.function = function
        self.inline = inline
        self.modules = modules | {function.__module__}
        self.__doc__ = function.__doc__

    @compiled_property
    def signatures(self) -> list[Any]:
        """One, or one for each constraint of the TypeVar that it is annotated with."""
        hints = get_type_hints(self.function)
        names = ["return", *inspect.signature(self.function).parameters]
        variable = next((hint for hint in hints.values() if isinstance(hint, TypeVar)), None)
        signatures = []
        for meaning in variable.__constraints__ if variable else [None]:
            result, *arguments = (numba_type(meaning if hints[name] is variable else hints[name]) for name in names)
            signatures.append(result(*arguments))
        return signatures

    @compiled_property
    def entry_point(self) -> Any:
        """The numba dispatcher that Python calls."""
        return load_or_compile(self.function, self.signatures[0], {**OPTIONS, "forceinline": False}, self.modules)

    @compiled_property
    def unchecked(self) -> Callable[..., Any]:
        """The entry point's machine code as a Python function, which takes its arguments' types on trust."""
        return cast(Callable[..., Any], self.entry_point.get_overload(self.signatures[0]))

    @compiled_property
    def address(self) -> int:
        """Of the entry point's machine code."""
        (compiled,) = self.entry_point.overloads.values()
        return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))

    @compiled_property
    def _linked(self) -> Any:
        # With no optimiser to trim the copies, inlining would only make the compile longer.
        inline = self.inline and numba.config.OPT > 0
        return numba.njit(self.signatures, **OPTIONS, **NO_WRAPPERS, forceinline=inline)(self.function)

    @property
    def _numba_type_(self) -> Any:
        """numba asks for this on meeting the function's name in a kernel that it is compiling."""
        return numba.types.Dispatcher(self._linked)

    def __call__(self, *arguments: Any) -> Any:
        return self.entry_point(*arguments)


def kernel(function: Function) -> Function:
    return cast(Function, KernelFunction(function))


def inlined(function: Function) -> Function:
    """A kernel that is always copied into its callers: for the innermost loops."""
    return cast(Function, KernelFunction(function, inline=True))


def never_inlined(function: Function) -> Function:
    """A kernel that stays a call. Copied into a loop, its rare paths would be prepared for in every pass."""
    vars(function)[NEVER_INLINED] = True
    return kernel(function)


def with_short_loops(function: Function) -> Function:
    """A kernel whose program mostly loops a few times at most, so that vectorising and unrolling would slow it."""
    vars(function)[SHORT_LOOPS] = True
    return kernel(function)


def for_any_types(function: Function) -> Function:
    """An inlined kernel that is compiled anew for the types of each call, where they differ among users' games."""
    return cast(Function, numba.njit(**OPTIONS, **NO_WRAPPERS, forceinline=True, boundscheck=False)(function))


def unchecked_call(function: Any) -> Callable[..., Any]:
    """A kernel's machine code, for a caller that is sure of its arguments: a wrong type corrupts memory.

    numba takes longer to check the type of a large record than to play thousands of games.
    """
    return cast(KernelFunction, function).unchecked


class RecordArgument:
    """Stands for a record in an `unchecked_call`. numpy would describe all its fields again at every call."""

    def __init__(self, record: Any) -> None:
        self.fields = np.asarray(record).reshape(1)
        """An array of one, whose fields are far quicker to read than a record's."""
        self.data = bytes_of(record)


def specialise(
    template: Any, game: str, names: Mapping[str, Any], inline: bool = False, cached: bool = True
) -> KernelFunction:
    """A copy of a plain function in which `names` stand for one game's records and kernels.

    Dispatching on the game inside numba is unsafe: two games cached apart get the same symbols,
    and the second one loaded then plays by the rules of the first. What holds a user's code is not `cached`.
    """
    function = types.FunctionType(template.__code__, {**template.__globals__, **names})
    function.__qualname__ = f"{template.__qualname__}_{game}"
    function.__annotations__ = template.__annotations__
    modules = [value.modules for value in names.values() if isinstance(value, KernelFunction)]
    return KernelFunction(function, inline, frozenset([] if cached else [USER_CODE]).union(*modules))


@cache
def numba_type(hint: Any) -> Any:
    """What numba calls the type that a kernel is annotated with."""
    origin, details = get_origin(hint), get_args(hint)
    if hint in (None, type(None)):
        return numba.void
    if origin is tuple:
        return numba.types.Tuple([numba_type(item) for item in details])
    if origin is list:
        return numba_type(details[0])[::1]
    if origin is Callable:
        arguments, result = details
        return numba.types.FunctionType(numba_type(result)(*map(numba_type, arguments)))
    if hint in (Ints, Floats):
        return INTS if hint is Ints else FLOATS
    if issubclass(hint, tuple):
        named: Any = hint
        return numba.types.BaseTuple.from_types(list(map(numba_type, get_type_hints(named).values())), named)
    if issubclass(hint, Record):
        return numba.from_dtype(hint.dtype)
    if issubclass(hint, int) and hint is not bool:
        return numba.int64
    return {bool: numba.boolean, float: numba.float64, np.uint64: numba.uint64}[hint]
