"""Turns two checked squads into the kernel's tables and opening state."""

from collections.abc import Iterator, Sequence

from simcore.contract.kernel import Packed
from simcore.contract.rules import Rules
from simcore.contract.status import NOBODY
from simcore.games.bionicle.cards.notation import compile_effect
from simcore.games.bionicle.cards.squads import Member, Squad
from simcore.games.bionicle.cards.table import KEY_CLASSES
from simcore.games.bionicle.records.board import CELLS, FIELD, NOWHERE
from simcore.games.bionicle.records.state import State
from simcore.games.bionicle.records.tables import (
    SIDE_SHIFT,
    WARRIORS,
    Aim,
    Aiming,
    Effect,
    Pool,
    Source,
    Stat,
    Tables,
    TargetState,
)
from simcore.games.bionicle.rules.options import pack_options

_POOLS = {
    Aim.NOTHING: (),
    Aim.SELF: (Pool.FRIENDS,),
    Aim.FRIEND: (Pool.FRIENDS,),
    Aim.ENEMY: (Pool.ENEMIES,),
    Aim.OTHER: (Pool.FRIENDS, Pool.ENEMIES),
    Aim.EMPTY_CELL: (Pool.EMPTY,),
    Aim.HIDDEN_ENEMY: (Pool.HIDDEN,),
    Aim.FALLEN_FRIEND: (Pool.EMPTY,),
}


def numbered(squads: Sequence[Squad]) -> Iterator[tuple[int, Member]]:
    """Each member, with its number in the kernel."""
    for side, squad in enumerate(squads):
        yield from enumerate(squad.members, start=side << SIDE_SHIFT)


def pack(squads: Sequence[Squad], rules: Rules) -> Packed:
    tables, opening = Tables.new(), _empty_field()
    tables.options = pack_options(rules)
    tables.ground[0] = tables.ground[1] = FIELD
    for number, member in numbered(squads):
        _add_card(tables, number, member)
        _add_warrior(opening, tables, number, member)
    return Packed(tables, opening)


def _empty_field() -> State:
    state = State.new()
    state.private[1].side = 1
    for cell in range(CELLS):
        state.public.occupant[cell] = state.private[0].known[cell] = state.private[1].known[cell] = NOBODY
    for number in range(WARRIORS):
        state.public.mask_dropped_at[number] = NOWHERE
    return state


def _add_card(tables: Tables, number: int, member: Member) -> None:
    card = member.warrior
    tables.life[number], tables.strike[number], tables.move[number] = card["life"], card["strike"], card["move"]
    tables.squads[number >> SIDE_SHIFT] |= 1 << number
    if card["class"] in KEY_CLASSES:
        tables.key_units |= 1 << number
    if card["class"] == "queens":
        tables.queens = number
    for source, owner in ((Source.ABILITY, card), (Source.POWER, member.mask)):
        effect = tables.effects[source, number] = compile_effect(owner["effect"] if owner else None)
        tables.tags[source, number] = owner.tag if owner else NOBODY
        _add_aim(tables.aiming[source], number, effect)
        if effect.aim == Aim.FALLEN_FRIEND:
            tables.revivers[source] |= 1 << number


def _add_aim(aiming: Aiming, number: int, effect: Effect) -> None:
    aiming.distance[number] = effect.distance
    aiming.area |= int(effect.area) << number
    aiming.usable |= int(effect.aim != Aim.NOTHING) << number
    for pool in _POOLS[Aim(effect.aim)]:
        aiming.pools[pool][number] = FIELD
    for wanted in TargetState:
        aiming.target_states[wanted][number] = FIELD if effect.target_states >> wanted.value & 1 else 0


def _add_warrior(state: State, tables: Tables, number: int, member: Member) -> None:
    public = state.public
    public.life_left[number], public.revivals_left[number] = tables.life[number], tables.options.revivals
    public.stats[Stat.STRIKE][number], public.stats[Stat.MOVE][number] = tables.strike[number], tables.move[number]
    public.alive |= 1 << number
    public.unrevealed |= 1 << number
    public.masked |= (member.mask is not None) << number
    if member.cell is not None:
        private = state.private[number >> SIDE_SHIFT]
        private.known[member.cell], private.hiding_spot[number] = number, 1 << member.cell
        private.placed |= 1 << number
        private.taken |= 1 << member.cell
