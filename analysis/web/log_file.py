"""The designer's log of playtests, as rows to show and to add to."""

import csv
import io
from collections.abc import Mapping, Sequence
from pathlib import Path

from analysis.files.formulas import guarded
from analysis.files.playtest_logs import LIST_COLUMNS, MOST_LOGGED, needed_columns, open_log, read_log
from analysis.files.sheets import TEXT_SUFFIXES, WORKBOOK_SUFFIXES
from analysis.web.workspace import LOG, ConflictError, Workspace
from simcore.errors import InputError


class LogFile:
    """For use inside the workspace's `reading` or `changing`."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._game = workspace, workspace.game
        keys, titles = [*(LIST_COLUMNS if self._game.default_lists else ()), "winner"], needed_columns(self._game)
        optional = ["first", "turns", "date", "notes"]
        self.titles = dict(zip([*keys, *optional], [*titles, *optional], strict=True))
        """By key: the header that a new log gives it."""

    def rows(self, path: Path = Path(LOG)) -> list[dict[str, str]]:
        """By key. A column that we do not know goes by its header."""
        if self._workspace.content(str(path)) is None:
            return []
        log = open_log(self._game, path)
        keys = dict(enumerate(log.header.cells)) | {index: key for key, index in log.columns.items()}
        return [{key: str(row.cell(index)) for index, key in keys.items() if key} for row in log.rows]

    def add(self, row: Mapping[str, str]) -> None:
        self.take_in("The new game.csv", self._as_csv([{key: row.get(key, "") for key in self.titles}]))

    def take_in(self, name: str, content: bytes) -> None:
        with self._workspace.uploaded(name, content, (*TEXT_SUFFIXES, *WORKBOOK_SUFFIXES)) as path:
            read_log(self._game, path)
            rows = [*self.rows(), *self.rows(path)]
        if len(rows) > MOST_LOGGED:
            raise InputError(f"the log would have {len(rows):,} games, and {MOST_LOGGED:,} is the most")
        self._workspace.write(LOG, self._as_csv(rows))

    def remove(self, place: int, seen: str) -> None:
        rows = self.rows()
        if self._workspace.digest_of(LOG) != seen or not 0 <= place < len(rows):
            raise ConflictError("the log was changed elsewhere, so nothing was removed")
        self._workspace.write(LOG, self._as_csv(rows[:place] + rows[place + 1 :]) if len(rows) > 1 else None)

    def _as_csv(self, rows: Sequence[Mapping[str, str]]) -> bytes:
        keys, text = list(dict.fromkeys([*self.titles, *(key for row in rows for key in row)])), io.StringIO()
        lines = [[self.titles.get(key, key) for key in keys], *([row.get(key, "") for key in keys] for row in rows)]
        csv.writer(text).writerows(map(guarded, line) for line in lines)
        return text.getvalue().encode("utf-8-sig", errors="replace")
