"""A line of a list, whether it was typed as one or is a row of a table."""

import re
from dataclasses import dataclass

_COMMENT = re.compile(r"(^|\s)#.*")
_SEPARATORS = ",;\t"


@dataclass(frozen=True)
class Line:
    place: str
    text: str
    labels: tuple[str, ...] = ()
    """Its cells under headers such as Faction or Set."""
    has_an_empty_count: bool = False
    is_the_header: bool = False
    """It stands in the place of a table's first header."""

    @property
    def content(self) -> str:
        """Without its comment."""
        return " ".join(_COMMENT.sub("", self.text).split())


def lines_of_text(text: str, origin: str) -> list[Line]:
    beside_counts = tuple(
        each for each in _SEPARATORS if re.search(rf"^[0-9]+{each}|\S{each} ?[0-9]+ *$", text, re.MULTILINE)
    )
    return [
        Line(f"{origin}, line {number}", line, has_an_empty_count=line != line.strip("".join(beside_counts)))
        for number, line in enumerate((each.strip(" ") for each in text.split("\n")), 1)
    ]
