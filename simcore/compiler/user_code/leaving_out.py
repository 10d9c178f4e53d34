"""Takes a faulty statement out of a function, so that the compiler can go on to find the next fault."""

import ast
from collections.abc import Iterator
from typing import Any

_LOST = "__lost"
_FILLING = ("append", "extend", "insert")


class Damage:
    """What leaving statements out has done. A fault in a statement that it touches may be no fault of the user's."""

    def __init__(self) -> None:
        self.statements = 0
        self.functions: set[str] = set()
        """Those that have lost a `return`."""
        self._variables: set[tuple[str, str]] = set()
        """Those that have lost a value, each after its function's name."""
        self._unfilled: set[tuple[str, str]] = set()
        """The same, for the lists that have lost an item. An empty one may then have no type."""

    def touches(self, tree: ast.FunctionDef, line: int) -> bool:
        for each in ast.walk(tree):
            if isinstance(each, ast.Assign) and self._reads_any(tree, [each]):
                self._variables |= {(tree.name, name) for name in _lost_by(each)}
        parts = [part for block, at in _statements_at(tree, line) for part in _own_parts(block[at])]
        lists = (part for part in parts if isinstance(part, ast.Assign) and isinstance(part.value, ast.List))
        is_unfilled = any((tree.name, name) in self._unfilled for each in lists for name in _lost_by(each))
        return is_unfilled or self._reads_any(tree, parts)

    def _reads_any(self, tree: ast.FunctionDef, parts: list[Any]) -> bool:
        nodes = [node for part in parts for node in ast.walk(part)]
        read = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
        called = read | {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        return bool(called & self.functions) or any((tree.name, name) in self._variables for name in read)

    def leave_out(self, tree: ast.FunctionDef, line: int) -> bool:
        """Returns whether there was a statement to leave out."""
        for block, place in _statements_at(tree, line):
            statement = block[place]
            if ast.dump(stand_in := _harmless(statement)) != ast.dump(statement):
                self._variables |= {(tree.name, name) for name in _lost_by(statement)}
                self._unfilled |= {(tree.name, name) for name in _filled_by(statement)}
                self.functions |= {tree.name} if isinstance(statement, ast.Return) else set()
                block[place], self.statements = stand_in, self.statements + 1
                return True
        return False


def _lost_by(statement: ast.stmt) -> set[str]:
    """A loop's variables are renamed, since the next loop may well use their names again."""
    owners = [statement.target] if isinstance(statement, ast.For) else _own_parts(statement)
    inner = {id(node) for each in ast.walk(statement) if isinstance(each, ast.comprehension) for node in ast.walk(each)}
    nodes = (node for owner in owners for node in ast.walk(owner) if id(node) not in inner)
    names = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    if not isinstance(statement, ast.For):
        return names
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and node.id in names:
            node.id += _LOST
    return {name + _LOST for name in names}


def _filled_by(statement: ast.stmt) -> set[str]:
    """With the statements that it governs, which may read a variable that it no longer sets."""
    nodes = list(ast.walk(statement))
    lists = [each.value for each in nodes if isinstance(each, ast.Attribute) and each.attr in _FILLING]
    lists += [each.target for each in nodes if isinstance(each, ast.AugAssign)]
    return {each.id for each in lists if isinstance(each, ast.Name)}


def _statements_at(node: ast.AST, line: int) -> Iterator[tuple[list[ast.stmt], int]]:
    """The outermost first, where its own part is on that line."""
    for block in (getattr(node, name, []) for name in ("body", "orelse")):
        for place, statement in enumerate(block):
            last = max(getattr(part, "end_lineno", 0) for part in _own_parts(statement))
            if statement.lineno <= line <= last:
                yield block, place
            if isinstance(statement, ast.If | ast.While | ast.For):
                yield from _statements_at(statement, line)


def _own_parts(statement: ast.stmt) -> list[ast.AST]:
    """Without the statements that it governs."""
    if isinstance(statement, ast.If | ast.While):
        return [statement.test]
    return [statement.target, statement.iter] if isinstance(statement, ast.For) else [statement]


def _harmless(statement: ast.stmt) -> ast.stmt:
    text = {
        ast.If: "if bool(1): pass",
        ast.While: "while bool(1): pass",
        ast.For: "for _ in range(1): pass",
        ast.Return: "raise RuntimeError",
    }.get(type(statement), "pass")
    (stand_in,) = ast.parse(text).body
    for node in ast.walk(stand_in):
        ast.copy_location(node, _own_parts(statement)[0])
    if isinstance(statement, ast.If | ast.While | ast.For) and isinstance(stand_in, ast.If | ast.While | ast.For):
        stand_in.body, stand_in.orelse = statement.body, statement.orelse
    return stand_in
