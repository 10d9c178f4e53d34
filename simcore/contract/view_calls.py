"""How the values in a user's call or comparison are matched to what a view takes, whether it is compiled or not."""

from collections.abc import Collection, Mapping, Sequence
from enum import Enum
from typing import TypeAlias

from simcore.contract.views import FRACTION, SUBJECT, Field, View
from simcore.errors import InputError, did_you_mean


class Plain(Enum):
    WHOLE = "a number"
    FRACTION = "a fraction"
    TEXT = "a word"
    OTHER = "something else"


Operand: TypeAlias = View | Plain


def in_words(operand: Operand) -> str:
    if isinstance(operand, Plain):
        return operand.value
    return f"{'an' if operand.name[0] in 'aeiou' else 'a'} {operand.name}"


def route(operand: Operand, target: View | None) -> list[Field] | None:
    """The fields to read, to get a subject of the target, or a number where there is none. None if there is no way."""
    if isinstance(operand, Plain):
        return [] if (operand == Plain.TEXT and bool(target.words) if target else operand != Plain.TEXT) else None
    if target and operand.is_like(target):
        return []
    for found in (operand.fields[name] for name in operand.stands_for):
        if found.gives.is_like(target) if found.gives and target else found.gives is target:
            return [found]
    return None


def common_view(first: Operand, second: Operand) -> View | None:
    """As what the two are compared. None stands for numbers."""
    views = [each for each in (first, second) if isinstance(each, View)]
    for target in [*views, *(view.fields[name].gives for view in views for name in view.stands_for)]:
        if Plain.OTHER not in (first, second) and None not in (route(first, target), route(second, target)):
            return target
    raise InputError(f"{in_words(first)} cannot be compared with {in_words(second)}")


def arguments_of(found: Field, parts: Collection[str]) -> list[str]:
    """The parameters that the user gives."""
    given = ("self",) if found.is_own else (SUBJECT, *parts)
    return [name for name in found.parameters if name not in given]


def is_method(found: Field, parts: Collection[str]) -> bool:
    return found.is_called or bool(arguments_of(found, parts))


def bound(
    method: str, found: Field, parts: Collection[str], given: Sequence[Operand], named: Mapping[str, Operand]
) -> tuple[Field, list[str]]:
    """The form of the method that fits, and the parameter that each value is for."""
    try:
        return found, _parameters(method, found, parts, given, named)
    except InputError:
        if found.otherwise is None:
            raise
        return bound(method, found.otherwise, parts, given, named)


def _parameters(
    method: str, found: Field, parts: Collection[str], given: Sequence[Operand], named: Mapping[str, Operand]
) -> list[str]:
    """A value passes over those with a default that cannot take it."""
    names = arguments_of(found, parts)
    usage = f"write it as {method}({', '.join(names)})"
    for name in named.keys() - {*names}:
        raise InputError(f"{method} takes no {name}=, so {usage}.{did_you_mean(name, names)}")
    left, chosen = [name for name in names if name not in named], []
    for operand in given:
        while len(left) > 1 and left[0] in found.defaults and not _fits(found, left[0], operand):
            left.pop(0)
        if not left:
            raise InputError(usage)
        chosen.append(left.pop(0))
    if missing := [name for name in left if name not in found.defaults]:
        raise InputError(f"{method} also needs {' and '.join(missing)}, so {usage}")
    for name, operand in zip([*chosen, *named], [*given, *named.values()], strict=True):
        if not _fits(found, name, operand):
            wanted = in_words(found.takes[name]) if name in found.takes else "a whole number"
            raise InputError(f"{method} needs {wanted} for {name}, and this is {in_words(operand)}")
    return [*chosen, *named]


def _fits(found: Field, name: str, operand: Operand) -> bool:
    if found.is_own or (found.look_up_name and operand == Plain.TEXT):
        return True
    if operand == Plain.OTHER:
        return found.makes_arrays
    return (operand != Plain.FRACTION or name == FRACTION) and route(operand, found.takes.get(name)) is not None
