"""The numba pipeline for kernels: an index is never negative, and records that cannot overlap are known not to.

Python counts a negative index from the end, and numba pays for that at every access. In a kernel a negative
index is a fault, such as NOBODY used as a warrior. This way it costs nothing, and NUMBA_BOUNDSCHECK=1 reports it.

EVENMATCH_STOCK_NUMBA=1 compiles with numba's own pipeline instead, which is slower and must play the same games.
"""

import operator
import os
from collections.abc import Sequence
from functools import cache
from typing import Any

from llvmlite.ir import AllocaInstr, LoadInstr, VectorType
from numba import types
from numba.core import cgutils, ir
from numba.core.compiler import Compiler, CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import IRLegalization, NativeLowering, NopythonRewrites
from numba.core.untyped_passes import InlineClosureLikes, WithLifting

from simcore.compiler import branches, shortcuts
from simcore.compiler.linking import Part, Program
from simcore.contract.records import CONSTANT_FIELDS

IS_STOCK = os.environ.get("EVENMATCH_STOCK_NUMBA") == "1"
NEVER_INLINED, SHORT_LOOPS = "is_never_inlined", "has_short_loops"
"""Attributes of a Python function."""
_LARGEST_VECTOR_COPY = 512
"""In bytes. Up to here a call of the C library would cost more than the copy."""
_NEEDLESS_PASSES = (WithLifting, InlineClosureLikes, NopythonRewrites, IRLegalization)
"""They serve `with`, inner functions, comprehensions, arithmetic on whole arrays and freeing memory."""

if not IS_STOCK:
    shortcuts.install()


def _with_unsigned_index(signature: Any) -> Any:
    array, index, *value = signature.args
    parts = index if isinstance(index, types.BaseTuple) else [index]
    if not isinstance(array, types.Array) or not all(isinstance(p, types.Integer | types.IntEnumMember) for p in parts):
        return signature
    unsigned = types.UniTuple(types.uintp, len(index)) if isinstance(index, types.BaseTuple) else types.uintp
    return signature.replace(args=(array, unsigned, *value))


@cache
def _records_in(kind: Any) -> frozenset[Any]:
    """Itself included."""
    if isinstance(kind, types.Record):
        return frozenset([kind]).union(*(_records_in(field.type) for field in kind.fields.values()))
    return _records_in(kind.dtype) if isinstance(kind, types.Array) else frozenset()


def _stands_alone(record: Any, others: Sequence[Any]) -> bool:
    """Records overlap only if one is of a type that the other holds. One with a `stop` is changed by another thread."""
    if not isinstance(record, types.Record) or "stop" in record.fields:
        return False
    is_apart = (
        record not in _records_in(other) and other not in _records_in(record)
        if isinstance(other, types.Record)
        else not isinstance(other, types.Array)
        or (bool(_records_in(other)) and not _records_in(other) & _records_in(record))
        for other in others
    )
    return all(is_apart)


def _is_constant(owner: Any, field: str) -> bool:
    return isinstance(owner, types.Record) and field in CONSTANT_FIELDS.get(tuple(owner.fields), ())


