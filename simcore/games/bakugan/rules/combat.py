"""B3.5, B3.6, B7 and B8.1: the brawl, attacks and damage."""

from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY, Outcome
from simcore.errors import KernelError
from simcore.games.bakugan.records.log import EventKind, Log, note
from simcore.games.bakugan.records.state import MOST_FRAMES, TEAM_SHIFT, TEAM_SIZE, Ask, Attack, Ending, Public, State
from simcore.games.bakugan.records.tables import Tables
from simcore.games.bakugan.records.terms import CardType, Stat, Trait, Trigger
from simcore.games.bakugan.rules.prices import can_play
from simcore.games.bakugan.rules.reading import ask, attacks_of, bit_of, has_trait, is_open, team_of, win
from simcore.games.bakugan.rules.rolling import retract
from simcore.games.bakugan.rules.standing import strength
from simcore.games.bakugan.rules.triggers import fire
from simcore.games.bakugan.rules.zones import put_in_discards, take_top
from simcore.runtime.streams import below

_MOST_DAMAGE = 2**30


@inlined
def brawl_number(public: Public, tables: Tables, side: int) -> int:
    """What the side's active Bakugan is compared by."""
    power, damage, _, _, _ = strength(public, tables, public.players[side].active)
    return damage if public.turn.by_damage else power


@inlined
def _flip_for_tie(state: State, tables: Tables, side: int, log: Log) -> int:
    card = take_top(state, side)
    put_in_discards(state.public, card)
    note(log, EventKind.TIE, side, card, tables.cards[card].cost, 0)
    return tables.cards[card].cost


@kernel
def _break_tie(state: State, tables: Tables, log: Log) -> int:
    """B3.6 and B8.2: the side that wins the brawl, or NOBODY if the game has ended."""
    public, players = state.public, state.public.players
    while players[0].deck_count and players[1].deck_count:
        first, second = _flip_for_tie(state, tables, 0, log), _flip_for_tie(state, tables, 1, log)
        if first != second:
            return second > first
    both_empty, able = not (players[0].deck_count or players[1].deck_count), int(players[1].deck_count > 0)
    if not tables.options.empty_tie_loses_game:
        return below(state.hidden.chance, 2) if both_empty else able
    win(public, able, Ending.EMPTY_TIE)
    if both_empty:
        public.status.outcome = Outcome.DRAW
    return NOBODY


@inlined
def find_victor(state: State, tables: Tables, log: Log) -> int:
    public = state.public
    first, second = public.players[0].active, public.players[1].active
    if not (is_open(public, first) and is_open(public, second)):
        return 0 if is_open(public, first) else 1 if is_open(public, second) else NOBODY
    first_s, second_s = brawl_number(public, tables, 0), brawl_number(public, tables, 1)
    note(log, EventKind.BRAWL, 0, public.top[first], first_s, public.turn.by_damage)
    note(log, EventKind.BRAWL, 1, public.top[second], second_s, public.turn.by_damage)
    return _break_tie(state, tables, log) if first_s == second_s else int(second_s > first_s)


@inlined
def is_team_attack(public: Public, tables: Tables, side: int) -> bool:
    return tables.options.team_attack[side] != 0 and public.open & team_of(side) == team_of(side)


@kernel
def attack_of(public: Public, tables: Tables, side: int) -> tuple[int, int, bool]:
    """B7.1: the damage, FrostStrike and DoubleStrike that the side's active Bakugan would attack with now."""
    victor = public.players[side].active
    if not is_open(public, victor):
        return 0, 0, False
    _, damage, frost, doubles, _ = strength(public, tables, victor)
    if is_team_attack(public, tables, side):
        for bakugan in range(side << TEAM_SHIFT, (side << TEAM_SHIFT) + TEAM_SIZE):
            damage += strength(public, tables, bakugan)[1] if bakugan != victor else 0
    attacks = attacks_of(side)
    if public.turn.changes[attacks].gains[Stat.DAMAGE] or tables.affecting[attacks][0] | tables.affecting[attacks][1]:
        damage += strength(public, tables, attacks)[1]
    return damage * (1 + doubles), frost, doubles


@inlined
def begin_attack(public: Public, side: int, bakugan: int, faction: int, damage: int, frost: int) -> None:
    if public.attack_count == MOST_FRAMES:
        raise KernelError("attacks are nested deeper than the kernel holds")
    attack = public.attacks[public.attack_count]
    public.attack_count += 1
    attack.defender, attack.bakugan, attack.faction, attack.depth = 1 - side, bakugan, faction, public.frame_count
    attack.left, attack.frost, attack.dealt = min(damage, _MOST_DAMAGE), frost, 0
    attack.flip, attack.floor, attack.retracts_all = NOBODY, NOBODY, False


@inlined
def begin_victor_s_attack(public: Public, tables: Tables, log: Log) -> None:
    side = public.turn.victor
    bakugan = public.players[side].active
    if is_open(public, bakugan):
        damage, frost, _ = attack_of(public, tables, side)
        public.turn.team_attack = is_team_attack(public, tables, side)
        public.players[side].tally.team_attacks += public.turn.team_attack
        kind = EventKind.TEAM_ATTACK if public.turn.team_attack else EventKind.ATTACK
        note(log, kind, side, public.top[bakugan], damage, frost)
        begin_attack(public, side, bakugan, 0, damage, frost)
        fire(public, tables, Trigger.ATTACK, side, bakugan, NOBODY, 0)


@inlined
def cancel(public: Public, attack: Attack, log: Log) -> None:
    """Takes away the remaining damage."""
    public.players[attack.defender].tally.damage_stopped += attack.left
    note(log, EventKind.STOP, attack.defender, NOBODY, attack.left, 0)
    attack.left = 0


@kernel
def continue_attack(state: State, tables: Tables, attack: Attack, log: Log) -> None:
    """B7.2: deals damage until a Flip can be played or none is left."""
    public, side = state.public, attack.defender
    player, attack.floor = public.players[side], NOBODY
    hides = tables.options.face_down_discards and not has_trait(public, tables, side, Trait.READS_DISCARDS)
    while attack.left:
        if not player.deck_count:
            win(public, 1 - side, Ending.DAMAGE)
            return
        card = take_top(state, side)
        attack.left, attack.dealt = attack.left - 1, attack.dealt + 1
        public.players[1 - side].tally.damage_dealt += 1
        if hides:
            state.private[side].face_down_discards |= bit_of(card)
            player.discard_count += 1
        else:
            put_in_discards(public, card)
        note(log, EventKind.DAMAGE, side, card, attack.left, 0)
        if tables.cards[card].type == CardType.FLIP and can_play(public, tables, card, side, False, False):
            state.private[side].flip, attack.flip = card, NOBODY if hides else card
            ask(public, Ask.FLIP, side)
            return
    public.attack_count -= 1
    if attack.retracts_all:
        retract(public, team_of(0) | team_of(1), log)
    if attack.dealt:
        fire(public, tables, Trigger.DEALING, 1 - side, NOBODY, NOBODY, attack.dealt)
        fire(public, tables, Trigger.DAMAGED, side, NOBODY, NOBODY, attack.dealt)
