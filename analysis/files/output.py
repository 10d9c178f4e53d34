"""Writes files whole or not at all."""

import os
import uuid
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from analysis.files.formulas import guarded
from simcore.errors import InputError, OutageError

if TYPE_CHECKING:
    import pandas as pd

TABLE_SUFFIXES = (".csv", ".tsv", ".parquet", ".xlsx")


def checked_destination(out: str | Path, suffixes: Collection[str], inputs: Iterable[Path] = ()) -> Path:
    """Refuses, before any work is done, a path that could not be written after it."""
    path = Path(out).expanduser()
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{path}: this command writes {', '.join(suffixes)}")
    with explaining_failure(path):
        if path.is_dir():
            raise InputError(f"{path}: is a folder")
        if not path.parent.is_dir():
            raise InputError(f"{path}: there is no folder {path.parent}")
        if path.exists() and any(path.samefile(each) for each in inputs):
            raise InputError(f"{path}: is also an input of this command, and would be overwritten")
        if not os.access(path.parent, os.W_OK):
            raise InputError(f"{path}: the folder is read-only")
    return path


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
        _write_workbook(frame, path)
    else:
        safe = frame.astype(object).map(lambda value: guarded(value) if isinstance(value, str) else value)
        safe = frame.assign(**{str(name): safe[name] for name in frame.select_dtypes(exclude=["number", "bool"])})
        # Excel reads a CSV as UTF-8 only if it starts with the byte-order mark.
        safe.to_csv(path, sep="\t" if path.suffix == ".tsv" else ",", index=False, encoding="utf-8-sig")


def _write_workbook(frame: "pd.DataFrame", path: Path) -> None:
    import pandas as pd

    with pd.ExcelWriter(path, engine="openpyxl") as writer:
        frame.to_excel(writer, sheet_name="evenmatch", index=False, freeze_panes=(1, 0))
        sheet = writer.sheets["evenmatch"]
        for column in sheet.columns:
            for cell in column:
                if cell.data_type in ("f", "e"):
                    cell.data_type, cell.quotePrefix = "s", True
            longest = max(len(str(cell.value or "")) for cell in column)
            sheet.column_dimensions[column[0].column_letter].width = min(longest + 2, 60)
