"""The kinds of value that a card's column or a rule option holds, and how each is read from text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import Protocol

from simcore.errors import InputError, fold, quoted, unknown

Value = int | float | str | None

# A comma or point before exactly three digits could mark thousands, so it is never read as a fraction.
_NUMBER = re.compile(r"[+-]?[0-9]+(_[0-9]+)*([.,](?![0-9]{3}$)[0-9]+)?(e[+-]?[0-9]{1,3})?")
_ROUNDING_ERROR = Decimal("1e-9")
"""A spreadsheet works out 10 * 1.1 as 11.000000000000002."""
_OTHER_TRUTHS = {
    **dict.fromkeys(("yes", "истина", "да", "wahr", "vrai", "verdadero"), "true"),
    **dict.fromkeys(("no", "ложь", "нет", "falsch", "faux", "falso"), "false"),
}
"""A spreadsheet saves true and false in its own language."""


class Kind(Protocol):
    def read(self, text: str) -> Value: ...


@dataclass(frozen=True)
class Whole:
    """A whole number in a range, or one of a few `words`."""

    low: int
    high: int
    words: tuple[str, ...] = ()

    def read(self, text: str) -> int | str:
        return next((word for word in self.words if fold(word) == fold(text)), None) or self.number(text)

    def number(self, text: str) -> int:
        spelled = fold(text)
        wanted = " or ".join([*self.words, f"a whole number from {self.low:,} to {self.high:,}"])
        if re.fullmatch(r"[+-]?[0-9]{1,3}([., ][0-9]{3})+", spelled):
            raise InputError(f"{quoted(text)} is ambiguous: write {wanted}, with no separator")
        number = Decimal(spelled.replace(",", ".")) if _NUMBER.fullmatch(spelled) else None
        if number is None or abs(number - round(number)) > _ROUNDING_ERROR:
            raise InputError(f"{quoted(text)} is not {wanted}")
        if not self.low <= round(number) <= self.high:
            size = "large" if number > self.high else "small"
            raise InputError(f"{quoted(text)} is too {size}: it must be {wanted}")
        return round(number)


@dataclass(frozen=True)
class Chance:
    """From 0 to 1, written as a fraction or a percentage."""

    can_be_zero: bool = True

    def read(self, text: str) -> float:
        spelled = fold(text).replace(",", ".").removesuffix("%").strip()
        is_number = re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+)(e-?[0-9]{1,3})?", spelled)
        chance = float(Decimal(spelled) / (100 if text.strip().endswith("%") else 1)) if is_number else -1
        if not 0 <= chance <= 1 or not (chance or self.can_be_zero):
            lowest = "from 0" if self.can_be_zero else "above 0 and up"
            raise InputError(f"{quoted(text)} is not a chance {lowest} to 1. Write 95% as 0.95 or 95%")
        return chance


@dataclass(frozen=True)
class Real:
    low: float
    high: float

    def read(self, text: str) -> float:
        spelled = re.sub(r",(?=[0-9]{1,2}$)", ".", fold(text))
        if not re.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]{1,3})?", spelled):
            raise InputError(f"{quoted(text)} is not a number such as 0.5")
        if not self.low <= float(spelled) <= self.high:
            raise InputError(f"{quoted(text)} must lie between {self.low:,} and {self.high:,}")
        return float(spelled)


@dataclass(frozen=True)
class Choice:
    """One of a few words. `aliases` maps other spellings to them."""

    words: tuple[str, ...]
    aliases: Mapping[str, str] = field(default_factory=dict)

    def read(self, text: str) -> str:
        spellings = {**{word: word for word in self.words}, **self.aliases}
        spellings |= _OTHER_TRUTHS if {*self.words} == {"true", "false"} else {}
        for spelling, word in spellings.items():
            if _hyphenated(spelling) == _hyphenated(text):
                return word
        raise unknown("value", text, self.words)


TRUE_OR_FALSE = Choice(("true", "false"))


@dataclass(frozen=True)
class Text:
    longest: int = 200

    def read(self, text: str) -> str:
        if len(text) > self.longest:
            raise InputError(f"{quoted(text)} is longer than {self.longest:,} characters")
        spaced = " ".join(text.split())
        if re.search(r"[\x00-\x1f\x7f-\x9f]", spaced):
            raise InputError(f"{spaced!r} holds a control character")
        return spaced


@lru_cache(maxsize=4096)
def _hyphenated(text: str) -> str:
    return re.sub(r"[ _]", "-", fold(text))
