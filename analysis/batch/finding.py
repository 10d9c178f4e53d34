"""A batch as a whole: a line for each study, and each one's own result."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from analysis.batch.folder import MANIFEST, SUMMARY, RunFolder
from analysis.batch.stored import StoredFinding
from analysis.display import charts
from analysis.display.document import Block, Document, Lead, Paragraph, Table
from analysis.display.wording import counted, duration, percent
from analysis.findings.finding import Finding
from simcore.errors import InputError, quoted, unknown

if TYPE_CHECKING:
    import pandas as pd

DONE, FAILED, PENDING = "done", "failed", "pending"
_MOST_SHOWN = 40
_COLUMNS = {
    **dict.fromkeys(("name", "command", "game", "status", "finding"), "string"),
    **{"seed": "Int64", "games": "Int64", "win_rate": "float64", "low": "float64", "high": "float64"},
    **{"draws": "Int64", "timeouts": "Int64"},
    **dict.fromkeys(("verdict", "favoured", "error", "folder"), "string"),
}
_FOR_JSON = ("name", "command", "status", "error", "folder", "point", "games_played", "games_reused", "seconds")


def outcome_in(folder: RunFolder, entry: Mapping[str, Any]) -> dict[str, Any] | None:
    """Of the study, if the folder has its result for just these inputs."""
    record = folder.record(entry["name"])
    return record["outcome"] if record and record["fingerprint"] == entry["fingerprint"] else None


def summary_of(entries: Sequence[Mapping[str, Any]]) -> "pd.DataFrame":
    import pandas as pd

    columns = {name: pd.Series([each.get(name) for each in entries], dtype=kind) for name, kind in _COLUMNS.items()}
    for key in dict.fromkeys(key for each in entries for key in each["point"]):
        values = pd.Series([each["point"].get(key) for each in entries], dtype="string")
        numbers = pd.to_numeric(values, errors="coerce")
        if key != "seed":
            columns[f"grid.{key}" if key.lower() in _COLUMNS else key] = (
                numbers if numbers.count() == values.count() else values
            )
    return pd.DataFrame(columns)


class BatchFinding(Finding):
    kinds = ("win-rates",)

    def __init__(
        self, folder: RunFolder | None, entries: Sequence[Mapping[str, Any]], cores: int | None = None
    ) -> None:
        """A dry run has the `cores` that its estimate is for."""
        self._folder, self._entries, self._cores = folder, {each["name"]: each for each in entries}, cores

    @classmethod
    def of(cls, folder: RunFolder) -> Self:
        if (manifest := folder.manifest()) is None:
            cause = (
                "is damaged. Run the batch again"
                if (folder.path / MANIFEST).exists()
                else "is missing, so this is no run's folder"
            )
            raise InputError(f"{folder.path / MANIFEST}: {cause}")
        # A run that was killed may have finished studies since it last wrote the manifest.
        return cls(
            folder,
            [each | ((each["status"] == PENDING and outcome_in(folder, each)) or {}) for each in manifest["studies"]],
        )

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __getitem__(self, name: str) -> StoredFinding:
        if name not in self._entries:
            raise KeyError(str(unknown("study", str(name), self._entries)))
        if (result := self._result(name)) is None:
            entry = self._entries[name]
            raise InputError(f"study {quoted(name)} has no result: {entry.get('error') or 'it is not finished'}")
        return result

    def _result(self, name: str) -> StoredFinding | None:
        record = self._folder and self._folder.record(name)
        if self._folder is None or not record or record["fingerprint"] != self._entries[name]["fingerprint"]:
            return None
        return StoredFinding(self._folder, name, record)

    @property
    def is_no(self) -> bool:
        return self._cores is None and any(each["status"] == FAILED for each in self._entries.values())

    has_failed = is_no

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row a study, with its finding, its main win rate, and a column for each key of a grid."""
        return summary_of(list(self._entries.values()))

    def to_dict(self) -> dict[str, Any]:
        studies = []
        for name, entry in self._entries.items():
            result = None if self._cores else self._result(name)
            estimate = {"estimated_seconds": entry["seconds_left"]} if self._cores else {}
            studies.append(
                {key: entry.get(key) for key in _FOR_JSON} | estimate | {"result": result and result.to_dict()}
            )
        estimate = {"estimated_seconds": self._seconds_left()} if self._cores else {}
        return {
            "finding": self.sentence(),
            "out": self._folder and str(self._folder.path),
            **estimate,
            "studies": studies,
        }

    def _seconds_left(self) -> float:
        return float(sum(each["seconds_left"] for each in self._entries.values()))

    def sentence(self) -> str:
        statuses = Counter(each["status"] for each in self._entries.values())
        studies = f"{len(self):,} {'study' if len(self) == 1 else 'studies'}"
        if self._cores:
            finished = f", of which {len(self) - statuses[PENDING]:,} done" if statuses[PENDING] < len(self) else ""
            return (
                f"The file is sound: {studies}{finished}. "
                f"Expect roughly {duration(max(1, self._seconds_left()))} on {counted(self._cores, 'core')}."
            )
        counts = (f"{statuses[each]:,} {each}" for each in (DONE, FAILED, PENDING) if statuses[each])
        return f"{studies}: {', '.join(counts)}."

    def document(self) -> Document:
        entries = list(self._entries.values())
        shown = (
            sorted(entries, key=lambda each: each["status"] != FAILED)[:_MOST_SHOWN]
            if len(entries) > _MOST_SHOWN
            else entries
        )
        if self._cores:
            rows = [(each["name"], each["command"], each["status"], duration(each["seconds_left"])) for each in shown]
            table = Table("", ("Study", "Command", "Status", "Time"), rows, (3,))
        else:
            found = [(each["name"], each["status"], each.get("error") or each.get("finding", "")) for each in shown]
            table = Table("", ("Study", "Status", "Finding"), found)
        blocks: list[Block] = [Lead(self.sentence()), table]
        notes = [f"{len(entries) - len(shown):,} more are not shown."] if len(entries) > len(shown) else []
        if self._folder and not self._cores:
            notes.append(f"The summary is {self._folder.path / SUMMARY}.")
        return [*blocks, Paragraph(" ".join(notes))] if notes else blocks

    def _chart(self, kind: str) -> charts.Chart:
        rated = [each for each in self._entries.values() if each.get("win_rate") is not None]
        marks = [
            charts.Mark(each["name"], 0, percent(each["win_rate"]), each["win_rate"], each["low"], each["high"])
            for each in rated[:_MOST_SHOWN]
        ]
        axis = "Win rate of the first side"
        if len(rated) > _MOST_SHOWN:
            axis += f", in the first {_MOST_SHOWN} studies"
        return charts.Rates(self.sentence(), axis, marks, None)
