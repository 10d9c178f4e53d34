"""Picks a deck from the whole pool, in a player's order of preference. Cards go by their ranks in the table."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from simcore.cards.building import Ranks
from simcore.compiler.addresses import clear_record
from simcore.compiler.bits import count
from simcore.compiler.jit import RecordArgument, kernel, unchecked_call
from simcore.contract.cards import CardTable
from simcore.contract.records import Array, Flag, Int8, Int32, Int64, Record
from simcore.contract.rules import Rules
from simcore.contract.status import NOBODY
from simcore.games.bakugan.cards.decks import CORES, TEAM, part_of
from simcore.games.bakugan.cards.ids import DeckIds
from simcore.games.bakugan.cards.table import faction_set, symbols_of
from simcore.games.bakugan.records.state import CORES_A_SIDE, TEAM_SIZE
from simcore.games.bakugan.records.terms import ALL_FACTIONS, CoreType, Faction
from simcore.runtime.streams import Stream, below, open_stream, roll

_CORE_TYPES = len(CoreType)
_EVOS_TAKEN = 0.5
"""An Evo that fits the team is taken if it is in this first part of the order. Few fit, so each gets a good chance."""
_FULL_SETS_PERCENT = 60


class PoolCard(Record):
    under: Int32
    """An Evo's Character. Otherwise NOBODY."""
    is_character: Flag
    is_core: Flag
    faction: Int8
    """As a set, which is empty for a core."""
    symbols: Annotated[Array[Int8], _CORE_TYPES]
    """How many it has of each."""


class Picking(Record):
    dice: Stream
    members: Int64
    factions: Int64
    room: Int64
    """In the main deck."""
    free_symbols: Annotated[Array[Int64], _CORE_TYPES]
    """The team's, less the cores that have been picked. Below 0, a core waits for a Character."""


class Limits(Record):
    deck_size: Int64
    copy_limit: Int64
    small_factions: Int64
    """The set of those whose cards, Evos aside, are too few to fill a deck."""


@kernel
def _join(pool: list[PoolCard], picking: Picking, copies: list[int], character: int) -> None:
    if character != NOBODY and not copies[character] and picking.members < TEAM_SIZE:
        copies[character] = 1
        picking.members += 1
        picking.factions |= pool[character].faction
        for symbol in range(_CORE_TYPES):
            picking.free_symbols[symbol] += pool[character].symbols[symbol]


@kernel
def _next_character(
    pool: list[PoolCard], order: list[int], picking: Picking, copies: list[int], allowed: int, liked: int
) -> int:
    """The first of those that fit most of the waiting cores, and then if possible one of the `liked` factions."""
    best, best_worth = NOBODY, -1
    for rank in order:
        card = pool[rank]
        if card.is_character and card.faction & allowed and not copies[rank]:
            worth = 1 if card.faction & liked else 0
            for symbol in range(_CORE_TYPES):
                worth += 2 * min(card.symbols[symbol], max(0, -picking.free_symbols[symbol]))
            if worth > best_worth:
                best, best_worth = rank, worth
    return best


@kernel
def _is_main(card: PoolCard) -> bool:
    return not card.is_character and not card.is_core


@kernel
def _pick_team(
    pool: list[PoolCard], order: list[int], holding: list[int], limits: Limits, picking: Picking, copies: list[int]
) -> None:
    """Of at most one, two or three factions, unless it must have more."""
    for rank in holding:
        _join(pool, picking, copies, rank if pool[rank].is_character else pool[rank].under)
    for rank in holding:
        faction = pool[rank].faction
        if _is_main(pool[rank]) and not faction & picking.factions:
            _join(pool, picking, copies, _next_character(pool, order, picking, copies, faction, faction))
    most = roll(picking.dice, TEAM_SIZE)
    for _ in range(picking.members, TEAM_SIZE):
        is_open = count(picking.factions) < most or not picking.factions & ~limits.small_factions
        liked = ALL_FACTIONS if is_open else picking.factions
        _join(pool, picking, copies, _next_character(pool, order, picking, copies, ALL_FACTIONS, liked))


@kernel
def _take_cores(pool: list[PoolCard], ranks: list[int], picking: Picking, copies: list[int], is_held: bool) -> int:
    """Those that the team has symbols for, or all if they must be held. Returns how many it took."""
    taken = 0
    for rank in ranks:
        for symbol in range(_CORE_TYPES if pool[rank].is_core else 0):
            if pool[rank].symbols[symbol] and (is_held or picking.free_symbols[symbol] > 0):
                picking.free_symbols[symbol] -= 1
                copies[rank] += 1
                taken += 1
    return taken


