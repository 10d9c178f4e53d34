"""Reads a log of real games, with a row for each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from analysis.files.lists.opening import ListFile, open_file, open_lists, shipped_lists
from analysis.files.reading import located
from analysis.files.remarks import is_a_total
from analysis.files.sheets import (
    NOTHING,
    TEXT_SUFFIXES,
    WORKBOOK_SUFFIXES,
    Row,
    header_name,
    read_sheets,
    repeated_column,
    the_one_sheet,
)
from simcore.contract.game import Game
from simcore.contract.values import Whole
from simcore.errors import InputError, Problems, did_you_mean, fold, quoted, unknown, warn

MOST_LOGGED = 5000
LIST_COLUMNS = ("list 1", "list 2")
DRAW = "draw"
_DRAWS = (DRAW, "tie", "drawn", "timeout", "ничья")
_TURNS = Whole(1, 10**9)
_HEADERS = {
    "winner": ("winner", "won", "result", "победитель"),
    "first": ("first", "first_player", "went_first", "first_move", "первый_ход"),
    "turns": ("turns", "length", "ходы", "ходов"),
    "date": ("date", "дата"),
    "notes": ("notes", "note", "comment", "comments", "заметки"),
}


@dataclass(frozen=True)
class LoggedGame:
    place: str
    lists: tuple[ListFile, ...]
    """In the order of their columns, which the two numbers below go by."""
    winner: int | None
    first: int | None
    turns: int | None
    goes_by_side: tuple[bool, bool] = (False, False)
    """Whether the winner, and the first to move, were named by their side and not by their column."""


@dataclass(frozen=True)
class Log:
    header: Row
    columns: Mapping[str, int]
    rows: Sequence[Row]


def open_log(game: Game, path: Path) -> Log:
    score = partial(_header_score, game)
    sheets = read_sheets(path, score)
    if not any(sheet.header(score)[0] for sheet in sheets):
        raise InputError(f"{path}: found no header row. It needs {', '.join(needed_columns(game))}")
    sheet = the_one_sheet(sheets, score)
    start = sheet.header(score)[1]
    header, rows = sheet.rows[start], [row for row in sheet.rows[start + 1 :] if row.cells != sheet.rows[start].cells]
    if len(rows) > MOST_LOGGED:
        raise InputError(f"{path}: has {len(rows):,} games, and {MOST_LOGGED:,} is the most")
    return Log(header, _columns(game, header), rows)


def read_log(game: Game, path: Path) -> list[LoggedGame]:
    log, problems, games = open_log(game, path), Problems(), []
    for row in log.rows:
        cells = {name: row.cell(index) for name, index in log.columns.items()}
        if faults := row.faults(index for name, index in log.columns.items() if name not in ("date", "notes")):
            problems += faults
        elif fold(cells["winner"]) in NOTHING or is_a_total(row.filled[0]):
            warn(f"{row.place}: ignored, since it names no winner")
        else:
            with problems.at():
                games.append(_logged(game, path.parent, row, log.columns, cells))
    problems.raise_any()
    if not games:
        raise InputError(f"{path}: there is no finished game under the header")
    return games


def needed_columns(game: Game) -> list[str]:
    """The usual headers of the lists, and the winner's."""
    names = [name.capitalize() for name in game.side_names or ()]
    has_own_names = names and "First" not in names
    return [*(() if not game.default_lists else names if has_own_names else LIST_COLUMNS), "winner"]


def _spellings(game: Game, cells: Sequence[str]) -> dict[str, str]:
    spellings = {spelling: name for name, each in _HEADERS.items() for spelling in each}
    sides = [header_name(name) for name in game.side_names or ()]
    # A side may be called `first`. That is its list's column only if the other side has one too.
    named = sides if game.default_lists and set(sides) <= set(map(header_name, cells)) else ()
    for number, column in enumerate(LIST_COLUMNS, 1) if game.default_lists else ():
        words = ("list", game.list_word)
        spellings |= {f"{word}{gap}{number}": column for word in words for gap in ("_", "")}
        spellings |= {f"{side}_{word}": column for side in sides[number - 1 : number] for word in words}
        spellings |= dict.fromkeys(named[number - 1 : number], column)
    return spellings


