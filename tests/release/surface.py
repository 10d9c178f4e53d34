"""Looks at evenmatch from outside, as a user's script does. Nothing here may import an internal module."""

import hashlib
import inspect
import io
import json
import signal
import warnings
from contextlib import redirect_stderr, redirect_stdout
from importlib.metadata import entry_points
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import analysis

FOLDER = Path(__file__).parent
_NAMED_BY_THE_DATA = ("in", "out", "values", "field", "point", "favoured")
"""The keys inside these come from the cards, lists or policies in play."""


class Exit(NamedTuple):
    returncode: int
    stdout: str
    stderr: str


def recorded(name):
    return json.loads((FOLDER / "d0eac21" / f"{name}.json").read_text(encoding="utf-8"))


def command(*arguments):
    """Runs the installed command in this process."""
    (script,) = entry_points(group="console_scripts", name="evenmatch")
    out, errors, code = io.StringIO(), io.StringIO(), 0
    with (
        mock.patch("sys.argv", ["evenmatch", *map(str, arguments)]),
        mock.patch.object(signal, "signal"),
        warnings.catch_warnings(),
        redirect_stdout(out),
        redirect_stderr(errors),
    ):
        try:
            script.load()()
        except SystemExit as stop:
            code = stop.code or 0
    return Exit(code, out.getvalue(), errors.getvalue())


def arguments_of(function):
    return [[each.name, each.kind.name, repr(each.default)] for each in inspect.signature(function).parameters.values()]


def keys_of(value, path=""):
    """Each key with the way to it, such as `sides[].wins`."""
    if isinstance(value, list):
        return {key for item in value for key in keys_of(item, f"{path}[]")}
    if not isinstance(value, dict) or path.rpartition(".")[2] in _NAMED_BY_THE_DATA:
        return set()
    paths = {f"{path}.{name}".lstrip("."): item for name, item in value.items()}
    return {*paths, *(key for inner, item in paths.items() for key in keys_of(item, inner))}


def members_of(result):
    """The columns of each of a result's frames, and its kinds of plot."""
    frames = {name: getattr(result, name) for name in ("frame", "summary", "worlds", "turns") if hasattr(result, name)}
    return {"plots": list(result.plots), **{name: list(frame.columns) for name, frame in frames.items()}}


def games_of(game, policy, games):
    """The wins of each side, and a digest of how every game went."""
    result = analysis.play(game, games=games, seed=7, policy=policy, keep_rows=True, progress=False)
    rows = result.frame[["winner", "first", "turns", "end", "decisions"]].to_csv(lineterminator="\n")
    return [*(side["wins"] for side in result.to_dict()["sides"]), hashlib.sha256(rows.encode()).hexdigest()[:16]]
