"""What every study returns."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

from analysis.display.document import Document
from analysis.display.notebook import as_html
from analysis.display.terminal import as_text
from analysis.files.output import TABLE_SUFFIXES, checked_destination, whole_file, write_table

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_PLOT_SUFFIXES = (".png", ".svg")


class Result(ABC):
    """Users may rely on `frame`, `to_dict()`, `plot()` and `str()`. The rest is internal."""

    suffixes: ClassVar[tuple[str, ...]] = (*TABLE_SUFFIXES, ".json", ".txt", *_PLOT_SUFFIXES)

    @property
    @abstractmethod
    def frame(self) -> "pd.DataFrame": ...

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draws the result on `ax`, or on a new pyplot figure."""
        from analysis.display.plots import new_axes

        ax = ax or new_axes()
        self._draw(ax)
        return ax

    @abstractmethod
    def document(self) -> Document: ...

    @abstractmethod
    def _draw(self, ax: "Axes") -> None: ...

    @classmethod
    def destination(cls, out: str | Path | None, inputs: Iterable[Path] = ()) -> Path | None:
        return None if out is None else checked_destination(out, cls.suffixes, inputs)

    def written_to(self, path: Path | None) -> Self:
        if path is not None:
            with whole_file(path) as temporary:
                self._write(temporary)
        return self

    def _write(self, path: Path) -> None:
        if path.suffix in TABLE_SUFFIXES:
            write_table(self.frame, path)
        elif path.suffix in _PLOT_SUFFIXES:
            from analysis.display.plots import save

            save(self._draw, path)
        else:
            text = json.dumps(self.to_dict(), indent=2, ensure_ascii=False) if path.suffix == ".json" else str(self)
            path.write_text(text + "\n", encoding="utf-8")

    def __repr__(self) -> str:
        return as_text(self.document())

    def _repr_html_(self) -> str:
        return as_html(self.document())
