"""Restricted play: the mechanics that one side can be made to do without."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from simcore.contract.cards import Card
from simcore.contract.kernel import Packed
from simcore.contract.rules import Rules
from simcore.games.bionicle.cards.notation import compile_effect
from simcore.games.bionicle.cards.packing import numbered, pack
from simcore.games.bionicle.cards.squads import Member, Squad
from simcore.games.bionicle.records.board import HALVES
from simcore.games.bionicle.records.tables import SIDE_SHIFT, Aim, Pool, Source, Tables, Verb

_REVIVAL, _MASKS, _ABILITIES, _CROSSING = "revival", "masks", "other abilities", "crossing the line"
_TRAVELLING = (Verb.SWAP, Verb.JUMP, Verb.REVIVE)


def mechanics_of(squad: Squad) -> list[str]:
    used = [name for name in (_REVIVAL, _MASKS, _ABILITIES) if any(_without(name, m) != m for m in squad.members)]
    return [*used, _CROSSING]


def pack_without(mechanic: str, side: int, squads: Sequence[Squad], rules: Rules) -> Packed:
    squads = list(squads)
    squads[side] = replace(squads[side], members=tuple(_without(mechanic, each) for each in squads[side].members))
    packed = pack(squads, rules)
    if mechanic == _CROSSING:
        _keep_home(cast(Tables, packed.tables), side, squads)
    return packed


def _revives(card: Card) -> bool:
    return compile_effect(card["effect"]).aim == Aim.FALLEN_FRIEND


def _without(mechanic: str, member: Member) -> Member:
    warrior, mask = member.warrior, member.mask
    if mechanic == (_REVIVAL if _revives(warrior) else _ABILITIES):
        warrior = warrior.with_values(effect=None)
    if mechanic == _MASKS or (mechanic == _REVIVAL and mask and _revives(mask)):
        mask = None
    return replace(member, warrior=warrior, mask=mask)


def _keep_home(tables: Tables, side: int, squads: Sequence[Squad]) -> None:
    """It still strikes and shoots across the line, and an enemy's swap can still drag it over."""
    tables.ground[side] = HALVES[side]
    for number in (number for number, _ in numbered(squads) if number >> SIDE_SHIFT == side):
        for source in Source:
            effect = tables.effects[source, number]
            if any(effect.steps[index].verb in _TRAVELLING for index in range(effect.step_count)):
                for pool in Pool:
                    tables.aiming[source].pools[pool][number] &= HALVES[side]
