"""Draws charts as image files, in a helper process.

matplotlib's settings belong to a whole process. Drawing here would either let a notebook's dark theme into the file,
or change the settings under the user's other plots.
"""

import atexit
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from analysis.display.charts import Chart
from analysis.display.palette import SIDE_COLOURS

WIDE, NARROW = 8.0, 4.0
"""In inches: for a page, and for a phone."""
_PACKAGES = Path(__file__).parents[2]

_idle_helpers: list[subprocess.Popen[bytes]] = []
"""They are kept for the next image, since loading matplotlib takes longer than drawing."""
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle_helpers.clear)


@dataclass(frozen=True)
class Image:
    chart: Chart
    format: str
    """png or svg."""
    inches: float = WIDE
    colours: Sequence[str] = SIDE_COLOURS


def image_of(chart: Chart, image_format: str, inches: float = WIDE, colours: Sequence[str] = SIDE_COLOURS) -> bytes:
    helper = _take_a_helper()
    assert helper.stdin and helper.stdout
    try:
        pickle.dump(Image(chart, image_format, inches, colours), helper.stdin)
        helper.stdin.flush()
        file: bytes = pickle.load(helper.stdout)
    except BaseException as error:
        _stop(helper)
        if isinstance(error, EOFError | BrokenPipeError):
            raise RuntimeError("a plot could not be drawn. The cause is on standard error") from None
        raise
    _idle_helpers.append(helper)
    return file


def _take_a_helper() -> subprocess.Popen[bytes]:
    with suppress(IndexError):
        while (helper := _idle_helpers.pop()).poll() is not None:
            _stop(helper)
        return helper
    # Our own packages come first, since a user's script may be called analysis.py.
    import_path = os.pathsep.join(str(Path(each).absolute()) for each in (str(_PACKAGES), *sys.path))
    return subprocess.Popen(
        [sys.executable, "-P", "-W", "ignore", "-m", "analysis.display.plots"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=_PACKAGES,
        env=os.environ | {"PYTHONPATH": import_path, "MPLBACKEND": "agg"},
    )


def _stop(helper: subprocess.Popen[bytes]) -> None:
    with suppress(BrokenPipeError), helper:
        helper.kill()


@atexit.register
def _stop_all() -> None:
    while _idle_helpers:
        _stop(_idle_helpers.pop())
