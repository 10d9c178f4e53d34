"""What a whole command costs: its first compile, its start-up and its memory."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmark.figure import Figure

_WARM_STARTS = 5
_FEW_GAMES = 200_000
_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10
"""In the unit of `ru_maxrss`."""
_FLAT = 1.1


def _cost(cache: Path, *arguments: object) -> tuple[float, float]:
    """The command's seconds, and its peak memory in megabytes."""
    command = [sys.executable, "-P", "-m", "analysis.cli", *map(str, arguments)]
    environment, started = {**os.environ, "EVENMATCH_CACHE": str(cache)}, time.perf_counter()
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{' '.join(command)} failed")
    return time.perf_counter() - started, usage.ru_maxrss / _MEGABYTE


def _memory(name: str, cache: Path, *arguments: object) -> Figure:
    few, many = (_cost(cache, "play", "pig", "--games", _FEW_GAMES * factor, *arguments)[1] for factor in (1, 100))
    return Figure(name, many / few, "x", _FLAT, False, f"{many:.0f} MB against {few:.0f} MB")


def _variants_memory(cache: Path) -> Figure:
    variants = [f"--variant=BB-91.effect=power +{number}" for number in range(1, 1001)]
    few, many = (_cost(cache, "compare", "bakugan", "--games", 500, *variants[:size])[1] for size in (10, 1000))
    return Figure(
        "Peak memory, 1,000 variants to 10", many / few, "x", _FLAT, False, f"{many:.0f} MB against {few:.0f} MB"
    )


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        cache, one_game = Path(folder, "cache"), ("play", "bionicle", "--games", 1)
        yield Figure("BionicleCards, first compile", _cost(cache, *one_game)[0], "s", 60, False)
        start_up = min(_cost(cache, *one_game)[0] for _ in range(_WARM_STARTS))
        yield Figure("BionicleCards, start-up after it", start_up, "s", 2, False)
        yield Figure("Bakugan, first compile", _cost(cache, "play", "bakugan", "--games", 1)[0], "s", 120, False)
        _cost(cache, "play", "pig", "--games", 1)
        yield _memory("Peak memory, 100 times the games", cache)
        yield _memory("The same, with `--out` to Parquet", cache, "--out", Path(folder, "rows.parquet"))
        yield _variants_memory(cache)
