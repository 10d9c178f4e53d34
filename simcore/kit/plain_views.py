"""Views in plain Python, so that a user's methods can run uncompiled. They follow the rules of the compiled ones."""

import types
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from numbers import Integral, Real
from typing import Any

import numpy as np

from simcore.compiler.jit import KernelFunction
from simcore.compiler.user_code.digest import globals_in
from simcore.contract.cards import CardTable
from simcore.contract.view_calls import Operand, Plain, bound, common_view, is_method, route
from simcore.contract.views import SUBJECT, Field, View
from simcore.errors import InputError, KernelError, did_you_mean
from simcore.runtime import streams


@cache
def as_plain_python(function: Any) -> Any:
    """Of one of our own kernels, with all that it calls. Only the dice stay compiled."""
    plain = function.function if isinstance(function, KernelFunction) else getattr(function, "py_func", function)
    if not isinstance(plain, types.FunctionType) or plain.__module__ == streams.__name__:
        return function
    return bound_to(plain, {})


def bound_to(function: Any, names: Mapping[str, Any]) -> Any:
    """A plain copy of a template, in which `names` have these values."""
    known = {**function.__globals__, **names}
    for name in known.keys() & {*globals_in(function.__code__)}:
        if isinstance(known[name], KernelFunction) or hasattr(known[name], "py_func"):
            known[name] = as_plain_python(known[name])
    return types.FunctionType(function.__code__, known, None, function.__defaults__, function.__closure__)


@dataclass(frozen=True)
class Position:
    parts: Mapping[str, Any]
    spell: Callable[["PlainView"], str]
    """For `print`."""


class PlainRecord:
    """numpy's own attributes would hide a user's fields that have their names."""

    def __init__(self, record: Any) -> None:
        object.__setattr__(self, "_record", record)

    def __getattr__(self, name: str) -> Any:
        return _for_python(self._record[self._checked(name)])

    def __setattr__(self, name: str, value: Any) -> None:
        if np.asarray(value).dtype.kind == "f" and self._record.dtype[self._checked(name)].base.kind != "f":
            raise TypeError(f"a fraction is stored in {name}, which holds whole numbers")
        self._record[self._checked(name)] = value

    __getitem__ = __getattr__
    __setitem__ = __setattr__

    def _checked(self, name: str) -> str:
        if name not in self._record.dtype.names:
            raise AttributeError(f"there is no field '{name}'.{did_you_mean(name, self._record.dtype.names)}")
        return name

    def __repr__(self) -> str:
        return repr({name: self._record[name].tolist() for name in self._record.dtype.names if name != "unused"})


def _for_python(value: Any) -> Any:
    if isinstance(value, np.void):
        return PlainRecord(value)
    return value.item() if isinstance(value, np.generic) else value


def _operand_of(value: Any) -> Operand:
    if isinstance(value, PlainView):
        return value.kind_of_view
    if isinstance(value, Integral | np.bool_ | str):
        return Plain.TEXT if isinstance(value, str) else Plain.WHOLE
    return Plain.FRACTION if isinstance(value, Real) else Plain.OTHER


def _subject_of(value: Any, target: View | None) -> Any:
    if isinstance(value, PlainView):
        steps = route(value.kind_of_view, target)
        return _subject_of(value.read_field(steps[0]), target) if steps else value.subject_of_view
    return target.subject_named(value) if target else _for_python(value)


