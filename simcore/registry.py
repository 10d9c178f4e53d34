"""The games, by name. Each is imported only when it is asked for."""

from collections.abc import Callable

from simcore.errors import fold, unknown
from simcore.game import Game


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


def find_game(name: str) -> Game:
    if fold(name) not in GAMES:
        raise unknown("game", name, GAMES)
    return GAMES[fold(name)]()
