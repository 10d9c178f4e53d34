"""Keeps compiled kernels, under a key that changes with everything they were built from and with nothing else.

numba's own cache misses edits to the functions that a kernel calls, and the bounds-check setting. It also depends on
where the sources lie, and can be pointed at a folder only for the whole process.
"""

import hashlib
import pickle
import sys
import types
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from simcore.compiler.branches import SHARES_CHECKSUM
from simcore.compiler.cache_files import (
    KEY_LENGTH,
    cache_folder,
    read_entry,
    remove_unused_entries,
    sole_writer,
    write_entry,
)
from simcore.compiler.pipeline import IS_STOCK
from simcore.compiler.sources import fingerprint

USER_CODE = "<user>"
"""Among a kernel's modules, it keeps the kernel out of the cache: nobody can list all that a user's code depends on."""
_announcers: ContextVar[tuple[Callable[[], None], ...]] = ContextVar("announcers", default=())


def load_or_compile(function: Any, signature: Any, options: Mapping[str, Any], modules: Iterable[str]) -> Any:
    """A numba dispatcher for `function`, whose code depends on `modules` and what they import.

    The caller holds numba's lock. So a file's lock is always taken second, and one at a time.
    """
    if USER_CODE in modules:
        return numba.njit(signature, **options)(function)
    if (path := entry_path(function, signature, modules)) is None:
        _announce()
        return numba.njit(signature, **options)(function)
    # Its symbols are named after it, and must differ from those of every other entry.
    keyed = types.FunctionType(function.__code__, function.__globals__)
    keyed.__qualname__ = path.stem.replace("-", "_")
    if (entry := read_entry(path)) is None:
        _announce()
        remove_unused_entries(path.parent)
        with sole_writer(path):
            if (entry := read_entry(path)) is None:
                dispatcher = numba.njit(signature, **options)(keyed)
                (compiled,) = dispatcher.overloads.values()
                # Such a global is an address in this process.
                if not compiled.library.has_dynamic_globals:
                    write_entry(path, serialize.dumps(compiled._reduce()))
                return dispatcher
    return _loaded(entry, numba.njit(**options)(keyed))


def entry_path(function: Any, signature: Any, modules: Iterable[str]) -> Path | None:
    """Where it is kept once it is compiled. None if it cannot be."""
    key, folder = _key(function, signature, modules), cache_folder()
    return folder / f"{function.__qualname__}-{key}.kernel" if key and folder else None


def _loaded(entry: bytes, dispatcher: Any) -> Any:
    context = dispatcher.targetctx
    # numba's own loader first registers all that it could compile, which imports half of scipy. Only its runtime
    # may be needed, and then the code names it.
    if b"NRT_" in entry:
        rtsys.initialize(context)
    compiled = CompileResult._rebuild(context, *pickle.loads(entry))
    context.insert_user_function(compiled.entry_point, compiled.fndesc, [compiled.library])
    dispatcher.add_overload(compiled)
    dispatcher.disable_compile()
    return dispatcher


def _key(function: Any, signature: Any, modules: Iterable[str]) -> str | None:
    sources = fingerprint([*modules, __name__])
    if sources is None:
        return None
    versions = (numba.__version__, llvmlite.__version__, np.__version__, sys.version)
    processor = cpu_target.target_context.codegen().magic_tuple()
    settings = (numba.config.BOUNDSCHECK, repr(numba.config.OPT), IS_STOCK, SHARES_CHECKSUM)
    identity = (function.__module__, function.__qualname__, str(signature), sources, versions, processor, settings)
    return hashlib.sha256(repr(identity).encode()).hexdigest()[:KEY_LENGTH]


@contextmanager
def on_first_compile(announce: Callable[[], None]) -> Iterator[None]:
    """Calls `announce` once, if the block has to wait for a kernel that the cache could have held. Blocks may nest."""
    token = _announcers.set((*_announcers.get(), cache(announce)))
    try:
        yield
    finally:
        _announcers.reset(token)


def _announce() -> None:
    for announce in _announcers.get():
        announce()
