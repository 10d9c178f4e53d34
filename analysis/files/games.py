"""Reads GAME: a name, a user's file, or a user's class, with the cards and the lists that it keeps in files."""

import inspect
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from analysis.files.cards.tables import shipped_cards
from analysis.files.changes import read_rules
from analysis.files.lists.opening import open_file, open_folder, parse_list
from analysis.files.python_files import load, split_reference
from analysis.files.reading import read_once
from simcore.contract.game import Game
from simcore.errors import InputError, Problems, fold
from simcore.registry import DERIVE_IT, GameSource, find_game, is_own_game


@read_once
def read_game(source: GameSource | Game) -> Game:
    """The app hands its studies a game that it has read, so that a user's game is compiled only once."""
    if isinstance(source, Game):
        return source
    if reference := split_reference(str(source)) if isinstance(source, str | Path) else None:
        file, name = reference
        return find_game(_with_its_files(load(file, name, "game", is_own_game, DERIVE_IT), file), file)
    return find_game(_with_its_files(source, None) if is_own_game(source) else source)


def _with_its_files(declared: Any, file: Path | None) -> Any:
    """The same class, but it holds what its files do. So it needs them no longer, and can go to a worker."""
    folder = file.parent if file else _folder_of(declared)
    if isinstance(declared.cards, str | Path):
        from analysis.files.cards.own_table import read_own_cards

        declared = _derived(declared, cards=read_own_cards(folder / declared.cards))
    given = declared.lists.values() if isinstance(declared.lists, Mapping) else [declared.lists]
    if declared.cards and any(isinstance(each, str | Path) for each in given):
        declared = _derived(declared, lists=_lists_of(declared, folder, file))
    return declared


def _folder_of(declared: Any) -> Path:
    """In a notebook, it is the working folder."""
    with suppress(OSError, TypeError):
        return Path(inspect.getfile(declared)).parent
    return Path()


def _derived(declared: Any, **values: Any) -> Any:
    return type(declared.__name__, (declared,), {"__module__": declared.__module__, **values})


def _lists_of(declared: Any, folder: Path, file: Path | None) -> dict[str, Any]:
    """Whether they keep to the deck rules is asked when they are played."""
    game, problems = find_game(_derived(declared, lists={"any": []}, deck_rules={}), file), Problems()
    if isinstance(declared.lists, Mapping):
        lists = dict(declared.lists)
        files = {
            name: open_file(folder / at, str(folder / at)) for name, at in lists.items() if isinstance(at, str | Path)
        }
    else:
        found, lists = open_folder(game, folder / declared.lists), {}
        files = {re.sub(r"[^\w-]+", "-", fold(each.name)): each for each in found}
        if len(files) < len(found):
            raise InputError(f"{folder / declared.lists}: two of its files have the same name")
    cards = shipped_cards(game)
    for name, each in files.items():
        with problems.at():
            lineup = game.read_list(parse_list(game, each, cards), cards, read_rules(game, ()), None)
            lists[name] = [card.name for card in lineup.cards]
    problems.raise_any()
    return lists
