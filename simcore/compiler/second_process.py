"""Compiles some kernels into the cache in a second process, since numba compiles on one thread at a time."""

import os
import pkgutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from simcore.compiler.cache import entry_path


@contextmanager
def compiling_aside(kernels: Iterable[Any]) -> Iterator[None]:
    """For kernels that are named in simcore's own modules.

    Whoever asks for one in the block waits for it, or compiles it as usual if the other process has not begun to.
    """
    paths = {each.function: entry_path(each.function, each.signatures[0], each.modules) for each in kernels}
    missing = [f"{each.__module__}:{each.__qualname__}" for each, path in paths.items() if path and not path.exists()]
    with ExitStack() as started:
        if missing and sys.executable:
            with suppress(OSError):
                process = started.enter_context(_started(missing))
                started.callback(process.kill)
        yield


def _started(names: list[str]) -> subprocess.Popen[bytes]:
    search_path = os.pathsep.join(filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]))
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, *names],
        env=os.environ | {"PYTHONPATH": search_path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


if __name__ == "__main__":
    for name in sys.argv[1:]:
        _ = pkgutil.resolve_name(name).entry_point
