from pathlib import Path
from typing import Annotated

from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import Option
from analysis.specs.options import StudyOptions
from simcore.contract.declarations import UserPolicy


class Options(StudyOptions):
    """The weights of `default`, a style or a file. With a .toml as `out`, writes a file that `policy` reads."""

    policy: Annotated[str | Path | UserPolicy, Option("A style, or a .toml file.", "NAME", "str | Path")] = "default"
    out: Annotated[Path | None, kinds.path("Write them as a .toml file to edit.")] = None
