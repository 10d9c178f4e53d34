"""The typed options of a study, and those that studies share.

A study's command, its keys in a study file and its Python function are all made from its class of options.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, field_validator, model_validator

from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import NOT_GIVEN, Form, OfferedIn, Option
from simcore.contract.declarations import UserPolicy
from simcore.contract.values import Real
from simcore.errors import InputError
from simcore.registry import GAMES, GameSource

MOST_GAMES = 10**15
TOLERANCE = 0.05
BY_SPEED = "by the game's speed"
_LARGEST_SEED = 2**63 - 1
_MOST_THREADS = 1024


def flag_of(name: str) -> str:
    """An option that would be a word of Python's own, such as `from`, ends in an underscore there."""
    return f"--{name.rstrip('_').replace('_', '-')}"


def games_option(about: str, usual: str = "") -> Option:
    return kinds.whole(about, 1, MOST_GAMES, usual)


ListSources = tuple[str | Path, ...]
PolicySources = tuple[str | Path | UserPolicy, ...]
GamesARow = Annotated[int | None, games_option("The games for each row.", BY_SPEED)]
Tolerance = Annotated[float, kinds.fraction("How far from 0.5 a fair win rate may lie.", 0.5)]


class BaseOptions(BaseModel):
    """The docstring of a study's own class is the help of its Python function."""

    model_config = ConfigDict(frozen=True, extra="forbid", validate_default=True, arbitrary_types_allowed=True)

    @classmethod
    def read(cls, **given: Any) -> Self:
        """Raises an InputError with every fault that can be seen without opening a file."""
        try:
            return cls(**given)
        except ValidationError as error:
            raise InputError(*map(_problem, error.errors())) from None

    @classmethod
    @cache
    def offered(cls, place: OfferedIn = OfferedIn.ALL) -> Mapping[str, Option]:
        """The arguments, then the study's own options, and then the shared ones."""
        names = dict.fromkeys(name for each in cls.__mro__ for name in vars(each).get("__annotations__", ()))
        options = {name: _option_of(cls, name) for name in names if name in cls.model_fields}
        arguments = [name for name in cls.model_fields if options[name].is_argument]
        return {name: options[name] for name in (*arguments, *options) if options[name].offered_in & place}

    @field_validator("*", mode="plain")
    @classmethod
    def _read_value(cls, value: Any, info: ValidationInfo) -> Any:
        assert info.field_name
        option, default = _option_of(cls, info.field_name), cls.model_fields[info.field_name].default
        return None if value is None and default is None and not option.form.takes_several else option.read(value)


def _option_of(options: type[BaseOptions], name: str) -> Option:
    return next(each for each in options.model_fields[name].metadata if isinstance(each, Option))


def _problem(error: Any) -> str:
    cause = str(error.get("ctx", {}).get("error", error["msg"]))
    return f"{flag_of(error['loc'][0])}: {cause}" if error["loc"] else cause


class ProgressOptions(BaseOptions):
    progress: Annotated[bool, kinds.switch("Show progress on standard error.", OfferedIn.PYTHON)] = True


class ExecutorOptions(ProgressOptions):
    """They never change what is played."""

    threads: Annotated[
        int | None, kinds.whole("Changes the speed, never the result.", 1, _MOST_THREADS, "all cores")
    ] = None
    scheduler: Annotated[
        Any,
        Option(
            "Play on the Dask cluster at that address. 'local' starts one.",
            "ADDRESS",
            "str | distributed.Client",
            usual="threads",
            offered_in=OfferedIn.PYTHON | OfferedIn.COMMAND,
        ),
    ] = None


class StudyOptions(BaseOptions):
    unused_flags: ClassVar[tuple[str, ...]] = ("threads", "scheduler")
    """A script may pass these to any command. One that has no such option takes them with a warning."""
    usual_out: ClassVar[str | None] = None
    """The file that a command or a batch writes where `out` names none."""

    game: Annotated[
        GameSource,
        Option(
            f"One of {', '.join(GAMES)}, or your own FILE.py:NAME.",
            "GAME",
            "str | Path | type[Game]",
            offered_in=OfferedIn.PYTHON | OfferedIn.COMMAND,
            is_argument=True,
        ),
    ]
    out: Annotated[
        Path | None, kinds.path("Write a table (.csv, .xlsx, .parquet), a plot (.png, .svg), .json or .txt.")
    ] = None


