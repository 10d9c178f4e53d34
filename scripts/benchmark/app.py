"""How soon the app answers, with warm kernels."""

import json
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any

from benchmark.figure import Figure

_EDITS = {"bionicle": ("TOA-1", "life", 8), "bakugan": ("BB-93", "cost", 1)}
_REPEATS, _MOVES = 5, 40
_POLL_SECONDS = 0.02

Call = Callable[..., Any]


def _call(address: str, path: str, method: str = "GET", body: Any = None) -> Any:
    content = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(
        f"{address}api/{path}", content, {"Content-Type": "application/json"}, method=method
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        return json.load(response)


def _outcome(call: Call, job: int) -> Any:
    while not (found := call(f"jobs/{job}"))["outcome"]:
        assert found["state"] == "running", found
        time.sleep(_POLL_SECONDS)
    return found["outcome"]


def _seconds(task: Callable[[], object]) -> float:
    started = time.perf_counter()
    task()
    return time.perf_counter() - started


def _edits(call: Call, game: str) -> list[float]:
    """The first one warms the kernels, and does not count."""
    card, column, value = _EDITS[game]

    def edit(old: int) -> None:
        body = {"card": card, "column": column, "text": str(old + 1), "seen": str(old)}
        _outcome(call, call(f"games/{game}/cell", "PUT", body)["job"])

    return [_seconds(partial(edit, value + step)) for step in range(_REPEATS + 1)][1:]


def _replies(call: Call, game: str) -> list[float]:
    state = _outcome(call, call(f"games/{game}/play", "POST", {"side": 0, "opponent": "expert"})["job"])

    def move() -> None:
        state.update(
            call(f"games/{game}/play/move", "POST", {"number": state["number"], "step": state["step"], "index": 0})
        )

    return [_seconds(move) for _ in range(_MOVES) if not state["over"]]


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "analysis.cli", "app", "--no-browser", "--json", "--folder", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as app:
            assert app.stdout
            call = partial(_call, json.loads(app.stdout.readline())["address"])
            try:
                for game in _EDITS:
                    edits, replies = _edits(call, game), _replies(call, game)
                    yield Figure(
                        f"{game}, from an edit to its first estimate",
                        max(edits),
                        "s",
                        1,
                        False,
                        f"the slowest of {len(edits)}",
                    )
                    yield Figure(
                        f"{game}, from a move to the expert's reply",
                        max(replies),
                        "s",
                        0.5,
                        False,
                        f"the slowest of {len(replies)}",
                    )
                call("games/bakugan/studies/meta", "POST", {})
                time.sleep(1)
                loads = [_seconds(partial(call, "games/bionicle/cards")) for _ in range(_REPEATS)]
                yield Figure(
                    "The cards of a page, while `meta` runs",
                    median(loads),
                    "s",
                    1,
                    False,
                    f"the median of {len(loads)}",
                )
            finally:
                app.kill()
