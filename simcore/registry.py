"""The games, by name. Each is imported only when it is asked for."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

from simcore.errors import InputError, fold, unknown
from simcore.game import Game
from simcore.user.declarations import Game as UserGame
from simcore.user.loading import load, split_reference

GameSource: TypeAlias = str | Path | type[UserGame]

_DERIVE_IT = "A game is a class that derives from analysis.Game"


def _bionicle() -> Game:
    from simcore.bionicle.game import Bionicle

    return Bionicle()


def _bakugan() -> Game:
    from simcore.bakugan.game import Bakugan

    return Bakugan()


def _pig() -> Game:
    from simcore.pig.game import Pig

    return Pig()


GAMES: dict[str, Callable[[], Game]] = {"bionicle": _bionicle, "bakugan": _bakugan, "pig": _pig}


def find_game(source: GameSource) -> Game:
    if _is_own_game(source):
        return _own_game(source, None)
    if not isinstance(source, str | Path):
        raise InputError(f"{source!r} is not a game. {_DERIVE_IT}")
    if reference := split_reference(str(source)):
        return _own_game(load(*reference, "game", _is_own_game, _DERIVE_IT), reference[0])
    if fold(str(source)) not in GAMES:
        raise InputError(f"{unknown('game', str(source), GAMES)} A game of your own is FILE.py:NAME.")
    return GAMES[fold(str(source))]()


def source_of(game: Game) -> Any:
    """What `find_game` takes to make it again, with no file."""
    return getattr(game, "declared", game.name)


def _is_own_game(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, UserGame) and value is not UserGame


def _own_game(declared: object, file: Path | None) -> Game:
    from simcore.kit.game import KitGame

    return KitGame(declared, file)
