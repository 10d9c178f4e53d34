"""A numba pipeline in which an array's index is never negative.

Python counts a negative index from the end, and numba pays for that at every access. In a kernel a negative
index is a fault, such as NOBODY used as a warrior. This way it costs nothing, and NUMBA_BOUNDSCHECK=1 reports it.
"""

from typing import Any

from numba import types
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering


def _with_unsigned_index(signature: Any) -> Any:
    array, index, *value = signature.args
    parts = index if isinstance(index, types.BaseTuple) else [index]
    if not isinstance(array, types.Array) or not all(isinstance(p, types.Integer | types.IntEnumMember) for p in parts):
        return signature
    unsigned = types.UniTuple(types.uintp, len(index)) if isinstance(index, types.BaseTuple) else types.uintp
    return signature.replace(args=(array, unsigned, *value))


class _Lower(Lower):  # type: ignore[misc]
    def lower_getitem(self, result_type: Any, expression: Any, array: Any, index: Any, signature: Any) -> Any:
        return super().lower_getitem(result_type, expression, array, index, _with_unsigned_index(signature))

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        return super().lower_setitem(array, index, value, _with_unsigned_index(signature))


class _Lowering(NativeLowering):  # type: ignore[misc]
    _name = "lowering_with_unsigned_indices"
    lowering_class = _Lower


register_pass(mutates_CFG=True, analysis_only=False)(_Lowering)


class UnsignedIndexing(CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [(_Lowering if step is NativeLowering else step, about) for step, about in pipeline.passes]
        pipeline.finalize()
        return [pipeline]
