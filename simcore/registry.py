"""The games, by name. Each is imported only when it is asked for."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

from simcore.contract.declarations import Game as UserGame
from simcore.contract.game import Game
from simcore.errors import InputError, fold, unknown

GameSource: TypeAlias = str | Path | type[UserGame]

DERIVE_IT = "A game is a class that derives from analysis.Game"


def _bionicle() -> Game:
    from simcore.games.bionicle.game import Bionicle

    return Bionicle()


def _bakugan() -> Game:
    from simcore.games.bakugan.game import Bakugan

    return Bakugan()


def _pig() -> Game:
    from simcore.games.pig.game import Pig

    return Pig()


GAMES: dict[str, Callable[[], Game]] = {"bionicle": _bionicle, "bakugan": _bakugan, "pig": _pig}


def find_game(source: GameSource, file: Path | None = None) -> Game:
    """A shipped game by its name, or a user's by its class. `file` is where that class was read from."""
    if is_own_game(source):
        from simcore.kit.game import KitGame

        return KitGame(source, file)
    if not isinstance(source, str | Path):
        raise InputError(f"{source!r} is not a game. {DERIVE_IT}")
    if fold(str(source)) not in GAMES:
        raise InputError(f"{unknown('game', str(source), GAMES)} A game of your own is FILE.py:NAME.")
    return GAMES[fold(str(source))]()


def source_of(game: Game) -> Any:
    """What `find_game` takes to make it again, with no file."""
    return getattr(game, "declared", game.name)


def is_own_game(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, UserGame) and value is not UserGame
