"""Reads GAME: a name, a user's file, or a user's class."""

from pathlib import Path

from analysis.files.python_files import load, split_reference
from analysis.files.reading import read_once
from simcore.contract.game import Game
from simcore.registry import DERIVE_IT, GameSource, find_game, is_own_game


@read_once
def read_game(source: GameSource | Game) -> Game:
    """The app hands its studies a game that it has read, so that a user's game is compiled only once."""
    if isinstance(source, Game):
        return source
    reference = split_reference(str(source)) if isinstance(source, str | Path) else None
    if reference is None:
        return find_game(source)
    file, name = reference
    return find_game(load(file, name, "game", is_own_game, DERIVE_IT), file)
