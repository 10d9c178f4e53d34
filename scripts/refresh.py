"""Runs the notebooks again in place, and remakes the README's verdict and plot: python3 scripts/refresh.py"""

import os
import sys

from environment import ROOT, run_python

if __name__ == "__main__":
    os.environ["PYTHONPATH"] = str(ROOT / "scripts")
    run_python(["-m", "showcase", *sys.argv[1:]], extras=["dev"])
