"""The numba pipeline for kernels: an index is never negative, and records that cannot overlap are known not to.

Python counts a negative index from the end, and numba pays for that at every access. In a kernel a negative
index is a fault, such as NOBODY used as a warrior. This way it costs nothing, and NUMBA_BOUNDSCHECK=1 reports it.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from numba import types
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering

from simcore.compiler.linking import Part, Program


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


class _Lower(Lower):  # type: ignore[misc]
    def setup_function(self, description: Any) -> None:
        """Or else LLVM must read everything again after each store of a byte."""
        super().setup_function(description)
        arguments = {argument.name: argument for argument in self.function.args}
        kinds = dict(zip(description.args, description.argtypes, strict=True))
        for name, kind in kinds.items():
            if _stands_alone(kind, [other for each, other in kinds.items() if each != name]):
                arguments[f"arg.{name}"].add_attribute("noalias")

    def lower_getitem(self, result_type: Any, expression: Any, array: Any, index: Any, signature: Any) -> Any:
        return super().lower_getitem(result_type, expression, array, index, _with_unsigned_index(signature))

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        return super().lower_setitem(array, index, value, _with_unsigned_index(signature))


class _Lowering(NativeLowering):  # type: ignore[misc]
    _name = "kernel_lowering"
    lowering_class = _Lower

    def run_pass(self, state: Any) -> bool:
        library = Part if state.flags.no_cpython_wrapper else Program
        state.library = library(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        return bool(super().run_pass(state))


register_pass(mutates_CFG=True, analysis_only=False)(_Lowering)


class KernelCompiler(CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [(_Lowering if step is NativeLowering else step, about) for step, about in pipeline.passes]
        pipeline.finalize()
        return [pipeline]
