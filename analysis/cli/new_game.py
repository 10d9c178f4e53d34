"""`evenmatch new`: a small card game to start from."""

import keyword
import re
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

from analysis.specs.commands import for_a_shell
from analysis.specs.option_kinds import Option
from analysis.specs.options import BaseOptions
from simcore.errors import InputError, quoted

_CODE = "game.py"
_FILES = (_CODE, "cards.csv", "decks/fire.txt", "decks/stone.txt")
_CLASS = "Starter"


class NewOptions(BaseOptions):
    name: Annotated[
        str, Option("The folder to write. The game's class is named after it.", "NAME", read=str, is_argument=True)
    ]


def write_new_game(name: str) -> dict[str, Any]:
    """Returns what it wrote, and the commands to try first."""
    folder = Path(name).expanduser()
    title = "".join(word[0].upper() + word[1:] for word in re.split(r"[-_ ]+", folder.name) if word)
    if not title.isidentifier() or keyword.iskeyword(title):
        raise InputError(
            f"{quoted(folder.name)} cannot name a game. Begin with a letter, and use only letters, digits and -"
        )
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError(f"{folder} is already there. Choose another name, so that nothing is overwritten")
        for each in _FILES:
            text = files(__package__).joinpath("starter", f"{each}.txt" if each == _CODE else each).read_text("utf-8")
            (folder / each).parent.mkdir(parents=True, exist_ok=True)
            (folder / each).write_text(text.replace(_CLASS, title), encoding="utf-8")
    except OSError as error:
        raise InputError(f"{folder}: cannot be written: {error.strerror}") from None
    game = f"{folder / _CODE}:{title}"
    commands = [
        f"evenmatch {each} {for_a_shell(str(folder / _CODE))}" for each in ("check-game", "replay", "verdict", "app")
    ]
    return {"game": game, "files": [str(folder / each) for each in _FILES], "commands": commands}
