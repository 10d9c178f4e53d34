"""Reads one line of a list: how many copies, and of what."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from simcore.contract.cards import CardTable, Entry
from simcore.contract.game import Game
from simcore.contract.values import Whole
from simcore.errors import fold

_COPIES = Whole(1, 999)
_BULLET = re.compile(r"^[-*•·–—] ")
_COUNT = r"(?P<count>[0-9]+(?:[.,][0-9]+)?)"
_UNIT = r"(?P<unit>[xх×*]|шт\.?|штуки?|pcs\.?|cop(?:y|ies)(?: of)?)"
_MASK_AND_CELL = r"(?P<rest> [+@].*)?"


def _forms(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.IGNORECASE) for pattern in patterns]


_SURE_FORMS = _forms(
    rf"{_COUNT}((?P<unit> ?[xх×*] | ?×)| )(?P<text>.+)",
    rf"(?P<text>.+?)(?P<unit> [xх]| ?×) ?{_COUNT}{_MASK_AND_CELL}",
)
_OTHER_FORMS = _forms(
    rf"{_COUNT} ?{_UNIT} ?(?P<text>.+)",
    rf"{_UNIT} ?{_COUNT} (?P<text>.+)",
    rf"\({_COUNT}\) ?(?P<text>.+)",
    rf"{_COUNT}( [-–—] | ?[:|] ?)(?P<text>.+)",
    rf"(?P<text>.+?) ?[(\[][xх×]? ?{_COUNT} ?{_UNIT}?[)\]]{_MASK_AND_CELL}",
    rf"(?P<text>.+?)( [-–—] | ?[,:=*|] ?| ){_COUNT}( ?{_UNIT})?,*{_MASK_AND_CELL}",
    rf"(?P<text>.+?)( [-–—] | ?[,:] ?){_UNIT} ?{_COUNT}{_MASK_AND_CELL}",
)
"""These hold only where what is left names a card."""
_IN_BRACKETS = re.compile(r"(?P<name>.+?) ?[(\[](?P<inside>[^()\[\]]{1,40})[)\]](?P<rest> [+@].*)?")


@dataclass(frozen=True)
class Reading:
    entry: Entry
    has_a_count: bool = False
    may_be_a_row_number: bool = False
    """Its count is a number alone, with no x."""
    names_a_card: bool = False


def read_line(game: Game, place: str, text: str, cards: CardTable) -> Reading:
    """The first reading in which it names a card. Failing that, the usual one, for the game to judge."""
    unbulleted = _BULLET.sub("", text)
    usual = _as_cells(unbulleted)
    for spelling in dict.fromkeys((text, unbulleted, usual)):
        # A card's name or id may itself look like a count.
        if entry := _named(game, Entry(place, 1, spelling), cards):
            return Reading(entry, names_a_card=True)
        for found in _matches([*_SURE_FORMS, *_OTHER_FORMS], spelling):
            if entry := _named(game, Entry(place, 1, _uncounted(found)), cards):
                return replace(_counted(entry, found), names_a_card=True)
    for found in _matches(_SURE_FORMS, usual):
        return _counted(Entry(place, 1, _uncounted(found)), found)
    return Reading(Entry(place, 1, usual))


def _matches(forms: list[re.Pattern[str]], text: str) -> Iterator[re.Match[str]]:
    return filter(None, (form.fullmatch(text) for form in forms))


def _uncounted(found: re.Match[str]) -> str:
    return found["text"] + (found.groupdict().get("rest") or "")


def _counted(entry: Entry, found: re.Match[str]) -> Reading:
    copies = _COPIES.number(found["count"])
    return Reading(replace(entry, copies=copies), True, may_be_a_row_number=not found.groupdict().get("unit"))


def _as_cells(text: str) -> str:
    """A row of a spreadsheet, as a line with its count first."""
    if not ({*';"'} & {*text} or re.match(r"[0-9]+,(?![0-9]+ )|,|.*,$", text)):
        return text
    cells = next(csv.reader([text], delimiter=";" if ";" in text else ",", skipinitialspace=True))
    filled = list(filter(None, map(str.strip, cells)))
    is_count_last = len(filled) == 2 and re.fullmatch(_COUNT, filled[1])
    return " ".join(filled[::-1] if is_count_last else filled)


def _named(game: Game, entry: Entry, cards: CardTable) -> Entry | None:
    """None unless it names a card. An id or a label in brackets is taken out of its text."""
    if game.names_cards(entry.text, cards):
        return entry
    parts = _IN_BRACKETS.fullmatch(entry.text)
    if parts is None or not (namesakes := game.cards_called(parts["name"], cards)):
        return None
    name, labels = parts["name"] + (parts["rest"] or ""), tuple(each.strip() for each in parts["inside"].split(","))
    if card := cards.with_id(parts["inside"].strip().replace(" ", "-")):
        return replace(entry, text=f"{card.id} {name}")
    if any({*map(fold, labels)} <= {*map(fold, game.card_labels(card))} for card in namesakes):
        return replace(entry, text=name, labels=labels)
    return None
