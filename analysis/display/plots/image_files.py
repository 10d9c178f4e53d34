"""Saves figures as PNG and SVG files, in matplotlib's default style. It sets that style for its whole process."""

import io
import pickle
import sys
from contextlib import suppress
from typing import Any

import matplotlib.style

from analysis.display.images import Image
from analysis.display.plots.figures import figure_of

_AS_TEXT: Any = {"svg.fonttype": "none", "svg.hashsalt": "evenmatch"}
"""An SVG keeps its words as words, and is the same file at every run."""


def serve() -> None:
    matplotlib.style.use(["default", _AS_TEXT])
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(_file_of(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.flush()


def _file_of(image: Image) -> bytes:
    file, metadata = io.BytesIO(), {"Date": None} if image.format == "svg" else {}
    figure_of(image.chart, image.inches, image.colours).savefig(file, format=image.format, metadata=metadata)
    return file.getvalue()
