"""Finds the line of a user's code at which a game failed. It costs nothing until one does."""

import ctypes
import linecache
import threading
from typing import Any

from llvmlite import ir as llvm
from numba.core import ir
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower

from simcore.compiler.pipeline import LinkingCompiler, LinkingLowering
from simcore.errors import InputError

_WORD = llvm.IntType(64)
_CALLBACK = llvm.FunctionType(llvm.VoidType(), [_WORD]).as_pointer()
_places: dict[tuple[str, int], int] = {}
"""Each file and line that can fail, and its number."""


class _Failure(threading.local):
    place: int | None = None


_failure = _Failure()


@ctypes.CFUNCTYPE(None, ctypes.c_int64)
def _note_failure(place: int) -> None:
    """The callers of the line that failed come afterwards."""
    if _failure.place is None:
        _failure.place = place


def forget_failure() -> None:
    _failure.place = None


def at_its_line(cause: str) -> str:
    """With the line at which compiled code failed on this thread, if that was the user's."""
    place, _failure.place = _failure.place, None
    return cause if place is None else str(error_at_line(*list(_places)[place], cause))


def error_at_line(file: str, line: int, cause: str) -> InputError:
    source = linecache.getline(file, line).strip()
    return InputError(f"{file}, line {line}: {cause}" + (f"  [{source[:120]}]" if source else ""))


class _Lower(Lower):  # type: ignore[misc]
    def lower_inst(self, statement: Any) -> None:
        """Where any statement but a `return` leaves its function, it is with an error."""
        first, known = self.builder.block, len(self.function.blocks)
        super().lower_inst(statement)
        if isinstance(statement, ir.Return) or self.generator_info:
            return
        for block in (first, *self.function.blocks[known:]):
            if isinstance(block.terminator, llvm.Ret):
                place = _places.setdefault((self.func_ir.func_id.code.co_filename, statement.loc.line), len(_places))
                address = _WORD(ctypes.cast(_note_failure, ctypes.c_void_p).value)
                with self.builder.goto_block(block):
                    self.builder.call(self.builder.inttoptr(address, _CALLBACK), [_WORD(place)])


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(LinkingLowering):
    _name = "user_code_lowering"
    lowering_class = _Lower


class LineNotingCompiler(LinkingCompiler):
    lowering = _Lowering
