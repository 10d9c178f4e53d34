"""K3.5: the legal actions."""

from simcore.bionicle.board import HALVES, NOWHERE, WITHIN
from simcore.bionicle.effects import targets
from simcore.bionicle.movement import destinations, empty_cells, neighbours
from simcore.bionicle.state import Act, Actions, Mark, Phase, Private, Public, State
from simcore.bionicle.tables import Aim, Source, Stat, Tables
from simcore.bits import lowest
from simcore.jit import inlined, kernel
from simcore.status import NOBODY


@inlined
def own_warrior_at(public: Public, private: Private, cell: int) -> int:
    number = public.occupant[cell]
    return number if number != NOBODY else private.known[cell]


@inlined
def able_cells(public: Public, tables: Tables, side: int) -> int:
    """Where the side's warriors stand that may do anything (K2.6)."""
    return public.face_up[side] | public.face_down[side] * tables.options.back_row_acts


@inlined
def _offer(actions: Actions, count: int, kind: int, warrior: int, cell: int, choices: int) -> int:
    """Adds an action for each member of `choices`. The count is passed along to keep it in a register."""
    while choices:
        action = actions.items[count]
        action.kind, action.warrior, action.cell, action.target = kind, warrior, cell, lowest(choices)
        choices &= choices - 1
        count += 1
    return count


@inlined
def _offer_strikes(public: Public, private: Private, tables: Tables, actions: Actions, count: int) -> int:
    side, reach = private.side, tables.options.reach
    enemies = public.face_up[1 - side]
    strikers = able_cells(public, tables, side) & ~public.marks[Mark.CLOSED] & neighbours(enemies, reach, 1 - side)
    while strikers:
        cell = lowest(strikers)
        strikers &= strikers - 1
        in_reach = neighbours(1 << cell, reach, side) & enemies
        count = _offer(actions, count, Act.STRIKE, own_warrior_at(public, private, cell), cell, in_reach)
    return count


@inlined
def _offer_moves(public: Public, private: Private, tables: Tables, actions: Actions, count: int) -> int:
    side, movement, empty = private.side, tables.options.movement, empty_cells(public)
    movers = able_cells(public, tables, side) & neighbours(empty, movement, 1 - side)
    if not tables.options.closed_moves:
        movers &= ~public.marks[Mark.CLOSED]
    while movers:
        cell = lowest(movers)
        movers &= movers - 1
        number = own_warrior_at(public, private, cell)
        warrior = public.warriors[number]
        steps = warrior.stats[Stat.MOVE] * (warrior.moved_in_turn != public.status.turn)
        count = _offer(actions, count, Act.MOVE, number, cell, destinations(cell, steps, empty, movement, side))
    return count


@inlined
def _offer_effects(public: Public, private: Private, tables: Tables, source: int, actions: Actions, count: int) -> int:
    side = private.side
    users = able_cells(public, tables, side) & (public.marks[Mark.HAS_ABILITY + source] | public.face_down[side])
    users &= ~public.marks[Mark.CLOSED if source == Source.ABILITY else Mark.MASK_CLOSED]
    while users:
        cell = lowest(users)
        users &= users - 1
        number = own_warrior_at(public, private, cell)
        effect = tables.profiles[number].effects[source]
        choices = targets(public, effect, side, cell)
        if choices:
            if effect.aim == Aim.FALLEN_FRIEND:
                choices = (tables.squads[side] & ~public.alive) * (public.warriors[number].revivals_left > 0)
            elif effect.area:
                choices = 1 << cell
            count = _offer(actions, count, source, number, cell, choices)
    return count


@kernel
def legal_actions(state: State, tables: Tables, actions: Actions) -> None:
    public = state.public
    private = state.private[public.status.to_move]
    if public.phase == Phase.PLACING:
        number = lowest(tables.squads[private.side] & ~private.placed)
        actions.count = _offer(actions, 0, Act.PLACE, number, NOWHERE, HALVES[private.side] & ~private.taken)
    elif public.phase == Phase.REVIVING:
        room = WITHIN[1, public.reviving.cell] & empty_cells(public)
        actions.count = _offer(actions, 0, Act.RETURN, public.reviving.target, NOWHERE, room)
    else:
        end_turn = actions.items[0]
        end_turn.kind, end_turn.warrior, end_turn.cell, end_turn.target = (Act.END_TURN, NOBODY, NOWHERE, NOWHERE)
        count = _offer_strikes(public, private, tables, actions, 1)
        for source in range(Source.POWER + 1):
            count = _offer_effects(public, private, tables, source, actions, count)
        actions.count = _offer_moves(public, private, tables, actions, count)
