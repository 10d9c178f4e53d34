"""K5 and K7: strikes, blocks, wounds and death."""

from enum import IntEnum

from simcore.compiler.bits import contains, lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bionicle.records.board import WITHIN
from simcore.games.bionicle.records.clauses import BASIC_STATS, STATS, Stat, Step, Timing
from simcore.games.bionicle.records.state import DIE_FACES, MARKS, EventKind, Log, Mark, Public, State
from simcore.games.bionicle.records.tables import SIDE_SHIFT, Source, Tables
from simcore.games.bionicle.rules.boosts import clear_stats, end_changes_until
from simcore.games.bionicle.rules.events import note
from simcore.games.bionicle.rules.passives import stat_against
from simcore.games.bionicle.rules.roster import cell_of, full_life, has_specials, having, occupants
from simcore.games.bionicle.rules.triggers import announce
from simcore.runtime.streams import roll

_LOST_IN_DEATH = (1 << STATS) - 1 & ~(1 << Stat.TOKENS)


class Blow(IntEnum):
    STRIKE = 0
    EFFECT = 1
    PIERCING = 2


@inlined
def blow_of(step: Step) -> Blow:
    return Blow.PIERCING if step.piercing else Blow.EFFECT


@inlined
def _stat(public: Public, tables: Tables, stat: Stat, number: int, other: int) -> int:
    return stat_against(public, tables, stat, number, other) if has_specials(tables) else public.stats[stat][number]


@inlined
def strike_of(public: Public, tables: Tables, attacker: int, defender: int) -> int:
    return max(0, _stat(public, tables, Stat.STRIKE, attacker, defender))


@kernel
def special_block_rolls(public: Public, tables: Tables, number: int, attacker: int) -> int:
    """How often it may roll to block."""
    is_closed = public.spot[number] & public.marks[Mark.CLOSED] != 0 and public.stats[Stat.VIGILANT][number] <= 0
    if is_closed or stat_against(public, tables, Stat.UNBLOCKABLE, attacker, number) > 0:
        return 0
    return 2 if public.stats[Stat.LUCKY][number] > 0 else 1


@kernel
def special_armour(public: Public, tables: Tables, number: int, attacker: int, blow: Blow) -> int:
    if blow == Blow.PIERCING or stat_against(public, tables, Stat.PIERCING, attacker, number) > 0:
        return 0
    more = public.stats[Stat.STRIKE_ARMOUR if blow == Blow.STRIKE else Stat.EFFECT_ARMOUR][number]
    return max(0, stat_against(public, tables, Stat.ARMOUR, number, attacker) + more)


@inlined
def blocks(state: State, tables: Tables, number: int, attacker: int, log: Log) -> bool:
    """K5.3 and K5.4."""
    public = state.public
    rolls = 0 if public.spot[number] & public.marks[Mark.CLOSED] else 1
    if has_specials(tables):
        rolls = special_block_rolls(public, tables, number, attacker)
    for _ in range(rolls):
        pips, bonus = roll(state.hidden.dice, DIE_FACES), _stat(public, tables, Stat.BLOCK, number, attacker)
        blocked = pips + bonus >= tables.options.block_from
        note(log, EventKind.BLOCK if blocked else EventKind.BLOCK_FAILS, number, cell_of(public, number), bonus, pips)
        if blocked:
            public.tally[number >> SIDE_SHIFT].blocks += 1
            if has_specials(tables):
                announce(public, tables, Timing.BLOCK, attacker, number)
            return True
    return False


@kernel
def _forget_specials(public: Public, tables: Tables, number: int) -> None:
    for stat in range(STATS):
        public.specials.passives[stat][number] = 0
    clear_stats(public, number, _LOST_IN_DEATH)
    public.specials.just_fallen |= 1 << number
    public.roster.life[number] = full_life(public, tables, number)


@inlined
def bury(public: Public, tables: Tables, number: int, killer: int, log: Log) -> None:
    """K7.1 and K7.2. Whatever had changed its stats is gone with it."""
    cell, side, masked = cell_of(public, number), number >> SIDE_SHIFT, contains(public.masked, number)
    note(log, EventKind.DEATH, number, cell, masked, 0)
    if has_specials(tables):
        announce(public, tables, Timing.DEATH, killer, number)
    if masked:
        public.mask_dropped_at[public.roster.card[Source.POWER, number]] = cell
    public.spot[number], public.occupant[cell], public.fell_at[number] = 0, NOBODY, cell
    public.alive, public.is_judged = public.alive & ~(1 << number), False
    public.masked &= ~(1 << number)
    public.face_up[side] &= ~(1 << cell)
    public.tally[side].deaths += 1
    for mark in range(MARKS):
        public.marks[mark] &= ~(1 << cell)
    if has_specials(tables):
        _forget_specials(public, tables, number)
    for stat in range(BASIC_STATS):
        public.stats[stat][number] = public.boosts[0, stat][number] = public.boosts[1, stat][number] = 0
    public.stats[Stat.STRIKE][number] = public.roster.strike[number]
    public.stats[Stat.MOVE][number] = public.roster.move[number]


