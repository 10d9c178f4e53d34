"""Loads our `analysis` package, even where a user's own `analysis.py` comes first on the import path."""

import sys
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType

_NAME = "analysis"
_FOLDER = Path(__file__).parents[1] / _NAME


def load_analysis() -> ModuleType:
    found = _file_that_import_finds()
    if found == (_FOLDER / "__init__.py").resolve():
        return import_module(_NAME)
    # Our modules import one another through these, so they never ask who holds the name `analysis` itself.
    for subpackage in iter_modules([str(_FOLDER)], f"{_NAME}."):
        if subpackage.name not in sys.modules:
            sys.modules[subpackage.name] = _load(subpackage.name, _FOLDER)
    package = _load(_NAME, _FOLDER.parent)
    # The running script has no use for its own name, and pickle would run it again to find our classes.
    if found == _file_of(sys.modules["__main__"]):
        sys.modules.setdefault(_NAME, package)
    return package


def _file_that_import_finds() -> Path | None:
    if _NAME in sys.modules:
        return _file_of(sys.modules[_NAME])
    spec = find_spec(_NAME)
    return Path(spec.origin).resolve() if spec and spec.origin else None


def _file_of(module: ModuleType) -> Path | None:
    file = getattr(module, "__file__", None)
    return Path(file).resolve() if file else None


def _load(name: str, folder: Path) -> ModuleType:
    spec = PathFinder.find_spec(name, [str(folder)])
    assert spec and spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
