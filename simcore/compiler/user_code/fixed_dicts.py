"""Rewrites the reading of a dict that never changes as a row of comparisons. Its keys may then be cards' words."""

import ast
from collections.abc import Iterator, Mapping
from typing import Any

from simcore.compiler.user_code import syntax

_Parents = Mapping[ast.AST, ast.AST]


def rewrite_fixed_dicts(tree: ast.FunctionDef, outside: Mapping[str, Any]) -> Iterator[ast.FunctionDef]:
    """Changes the tree, and gives the helpers that it then calls. `outside` has the values of its global names."""
    bindings = syntax.bindings(tree)
    for name in [node for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id not in bindings]:
        if (written := _written_out(outside.get(name.id))) and _reading(name, parents := syntax.parents_in(tree)):
            syntax.replace(parents[name], name, syntax.located(written, name))
    for written in reversed([node for node in ast.walk(tree) if isinstance(node, ast.Dict)]):
        if written.keys and all(isinstance(key, ast.Constant) for key in written.keys):
            yield from _rewrite(tree, written, bindings)


def _written_out(value: Any) -> ast.expr | None:
    if type(value) is not dict or not all(type(each) in (int, float, bool, str) for each in _leaves(value)):
        return None
    frozen = {key: tuple(each) if type(each) is list else each for key, each in value.items()}
    return ast.parse(repr(frozen), mode="eval").body


def _leaves(table: dict[Any, Any]) -> Iterator[Any]:
    yield from table
    for value in table.values():
        yield from value if type(value) in (tuple, list) else [value]


def _rewrite(tree: ast.FunctionDef, written: ast.Dict, bindings: Mapping[str, int]) -> Iterator[ast.FunctionDef]:
    """The dict becomes the tuple of its values."""
    parents = syntax.parents_in(tree)
    match parents[written]:
        case ast.Assign([ast.Name(name)]) if bindings[name] == 1:
            uses: list[ast.expr] = [*syntax.uses(tree, name)]
        case _:
            uses = [written]
    if all(_reading(use, parents) for use in uses):
        keys = [key.value for key in written.keys if isinstance(key, ast.Constant)]
        for use in reversed(uses):
            yield _read_by_a_helper(use, keys, syntax.parents_in(tree))
        values = ast.copy_location(ast.Tuple(written.values, ast.Load()), written)
        syntax.replace(syntax.parents_in(tree)[written], written, values)


def _reading(use: ast.expr, parents: _Parents) -> tuple[ast.AST, str, list[ast.expr]] | None:
    """The expression that reads it, which kind of reading that is, and its arguments."""
    parent = parents[use]
    match parent, parents.get(parent):
        case ast.Subscript(table, key, ast.Load()), _ if table is use:
            return parent, "item", [key]
        case ast.Compare(key, [ast.In() | ast.NotIn() as test], [table]), _ if table is use:
            return parent, type(test).__name__, [key]
        case ast.Attribute(_, "get" | "items" | "keys" | "values" as kind), ast.Call(method, given, []) as whole:
            return (whole, kind, given) if method is parent and len(given) <= 2 * (kind == "get") else None
    return None


def _read_by_a_helper(use: ast.expr, keys: list[Any], parents: _Parents) -> ast.FunctionDef:
    reading = _reading(use, parents)
    assert reading
    whole, kind, arguments = reading
    # Of two equal keys, the later one counts.
    places = {key: place for place, key in enumerate(keys)}
    found = "".join(f"if key == {key!r}: return values[{place}]\n" for key, place in places.items())
    is_there = " or ".join(f"key == {key!r}" for key in places)
    body = {
        "item": f"{found}raise KeyError('the dict has no such key')",
        "get": f"{found}return {'default' if len(arguments) > 1 else None}",
        "In": f"return {is_there}",
        "NotIn": f"return not ({is_there})",
        "keys": f"return {list(places)!r}",
        "values": f"return [{', '.join(f'values[{place}]' for place in places.values())}]",
        "items": f"return [{', '.join(f'({key!r}, values[{place}])' for key, place in places.items())}]",
    }[kind]
    parameters = ", ".join(["values", "key", "default"][: 1 + len(arguments)])
    helper = syntax.function(syntax.new_name(), parameters, syntax.statements(body, whole), whole)
    syntax.replace(parents[whole], whole, syntax.call(helper.name, [use, *arguments], whole))
    return helper
