"""The piles that a class declares among its fields, and the number that each has in the kernel."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from simcore.kit.piles import OWNER_BITS, Owner

PARTS = ("public", "hidden", "private")


def _shape_of(value: Any) -> tuple[int, ...] | None:
    """A pile is a list that is empty or names cards. A field may also be a list of piles, or of equal such lists."""
    if not isinstance(value, list | tuple):
        return None
    if all(isinstance(each, str) for each in value):
        return ()
    inner, *others = {_shape_of(each) for each in value}
    return None if others or inner is None else (len(value), *inner)


def _flattened(value: Any, depth: int) -> list[Sequence[str]]:
    return [pile for each in value for pile in _flattened(each, depth - 1)] if depth else [value]


def numbers_in(declared: Any, part: str) -> dict[str, Any]:
    return {name: value for name, value in getattr(declared, part).items() if _shape_of(value) is None}


@dataclass(frozen=True)
class PileField:
    part: str
    name: str
    first: int
    """Among its part's piles."""
    shape: tuple[int, ...]
    """The lengths of the lists that hold its piles, the outermost first. One pile has none."""
    contents: Sequence[Sequence[str]]

    @property
    def side_axis(self) -> int | None:
        """The first list of two is by side, unless the field is already each side's own."""
        return self.shape.index(2) if 2 in self.shape and self.part != "private" else None

    def stride(self, axis: int) -> int:
        return math.prod(self.shape[axis + 1 :])

    def indexes_of(self, position: int) -> list[int]:
        return [position // self.stride(axis) % length for axis, length in enumerate(self.shape)]


@dataclass(frozen=True)
class PilePlace:
    field: PileField
    position: int
    """Among its field's piles."""
    side: int | None
    """None if it is shared."""
    number: int

    @property
    def pile(self) -> int:
        return self.number << OWNER_BITS | (Owner.SHARED if self.side is None else Owner.FIRST + self.side)

    @property
    def title(self) -> str:
        """Without its side."""
        indexes = enumerate(self.field.indexes_of(self.position))
        numbers = "-".join(str(index + 1) for axis, index in indexes if axis != self.field.side_axis)
        return f"{self.field.name.replace('_', ' ')} {numbers}" if numbers else self.field.name.replace("_", " ")


class PileFields:
    def __init__(self, declared: Any) -> None:
        self.fields, self.room = list[PileField](), dict[str, int]()
        """`room` is by part. A record's array cannot be empty, so it is at least 1."""
        for part in PARTS:
            count = 0
            for name, value in getattr(declared, part).items():
                if (shape := _shape_of(value)) is not None:
                    self.fields.append(PileField(part, name, count, shape, _flattened(value, len(shape))))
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
                owner = None if field.side_axis is None else field.indexes_of(position)[field.side_axis]
                yield PilePlace(field, position, owner, before + position)
