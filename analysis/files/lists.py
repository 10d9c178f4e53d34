"""Reads squads and decks into entries. What an entry means is the game's business."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

from analysis.files.text import read_text
from simcore.cards import CardList, CardTable, Entry
from simcore.errors import InputError, Problems, fold, unknown
from simcore.game import Game
from simcore.values import Whole

ListSources: TypeAlias = str | Path | Iterable[str | Path] | None

_MOST_ENTRIES = 5000
_COPIES = Whole(1, 999)
_COMMENT = re.compile(r"(^|\s)#.*")
_COUNT_FIRST = re.compile(r"(?P<count>[0-9]+)( ?[xх×*] | ?×| )(?P<text>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<text>.+) [xх×] ?(?P<count>[0-9]+)", re.IGNORECASE)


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


def shipped_lists(game: Game) -> list[str]:
    return (
        [path.stem for path in sorted(game.lists_folder.glob("*.txt"))] if game.lists_folder else [*game.written_lists]
    )


def open_lists(game: Game, sources: ListSources) -> list[ListFile]:
    """The game's default lists, if none is given."""
    given = [sources] if isinstance(sources, str | Path) else list(sources or ())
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
    problems, lines = Problems(), file.text.split("\n")
    entries: list[Entry] = []
    for number, line in enumerate(lines, 1):
        place, text = f"{file.origin}, line {number}", " ".join(_COMMENT.sub("", line).split())
        if len(entries) + len(problems) > _MOST_ENTRIES:
            raise InputError(f"{file.origin}: has over {_MOST_ENTRIES:,} entries, so it cannot be a list")
        if text:
            with problems.at(f"{place}: the count"):
                entries.append(read_entry(place, text, cards))
    problems.raise_any()
    about = lines[0].strip().removeprefix("#").strip() if lines[0].strip().startswith("#") else ""
    return CardList(file.name, file.origin, tuple(entries), about)


def _open(game: Game, source: str | Path) -> ListFile:
    if game.list_code_prefix and isinstance(source, str) and source.lstrip().startswith(game.list_code_prefix):
        return ListFile("", f"the code {source.strip()[:12]}...{source.strip()[-6:]}", None, source, source)
    path, shipped = Path(source).expanduser(), shipped_lists(game)
    is_bare_name = isinstance(source, str) and not path.suffix and path.name == source
    if is_bare_name and not (len(path.name) < 200 and path.is_file()):
        if fold(str(source)) not in shipped:
            raise InputError(f"{unknown(game.list_word, str(source), shipped)} No file has that name either.")
        return open_shipped(game, fold(str(source)))
    return ListFile(path.stem, str(source), path, read_text(path), str(source))


def read_entry(place: str, text: str, cards: CardTable) -> Entry:
    # A card's name or id may itself look like a count.
    counted = None if cards.matching(text) else _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text)
    return Entry(place, _COPIES.number(counted["count"]), counted["text"]) if counted else Entry(place, 1, text)
