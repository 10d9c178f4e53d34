"""Compiles what Python's own operators do with views: `len`, indexes, `for`, `in`, `==` and `if`."""

import operator
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, overload

from simcore.compiler.jit import ALLOCATING
from simcore.compiler.user_code.view_types import (
    CAUSE_MARK,
    IteratorType,
    SequenceType,
    Typed,
    ViewType,
    as_an_argument,
    operand_of,
    subject_of,
    told_to_numba,
    whole,
)
from simcore.contract.view_calls import Plain, bound, common_view, in_words, route
from simcore.contract.views import View
from simcore.errors import KernelError

_ORDERINGS = (operator.lt, operator.le, operator.gt, operator.ge)
_ARITHMETIC = (operator.iadd, operator.sub, operator.isub, operator.mul, operator.floordiv, operator.mod)


def _typed_by(*functions: Any) -> Callable[[Callable[..., Any]], None]:
    """The decorated function gives the signature for some arguments' types. It is asked only if one is a view."""

    def register(signature_for: Callable[..., Any]) -> None:
        class Template(AbstractTemplate):  # type: ignore[misc]
            prefer_literal = True

            def generic(self, args: Any, _keywords: Any) -> Any:
                with told_to_numba():
                    return signature_for(*args) if any(isinstance(operand_of(each), View) for each in args) else None

        for function in functions:
            infer_global(function)(type(signature_for.__name__, (Template,), {}))

    return register


def _unwrapped(kind: Any) -> Any:
    return kind.type if isinstance(kind, types.Optional) else as_an_argument(kind)


@_typed_by(len)
def _length_type(kind: Any) -> Any:
    return types.int64(kind) if isinstance(kind, SequenceType) else None


@lower_builtin(len, SequenceType)
def _length(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return signature.args[0].read(context, builder, arguments[0], signature.args[0].view.length).value


def _is_an_index(kind: Any) -> bool:
    return operand_of(kind) not in (Plain.FRACTION, Plain.OTHER) and route(operand_of(kind), None) is not None


@_typed_by(operator.getitem)
def _item_type(kind: Any, index: Any) -> Any:
    is_indexed = isinstance(kind, SequenceType) and _is_an_index(index)
    return kind.item_type(kind, _unwrapped(index)) if is_indexed else None


def _position(context: Any, builder: Any, signature: Any, arguments: Any) -> Typed:
    index = subject_of(context, builder, Typed(arguments[1], signature.args[1]), None)
    length = _length(context, builder, signature, arguments)
    index = builder.select(cgutils.is_neg_int(builder, index), builder.add(index, length), index)
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, length)):
        context.call_conv.return_user_exc(builder, KernelError, (signature.args[0].view.beyond,))
    return whole(index)


@lower_builtin(operator.getitem, SequenceType, types.Any)
def _item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind, position = signature.args[0], _position(context, builder, signature, arguments)
    return kind.read(context, builder, arguments[0], kind.view.item, position=position).value


@overload(operator.getitem, strict=False, jit_options=ALLOCATING)
def _slice(items: Any, index: Any) -> Any:
    if isinstance(items, SequenceType) and isinstance(index, types.SliceType):
        return lambda items, index: [item for item in items][index]  # noqa: C416
    return None


@overload(operator.add, strict=False, jit_options=ALLOCATING)
def _joined(first: Any, second: Any) -> Any:
    if _are_joined(first, second):
        return lambda first, second: [item for item in first] + [item for item in second]  # noqa: C416
    return None


def _are_joined(*kinds: Any) -> bool:
    are_lists = all(isinstance(each, SequenceType | types.List) for each in kinds)
    return are_lists and any(isinstance(each, SequenceType) for each in kinds)


@overload(operator.setitem, strict=False, jit_options=ALLOCATING)
def _set_slice(items: Any, index: Any, new: Any) -> Any:
    if not (isinstance(items, SequenceType) and isinstance(index, types.SliceType) and items.view.set_item):
        return None

    def refill(items: Any, index: Any, new: Any) -> None:
        held = [item for item in items]  # noqa: C416
        held[index] = [item for item in new]  # noqa: C416
        items.clear()
        items.extend(held)

    return refill


@_typed_by(operator.setitem)
def _setting_type(kind: Any, index: Any, item: Any) -> Any:
    if not isinstance(kind, SequenceType) or (isinstance(index, types.SliceType) and kind.view.set_item):
        return None
    if kind.view.set_item is None or not _is_an_index(index):
        raise TypingError(f"{CAUSE_MARK}{kind} cannot be set like this. {kind.view.is_fixed_because}")
    bound("setting", kind.view.set_item, kind.scope.parts, [operand_of(index), operand_of(item)], {})
    return types.void(kind, _unwrapped(index), _unwrapped(item))


