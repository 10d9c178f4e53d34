"""The kinds of option that a study can take. Each says how its value is read, and how it is offered to a user."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, Flag, auto
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from analysis.files.assignments import as_strings
from simcore.contract.values import Real, Whole
from simcore.errors import InputError

Number: TypeAlias = int | float | str

MOST_MINUTES = 10**5
NOT_GIVEN: Any = None
"""The default of an option whose reader turns None into a value of its own type, such as an empty tuple."""


class Form(Enum):
    """How a value is written on a command line and in a study file."""

    TEXT = auto()
    TEXTS = auto()
    """A flag that may repeat, or a list."""
    ASSIGNMENTS = auto()
    """The same, or a table of keys and values."""
    FRACTION = auto()
    SWITCH = auto()

    @property
    def takes_several(self) -> bool:
        return self in (Form.TEXTS, Form.ASSIGNMENTS)


class OfferedIn(Flag):
    PYTHON = auto()
    COMMAND = auto()
    STUDY_FILE = auto()
    ALL = PYTHON | COMMAND | STUDY_FILE


def as_given(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Option:
    """Describes a field of a study's options: `seed: Annotated[int, whole("...", 0, 99)] = 1`."""

    about: str
    metavar: str = ""
    accepts: str = "str"
    """The Python types that it takes, for `help()`."""
    read: Callable[[Any], Any] = as_given
    """From what a user gave to the field's type. It raises an InputError with the cause."""
    form: Form = Form.TEXT
    usual: str = ""
    """Its default in words, where the value would not say it."""
    offered_in: OfferedIn = OfferedIn.ALL
    is_argument: bool = False
    """It is given by its place, before the other options."""


def listed(given: Any) -> tuple[Any, ...]:
    """One value, several, or None for none."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return tuple(given)
    return () if given is None else (given,)


def comma_separated(given: Any) -> list[str]:
    return [part for each in listed(given) for part in str(each).split(",")]


def read_whole(low: int, high: int, value: Number) -> int:
    return Whole(low, high).number(str(value))


def read_path(value: str | Path) -> Path:
    return Path(value).expanduser()


def whole_option(name: str, value: Number, low: int, high: int) -> int:
    """For a limit that is known only once the game has been read."""
    try:
        return read_whole(low, high, value)
    except InputError as error:
        raise InputError(f"--{name}: {error}") from None


def _read_fraction(below: float, value: float) -> float:
    if isinstance(value, str) or not 0 < value < below:
        raise InputError(f"{value} must be a fraction above 0 and below {below}. Write 5% as 0.05")
    return float(value)


def _read_minutes(value: Number) -> float:
    if not (number := Real(0, MOST_MINUTES).read(str(value))):
        raise InputError("give more than 0")
    return float(number)


def minutes(about: str, usual: float | str) -> Option:
    return Option(about, "N", "int | float | str", _read_minutes, usual=str(usual))


def whole(about: str, low: int, high: int, usual: str = "", metavar: str = "N") -> Option:
    return Option(about, metavar, "int | float | str", partial(read_whole, low, high), usual=usual)


def fraction(about: str, below: float) -> Option:
    return Option(about, "FRACTION", "float", partial(_read_fraction, below), Form.FRACTION)


def switch(about: str, offered_in: OfferedIn = OfferedIn.ALL) -> Option:
    return Option(about, accepts="bool", read=bool, form=Form.SWITCH, offered_in=offered_in)


def text(about: str, metavar: str, usual: str = "") -> Option:
    return Option(about, metavar, read=str, usual=usual)


def texts(about: str, metavar: str, usual: str = "") -> Option:
    return Option(about, metavar, "str | Iterable[str]", as_strings, Form.TEXTS, usual)


def assignments(about: str, metavar: str, read: Callable[[Any], Any] = as_strings) -> Option:
    return Option(about, metavar, "str | Iterable[str] | Mapping[str, object]", read, Form.ASSIGNMENTS)


def path(about: str, metavar: str = "PATH", usual: str = "") -> Option:
    return Option(about, metavar, "str | Path", read_path, usual=usual)


def lists(about: str) -> Option:
    return Option(about, "LIST", "str | Path | Iterable[str | Path]", listed, Form.TEXTS, is_argument=True)


def policies(about: str, usual: str = "") -> Option:
    return Option(about, "NAME", "str | Path | policy, or several", listed, Form.TEXTS, usual)


def plot(kinds: str) -> Option:
    return text(f"Which plot --out draws: {kinds}.", "KIND", "the first")
