"""Reads GAME: a name, a user's file, or a user's class."""

from analysis.files.read_once import note_input, read_once
from analysis.files.text import read_bytes
from simcore.game import Game
from simcore.registry import GameSource, find_game, source_of


@read_once
def read_game(source: GameSource) -> Game:
    game = find_game(source)
    if game.file:
        note_input(game.file, read_bytes(game.file), source_of(game))
    return game
