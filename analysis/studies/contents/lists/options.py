from pathlib import Path
from typing import Annotated

from analysis.specs import option_kinds as kinds
from analysis.specs.options import StudyOptions


class Options(StudyOptions):
    """The shipped lists. With a folder as `out`, writes each there as NAME.txt, and overwrites no edited one."""

    out: Annotated[Path | None, kinds.path("Write each list there as NAME.txt, to edit.", "FOLDER")] = None
