"""One game's part of the app's folder. Every request reads the files afresh, and every change writes one whole."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomli_w
from filelock import FileLock

from analysis.execution.context import RunContext
from analysis.execution.identity import digest
from analysis.files.assignments import as_strings
from analysis.files.output import explaining_failure, whole_file
from analysis.files.reading import BaseFolder, located
from analysis.files.text import read_text
from analysis.files.toml import parse_toml
from analysis.specs.option_kinds import listed
from simcore.contract.game import Game
from simcore.errors import InputError, fold, ignore_warning, quoted

CARDS, MATCH, LOG = "cards.csv", "match.toml", "playtests.csv"
_WRITTEN = ".written.json"
"""The digest of each file as the app last wrote it."""
_NAME = re.compile(r"\w([\w ,()'-]{0,58}[\w)])?")
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


class ConflictError(InputError):
    """The page was out of date."""


def checked_name(name: str) -> str:
    """For a file that the browser names."""
    if not _NAME.fullmatch(name) or _DEVICES.fullmatch(fold(name)):
        raise InputError(f"{quoted(name)} cannot be a name. Use up to 60 letters, digits, spaces and hyphens")
    return name


class Workspace:
    def __init__(self, game: Game, path: Path) -> None:
        self.game, self.path, self._lock = game, path, FileLock(path / ".lock")

    def context(self, warn: Callable[[str], None] = ignore_warning) -> RunContext:
        return RunContext(folder=BaseFolder(self.path, is_confined=True), warn=warn)

    @contextmanager
    def reading(self) -> Iterator[list[str]]:
        """Gives the warnings of what the block reads."""
        warnings = list[str]()
        with self.context(warnings.append).applied():
            yield warnings

    @contextmanager
    def changing(self) -> Iterator[list[str]]:
        """The same, while no other tab and no other app changes anything."""
        with explaining_failure(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
        with self._lock, self.reading() as warnings:
            yield warnings

    def content(self, name: str) -> bytes | None:
        with self.reading():
            path = located(Path(name))
        return path.read_bytes() if path.is_file() else None

    def digest_of(self, name: str) -> str:
        return digest(self.content(name) or b"")

    def write(self, name: str, content: bytes | None) -> None:
        """None removes it. What somebody else last wrote is first kept as a backup."""
        written, path = json.loads(self.content(_WRITTEN) or "{}"), located(Path(name))
        with explaining_failure(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path, keeps_a_backup=written.get(name) != self.digest_of(name)) as temporary:
            temporary.write_bytes(content or b"")
        if content is None:
            path.unlink()
        with whole_file(self.path / _WRITTEN) as temporary:
            temporary.write_text(json.dumps(written | {name: self.digest_of(name)}), encoding="utf-8")

    def write_record(self, name: str, content: bytes) -> None:
        """For a file that only the app writes."""
        path = located(Path(name))
        with explaining_failure(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path) as temporary:
            temporary.write_bytes(content)

    def numbered(self, folder: str) -> list[int]:
        """The numbers that name its entries, in order."""
        return sorted(int(each.name) for each in (self.path / folder).glob("*") if each.name.isdecimal())

    def next_number(self, folder: str) -> int:
        """It is taken at once, by making its folder."""
        number = max(self.numbered(folder), default=0) + 1
        with explaining_failure(self.path / folder):
            (self.path / folder / str(number)).mkdir(parents=True)
        return number

    @property
    def cards(self) -> tuple[str, ...]:
        return (CARDS,) if (self.path / CARDS).exists() else ()

    def match_options(self) -> dict[str, Any]:
        """The game, cards, lists and rules that the pages are about."""
        defaults = self._study_file().get("defaults", {})
        lists, rules = listed(defaults.get("lists")), as_strings(defaults.get("rule"))
        return {"game": self.game, "cards": self.cards, "lists": tuple(map(str, lists)), "rule": rules}

    def set_match(self, lists: Sequence[str] | None = None, rules: Sequence[str] | None = None) -> None:
        """It is kept as a study file, so `evenmatch run match.toml` gives the Overview's verdict."""
        file = self._study_file() or {"study": [{"name": "verdict", "command": "verdict"}]}
        changes = {"game": self.game.name, "cards": self.cards, "lists": lists, "rule": rules}
        defaults = file.pop("defaults", {}) | {key: value for key, value in changes.items() if value is not None}
        self.write(
            MATCH,
            tomli_w.dumps({"defaults": {key: value for key, value in defaults.items() if value}, **file}).encode(),
        )

    def _study_file(self) -> dict[str, Any]:
        with self.reading():
            file = parse_toml(read_text(Path(MATCH)), MATCH, "") if (self.path / MATCH).exists() else {}
        if not isinstance(file.get("defaults", {}), dict):
            raise InputError(f"{MATCH}: defaults must be a table, headed [defaults]")
        return file

    @contextmanager
    def uploaded(self, name: str, content: bytes, suffixes: Sequence[str]) -> Iterator[Path]:
        """As a hidden file of the folder, for the block alone. Its problems name it as the user does."""
        if (suffix := Path(name).suffix.lower()) not in suffixes:
            raise InputError(f"{name}: the file must be one of {', '.join(suffixes)}")
        path = Path(f".upload{suffix}")
        self.write_record(path.name, content)
        try:
            yield path
        except InputError as error:
            error.args = error.problems = tuple(each.replace(path.name, name) for each in error.problems)
            raise
        finally:
            located(path).unlink()
