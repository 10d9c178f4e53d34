from pathlib import Path
from typing import Annotated

from analysis.specs import option_kinds as kinds
from analysis.specs.options import BY_SPEED, FieldOptions, games_option

_MOST_CHANGES = 20


class Options(FieldOptions):
    """Improves the first list against the others, met in these `shares`, within a `budget` of games.

    The list keeps each `lock`, such as "3 BB-16", and takes only cards in the file `owned`. Before and after are
    measured on `games` fresh games. A .txt as `out` gets the list.

    With `changes`, it gives the best few swaps, each with its gain. A list that is too short is completed. Unless the
    opponents are named, the field also gets lists that are built to beat yours.
    """

    changes: Annotated[
        int | None, kinds.whole("Change at most this many cards, and give the gain of each.", 1, _MOST_CHANGES, "any")
    ] = None
    answers: Annotated[bool, kinds.switch("Let the opponents that you name adapt their lists to yours too.")] = False
    lock: Annotated[tuple[str, ...], kinds.texts("A card to keep, such as '3 BB-16'. May repeat.", "CARD")] = ()
    owned: Annotated[Path | None, kinds.path("A list of the cards that may be used.", "FILE")] = None
    budget: Annotated[int | None, games_option("The most games to spend on the search.", "100 times --games")] = None
    games: Annotated[int | None, games_option("The fresh games that measure before and after.", BY_SPEED)] = None
    out: Annotated[Path | None, kinds.path("Write the list (.txt), a table or a plot.")] = None