def _read_tables(given: Any) -> tuple[Any, ...]:
    """A frame is one table, though it can be iterated over."""
    return (given,) if hasattr(given, "columns") else kinds.listed(given)


def tables_option(about: str, usual: str = "") -> Option:
    return Option(about, "FILE", "str | Path | DataFrame, or several", _read_tables, Form.TEXTS, usual)


class CardOptions(StudyOptions):
    cards: Annotated[
        tuple[Any, ...],
        tables_option("A card table (.csv, .tsv, .xlsx, .ods) to lay over the shipped one. May repeat."),
    ] = NOT_GIVEN
    set: Annotated[
        tuple[str, ...],
        kinds.assignments("Change a card or a class: Tahu.life=9, toa.life+=1. May repeat.", "CARD.FIELD=VALUE"),
    ] = NOT_GIVEN


class ListOptions(CardOptions):
    lists: Annotated[
        ListSources,
        kinds.lists("Two files, or names of shipped lists. Without them the game's defaults play."),
    ] = NOT_GIVEN
    rule: Annotated[
        tuple[str, ...], kinds.assignments("A rule option, such as victory=leaders. May repeat.", "KEY=VALUE")
    ] = NOT_GIVEN


class MatchOptions(ListOptions, ProgressOptions):
    """Of a study that plays its few games on one thread."""

    seed: Annotated[int, kinds.whole("The same seed gives the same games.", 0, _LARGEST_SEED)] = 1
    policy: Annotated[
        PolicySources,
        kinds.policies(
            "A name such as expert, search:N, FILE.toml, FILE.npz or FILE.py:NAME. "
            "Give it once for both sides, or twice for one each.",
            "default",
        ),
    ] = NOT_GIVEN


class BulkOptions(MatchOptions, ExecutorOptions):
    """Of a study that plays many games."""


def _read_shares(shares: Any) -> tuple[float, ...] | None:
    if shares is None:
        return None
    return tuple(Real(0, 10**9).read(each.strip().removesuffix("%")) for each in kinds.comma_separated(shares))


class FieldOptions(BulkOptions):
    """Of a study of one list against several."""

    lists: Annotated[
        ListSources,
        kinds.lists("Yours, and then its opponents. Alone, it meets all the shipped lists."),
    ] = NOT_GIVEN
    shares: Annotated[
        tuple[float, ...] | None,
        Option("How often each opponent is met.", "N,N", "str | Iterable[float]", _read_shares, Form.TEXTS, "equally"),
    ] = None


def check_one_size(minutes: float | None, budget: int | None) -> None:
    if minutes is not None and budget is not None:
        raise InputError("give --minutes or --budget, not both")


def minutes_option(usual: float) -> Option:
    return kinds.minutes("About how long it may take on two cores.", usual)


class WholeGameOptions(BulkOptions):
    """Of a study that builds its own lists."""

    usual_minutes: ClassVar[float]

    lists: Annotated[ListSources, kinds.lists("In a game of your own, the random lists are as long as these two.")] = (
        NOT_GIVEN
    )
    minutes: Annotated[float | None, minutes_option(0)] = None
    budget: Annotated[int | None, games_option("The games to play in all, in place of --minutes.")] = None
    games: Annotated[int | None, games_option("The most fresh games that confirm any one figure.", BY_SPEED)] = None
    policy: Annotated[
        PolicySources,
        kinds.policies("Who plays. Give it once for both sides, or twice for one each.", "expert, or else default"),
    ] = NOT_GIVEN

    @model_validator(mode="after")
    def _has_one_size(self) -> Self:
        check_one_size(self.minutes, self.budget)
        return self
