"""Finds the user's own cards that decide a match by themselves, since those should be mended first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from analysis.execution.context import RunContext
from analysis.execution.playing import seated
from analysis.experiments.trials import FIRST_SEARCH_GAME, of_match, run_trial
from analysis.specs.setup import Setup
from analysis.stats.intervals import CONFIDENCE
from analysis.stats.paired import HALVES, Estimate
from simcore.contract.cards import Card
from simcore.errors import InputError

OUTLYING = 3
"""A card is an outlier if it is worth this many times the tolerance."""
_MOST_GAMES, _MOST_SUSPECTS = 600, 3
"""With more suspects than this, the user has given a whole table, and none of them is to blame alone."""
_STANDING_OUT = 2
"""In a user's game any card may be to blame, if a copy is worth this many times as much as one of any other."""


def outliers_among(
    suspects: Sequence[Card], setup: Setup, side: int, tolerance: float, games: int, context: RunContext
) -> list[str]:
    """The ids of those without which that side does far worse."""
    if not suspects and setup.game.is_own and setup.lineups:
        changes = _changes_without(
            [*{card.id: card for card in setup.lineups[side].cards}.values()], setup, side, games, context
        )
        copies = Counter(card.id for card in setup.lineups[side].cards)
        worths = {card: -each.value / copies[card] for card, each in changes.items()}
        runner_up = sorted([0.0, 0.0, *worths.values()])[-2]
        changes = {card: each for card, each in changes.items() if worths[card] > _STANDING_OUT * runner_up}
    else:
        changes = _changes_without(suspects if len(suspects) <= _MOST_SUSPECTS else (), setup, side, games, context)
    return [card for card, change in changes.items() if change.high < -OUTLYING * tolerance]


def _changes_without(
    cards: Sequence[Card], setup: Setup, side: int, games: int, context: RunContext
) -> dict[str, Estimate]:
    """By id, in that side's score."""
    without = {card.id: match for card in cards if (match := next(_without(card, setup, side), None))}
    numbers = range(FIRST_SEARCH_GAME, FIRST_SEARCH_GAME + min(games, _MOST_GAMES))
    variants = [partial(of_match, seated(each), side) for each in (setup, *without.values())] if without else []
    changes = (pairs.score_difference(CONFIDENCE, HALVES) for pairs in run_trial(variants, numbers, context)[1:])
    return {card: change for card, change in zip(without, changes, strict=True) if change}


def _without(card: Card, setup: Setup, side: int) -> Iterator[Setup]:
    """With its shipped version for it, or else an ordinary card."""
    with suppress(InputError):
        if card.shipped and card.values != card.shipped:
            yield setup.with_cards([card.with_values(**card.shipped)], [side])
    editor, lineups = setup.editor(), list(setup.lineups)
    for stand_in in editor.stand_ins(setup.lineups[side]):
        with suppress(InputError):
            lineups[side] = editor.swapped(setup.lineups[side], card, stand_in)
            yield replace(setup, lineups=tuple(lineups))