@inlined
def lose_life(public: Public, tables: Tables, number: int, wounds: int, attacker: int, log: Log) -> None:
    """Wounds that nothing can stop any more. With no attacker, they count as the other side's."""
    side, life = number >> SIDE_SHIFT, public.life_left[number]
    if attacker >> SIDE_SHIFT != side:
        public.tally[1 - side].wounds_dealt += min(wounds, life)
    public.life_left[number] = max(0, life - wounds)
    note(log, EventKind.WOUND, number, cell_of(public, number), public.life_left[number], wounds)
    if wounds:
        public.last_wound_turn = public.status.turn
        public.marks[Mark.WOUNDED] |= public.spot[number]
        if has_specials(tables):
            end_changes_until(public, tables, Timing.WOUND, number)
            announce(public, tables, Timing.WOUND, attacker, number)
        if wounds >= life:
            bury(public, tables, number, attacker, log)


@inlined
def bodyguard_of(public: Public, number: int) -> int:
    """Who takes the wounds that are meant for it: a bodyguard next to it, or else itself."""
    guards = having(public, Stat.BODYGUARD) & public.roster.squads[number >> SIDE_SHIFT]
    near = guards & occupants(public, WITHIN[1, cell_of(public, number)])
    return lowest(near) if near and not contains(guards, number) else number


@kernel
def _defend(
    public: Public, tables: Tables, target: int, wounds: int, attacker: int, blow: Blow, log: Log
) -> tuple[int, int]:
    """Who takes an enemy's wounds, and how many get through."""
    number = bodyguard_of(public, target)
    if number != target:
        note(log, EventKind.GUARD, number, cell_of(public, number), target, 0)
    if stat_against(public, tables, Stat.INVULNERABLE, number, attacker) > 0:
        return number, 0
    wounds = max(0, wounds - special_armour(public, tables, number, attacker, blow))
    if wounds and public.stats[Stat.DODGE][number]:
        public.stats[Stat.DODGE][number] -= 1
        note(log, EventKind.SHIELD, number, cell_of(public, number), Stat.DODGE, wounds)
        return number, 0
    stopped = min(wounds, public.stats[Stat.SHIELD][number])
    if stopped:
        public.stats[Stat.SHIELD][number] -= stopped
        note(log, EventKind.SHIELD, number, cell_of(public, number), Stat.SHIELD, stopped)
    return number, wounds - stopped


@inlined
def wound(public: Public, tables: Tables, number: int, wounds: int, attacker: int, blow: Blow, log: Log) -> bool:
    """Armour and the other defences stop only an enemy's. Returns whether any got through."""
    if number >> SIDE_SHIFT != attacker >> SIDE_SHIFT:
        if has_specials(tables):
            number, wounds = _defend(public, tables, number, wounds, attacker, blow, log)
        else:
            wounds = max(0, wounds - max(0, public.stats[Stat.ARMOUR][number]))
    lose_life(public, tables, number, wounds, attacker, log)
    return wounds > 0


@inlined
def strike(state: State, tables: Tables, attacker: int, defender: int, log: Log) -> bool:
    """Without its price, which is the action and the token. Returns whether it hit."""
    public = state.public
    wounds = strike_of(public, tables, attacker, defender)
    public.tally[attacker >> SIDE_SHIFT].strikes += 1
    note(log, EventKind.STRIKE, attacker, cell_of(public, defender), defender, wounds)
    if has_specials(tables):
        announce(public, tables, Timing.STRIKE, attacker, defender)
    hits = not blocks(state, tables, defender, attacker, log)
    if hits:
        if has_specials(tables):
            announce(public, tables, Timing.HIT, attacker, defender)
        wound(public, tables, defender, wounds, attacker, Blow.STRIKE, log)
    if has_specials(tables):
        end_changes_until(public, tables, Timing.STRIKE, attacker)
    return hits
