"""Builds things once, whichever threads ask for them.

All that may compile is built under numba's own lock, and under no other. A compile asks for the kernels that it calls
while it holds that lock, so a second one, such as `functools.cached_property` has on Python 3.11, would deadlock.
"""

import threading
from collections.abc import Callable, MutableMapping
from functools import lru_cache
from typing import Any, Generic, TypeVar

from numba.core.compiler_lock import global_compiler_lock

Key = TypeVar("Key")
Value = TypeVar("Value")

_GAMES_KEPT = 8


def compile_once(table: MutableMapping[Key, Value], key: Key, build: Callable[[], Value]) -> Value:
    """`table[key]`, built if it is missing. What is there already is had without waiting for anyone's compile."""
    if key not in table:
        with global_compiler_lock:
            if key not in table:
                table[key] = build()
    return table[key]


class compiled_property(Generic[Value]):
    """A `cached_property` whose function may compile."""

    def __init__(self, build: Callable[[Any], Value]) -> None:
        self._build = build

    def __get__(self, instance: Any, _owner: Any = None) -> Value:
        built: dict[str, Value] = vars(instance)
        return compile_once(built, self._build.__name__, lambda: self._build(instance))


def one_per_game(build: Callable[[Key], Value]) -> Callable[[Key], Value]:
    """An `lru_cache` that gives the same object to threads that ask at once. `build` must compile nothing."""
    cached, lock = lru_cache(maxsize=_GAMES_KEPT)(build), threading.Lock()

    def look_up(kernel: Key) -> Value:
        with lock:
            return cached(kernel)

    return look_up
