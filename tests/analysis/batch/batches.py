"""A small batch of a user's own, and ways to watch it run as a real process."""

import subprocess
import time
from contextlib import contextmanager

from tests.support import COMMAND

STUDIES = """
[defaults]
game = "pig"

[[study]]
name = "rows"
command = "play"
games = 1_000_000
policy = ["mine.py:careful", "default"]

[[study]]
name = "search"
command = "tune"
games = 1000
budget = 2e6
against = "hold:25"

[[study]]
name = "grid"
command = "verdict"
grid.target = [50, 100]
"""
POLICY = """
import analysis
from limits import LIMIT

@analysis.policy
def careful(view, actions):
    return actions.hold if view.turn_total >= LIMIT else actions.roll
"""


def write_batch(folder, studies=STUDIES, limit=15):
    (folder / "mine.py").write_text(POLICY)
    (folder / "limits.py").write_text(f"LIMIT = {limit}")
    (folder / "batch.toml").write_text(studies, encoding="utf-8")
    return folder / "batch.toml"


def results_in(out):
    files = [out / "summary.parquet", *(out / "studies").rglob("*.*")]
    return {path.relative_to(out).as_posix(): path.read_bytes() for path in files}


def chunks_of(out, study):
    return sorted((out / "chunks" / study).glob("*.parquet"))


@contextmanager
def started(*command, **options):
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def running(file, out, *options):
    return started(*COMMAND, "run", file, "--out", out, *options)


def wait_until(condition, process):
    deadline = time.monotonic() + 300
    while not condition():
        assert process.poll() is None and time.monotonic() < deadline, "it ended before the point to stop it at"
        time.sleep(0.005)
