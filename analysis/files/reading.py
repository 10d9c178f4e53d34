"""How the present study reads files: from which folder, each only once, and with a note of what it read.

All of it holds for one thread alone, so studies that run at once do not meet.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import simcore
from simcore.errors import InputError

Arguments = ParamSpec("Arguments")
Read = TypeVar("Read")


@dataclass(frozen=True)
class Input:
    """A user's file, as it was read."""

    path: Path
    """As the user gave it."""
    content: bytes
    code: Hashable = None
    """For a Python file: the policy or the game that was taken from it."""


@dataclass(frozen=True)
class BaseFolder:
    """Where relative paths start. It remembers what was read, so that an edit during a run changes nothing."""

    path: Path = Path()
    already_read: dict[Any, Any] = field(default_factory=dict)
    is_confined: bool = False
    """The paths come from a browser. None may lead out of the folder, and no Python file may be run."""


_SHIPPED = Path(simcore.__file__).parent
_folder: ContextVar[BaseFolder | None] = ContextVar("base_folder", default=None)
_inputs: ContextVar[dict[Input, None] | None] = ContextVar("inputs", default=None)


@contextmanager
def reading_from(folder: BaseFolder) -> Iterator[None]:
    token = _folder.set(folder)
    try:
        yield
    finally:
        _folder.reset(token)


def located(path: Path) -> Path:
    """The path to open. Messages keep the one that the user gave."""
    folder = _folder.get()
    if folder and folder.is_confined and not _is_within(folder.path, path):
        raise InputError(f"{path}: is not in the app's folder")
    return folder.path / path if folder else path


def is_confined() -> bool:
    return bool((folder := _folder.get()) and folder.is_confined)


def _is_within(folder: Path, path: Path) -> bool:
    """Or among a shipped game's data. Links are followed."""
    try:
        real = (folder / path).resolve()
    except (OSError, ValueError):
        return False
    return real.is_relative_to(folder.resolve()) or any(
        each.match("games/*/data") and each.is_relative_to(_SHIPPED.resolve()) for each in real.parents
    )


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


def note_input(path: Path, content: bytes, code: Hashable = None) -> None:
    if (inputs := _inputs.get()) is not None and not path.is_relative_to(_SHIPPED):
        inputs[Input(path, content, code)] = None


def read_once(reader: Callable[Arguments, Read]) -> Callable[Arguments, Read]:
    """Inside `reading_from`, the reader gives for the same arguments what it gave the first time."""

    @wraps(reader)
    def read(*arguments: Arguments.args, **options: Arguments.kwargs) -> Read:
        folder, key = _folder.get(), (reader, *arguments, *options.values())
        if folder is None or not all(isinstance(each, Hashable) for each in key):
            return reader(*arguments, **options)
        known = folder.already_read
        with noting_inputs() as inputs:
            if key not in known:
                known[key] = reader(*arguments, **options), inputs
            inputs.update(known[key][1])
        found: Read = known[key][0]
        return found

    return read
