"""Whom to revive, and where."""

from simcore.compiler.bits import contains, count, lowest, without_lowest
from simcore.compiler.jit import inlined
from simcore.compiler.lanes import (
    ALL_LANES,
    NO_LANES,
    Floats,
    Ints,
    floats,
    floats_in,
    ints,
    ints_in,
    largest,
    only,
    pick,
)
from simcore.games.bionicle.policy.policy_state import PolicyState
from simcore.games.bionicle.records.board import SPIRIT
from simcore.games.bionicle.records.state import Actions, Public
from simcore.games.bionicle.records.tables import UNLIMITED, Source, Tables, Victory
from simcore.games.bionicle.rules.roster import lanes_of, warrior_at


@inlined
def _best_of_the_fallen(
    public: Public, tables: Tables, policy_state: PolicyState, side: int
) -> tuple[float, int, bool]:
    """The worth of bringing it back, the warrior, and whether the game hangs on its return."""
    weights, ratings, options = policy_state.settings, policy_state.workspace.ratings, tables.options
    revivers = lanes_of(public.roster.aiming[Source.ABILITY].revivers, side) & (ints(public.revivals_left, side) > 0)
    values = floats(ratings.plain_worth, side) + floats_in(revivers, weights.objective / (1 + count(ratings.revivers)))
    queens_are_dead = not contains(public.alive, tables.queens)
    must_be_whole = options.victory == Victory.ONE_TURN or (options.victory != Victory.LEADERS and queens_are_dead)
    key_units, queens = lanes_of(tables.key_units, side), lanes_of(1 << tables.queens, side)
    values = weights.revive * values + floats_in(queens, weights.objective)
    values += floats_in(key_units, weights.restore * (weights.objective if must_be_whole else 1.0))
    # A counted revival is kept for a key unit.
    wanted = key_units if side == SPIRIT and options.revivals != UNLIMITED else ALL_LANES
    values = only(wanted & ~lanes_of(public.alive, side) & lanes_of(public.roster.squads[side], side), values)
    best = largest(values)
    place = lowest(values == best)
    decisive = queens | key_units if must_be_whole else queens
    return best, warrior_at(place, side), contains(decisive, place)


@inlined
def best_revivals(
    public: Public, actions: Actions, tables: Tables, policy_state: PolicyState, source: int
) -> tuple[Floats, Ints]:
    """For each friend that can revive: what that is worth, and whom to bring back."""
    value, fallen, decides = _best_of_the_fallen(public, tables, policy_state, actions.side)
    doomed = ints(actions.affected[source], actions.side) & ~policy_state.workspace.maps.in_danger == 0
    values = pick(NO_LANES if decides else doomed, value * policy_state.settings.doomed, floats_in(ALL_LANES, value))
    return values, ints_in(lanes_of(public.roster.aiming[source].revivers, actions.side), 1 << fallen)


@inlined
def choose_return(cells: int, policy_state: PolicyState) -> int:
    """A revived warrior is closed and weak: it takes the safest cell."""
    maps, best = policy_state.workspace.maps, lowest(cells)
    while cells:
        cell = lowest(cells)
        cells = without_lowest(cells)
        if maps.blows[cell] < maps.blows[best]:
            best = cell
    return best
