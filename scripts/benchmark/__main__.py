"""Prints the benchmark as a Markdown table. Exits with 1 if a target is missed."""

import argparse
import platform
import sys
from importlib.metadata import version

from llvmlite.binding import get_host_cpu_name

from benchmark import app, batches, experts, footprint, own_games, players, release, speed
from benchmark.figure import HEADER
from simcore.runtime.executor import usable_cores

# Whole commands go first: a child's peak memory starts from its parent's, which playing would raise.
_PARTS = {
    "footprint": footprint.figures,
    "batches": batches.figures,
    "app": app.figures,
    "release": release.figures,
    "speed": speed.figures,
    "players": players.figures,
    "own-games": own_games.figures,
    "experts": experts.figures,
    "training": experts.training_figures,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench.py", description=__doc__)
    parser.add_argument("--only", choices=_PARTS)
    only = parser.parse_args().only
    versions = ", ".join(f"{name} {version(name)}" for name in ("numba", "open-spiel"))
    print(f"{get_host_cpu_name()}, {usable_cores()} cores, Python {platform.python_version()}, {versions}\n\n{HEADER}")
    all_met = True
    for name, figures in _PARTS.items():
        for figure in figures() if only in (None, name) else ():
            print(figure.row(), flush=True)
            all_met &= figure.is_met
    return 0 if all_met else 1


sys.exit(main())
