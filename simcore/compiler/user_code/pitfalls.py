"""Finds code that numba compiles without a word, but that would not do what the same Python does."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from numba import types
from numba.core import ir
from numba.core.registry import cpu_target

from simcore.compiler.user_code.view_members import holder_of
from simcore.compiler.user_code.view_types import operand_of
from simcore.contract.views import View

_FRACTION = "a fraction is stored in a field of whole numbers. Declare the field as 0.0, or round the number"


def pitfalls(compiled: Any) -> Iterator[tuple[int, str]]:
    """The line and the cause of each, in one compiled function."""
    kinds, row_stores = compiled.type_annotation.typemap, set[int]()
    for block in compiled.type_annotation.blocks.values():
        for statement in block.body:
            if cause := _cause(statement, kinds, row_stores):
                yield statement.loc.line, cause


def _is_fraction(kind: Any) -> bool:
    return isinstance(getattr(kind, "dtype", kind), types.Float)


def _cause(statement: Any, kinds: Mapping[str, Any], row_stores: set[int]) -> str | None:
    if isinstance(statement, ir.SetAttr | ir.SetItem | ir.StaticSetItem):
        target, value = kinds[statement.target.name], kinds[statement.value.name]
        if isinstance(statement, ir.SetAttr):
            target = holder_of(cpu_target.typing_context, target, statement.attr)
        is_field = isinstance(statement, ir.SetAttr) and isinstance(target, types.Record)
        slot = target.typeof(statement.attr) if is_field else getattr(target, "dtype", None)
        if _is_fraction(value) and isinstance(getattr(slot, "dtype", slot), types.Integer | types.Boolean):
            return _FRACTION
        if isinstance(value, types.Array) and statement.loc.line in row_stores:
            return "swapping rows like this would leave two of one. Keep a .copy() of the first, on a line of its own"
        if isinstance(value, types.Array):
            row_stores.add(statement.loc.line)
    elif any(isinstance(operand_of(kinds[each.name]), View) for each in _printed(statement, kinds)):
        return "compiled code prints only numbers and words in quotes. Run check-game with --debug, or take this out"
    elif isinstance(statement, ir.Assign) and getattr(statement.value, "op", "") == "binop":
        sides = [types.unliteral(kinds[each.name]) for each in (statement.value.lhs, statement.value.rhs)]
        is_mixed = sides.count(types.unicode_type) == 1 and not any(
            isinstance(operand_of(each), View) for each in sides
        )
        if statement.value.fn in (operator.eq, operator.ne) and is_mixed:
            return "a number is compared with a word. Sides, rows and columns are numbers, counted from 0"
    return None


def _printed(statement: Any, kinds: Mapping[str, Any]) -> Sequence[Any]:
    """Or turned into text."""
    if isinstance(statement, ir.Print):
        return list(statement.args)
    call = (
        statement.value if isinstance(statement, ir.Assign) and getattr(statement.value, "op", "") == "call" else None
    )
    return call.args if call and getattr(kinds[call.func.name], "typing_key", None) in (str, repr, print) else ()
