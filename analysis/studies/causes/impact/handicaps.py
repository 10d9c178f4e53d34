"""The ways of taking one thing away from one side: a card, a card's effect, or a mechanic."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from analysis.execution.playing import seated
from analysis.experiments.trials import MatchGames, shared_out
from analysis.specs.setup import Setup
from simcore.cards.editing import ListEditor
from simcore.contract.cards import EFFECT, Card
from simcore.errors import InputError, quoted
from simcore.runtime.engine import Match


class Way(StrEnum):
    SWAP = "swap"
    BLANK = "blank"
    FORBID = "forbid"


@dataclass(frozen=True)
class Handicap:
    side: int
    way: Way
    subject: str
    """The card or the mechanic, by a name that nothing else on its side has."""
    seats: Sequence[Callable[[], Match]]
    """One for each opponent."""
    card: Card | None = None
    stand_in: str | None = None
    stand_in_card: Card | None = None
    is_forced: bool = False
    """The rules allow no other stand-in, so this one may be far from ordinary."""

    @property
    def against(self) -> str:
        return self.stand_in or ("itself, with no effect" if self.way == Way.BLANK else "a ban")

    def match_games(self, games: range) -> list[MatchGames]:
        return in_equal_parts(self.seats, games)


def in_equal_parts(seats: Sequence[Callable[[], Match]], games: range) -> list[MatchGames]:
    parts = shared_out(games, [1] * len(seats))
    return [MatchGames(seat(), 0, part) for seat, part in zip(seats, parts, strict=True) if part]


@dataclass(frozen=True)
class Matches:
    """One match, or one list against each list of a field."""

    setups: Sequence[Setup]
    sides: Sequence[int] = (0, 1)
    """Those whose cards are weighed."""


def handicaps_of(matches: Matches, stand_ins: Sequence[Card], passed_over: Collection[str] = ()) -> list[Handicap]:
    """`stand_ins` go before the game's own, wherever they are legal. Those whose ids are in `passed_over` go last."""
    by_opponent = (
        [
            each
            for side in matches.sides
            for each in (*_of_cards(setup, side, stand_ins, passed_over), *_of_mechanics(setup, side))
        ]
        for setup in matches.setups
    )
    found = [replace(alike[0], seats=[each.seats[0] for each in alike]) for alike in zip(*by_opponent, strict=True)]
    for card in stand_ins:
        if not any(each.stand_in_card is card for each in found):
            raise InputError(f"--stand-in {quoted(card.name)}: it can legally take the place of no card in play")
    return found


def _of_mechanics(setup: Setup, side: int) -> Iterator[Handicap]:
    def seat(mechanic: str) -> Match:
        return seated(setup, setup.game.pack_without(mechanic, side, setup.lineups, setup.rules))

    for mechanic in setup.game.mechanics(setup.lineups, setup.rules, side):
        yield Handicap(side, Way.FORBID, mechanic, [partial(seat, mechanic)])


def _in_full(card: Card) -> str:
    return f"{card.name} ({card.id})"


def _of_cards(setup: Setup, side: int, preferred: Sequence[Card], passed_over: Collection[str]) -> Iterator[Handicap]:
    if not setup.lineups:
        return
    held = {card.id: card for card in setup.lineups[side].cards}
    editor = setup.editor()
    stand_ins = [*preferred, *sorted(editor.stand_ins(setup.lineups[side]), key=lambda card: card.id in passed_over)]
    namesakes = Counter(card.name for card in held.values())
    for card in held.values():
        name = card.name if namesakes[card.name] == 1 else _in_full(card)
        legal = swaps(setup, editor, side, card, stand_ins)
        if swap := next(legal, None):
            other, swapped = swap
            other_name = (
                other.name if len(setup.game.cards_called(other.name, setup.cards.table)) == 1 else _in_full(other)
            )
            is_forced = all(each.id == other.id for each, _ in legal)
            yield Handicap(side, Way.SWAP, name, [partial(seated, swapped)], card, other_name, other, is_forced)
        elif card.shipped and card.values != card.shipped:
            # A changed card that nothing can replace is set against its old self.
            with suppress(InputError):
                as_shipped = setup.with_cards([card.with_values(**card.shipped)], [side])
                yield Handicap(side, Way.SWAP, name, [partial(seated, as_shipped)], card, "itself before your changes")
        if card.values.get(EFFECT):
            blanked = setup.with_cards([card.with_values(**{EFFECT: None})], [side])
            yield Handicap(side, Way.BLANK, name, [partial(seated, blanked)], card)


def swaps(
    setup: Setup, editor: ListEditor, side: int, card: Card, stand_ins: Sequence[Card]
) -> Iterator[tuple[Card, Setup]]:
    """Each stand-in that can legally take the card's place, and the match with it there."""
    for other in (other for other in stand_ins if other.id != card.id):
        lineups = list(setup.lineups)
        try:
            lineups[side] = editor.swapped(lineups[side], card, other)
        except InputError:
            continue
        yield other, replace(setup, lineups=tuple(lineups))
