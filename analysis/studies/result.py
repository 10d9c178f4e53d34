"""What every study returns."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

from analysis.display.charts import Chart
from analysis.display.document import Document
from analysis.display.notebook import for_a_notebook
from analysis.display.terminal import as_text
from analysis.files.output import TABLE_SUFFIXES, checked_destination, whole_file, write_table
from simcore.errors import InputError, fold, unknown

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_PLOT_SUFFIXES = (".png", ".svg")


def checked_kind(kind: str | None, kinds: Sequence[str]) -> str:
    if kind is not None and fold(str(kind)) not in kinds:
        raise unknown("plot", str(kind), kinds)
    return kinds[0] if kind is None else fold(kind)


def check_plot(plot: str | None, kinds: Sequence[str], path: Path | None) -> None:
    """Before any game is played."""
    checked_kind(plot, kinds)
    if plot is not None and not (path and path.suffix.lower() in _PLOT_SUFFIXES):
        raise InputError("--plot chooses what --out draws, so give --out a .png or an .svg")


class Result(ABC):
    """Users may rely on `frame`, `to_dict()`, `plot()`, `plots` and `str()`. The rest is internal."""

    suffixes: ClassVar[tuple[str, ...]] = (*TABLE_SUFFIXES, ".json", ".txt", *_PLOT_SUFFIXES)
    kinds: ClassVar[tuple[str, ...]]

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

    @abstractmethod
    def _chart(self, kind: str) -> Chart: ...

    @classmethod
    def destination(cls, out: str | Path | None, inputs: Iterable[Path] = ()) -> Path | None:
        return None if out is None else checked_destination(out, cls.suffixes, inputs)

    def written_to(self, path: Path | None, plot: str | None = None) -> Self:
        if path is not None:
            with whole_file(path) as temporary:
                if temporary.suffix in _PLOT_SUFFIXES:
                    from analysis.display.plots.figures import image_of

                    temporary.write_bytes(image_of(self.chart(plot), temporary.suffix[1:]))
                else:
                    self._write(temporary)
        return self

    def _write(self, path: Path) -> None:
        if path.suffix in TABLE_SUFFIXES:
            write_table(self.frame, path)
        else:
            path.write_text(self._text(path.suffix), encoding="utf-8")

    def _text(self, suffix: str) -> str:
        return (json.dumps(self.to_dict(), indent=2, ensure_ascii=False) if suffix == ".json" else str(self)) + "\n"

    def __repr__(self) -> str:
        return as_text(self.document())

    def _repr_html_(self) -> str:
        return for_a_notebook(self.document(), self.chart())
