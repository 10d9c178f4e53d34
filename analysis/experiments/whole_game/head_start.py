"""The best lists that a long search found for a game as it is shipped. A search between experts starts from them."""

import json
from collections import Counter
from contextlib import suppress

from analysis.experiments.whole_game.mixes import Mix, likeness
from analysis.files.text import read_text
from analysis.specs.setup import Setup
from simcore.cards.editing import entry_for
from simcore.contract.cards import CardList, Lineup
from simcore.errors import InputError

_LEAST_LEGAL_SHARE = 0.5
"""Of a side's mix. With less, the game has changed too much for the rest to be a guide."""


def head_start(setup: Setup) -> tuple[Mix, Mix] | None:
    """Each side's lists that are still legal, the commonest first. A list stands for its images too."""
    path = setup.game.best_lists_file
    if path is None or not all(player.has_learned for player in setup.players):
        return None
    builder, shares, lists = setup.builder(), Counter[tuple[str, ...]](), dict[tuple[str, ...], Lineup]()
    for row in json.loads(read_text(path)):
        # `meta` wrote these lists, so they need none of the slow care that a person's file gets.
        counted = (line.split(" ", 1) for line in row["list"].splitlines())
        source = CardList(row["name"], str(path), tuple(entry_for(text, int(copies)) for copies, text in counted))
        with suppress(InputError):
            lineup = setup.game.read_list(source, setup.cards.table, setup.rules, None)
            lines = likeness(builder, lineup)
            lists.setdefault(lines, lineup)
            shares[lines] += row["share"]
    first, second = (
        [(lists[lines], float(share)) for lines, share in shares.most_common() if lists[lines].side == side]
        for side in range(2)
    )
    is_enough = all(sum(share for _, share in mix) >= _LEAST_LEGAL_SHARE for mix in (first, second))
    return (first, second) if is_enough else None
