"""Fingerprints of the source code that a compiled function depends on."""

import ast
import hashlib
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(rb"\b(?:from [\w.]+ )?import (?:\([^)]*\)|[\w., *]+)")


def _module_name(path: Path) -> str:
    parts = path.relative_to(_PACKAGE.parent).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


_PATHS = {_module_name(path): path for path in _PACKAGE.rglob("*.py") if path.is_file()}
_SOURCES_AT_START = {module: path.read_bytes() for module, path in _PATHS.items()}


def fingerprint(modules: Iterable[str]) -> str | None:
    """A hash of these modules and all that they import from simcore, or None if no hash can be trusted.

    Once a file is edited under a running process, nobody can tell which version that process loaded.
    """
    digest = hashlib.sha256()
    for module in sorted(_with_imports(modules)):
        if not _is_unchanged(module):
            return None
        digest.update(module.encode() + hashlib.sha256(_SOURCES_AT_START[module]).digest())
    return digest.hexdigest()


def _is_unchanged(module: str) -> bool:
    try:
        return _PATHS[module].read_bytes() == _SOURCES_AT_START[module]
    except (KeyError, OSError):
        return False


def _with_imports(modules: Iterable[str]) -> set[str]:
    found, waiting = set(), list(modules)
    while waiting:
        module = waiting.pop()
        if module not in found:
            found.add(module)
            waiting.extend(_imports(module))
    return found


@cache
def _imports(module: str) -> tuple[str, ...]:
    if module not in _PATHS:
        return ()
    # Parsing whole modules would take a fifth of a second at every start.
    statements = []
    for found in _IMPORT.finditer(_SOURCES_AT_START[module]):
        with suppress(SyntaxError):
            statements += ast.parse(found[0]).body
    return tuple(name for name in _imported_names(statements, module) if name in _PATHS)


def _imported_names(statements: Iterable[ast.stmt], module: str) -> Iterator[str]:
    package = _PATHS[module].relative_to(_PACKAGE.parent).parent.parts
    for node in statements:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) - node.level + 1] if node.level else ()
            origin = ".".join([*start, *filter(None, [node.module])])
            yield origin
            yield from (f"{origin}.{alias.name}" for alias in node.names)
