"""Sets of small numbers, held as the bits of one integer."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import boolean, int64
from numba.extending import intrinsic

from simcore.compiler.jit import inlined


def _lowest(_context: Any, _bits: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.Constant(ir.IntType(1), 0))

    return int64(int64), generate


def _count(_context: Any, _bits: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return int64(int64), generate


def _deposits_quickly(target: Any) -> bool:
    """AMD's first Zen processors have the instruction, but take longer over it than over a loop."""
    _, processor, features = target.codegen().magic_tuple()
    return "+bmi2" in features and processor not in ("bdver4", "znver1", "znver2")


def _without_lowest_few(bits: int, few: int) -> int:
    for _ in range(few):
        bits &= bits - 1
    return bits


def _nth(_context: Any, _bits: Any, _index: Any) -> Any:
    def generate(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        (bits, index), word = arguments, ir.IntType(64)
        if _deposits_quickly(target):
            deposit = builder.module.declare_intrinsic("llvm.x86.bmi.pdep.64", (), ir.FunctionType(word, [word, word]))
            rest = builder.call(deposit, [builder.shl(word(1), index), bits])
        else:
            rest = target.compile_internal(builder, _without_lowest_few, signature, arguments)
        return builder.cttz(rest, ir.Constant(ir.IntType(1), 0))

    return int64(int64, int64), generate


def _seldom(_context: Any, _holds: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        flag = ir.IntType(1)
        expect = builder.module.declare_intrinsic("llvm.expect", [flag], ir.FunctionType(flag, [flag, flag]))
        return builder.call(expect, [arguments[0], flag(0)])

    return boolean(boolean), generate


def _either(_context: Any, _holds: Any, _then: Any, _otherwise: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        chosen = builder.select(*arguments)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return int64(boolean, int64, int64), generate


either: Callable[[bool, int, int], int] = intrinsic(_either)
"""(holds, then, otherwise): chooses without a branch, where the processor could not predict one."""

seldom: Callable[[bool], bool] = intrinsic(_seldom)
"""The same value, with a hint to the compiler that it is mostly False."""

lowest: Callable[[int], int] = intrinsic(_lowest)
"""The smallest member of a set that is not empty."""

_nth_member: Callable[[int, int], int] = intrinsic(_nth)

count: Callable[[int], int] = intrinsic(_count)
"""The number of members."""


def set_of(*members: int) -> int:
    """For a constant that kernels read."""
    return sum(1 << member for member in set(members))


@inlined
def contains(bits: int, member: int) -> bool:
    return (bits >> member) & 1 != 0


@inlined
def only_lowest(bits: int) -> int:
    """The set that holds the smallest member alone."""
    return bits & -bits


@inlined
def without_lowest(bits: int) -> int:
    return bits & (bits - 1)


@inlined
def count_below(bits: int, member: int) -> int:
    return count(bits & (1 << member) - 1)


@inlined
def nth(bits: int, index: int) -> int:
    """The member that has `index` smaller ones."""
    return _nth_member(bits, index)
