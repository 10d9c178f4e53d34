"""Restricted play: the mechanics that one side can be made to do without."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from simcore.contract.cards import Card
from simcore.contract.kernel import Packed
from simcore.games.bionicle.cards.squads import Member, Squad
from simcore.games.bionicle.cards.table import effect_of
from simcore.games.bionicle.records.board import HALVES
from simcore.games.bionicle.records.clauses import Verb
from simcore.games.bionicle.records.tables import Tables

_REVIVAL, _MASKS, _ABILITIES, _CROSSING = "revival", "masks", "other abilities", "crossing the line"


def mechanics_of(squad: Squad) -> list[str]:
    used = [name for name in (_REVIVAL, _MASKS, _ABILITIES) if any(_without(name, m) != m for m in squad.members)]
    return [*used, _CROSSING]


def pack_without(
    mechanic: str, side: int, squads: Sequence[Squad], pack: Callable[[Sequence[Squad]], Packed]
) -> Packed:
    squads = list(squads)
    squads[side] = replace(squads[side], members=tuple(_without(mechanic, each) for each in squads[side].members))
    packed = pack(squads)
    if mechanic == _CROSSING:
        # It still strikes and shoots across the line, and an enemy can still drag it over.
        cast(Tables, packed.tables).ground[side] = HALVES[side]
    return packed


def _revives(card: Card) -> bool:
    return any(step.verb == Verb.REVIVE for clause in effect_of(card).clauses for step in clause.steps)


def _without(mechanic: str, member: Member) -> Member:
    warrior, mask = member.warrior, member.mask
    if mechanic == (_REVIVAL if _revives(warrior) else _ABILITIES):
        warrior = warrior.with_values(effect=None)
    if mechanic == _MASKS or (mechanic == _REVIVAL and mask and _revives(mask)):
        mask = None
    return replace(member, warrior=warrior, mask=mask)
