"""Writes files whole or not at all, and never at the cost of a user's work."""

import io
import os
import re
import shutil
import stat
import uuid
import zipfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.files.formulas import guarded
from simcore.errors import InputError, OutageError, warn

if TYPE_CHECKING:
    import pandas as pd

TABLE_SUFFIXES = (".csv", ".tsv", ".parquet", ".xlsx")
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
"""A workbook cannot hold them."""
_MOST_ROWS_OF_A_SHEET = 2**20 - 1
"""Excel's limit, less the header."""
_WRITE_PERMISSIONS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_WORKBOOK_DATES = "docProps/core.xml"


def check_suffix(path: Path, suffixes: Collection[str]) -> None:
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{path}: this command writes {', '.join(suffixes)}")


def check_writable(path: Path, inputs: Iterable[Path]) -> None:
    """Refuses, before any work is done, a path that could not be written after it."""
    with explaining_failure(path):
        if path.is_dir():
            raise InputError(f"{path}: is a folder")
        if not path.parent.is_dir():
            raise InputError(f"{path}: there is no folder {path.parent}")
        if path.exists() and any(each.exists() and path.samefile(each) for each in inputs):
            raise InputError(f"{path}: is also an input of this command, and would be overwritten")
        if not os.access(path.parent, os.W_OK):
            raise InputError(f"{path}: the folder is read-only")
        _check_replaceable(path)


def check_folder(path: Path) -> None:
    """The same for a folder to write files in. It need not be there yet."""
    with explaining_failure(path):
        there = next(each for each in (path, *path.absolute().parents) if each.exists())
        if not there.is_dir():
            raise InputError(f"{there}: is a file, and a folder is needed")
        if not os.access(there, os.W_OK):
            raise InputError(f"{there}: the folder is read-only")


def _check_replaceable(path: Path) -> None:
    """A file is replaced by renaming another, which the system would allow whatever the file's own mode."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: is not an ordinary file")
    if path.exists() and not (path.stat().st_mode & _WRITE_PERMISSIONS and os.access(path, os.W_OK)):
        raise InputError(f"{path}: is read-only. Choose another name, or allow writing to it")


@contextmanager
def explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise OutageError(f"{path}: cannot be written: {cause}") from None


@contextmanager
def whole_file(path: Path, keeps_a_backup: bool = False) -> Iterator[Path]:
    """A temporary path that replaces `path` if the block ends well, and is removed if it does not."""
    target = path.resolve()
    temporary = target.with_name(f".evenmatch-{uuid.uuid4().hex[:12]}{path.suffix.lower()}")
    try:
        with explaining_failure(path):
            try:
                yield temporary
            except _TooManyRowsError as error:
                raise InputError(f"{path}: {error}") from None
            _put_in_place(temporary, target, path, keeps_a_backup)
    finally:
        with suppress(OSError):
            temporary.unlink()


def _put_in_place(temporary: Path, target: Path, path: Path, keeps_a_backup: bool) -> None:
    try:
        with explaining_failure(path):
            _check_replaceable(path)
            if target.exists():
                shutil.copymode(target, temporary)
                if keeps_a_backup and not _are_alike(target, temporary):
                    warn(f"{path} held something else, which is kept as {_backed_up(path)}")
            temporary.replace(target)
    except InputError as error:
        # On Windows, a file that is open in a spreadsheet cannot be replaced.
        other = next(each for each in _names_beside(path, "new") if not each.exists())
        with suppress(OSError):
            temporary.replace(other)
            error.args = error.problems = (f"{error}. If it is open in a program, close it. The result is in {other}",)
        raise


def is_a_backup(path: Path) -> bool:
    return bool(re.search(r"\.backup(-[0-9]+)?$", path.stem))


def _names_beside(path: Path, word: str) -> Iterator[Path]:
    """They keep its extension, so that they open as it does."""
    return (path.with_stem(f"{path.stem}.{word}{f'-{number}' if number > 1 else ''}") for number in count(1))


def _backed_up(path: Path) -> Path:
    backup = next(each for each in _names_beside(path, "backup") if not each.exists() or _are_alike(each, path))
    with whole_file(backup) as temporary:
        shutil.copy2(path, temporary)
    return backup


def _are_alike(first: Path, second: Path) -> bool:
    """Two workbooks may differ in when they were saved."""

    def content(path: Path) -> object:
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
            return {
                part.filename: (part.CRC, part.file_size)
                for part in archive.infolist()
                if part.filename != _WORKBOOK_DATES
            }
        return path.read_bytes()

    return content(first) == content(second)


class _TooManyRowsError(InputError):
    pass


def write_table(frame: "pd.DataFrame", path: Path) -> None:
    """In the format of the extension. Text stays text, whatever it starts with."""
    if path.suffix == ".parquet":
        mixed = [name for name in frame if frame[name].dtype == object and frame[name].dropna().map(type).nunique() > 1]
        frame.astype(dict.fromkeys(mixed, "string")).to_parquet(path, index=False)
    elif path.suffix == ".xlsx":
        with workbook_of(frame, path, "evenmatch"):
            pass
    else:
        safe = frame.astype(object).map(lambda value: guarded(value) if isinstance(value, str) else value)
        safe = frame.assign(**{str(name): safe[name] for name in frame.select_dtypes(exclude=["number", "bool"])})
        safe = safe.rename(columns=lambda name: guarded(str(name)))
        # Excel reads a CSV as UTF-8 only if it starts with the byte-order mark.
        safe.to_csv(path, sep="\t" if path.suffix == ".tsv" else ",", index=False, encoding="utf-8-sig")


@contextmanager
def workbook_of(frame: "pd.DataFrame", path: Path, name: str) -> Iterator[Any]:
    """The sheet that holds the frame, to add to before it is saved."""
    import pandas as pd

    if len(frame) > _MOST_ROWS_OF_A_SHEET:
        raise _TooManyRowsError(
            f"there are {len(frame):,} rows, and a sheet holds {_MOST_ROWS_OF_A_SHEET:,}. Write .csv or .parquet"
        )
    holdable = frame.astype(object).map(lambda value: _CONTROLS.sub("?", value) if isinstance(value, str) else value)
    # Made in memory, since a zip file that fails on a full disk fails again, aloud, when it is collected.
    content = io.BytesIO()
    with pd.ExcelWriter(content, engine="openpyxl") as writer:
        holdable.to_excel(writer, sheet_name=name, index=False, freeze_panes=(1, 0))
        sheet = writer.sheets[name]
        for column in sheet.columns:
            for cell in column:
                as_text(cell)
            longest = max(len(str(cell.value or "")) for cell in column)
            sheet.column_dimensions[column[0].column_letter].width = min(longest + 3, 60)
        yield sheet
    path.write_bytes(content.getvalue())


def as_text(cell: Any) -> None:
    """Keeps text in a workbook's cell from being a formula, now or once it is edited."""
    if isinstance(cell.value, str) and (cell.data_type != "s" or guarded(cell.value) != cell.value):
        cell.data_type, cell.quotePrefix = "s", True
