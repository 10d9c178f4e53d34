"""Reads a user's file as bytes or as text, in whatever encoding it was saved."""

import re
import sys
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from analysis.files.reading import is_confined, located, note_input, read_once
from simcore.errors import InputError, nearest, quoted, warn

LARGEST_TABLE = 20 * 2**20
LARGEST_TEXT = 2**20
"""Of a list, a study file or a policy's weights."""

STANDARD_INPUT = Path("-")

_UNICODE = ("utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be")
_CODE_PAGES = {"cp1251": "Windows-1251 (Cyrillic)", "cp1252": "Windows-1252 (Western)"}
_NOT_IN_A_WORD = re.compile("[a-z0-9][а-я]|[а-я][a-z0-9]|[à-ÿß]{2}|[\0\u0500-\u1fff\u2200-\uffff]", re.IGNORECASE)
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u00ad\x1a]")


def read_bytes(path: Path, largest: int = LARGEST_TABLE) -> bytes:
    try:
        if path == STANDARD_INPUT and not is_confined():
            content = sys.stdin.buffer.read(largest + 1) if sys.stdin else b""
        else:
            with located(path).open("rb") as file:
                content = file.read(largest + 1)
    except InputError:
        raise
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
    readings = from_bytes(read_bytes(path, largest), cp_isolation=[*_UNICODE, *_CODE_PAGES], threshold=100)
    reading = min(readings, key=_oddities, default=None)
    if reading is None or "\0" in (text := str(reading)):
        raise InputError(f"{path}: is not text in an encoding that we know. Save it as UTF-8")
    if code_page := _CODE_PAGES.get(reading.encoding):
        warn(f"{path}: is not Unicode, and is read as {code_page}. If its letters look wrong, save it as UTF-8")
    return visible(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"))


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def _oddities(reading: CharsetMatch) -> int:
    """The library's own ranking takes a Russian name under a Latin header for noise, even in sound UTF-8."""
    if (reading.bom or reading.encoding == "utf_8") and "\0" not in str(reading):
        return -1
    return len(_NOT_IN_A_WORD.findall(str(reading)))


def _near_file(path: Path) -> str:
    try:
        name = nearest(path.name, (other.name for other in located(path).parent.iterdir()))
    except OSError:
        return ""
    return f" Did you mean {quoted(str(path.with_name(name)))}?" if name else ""
