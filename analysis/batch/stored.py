"""A study's result in a run's folder: writing it there, and reading it back as a result that plots."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.batch.folder import RunFolder, read_json, write_json
from analysis.batch.views import as_view, from_view
from analysis.display.charts import Chart
from analysis.display.document import Document
from analysis.files.output import write_table
from analysis.findings.finding import Finding, Headline
from simcore.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

GAMES, ROWS, ANSWER, VIEW = "games.parquet", "result.parquet", "result.json", "view.json"
COSTLY_PLOTS = ("deaths",)
"""They play games of their own, so they are kept only when they are asked for."""


def store_finding(finding: Finding, folder: Path, plot: str | None) -> None:
    write_json(_timeless(finding.to_dict()), folder / ANSWER)
    kinds = [kind for kind in finding.plots if kind not in COSTLY_PLOTS or kind == plot]
    write_json(as_view(finding.document(), {kind: finding.chart(kind) for kind in kinds}), folder / VIEW)
    for name, frame in finding.frames().items():
        write_table(frame, folder / (ROWS if name == "frame" else f"{name}.parquet"))


def _timeless(answer: Any) -> Any:
    """Without what would differ between a run and the same run resumed."""
    if isinstance(answer, list):
        return list(map(_timeless, answer))
    if not isinstance(answer, dict):
        return answer
    plain = {key: _timeless(value) for key, value in answer.items()}
    plain |= {"files": [Path(each).name for each in plain["files"]]} if isinstance(plain.get("files"), list) else {}
    return plain | ({"play_seconds": None} if "play_seconds" in plain else {})


class StoredFinding(Finding):
    def __init__(self, folder: RunFolder, name: str, record: Mapping[str, Any]) -> None:
        self._folder, self._name, self._record = folder, name, record

    def _file(self, name: str) -> Path:
        if self._folder.damaged_results(self._name, self._record, [name]):
            path = self._folder.study(self._name) / name
            raise InputError(f"{path}: is damaged, or has been replaced. Run the batch again, and load it afresh")
        return self._folder.study(self._name) / name

    def _table(self, name: str) -> "pd.DataFrame":
        import pandas as pd

        return pd.read_parquet(self._file(name))

    @cached_property
    def frame(self) -> "pd.DataFrame":
        return self._table(GAMES if GAMES in self._record["files"] else ROWS)

    def __getattr__(self, name: str) -> Any:
        """The study's other frames, such as `summary`, `worlds` or `turns`."""
        if name.startswith("_"):
            raise AttributeError(name)
        files = self._record["files"]
        if name == "tables" and self._record["command"] == "rebalance":
            return [self._table(each) for each in files if each.startswith("patch-") and each.endswith(".parquet")]
        if name == "summary" and GAMES in files:
            return self._table(ROWS)
        if f"{name}.parquet" not in files:
            raise AttributeError(f"the stored result of {self._name} has no {name!r}")
        return self._table(f"{name}.parquet")

    def sentence(self) -> str:
        return str(self._record["outcome"]["finding"])

    def headline(self) -> Headline:
        return Headline.of(self.sentence(), self._record["outcome"])

    def to_dict(self) -> dict[str, Any]:
        answer: dict[str, Any] = read_json(self._file(ANSWER))
        return answer

    @cached_property
    def _view(self) -> tuple[Document, dict[str, Chart]]:
        return from_view(read_json(self._file(VIEW)))

    @property
    def plots(self) -> tuple[str, ...]:
        return tuple(self._view[1])

    def document(self) -> Document:
        return self._view[0]

    def _chart(self, kind: str) -> Chart:
        return self._view[1][kind]
