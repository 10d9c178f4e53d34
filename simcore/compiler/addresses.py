"""Reaches records and compiled kernels by their addresses.

Linking a kernel in makes LLVM compile it again, with all that it calls. A call by address costs no compile, so a
user's policy can hand a decision to `default`, and a search can follow any guide.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.extending import intrinsic

_WORD = ir.IntType(64)


def address_of_record(record: Any) -> int:
    return int(np.asarray(record).ctypes.data)


def address_of_kernel(kernel: Any) -> int:
    """Compiles it, or loads it from the cache. The address holds for this process only."""
    return int(kernel.address)


def _call(context: Any, builder: Any, address: Any, signature: Any, arguments: Any) -> Any:
    convention = context.call_conv
    function = builder.inttoptr(
        address, convention.get_function_type(signature.return_type, signature.args).as_pointer()
    )
    status, result = convention.call_function(builder, function, signature.return_type, signature.args, arguments)
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return result


def by_address(kernel: Any) -> Any:
    """The kernel, to be called by address. Only for code that is never cached on disk."""

    def call(_typing: Any, *given: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, packed: Any) -> Any:
            signature, values = kernel.signatures[0], cgutils.unpack_tuple(builder, packed[0])
            arguments = [context.cast(builder, *each) for each in zip(values, given, signature.args, strict=True)]
            return _call(context, builder, _WORD(address_of_kernel(kernel)), signature, arguments)

        return kernel.signatures[0].return_type(types.StarArgTuple.from_types(given)), generate

    return intrinsic(call)


def _ask_policy(
    _typing: Any, address: Any, public: Any, private: Any, actions: Any, tables: Any, policy_state: Any
) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _call(context, builder, arguments[0], types.int64(*signature.args[1:]), arguments[1:])

    return types.int64(types.int64, public, private, actions, tables, policy_state), generate


ask_policy: Callable[..., int] = intrinsic(_ask_policy)
"""(address, public, private, actions, tables, policy_state): the choice of the policy at that address."""


def _call_at(_typing: Any, address: Any, *given: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        _call(context, builder, arguments[0], types.void(*given), cgutils.unpack_tuple(builder, arguments[1]))
        return context.get_dummy_value()

    return types.void(types.int64, types.StarArgTuple.from_types(given)), generate


call_at: Callable[..., None] = intrinsic(_call_at)
"""(address, *arguments): runs a kernel that returns nothing. The arguments must have exactly its types."""


def record_at(kind: Any) -> Any:
    """A function for kernels, from an address to the record of that kind which lies there."""

    def look_up(_typing: Any, _address: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.inttoptr(arguments[0], context.get_value_type(signature.return_type))

        return from_dtype(kind.dtype)(types.int64), generate

    return intrinsic(look_up)


def _size_of(_typing: Any, record: Any) -> Any:
    return types.int64(record), lambda *_: _WORD(record.size)


def _reader(bits: int) -> Any:
    def read(_typing: Any, record: Any, _index: Any) -> Any:
        def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            start = builder.bitcast(arguments[0], ir.IntType(bits).as_pointer())
            value = builder.load(builder.gep(start, [arguments[1]]), align=1)
            return value if bits == _WORD.width else builder.zext(value, _WORD)

        return types.int64(record, types.int64), generate

    return intrinsic(read)


size_of: Callable[[Any], int] = intrinsic(_size_of)
"""Of a record, in bytes."""
word_of: Callable[[Any, int], int] = _reader(64)
byte_of: Callable[[Any, int], int] = _reader(8)


def _copy_record(_typing: Any, source: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        builder.store(builder.load(arguments[0]), arguments[1])
        return context.get_dummy_value()

    return types.void(source, target), generate


copy_record: Callable[[Any, Any], None] = intrinsic(_copy_record)
"""(source, target), where the fields are not known by name."""


def _save_record(_typing: Any, source: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        cgutils.raw_memcpy(builder, arguments[1], arguments[0], cgutils.intp_t(source.size), itemsize=1)
        return context.get_dummy_value()

    return (types.void(source, target), generate) if target.size >= source.size else None


save_record: Callable[[Any, Any], None] = intrinsic(_save_record)
"""(source, target), where the target was made by `saved_form`."""


def _clear_record(_typing: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        cgutils.memset(builder, arguments[0], cgutils.intp_t(record.size), 0)
        return context.get_dummy_value()

    return types.void(record), generate


clear_record: Callable[[Any], None] = intrinsic(_clear_record)


def _clear_from(_typing: Any, record: Any, _start: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        start = builder.gep(builder.bitcast(arguments[0], cgutils.voidptr_t), [arguments[1]])
        cgutils.memset(builder, start, builder.sub(_WORD(record.size), arguments[1]), 0)
        return context.get_dummy_value()

    return types.void(record, types.int64), generate


clear_from: Callable[[Any, int], None] = intrinsic(_clear_from)
"""(record, start): clears its bytes from that one on."""
