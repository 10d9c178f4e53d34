"""Teaches numba the types and operations of `simcore.compiler.lanes`, as LLVM vectors."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from simcore.compiler import lanes
from simcore.compiler.lanes import LANES

_INDEX = ir.IntType(32)
_LANE_SET = ir.IntType(LANES)
_AVX_LANES = 8
_MANTISSA_BITS, _EXPONENT_BIAS = 23, 127
_PAIRINGS = [[index ^ LANES >> round for index in range(LANES)] for round in range(1, LANES.bit_length())]
"""Each lane's partner in each round of a reduction."""


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, item: Any, scalar: Any) -> None:
        self.item, self.scalar = item, scalar
        super().__init__(f"lanes({item})")


INTS, FLOATS = LanesType(types.int32, types.int64), LanesType(types.float32, types.float64)


class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: LanesType) -> None:
        super().__init__(manager, kind, ir.VectorType(manager.lookup(kind.item).get_value_type(), LANES))


register_model(LanesType)(_Model)


class _Call:
    """One use of an operation, while its code is being written."""

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any) -> None:
        self.context, self.builder, self.types, self.values = context, builder, signature.args, values
        self.kind = _lanes_among(signature.return_type, *signature.args)
        self.zero = ir.Constant(context.get_value_type(self.kind), None)

    def scalar(self, position: int, wanted: Any = types.int64) -> Any:
        return self.context.cast(self.builder, self.values[position], self.types[position], wanted)

    def lanes(self, position: int) -> Any:
        if self.types[position] == self.kind:
            return self.values[position]
        item = self.context.cast(
            self.builder, self.scalar(position, self.kind.scalar), self.kind.scalar, self.kind.item
        )
        return self.shuffled(self.builder.insert_element(self.zero, item, _INDEX(0)), [0] * LANES)

    def chosen(self, position: int) -> Any:
        bits = self.builder.trunc(self.scalar(position), _LANE_SET)
        return self.builder.bitcast(bits, ir.VectorType(ir.IntType(1), LANES))

    def shuffled(self, vector: Any, order: list[int]) -> Any:
        """An index of LANES or more gives 0."""
        return self.builder.shuffle_vector(vector, self.zero, ir.Constant(ir.VectorType(_INDEX, LANES), order))

    def item(self, vector: Any, index: Any) -> Any:
        item = self.builder.extract_element(vector, self.builder.and_(index, index.type(LANES - 1)))
        return self.context.cast(self.builder, item, self.kind.item, self.kind.scalar)

    def address(self) -> Any:
        """Of the block that the first two arguments name."""
        context, builder, array_type = self.context, self.builder, self.types[0]
        array = context.make_array(array_type)(context, builder, self.values[0])
        start = builder.mul(self.scalar(1), context.get_constant(types.int64, LANES))
        if context.enable_boundscheck:
            cgutils.do_boundscheck(context, builder, builder.add(start, start.type(LANES - 1)), array.nitems)
        vector = ir.VectorType(context.get_value_type(array_type.dtype), LANES)
        return builder.bitcast(builder.gep(array.data, [start]), vector.as_pointer())


def _lanes_among(*kinds: Any) -> Any:
    return next((kind for kind in kinds if isinstance(kind, LanesType)), None)


def _define(function: Any, arity: int, result: Callable[..., Any], generate: Callable[[_Call], Any]) -> None:
    """`result` gives the result's type for the arguments' types, or None where the function does not apply."""

    class Template(AbstractTemplate):  # type: ignore[misc]
        def generic(self, arguments: Any, _keywords: Any) -> Any:
            kind = result(*arguments) if len(arguments) == arity else None
            return None if kind is None else kind(*arguments)

    infer_global(function)(Template)
    # The operators are shared with all of numba, so only their uses on lanes are claimed.
    shared = function.__module__ != lanes.__name__
    operands = (
        [(LanesType, LanesType), (LanesType, types.Any), (types.Any, LanesType)] if arity == 2 else [(LanesType,)]
    )
    for pattern in operands if shared else [(types.Any,) * arity]:
        lower_builtin(function, *pattern)(lambda *site: generate(_Call(*site)))


def _alike(*kinds: Any) -> Any:
    """The one kind of lanes among these, if the rest are plain numbers that fit it."""
    kind = _lanes_among(*kinds)
    fitting = (types.Integer, types.Boolean, types.IntEnumMember, *([types.Float] if kind == FLOATS else []))
    return kind if all(each == kind or isinstance(each, fitting) for each in kinds) else None


def _combined(instructions: dict[LanesType, str], call: _Call, left: Any, right: Any) -> Any:
    return getattr(call.builder, instructions[call.kind])(left, right)


def _holds(comparison: str, call: _Call, left: Any, right: Any) -> Any:
    return (call.builder.icmp_signed if call.kind == INTS else call.builder.fcmp_ordered)(comparison, left, right)


