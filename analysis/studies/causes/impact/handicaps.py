"""The ways of taking one thing away from one side: a card, a card's effect, or a mechanic."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from analysis.execution.playing import seated
from analysis.experiments.trials import MatchGames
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
    seat: Callable[[], Match]
    card: Card | None = None
    stand_in: str | None = None

    @property
    def against(self) -> str:
        return self.stand_in or ("no effect" if self.way == Way.BLANK else "a ban")

    def match_games(self, games: range) -> list[MatchGames]:
        return [MatchGames(self.seat(), 0, games)]


def handicaps_of(setup: Setup, stand_ins: Sequence[Card]) -> list[Handicap]:
    """`stand_ins` go before the game's own, wherever they are legal."""
    found = [each for side in range(2) for each in (*_of_cards(setup, side, stand_ins), *_of_mechanics(setup, side))]
    for card in stand_ins:
        if not any(each.stand_in in (card.name, _in_full(card)) for each in found):
            raise InputError(f"--stand-in {quoted(card.name)}: it can legally take the place of no card in play")
    return found


def _of_mechanics(setup: Setup, side: int) -> Iterator[Handicap]:
    def seat(mechanic: str) -> Match:
        return seated(setup, setup.game.pack_without(mechanic, side, setup.lineups, setup.rules))

    for mechanic in setup.game.mechanics(setup.lineups, setup.rules, side):
        yield Handicap(side, Way.FORBID, mechanic, partial(seat, mechanic))


def _in_full(card: Card) -> str:
    return f"{card.name} ({card.id})"


def _of_cards(setup: Setup, side: int, preferred: Sequence[Card]) -> Iterator[Handicap]:
    if not setup.lineups:
        return
    held = {card.id: card for card in setup.lineups[side].cards}
    editor = setup.editor()
    stand_ins = [*preferred, *editor.stand_ins(setup.lineups[side])]
    namesakes = Counter(card.name for card in held.values())
    for card in held.values():
        name = card.name if namesakes[card.name] == 1 else _in_full(card)
        if swap := _swap(setup, editor, side, card, stand_ins):
            yield Handicap(side, Way.SWAP, name, partial(seated, swap[0]), card, swap[1])
        if card.values.get(EFFECT):
            blanked = setup.with_cards([card.with_values(**{EFFECT: None})], [side])
            yield Handicap(side, Way.BLANK, name, partial(seated, blanked), card)


def _swap(
    setup: Setup, editor: ListEditor, side: int, card: Card, stand_ins: Sequence[Card]
) -> tuple[Setup, str] | None:
    """With the first stand-in that is legal. A changed card that nothing can replace is set against its old self."""
    lineups = list(setup.lineups)
    for other in (other for other in stand_ins if other.id != card.id):
        with suppress(InputError):
            lineups[side] = editor.swapped(lineups[side], card, other)
            is_unique = len(setup.cards.table.named(other.name)) == 1
            return replace(setup, lineups=tuple(lineups)), other.name if is_unique else _in_full(other)
    if card.shipped and card.values != card.shipped:
        with suppress(InputError):
            return setup.with_cards([card.with_values(**card.shipped)], [side]), "itself as shipped"
    return None