class _Lower(Lower):  # type: ignore[misc]
    def setup_function(self, description: Any) -> None:
        """Or else LLVM must read everything again after each store of a byte."""
        super().setup_function(description)
        self._branches = branches.Branches(self.func_ir.func_id.modname, self.func_ir.func_id.code)
        if hasattr(self.func_ir.func_id.func, NEVER_INLINED):
            self.function.attributes.add("noinline")
        arguments = {argument.name: argument for argument in self.function.args}
        kinds = dict(zip(description.args, description.argtypes, strict=True))
        for name, kind in kinds.items():
            if _stands_alone(kind, [other for each, other in kinds.items() if each != name]):
                arguments[f"arg.{name}"].add_attribute("noalias")

    def lower_getitem(self, result_type: Any, expression: Any, array: Any, index: Any, signature: Any) -> Any:
        return super().lower_getitem(result_type, expression, array, index, _with_unsigned_index(signature))

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        signature = _with_unsigned_index(signature)
        array_type, index_type, item_type = signature.args
        if isinstance(item_type, types.Record):
            reading = self.context.typing_context.resolve_function_type(operator.getitem, (array_type, index_type), {})
            if reading.return_type == item_type:
                return self._copy(value, super().lower_getitem(item_type, None, array, index, reading))
        return super().lower_setitem(array, index, value, signature)

    def lower_expr(self, result_type: Any, expression: Any) -> Any:
        instructions = self.builder.block.instructions
        start, value = len(instructions), super().lower_expr(result_type, expression)
        if expression.op == "getattr" and _is_constant(self.typeof(expression.value.name), expression.attr):
            loads = (each for each in instructions[start:] if isinstance(each, LoadInstr))
            (read,) = (each for each in loads if not isinstance(each.operands[0], AllocaInstr))
            read.set_metadata("invariant.load", self.builder.module.add_metadata([]))
        return value

    def lower_inst(self, statement: Any) -> Any:
        if isinstance(statement, ir.Branch):
            holds, branch = self._cast_var(statement.cond, types.boolean), self._branches.next_on(statement.loc.line)
            targets = self.blkmap[statement.truebr], self.blkmap[statement.falsebr]
            return branches.emit(self.builder, branch, holds, *targets)
        if isinstance(statement, ir.SetAttr):
            owner, kind = self.typeof(statement.target.name), self.typeof(statement.value.name)
            if (
                isinstance(kind, types.Record)
                and isinstance(owner, types.Record)
                and owner.typeof(statement.attr) == kind
            ):
                record, offset = self.loadvar(statement.target.name), owner.offset(statement.attr)
                field = cgutils.get_record_member(self.builder, record, offset, self.context.get_data_type(kind))
                return self._copy(statement.value, field)
        return super().lower_inst(statement)

    def _copy(self, record: Any, target: Any) -> None:
        """numba would load and store it as one huge value, which LLVM takes apart byte by byte, for seconds."""
        builder, source, size = self.builder, self.loadvar(record.name), self.typeof(record.name).size
        if size > _LARGEST_VECTOR_COPY:
            cgutils.raw_memcpy(builder, target, source, cgutils.intp_t(size), itemsize=1)
        else:
            vector = VectorType(cgutils.int8_t, size).as_pointer()
            builder.store(
                builder.load(builder.bitcast(source, vector), align=1), builder.bitcast(target, vector), align=1
            )


@register_pass(mutates_CFG=True, analysis_only=False)
class LinkingLowering(NativeLowering):  # type: ignore[misc]
    _name = "linking_lowering"

    def run_pass(self, state: Any) -> bool:
        if not IS_STOCK:
            library = Part if state.flags.no_cpython_wrapper else Program
            state.library = library(state.targetctx.codegen(), state.func_id.func_qualname)
            state.library.is_a_kernel = not state.flags.nrt
            state.library.has_short_loops = hasattr(state.func_id.func, SHORT_LOOPS)
            state.library.enable_object_caching()
        return bool(super().run_pass(state))


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(LinkingLowering):
    _name = "kernel_lowering"
    lowering_class = _Lower


class LinkingCompiler(CompilerBase):  # type: ignore[misc]
    """numba's own pipeline, but only entry points become machine code."""

    lowering: Any = LinkingLowering
    needless_passes: tuple[Any, ...] = ()

    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (self.lowering if step is NativeLowering else step, about)
            for step, about in pipeline.passes
            if step not in self.needless_passes
        ]
        pipeline.finalize()
        return [pipeline]


class KernelCompiler(LinkingCompiler):
    lowering, needless_passes = _Lowering, _NEEDLESS_PASSES


PIPELINE = Compiler if IS_STOCK else KernelCompiler
