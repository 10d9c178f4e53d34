"""Batches at scale: the memory of long and of wide ones, and a cluster against threads."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmark.command import cost, flat_memory
from benchmark.figure import Figure

_MOST_MEGABYTES = 500
_LONG_RUNS = {"pig": 100_000_000, "bakugan": 10_000_000}
_SECONDS_ON_A_CLUSTER = 60
_PROBE_GAMES = 400_000


def _run(folder: Path, study: str, *options: object) -> tuple[float, float]:
    (folder / "batch.toml").write_text(f"[[study]]\nname = 'it'\n{study}", encoding="utf-8")
    shutil.rmtree(folder / "out", ignore_errors=True)
    return cost("run", folder / "batch.toml", "--out", folder / "out", *options)


def _variants_memory(folder: Path, command: str, variants: int) -> float:
    rows = (f"power +{number}\n" for number in range(1, variants + 1))
    (folder / "variants.csv").write_text("".join(["BB-91.effect\n", *rows]), encoding="utf-8")
    return _run(folder, f"command = '{command}'\ngame = 'bakugan'\ngames = 500\nvariants = 'variants.csv'")[1]


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for game, games in _LONG_RUNS.items():
            cost("play", game, "--games", 1)
            seconds, memory = _run(folder, f"command = 'play'\ngame = '{game}'\ngames = {games}", "--threads", 2)
            written = sum(path.stat().st_size for path in (folder / "out").rglob("*.parquet")) / 2**20
            detail = f"{written:,.0f} MB written in {seconds:.0f} s"
            yield Figure(f"Peak memory, `run` of {games:,} {game} games", memory, "MB", _MOST_MEGABYTES, False, detail)
        for command, way in (("compare", "in one `compare`"), ("play", "as a study each")):
            few, many = (_variants_memory(folder, command, size) for size in (100, 1000))
            yield flat_memory(f"Peak memory, 1,000 variants to 100, {way}", few, many)
        yield _cluster_to_threads(folder)


def _cluster_to_threads(folder: Path) -> Figure:
    """Timed in turns, keeping each one's best."""

    def seconds(games: int, *options: str) -> float:
        return _run(folder, f"command = 'play'\ngame = 'bakugan'\ngames = {games}", "--threads", 2, *options)[0]

    games = round(_PROBE_GAMES * _SECONDS_ON_A_CLUSTER / (seconds(_PROBE_GAMES) - seconds(1)))
    rounds = [(seconds(games), seconds(games, "--scheduler", "local")) for _ in range(2)]
    threads, workers = map(min, zip(*rounds, strict=True))
    detail = f"{workers:.0f} s against {threads:.0f} s"
    return Figure("Time on two Dask workers, to two threads", workers / threads, "x", 1.2, False, detail)
