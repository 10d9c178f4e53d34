"""The public functions for batches."""

from pathlib import Path
from typing import Any

from analysis.batch.finding import BatchFinding
from analysis.batch.folder import RunFolder
from analysis.batch.options import BatchOptions
from analysis.execution.context import RunContext
from analysis.specs.option_kinds import Number


def run(
    file: str | Path,
    *,
    out: str | Path | None = None,
    dry_run: bool = False,
    threads: Number | None = None,
    scheduler: Any = None,
    progress: bool = True,
) -> BatchFinding:
    """Runs the studies of a study file into the folder `out`, or goes on where an earlier run of it stopped.

    A study that fails is recorded, and the rest go on. `dry_run` checks them all and estimates the time.
    The result's `frame` has a row a study, and `result[name]` is that study's own result.
    """
    from analysis.batch.running import run_batch

    options = BatchOptions.read(
        file=file, out=out, dry_run=dry_run, threads=threads, scheduler=scheduler, progress=progress
    )
    return run_batch(options, RunContext.for_options(options))


def load(folder: str | Path) -> BatchFinding:
    """The folder of a `run`, finished or not. It plays nothing, and needs none of the run's inputs.

    The result's `frame` is the summary, and `result[name]` is a study's own result, which plots.
    """
    return BatchFinding.of(RunFolder(Path(folder).expanduser().absolute()))
