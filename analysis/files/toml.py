"""Reads TOML as people type it, and says where it is wrong."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from simcore.errors import InputError, fold

_TYPOGRAPHY = str.maketrans("“”„«»‘’−\u00a0", '"""""\'\'- ')
_BACKSLASH = "Write a path with /, or in single quotes"


class MaybeThousands(float):
    """A number such as 100.000, whose point may mark thousands. As text it stays as it was typed."""

    def __str__(self) -> str:
        return f"{self:.3f}"


def _fraction(text: str) -> float:
    return MaybeThousands(text) if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}", text) else float(text)


def parse_toml(text: str, origin: str, advice: str) -> dict[str, Any]:
    """A word processor's quotes are straightened only if the text fails as it is, since a name may hold them."""
    with suppress(ValueError, RecursionError):
        return tomllib.loads(text, parse_float=_fraction)
    try:
        return tomllib.loads(text.translate(_TYPOGRAPHY), parse_float=_fraction)
    except (ValueError, RecursionError) as error:
        line = re.search(r"\(at line (\d+)", str(error))
        place = f"{origin}, line {line[1]}" if line else origin
        cause = str(error).partition(" (at ")[0].lower()
        raise InputError(f"{place}: {cause}. {_BACKSLASH if re.search('escape|hex', cause) else advice}") from None


def key_name(key: str) -> str:
    return re.sub("[ -]", "_", fold(key).lstrip("-"))