@lower_builtin(operator.setitem, SequenceType, types.Any, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind, item = signature.args[0], Typed(arguments[2], signature.args[2])
    position = _position(context, builder, signature, arguments)
    return kind.read(context, builder, arguments[0], kind.view.set_item, position=position, item=item).value


@lower_builtin("getiter", SequenceType)
def _iterate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    iterator.sequence = arguments[0]
    iterator.position = cgutils.alloca_once_value(builder, context.get_constant(types.int64, 0))
    return iterator._getvalue()


@lower_builtin("iternext", IteratorType)
@iternext_impl(RefType.BORROWED)
def _next(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    kind, iterator = signature.args[0].sequence, context.make_helper(builder, signature.args[0], arguments[0])
    position = builder.load(iterator.position)
    # As with a list, the loop may have changed the length.
    is_valid = builder.icmp_signed(
        "<", position, kind.read(context, builder, iterator.sequence, kind.view.length).value
    )
    result.set_valid(is_valid)
    with builder.if_then(is_valid):
        result.yield_(kind.read(context, builder, iterator.sequence, kind.view.item, position=whole(position)).value)
        builder.store(cgutils.increment_index(builder, position), iterator.position)


def _compared_as(first: Any, second: Any) -> View | None:
    """Left to itself, numba would call two different things unequal without a word."""
    return common_view(operand_of(first), operand_of(second))


@_typed_by(operator.eq, operator.ne)
def _comparison_type(first: Any, second: Any) -> Any:
    _compared_as(first, second)
    return types.boolean(_unwrapped(first), _unwrapped(second))


def _equal(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    both = list(map(Typed, arguments, signature.args))
    target, keys = _compared_as(*signature.args), []
    value, kind = next(each for each in both if isinstance(each.kind, ViewType))
    for each in both:
        keys.append(subject_of(context, builder, each, target))
        if target and target.key:
            view = kind.moved(context, builder, value, target, whole(keys[-1]))
            keys[-1] = view.kind.read(context, builder, view.value, target.key).value
    return builder.icmp_signed("==", *keys)


for _kinds in ((ViewType, ViewType), (ViewType, types.Any), (types.Any, ViewType)):
    lower_builtin(operator.eq, *_kinds)(_equal)
    lower_builtin(operator.ne, *_kinds)(lambda context, builder, *rest: builder.not_(_equal(context, builder, *rest)))


@_typed_by(operator.contains)
def _membership_type(kind: Any, item: Any) -> Any:
    if not isinstance(kind, SequenceType) or not kind.view.item or not kind.view.item.gives:
        return None
    _compared_as(kind.item_type, item)
    return types.boolean(kind, _unwrapped(item))


@lower_builtin(operator.contains, SequenceType, types.Any)
def _contains(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (kind, wanted), found = signature.args, cgutils.alloca_once_value(builder, cgutils.false_bit)
    with cgutils.for_range(builder, _length(context, builder, signature, arguments)) as loop:
        item = kind.read(context, builder, arguments[0], kind.view.item, position=whole(loop.index))
        is_it = _equal(context, builder, types.boolean(item.kind, wanted), (item.value, arguments[1]))
        builder.store(builder.or_(builder.load(found), is_it), found)
    return builder.load(found)


@_typed_by(bool, operator.truth, operator.not_)
def _truth_type(kind: Any) -> Any:
    return types.boolean(kind) if isinstance(kind, ViewType) and (kind.view.truth or kind.view.length) else None


@lower_builtin(bool, ViewType)
@lower_builtin(operator.truth, ViewType)
def _truth(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (kind,) = signature.args
    answer = kind.read(context, builder, arguments[0], kind.view.truth or kind.view.length)
    return context.cast(builder, *answer, types.boolean)


lower_builtin(operator.not_, ViewType)(lambda context, builder, *rest: builder.not_(_truth(context, builder, *rest)))


@_typed_by(hash)
def _hash_type(kind: Any) -> Any:
    return None if isinstance(kind, SequenceType) else types.intp(kind)


@lower_builtin(hash, ViewType)
def _hash(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (kind,) = signature.args
    if kind.view.key:
        return kind.read(context, builder, arguments[0], kind.view.key).value
    return subject_of(context, builder, Typed(arguments[0], kind), kind.view)


@_typed_by(operator.add)
def _refuse_adding(*kinds: Any) -> Any:
    return None if _are_joined(*kinds) else _refuse_sums(*kinds)


def _refuse_sums(*kinds: Any) -> Any:
    view = next(each for each in map(operand_of, kinds) if isinstance(each, View))
    if view.item:
        advice = "Use len() for its size, and extend() to add cards"
    else:
        advice = f"Use one of its numbers, such as .{view.example}" if view.example else "Compare it with == or in"
    raise TypingError(f"{CAUSE_MARK}{in_words(view)} is not a number. {advice}")


_typed_by(*_ORDERINGS, *_ARITHMETIC)(_refuse_sums)
