"""What did that batch find?"""

from pathlib import Path

from analysis.store.folder import RunFolder
from analysis.studies.run_result import RunResult


def load(folder: str | Path) -> RunResult:
    """The folder of a `run`, finished or not. It plays nothing, and needs none of the run's inputs.

    The result's `frame` is the summary, and `result[name]` is a study's own result, which plots.
    """
    return RunResult.of(RunFolder(Path(folder).expanduser().absolute()))