def _extreme(comparison: str, call: _Call, left: Any, right: Any) -> Any:
    return call.builder.select(_holds(comparison, call, left, right), left, right)


def _pairwise(combine: Callable[..., Any], call: _Call) -> Any:
    return combine(call, call.lanes(0), call.lanes(1))


def _as_set(comparison: str, call: _Call) -> Any:
    bits = call.builder.bitcast(_pairwise(partial(_holds, comparison), call), _LANE_SET)
    return call.builder.zext(bits, ir.IntType(64))


def _reduced(combine: Callable[..., Any], call: _Call) -> Any:
    """In a fixed order, so that a sum of floats is the same everywhere."""
    vector = call.lanes(0)
    for pairing in _PAIRINGS:
        vector = combine(call, vector, call.shuffled(vector, pairing))
    return call.item(vector, _INDEX(0))


def _overlaps(call: _Call) -> Any:
    either, both = call.builder.or_, call.builder.and_
    once, twice, thrice = call.lanes(0), call.zero, call.zero
    for pairing in _PAIRINGS:
        other_once, other_twice, other_thrice = (call.shuffled(each, pairing) for each in (once, twice, thrice))
        thrice = either(either(thrice, other_thrice), either(both(twice, other_once), both(once, other_twice)))
        twice = either(either(twice, other_twice), both(once, other_once))
        once = either(once, other_once)
    return cgutils.pack_array(call.builder, [call.item(each, _INDEX(0)) for each in (once, twice, thrice)])


def _running_total(call: _Call) -> Any:
    vector, step = call.lanes(0), 1
    while step < LANES:
        moved_up = call.shuffled(vector, [LANES] * step + list(range(LANES - step)))
        vector, step = _combined(_ADD, call, vector, moved_up), 2 * step
    return vector


def _intrinsic(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [each.type for each in arguments])
    return builder.call(builder.module.declare_intrinsic(f"llvm.{name}", (), kind), arguments)


def _counts(call: _Call) -> Any:
    return _intrinsic(call.builder, f"ctpop.v{LANES}i32", call.zero.type, call.lanes(0))


def _load(call: _Call) -> Any:
    vector = call.builder.load(call.address(), align=4)
    return vector if vector.type == call.zero.type else call.builder.sitofp(vector, call.zero.type)


def _as_floats(call: _Call) -> Any:
    return call.builder.sitofp(call.values[0], call.zero.type)


def _permuted_at_once(builder: Any, data: Any, spots: Any) -> Any:
    """As `at_spots`, in the one instruction that AVX-512 has for it."""
    items = ir.VectorType(ir.FloatType(), LANES)
    rows = builder.bitcast(data, items.as_pointer())
    first, second = (builder.load(builder.gep(rows, [_INDEX(row)]), align=4) for row in range(2))
    positions = _intrinsic(builder, f"cttz.v{LANES}i32", spots.type, spots, cgutils.true_bit)
    return _intrinsic(builder, "x86.avx512.vpermi2var.ps.512", items, first, positions, second)


