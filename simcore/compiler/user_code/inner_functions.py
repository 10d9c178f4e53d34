"""Moves a function that is defined inside another out of it, and hands it the variables that it read there.

numba would paste it in, which fails for `*args`, and for a call from a generator or a key.
"""

import ast
from collections.abc import Iterator, Mapping
from copy import deepcopy

from simcore.compiler.user_code import syntax
from simcore.compiler.user_code.digest import globals_in
from simcore.compiler.user_code.source import code_of

_SCOPES = ast.FunctionDef | ast.Lambda | ast.GeneratorExp | ast.ListComp | ast.SetComp | ast.DictComp


def take_out_inner_functions(tree: ast.FunctionDef) -> Iterator[ast.FunctionDef]:
    """Changes the tree. One that cannot be moved safely is left to numba."""
    for statement in list(_own_statements(tree)):
        inner = _as_a_function(statement)
        if inner and _is_movable(inner, tree):
            parents, uses = syntax.parents_in(tree), syntax.uses(tree, inner.name)
            shared = sorted({*globals_in(code_of(inner, ""))} & syntax.bindings(tree).keys())
            if all(_is_called(use, parents) and not _hidden_at(use, parents, tree) & {*shared} for use in uses):
                inner.name = syntax.new_name()
                inner.args.args[:0] = [syntax.located(ast.arg(name), statement) for name in shared]
                for use in uses:
                    _redirect(use, parents[use], inner.name, shared)
                syntax.replace(parents[statement], statement, syntax.located(ast.Pass(), statement))
                yield inner


def _own_statements(node: ast.AST) -> Iterator[ast.stmt]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            yield child
        if not isinstance(child, _SCOPES):
            yield from _own_statements(child)


def _as_a_function(statement: ast.stmt) -> ast.FunctionDef | None:
    match statement:
        case ast.FunctionDef():
            return deepcopy(statement)
        case ast.Assign([ast.Name(name)], ast.Lambda(parameters, result)):
            inner = syntax.function(name, "", [ast.copy_location(ast.Return(deepcopy(result)), result)], statement)
            inner.args = deepcopy(parameters)
            return inner
    return None


def _is_movable(inner: ast.FunctionDef, outer: ast.FunctionDef) -> bool:
    parameters, names = inner.args, syntax.bindings(outer)
    later = (node.name for node in ast.walk(outer) if isinstance(node, ast.FunctionDef) and node is not outer)
    return (
        names[inner.name] == 1
        and not any(syntax.uses(inner, name) for name in {inner.name, *later} - syntax.bindings(inner).keys())
        and not (inner.decorator_list or parameters.posonlyargs or parameters.kwonlyargs)
        and all(isinstance(each, ast.Constant) for each in parameters.defaults)
        and not any(isinstance(node, ast.Nonlocal) for node in ast.walk(inner))
    )


def _is_called(use: ast.Name, parents: Mapping[ast.AST, ast.AST]) -> bool:
    parent = parents[use]
    return getattr(parent, "func", None) is use or (isinstance(parent, ast.keyword) and parent.arg == "key")


def _hidden_at(node: ast.AST, parents: Mapping[ast.AST, ast.AST], outer: ast.AST) -> set[str]:
    """The names that mean something else there than they do in the outer function."""
    names = set[str]()
    while (node := parents[node]) is not outer:
        names |= syntax.bindings(node).keys() if isinstance(node, _SCOPES) else set()
    return names


def _redirect(use: ast.Name, parent: ast.AST, name: str, shared: list[str]) -> None:
    if isinstance(parent, ast.Call):
        parent.func, parent.args[:0] = syntax.read(name, use), [syntax.read(each, use) for each in shared]
    else:
        key = ast.parse(f"lambda _each: {name}({', '.join([*shared, '_each'])})", mode="eval").body
        syntax.replace(parent, use, syntax.located(key, use))
