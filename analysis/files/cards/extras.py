"""Leaves out of a card table what only looks like cards: totals, notes and helper sheets."""

from collections.abc import Sequence
from itertools import groupby

from analysis.files.cards.rows import CardRow
from analysis.files.remarks import is_a_note, is_a_total, is_marked_as_a_note, warn_of_a_note
from simcore.contract.cards import CardTable
from simcore.contract.game import Game
from simcore.contract.values import Choice
from simcore.errors import nearest, succeeds, warn

_ROWS_TRIED = 20


def rows_of_cards(game: Game, base: CardTable, rows: Sequence[CardRow]) -> list[CardRow]:
    sheets = {place: _without_remarks(game, base, list(group)) for place, group in groupby(rows, lambda row: row.sheet)}
    helpers = [place for place, found in sheets.items() if found and _is_a_helper(game, base, found)]
    for place in helpers if len(helpers) < len(sheets) else ():
        warn(f"{place}: ignored, since its rows are not cards")
        del sheets[place]
    return [row for found in sheets.values() for row in found]


def _without_remarks(game: Game, base: CardTable, rows: Sequence[CardRow]) -> list[CardRow]:
    kept = list[CardRow]()
    for number, row in reversed(list(enumerate(rows))):
        first, *others = row.row.filled
        key = row.cells.get("id") or row.cells.get("name")
        is_at_the_end = number > 0 and not kept
        if key and game.cards_called(key, base):
            kept.append(row)
        elif is_a_total(first) or is_a_total(row.cells.get("name", "")):
            continue
        elif is_at_the_end and not key and not row.faults and _holds_sums(row, rows[:number]):
            warn(f"{row.place}: has no name, and is taken for a row of totals")
        elif (is_at_the_end or is_marked_as_a_note(first)) and _is_a_note(first, others, base):
            warn_of_a_note(row.place, first)
        else:
            kept.append(row)
    return kept[::-1]


def _holds_sums(row: CardRow, above: Sequence[CardRow]) -> bool:
    def total(column: str) -> int:
        return sum(int(text) for each in above if (text := each.cells.get(column, "")).isdecimal() and len(text) < 10)

    return all(text == str(total(column)) for column, text in row.cells.items() if text)


def _is_a_note(first: str, others: Sequence[str], base: CardTable) -> bool:
    """In a text file, its commas cut it into cells."""
    return is_a_note(first) and not any(map(str.isdecimal, others)) and not nearest(first, base.spellings())


def _is_a_helper(game: Game, base: CardTable, rows: Sequence[CardRow]) -> bool:
    """It is about other things than cards, or it holds no value of theirs and could not be read as a card table."""
    if any(row.cells.get("id") and row.columns.keys() - {"id", "name", game.class_column} for row in rows):
        return False
    keys = [row.cells.get("id") or row.cells.get("name", "") for row in rows]
    found = [game.cards_called(key, base) for key in keys]
    if not any(found):
        return not any(nearest(key, base.spellings()) for key in keys[:_ROWS_TRIED])
    choices = {column.name: column.kind for column in game.columns if isinstance(column.kind, Choice)}
    holds_no_value = all(row.has_other_columns and row.columns.keys() <= {"id", "name", *choices} for row in rows)
    reads = all(len(cards) == 1 for cards in found) and all(
        succeeds(choices[name].read, text)
        for row in rows
        for name, text in row.cells.items()
        if name in choices and text
    )
    return holds_no_value and not reads
