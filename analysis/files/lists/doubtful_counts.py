"""Warns of counts that a list's writer may not have meant as such."""

import re
from itertools import combinations, pairwise

from analysis.files.lists.counts import Reading
from analysis.files.lists.lines import Line
from simcore.errors import quoted, warn

_FEWEST_STEPS_OF_ONE = 2
_MOST_SECTIONS = 200


class CountChecker:
    """Takes the lines of a list in order."""

    def __init__(self) -> None:
        self._lines: list[tuple[Line, Reading]] = []
        self._totals: list[Line] = []
        self._copies = 0
        self._last_class: object = None
        self._section_starts: set[int] = set()
        """Places in `_lines`."""
        self._running_sums = {0}
        """At each place where a total could begin or end its count."""

    def add(self, line: Line, reading: Reading, card_class: object) -> None:
        if card_class != self._last_class:
            self._running_sums.add(self._copies)
        self._lines.append((line, reading))
        self._copies, self._last_class = self._copies + reading.entry.copies, card_class

    def end_section(self) -> None:
        self._section_starts.add(len(self._lines))
        self._running_sums.add(self._copies)

    def add_total(self, line: Line) -> None:
        self._totals.append(line)
        self.end_section()

    def warn_of_doubts(self) -> None:
        self.end_section()
        self._warn_of_row_numbers()
        self._warn_of_empty_counts()
        self._warn_of_wrong_totals()

    def _warn_of_row_numbers(self) -> None:
        numbers = [reading.entry.copies for _, reading in self._lines]
        steps = [
            later - earlier
            for place, (earlier, later) in enumerate(pairwise(numbers), 1)
            if not (later == 1 and place in self._section_starts)
        ]
        are_bare = all(reading.may_be_a_row_number for _, reading in self._lines)
        if are_bare and steps.count(1) >= _FEWEST_STEPS_OF_ONE and min(steps) > 0:
            (first, _), (_, last) = self._lines[0], self._lines[-1]
            number, text = last.entry.copies, last.entry.text
            warn(
                f"{first.place}: the numbers rise like row numbers, but they are read as counts, which makes "
                f"{self._copies} cards. Write counts as {quoted(f'{number}x {text}')}, "
                f"and row numbers as {quoted(f'{number}. {text}')}"
            )

    def _warn_of_empty_counts(self) -> None:
        empty = [each.entry for line, each in self._lines if line.has_an_empty_count and not each.has_a_count]
        if empty and any(reading.has_a_count for _, reading in self._lines):
            more = f", like {len(empty) - 1} more below it," if len(empty) > 1 else ""
            warn(
                f"{empty[0].place}: {quoted(empty[0].text)}{more} has an empty count, which is read as 1. "
                "Write 1 to keep the card, or 0 to leave it out"
            )

    def _warn_of_wrong_totals(self) -> None:
        marks = sorted(self._running_sums)[:_MOST_SECTIONS]
        sums = {self._copies, len(self._lines), *(later - earlier for earlier, later in combinations(marks, 2))}
        for line in self._totals:
            if (stated := re.search("[0-9]{1,9}", line.content)) and int(stated[0]) not in sums:
                warn(f"{line.place}: the total is given as {stated[0]}, but the list holds {self._copies} cards")
