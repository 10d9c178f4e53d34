"""Compiles the reading and the setting of a view's fields, and the calls of its methods."""

import inspect
from collections.abc import Sequence
from typing import Any

from numba import types
from numba.core.errors import RequireLiteralValue, TypingError
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import lower_builtin, lower_getattr_generic, lower_setattr_generic, register_model

from simcore.compiler.user_code.view_types import (
    CAUSE_MARK,
    Typed,
    ViewModel,
    ViewType,
    as_an_argument,
    operand_of,
    told_to_numba,
    whole,
)
from simcore.contract.view_calls import bound, is_method
from simcore.contract.views import Field, View
from simcore.errors import did_you_mean


class _MethodType(ViewType, types.Callable):  # type: ignore[misc]
    def __init__(self, owner: ViewType, name: str, form: Field | None = None, given: Sequence[str] = ()) -> None:
        """For one call, `form` is the method that fits, and `given` has the parameters that the arguments are for."""
        self.method_name, self.method, self.given = name, form or owner.view.fields[name], given
        super().__init__(owner.view, owner.scope, f".{name}({', '.join(given)})")

    def get_call_type(self, context: Any, args: Any, kws: Any) -> Any:
        operands, keywords = list(map(operand_of, args)), {name: operand_of(kind) for name, kind in kws.items()}
        with told_to_numba():
            method, names = bound(self.method_name, self.method, self.scope.parts, operands, keywords)
            outer = list(map(as_an_argument, (*args, *kws.values())))
            given = dict(zip(names, outer, strict=True))
        if method.look_up_name:
            if not isinstance(outer[0], types.StringLiteral):
                raise RequireLiteralValue(f"{CAUSE_MARK}{self.method_name} needs a name in quotes")
            self.meanings(outer[0])
            given[names[0]] = types.int64
        parameters = [inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD) for name in names]
        signature = self.result_of(context, method, given)(*outer)
        return signature.replace(
            recvr=_MethodType(self, self.method_name, method, names), pysig=inspect.Signature(parameters)
        )

    def meanings(self, literal: Any) -> Sequence[int]:
        assert self.method.look_up_name
        with told_to_numba():
            return self.method.look_up_name(literal.literal_value, self.scope.cards)

    def get_call_signatures(self) -> Any:
        return (), False

    def get_impl_key(self, _signature: Any) -> Any:
        return _MethodType


register_model(_MethodType)(ViewModel)


def holder_of(context: Any, kind: Any, name: str) -> Any:
    """The type of the view or the record that has the field, or else of the last that was asked."""
    while isinstance(kind, ViewType) and name not in kind.view.fields and kind.view.rest:
        kind = kind.result_of(context, kind.view.rest)
    return kind


def _names_in(context: Any, kind: Any) -> list[str]:
    if not isinstance(kind, ViewType):
        return list(kind.fields)
    return [*kind.view.fields, *(_names_in(context, kind.result_of(context, kind.view.rest)) if kind.view.rest else ())]


def _what_it_has(view: View, name: str, names: Sequence[str]) -> str:
    if view.item and not names:
        return f"Pick one of them first, as in {view.name}[0].{name}, or go through them with for."
    return f"{view.lacking}." if view.lacking else f"It has {', '.join(names)}."


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = ViewType

    def generic_resolve(self, kind: ViewType, name: str) -> Any:
        if name.startswith("__"):
            return None
        if name not in (names := _names_in(self.context, kind)):
            advice = did_you_mean(name, names) or f" {_what_it_has(kind.view, name, names)}"
            raise TypingError(f"{CAUSE_MARK}'{kind.view.name}' has no '{name}'.{advice}")
        holder = holder_of(self.context, kind, name)
        if not isinstance(holder, ViewType):
            return holder.typeof(name)
        found = holder.view.fields[name]
        is_called = is_method(found, kind.scope.parts)
        return _MethodType(holder, name) if is_called else holder.result_of(self.context, found)


def _holder(context: Any, builder: Any, given: Typed, name: str) -> Typed:
    while isinstance(given.kind, ViewType) and name not in given.kind.view.fields and given.kind.view.rest:
        given = given.kind.read(context, builder, given.value, given.kind.view.rest)
    return given


@lower_getattr_generic(ViewType)
def _read_field(context: Any, builder: Any, kind: ViewType, value: Any, name: str) -> Any:
    value, holder = _holder(context, builder, Typed(value, kind), name)
    if not isinstance(holder, ViewType):
        return context.get_getattr(holder, name)(context, builder, holder, value, name)
    found = holder.view.fields[name]
    return value if is_method(found, kind.scope.parts) else holder.read(context, builder, value, found).value


@lower_setattr_generic(ViewType)
def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    value, holder = _holder(context, builder, Typed(arguments[0], signature.args[0]), name)
    if isinstance(holder, ViewType):
        reason = holder.view.is_fixed_because
        raise TypingError(f"{CAUSE_MARK}'{name}' of {holder} cannot be set{f'. {reason}' if reason else ''}")
    context.get_setattr(name, types.void(holder, signature.args[1]))(builder, (value, arguments[1]))


@lower_builtin(_MethodType, _MethodType, types.VarArg(types.Any))
def _call_method(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (value, kind), *values = map(Typed, arguments, signature.args)
    given = dict(zip(kind.given, values, strict=True))
    if not kind.method.look_up_name:
        return kind.read(context, builder, value, kind.method, **given).value
    meanings = (whole(context.get_constant(types.int64, each)) for each in kind.meanings(values[0].kind))
    first, *others = (
        kind.read(context, builder, value, kind.method, **given | {kind.given[0]: each}).value for each in meanings
    )
    for other in others:
        first = builder.or_(first, other)
    return first
