"""Teaches numba about views. At run time a view is the addresses of a position's parts, and one number."""

import operator
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary

from numba import njit, types
from numba.core import cgutils
from numba.core.errors import RequireLiteralValue, TypingError
from numba.core.imputils import RefType, iternext_impl
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from simcore.compiler.jit import NO_WRAPPERS, OPTIONS, numba_type
from simcore.contract.cards import CardTable
from simcore.contract.views import FRACTION, SUBJECT, Field, View
from simcore.errors import InputError, KernelError, did_you_mean

CAUSE_MARK = "evenmatch says: "
"""Picks our own words out of numba's report."""
_DISPATCHERS: WeakKeyDictionary[Field, Any] = WeakKeyDictionary()
_SCOPE_NUMBERS = count()


def _dispatcher_of(found: Field) -> Any:
    if hasattr(found.function, "py_func"):
        return found.function
    if found not in _DISPATCHERS:
        options = {"_nrt": True} if found.makes_arrays else {**OPTIONS, "forceinline": True, "boundscheck": False}
        _DISPATCHERS[found] = njit(**options, **NO_WRAPPERS)(found.function)
    return _DISPATCHERS[found]


class Scope:
    """What one compile's views look at: each part's Record class, by name, and the cards that can be named."""

    def __init__(self, parts: Mapping[str, Any], cards: CardTable) -> None:
        self.parts = {name: numba_type(record) for name, record in parts.items()}
        self.cards, self.number = cards, next(_SCOPE_NUMBERS)

    def type_of(self, view: View) -> "ViewType":
        return (SequenceType if view.item else ViewType)(view, self)

    def opener(self, view: View) -> Any:
        """A function for kernels, from the parts to the view."""

        def open_view(_typing: Any, *parts: Any) -> Any:
            def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
                value = cgutils.create_struct_proxy(signature.return_type)(context, builder)
                for name, part in zip(self.parts, cgutils.unpack_tuple(builder, arguments[0]), strict=True):
                    setattr(value, name, builder.bitcast(part, cgutils.voidptr_t))
                return value._getvalue()

            return self.type_of(view)(types.StarArgTuple.from_types(parts)), generate

        return intrinsic(open_view)


class ViewType(types.Type):  # type: ignore[misc]
    def __init__(self, view: View, scope: Scope, suffix: str = "") -> None:
        self.view, self.scope = view, scope
        super().__init__(f"{view.name}{suffix}#{scope.number}")

    def arguments_of(self, found: Field) -> list[str]:
        given = ("self",) if found.is_own else (SUBJECT, *self.scope.parts)
        return [name for name in found.parameters if name not in given]

    def is_method(self, found: Field) -> bool:
        return found.is_called or bool(self.arguments_of(found))

    def inner_signature(self, context: Any, found: Field, given: Sequence[Any]) -> Any:
        known = {**self.scope.parts, SUBJECT: types.int64, "self": self.scope.type_of(self.view)}
        known |= dict(zip(self.arguments_of(found), given, strict=True))
        return types.Dispatcher(_dispatcher_of(found)).get_call_type(
            context, tuple(known[n] for n in found.parameters), {}
        )

    def result_of(self, context: Any, found: Field, given: Sequence[Any] = ()) -> Any:
        result = types.unliteral(self.inner_signature(context, found, given).return_type)
        if found.gives:
            return self.scope.type_of(found.gives)
        return types.int64 if isinstance(result, types.Integer) else result

    def read(self, context: Any, builder: Any, value: Any, found: Field, given: Sequence[tuple[Any, Any]] = ()) -> Any:
        """`given` has each argument's value and type."""
        view, given_types = cgutils.create_struct_proxy(self)(context, builder, value=value), [t for _, t in given]
        known = {SUBJECT: (getattr(view, SUBJECT), types.int64)}
        for name, kind in self.scope.parts.items():
            known[name] = builder.bitcast(getattr(view, name), context.get_value_type(kind)), kind
        known |= {
            "self": (value, self.scope.type_of(self.view)),
            **dict(zip(self.arguments_of(found), given, strict=True)),
        }
        signature = self.inner_signature(context.typing_context, found, given_types)
        pairs = zip(found.parameters, signature.args, strict=True)
        arguments = [context.cast(builder, *known[name], kind) for name, kind in pairs]
        result = context.get_function(types.Dispatcher(_dispatcher_of(found)), signature)(builder, arguments)
        wanted = self.result_of(context.typing_context, found, given_types)
        if found.gives is None:
            return context.cast(builder, result, signature.return_type, wanted)
        setattr(view, SUBJECT, context.cast(builder, result, signature.return_type, types.int64))
        return view._getvalue()


