"""Rewrites what numba cannot compile, such as generators and `key=`, as calls of plain functions with loops."""

import ast
from collections.abc import Collection, Mapping
from copy import deepcopy
from typing import Any

from simcore.compiler.user_code import syntax
from simcore.compiler.user_code.digest import globals_in
from simcore.compiler.user_code.fixed_dicts import rewrite_fixed_dicts
from simcore.compiler.user_code.inner_functions import take_out_inner_functions
from simcore.compiler.user_code.source import code_of

# In these, EACH stands for the loops that give each `_item`, and KEY for its key.
_FOLDS = {
    "sum": "_total = _start\nfor EACH in _:\n _total = _total + _item\nreturn _total",
    "any": "for EACH in _:\n if _item: return True\nreturn False",
    "all": "for EACH in _:\n if not _item: return False\nreturn True",
    "next": "for EACH in _:\n return _item\n{otherwise}",
    "list": "_items = []\nfor EACH in _:\n _items.append(_item)\nreturn _items",
    "reversed": "_items = []\nfor EACH in _:\n _items.append(_item)\nreturn _items[::-1]",
    **dict.fromkeys(
        ("min", "max"),
        """
_is_found = False
for EACH in _:
    _key = KEY
    if not _is_found:
        _best, _best_key, _is_found = _item, _key, True
    elif _key {better} _best_key:
        _best, _best_key = _item, _key
if _is_found:
    return _best
{otherwise}""",
    ),
    "sorted": """
_items, _keys = [], []
for EACH in _:
    _key = KEY
    _items.append(_item)
    _keys.append(_key)
    _place = len(_keys) - 1
    while _place and (_key > _keys[_place - 1] if _reverse else _key < _keys[_place - 1]):
        _items[_place], _keys[_place] = _items[_place - 1], _keys[_place - 1]
        _place -= 1
    _items[_place], _keys[_place] = _item, _key
return _items""",
}
_OPTIONS = {
    "sum": ("start",),
    "next": ("default",),
    "min": ("key", "default"),
    "max": ("key", "default"),
    "sorted": ("key", "reverse"),
}
_USUAL = {"start": 0, "reverse": False}
_NEED_A_GENERATOR = ("sum", "next", "list")
"""numba knows their other uses."""
_OWN = "__each"


def rewritten(tree: ast.FunctionDef, outside: Mapping[str, Any]) -> list[ast.FunctionDef]:
    """The function, and then the helpers that it now calls. `outside` has the values of its global names."""
    tree = deepcopy(tree)
    helpers = [*rewrite_fixed_dicts(tree, outside), *take_out_inner_functions(tree)]
    rewriter = _Rewriter(deepcopy(tree), outside)
    tree.body = [rewriter.visit(statement) for statement in tree.body]
    return [tree, *(each for helper in (*helpers, *rewriter.helpers) for each in rewritten(helper, outside))]


