"""Keeps compiled kernels on disk, under a key that changes with everything they were built from.

numba's own key misses edits to the functions that a kernel calls, and the bounds-check setting.
"""

import gc
import hashlib
import os
import pickle
import shutil
import stat
import sys
import tempfile
import types
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import numba
import numpy as np
import platformdirs
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock

from simcore.compiler.sources import fingerprint

USER_CODE = "<user>"
"""Among a kernel's modules, it keeps the kernel out of the cache: nobody can list all that a user's code depends on."""
_KEY_LENGTH = 20
_announcers: ContextVar[list[Callable[[], None]]] = ContextVar("announcers")


def cache_folder() -> Path | None:
    if chosen := os.environ.get("EVENMATCH_CACHE"):
        return Path(chosen)
    with suppress(OSError, RuntimeError):
        if _make_writable(usual := Path(platformdirs.user_cache_dir("evenmatch"))):
            return usual
    return _private_temporary_folder()


def _private_temporary_folder() -> Path | None:
    """For a user with no home. What is cached is run, so a folder that anyone else could write to will not do."""
    with suppress(OSError, AttributeError):
        folder = Path(tempfile.gettempdir(), f"evenmatch-{os.getuid()}")
        folder.mkdir(mode=0o700, exist_ok=True)
        found = folder.lstat()
        if stat.S_ISDIR(found.st_mode) and found.st_uid == os.getuid() and not found.st_mode & 0o077:
            return folder
    return None


def load_or_compile(function: Any, signature: Any, options: Mapping[str, Any], modules: Iterable[str]) -> Any:
    """A numba dispatcher for `function`, whose code depends on `modules` and what they import."""
    if USER_CODE in modules:
        return numba.njit(signature, **options)(function)
    with event.install_listener("numba:compile", _Listener()), _without_collecting():
        return _through_cache(function, signature, options, modules)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """A compile makes millions of objects that stay alive, and the collector would search them again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _through_cache(function: Any, signature: Any, options: Mapping[str, Any], modules: Iterable[str]) -> Any:
    key, cache = _key(function, signature, modules), cache_folder()
    folder = cache / key if cache and key else None
    if folder is None or not _make_writable(folder):
        return numba.njit(signature, **options)(function)
    keyed = types.FunctionType(function.__code__, function.__globals__)
    keyed.__qualname__ = f"{function.__qualname__}_{key}"
    with _caching_in(folder):
        try:
            return numba.njit(signature, cache=True, **options)(keyed)
        except (pickle.UnpicklingError, EOFError, OSError):
            # A damaged file or a full disk should cost a compile, not the run.
            shutil.rmtree(folder, ignore_errors=True)
    return numba.njit(signature, **options)(keyed)


@contextmanager
def on_first_compile(announce: Callable[[], None]) -> Iterator[None]:
    """Calls `announce` once, if a kernel that the cache could hold is compiled inside the block."""
    token = _announcers.set([announce])
    try:
        yield
    finally:
        _announcers.reset(token)


class _Listener(event.Listener):  # type: ignore[misc]
    def on_start(self, _: object) -> None:
        waiting = _announcers.get([])
        while waiting:
            waiting.pop()()

    def on_end(self, _: object) -> None:
        pass


def _key(function: Any, signature: Any, modules: Iterable[str]) -> str | None:
    sources = fingerprint([*modules, __name__])
    if sources is None:
        return None
    versions = (numba.__version__, np.__version__, sys.version)
    settings = (numba.config.BOUNDSCHECK, repr(numba.config.OPT))
    identity = (function.__module__, function.__qualname__, str(signature), sources, versions, settings)
    return hashlib.sha256(repr(identity).encode()).hexdigest()[:_KEY_LENGTH]


def _make_writable(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        return True
    return False


@contextmanager
def _caching_in(folder: Path) -> Iterator[None]:
    """Points numba at `folder` for a moment only, so that the caller's own numba code is left alone."""
    with global_compiler_lock:
        previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            yield
        finally:
            numba.config.CACHE_DIR = previous