def _permuted_in_halves(builder: Any, data: Any, spots: Any) -> Any:
    """As `at_spots`, without leaving the vector registers. AVX2 can look up eight lanes among eight items."""
    items, places = ir.VectorType(ir.FloatType(), _AVX_LANES), ir.VectorType(_INDEX, _AVX_LANES)
    rows = builder.bitcast(data, items.as_pointer())
    table = [builder.load(builder.gep(rows, [_INDEX(row)]), align=4) for row in range(_INDEX.width // _AVX_LANES)]
    halves = []
    for start in range(0, LANES, _AVX_LANES):
        sets = builder.shuffle_vector(spots, spots, ir.Constant(places, list(range(start, start + _AVX_LANES))))
        # The exponent of a power of two, as a float, is its bit's place plus a bias.
        as_floats = builder.sitofp(builder.and_(sets, builder.sub(ir.Constant(places, None), sets)), items)
        exponents = builder.lshr(builder.bitcast(as_floats, places), ir.Constant(places, _MANTISSA_BITS))
        positions = builder.sub(exponents, ir.Constant(places, _EXPONENT_BIAS))
        found, bit = [_intrinsic(builder, "x86.avx2.permps", items, row, positions) for row in table], _AVX_LANES
        while found[1:]:
            is_later = builder.icmp_signed(
                "!=", builder.and_(positions, ir.Constant(places, bit)), ir.Constant(places, None)
            )
            found, bit = (
                [builder.select(is_later, *pair) for pair in zip(found[1::2], found[::2], strict=True)],
                2 * bit,
            )
        halves += found
    return builder.shuffle_vector(*halves, ir.Constant(ir.VectorType(_INDEX, LANES), list(range(LANES))))


def _at_spots(call: _Call) -> Any:
    builder, spots = call.builder, call.values[1]
    data = call.context.make_array(call.types[0])(call.context, builder, call.values[0]).data
    # The top bit stands in for an empty set.
    spots = builder.or_(spots, ir.Constant(spots.type, [-(2**31)] * LANES))
    _, _, features = call.context.codegen().magic_tuple()
    if "+avx512f" in features:
        return _permuted_at_once(builder, data, spots)
    if "+avx2" in features:
        return _permuted_in_halves(builder, data, spots)
    vector = call.zero
    for index in range(LANES):
        position = builder.cttz(builder.extract_element(spots, _INDEX(index)), ir.IntType(1)(1))
        vector = builder.insert_element(vector, builder.load(builder.gep(data, [position])), _INDEX(index))
    return vector


def _store(call: _Call) -> Any:
    call.builder.store(call.lanes(2), call.address(), align=4)
    return call.context.get_dummy_value()


def _is_row_of(array: Any, *items: Any) -> bool:
    return isinstance(array, types.Array) and array.ndim == 1 and array.layout == "C" and array.dtype in items


def _only_chosen(call: _Call) -> Any:
    return call.builder.select(call.chosen(0), call.lanes(1), call.zero)


_ADD = {INTS: "add", FLOATS: "fadd"}
_OR = {INTS: "or_"}
_OPERATORS = {
    (operator.add, operator.iadd): _ADD,
    (operator.sub, operator.isub): {INTS: "sub", FLOATS: "fsub"},
    (operator.mul, operator.imul): {INTS: "mul", FLOATS: "fmul"},
    (operator.truediv, operator.itruediv): {FLOATS: "fdiv"},
    (operator.and_, operator.iand): {INTS: "and_"},
    (operator.or_, operator.ior): _OR,
    (operator.lshift, operator.ilshift): {INTS: "shl"},
    (operator.rshift, operator.irshift): {INTS: "lshr"},
}
_COMPARISONS = {operator.eq: "==", operator.ne: "!=", operator.gt: ">", operator.ge: ">=", operator.le: "<="}


def _define_operators() -> None:
    def result(kinds: Any, *operands: Any) -> Any:
        return _alike(*operands) if _alike(*operands) in kinds else None

    for functions, instructions in _OPERATORS.items():
        for function in functions:
            _define(function, 2, partial(result, instructions), partial(_pairwise, partial(_combined, instructions)))
    for function, comparison in _COMPARISONS.items():
        _define(function, 2, lambda *operands: _alike(*operands) and types.int64, partial(_as_set, comparison))
    _define(operator.invert, 1, partial(result, [INTS]), lambda call: call.builder.not_(call.lanes(0)))


def _define_functions() -> None:
    _define(lanes.ints, 2, lambda array, _: INTS if _is_row_of(array, INTS.item) else None, _load)
    _define(lanes.floats, 2, lambda array, _: FLOATS if _is_row_of(array, INTS.item, FLOATS.item) else None, _load)
    _define(lanes.as_floats, 1, lambda kind: FLOATS if kind == INTS else None, _as_floats)
    _define(lanes.at_spots, 2, lambda array, _: FLOATS if _is_row_of(array, FLOATS.item) else None, _at_spots)
    _define(lanes.store, 3, lambda array, _, kind: types.none if _is_row_of(array, kind.item) else None, _store)
    _define(lanes.ints_in, 2, lambda _, value: _alike(INTS, value), _only_chosen)
    _define(lanes.floats_in, 2, lambda _, value: _alike(FLOATS, value), _only_chosen)
    _define(lanes.only, 2, lambda _, kind: _alike(kind), _only_chosen)
    _define(
        lanes.pick,
        3,
        lambda _, *kinds: _alike(*kinds),
        lambda call: call.builder.select(call.chosen(0), call.lanes(1), call.lanes(2)),
    )
    _define(lanes.maximum, 2, _alike, partial(_pairwise, partial(_extreme, ">")))
    _define(lanes.minimum, 2, _alike, partial(_pairwise, partial(_extreme, "<")))
    _define(lanes.counts, 1, _alike, _counts)
    _define(lanes.running_total, 1, _alike, _running_total)
    _define(lanes.overlaps, 1, lambda kind: types.UniTuple(kind.scalar, 3), _overlaps)
    _define(lanes.lane, 2, lambda kind, _: kind.scalar, lambda call: call.item(call.lanes(0), call.scalar(1)))
    _define(lanes.union, 1, lambda kind: kind.scalar, partial(_reduced, partial(_combined, _OR)))
    _define(lanes.total, 1, lambda kind: kind.scalar, partial(_reduced, partial(_combined, _ADD)))
    _define(lanes.largest, 1, lambda kind: kind.scalar, partial(_reduced, partial(_extreme, ">")))


_define_operators()
_define_functions()
