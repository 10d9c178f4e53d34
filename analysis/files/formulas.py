"""Keeps text from being run as a formula when a spreadsheet opens a CSV, and takes the guard off again."""

import re

_RISKY = re.compile(r"'*[=+\-@\t\r]")


def guarded(text: str) -> str:
    return f"'{text}" if _RISKY.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _RISKY.match(text) else text