@kernel
def _some_copies(limits: Limits, dice: Stream) -> int:
    return limits.copy_limit if below(dice, 100) < _FULL_SETS_PERCENT else roll(dice, limits.copy_limit)


@kernel
def _top_up(picking: Picking, copies: list[int], rank: int, wanted: int) -> None:
    more = max(0, min(wanted - copies[rank], picking.room))
    copies[rank] += more
    picking.room -= more


@kernel
def _is_playable(card: PoolCard, picking: Picking, copies: list[int]) -> bool:
    return _is_main(card) and card.faction & picking.factions != 0 and (card.under == NOBODY or copies[card.under] > 0)


@kernel
def _pick_main(
    pool: list[PoolCard], order: list[int], holding: list[int], limits: Limits, picking: Picking, copies: list[int]
) -> None:
    for rank in holding:
        _top_up(picking, copies, rank, copies[rank] + _is_main(pool[rank]))
    for rank in holding:
        if _is_main(pool[rank]):
            _top_up(picking, copies, rank, _some_copies(limits, picking.dice))
    for place in range(int(_EVOS_TAKEN * len(order))):
        rank = order[place]
        if pool[rank].under != NOBODY and not copies[rank] and _is_playable(pool[rank], picking, copies):
            _top_up(picking, copies, rank, _some_copies(limits, picking.dice))
    for rank in order:
        if picking.room and not copies[rank] and _is_playable(pool[rank], picking, copies):
            _top_up(picking, copies, rank, _some_copies(limits, picking.dice))
    for rank in order:
        if picking.room and _is_playable(pool[rank], picking, copies):
            _top_up(picking, copies, rank, limits.copy_limit)


@kernel
def pick_deck(
    pool: list[PoolCard],
    order: list[int],
    holding: list[int],
    limits: Limits,
    luck: int,
    picking: Picking,
    copies: list[int],
) -> None:
    """Fills in `copies`, which are by rank and start at 0. The deck may turn out to be illegal."""
    clear_record(picking)
    open_stream(picking.dice, luck, 0, 0)
    picking.room = limits.deck_size
    cores = _take_cores(pool, holding, picking, copies, True)
    _pick_team(pool, order, holding, limits, picking, copies)
    # A small pool may have to give the same core several times.
    for _ in range(CORES_A_SIDE):
        if cores < CORES_A_SIDE:
            cores += _take_cores(pool, order, picking, copies, False)
    _pick_main(pool, order, holding, limits, picking, copies)


class Picker:
    def __init__(self, cards: CardTable, rules: Rules) -> None:
        if PoolCard not in cards.text_notes:
            cards.text_notes[PoolCard] = _pool_of(cards)
        self._pool, limits = cards.text_notes[PoolCard], Limits.new()
        limits.deck_size, limits.copy_limit = rules["deck_size"], rules["copy_limit"]
        factions = self._pool["faction"][~self._pool["is_character"] & (self._pool["under"] == NOBODY)]
        sizes = {1 << each: np.count_nonzero(factions == 1 << each) for each in Faction}
        limits.small_factions = sum(each for each, size in sizes.items() if size * limits.copy_limit < limits.deck_size)
        self._limits, self._picking = RecordArgument(limits), RecordArgument(Picking.new())

    def ranks(self, order: Ranks, holding: Sequence[int], luck: int) -> Ranks:
        """Of the deck's cards, a copy each."""
        order, copies = np.ascontiguousarray(order, np.int64), np.zeros(len(self._pool), np.int64)
        held = np.array(holding, np.int64)
        unchecked_call(pick_deck)(self._pool, order, held, self._limits, luck, self._picking, copies)
        taken = (copies > 0).nonzero()[0]
        return taken.repeat(copies[taken])


def _pool_of(cards: CardTable) -> NDArray[Any]:
    pool, under = np.zeros(len(cards), PoolCard.dtype), DeckIds.of(cards).under
    pool["under"] = [cards.ranks[under[card.id]] if card.id in under else NOBODY for card in cards]
    pool["is_character"], pool["is_core"] = ([part_of(card) == part for card in cards] for part in (TEAM, CORES))
    pool["faction"] = [faction_set(card) if card["faction"] else 0 for card in cards]
    pool["symbols"] = [list(map((symbols_of(card) if card["cores"] else ()).count, CoreType)) for card in cards]
    return pool
