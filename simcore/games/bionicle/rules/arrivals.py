"""Warriors that come onto the field during the battle: the revived (K7.3) and the summoned."""

from simcore.compiler.bits import contains, count, lowest, nth, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import ALL_LANES
from simcore.contract.status import NOBODY
from simcore.games.bionicle.records.board import NOWHERE, WITHIN
from simcore.games.bionicle.records.clauses import MOST_CLAUSES, Aim, Selector, Stat, Step, Timing
from simcore.games.bionicle.records.state import EventKind, Log, Mark, Public
from simcore.games.bionicle.records.tables import SIDE_SHIFT, UNLIMITED, Source, Tables
from simcore.games.bionicle.rules.events import note
from simcore.games.bionicle.rules.movement import empty_cells
from simcore.games.bionicle.rules.roster import enlist, has_specials, warriors_in
from simcore.games.bionicle.rules.selection import Parties, nearest_cell, region_of
from simcore.games.bionicle.rules.triggers import announce
from simcore.games.bionicle.rules.warriors import set_life, stand


@kernel
def return_cell(public: Public, tables: Tables, selector: Selector, parties: Parties, fallen: int) -> int:
    """Where the player does not choose it. It is NOWHERE if there is no room."""
    side, centre = fallen >> SIDE_SHIFT, int(public.fell_at[fallen])
    cells = WITHIN[1, centre] | 1 << centre
    if selector.aim == Aim.FALLEN_FRIEND:
        centre, cells = parties.cell, region_of(public, selector, parties)
    cells &= empty_cells(public) & tables.ground[side]
    return nearest_cell(cells, centre, side) if cells else NOWHERE


@kernel
def revive(public: Public, tables: Tables, reviver: int, fallen: int, life: int, cell: int, log: Log) -> None:
    """Back closed, and without its mask."""
    if public.revivals_left[reviver] != UNLIMITED:
        public.revivals_left[reviver] -= 1
    public.alive, public.is_judged = public.alive | 1 << fallen, False
    stand(public, tables, fallen, cell)
    set_life(public, fallen, life)
    public.marks[Mark.CLOSED] |= 1 << cell
    public.tally[fallen >> SIDE_SHIFT].revivals += 1
    note(log, EventKind.REVIVE, fallen, cell, 0, public.life_left[fallen])
    if has_specials(tables):
        announce(public, tables, Timing.REVIVAL, NOBODY, fallen)


@inlined
def _free_number(public: Public, tables: Tables, side: int) -> int:
    """An unused one, or else the last of a fallen warrior that the game does not depend on, or NOBODY."""
    squad = public.roster.squads[side]
    unused = warriors_in(ALL_LANES, side) & ~squad
    fallen = squad & ~(public.alive | public.specials.just_fallen | tables.key_units | 1 << tables.queens)
    return lowest(unused) if unused else nth(fallen, count(fallen) - 1) if fallen else NOBODY


@kernel
def card_to_summon(public: Public, tables: Tables, step: Step, side: int) -> int:
    """NOBODY if the deck has none left, or the side has no room for another warrior."""
    cards = step.summoned & tables.reserves[side] if _free_number(public, tables, side) != NOBODY else 0
    while cards and not public.specials.deck[lowest(cards)]:
        cards = without_lowest(cards)
    return lowest(cards) if cards else NOBODY


@kernel
def summon(public: Public, tables: Tables, step: Step, side: int, cell: int, log: Log) -> int:
    """It comes closed, and without a mask. Returns the set that holds it, which is empty if none came."""
    card = card_to_summon(public, tables, step, side)
    if card == NOBODY or not contains(empty_cells(public), cell):
        return 0
    number = _free_number(public, tables, side)
    public.specials.deck[card] -= 1
    for place in range(MOST_CLAUSES):
        public.specials.uses_made[Source.ABILITY, number, place] = 0
        public.specials.ready_at[Source.ABILITY, number, place] = 0
    public.moved &= ~(1 << number)
    public.stats[Stat.TOKENS][number] = 0
    enlist(public, tables, number, card, log)
    stand(public, tables, number, cell)
    public.marks[Mark.CLOSED] |= 1 << cell
    note(log, EventKind.SUMMON, number, cell, 0, 0)
    announce(public, tables, Timing.REVEAL, number, NOBODY)
    return 1 << number
