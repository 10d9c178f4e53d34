"""Mixes of lists, and the games between two of them."""

import random
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.experiments.meetings import Pair
from analysis.experiments.pairs import PairPlayer
from analysis.specs.setup import Setup
from simcore.cards.building import ListBuilder
from simcore.cards.editing import ListEditor
from simcore.contract.cards import Lineup
from simcore.errors import InputError

Mix: TypeAlias = Sequence[tuple[Lineup, float]]
"""Lists, each with the share of games in which it is played."""

_FEWEST_DRAWS = 400


def in_proportion(shares: Sequence[float], count: int, dice: random.Random) -> list[int]:
    """Places, by systematic sampling, which keeps closer to the shares than separate draws would."""
    edges = np.cumsum(shares)
    return list(np.searchsorted(edges, (np.arange(count) + dice.random()) / count * edges[-1]).tolist())


def pairs_between(mixes: Sequence[Mix], count: int, dice: random.Random) -> list[Pair]:
    cells = [((first, second), share * other) for first, share in mixes[0] for second, other in mixes[1]]
    return [cells[place][0] for place in in_proportion([share for _, share in cells], count, dice)]


def counts_between(setup: Setup, mixes: Sequence[Mix], games: int, player: PairPlayer) -> NDArray[Any]:
    """By outcome, in up to that many games."""
    # With fewer draws than pairs, the luck of the draws would add an error that no interval allows for.
    each = max(1, games // max(_FEWEST_DRAWS, len(mixes[0]) * len(mixes[1])))
    pairs = pairs_between(mixes, max(1, games // each), random.Random(player.next_game))
    return np.asarray(player.play(setup, pairs, each).counts.sum(axis=0))


def with_images(builder: ListBuilder, mix: Mix) -> Mix:
    return [(each, share / len(images)) for own, share in mix for images in [builder.images(own)] for each in images]


def likeness(builder: ListBuilder, lineup: Lineup) -> tuple[str, ...]:
    """Equal for lists that have the same lines, and for a list and its images."""
    return min(tuple(sorted(builder.editor.lines(image))) for image in builder.images(lineup))


def distinct(builder: ListBuilder, lists: Iterable[Lineup]) -> list[Lineup]:
    """The first of those that are alike."""
    found = dict[tuple[str, ...], Lineup]()
    for lineup in lists:
        found.setdefault(likeness(builder, lineup), lineup)
    return list(found.values())


def rebuilt(editor: ListEditor, lineup: Lineup) -> Lineup | None:
    """The same list with the editor's cards and rules, unless they make it illegal."""
    with suppress(InputError):
        return editor.build(editor.lines(lineup), lineup)
    return None


def rebuilt_mixes(setup: Setup, mixes: Sequence[Mix]) -> list[Mix] | None:
    """None if the set-up's cards or rules make one of the lists illegal."""
    editor = setup.editor()
    again = [[(new, share) for old, share in mix if (new := rebuilt(editor, old))] for mix in mixes]
    return list(again) if list(map(len, again)) == list(map(len, mixes)) else None
