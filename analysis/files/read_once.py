"""Lets a run of many studies read each input once, so that all see the same one and nothing is compiled twice."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Read = TypeVar("Read")

_already_read: ContextVar[dict[Any, Any] | None] = ContextVar("already_read", default=None)


@contextmanager
def reading_once() -> Iterator[None]:
    outer = _already_read.get()
    token = _already_read.set({} if outer is None else outer)
    try:
        yield
    finally:
        _already_read.reset(token)


def read_once(reader: Callable[Arguments, Read]) -> Callable[Arguments, Read]:
    """Inside `reading_once`, the reader gives for the same arguments what it gave the first time."""

    @wraps(reader)
    def read(*arguments: Arguments.args, **options: Arguments.kwargs) -> Read:
        known, key = _already_read.get(), (reader, *arguments, *options.values())
        if known is None or not all(isinstance(each, Hashable) for each in key):
            return reader(*arguments, **options)
        if key not in known:
            known[key] = reader(*arguments, **options)
        found: Read = known[key]
        return found

    return read
