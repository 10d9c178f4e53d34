"""What goes wrong, in words meant for the user."""

import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from itertools import islice
from typing import Any, Self

MOST_PROBLEMS = 1000
_MOST_CANDIDATES = 5000
"""For a suggestion. With these two limits, a huge file of faults is refused quickly."""


class InputError(ValueError):
    """Bad input. Each of `problems` names a place and a cause."""

    result: Any = None
    """The study's answer, if it was found and only `out` could not be written."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)

    def with_result(self, result: Any) -> Self:
        self.result = result
        self.add_note("The study's answer is not lost: it is this error's `result`.")
        return self


class OutageError(InputError):
    """The disk or the cluster failed. It is no fault of one study, so a batch stops at it."""


class InputWarning(UserWarning):
    """Input that was read, but perhaps not as its writer meant."""


def _as_a_python_warning(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=3)


_warning_handler: ContextVar[Callable[[str], None]] = ContextVar("warning_handler", default=_as_a_python_warning)


def warn(message: str) -> None:
    """Reports input that looks unintended to whoever asked for the work on this thread."""
    _warning_handler.get()(message)


def warning_handler() -> Callable[[str], None]:
    return _warning_handler.get()


@contextmanager
def warnings_to(handler: Callable[[str], None]) -> Iterator[None]:
    """Unlike Python's warning filters, this holds for one thread alone."""
    token = _warning_handler.set(handler)
    try:
        yield
    finally:
        _warning_handler.reset(token)


def ignore_warning(_message: str) -> None:
    """The handler for input that is read again, after its warnings were given."""


class KernelError(RuntimeError):
    """A game could not go on. Kernels raise it with a constant; the runner adds the game number."""


class Problems(list[str]):
    """Gathers problems, so that a user can mend them all in one go."""

    @contextmanager
    def at(self, place: str = "") -> Iterator[None]:
        """Notes an InputError raised in the block, and goes on after it."""
        try:
            yield
        except InputError as error:
            self.extend(f"{place}: {problem}" if place else problem for problem in error.problems)
        if len(self) > MOST_PROBLEMS:
            raise InputError(*self[:MOST_PROBLEMS], f"there are more problems than these {MOST_PROBLEMS:,}")

    def raise_any(self) -> None:
        if self:
            raise InputError(*dict.fromkeys(self))


_is_only_trying: ContextVar[bool] = ContextVar("is_only_trying", default=False)
"""Nobody will read an error, so it needs no suggestion, which is slow to find."""


def succeeds(read: Callable[..., object], *arguments: object) -> bool:
    token = _is_only_trying.set(True)
    try:
        read(*arguments)
    except InputError:
        return False
    finally:
        _is_only_trying.reset(token)
    return True


_THE_SAME, _MOSTLY_THE_SAME, _HALF_THE_SAME = 100, 80, 45
"""On rapidfuzz's scale."""
_LOOKALIKES = str.maketrans("‘’ʼ`´‐‑–—−ё", "'''''-----е")


@lru_cache(maxsize=2**14)
def fold(name: str) -> str:
    """A name without the differences that people do not mean: case, spacing, and kinds of dash or quote."""
    return " ".join(unicodedata.normalize("NFKC", name.casefold().translate(_LOOKALIKES)).split())


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name of which `name` is a near miss: a slip of the keys, or only some of its words."""
    from rapidfuzz import fuzz, process
    from rapidfuzz.distance import OSA

    def likeness(typed: str, candidate: str, **_: object) -> float:
        letters, words = fuzz.ratio(typed, candidate), fuzz.token_set_ratio(typed, candidate)
        if words == _THE_SAME and letters >= _HALF_THE_SAME:
            return _THE_SAME + letters
        if (slips := OSA.distance(typed, candidate)) <= min(1 + len(typed) // 5, len(typed) // 2):
            return _THE_SAME + _THE_SAME / (1 + slips)
        return letters if letters >= _MOSTLY_THE_SAME else 0

    match = process.extractOne(name[:200], list(islice(known, _MOST_CANDIDATES)), scorer=likeness, processor=fold)
    return match[0] if match and match[1] else None


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A question to put after a full stop. It is empty unless `name` is a near miss."""
    suggestion = None if _is_only_trying.get() else nearest(name, known)
    return f" Did you mean {quoted(suggestion)}?" if suggestion else ""


def unknown(kind: str, name: str, known: Iterable[str], listed: bool = True) -> InputError:
    """The error for a name that is not among `known`, which it lists if they are few."""
    names = list(dict.fromkeys(islice(known, _MOST_CANDIDATES)))
    message = f"unknown {kind} {quoted(name)}.{did_you_mean(name, names)}"
    if listed and 1 < len(names) <= 14:
        message += f" The choices are {', '.join(names)}."
    return InputError(message)


def quoted(text: str) -> str:
    return f"'{text}'" if len(text) <= 120 else f"'{text[:117]}...'"
