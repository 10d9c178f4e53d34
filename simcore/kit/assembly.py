"""Packs the matches of a user's game: a blank match that many share, and the lists that are written into it."""

from collections.abc import Hashable, Sequence
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from simcore.compiler.jit import specialise
from simcore.contract.cards import Card, CardTable
from simcore.contract.kernel import Assembly, Drafts
from simcore.contract.records import Array, Int16, Int64, Record, bytes_of
from simcore.contract.rules import Rules
from simcore.kit.card_pool import KitLineup
from simcore.kit.layout import Layout
from simcore.kit.templates import assemble, put_card, put_entry


class Draft(Record):
    blank: Int64
    starts: Annotated[Array[Int64], 2]
    """Of each side's list, among the parts."""
    sizes: Annotated[Array[Int64], 2]


class Listed(Record):
    entry: Int16


def assembly_for(layout: Layout, name: str) -> Assembly:
    part = Listed if layout.has_pool else layout.card
    names = {"Tables": layout.tables, "State": layout.state, "Draft": Draft, "Part": part}
    names["put_in_list"] = specialise(put_entry if layout.has_pool else put_card, name, names, inline=True)
    return Assembly(layout.tables, part, Draft, specialise(assemble, name, names))


class Packer:
    def __init__(self, layout: Layout, opening: Any) -> None:
        self._layout, self._pool, self._opening = layout, layout.pool, opening

    def tables(self, lineups: Sequence[KitLineup], rules: Rules) -> Any:
        """Of one match, with nothing to compile."""
        variants = self._variants(lineups)
        tables = self._blank(lineups, variants, rules)
        lists = tables["lists"].view(Listed.dtype) if self._layout.has_pool else tables["cards"]
        for side, lineup in enumerate(lineups):
            tables["sizes"][side] = len(lineup.cards)
            lists[side, : len(lineup.cards)] = self._array(self._parts(lineup, lineups[0].pool, variants))
        return tables

    def drafts(self, matches: Sequence[Sequence[KitLineup]], rules: Rules) -> Drafts:
        blanks, parts, numbers = bytearray(), list[tuple[int, ...]](), list[Any]()
        places, starts = dict[Hashable, int](), dict[Hashable, int]()
        for lineups in matches:
            variants = self._variants(lineups)
            key = (lineups[0].pool, variants) if self._layout.has_pool else None
            if key not in places:
                places[key] = len(places)
                blanks += bytes_of(self._blank(lineups, variants, rules)).tobytes()
            for lineup in lineups:
                if (key, id(lineup)) not in starts:
                    starts[key, id(lineup)] = len(parts)
                    parts += self._parts(lineup, lineups[0].pool, variants)
            spans = [(starts[key, id(lineup)], len(lineup.cards)) for lineup in lineups] or [(0, 0)] * 2
            numbers.append((places[key], *zip(*spans, strict=True)))
        cards = np.frombuffer(blanks, self._layout.tables.dtype)
        return Drafts(cards, self._array(parts), np.array(numbers, Draft.dtype))

    def _variants(self, lineups: Sequence[KitLineup]) -> tuple[Card, ...]:
        return self._pool.variants_in(lineups) if self._layout.has_pool else ()

    def _blank(self, lineups: Sequence[KitLineup], variants: Sequence[Card], rules: Rules) -> Any:
        tables: Any = self._layout.tables.new()
        bytes_of(tables.opening)[:] = bytes_of(self._opening)
        for name, value in rules.items():
            tables.rules[name] = value == "true" if isinstance(value, str) else value
        if self._layout.has_pool:
            tables["pool"], tables["card_count"] = self._pool.packed(lineups[0].pool, variants), len(lineups[0].pool)
        return tables

    def _parts(self, lineup: KitLineup, table: CardTable, variants: Sequence[Card]) -> list[tuple[int, ...]]:
        if not self._layout.has_pool:
            return [tuple(card.values[name] for name in self._pool.numbers) or (0,) for card in lineup.cards]
        ranks = table.ranks
        entries = {card: entry for entry, card in enumerate(variants, 1 + len(ranks))}
        return [((entries and entries.get(card)) or 1 + ranks[card.id],) for card in lineup.cards]

    def _array(self, parts: list[tuple[int, ...]]) -> NDArray[Any]:
        return np.array(parts, (Listed if self._layout.has_pool else self._layout.card).dtype)
