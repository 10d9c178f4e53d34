"""Finds the clauses that something sets off, and puts them in line. `chains` works them."""

from simcore.compiler.bits import contains, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bionicle.records.clauses import Aim, Clause, Timing
from simcore.games.bionicle.records.state import MOST_WAITING, Public
from simcore.games.bionicle.records.tables import SIDE_SHIFT, SOURCES, Tables
from simcore.games.bionicle.rules.roster import (
    card_of,
    cards_with_specials,
    cell_of,
    is_ready,
    is_silenced,
    occupants,
    owner_of,
)
from simcore.games.bionicle.rules.selection import members_of, parties_of


@kernel
def is_set_off(public: Public, clause: Clause, source: int, user: int, attacker: int, victim: int) -> bool:
    """For a clause of the right timing, and a face-up user."""
    if is_silenced(public, source, user) or not is_ready(public, clause, source, owner_of(public, source, user), user):
        return False
    if clause.timing == Timing.TURN_START or clause.timing == Timing.TURN_END:
        return user >> SIDE_SHIFT == public.status.to_move
    watched = attacker if clause.role == Aim.ATTACKER else victim
    if watched == NOBODY or clause.watched.aim == Aim.SELF:
        return watched == user
    parties = parties_of(user, cell_of(public, user), attacker, victim, 0, 0)
    return contains(members_of(public, clause.watched, parties), watched)


@inlined
def _line_up(public: Public, index: int, source: int, user: int, attacker: int, victim: int) -> None:
    specials = public.specials
    if specials.waiting_end - specials.next_waiting == MOST_WAITING:
        specials.is_endless = True
        return
    trigger = specials.waiting[specials.waiting_end % MOST_WAITING]
    trigger.clause, trigger.source, trigger.user, trigger.owner = index, source, user, owner_of(public, source, user)
    trigger.attacker, trigger.victim = attacker, victim
    specials.waiting_end += 1


@kernel
def announce(public: Public, tables: Tables, timing: Timing, attacker: int, victim: int) -> None:
    """The side to move comes first. Within a side it goes by the squad's order, and a card before its mask."""
    if not contains(tables.timings, timing):
        return
    first = public.status.to_move if public.status.turn else public.status.first
    for later in range(2):
        cards = cards_with_specials(public, occupants(public, public.face_up[first ^ later]))
        while cards:
            user, source = divmod(lowest(cards), SOURCES)
            cards, card = without_lowest(cards), card_of(public, tables, source, user)
            for index in range(card.first_special, card.special_end):
                clause = tables.clauses[index]
                if clause.timing == timing and is_set_off(public, clause, source, user, attacker, victim):
                    _line_up(public, index, source, user, attacker, victim)
