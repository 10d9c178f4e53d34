"""Runs evenmatch as a user would, and measures the whole process."""

import os
import subprocess
import sys
import time
from pathlib import Path

from benchmark.figure import Figure

_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10
"""In the unit of `ru_maxrss`."""
_FLAT = 1.1


def cost(*arguments: object, cache: Path | None = None) -> tuple[float, float]:
    """The command's seconds, and its peak memory in megabytes."""
    command = [sys.executable, "-P", "-m", "analysis.cli", *map(str, arguments)]
    environment, started = os.environ | ({"EVENMATCH_CACHE": str(cache)} if cache else {}), time.perf_counter()
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{' '.join(command)} failed")
    return time.perf_counter() - started, usage.ru_maxrss / _MEGABYTE


def flat_memory(name: str, few: float, many: float) -> Figure:
    return Figure(name, many / few, "x", _FLAT, False, f"{many:.0f} MB against {few:.0f} MB")
