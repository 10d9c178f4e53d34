"""The designer's lists. Each is a text file of the folder, saved at every edit, legal or not."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from analysis.files.changes import read_rules
from analysis.files.lists.opening import ListFile, open_file, open_shipped, parse_list, shipped_lists
from analysis.files.output import is_a_backup
from analysis.files.text import LARGEST_TEXT
from analysis.web.card_table import CardSheet
from analysis.web.workspace import ConflictError, Workspace, checked_name
from simcore.cards.building import Placement, builder_for, editor_for
from simcore.errors import InputError, fold, quoted


class ListFiles:
    """For use inside the workspace's `reading` or `changing`. A list goes by its file's name, or a shipped name."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._game, self._table = workspace, workspace.game, CardSheet(workspace).table()
        self._rules = read_rules(self._game, workspace.match_options()["rule"])
        self.builder = builder_for(editor_for(self._game, self._table, self._rules))

    def all(self) -> list[dict[str, Any]]:
        files = sorted(self._workspace.path.glob("*.txt"), key=lambda each: fold(each.name))
        own = [each.name for each in files if not each.name.startswith(".") and not is_a_backup(each)]
        keys = ("argument", "name", "side", "is_shipped", "problems")
        return [{key: found[key] for key in keys} for found in map(self.read, [*own, *shipped_lists(self._game)])]

    def _open(self, argument: str) -> ListFile:
        return (
            open_shipped(self._game, argument)
            if argument in shipped_lists(self._game)
            else open_file(Path(argument), argument)
        )

    def read(self, argument: str) -> dict[str, Any]:
        is_shipped, rows, unread, side, text, problems = argument in shipped_lists(self._game), [], [], None, "", []
        try:
            file = self._open(argument)
            text, source = file.text, parse_list(self._game, file, self._table)
            for entry in source.entries:
                try:
                    rows.append({"copies": entry.copies, **asdict(self.builder.placement_of(entry))})
                except InputError:
                    unread.append(f"{entry.copies} {entry.text}")
            side = self._game.read_list(source, self._table, self._rules, None).side
        except InputError as error:
            problems = [each.removeprefix(f"{argument}: ").removeprefix(f"{argument}, ") for each in error.problems]
        return {
            "argument": argument,
            "name": argument.removesuffix(".txt"),
            "side": side,
            "is_shipped": is_shipped,
            "problems": problems,
            "text": text,
            "rows": rows,
            "unread": unread,
            "digest": "" if is_shipped else self._workspace.digest_of(argument),
        }

    def create(self, name: str, text: str) -> str:
        argument = f"{checked_name(name)}.txt"
        if any(fold(each["name"]) == fold(name) for each in self.all()):
            raise ConflictError(f"there is already a {self._game.list_word} called {quoted(name)}")
        self._write(argument, text)
        # A deck code is of no use to read or to edit.
        if self._game.list_code_prefix and text.strip().startswith(self._game.list_code_prefix):
            with self._workspace.reading(), suppress(InputError):
                source = parse_list(self._game, self._open(argument), self._table)
                self._write(
                    argument, self.builder.editor.text(self._game.read_list(source, self._table, self._rules, None))
                )
        return argument

    def save_text(self, argument: str, text: str, seen: str) -> None:
        """`seen` is the digest of the file that the page showed."""
        if (
            not argument.endswith(".txt")
            or Path(argument).name != argument
            or self._workspace.content(argument) is None
        ):
            raise InputError(f"{quoted(argument)} is not one of your own {self._game.list_word}s")
        if self._workspace.digest_of(argument) != seen:
            raise ConflictError(
                f"{argument} was changed elsewhere, so your edit was not saved. This is how it stands now"
            )
        self._write(argument, text)

    def save_rows(self, argument: str, rows: Sequence[tuple[int, Placement]], seen: str) -> None:
        """It keeps the comments, and the lines that could not be read."""
        old, editor = self.read(argument), self.builder.editor
        comments = [line for line in old["text"].splitlines() if line.startswith("#")]
        lines = (f"{copies} {editor.spelled(self.builder.line_for(each))}" for copies, each in rows if copies)
        self.save_text(argument, "".join(f"{line}\n" for line in (*comments, *lines, *old["unread"])), seen)

    def _write(self, argument: str, text: str) -> None:
        if len(content := text.encode(errors="replace")) > LARGEST_TEXT:
            raise InputError(f"{argument}: is larger than {LARGEST_TEXT // 2**20} MB")
        self._workspace.write(argument, content)
