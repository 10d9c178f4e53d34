"""Small changes to a list's lines, and how several are made at once.

A search makes many thousands, so lines are counted in plain dicts, which take a fraction of the time of a `Counter`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, Self, TypeAlias

from simcore.cards.editing import Lines

Copies: TypeAlias = dict[str, int]
"""By line."""


def counted(lines: Lines) -> Copies:
    return dict(Counter(lines))


def listed(copies: Copies) -> Lines:
    return [line for line, count in copies.items() for _ in range(count)]


def _beyond(copies: Mapping[str, int], others: Mapping[str, int]) -> Copies:
    return {line: more for line, count in copies.items() if (more := count - others.get(line, 0)) > 0}


class Edit(NamedTuple):
    leaving: Copies
    coming: Copies

    @classmethod
    def between(cls, before: Copies, lines: Lines) -> Self:
        after = Counter(lines)
        return cls(_beyond(before, after), _beyond(after, before))

    def fits(self, copies: Copies) -> bool:
        return all(copies.get(line, 0) >= count for line, count in self.leaving.items())

    def taken_from(self, copies: Copies) -> Copies:
        left = copies.copy()
        for line, count in self.leaving.items():
            left[line] -= count
            if left[line] <= 0:
                del left[line]
        return left

    def applied_to(self, copies: Copies) -> Copies:
        edited = self.taken_from(copies)
        for line, count in self.coming.items():
            edited[line] = edited.get(line, 0) + count
        return edited


def with_edits(copies: Copies, edits: Iterable[Edit], most: int, allows: Callable[[Edit, Copies], bool]) -> Copies:
    """It skips an edit that takes out what an earlier one has taken, or that is not allowed with its result."""
    untouched = copies
    for edit in edits:
        if not most:
            break
        if edit.fits(untouched) and allows(edit, edited := edit.applied_to(copies)):
            copies, untouched, most = edited, edit.taken_from(untouched), most - 1
    return copies
