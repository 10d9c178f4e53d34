"""Opens squads and decks: files, folders, shipped ones, codes and standard input."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from analysis.files.lists.entries import read_entries
from analysis.files.lists.lines import Line, lines_of_text
from analysis.files.lists.sideboards import is_a_sideboard, with_sideboard, without_sideboard
from analysis.files.lists.tables import header_score, lines_of
from analysis.files.output import is_a_backup
from analysis.files.reading import located, read_once
from analysis.files.sheets import TEXT_SUFFIXES, WORKBOOK_SUFFIXES, read_sheets, sheet_of_text, the_one_sheet
from analysis.files.text import STANDARD_INPUT, read_text
from simcore.contract.cards import CardList, CardTable
from simcore.contract.game import Game
from simcore.errors import InputError, Problems, fold, unknown, warn

_LINES_ABOVE_A_HEADER = 20
_MOST_LINES = 50_000


@dataclass(frozen=True)
class ListFile:
    name: str
    origin: str
    """How messages refer to it."""
    path: Path | None
    """None for a list that was given as a code."""
    text: str
    argument: str
    """As a command gives it."""
    rows: tuple[Line, ...] = ()
    """If it is a table, in place of its text."""


def shipped_lists(game: Game) -> list[str]:
    return (
        [path.stem for path in sorted(game.lists_folder.glob("*.txt"))] if game.lists_folder else [*game.written_lists]
    )


def open_lists(game: Game, given: Sequence[str | Path]) -> list[ListFile]:
    """The game's default lists, if none is given."""
    if given and not game.default_lists:
        raise InputError(f"{game.name} is played without lists, but got {', '.join(map(str, given))}")
    if not given:
        return [open_shipped(game, name) for name in game.default_lists]
    problems, files = Problems(), []
    for source in given:
        with problems.at():
            files += _open(game, source)
    problems.raise_any()
    return files


def open_shipped(game: Game, name: str) -> ListFile:
    if game.lists_folder is None:
        return ListFile(name, f"{game.list_word} {name}", None, game.written_lists[name], name)
    path = game.lists_folder / f"{name}.txt"
    return ListFile(name, f"shipped {game.list_word} {name}", path, read_text(path), name)


def shipped_files(game: Game) -> list[ListFile]:
    return [open_shipped(game, name) for name in shipped_lists(game)]


def parse_list(game: Game, file: ListFile, cards: CardTable, keeps_sideboard: bool = False) -> CardList:
    lines: Sequence[Line] = file.rows or lines_of_text(file.text, file.origin)
    lines = (with_sideboard if keeps_sideboard else without_sideboard)(game, lines, cards)
    if imported := not file.rows and game.import_list("\n".join(line.text for line in lines), file.origin):
        return replace(imported, name=file.name if file.path else imported.name)
    first = lines[0].text.strip()
    about = first.removeprefix("#").strip() if first.startswith("#") else ""
    return CardList(file.name, file.origin, tuple(read_entries(game, lines, cards)), about)


def _open(game: Game, source: str | Path) -> list[ListFile]:
    if game.list_code_prefix and isinstance(source, str) and source.lstrip().startswith(game.list_code_prefix):
        return [ListFile("", f"the code {source.strip()[:12]}...{source.strip()[-6:]}", None, source, source)]
    path, shipped = Path(source).expanduser(), shipped_lists(game)
    if path == STANDARD_INPUT:
        return [replace(open_file(path, "standard input"), name="stdin", argument=str(path))]
    is_bare_name = isinstance(source, str) and not path.suffix and path.name == source
    is_a_file = is_a_folder = False
    with suppress(OSError):
        is_a_file, is_a_folder = located(path).is_file(), bool(source) and located(path).is_dir()
    if is_bare_name and not is_a_file and fold(str(source)) in shipped:
        return [open_shipped(game, fold(str(source)))]
    if is_a_folder:
        return open_folder(game, path)
    if is_bare_name and not is_a_file:
        raise InputError(f"{unknown(game.list_word, str(source), shipped)} No file has that name either.")
    return [open_file(path, str(source))]


def open_folder(game: Game, folder: Path) -> list[ListFile]:
    """In the order of their names. Hidden files and those that a spreadsheet keeps while it is open are passed over."""
    try:
        names = sorted((each.name for each in located(folder).iterdir()), key=fold)
    except OSError as error:
        raise InputError(f"{folder}: cannot be read: {error.strerror}") from None
    found = []
    for path in (folder / name for name in names if not name.startswith((".", "~$"))):
        is_a_list = path.suffix.lower() in (*TEXT_SUFFIXES, *WORKBOOK_SUFFIXES) and fold(path.stem) != "readme"
        if is_a_list and not is_a_backup(path):
            found.append(open_file(path, str(path)))
        else:
            warn(f"{path}: is not taken for a {game.list_word}")
    if not found:
        raise InputError(
            f"{folder}: the folder holds no {game.list_word}. One is a .txt, .csv, .tsv, .xlsx or .ods file"
        )
    return found


@read_once
def open_file(path: Path, origin: str) -> ListFile:
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        return ListFile(path.stem, origin, path, "", origin, tuple(_lines_of_workbook(path)))
    text = read_text(path)
    if text.count("\n") > _MOST_LINES:
        raise InputError(f"{origin}: has over {_MOST_LINES:,} lines, so it cannot be a list")
    if not _is_a_table(text):
        return ListFile(path.stem, origin, path, text, origin)
    return ListFile(path.stem, origin, path, "", origin, tuple(lines_of(sheet_of_text(text, origin, header_score))))


def _lines_of_workbook(path: Path) -> list[Line]:
    sheets = read_sheets(path, header_score)
    main = [sheet for sheet in sheets if not is_a_sideboard(sheet.name)] or sheets
    lines = lines_of(the_one_sheet(main, header_score)) if main else []
    for sheet in (sheet for sheet in sheets if sheet not in main):
        lines += (replace(line, labels=(sheet.name,)) for line in lines_of(sheet) if not line.is_the_header)
    return lines


def _is_a_table(text: str) -> bool:
    top = [line.replace('"', "") for line in text.split("\n")[:_LINES_ABOVE_A_HEADER] if not _is_a_comment(line)]
    return fold(text[:6]).lstrip('"').startswith("sep=") or any(
        header_score(re.split("[,;\t|]", line[:1000])) for line in top
    )


def _is_a_comment(line: str) -> bool:
    """A header may begin with a column called #. Without a column of counts, that one holds them."""
    return line.startswith("#") and not (
        re.match("#[,;\t]", line) and header_score(re.split("[,;\t]", line[:1000])) > 1
    )
