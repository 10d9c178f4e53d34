"""The shipped lists in words, figures and a plot."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Document, Lead, Paragraph, Table
from analysis.display.wording import counted
from analysis.files.lists.opening import ListFile
from analysis.files.output import explaining_failure, whole_file
from analysis.findings.finding import USUAL_SUFFIXES, Finding
from simcore.contract.cards import Lineup
from simcore.contract.game import Game
from simcore.errors import InputError

if TYPE_CHECKING:
    import pandas as pd


def _write_folder(files: Sequence[ListFile], folder: Path) -> None:
    contents = {folder / f"{file.name}.txt": file.text.encode() for file in files}
    with explaining_failure(folder):
        edited = [path for path, content in contents.items() if path.exists() and path.read_bytes() != content]
        if edited:
            raise InputError(
                *(f"{path}: differs from the shipped list. Move it, or choose another folder" for path in edited)
            )
        folder.mkdir(parents=True, exist_ok=True)
    for path, content in contents.items():
        with whole_file(path) as temporary:
            temporary.write_bytes(content)


class ListsFinding(Finding):
    kinds = ("sizes",)

    def __init__(self, game: Game, files: Sequence[ListFile], lineups: Sequence[Lineup]) -> None:
        self._game, self._list_files = game, files
        self._lineups = sorted(lineups, key=lambda each: (each.side or 0, each.source.name not in game.default_lists))

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row a list."""
        import pandas as pd

        return pd.DataFrame(self._rows(), columns=["name", "side", "default", "cards", "mix", "about"])

    def write(self, path: Path, plot: str | None = None) -> None:
        if path.suffix.lower() in USUAL_SUFFIXES:
            super().write(path, plot)
        else:
            _write_folder(self._list_files, path)
            self.files = [path]

    def to_dict(self) -> dict[str, Any]:
        return {"game": self._game.name, "lists": self._rows()}

    def document(self) -> Document:
        if not self._lineups:
            return [Lead(self.sentence())]
        rows = [
            (
                f"{row['name']} (default)" if row["default"] else row["name"],
                row["side"] or "either",
                f"{row['about']}\n{row['mix']}",
            )
            for row in self._rows()
        ]
        hint = f"To edit them, run 'evenmatch lists {self._game.name} --out FOLDER'."
        return [Lead(self.sentence()), Table("", ("Name", "Side", "About"), rows), Paragraph(hint)]

    def _rows(self) -> list[dict[str, Any]]:
        game, rows = self._game, []
        for lineup in self._lineups:
            mix = Counter(card[game.class_column] for card in lineup.cards)
            rows.append(
                {
                    "name": lineup.source.name,
                    "side": game.side_names[lineup.side] if game.side_names and lineup.side is not None else None,
                    "default": lineup.source.name in game.default_lists,
                    "cards": len(lineup.cards),
                    "mix": ", ".join(f"{count} {name}" for name, count in mix.items()),
                    "about": lineup.source.about,
                }
            )
        return rows

    def sentence(self) -> str:
        if not self._lineups:
            return f"{self._game.title} is played without lists."
        return f"{self._game.title} ships with {counted(len(self._lineups), self._game.list_word)}."

    def _chart(self, kind: str) -> charts.Chart:
        counts = {row["name"]: row["cards"] for row in self._rows()}
        return charts.Counts(self.sentence(), "Cards", list(counts), list(counts.values()))
