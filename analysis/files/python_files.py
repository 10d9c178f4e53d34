"""Runs a user's Python file, afresh each time, and takes one name from it."""

import linecache
import sys
import threading
import traceback
import types
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from analysis.files.reading import is_confined, located, note_input
from analysis.files.text import read_bytes
from simcore.errors import InputError, quoted, unknown

_MODULE = "evenmatch_user_file"
_one_at_a_time = threading.RLock()
"""Python has one import path and one table of modules, and two users' files may have neighbours of the same name."""


def split_reference(text: str) -> tuple[Path, str] | None:
    """The two parts of FILE.py:NAME, or None if the text is not of that form. The name may be left out."""
    file, _, name = (text, "", "") if text.lower().endswith(".py") else text.rpartition(":")
    return (Path(file).expanduser(), name.strip()) if file.lower().endswith(".py") else None


def load(path: Path, name: str, kind: str, fits: Callable[[Any], bool], advice: str) -> Any:
    if is_confined():
        raise InputError(f"{path}: the app runs no Python file that is named in the browser")
    with _one_at_a_time:
        names = _run(path)
    fitting = [each for each, value in names.items() if fits(value)]
    if name in fitting or (not name and len(fitting) == 1):
        note_input(path, read_bytes(path), names[name or fitting[0]])
        return names[name or fitting[0]]
    if name in names or not fitting:
        raise InputError(f"{path}: {f'{quoted(name)} is not a' if name in names else 'there is no'} {kind}. {advice}")
    if not name:
        raise InputError(f"{path}: say which {kind}, as in {path}:{fitting[0]}. It has {', '.join(fitting)}")
    raise InputError(f"{path}: {unknown(kind, name, fitting)}")


def _run(path: Path) -> dict[str, Any]:
    file = located(path)
    try:
        source = file.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    module = sys.modules[_MODULE] = types.ModuleType(_MODULE)
    module.__file__ = str(file)
    linecache.checkcache()
    try:
        with _importing_beside(file):
            exec(compile(source, str(file), "exec", dont_inherit=True), vars(module))
    except InputError:
        raise
    except SyntaxError as error:
        raise InputError(f"{error.filename or path}, line {error.lineno or 1}: {error.msg}") from None
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(file)]
        raise InputError(f"{path}, line {lines[-1] if lines else 1}: {type(error).__name__}: {error}") from None
    finally:
        # Nothing else could import it, so what it defines must be sent to a worker whole.
        del sys.modules[_MODULE]
    return vars(module)


@contextmanager
def _importing_beside(path: Path) -> Iterator[None]:
    """Lets the file import its neighbours, and forgets them afterwards so that an edit to one takes effect."""
    folder, known, wrote_bytecode = path.resolve().parent, set(sys.modules), sys.dont_write_bytecode
    sys.path.append(str(folder))
    sys.dont_write_bytecode = True
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        sys.path_importer_cache.pop(str(folder), None)
        sys.dont_write_bytecode = wrote_bytecode
        for name in sys.modules.keys() - known:
            top, file = name.partition(".")[0], Path(getattr(sys.modules[name], "__file__", None) or "/")
            if top not in known and (file == folder / f"{top}.py" or file.is_relative_to(folder / top)):
                del sys.modules[name]
