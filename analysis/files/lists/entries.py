"""Reads the lines of a list into entries. What an entry means is the game's business."""

import re
from collections.abc import Sequence
from dataclasses import replace

from analysis.files.headings import bare, is_decorated, part_named
from analysis.files.lists.counts import Reading, read_line
from analysis.files.lists.doubtful_counts import CountChecker
from analysis.files.lists.lines import Line
from analysis.files.remarks import is_a_note, is_a_sentence, is_a_total, is_marked_as_a_note, warn_of_a_note
from simcore.contract.cards import CardTable, Entry
from simcore.contract.game import Game
from simcore.errors import InputError, Problems, nearest, quoted, warn

MOST_ENTRIES, LONGEST_LINE = 5000, 500
_ORDINAL = re.compile(r"([0-9]{1,4})[.)](?: |(?=[^\W\d]))(.+)")


def read_entries(game: Game, lines: Sequence[Line], cards: CardTable) -> list[Entry]:
    lines = _without_title(lines, cards)
    readings = _readings(game, lines, cards)
    named = [number for number, reading in readings.items() if reading.names_a_card]
    entries, part, counts, first = list[Entry](), "", CountChecker(), min(readings, default=0)
    for number, line in enumerate(lines):
        if (reading := readings.get(number)) is None:
            counts.end_section()
            continue
        following = lines[number + 1].text if number == first and number + 1 < len(lines) else None
        is_at_an_end = bool(named) and not named[0] < number < named[-1]
        if not reading.names_a_card and _is_a_total(line.content):
            counts.add_total(line)
        elif (
            not reading.names_a_card and (heading := _heading(game, reading.entry, line, following, cards)) is not None
        ):
            part = heading
            counts.end_section()
        elif not reading.names_a_card and _is_a_note(game, reading, line.content, is_at_an_end, cards):
            warn_of_a_note(line.place, line.content)
        else:
            entries.append(replace(reading.entry, heading=part, labels=(*reading.entry.labels, *line.labels)))
            called = game.cards_called(reading.entry.text, cards)
            counts.add(line, reading, called[0][game.class_column] if called else None)
    counts.warn_of_doubts()
    return entries


def _readings(game: Game, lines: Sequence[Line], cards: CardTable) -> dict[int, Reading]:
    """By its place among the lines: each that is not empty."""
    problems, readings, last_ordinal = Problems(), dict[int, Reading](), 0
    for number, line in enumerate(lines):
        if not (text := line.content):
            continue
        if len(readings) >= MOST_ENTRIES or len(text) > LONGEST_LINE:
            raise InputError(
                f"{line.place}: a list has at most {MOST_ENTRIES:,} entries, of {LONGEST_LINE} letters each"
            )
        if not cards.matching(text) and (numbered := _ORDINAL.fullmatch(text)):
            ordinal, text = int(numbered[1]), numbered[2]
            if ordinal not in (1, last_ordinal + 1):
                warn(
                    f"{line.place}: {ordinal} is taken for the line's number, though it is out of turn. "
                    f"If it is a count, write {quoted(f'{ordinal}x {text}')}"
                )
            last_ordinal = ordinal
        with problems.at(f"{line.place}: the count"):
            is_a_sum = _is_a_total(text) and not cards.matching(text)
            readings[number] = (
                Reading(Entry(line.place, 1, text)) if is_a_sum else read_line(game, line.place, text, cards)
            )
    problems.raise_any()
    return readings


def _is_a_total(text: str) -> bool:
    return is_a_total(text) or text.strip(",;=").isdecimal()


def _without_title(lines: Sequence[Line], cards: CardTable) -> Sequence[Line]:
    """What is above a table's header is its title, unless it names a card."""
    header = next((number for number, line in enumerate(lines) if line.is_the_header), 0)
    faults = (
        f"{line.place}: {quoted(line.text)} is above the header. Move it below, or put a # before it"
        for line in lines[:header]
        if any(
            cards.matching(each.strip(" 0123456789")) or cards.matching(each)
            for each in (line.text, *re.split("[+@]", line.text))
        )
    )
    Problems(faults).raise_any()
    return lines[header:]


def _heading(game: Game, entry: Entry, line: Line, following: str | None, cards: CardTable) -> str | None:
    """The part that the line begins, or None if it is no heading. `following` is given for the first line."""
    text = line.content
    for spelling in (entry.text, text) if not re.search("[0-9]", text) else (text, text.strip('",;')):
        if (part := part_named(game, spelling)) is not None:
            return part
    is_title = (
        following is not None
        and entry.text == text
        and not {*"+@"} & {*text}
        and part_named(game, following) is not None
    )
    is_a_card = (
        cards.matching(bare(text)) or cards.matching(bare(entry.text)) or cards.with_id(entry.text.partition(" ")[0])
    )
    if is_a_card or not (is_decorated(text) or (is_title and not nearest(text, cards.spellings()))):
        return None
    warn(f"{entry.place}: {quoted(text)} is taken for a heading. A # before it would say so")
    return ""


def _is_a_note(game: Game, reading: Reading, text: str, is_at_an_end: bool, cards: CardTable) -> bool:
    """Whatever could be a card that was written wrongly is no note, so that it is refused."""
    if is_marked_as_a_note(text):
        return True
    if reading.has_a_count or not is_at_an_end or not is_a_note(reading.entry.text):
        return False
    words = re.split("[ ,;:]+", reading.entry.text)
    if cards.with_id(words[0]) or re.search(r"^[A-Z]+[0-9]?-[0-9]|\(.*\)$| [+@] ", text):
        return False
    begins_with_a_card = any(game.cards_called(" ".join(words[:length]), cards) for length in range(1, 5))
    return is_a_sentence(text) and len(words) > 3 if begins_with_a_card else not nearest(text, cards.spellings())
