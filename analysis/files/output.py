"""Writes files whole or not at all."""

import os
import re
import uuid
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.files.formulas import guarded
from simcore.errors import InputError, OutageError

if TYPE_CHECKING:
    import pandas as pd

TABLE_SUFFIXES = (".csv", ".tsv", ".parquet", ".xlsx")
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
"""A workbook cannot hold them."""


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
        if path.exists() and any(path.samefile(each) for each in inputs):
            raise InputError(f"{path}: is also an input of this command, and would be overwritten")
        if not os.access(path.parent, os.W_OK):
            raise InputError(f"{path}: the folder is read-only")


@contextmanager
def explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise OutageError(f"{path}: cannot be written: {cause}") from None


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A temporary path that replaces `path` if the block ends well, and is removed if it does not."""
    target = path.resolve()
    temporary = target.with_name(f".evenmatch-{uuid.uuid4().hex[:12]}{path.suffix.lower()}")
    try:
        with explaining_failure(path):
            yield temporary
            temporary.replace(target)
    finally:
        with suppress(OSError):
            temporary.unlink()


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

    holdable = frame.astype(object).map(lambda value: _CONTROLS.sub("?", value) if isinstance(value, str) else value)
    with pd.ExcelWriter(path, engine="openpyxl") as writer:
        holdable.to_excel(writer, sheet_name=name, index=False, freeze_panes=(1, 0))
        sheet = writer.sheets[name]
        for column in sheet.columns:
            for cell in column:
                as_text(cell)
            longest = max(len(str(cell.value or "")) for cell in column)
            sheet.column_dimensions[column[0].column_letter].width = min(longest + 3, 60)
        yield sheet


def as_text(cell: Any) -> None:
    """Keeps text in a workbook's cell from being a formula, now or once it is edited."""
    if isinstance(cell.value, str) and (cell.data_type != "s" or guarded(cell.value) != cell.value):
        cell.data_type, cell.quotePrefix = "s", True