class SequenceType(ViewType, types.IterableType):  # type: ignore[misc]
    @property
    def iterator_type(self) -> Any:
        return _IteratorType(self)


class _IteratorType(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, sequence: SequenceType) -> None:
        self.sequence = sequence
        item: Any = sequence.view.item
        super().__init__(f"iterator({sequence})", sequence.result_of(cpu_target.typing_context, item, [types.int64]))


class _MethodType(ViewType, types.Callable):  # type: ignore[misc]
    def __init__(self, owner: ViewType, name: str) -> None:
        self.method_name, self.method = name, owner.view.fields[name]
        super().__init__(owner.view, owner.scope, f".{name}()")

    def get_call_type(self, context: Any, args: Any, kws: Any) -> Any:
        names = self.arguments_of(self.method)
        if kws or len(args) != len(names):
            raise TypingError(f"{CAUSE_MARK}write it as {self.method_name}({', '.join(names)}), without keywords")
        given = [types.unliteral(each) for each in args]
        for name, kind in zip(names, given, strict=True):
            if isinstance(kind, types.Float) and name != FRACTION and not self.method.is_own:
                raise TypingError(f"{CAUSE_MARK}{self.method_name} needs a whole number for {name}")
        outer = list(given)
        if self.method.look_up_name:
            if not isinstance(args[0], types.StringLiteral):
                raise RequireLiteralValue(f"{CAUSE_MARK}{self.method_name} needs a name in quotes")
            self.meanings(args[0])
            given[0], outer[0] = types.int64, args[0]
        return self.result_of(context, self.method, given)(*outer).replace(recvr=self)

    def meanings(self, literal: Any) -> Sequence[int]:
        assert self.method.look_up_name
        try:
            return self.method.look_up_name(literal.literal_value, self.scope.cards)
        except InputError as error:
            raise TypingError(f"{CAUSE_MARK}{error}") from None

    def get_call_signatures(self) -> Any:
        return (), False

    def get_impl_key(self, _signature: Any) -> Any:
        return _MethodType


@register_model(ViewType)
@register_model(SequenceType)
@register_model(_MethodType)
class _ViewModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: ViewType) -> None:
        # Not as records, which numba would copy whole whenever a view is returned.
        super().__init__(manager, kind, [*((name, types.voidptr) for name in kind.scope.parts), (SUBJECT, types.int64)])


@register_model(_IteratorType)
class _IteratorModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _IteratorType) -> None:
        members = [
            ("sequence", kind.sequence),
            ("length", types.int64),
            ("position", types.EphemeralPointer(types.int64)),
        ]
        super().__init__(manager, kind, members)


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = ViewType

    def generic_resolve(self, kind: ViewType, name: str) -> Any:
        found = kind.view.fields.get(name)
        if name.startswith("__"):
            return None
        if found is None:
            question = did_you_mean(name, kind.view.fields)
            raise TypingError(f"{CAUSE_MARK}'{kind.view.name}' has no '{name}'.{question}")
        return _MethodType(kind, name) if kind.is_method(found) else kind.result_of(self.context, found)