class PlainView:
    """Its own attributes have names that no user's field is likely to have."""

    kind_of_view: View
    position_in_play: Position
    subject_of_view: int

    def __init__(self, view: View, position: Position, subject: int = 0) -> None:
        vars(self).update(kind_of_view=view, position_in_play=position, subject_of_view=subject)

    def read_field(self, found: Field | None, /, **given: Any) -> Any:
        assert found
        known = {**found.defaults, **self.position_in_play.parts, SUBJECT: self.subject_of_view, **given}
        result = _for_python(as_plain_python(found.function)(*(known[name] for name in found.parameters)))
        return PlainView(found.gives, self.position_in_play, result) if found.gives else result

    def _call(self, name: str, /, *given: Any, **named: Any) -> Any:
        found = self.kind_of_view.fields[name]
        if found.is_own:
            return found.function(self, *given, **named)
        operands = [*map(_operand_of, given)], {key: _operand_of(value) for key, value in named.items()}
        found, names = bound(name, found, self.position_in_play.parts, *operands)
        values = dict(zip(names, (*given, *named.values()), strict=True))
        if found.look_up_name:
            (values[names[0]],) = found.look_up_name(given[0], CardTable([]))
        return self.read_field(found, **{key: _subject_of(each, found.takes.get(key)) for key, each in values.items()})

    def __getattr__(self, name: str) -> Any:
        view = self.kind_of_view
        if found := view.fields.get(name):
            return (
                partial(self._call, name) if is_method(found, self.position_in_play.parts) else self.read_field(found)
            )
        if view.rest and not name.startswith("__"):
            return getattr(self.read_field(view.rest), name)
        raise AttributeError(f"'{view.name}' has no '{name}'.{did_you_mean(name, view.fields)}")

    def __setattr__(self, name: str, value: Any) -> None:
        view = self.kind_of_view
        if name in view.fields or not view.rest:
            raise AttributeError(f"'{name}' of {view.name} cannot be set. {view.is_fixed_because}")
        setattr(self.read_field(view.rest), name, value)

    def __dir__(self) -> list[str]:
        return list(self.kind_of_view.fields)

    def __len__(self) -> int:
        if self.kind_of_view.length is None:
            raise TypeError(f"a {self.kind_of_view.name} is not a list")
        return int(self.read_field(self.kind_of_view.length))

    def __bool__(self) -> bool:
        view = self.kind_of_view
        return bool(self.read_field(view.truth or view.length)) if view.truth or view.length else True

    def _position(self, index: Any) -> int:
        position, length = int(_subject_of(index, None)), len(self)
        if not -length <= position < length:
            raise KernelError(self.kind_of_view.beyond)
        return position % length

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(self)[index]
        return self.read_field(self.kind_of_view.item, position=self._position(index))

    def __setitem__(self, index: Any, item: Any) -> None:
        view = self.kind_of_view
        if view.set_item is None:
            raise TypeError(f"{view.name} cannot be set like this. {view.is_fixed_because}")
        if isinstance(index, slice):
            held = list(self)
            held[index] = item
            self.clear()
            self.extend(held)
        else:
            card = _subject_of(item, view.set_item.takes["item"])
            self.read_field(view.set_item, position=self._position(index), item=card)

    def sort(self, **options: Any) -> None:
        self[:] = sorted(self, **options)

    def __add__(self, other: Any) -> list[Any]:
        return [*self, *other]

    def __radd__(self, other: Any) -> list[Any]:
        return [*other, *self]

    def __iter__(self) -> Iterator[Any]:
        position = 0
        while position < len(self):
            yield self[position]
            position += 1

    def __eq__(self, other: object) -> bool:
        try:
            target = common_view(self.kind_of_view, _operand_of(other))
        except InputError as error:
            raise TypeError(str(error)) from None
        first, second = (self._key(_subject_of(each, target), target) for each in (self, other))
        return first == second

    def _key(self, subject: int, view: View | None) -> int:
        return (
            int(PlainView(view, self.position_in_play, subject).read_field(view.key)) if view and view.key else subject
        )

    def __hash__(self) -> int:
        """That of its word, which may be the key of a dict."""
        is_named = "name" in self.kind_of_view.stands_for
        return hash(self.name) if is_named else hash(repr(self))

    def __repr__(self) -> str:
        return repr(list(self)) if self.kind_of_view.item else self.position_in_play.spell(self)
