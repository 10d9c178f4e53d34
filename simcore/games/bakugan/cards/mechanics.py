"""Restricted play: the mechanics that one side can be made to do without."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from simcore.contract.kernel import Packed
from simcore.contract.rules import Rules
from simcore.games.bakugan.cards.decks import Deck
from simcore.games.bakugan.cards.table import type_of
from simcore.games.bakugan.records.tables import DEAREST_LISTED, Role, Tables
from simcore.games.bakugan.records.terms import CardType

_TYPES = {"Actions": CardType.ACTION, "Flips": CardType.FLIP, "Heroes": CardType.HERO, "Evos": CardType.EVO}
_TEAM_ATTACKS = "Team Attacks"


def mechanics_of(deck: Deck, rules: Rules) -> list[str]:
    held = [name for name, kind in _TYPES.items() if kind in map(type_of, deck.main)]
    return [*held, _TEAM_ATTACKS] if rules["team_attack"] == "true" else held


def pack_without(mechanic: str, side: int, decks: Sequence[Deck], pack: Callable[[Sequence[Deck]], Packed]) -> Packed:
    """Barred cards stay in the deck, where they still count as life and can still be energized."""
    decks = list(decks)
    if _TYPES.get(mechanic) == CardType.EVO:
        decks[side] = replace(decks[side], evolves={})
    packed = pack(decks)
    tables = cast(Tables, packed.tables)
    if mechanic == _TEAM_ATTACKS:
        tables.options.team_attack[side] = False
        return packed
    tables.barred[side] = tables.of_type[_TYPES[mechanic]][side]
    affordable = (tables.costing_at_most[energy] for energy in range(DEAREST_LISTED + 1))
    for cards in (tables.plain, tables.particular, *affordable, *(tables.hints.roles[role] for role in Role)):
        cards[side] &= ~tables.barred[side]
    return packed
