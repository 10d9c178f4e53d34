"""The text that a user's function was made from, as a tree."""

import ast
import dis
import linecache
import types
from collections.abc import Iterator
from copy import deepcopy
from functools import lru_cache
from typing import Any, NamedTuple

from simcore.compiler.user_code.digest import CodeDigest, nested_code

_KEPT = "evenmatch_source"
_SPELLING = {"PUSH_NULL", "EXTENDED_ARG"}
"""These, and LOAD_METHOD, depend on whether a notebook or Python itself compiled the text."""


def keep_sources(root: Any) -> None:
    """Of a policy or a game. They then outlast an edit of the file, and go along to a worker."""
    for function in CodeDigest(root).functions:
        source_of(function)


class Source(NamedTuple):
    file: str
    text: str


def source_of(function: Any) -> Source:
    if _KEPT not in vars(function):
        file = function.__code__.co_filename
        vars(function)[_KEPT] = Source(file, "".join(linecache.getlines(file, function.__globals__)))
    return Source(*vars(function)[_KEPT])


def tree_of(function: Any) -> ast.FunctionDef | None:
    """None if the text is not at hand, or if it is no longer what the function does."""
    code = function.__code__
    tree, compiled = _definitions(source_of(function).text).get((code.co_name, code.co_firstlineno), (None, None))
    return deepcopy(tree) if compiled and list(_steps(compiled)) == list(_steps(code)) else None


@lru_cache(maxsize=16)
def _definitions(text: str) -> dict[tuple[str, int], tuple[ast.FunctionDef, types.CodeType | None]]:
    try:
        module = ast.parse(text)
        whole = compile(module, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except (SyntaxError, ValueError):
        return {}
    codes = {(code.co_name, code.co_firstlineno): code for code in nested_code(whole)}
    trees = (node for node in ast.walk(module) if isinstance(node, ast.FunctionDef))
    placed = {(tree.name, min([tree.lineno, *(each.lineno for each in tree.decorator_list)])): tree for tree in trees}
    return {place: (tree, codes.get(place)) for place, tree in placed.items()}


def _steps(code: types.CodeType) -> Iterator[Any]:
    for each in dis.get_instructions(code):
        if isinstance(each.argval, types.CodeType):
            yield from _steps(each.argval)
        elif each.opname not in _SPELLING:
            yield each.opname.replace("METHOD", "ATTR"), None if each.opcode in dis.hasjrel else each.argval


def code_of(tree: ast.FunctionDef, file: str) -> types.CodeType:
    """Of the function alone. What it took from an enclosing function, it now takes from its globals."""
    module = compile(ast.fix_missing_locations(ast.Module([tree], [])), file, "exec", dont_inherit=True)
    return next(each for each in reversed(module.co_consts) if isinstance(each, types.CodeType))
