"""Tells what people add to a list or a table, such as a total or a note, from its rows."""

import re

from simcore.errors import fold, quoted, warn

_TOTAL = r"(grand |sub-? ?)?totals?|sum|average|avg|mean|итого?|всего|сумма|среднее"
_THINGS = r"(cards?|warriors?|units?|copies|карт[аы]?|воин(а|ов)?|шт\.?)"
_TOTAL_LINE = re.compile(
    rf"([0-9]+x? )?({_THINGS} )?(in )?({_TOTAL})( (of |in |number of )?({_THINGS}|deck|squad|count))?"
    rf"[ :=,;(-]*([0-9]+( {_THINGS})?[ ).,;]*)?|[0-9]+ {_THINGS}\.?"
)
_NOTE_MARK = re.compile(r"(notes?|nb|n\.b|p\.?s|todo|comments?|source|примечани[ея]|заметк[аи]|комментарий)\b")
_SHORTEST_SENTENCE = 4


def is_a_total(text: str) -> bool:
    return bool(_TOTAL_LINE.fullmatch(fold(text).strip(" =*-_")))


def is_marked_as_a_note(text: str) -> bool:
    return bool(_NOTE_MARK.match(fold(text).lstrip("*(/ ")))


def is_a_sentence(text: str) -> bool:
    return is_marked_as_a_note(text) or (len(text.split()) > 1 and text.endswith((".", "!", "?")))


def is_a_note(text: str) -> bool:
    """It reads as prose, and not as a name."""
    words = text.split()
    is_prose = len(words) >= _SHORTEST_SENTENCE or ": " in text or any(word.islower() for word in words[1:])
    return is_prose or is_a_sentence(text)


def warn_of_a_note(place: str, text: str) -> None:
    warn(f"{place}: {quoted(text)} is taken for a note, and is left out. A # before it would say so")
