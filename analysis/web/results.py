"""Runs a study for the app, and keeps its result in the folder."""

import json
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from analysis.batch.views import as_view, from_view
from analysis.display.images import image_of
from analysis.execution.context import RunContext
from analysis.execution.identity import digest
from analysis.files.reading import located, noting_inputs
from analysis.studies.registry import Study
from analysis.studies.running import run_study
from analysis.web.forms import command_of
from analysis.web.workspace import Workspace
from simcore.errors import InputError, unknown

FOLDER = "results"
_ABOUT, _ANSWER, _VIEW, _TABLE = "about.json", "result.json", "view.json", "table.csv"
_FORMAT = 1
_WITHOUT_A_TABLE = ("play",)
"""Its frame would play every game again."""


def run_and_keep(
    workspace: Workspace, study: Study, options: Mapping[str, Any], warnings: list[str], context: RunContext
) -> int:
    """Returns the result's number. `warnings` is where the context puts them."""
    with workspace.changing():
        number = workspace.next_number(FOLDER)
    folder, product = Path(FOLDER, str(number)), study.options.usual_out
    try:
        with noting_inputs() as inputs:
            checked = study.options.read(game=workspace.game, **options, out=product and folder / product)
            finding = run_study(study, checked, context)
        charts = {kind: finding.chart(kind) for kind in finding.plots}
        if study.name not in _WITHOUT_A_TABLE:
            finding.write(located(folder / _TABLE))
        about = {
            "format": _FORMAT,
            "study": study.name,
            "finding": finding.sentence(),
            "command": command_of(study, workspace, options),
            "made": datetime.now().astimezone().isoformat(timespec="seconds"),
            "inputs": {str(each.path): digest(each.content) for each in inputs},
            "had_cards": bool(workspace.cards),
            "warnings": list(dict.fromkeys(warnings)),
        }
        # A result counts once its last file is there.
        for name, content in (
            (_ANSWER, finding.to_dict()),
            (_VIEW, as_view(finding.document(), charts)),
            (_ABOUT, about),
        ):
            workspace.write_record(str(folder / name), json.dumps(content, ensure_ascii=True).encode())
    except BaseException:
        shutil.rmtree(workspace.path / folder, ignore_errors=True)
        raise
    return number


class Results:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def _read(self, number: int, name: str) -> Any:
        try:
            return json.loads(self._workspace.content(f"{FOLDER}/{number}/{name}") or "")
        except ValueError:
            raise InputError(f"there is no whole result {number} in the folder") from None

    def all(self) -> list[dict[str, Any]]:
        """The newest first."""
        found, digests = [], dict[str, str]()
        for number in reversed(self._workspace.numbered(FOLDER)):
            with suppress(InputError):
                about = self._read(number, _ABOUT)
                digests |= {name: self._workspace.digest_of(name) for name in about["inputs"].keys() - digests.keys()}
                is_current = (
                    about["had_cards"] == bool(self._workspace.cards) and about["inputs"].items() <= digests.items()
                )
                found.append(about | {"number": number, "is_current": is_current})
        return found

    def latest(self, study: str) -> dict[str, Any] | None:
        return next((each for each in self.all() if each["study"] == study), None)

    def answer(self, number: int) -> dict[str, Any]:
        return dict(self._read(number, _ANSWER))

    def shown(self, number: int) -> dict[str, Any]:
        view, answer = self._read(number, _VIEW), self.answer(number)
        about = next((each for each in self.all() if each["number"] == number), None) or self._read(number, _ABOUT)
        lists = [each for each in (answer, *answer.get("archetypes", ())) if isinstance(each.get("list"), str)]
        return about | {
            "document": view["document"],
            "plots": [{"kind": kind, "title": chart["title"]} for kind, chart in view["plots"].items()],
            "files": self._downloads(number),
            "patches": [[*each["patch"], *each["rule_patch"]] for each in answer.get("patches", ())],
            "lists": [
                {"name": each.get("name"), "text": each["list"]} for each in lists if each.get("worth_playing", True)
            ],
        }

    def picture(self, number: int, kind: str) -> bytes:
        _, charts = from_view(self._read(number, _VIEW))
        if kind not in charts:
            raise unknown("plot", kind, charts)
        is_said = charts[kind].title == self._read(number, _ABOUT)["finding"]
        return image_of(replace(charts[kind], title="") if is_said else charts[kind], "svg")

    def _downloads(self, number: int) -> list[str]:
        files = (self._workspace.path / FOLDER / str(number)).glob("*")
        return sorted(each.name for each in files if each.name not in (_ABOUT, _VIEW) and not each.name.startswith("."))

    def download(self, number: int, name: str) -> bytes:
        if name not in self._downloads(number):
            raise unknown("file", name, self._downloads(number))
        return self._workspace.content(f"{FOLDER}/{number}/{name}") or b""

    def players(self) -> list[str]:
        """Those that were trained here, as policies."""
        return sorted(
            each.relative_to(self._workspace.path).as_posix()
            for each in self._workspace.path.glob(f"{FOLDER}/*/player.npz")
        )
