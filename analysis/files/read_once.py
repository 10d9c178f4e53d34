"""Lets a run of many studies read each input once, so that all see the same one and nothing is compiled twice."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import simcore
from simcore.compiler.user_code.digest import CodeDigest

Arguments = ParamSpec("Arguments")
Read = TypeVar("Read")


@dataclass(frozen=True)
class Input:
    """A user's file, as it was read."""

    path: Path
    content: bytes
    code: str = ""
    """For Python: a digest of what was taken from it, with all that that took from elsewhere."""


_SHIPPED = Path(simcore.__file__).parent
_already_read: ContextVar[dict[Any, Any] | None] = ContextVar("already_read", default=None)
_inputs: ContextVar[dict[Input, None] | None] = ContextVar("inputs", default=None)


@contextmanager
def reading_once() -> Iterator[None]:
    outer = _already_read.get()
    token = _already_read.set({} if outer is None else outer)
    try:
        yield
    finally:
        _already_read.reset(token)


@contextmanager
def noting_inputs() -> Iterator[dict[Input, None]]:
    """The files that the block reads, in order, even where it is spared reading them again."""
    outer, inputs = _inputs.get(), dict[Input, None]()
    token = _inputs.set(inputs)
    try:
        yield inputs
    finally:
        _inputs.reset(token)
        if outer is not None:
            outer.update(inputs)


def note_input(path: Path, content: bytes, code: Any = None) -> None:
    if (inputs := _inputs.get()) is not None and not path.is_relative_to(_SHIPPED):
        inputs[Input(path, content, "" if code is None else CodeDigest(code).digest)] = None


def read_once(reader: Callable[Arguments, Read]) -> Callable[Arguments, Read]:
    """Inside `reading_once`, the reader gives for the same arguments what it gave the first time."""

    @wraps(reader)
    def read(*arguments: Arguments.args, **options: Arguments.kwargs) -> Read:
        known, key = _already_read.get(), (reader, *arguments, *options.values())
        if known is None or not all(isinstance(each, Hashable) for each in key):
            return reader(*arguments, **options)
        with noting_inputs() as inputs:
            if key not in known:
                known[key] = reader(*arguments, **options), inputs
            inputs.update(known[key][1])
        found: Read = known[key][0]
        return found

    return read
