"""Tells the headings in a list or a table from its cards."""

import re

from simcore.contract.game import Game
from simcore.contract.values import Choice
from simcore.errors import fold, succeeds

_ORNAMENT = " =-*_~/[]<>:"
_COUNT = re.compile(r" ?(\([^()]{0,20}\)|[:-] ?[0-9]+( \w+)?)$")
_GENERAL = ("cards", "deck", "squad", "team", "warriors", "карты", "колода", "отряд", "воины")


def bare(line: str) -> str:
    """`== Actions (20) ==` without all but its word."""
    return _COUNT.sub("", fold(line).strip(_ORNAMENT)).strip(_ORNAMENT)


def is_decorated(line: str) -> bool:
    text = fold(line)
    return text.endswith(":") or text.startswith(("//", "==", "--", "**")) or (text[:1], text[-1:]) == ("[", "]")


def is_a_class(game: Game, text: str) -> bool:
    kind = next((column.kind for column in game.columns if column.name == game.class_column), None)
    if not isinstance(kind, Choice):
        return False
    word = re.sub(" cards?$", "", bare(text))
    return any(succeeds(kind.read, word.removesuffix(ending)) for ending in ("", "s", "es"))


def part_named(game: Game, line: str) -> str | None:
    """The part of a list that a known heading begins, which may be empty. None for any other line."""
    word = bare(line)
    if word in game.headings:
        return game.headings[word]
    return "" if not word or word in (*_GENERAL, *(game.side_names or ())) or is_a_class(game, line) else None
