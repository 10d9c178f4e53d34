"""Finds the cards that a list keeps on the side."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from analysis.files.headings import bare, is_a_class, part_named
from analysis.files.lists.lines import Line
from simcore.contract.cards import CardTable
from simcore.contract.game import Game
from simcore.errors import warn

_SIDEBOARD = r"side[ -]?(board|deck)|maybe[ -]?board|sb|сайд([ -]?борд|[ -]?дека)?"
_ON_THE_SIDE = (
    rf"{_SIDEBOARD}|side|maybe|considering|reserves?|bench|spares?|extras?|cuts?|unused|not used|wish ?list|"
    r"substitutes|subs|swaps|alternat(iv)?es|запас|запасные|резерв|замены"
)
_PREFIX = re.compile(rf"({_SIDEBOARD}): ?(?=.*[^\W\d])(?![0-9]+ cards)", re.IGNORECASE)


def is_a_sideboard(name: str) -> bool:
    return bool(re.fullmatch(rf"({_ON_THE_SIDE})( cards)?", bare(name)))


def without_sideboard(game: Game, lines: Sequence[Line], cards: CardTable) -> list[Line]:
    """Each line of it is made empty, so that the others keep their numbers."""
    kept, left_out = [], []
    for line, is_on_the_side in _sorted_out(game, lines, cards):
        kept.append(Line(line.place, "") if is_on_the_side else line)
        left_out += [line.place] if is_on_the_side and line.content else []
    if left_out:
        more = f" and {len(left_out) - 1} more of its lines are" if len(left_out) > 1 else " is"
        warn(
            f"{left_out[0]}: this line of the sideboard{more} left out. A sideboard is no part of the {game.list_word}"
        )
    return kept


def with_sideboard(game: Game, lines: Sequence[Line], cards: CardTable) -> list[Line]:
    return [line for line, _ in _sorted_out(game, lines, cards)]


def _sorted_out(game: Game, lines: Sequence[Line], cards: CardTable) -> Iterator[tuple[Line, bool]]:
    """Each line, without the sideboard's own heading or prefix, and whether it is in the sideboard."""
    is_inside = False
    for line in lines:
        comment = "" if line.content else line.text.strip().lstrip("#")
        heading = "" if cards.matching(line.content) else line.content or comment
        # A comment may say "maybe" of anything.
        if re.fullmatch(_SIDEBOARD, bare(comment)) if comment else is_a_sideboard(heading):
            is_inside = True
            yield Line(line.place, ""), True
        elif prefix := _PREFIX.match(line.content):
            yield replace(line, text=line.content[prefix.end() :]), True
        else:
            # A sideboard may have headings for its classes.
            is_inside &= not bare(heading) or part_named(game, heading) is None or is_a_class(game, heading)
            yield line, is_inside or any(map(is_a_sideboard, line.labels))
