"""Turns two checked squads into the kernel's tables and opening state."""

from collections.abc import Iterator, Sequence

from simcore.bionicle.board import CELLS, NOWHERE
from simcore.bionicle.cards import KEY_CLASSES
from simcore.bionicle.notation import compile_effect
from simcore.bionicle.options import pack_options
from simcore.bionicle.squads import Member, Squad
from simcore.bionicle.state import State
from simcore.bionicle.tables import SIDE_SHIFT, WARRIORS, Aim, Source, Stat, Tables
from simcore.game import Packed, Rules
from simcore.status import NOBODY


def numbered(squads: Sequence[Squad]) -> Iterator[tuple[int, Member]]:
    """Each member, with its number in the kernel."""
    for side, squad in enumerate(squads):
        yield from enumerate(squad.members, start=side << SIDE_SHIFT)


def pack(squads: Sequence[Squad], rules: Rules) -> Packed:
    tables, opening = Tables.new(), _empty_field()
    tables.options = pack_options(rules)
    for number, member in numbered(squads):
        _add_profile(tables, number, member)
        _add_warrior(opening, tables, number, member)
    return Packed(tables, opening)


def _empty_field() -> State:
    state = State.new()
    state.private[1].side = 1
    for cell in range(CELLS):
        state.public.occupant[cell] = state.private[0].known[cell] = state.private[1].known[cell] = NOBODY
    for number in range(WARRIORS):
        state.public.warriors[number].cell = state.public.warriors[number].mask_dropped_at = NOWHERE
    return state


def _add_profile(tables: Tables, number: int, member: Member) -> None:
    profile, card = tables.profiles[number], member.warrior
    profile.life, profile.strike, profile.move = card["life"], card["strike"], card["move"]
    tables.squads[number >> SIDE_SHIFT] |= 1 << number
    if card["class"] in KEY_CLASSES:
        tables.key_units |= 1 << number
    if card["class"] == "queens":
        tables.queens = number
    for source, owner in ((Source.ABILITY, card), (Source.POWER, member.mask)):
        profile.effects[source] = compile_effect(owner["effect"] if owner else None)
        if profile.effects[source].aim == Aim.FALLEN_FRIEND:
            tables.revivers[source] |= 1 << number


def _add_warrior(state: State, tables: Tables, number: int, member: Member) -> None:
    warrior, profile = state.public.warriors[number], tables.profiles[number]
    warrior.life_left, warrior.wears_mask = profile.life, member.mask is not None
    warrior.stats[Stat.STRIKE], warrior.stats[Stat.MOVE] = profile.strike, profile.move
    warrior.revivals_left = tables.options.revivals
    state.public.alive |= 1 << number
    state.public.unrevealed |= 1 << number
    if member.cell is not None:
        private = state.private[number >> SIDE_SHIFT]
        private.known[member.cell] = number
        private.placed |= 1 << number
        private.taken |= 1 << member.cell
