"""Facts about warriors and actions, for a user's policy to read. Rows and columns are as its own side sees them."""

from simcore.compiler.bits import contains, lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.errors import KernelError
from simcore.games.bionicle.policy.special_values import mean_pips
from simcore.games.bionicle.policy.special_worth import hit_chance
from simcore.games.bionicle.records.board import CELLS, COLUMNS, NOWHERE, ROWS, SPIRIT
from simcore.games.bionicle.records.clauses import Aim, Clause, Pick, Stat, Verb
from simcore.games.bionicle.records.state import Act, Actions, Phase, Private, Public
from simcore.games.bionicle.records.tables import NO_CLAUSE, SIDE_SHIFT, Tables
from simcore.games.bionicle.rules.actions import decode_action
from simcore.games.bionicle.rules.blows import Blow, blow_of, special_armour, strike_of
from simcore.games.bionicle.rules.roster import card_of
from simcore.games.bionicle.rules.selection import amount_of, parties_of, passing
from simcore.games.bionicle.rules.special_actions import is_follow_up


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
def clause_used(public: Public, actions: Actions, tables: Tables, index: int) -> Clause:
    """It aims at nothing, and has no steps, unless the action is an ability or a power."""
    kind, warrior, _, _, special = decode_action(actions, index)
    return tables.clauses[(special or public.roster.aiming[kind].clause[warrior]) if _is_effect(kind) else NO_CLAUSE]


@inlined
def follows_up(public: Public, actions: Actions, index: int) -> bool:
    kind, warrior, _, _, special = decode_action(actions, index)
    return is_follow_up(public, special, kind, warrior)


@inlined
def _revives(public: Public, actions: Actions, tables: Tables, index: int) -> bool:
    target = clause_used(public, actions, tables, index).target
    return target.aim == Aim.FALLEN_FRIEND and target.pick == Pick.CHOSEN


@inlined
def has_verb(public: Public, actions: Actions, tables: Tables, index: int, verb: int) -> bool:
    clause, found = clause_used(public, actions, tables, index), False
    for place in range(clause.step_count):
        found |= clause.steps[place].verb == verb
    return found


@inlined
def has_clause(public: Public, tables: Tables, number: int, timing: int) -> bool:
    """On its card, or on the mask that it wears."""
    found = False
    for source in range(1 + contains(public.masked, number)):
        card = card_of(public, tables, source, number)
        for index in range(card.first_special, card.special_end):
            found |= tables.clauses[index].timing == timing
    return found


@inlined
def cell_aimed_at(public: Public, actions: Actions, tables: Tables, index: int) -> int:
    kind, _, _, target, _ = decode_action(actions, index)
    return NOWHERE if kind == Act.END_TURN or _revives(public, actions, tables, index) else target


@inlined
def target_of(public: Public, actions: Actions, tables: Tables, index: int) -> int:
    """A face-up warrior, a fallen friend, or NOBODY."""
    kind, _, _, target, _ = decode_action(actions, index)
    if _revives(public, actions, tables, index):
        return target
    has_one = kind == Act.STRIKE or (
        _is_effect(kind) and clause_used(public, actions, tables, index).target.pick == Pick.CHOSEN
    )
    return public.occupant[target] if has_one else NOBODY


@inlined
def somebody(number: int) -> int:
    if number == NOBODY:
        raise KernelError("the policy read a warrior that is not there. Test is_end_turn or has_target first")
    return number


@kernel
def wounds_of(public: Public, actions: Actions, tables: Tables, index: int) -> tuple[int, float]:
    """To its one target if it is not blocked, and the chance of that. Dice count as their mean, rounded down."""
    (kind, warrior, cell, _, _), target = decode_action(actions, index), target_of(public, actions, tables, index)
    if target == NOBODY or not public.spot[target]:
        return 0, 0.0
    is_an_enemy, blockable = target >> SIDE_SHIFT != actions.side, kind == Act.STRIKE
    armour = special_armour(public, tables, target, warrior, Blow.STRIKE) * is_an_enemy
    wounds = max(0, strike_of(public, tables, warrior, target) - armour) * blockable
    clause, parties = (
        clause_used(public, actions, tables, index),
        parties_of(warrior, cell, NOBODY, NOBODY, 1 << target, 0),
    )
    for place in range(clause.step_count):
        step = clause.steps[place]
        if (
            step.verb == Verb.WOUND
            and step.subject.aim == Aim.NOTHING
            and passing(public, step.condition, parties, 1 << target)
        ):
            amount = amount_of(public, step, parties, target, mean_pips(step))
            armour = special_armour(public, tables, target, warrior, blow_of(step)) * is_an_enemy
            wounds, blockable = wounds + max(0, amount - armour), blockable or step.blockable
    if is_an_enemy and public.stats[Stat.INVULNERABLE][target] > 0:
        wounds = 0
    return wounds, hit_chance(public, tables, target, warrior) if blockable else 1.0


@inlined
def cell_after(actions: Actions, index: int) -> int:
    """Where the warrior stands after a move or a return, or else now. NOWHERE while placing, or for no warrior."""
    kind, _, cell, target, _ = decode_action(actions, index)
    return target if kind == Act.MOVE or kind == Act.RETURN else cell


@inlined
def ending_turn(public: Public) -> int:
    if public.phase != Phase.ACTING:
        raise KernelError("the policy chose to end the turn, which is not among the legal actions")
    return 0
