"""Runs the evenmatch command from a fresh clone: python3 scripts/run.py verdict bionicle

`python3 scripts/run.py notebooks` opens the notebooks in Jupyter, and passes any further arguments on to it.
"""

import sys

from environment import ROOT, run_python

if __name__ == "__main__":
    arguments = sys.argv[1:]
    if arguments[:1] == ["notebooks"]:
        folders = [f"--ServerApp.root_dir={ROOT}", f"--FileContentsManager.preferred_dir={ROOT / 'notebooks'}"]
        run_python(["-m", "jupyterlab", *folders, *arguments[1:]], extras=["notebooks"])
    uses_dask = any(argument.startswith("--scheduler") for argument in arguments)
    run_python(["-m", "analysis.cli", *arguments], extras=["cluster"] if uses_dask else [])
