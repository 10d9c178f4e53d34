"""The piles that a class declares among its fields, and the number that each has in the kernel."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from simcore.kit.piles import OWNER_BITS, Owner

PARTS = ("public", "hidden", "private")


def _is_one_pile(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(each, str) for each in value)


def holds_piles(value: Any) -> bool:
    """A pile is a list that is empty or names cards. A field may also be a list of piles."""
    return _is_one_pile(value) or (isinstance(value, list | tuple) and all(map(_is_one_pile, value)))


def numbers_in(declared: Any, part: str) -> dict[str, Any]:
    return {name: value for name, value in getattr(declared, part).items() if not holds_piles(value)}


@dataclass(frozen=True)
class PileField:
    part: str
    name: str
    first: int
    """Among its part's piles."""
    is_a_row: bool
    """It is a list of piles."""
    contents: Sequence[Sequence[str]]

    @property
    def is_by_side(self) -> bool:
        return self.is_a_row and len(self.contents) == 2 and self.part != "private"


@dataclass(frozen=True)
class PilePlace:
    field: PileField
    position: int
    """In its row."""
    side: int | None
    """None if it is shared."""
    number: int

    @property
    def pile(self) -> int:
        return self.number << OWNER_BITS | (Owner.SHARED if self.side is None else Owner.FIRST + self.side)

    @property
    def title(self) -> str:
        """Without its side."""
        is_numbered = self.field.is_a_row and not self.field.is_by_side
        return self.field.name.replace("_", " ") + (f" {self.position + 1}" if is_numbered else "")


class PileFields:
    def __init__(self, declared: Any) -> None:
        self.fields, self.room = list[PileField](), dict[str, int]()
        """`room` is by part. A record's array cannot be empty, so it is at least 1."""
        for part in PARTS:
            count = 0
            for name, value in getattr(declared, part).items():
                if holds_piles(value):
                    is_a_row = not _is_one_pile(value)
                    self.fields.append(PileField(part, name, count, is_a_row, value if is_a_row else [value]))
                    count += len(self.fields[-1].contents)
            self.room[part] = max(1, count)
        self.places = [place for field in self.fields for place in self._places_of(field)]

    @property
    def secret_count(self) -> int:
        return self.room["hidden"] + 2 * self.room["private"]

    def of_part(self, part: str) -> list[PileField]:
        return [field for field in self.fields if field.part == part]

    def first_of(self, field: PileField, side: int = 0) -> PilePlace:
        return next(
            each for each in self.places if each.field is field and (field.part != "private" or each.side == side)
        )

    def _places_of(self, field: PileField) -> Iterator[PilePlace]:
        before = sum(self.room[part] for part in PARTS[: PARTS.index(field.part)]) + field.first
        for position in range(len(field.contents)):
            if field.part == "private":
                for side in range(2):
                    yield PilePlace(field, position, side, before + side * self.room["private"] + position)
            else:
                yield PilePlace(field, position, position if field.is_by_side else None, before + position)
