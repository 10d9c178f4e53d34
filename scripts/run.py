"""Runs the evenmatch command from a fresh clone: python3 scripts/run.py verdict bionicle"""

import sys

from environment import run_python

if __name__ == "__main__":
    run_python(["-m", "analysis.cli", *sys.argv[1:]])
