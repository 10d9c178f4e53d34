"""Facts about warriors and actions, for a user's policy to read. Rows and columns are as its own side sees them."""

from simcore.compiler.bits import contains, lowest
from simcore.compiler.jit import inlined
from simcore.contract.status import NOBODY
from simcore.errors import KernelError
from simcore.games.bionicle.records.board import CELLS, COLUMNS, NOWHERE, ROWS, SPIRIT
from simcore.games.bionicle.records.state import DIE_FACES, Act, Actions, Mark, Phase, Private, Public
from simcore.games.bionicle.records.tables import SIDE_SHIFT, Aim, Stat, Tables, Verb
from simcore.games.bionicle.rules.actions import decode_action


@inlined
def cell_of(public: Public, private: Private, number: int) -> int:
    """NOWHERE if it is dead, or if the side does not know."""
    if public.spot[number]:
        return lowest(public.spot[number])
    if contains(public.unrevealed, number):
        for cell in range(CELLS):
            if private.known[cell] == number:
                return cell
    return NOWHERE


@inlined
def row_of(cell: int, side: int) -> int:
    return NOWHERE if cell == NOWHERE else cell // COLUMNS if side == SPIRIT else ROWS - 1 - cell // COLUMNS


@inlined
def column_of(cell: int) -> int:
    return NOWHERE if cell == NOWHERE else cell % COLUMNS


@inlined
def _is_effect(kind: int) -> bool:
    return kind == Act.ABILITY or kind == Act.POWER


@inlined
def _revives(actions: Actions, tables: Tables, index: int) -> bool:
    kind, warrior, _, _ = decode_action(actions, index)
    return _is_effect(kind) and tables.effects[kind, warrior].aim == Aim.FALLEN_FRIEND


@inlined
def cell_aimed_at(actions: Actions, tables: Tables, index: int) -> int:
    kind, _, _, target = decode_action(actions, index)
    return NOWHERE if kind == Act.END_TURN or _revives(actions, tables, index) else target


@inlined
def target_of(public: Public, actions: Actions, tables: Tables, index: int) -> int:
    """A face-up warrior, a fallen friend, or NOBODY."""
    kind, warrior, _, target = decode_action(actions, index)
    if _revives(actions, tables, index):
        return target
    has_one = kind == Act.STRIKE or (_is_effect(kind) and not tables.effects[kind, warrior].area)
    return public.occupant[target] if has_one else NOBODY


@inlined
def somebody(number: int) -> int:
    if number == NOBODY:
        raise KernelError("the policy read a warrior that is not there. Test is_end_turn or has_target first")
    return number


@inlined
def wounds_of(public: Public, actions: Actions, tables: Tables, index: int) -> tuple[int, float]:
    """To its one target if it is not blocked, and the chance of that."""
    (kind, warrior, _, _), target = decode_action(actions, index), target_of(public, actions, tables, index)
    if target == NOBODY or not public.spot[target]:
        return 0, 0.0
    armour = max(0, public.stats[Stat.ARMOUR][target]) * (target >> SIDE_SHIFT != actions.side)
    blockable = kind == Act.STRIKE
    wounds = max(0, public.stats[Stat.STRIKE][warrior] - armour) * blockable
    for place in range(0 if kind == Act.STRIKE else tables.effects[kind, warrior].step_count):
        step = tables.effects[kind, warrior].steps[place]
        if step.verb == Verb.WOUND and not step.on_self:
            wounds, blockable = wounds + max(0, step.amount - armour), blockable or step.blockable
    faces = min(max(DIE_FACES + 1 - tables.options.block_from + public.stats[Stat.BLOCK][target], 0), DIE_FACES)
    can_block = blockable and not public.spot[target] & public.marks[Mark.CLOSED]
    return wounds, 1 - can_block * faces / DIE_FACES


@inlined
def cell_after(actions: Actions, index: int) -> int:
    """Where the warrior stands after a move or a return, or else now. NOWHERE while placing, or for no warrior."""
    kind, _, cell, target = decode_action(actions, index)
    return target if kind == Act.MOVE or kind == Act.RETURN else cell


@inlined
def ending_turn(public: Public) -> int:
    if public.phase != Phase.ACTING:
        raise KernelError("the policy chose to end the turn, which is not among the legal actions")
    return 0
