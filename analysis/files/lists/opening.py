"""Opens squads and decks: files, shipped ones and codes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from analysis.files.lists.entries import read_entries
from analysis.files.lists.tables import Line, header_score, lines_of
from analysis.files.reading import located, read_once
from analysis.files.sheets import WORKBOOK_SUFFIXES, read_sheets, sheet_of_text, the_one_sheet
from analysis.files.text import read_text
from simcore.contract.cards import CardList, CardTable
from simcore.contract.game import Game
from simcore.errors import InputError, Problems, fold, unknown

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
            files.append(_open(game, source))
    problems.raise_any()
    return files


def open_shipped(game: Game, name: str) -> ListFile:
    if game.lists_folder is None:
        return ListFile(name, f"{game.list_word} {name}", None, game.written_lists[name], name)
    path = game.lists_folder / f"{name}.txt"
    return ListFile(name, f"shipped {game.list_word} {name}", path, read_text(path), name)


def shipped_files(game: Game) -> list[ListFile]:
    return [open_shipped(game, name) for name in shipped_lists(game)]


def parse_list(game: Game, file: ListFile, cards: CardTable) -> CardList:
    if imported := game.import_list(file.text, file.origin):
        return replace(imported, name=file.name if file.path else imported.name)
    lines = file.rows or [
        (f"{file.origin}, line {number}", line) for number, line in enumerate(file.text.split("\n"), 1)
    ]
    first = lines[0][1].strip()
    about = first.removeprefix("#").strip() if first.startswith("#") else ""
    return CardList(file.name, file.origin, tuple(read_entries(game, lines, cards)), about)


def _open(game: Game, source: str | Path) -> ListFile:
    if game.list_code_prefix and isinstance(source, str) and source.lstrip().startswith(game.list_code_prefix):
        return ListFile("", f"the code {source.strip()[:12]}...{source.strip()[-6:]}", None, source, source)
    path, shipped = Path(source).expanduser(), shipped_lists(game)
    is_bare_name = isinstance(source, str) and not path.suffix and path.name == source
    if is_bare_name and not (len(path.name) < 200 and located(path).is_file()):
        if fold(str(source)) not in shipped:
            raise InputError(f"{unknown(game.list_word, str(source), shipped)} No file has that name either.")
        return open_shipped(game, fold(str(source)))
    return open_file(path, str(source))


@read_once
def open_file(path: Path, origin: str) -> ListFile:
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        sheets = read_sheets(path, header_score)
        rows = lines_of(the_one_sheet(sheets, header_score)) if sheets else []
        return ListFile(path.stem, origin, path, "", origin, tuple(rows))
    text = read_text(path)
    if text.count("\n") > _MOST_LINES:
        raise InputError(f"{origin}: has over {_MOST_LINES:,} lines, so it cannot be a list")
    if not _is_a_table(text):
        return ListFile(path.stem, origin, path, text, origin)
    return ListFile(path.stem, origin, path, "", origin, tuple(lines_of(sheet_of_text(text, origin, header_score))))


def _is_a_table(text: str) -> bool:
    top = [line.replace('"', "") for line in text.split("\n")[:_LINES_ABOVE_A_HEADER] if not line.startswith("#")]
    return fold(text[:6]).lstrip('"').startswith("sep=") or any(
        header_score(re.split("[,;\t|]", line[:1000])) for line in top
    )
