"""What a search needs: a whole state from what one side can see, and the part that tells positions apart."""

from simcore.compiler.addresses import size_of
from simcore.compiler.bits import contains, count, lowest, nth, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bionicle.records.board import CELLS, HALVES, MAKUTA
from simcore.games.bionicle.records.state import PLAIN_SIZE, Luck, Phase, Private, Public, State
from simcore.games.bionicle.records.tables import Tables
from simcore.games.bionicle.rules.roster import has_specials
from simcore.runtime.streams import Stream, below, open_stream


@inlined
def _deal(private: Private, warriors: int, cells: int, dice: Stream) -> None:
    """Gives each of the warriors one of the cells, every way of doing so being equally likely."""
    while warriors:
        cell = nth(cells, below(dice, count(cells)))
        private.known[cell], private.hiding_spot[lowest(warriors)] = lowest(warriors), 1 << cell
        private.taken |= 1 << cell
        cells &= ~(1 << cell)
        warriors = without_lowest(warriors)


@kernel
def redeal(public: Public, private: Private, side: int, tables: Tables, luck: int, state: State) -> None:
    state.public = public
    state.private[side] = private
    opponent, dice = state.private[1 - side], state.hidden.dice
    opponent.side, opponent.placed, opponent.taken = 1 - side, 0, 0
    opponent.uses.playable = opponent.uses.played = 0
    unseen = public.unrevealed & tables.squads[1 - side]
    for cell in range(CELLS):
        opponent.known[cell] = NOBODY
        if contains(public.looked_at, cell):
            opponent.known[cell] = private.known[cell]
        if contains(public.looked_at & public.face_down[1 - side], cell):
            opponent.hiding_spot[private.known[cell]] = 1 << cell
            unseen &= ~(1 << private.known[cell])

    state.hidden.luck = luck
    open_stream(dice, luck, Luck.REDEAL, 0)
    if public.phase != Phase.PLACING:
        opponent.placed = tables.squads[1 - side]
        _deal(opponent, unseen, public.face_down[1 - side] & ~public.looked_at, dice)
    elif side == MAKUTA and public.status.to_move == MAKUTA:
        # Spirit places first, so it has finished.
        opponent.placed = tables.squads[1 - side]
        _deal(opponent, unseen, HALVES[1 - side], dice)
    open_stream(dice, luck, Luck.BLOCK_DIE, public.status.turn)


@inlined
def key_size(public: Public, tables: Tables) -> int:
    return size_of(public) if has_specials(tables) else PLAIN_SIZE