def _header_score(game: Game, cells: Sequence[str]) -> int:
    found = {_spellings(game, cells).get(header_name(cell)) for cell in cells} - {None}
    return len(found) if "winner" in found else 0


def _columns(game: Game, header: Row) -> dict[str, int]:
    spellings, columns = _spellings(game, header.cells), dict[str, int]()
    for index, cell in enumerate(header.cells):
        if (name := spellings.get(header_name(cell))) in columns:
            raise repeated_column(header, columns[str(name)], index, str(name))
        if name:
            columns[name] = index
        elif cell:
            warn(f"{header.place_of(index)}: column {quoted(cell)} is ignored.{did_you_mean(cell, spellings)}")
    if game.default_lists and not columns.keys() >= {*LIST_COLUMNS}:
        first, second, _ = needed_columns(game)
        raise InputError(f"{header.place}: it needs a column for each side's {game.list_word}: {first} and {second}")
    return columns


def _logged(game: Game, folder: Path, row: Row, columns: Mapping[str, int], cells: Mapping[str, str]) -> LoggedGame:
    problems, lists, turns = Problems(), list[ListFile](), None
    for column in (column for column in LIST_COLUMNS if column in cells):
        with problems.at(row.place_of(columns[column])):
            lists.append(_list_named(game, folder, cells[column]))
    problems.raise_any()
    seats: dict[str, tuple[int | None, bool]] = {"first": (None, False)}
    for column in ("winner", "first"):
        if fold(cells.get(column, "")) not in NOTHING:
            with problems.at(row.place_of(columns[column])):
                seats[column] = _seat(game, cells[column], cells, lists, can_be_drawn=column == "winner")
    if fold(cells.get("turns", "")) not in NOTHING:
        with problems.at(f"{row.place_of(columns['turns'])}: turns"):
            turns = _TURNS.number(cells["turns"])
    problems.raise_any()
    (winner, by_side), (first, first_by_side) = seats["winner"], seats["first"]
    return LoggedGame(row.place, tuple(lists), winner, first, turns, (by_side, first_by_side))


def _list_named(game: Game, folder: Path, text: str) -> ListFile:
    """A file beside the log, whose extension may be left out, or else a shipped list."""
    if not text:
        raise InputError(f"name the {game.list_word} that was played")
    paths = [folder / f"{text}{suffix}" for suffix in ("", *TEXT_SUFFIXES, *WORKBOOK_SUFFIXES)]
    try:
        files = [path for path in paths if located(path).is_file()]
    except (OSError, ValueError):
        files = []
    if len(files) > 1:
        raise InputError(f"{quoted(text)} could be {files[0].name} or {files[1].name}. Write the extension too")
    if files:
        return open_file(files[0], str(files[0]))
    if (name := "-".join(fold(text).split())) not in shipped_lists(game):
        raise InputError(f"{unknown(game.list_word, text, shipped_lists(game))} No file beside the log has that name.")
    return open_lists(game, [name])[0]


def _names(game: Game, seat: int, cells: Mapping[str, str], lists: Sequence[ListFile]) -> Iterator[str]:
    yield from (f"{word} {seat + 1}".strip() for word in ("", "list", "player", game.list_word))
    yield from (fold(name) for name in ((cells[LIST_COLUMNS[seat]], lists[seat].name) if lists else ()))


def _seat(
    game: Game, text: str, cells: Mapping[str, str], lists: Sequence[ListFile], can_be_drawn: bool
) -> tuple[int | None, bool]:
    """Whom the cell names, and whether it does so by their side."""
    sides = [fold(name) for name in game.side_names or ()]
    if fold(text) in sides:
        return sides.index(fold(text)), True
    if can_be_drawn and fold(text) in _DRAWS:
        return None, False
    seats = [seat for seat in range(2) if fold(text) in _names(game, seat, cells, lists)]
    if len(seats) > 1:
        raise InputError(f"both sides played {quoted(text)}, so write 'list 1' or 'list 2'")
    if not seats:
        names = [*sides, *(each.name for each in lists), *([DRAW] if can_be_drawn else [])]
        raise InputError(f"{quoted(text)} is none of {', '.join(names)}.{did_you_mean(text, names)}")
    return seats[0], False
