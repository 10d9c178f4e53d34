"""What the rewritings of a user's function share."""

import ast
from collections import Counter
from itertools import count
from typing import TypeVar

Node = TypeVar("Node", bound=ast.AST)
_NUMBERS = count()


def new_name() -> str:
    return f"_rewritten_{next(_NUMBERS)}"


def located(tree: Node, place: ast.AST) -> Node:
    """So that a fault in it is reported at the user's line."""
    for node in ast.walk(tree):
        ast.copy_location(node, place)
    return tree


def statements(text: str, place: ast.AST) -> list[ast.stmt]:
    return [located(statement, place) for statement in ast.parse(text).body]


def function(name: str, parameters: str, body: list[ast.stmt], place: ast.AST) -> ast.FunctionDef:
    (tree,) = statements(f"def {name}({parameters}): pass", place)
    assert isinstance(tree, ast.FunctionDef)
    tree.body = body
    return tree


def read(name: str, place: ast.AST) -> ast.Name:
    return located(ast.Name(name, ast.Load()), place)


def call(name: str, arguments: list[ast.expr], place: ast.AST) -> ast.Call:
    return ast.copy_location(ast.Call(read(name, place), arguments, []), place)


def bindings(tree: ast.AST) -> Counter[str]:
    """How often each name is given a value inside the tree, in any of its scopes."""
    nodes = [node for node in ast.walk(tree) if node is not tree]
    names = Counter(node.id for node in nodes if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load))
    names.update(node.arg for node in nodes if isinstance(node, ast.arg))
    names.update(node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.MatchAs) and node.name)
    return names


def uses(tree: ast.AST, name: str) -> list[ast.Name]:
    nodes = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return [node for node in nodes if node.id == name and isinstance(node.ctx, ast.Load)]


def parents_in(tree: ast.AST) -> dict[ast.AST, ast.AST]:
    return {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}


def replace(parent: ast.AST, old: ast.AST, new: ast.AST) -> None:
    for field, value in ast.iter_fields(parent):
        if value is old:
            setattr(parent, field, new)
        elif isinstance(value, list):
            value[:] = [new if each is old else each for each in value]
