"""What every study returns."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

from analysis.display.charts import Chart
from analysis.display.document import Document
from analysis.display.images import image_of
from analysis.display.notebook import for_a_notebook
from analysis.files.output import TABLE_SUFFIXES, whole_file, write_table
from simcore.errors import fold, unknown

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


IMAGE_SUFFIXES = (".png", ".svg")
USUAL_SUFFIXES = (*TABLE_SUFFIXES, ".json", ".txt", *IMAGE_SUFFIXES)
"""Of the files that any finding can be written as."""


def checked_kind(kind: str | None, kinds: Sequence[str]) -> str:
    if kind is not None and fold(str(kind)) not in kinds:
        raise unknown("plot", str(kind), kinds)
    return kinds[0] if kind is None else fold(kind)


@dataclass(frozen=True)
class Headline:
    """A finding in one line: its sentence, and its main win rate if it has one. A batch's summary is made of these."""

    finding: str
    games: int | None = None
    win_rate: float | None = None
    low: float | None = None
    high: float | None = None
    draws: int | None = None
    timeouts: int | None = None
    verdict: str | None = None
    favoured: str | None = None

    @classmethod
    def of(cls, finding: str, row: Mapping[str, Any]) -> Self:
        """With the figures of one row of a study."""
        return cls(finding, **{each.name: row.get(each.name) for each in fields(cls)[1:]})


class Finding(ABC):
    """Users may rely on `frame`, `to_dict()`, `plot()`, `plots` and `str()`. The rest is internal."""

    files: Sequence[Path] = ()
    """Those that `out` wrote."""
    error: str | None = None
    """Why the study could not go on, where it still has something to show."""
    kinds: ClassVar[tuple[str, ...]]
    editable_suffixes: ClassVar[tuple[str, ...]] = ()
    """Of the files that it writes for the user to edit. One that is in the way is kept as a backup."""

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """The result's rows. The study's own help says what a row is."""
        import pandas as pd

        return pd.DataFrame(self._rows())

    def _rows(self) -> list[dict[str, Any]]:
        rows: list[dict[str, Any]] = self.to_dict()["rows"]
        return rows

    def frames(self) -> dict[str, "pd.DataFrame"]:
        """By name: those that a batch stores."""
        return {"frame": self.frame}

    @abstractmethod
    def sentence(self) -> str:
        """The answer."""

    def headline(self) -> Headline:
        return Headline(self.sentence())

    @property
    def is_no(self) -> bool:
        """The user asked for a check, and it failed. A command then exits with 1, and a batch counts a failure."""
        return False

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""

    @property
    def plots(self) -> tuple[str, ...]:
        """The kinds that `plot` can draw, the usual one first."""
        return self.kinds

    def plot(self, ax: "Axes | None" = None, kind: str | None = None) -> "Axes":
        """Draws the result on `ax`, or on a new pyplot figure. `kind` is one of `plots`."""
        from analysis.display.plots.figures import draw

        return draw(self.chart(kind), ax)

    def chart(self, kind: str | None = None) -> Chart:
        return self._chart(checked_kind(kind, self.plots))

    @abstractmethod
    def document(self) -> Document: ...

    def appendix(self) -> Document:
        """What is too long for a terminal. A report shows it too."""
        return []

    @abstractmethod
    def _chart(self, kind: str) -> Chart: ...

    def write(self, path: Path, plot: str | None = None) -> None:
        """In the format of the extension. `plot` is the kind that an image shows."""
        self.files = [path]
        with whole_file(path, keeps_a_backup=path.suffix.lower() in self.editable_suffixes) as temporary:
            if temporary.suffix in IMAGE_SUFFIXES:
                temporary.write_bytes(image_of(self.chart(plot), temporary.suffix[1:]))
            else:
                self._write(temporary)

    def _write(self, path: Path) -> None:
        if path.suffix in TABLE_SUFFIXES:
            write_table(self.frame, path)
        else:
            path.write_text(self._text(path.suffix), encoding="utf-8")

    def _text(self, suffix: str) -> str:
        return (json.dumps(self.to_dict(), indent=2, ensure_ascii=False) if suffix == ".json" else str(self)) + "\n"

    def __repr__(self) -> str:
        from analysis.display.terminal import as_text

        return as_text(self.document())

    def _repr_html_(self) -> str:
        return for_a_notebook(self.document(), self.chart())
