"""Reads a user's file as bytes or as text, in whatever encoding it was saved."""

import codecs
import re
from pathlib import Path

from analysis.files.reading import located, note_input, read_once
from simcore.errors import InputError, nearest, quoted

LARGEST_TABLE = 20 * 2**20
LARGEST_TEXT = 2**20
"""Of a list, a study file or a policy's weights."""

# UTF-32's marks begin like UTF-16's, so they are tried first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u00ad\x1a]")


def read_bytes(path: Path, largest: int = LARGEST_TABLE) -> bytes:
    try:
        with located(path).open("rb") as file:
            content = file.read(largest + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file.{_near_file(path)}") from None
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(content) > largest:
        raise InputError(f"{path}: is larger than {largest // 2**20} MB")
    note_input(path, content)
    return content


@read_once
def read_text(path: Path, largest: int = LARGEST_TEXT) -> str:
    """With `\\n` at the end of each line, and without invisible marks."""
    content = read_bytes(path, largest)
    try:
        text = content.decode(_encoding(content))
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise InputError(f"{path}: is not text in an encoding that we know. Save it as UTF-8")
    return visible(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"))


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def _encoding(content: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if content.startswith(mark):
            return encoding
    if content.count(0) > len(content) // 20:
        return "utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"
    try:
        content.decode("utf-8")
    except UnicodeDecodeError:
        # In Windows-1251 whole words are high bytes; in Windows-1252 only a letter here and there.
        # General detectors guess wrong on files as short as a squad.
        return "cp1251" if re.search(rb"[\xc0-\xff]{3}", content) else "cp1252"
    return "utf-8"


def _near_file(path: Path) -> str:
    try:
        name = nearest(path.name, (other.name for other in located(path).parent.iterdir()), only_close=True)
    except OSError:
        return ""
    return f" Did you mean {quoted(str(path.with_name(name)))}?" if name else ""
