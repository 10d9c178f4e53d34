"""Reads the lines of a list into entries. What an entry means is the game's business."""

import csv
import re
from collections.abc import Sequence

from analysis.files.headings import bare, is_decorated, part_named
from analysis.files.lists.tables import END_OF_TITLE, Line
from simcore.contract.cards import CardTable, Entry
from simcore.contract.game import Game
from simcore.contract.values import Whole
from simcore.errors import InputError, Problems, nearest, quoted, warn

MOST_ENTRIES, LONGEST_LINE = 5000, 500
_COPIES = Whole(1, 999)
_COMMENT = re.compile(r"(^|\s)#.*")
_BULLET = re.compile(r"^[-*•·–—] ")
_COUNT = r"(?P<count>[0-9]+(?:[.,][0-9]+)?)"
_COUNT_FIRST = re.compile(rf"{_COUNT}( ?[xх×*] | ?×| )(?P<text>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(rf"(?P<text>.+?)( [xх]| ?×) ?{_COUNT}(?P<rest> [+@].*)?", re.IGNORECASE)


def read_entry(place: str, text: str, cards: CardTable) -> Entry:
    # A card's name or id may itself look like a count.
    counted = None if cards.matching(text) else _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text)
    if counted is None:
        return Entry(place, 1, text)
    return Entry(place, _COPIES.number(counted["count"]), counted["text"] + (counted.groupdict().get("rest") or ""))


def read_entries(game: Game, lines: Sequence[Line], cards: CardTable) -> list[Entry]:
    problems, entries, part, is_first = Problems(), list[Entry](), "", True
    for number, (place, line) in enumerate(lines := _without_title(lines, cards)):
        if not (text := " ".join(_COMMENT.sub("", line).split())):
            continue
        if len(entries) >= MOST_ENTRIES or len(text) > LONGEST_LINE:
            raise InputError(f"{place}: a list has at most {MOST_ENTRIES:,} entries, of {LONGEST_LINE} letters each")
        with problems.at(f"{place}: the count"):
            entry = _entry(place, text, cards)
            following = lines[number + 1][1] if is_first and number + 1 < len(lines) else None
            if cards.matching(entry.text) or (heading := _heading(game, entry, text, following, cards)) is None:
                entries.append(Entry(place, entry.copies, entry.text, part))
            else:
                part = heading
        is_first = False
    problems.raise_any()
    return entries


def _without_title(lines: Sequence[Line], cards: CardTable) -> Sequence[Line]:
    """What is above a table's header is its title, unless it names a card."""
    header = next((number for number, (_, text) in enumerate(lines) if text == END_OF_TITLE), 0)
    faults = (
        f"{place}: {quoted(text)} is above the header. Move it below, or put a # before it"
        for place, text in lines[:header]
        if any(
            cards.matching(each.strip(" 0123456789")) or cards.matching(each)
            for each in (text, *re.split("[+@]", text))
        )
    )
    Problems(faults).raise_any()
    return lines[header:]


def _entry(place: str, text: str, cards: CardTable) -> Entry:
    """As it stands if that names a card, and otherwise without its bullet, and as a spreadsheet's cells."""
    entry = read_entry(place, _BULLET.sub("", text) if not cards.matching(text) else text, cards)
    if cards.matching(entry.text) or not ({*';"'} & {*text} or re.match(r"[0-9]+,(?![0-9]+ )|.*,$", text)):
        return entry
    cells = next(csv.reader([text], delimiter=";" if ";" in text else ",", skipinitialspace=True))
    filled = list(filter(None, map(str.strip, cells)))
    is_count_last = len(filled) == 2 and re.fullmatch(_COUNT, filled[1])
    return read_entry(place, " ".join(filled[::-1] if is_count_last else filled), cards)


def _heading(game: Game, entry: Entry, text: str, following: str | None, cards: CardTable) -> str | None:
    """The part that the line begins, or None if it is meant as a card. `following` is given for the first line."""
    for spelling in (entry.text, text) if not re.search("[0-9]", text) else (text,):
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
    if is_a_card or not (is_decorated(text) or (is_title and not nearest(text, cards.spellings(), only_close=True))):
        return None
    warn(f"{entry.place}: {quoted(text)} is taken for a heading. A # before it would say so")
    return ""
