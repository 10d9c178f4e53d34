"""A run's folder. Everything is written aside and then moved into place, so a kill leaves nothing half done."""

import json
import os
import re
import shutil
import time
import uuid
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from analysis.execution.identity import digest, file_digest
from analysis.files.output import explaining_failure
from simcore.errors import InputError

FORMAT = 1
MANIFEST, SUMMARY, RECORD = "manifest.json", "summary.parquet", "study.json"
_LOCK = "evenmatch.lock"
_STUDIES, _CHUNKS, _INPUTS, _EARLIER, _UNFINISHED = "studies", "chunks", "inputs", "earlier", "unfinished"
_PLAIN_NAME = re.compile(r"(?!(con|prn|aux|nul|com[0-9]|lpt[0-9])$)[a-z0-9][a-z0-9_-]{0,59}")


def folder_name(study: str) -> str:
    """Safe on every file system, whatever the study is called, and no other study's."""
    if _PLAIN_NAME.fullmatch(study):
        return study
    return f"{'-'.join(re.findall(r'[a-z0-9]+', study.lower()))[:50].strip('-') or 'study'}+{digest(study)[:10]}"


def write_json(content: Any, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        json.dump(content, file, ensure_ascii=False, allow_nan=False, indent=1)
        file.write("\n")


def read_json(path: Path) -> Any:
    """None if it is missing or damaged."""
    with suppress(OSError, ValueError):
        return json.loads(path.read_bytes())
    return None


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def study(self, name: str) -> Path:
        return self.path / _STUDIES / folder_name(name)

    def chunks(self, name: str) -> Path:
        return self.path / _CHUNKS / folder_name(name)

    def manifest(self) -> dict[str, Any] | None:
        manifest = read_json(self.path / MANIFEST)
        if not (isinstance(manifest, dict) and manifest.get("made_by") == "evenmatch"):
            return None
        if manifest.get("format") != FORMAT:
            raise InputError(f"{self.path}: is of format {manifest.get('format')}. A later evenmatch is needed for it")
        return manifest

    def record(self, name: str) -> dict[str, Any] | None:
        """Of the study as it was last finished."""
        record = read_json(self.study(name) / RECORD)
        if not isinstance(record, dict) or record.pop("digest", None) != digest(record):
            return None
        return record

    def damaged_results(self, name: str, record: Mapping[str, Any], only: Collection[str] | None = None) -> list[Path]:
        files = {
            self.study(name) / each: wanted for each, wanted in record["files"].items() if only is None or each in only
        }
        return [path for path, wanted in files.items() if not path.is_file() or file_digest(path) != wanted]

    def check_is_ours(self) -> None:
        """Or that it holds nothing that a run would replace."""
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path}: is a file. --out takes a folder")
        if self.manifest() is None and not (self.path / _LOCK).exists():
            for name in (MANIFEST, SUMMARY, _STUDIES, _CHUNKS, _INPUTS, _EARLIER, _UNFINISHED):
                if (self.path / name).exists():
                    raise InputError(
                        f"{self.path}: holds '{name}', which is from no run of evenmatch. Choose another folder"
                    )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system lets go of the lock when the process ends, however it ends."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.path / _LOCK, blocking=False)
        with explaining_failure(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire()
            except Timeout:
                raise InputError(f"{self.path}: another run is using this folder") from None
        try:
            self._clear_unfinished()
            yield
        finally:
            self._clear_unfinished()
            lock.release()

    def _clear_unfinished(self) -> None:
        shutil.rmtree(self.path / _UNFINISHED, ignore_errors=True)

    def _aside(self) -> Path:
        (self.path / _UNFINISHED).mkdir(exist_ok=True)
        return self.path / _UNFINISHED / uuid.uuid4().hex[:12]

    def put(self, write: Callable[[Path], object], target: Path) -> None:
        with explaining_failure(target):
            write(aside := self._aside())
            _move(aside, target)

    def put_chunk(self, write: Callable[[Path], None], folder: Path) -> None:
        with explaining_failure(folder):
            write(aside := self._aside())
            _move(aside, folder / f"{file_digest(aside)}.parquet")

    def input_path(self, name: str, content: bytes) -> str:
        suffix = "".join(re.findall(r"\.\w{1,5}$", name, re.ASCII))
        return f"{_INPUTS}/{digest(content)}{suffix}"

    @contextmanager
    def finishing(self, name: str, record: dict[str, Any]) -> Iterator[Path]:
        """A folder for the study's files. If the block ends well it becomes the study's, with the record in it."""
        target = self.study(name)
        with explaining_failure(target):
            (aside := self._aside()).mkdir()
        try:
            yield aside
            with explaining_failure(target):
                files = sorted(path for path in aside.rglob("*") if path.is_file())
                record["files"] = {path.relative_to(aside).as_posix(): file_digest(path) for path in files}
                write_json(record | {"digest": digest(record)}, aside / RECORD)
                for path in (*files, aside / RECORD):
                    _sync(path)
                target.parent.mkdir(exist_ok=True)
                if target.exists():
                    target.rename(replaced := self._aside())
                    aside.rename(target)
                    aside = replaced
                else:
                    aside.rename(target)
        finally:
            shutil.rmtree(aside, ignore_errors=True)

    def others_than(self, names: Collection[str]) -> list[Path]:
        return sorted({*(self.path / _STUDIES).glob("*/")} - set(map(self.study, names)))

    def set_aside(self, study: Path) -> Path:
        """Results that no longer answer the study file are moved out of the way, never deleted."""
        stamp = f"{study.name}-{time.strftime('%Y%m%d-%H%M%S', time.localtime(study.stat().st_mtime))}"
        places = (self.path / _EARLIER / (f"{stamp}-{number}" if number > 1 else stamp) for number in count(1))
        with explaining_failure(self.path / _EARLIER):
            (self.path / _EARLIER).mkdir(exist_ok=True)
            return study.rename(next(place for place in places if not place.exists()))


def _move(file: Path, target: Path) -> None:
    _sync(file)
    target.parent.mkdir(parents=True, exist_ok=True)
    file.replace(target)


def _sync(file: Path) -> None:
    """Or else a power cut could keep the name and lose the content, and some disks say that they are full only now."""
    with file.open("rb+") as opened:
        os.fsync(opened.fileno())
