"""The list of studies. The commands, a study file's keys, the Python functions and the report follow from it."""

from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from analysis.reports.parts import ReportPart, ReportSize
    from analysis.specs.options import StudyOptions
    from analysis.studies.plan import StudyPlan

# Each is GROUP.NAME, its folder. The help and the report show them in this order.
_FOLDERS = (
    "fairness.meta",
    "fairness.verdict",
    "fairness.report",
    "causes.ratings",
    "causes.impact",
    "causes.changes",
    "causes.compare",
    "causes.sweep",
    "certainty.robustness",
    "certainty.ladder",
    "certainty.playtests",
    "fixes.rebalance",
    "deck_building.energy",
    "deck_building.compositions",
    "deck_building.matchups",
    "deck_building.optimize",
    "games.play",
    "games.replay",
    "games.events",
    "policies.train",
    "policies.tune",
    "policies.weights",
    "contents.cards",
    "contents.lists",
    "contents.check",
    "contents.check_game",
)


@dataclass(frozen=True)
class Study:
    """Each part of its folder is imported when it is first needed, so that a command loads no other study."""

    package: str

    @property
    def name(self) -> str:
        return self.package.rpartition(".")[2]

    @property
    def command(self) -> str:
        return self.name.replace("_", "-")

    @property
    def question(self) -> str:
        """The docstring of its folder."""
        return str(import_module(self.package).__doc__)

    @property
    def group(self) -> str:
        """The wider question that it helps to answer: the docstring of the folder above."""
        return str(import_module(self.package.rpartition(".")[0]).__doc__)

    @property
    def options(self) -> "type[StudyOptions]":
        options: type[StudyOptions] = import_module(f"{self.package}.options").Options
        return options

    @property
    def plan(self) -> "type[StudyPlan[Any]]":
        plan: type[StudyPlan[Any]] = import_module(f"{self.package}.plan").Plan
        return plan

    def report_parts(self, size: "ReportSize") -> "list[ReportPart]":
        """A study joins the report by having a module of this name."""
        module = f"{self.package}.report_parts"
        return list(import_module(module).parts(size)) if find_spec(module) else []


STUDIES = {study.name: study for study in (Study(f"analysis.studies.{folder}") for folder in _FOLDERS)}
