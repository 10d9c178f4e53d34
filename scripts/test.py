"""Runs the tests from a fresh clone. --quick leaves out the slow ones; other arguments go to pytest."""

import os
import sys

from environment import ROOT, run_python

if __name__ == "__main__":
    arguments = [argument for argument in sys.argv[1:] if argument != "--quick"]
    selection = ["-m", "not slow"] if "--quick" in sys.argv else []
    os.chdir(ROOT)
    run_python(["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", *selection, *arguments], extras=["dev"])
