"""Runs the benchmark from a fresh clone, on an otherwise idle machine. See docs/benchmark.md."""

import os
import sys

from environment import ROOT, run_python

if __name__ == "__main__":
    os.environ["PYTHONPATH"] = str(ROOT / "scripts")
    run_python(["-m", "benchmark", *sys.argv[1:]], extras=["bench"])
