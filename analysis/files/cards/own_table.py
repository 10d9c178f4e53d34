"""Reads the spreadsheet that a designer's own game takes its cards from. Its columns are whatever they have made."""

import keyword
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from analysis.files.cards.rows import KEY_SYNONYMS
from analysis.files.remarks import is_a_total, warn_of_a_note
from analysis.files.sheets import (
    NOTHING,
    UNDER_NO_HEADER,
    Row,
    header_name,
    read_sheets,
    repeated_column,
    the_one_sheet,
)
from simcore.contract.values import TRUE_OR_FALSE, Kind, Real, Text, Whole
from simcore.errors import InputError, Problems, fold, quoted, succeeds, warn
from simcore.kit.card_pool import LARGEST, LONGEST_TEXT, MOST_CARDS

_NAMES = ("name", *map(header_name, KEY_SYNONYMS["name"]))
_ALWAYS_TEXT = ("id", "name", "class", "text")
_WHOLE, _REAL = Whole(-LARGEST, LARGEST), Real(-LARGEST, LARGEST)
_NUMERIC = re.compile(r"[+-]?[0-9][0-9 .,_]*(e[+-]?[0-9]+)?|[+-]?[.,][0-9]+")
_FRACTION = re.compile(r"[+-]?([0-9]*[.,]([0-9]{1,2}|[0-9]{4,})|0\.[0-9]+|[0-9.,]+e-[0-9]+)")
"""Before exactly three digits, a point could mark thousands."""
_PERCENTAGE = re.compile(r"([+-]?[0-9]{1,9}(?:[.,][0-9]{1,2})?) ?%")


def _header_score(cells: Sequence[str]) -> int:
    return int(any(header_name(cell) in _NAMES for cell in cells))


def read_own_cards(path: Path) -> dict[str, dict[str, Any]]:
    """By name: each card's values. An empty cell in a column of numbers is 0."""
    sheets = read_sheets(path, _header_score)
    if not sheets or not (sheet := the_one_sheet(sheets, _header_score)).header(_header_score)[0]:
        raise InputError(f"{path}: found no header row. It needs a column called name, and one for each value")
    start = sheet.header(_header_score)[1]
    header, problems = sheet.rows[start], Problems()
    for row in (row for row in sheet.rows[:start] if row.is_no_title):
        warn(f"{row.place}: ignored, since it is above the header")
    columns = _columns(header)
    rows = list(_rows_of_cards(header, sheet.rows[start + 1 :], columns["name"], bool(sheet.name), problems))
    if not rows or len(rows) > MOST_CARDS:
        raise InputError(*problems, f"{path}: a game has from 1 to {MOST_CARDS:,} cards, and this has {len(rows):,}")
    problems += (fault for row in rows for fault in row.faults(columns.values()))
    problems.raise_any()
    values = {name: _values(name, place, rows, problems) for name, place in columns.items()}
    problems.raise_any()
    values["id"] = [given or name for given, name in zip(values.get("id", values["name"]), values["name"], strict=True)]
    for key in ("name", "id"):
        first_at = dict[str, Row]()
        for row, text in zip(rows, values[key], strict=True):
            if first_at.setdefault(fold(text), row) is not row:
                problems.append(f"{row.place}: {quoted(text)} was already given at {first_at[fold(text)].place}")
    problems.raise_any()
    names = values.pop("name")
    return {name: {column: cells[number] for column, cells in values.items()} for number, name in enumerate(names)}


def _columns(header: Row) -> dict[str, int]:
    names, columns = list(map(header_name, header.cells)), dict[str, int]()
    names[next(names.index(each) for each in _NAMES if each in names)] = "name"
    for place, name in enumerate(names):
        if name in columns:
            raise repeated_column(header, columns[name], place, name)
        if name == "class" or (name.isidentifier() and not keyword.iskeyword(name) and name[0] != "_"):
            columns[name] = place
        elif name:
            warn(f"{header.place_of(place)}: column {quoted(header.cells[place])} is ignored. Name it with words alone")
    # `evenmatch cards` adds this one for the reader.
    columns.pop("playable", None)
    return columns


def _rows_of_cards(
    header: Row, rows: Sequence[Row], name_at: int, is_a_workbook: bool, problems: Problems
) -> Iterator[Row]:
    for row in rows:
        first, *others = row.filled
        if row.filled == header.filled or first.startswith("# ") or is_a_total(first) or is_a_total(row.cell(name_at)):
            continue
        if not others and len(header.filled) > 1:
            warn_of_a_note(row.place, first)
        elif not row.cell(name_at):
            problems.append(f"{row.place_of(name_at)}: the card has no name")
        else:
            yield row
            for place in (place for place, cell in enumerate(row.cells) if cell and not header.cell(place)):
                if is_a_workbook or place < len(header.cells) - 1:
                    warn(f"{header.place_of(place)}: the column has no header, and is ignored")
                else:
                    problems.append(f"{row.place_of(place)}: {quoted(row.cells[place])} {UNDER_NO_HEADER}")


def _values(name: str, place: int, rows: Sequence[Row], problems: Problems) -> list[Any]:
    texts = [row.cell(place) for row in rows]
    texts = [text if name in ("id", "name") or fold(text) not in NOTHING else "" for text in texts]
    texts = texts if name in _ALWAYS_TEXT else list(map(_without_percent, texts))
    kind, values = _kind_of(name, list(filter(None, texts))), []
    for row, text in zip(rows, texts, strict=True):
        is_among_numbers = kind in (_WHOLE, _REAL) and not _NUMERIC.fullmatch(fold(text))
        if text and is_among_numbers:
            advice = "A column holds numbers or words, and not both"
            problems.append(f"{row.place_of(place)}: {name}: {quoted(text)} is not a number. {advice}")
        with problems.at(f"{row.place_of(place)}: {name}"):
            value = 0 if is_among_numbers else kind.read(text) if text else None
            values.append(value == "true" if kind is TRUE_OR_FALSE else value)
    return values


def _without_percent(text: str) -> str:
    found = _PERCENTAGE.fullmatch(fold(text))
    return f"{float(found[1].replace(',', '.')) / 100:.4f}" if found else text


def _kind_of(name: str, texts: Sequence[str]) -> Kind:
    """A column is one of numbers if at least half of it is."""
    numbers = [text for text in texts if _NUMERIC.fullmatch(fold(text))]
    if name not in _ALWAYS_TEXT and 2 * len(numbers) >= len(texts):
        has_fractions = any(_FRACTION.fullmatch(fold(text)) and not succeeds(_WHOLE.read, text) for text in numbers)
        return _REAL if has_fractions else _WHOLE
    is_a_flag = name not in _ALWAYS_TEXT and all(succeeds(TRUE_OR_FALSE.read, text) for text in texts)
    return TRUE_OR_FALSE if is_a_flag else Text() if name in ("id", "name") else Text(LONGEST_TEXT)
