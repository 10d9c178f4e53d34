"""Fixed-size records, declared as classes so that readers and mypy see the fields that numba does."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Protocol, Self, TypeVar, cast, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

Flag = Annotated[bool, np.bool_]
Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
Int64 = Annotated[int, np.int64]
Float32 = Annotated[float, np.float32]
Float = Annotated[float, np.float64]

Item = TypeVar("Item")
_CACHE_LINE = 64


class Array(Protocol[Item]):
    """A field of fixed shape: `Annotated[Array[Int8], 2, 15]`. Its items may be arrays too."""

    def __getitem__(self, index: int | tuple[int, ...]) -> Item: ...
    def __setitem__(self, index: int | tuple[int, ...], item: Item) -> None: ...
    def __len__(self) -> int: ...


@dataclass(frozen=True)
class Setting:
    """Marks a field that a user may set: `Annotated[Float, Setting(0.5, "what it means")]`."""

    default: float
    about: str
    words: tuple[str, ...] = ()
    """For a setting that picks one of several ways: their names, by number."""
    low: float = 0
    high: float = 1000
    tuned: bool = True
    """False for one that sets a unit, or trades strength for speed."""

    cards: bool = False
    """It is a list of cards, held as their tags with zeros after them."""

    @property
    def is_whole(self) -> bool:
        return isinstance(self.default, int)

    def clipped(self, value: float) -> float:
        return min(max(round(value) if self.is_whole else value, self.low), self.high)


class Constant:
    """Marks a field that no kernel reads before it has its last value: `Annotated[Flag, Constant]`.

    The compiler may then carry what one test of it showed through all the code that follows.
    """


CONSTANT_FIELDS: dict[tuple[str, ...], set[str]] = {}
"""By the names of all a record's fields."""


class _Value(np.record):  # type: ignore[misc]
    """numpy's own record compares whole layouts at each field that is read, which takes long for a game's state."""

    __getattribute__ = object.__getattribute__
    __getitem__ = np.void.__getitem__  # type: ignore[assignment]

    def __getattr__(self, name: str) -> Any:
        if name not in (self.dtype.fields or ()):
            raise AttributeError(f"the record has no field {name!r}")
        return self[name]


class Record:
    """The annotations of a subclass make a numpy structured dtype. Its values are `numpy.record`s."""

    dtype: ClassVar[np.dtype[Any]]
    fields: ClassVar[dict[str, Any]]

    def __init_subclass__(cls, keyed: bool = False) -> None:
        """Python reads a `keyed` record's fields only as `record[name]`, so they may have any names."""
        hints = get_type_hints(cls, include_extras=True)
        cls.fields = {name: hint for name, hint in hints.items() if name not in Record.__annotations__}
        for name in cls.fields:
            if hasattr(np.record, name) and not keyed:
                raise TypeError(f"{cls.__name__}.{name} would be hidden by numpy's attribute of that name")
        cls.dtype = _laid_out({name: _field_dtype(hint) for name, hint in cls.fields.items()})
        if constants := {name for name, hint in cls.fields.items() if Constant in get_args(hint)}:
            CONSTANT_FIELDS[tuple(cls.fields)] = constants

    @classmethod
    def new(cls) -> Self:
        """A record of zeros, but for the defaults of its settings."""
        record = _zeros(cls.dtype)
        if cls.settable():
            bytes_of(record)[:] = cls._defaults()
        return cast(Self, record)

    @classmethod
    @cache
    def _defaults(cls) -> NDArray[np.uint8]:
        record = _zeros(cls.dtype)
        for name, setting in cls.settable().items():
            record[name] = setting.default
        return bytes_of(record)

    @classmethod
    @cache
    def settable(cls) -> dict[str, Setting]:
        return {name: each for name, hint in cls.fields.items() for each in get_args(hint) if isinstance(each, Setting)}

    @classmethod
    def tuned(cls) -> dict[str, Setting]:
        return {
            name: setting
            for name, setting in cls.settable().items()
            if setting.tuned and not (setting.words or setting.cards)
        }


AnyRecord = TypeVar("AnyRecord", bound=Record)


def record_type(name: str, keyed: bool = False, /, **fields: Any) -> Any:
    """A Record class whose fields are known only at run time."""
    return type(name, (Record,), {"__annotations__": fields}, keyed=keyed)


def array_of(item: Any, *shape: int) -> Any:
    """The annotation of an array field, for `record_type`."""
    return Annotated[(Array[item], *shape)]


def offset_of(record: type[Record], field: str) -> int:
    fields: Any = record.dtype.fields
    return int(fields[field][1])


def saved_form(record: type[Record]) -> Any:
    """A record with room for the bytes of another. One that held the other itself would cost both their `noalias`."""
    return record_type(f"Saved{record.__name__}", content=array_of(Int8, record.dtype.itemsize))


def copy_of(record: AnyRecord) -> AnyRecord:
    source: Any = record
    return cast(AnyRecord, np.frombuffer(bytearray(source.tobytes()), source.dtype)[0])


def _zeros(dtype: np.dtype[Any]) -> Any:
    memory = np.zeros(dtype.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return np.frombuffer(memory, dtype, 1, start)[0]


def _laid_out(fields: dict[str, np.dtype[Any]]) -> np.dtype[Any]:
    """Aligns the fields by their offsets: numpy's own `align` does not survive the cast to `numpy.record`."""
    offsets, size = [], 0
    for dtype in fields.values():
        size += -size % _alignment(dtype)
        offsets.append(size)
        size += dtype.itemsize
    size += -size % max(map(_alignment, fields.values()))
    layout: Any = {"names": list(fields), "formats": list(fields.values()), "offsets": offsets, "itemsize": size}
    return np.dtype((_Value, np.dtype(layout)))


def _alignment(dtype: np.dtype[Any]) -> int:
    item = dtype.base
    if item.names:
        return max(_alignment(item[name]) for name in item.names)
    # Lanes are loaded a cache line at a time, and must not straddle two.
    return _CACHE_LINE if dtype.itemsize % _CACHE_LINE == 0 else item.alignment


def _field_dtype(hint: Any) -> np.dtype[Any]:
    if isinstance(hint, type) and issubclass(hint, Record):
        return hint.dtype
    base, *details = (each for each in get_args(hint) if not isinstance(each, Setting))
    if items := get_args(base):
        item = _field_dtype(items[0])
        return np.dtype((item.base, (*details, *item.shape)))
    return cast(np.dtype[Any], np.dtype(details[0]))


def bytes_of(record: Any) -> NDArray[np.uint8]:
    """Its own memory, not a copy."""
    return np.asarray(record).reshape(1).view(np.uint8)