class _Rewriter(ast.NodeTransformer):
    def __init__(self, whole: ast.FunctionDef, outside: Collection[str]) -> None:
        self._whole, self._variables = whole, syntax.bindings(whole)
        self._taken = {*self._variables, *outside}
        self.helpers: list[ast.FunctionDef] = []

    def visit_If(self, node: ast.If) -> ast.AST:
        """numba cannot follow := in a test."""
        self.generic_visit(node)
        if not isinstance(test := _worked_out_first(node.test), ast.NamedExpr):
            return node
        syntax.replace(syntax.parents_in(node)[test], test, syntax.read(test.target.id, test))
        (block,) = syntax.statements("if True: pass", test)
        assert isinstance(block, ast.If)
        block.body = [ast.copy_location(ast.Assign([test.target], test.value), test), node]
        return block

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        match node.value:
            case ast.Call(ast.Attribute(items, "sort"), [], options) if any(each.arg == "key" for each in options):
                ordered = syntax.call("sorted", [deepcopy(items)], node)
                ordered.keywords = options
                whole = ast.copy_location(ast.Subscript(items, syntax.located(ast.Slice(), node), ast.Store()), node)
                return self.generic_visit(ast.copy_location(ast.Assign([whole], ordered), node))
        return self.generic_visit(node)

    def visit_SetComp(self, node: ast.SetComp) -> ast.AST:
        items = ast.copy_location(ast.GeneratorExp(node.elt, node.generators), node)
        return syntax.call("set", [self.visit(items)], node)

    def visit_ListComp(self, node: ast.ListComp) -> ast.AST:
        if not _named_in(node):
            return self.generic_visit(node)
        return self.visit_GeneratorExp(ast.copy_location(ast.GeneratorExp(node.elt, node.generators), node))

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """Words in quotes are checked one by one, and so they must be compared one by one."""
        self.generic_visit(node)
        words = getattr(node.comparators[0], "elts", ())
        are_words = words and all(isinstance(each, ast.Constant) and isinstance(each.value, str) for each in words)
        if not are_words or len(node.ops) > 1 or not isinstance(node.ops[0], ast.In | ast.NotIn):
            return node
        test = " or ".join(f"_item == {ast.unparse(each)}" for each in words)
        body = f"return {test}" if isinstance(node.ops[0], ast.In) else f"return not ({test})"
        return self._call(node, syntax.statements(body, node), {"_item": node.left})

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.AST:
        """Anywhere else, a list of its items will do."""
        return self._fold("list", node, node, {})

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = node.func.id if isinstance(node.func, ast.Name) and node.func.id not in self._taken else ""
        if name not in _FOLDS or not node.args or any(isinstance(each, ast.Starred) for each in node.args):
            return self.generic_visit(node)
        options, (items, *others) = {str(each.arg): each.value for each in node.keywords}, node.args
        if name in ("min", "max") and others:
            items, others = ast.copy_location(ast.Tuple(node.args, ast.Load()), node), []
        allowed = _OPTIONS.get(name, ())
        options |= dict(zip(allowed, others, strict=False))
        is_known_to_numba = not isinstance(items, ast.GeneratorExp) and (
            name in _NEED_A_GENERATOR or (name in ("min", "max", "sorted") and not options.keys() - {"reverse"})
        )
        if is_known_to_numba or len(others) > len(allowed) or options.keys() - {*allowed}:
            return self.generic_visit(node)
        return self._fold(name, node, items, options)

    def _fold(self, name: str, node: ast.expr, items: ast.expr, options: dict[str, ast.expr]) -> ast.AST:
        if any(len(syntax.uses(self._whole, each)) > len(syntax.uses(node, each)) for each in _named_in(node)):
            # A helper could not set that variable, and so numba is left to refuse it.
            return node
        key = options.pop("key", None)
        otherwise = "return _default" if "default" in options else f"raise ValueError('{name}() found nothing')"
        body = syntax.statements(_FOLDS[name].format(better="<" if name == "min" else ">", otherwise=otherwise), node)
        given = {f"_{each}": ast.Constant(_USUAL[each]) for each in _OPTIONS.get(name, ()) if each in _USUAL}
        arguments = {"_source": items.generators[0].iter if isinstance(items, ast.GeneratorExp) else items, **given}
        arguments |= {f"_{each}": value for each, value in options.items()}
        filler = _Filler(_with_own_variables(items), self._key_of(key, node))
        body = [filler.visit(statement) for statement in body]
        return self._call(node, body, {each: self.visit(value) for each, value in arguments.items()})

    def _key_of(self, key: ast.expr | None, node: ast.expr) -> ast.expr:
        item = syntax.read("_item", node)
        if key is None:
            return item
        if isinstance(key, ast.Lambda) and len(key.args.args) == 1:
            # In a function of its own, its parameter cannot be mistaken for a variable of the same name.
            return self._call(key, [ast.copy_location(ast.Return(key.body), key)], {key.args.args[0].arg: item})
        return ast.copy_location(ast.Call(key, [item], []), key)

    def _call(self, node: ast.expr, body: list[ast.stmt], arguments: dict[str, Any]) -> ast.Call:
        """Of a new helper with that body. It is also handed the variables that it reads."""
        name = syntax.new_name()
        read = {*globals_in(code_of(syntax.function(name, ", ".join(arguments), body, node), ""))}
        arguments |= {each: syntax.read(each, node) for each in sorted(read & self._variables.keys())}
        self.helpers.append(syntax.function(name, ", ".join(arguments), body, node))
        return syntax.call(name, [*arguments.values()], node)


def _worked_out_first(node: ast.expr) -> ast.expr:
    match node:
        case ast.Compare(first) | ast.BinOp(first) | ast.UnaryOp(_, first) | ast.BoolOp(_, [first, *_]):
            return _worked_out_first(first)
    return node


def _named_in(tree: ast.AST) -> set[str]:
    """By :=."""
    return {node.target.id for node in ast.walk(tree) if isinstance(node, ast.NamedExpr)}


class _Filler(ast.NodeTransformer):
    """Puts the loops and the key into one of `_FOLDS`."""

    def __init__(self, items: ast.expr, key: ast.expr) -> None:
        self._items, self._key = items, key

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return self._key if node.id == "KEY" else node

    def visit_For(self, node: ast.For) -> ast.AST:
        body: list[ast.stmt] = [self.visit(statement) for statement in node.body]
        items = self._items
        source = syntax.read("_source", node)
        if not isinstance(items, ast.GeneratorExp):
            return ast.copy_location(
                ast.For(syntax.located(ast.Name("_item", ast.Store()), node), source, body, []), node
            )
        body = [ast.copy_location(ast.Assign([ast.Name("_item", ast.Store())], items.elt), items.elt), *body]
        for clause in reversed(items.generators):
            for test in reversed(clause.ifs):
                body = [ast.copy_location(ast.If(test, body, []), test)]
            iterable = source if clause is items.generators[0] else clause.iter
            body = [ast.copy_location(ast.For(clause.target, iterable, body, []), clause.iter)]
        return body[0]


def _with_own_variables(items: ast.expr) -> ast.expr:
    """A generator's variables get new names, since a key may read others that have the old ones."""
    items = deepcopy(items)
    targets = (node for clause in getattr(items, "generators", ()) for node in ast.walk(clause.target))
    old = {node.id for node in targets if isinstance(node, ast.Name)} if isinstance(items, ast.GeneratorExp) else set()
    for node in ast.walk(items):
        if isinstance(node, ast.Name) and node.id in old:
            node.id += _OWN
        elif isinstance(node, ast.arg) and node.arg in old:
            node.arg += _OWN
    return items