@lower_getattr_generic(ViewType)
def _read_field(context: Any, builder: Any, kind: ViewType, value: Any, name: str) -> Any:
    found = kind.view.fields[name]
    return value if kind.is_method(found) else kind.read(context, builder, value, found)


@lower_setattr_generic(ViewType)
def _refuse_to_set(_context: Any, _builder: Any, signature: Any, _arguments: Any, name: str) -> None:
    raise TypingError(f"{CAUSE_MARK}'{name}' of {signature.args[0]} cannot be set")


@lower_builtin(_MethodType, _MethodType, types.VarArg(types.Any))
def _call_method(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (value, kind), *given = zip(arguments, signature.args, strict=True)
    if not kind.method.look_up_name:
        return kind.read(context, builder, value, kind.method, given)
    first, *others = (
        kind.read(
            context, builder, value, kind.method, [(context.get_constant(types.int64, each), types.int64), *given[1:]]
        )
        for each in kind.meanings(given[0][1])
    )
    for other in others:
        first = builder.or_(first, other)
    return first


@infer_global(len)
class _Length(AbstractTemplate):  # type: ignore[misc]
    def generic(self, args: Any, _keywords: Any) -> Any:
        return types.int64(*args) if isinstance(args[0], SequenceType) else None


@lower_builtin(len, SequenceType)
def _length(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return signature.args[0].read(context, builder, arguments[0], signature.args[0].view.length)


@infer_global(operator.getitem)
class _Item(AbstractTemplate):  # type: ignore[misc]
    def generic(self, args: Any, _keywords: Any) -> Any:
        kind, index = args
        if isinstance(kind, SequenceType) and kind.view.item and isinstance(index, types.Integer | types.Boolean):
            return kind.result_of(self.context, kind.view.item, [types.int64])(kind, types.int64)
        return None


@lower_builtin(operator.getitem, SequenceType, types.int64)
def _item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind, (value, index) = signature.args[0], arguments
    length = _length(context, builder, signature, arguments)
    index = builder.select(cgutils.is_neg_int(builder, index), builder.add(index, length), index)
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, length)):
        context.call_conv.return_user_exc(builder, KernelError, (kind.view.beyond,))
    return kind.read(context, builder, value, kind.view.item, [(index, types.int64)])


@lower_builtin("getiter", SequenceType)
def _iterate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    iterator.sequence, iterator.length = arguments[0], _length(context, builder, signature, arguments)
    iterator.position = cgutils.alloca_once_value(builder, context.get_constant(types.int64, 0))
    return iterator._getvalue()


@lower_builtin("iternext", _IteratorType)
@iternext_impl(RefType.BORROWED)
def _next(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    kind, iterator = signature.args[0].sequence, context.make_helper(builder, signature.args[0], arguments[0])
    position = builder.load(iterator.position)
    is_valid = builder.icmp_signed("<", position, iterator.length)
    result.set_valid(is_valid)
    with builder.if_then(is_valid):
        result.yield_(kind.read(context, builder, iterator.sequence, kind.view.item, [(position, types.int64)]))
        builder.store(cgutils.increment_index(builder, position), iterator.position)


def _compare(comparison: Any, symbol: str) -> None:
    @infer_global(comparison)
    class Comparison(AbstractTemplate):  # type: ignore[misc]
        def generic(self, args: Any, _keywords: Any) -> Any:
            if not any(isinstance(each, ViewType) for each in args):
                return None
            if args[0] != args[1]:
                # Left to itself, numba would call two different things unequal without a word.
                raise TypingError(f"{CAUSE_MARK}{args[0]} cannot be compared with {types.unliteral(args[1])}")
            return types.boolean(*args)

    @lower_builtin(comparison, ViewType, ViewType)
    def compare(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first, second = (getattr(context.make_helper(builder, signature.args[0], each), SUBJECT) for each in arguments)
        return builder.icmp_signed(symbol, first, second)


_compare(operator.eq, "==")
_compare(operator.ne, "!=")
