"""B3: the stages of a turn that are not windows."""

from simcore.compiler.addresses import save_record
from simcore.compiler.bits import count
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY, Outcome
from simcore.games.bakugan.records.log import EventKind, Log, note
from simcore.games.bakugan.records.state import Ask, Ending, Luck, Public, Stage, State
from simcore.games.bakugan.records.tables import Tables
from simcore.games.bakugan.records.terms import Trait, Trigger
from simcore.games.bakugan.rules.combat import begin_victor_s_attack, cancel, find_victor
from simcore.games.bakugan.rules.reading import ask, energy_at_hand, is_open, team_of
from simcore.games.bakugan.rules.rolling import BOTH_ROLL, begin_roll, retract
from simcore.games.bakugan.rules.staging import stage_position
from simcore.games.bakugan.rules.triggers import end_delayed, fire
from simcore.games.bakugan.rules.zones import draw, put_in_discards
from simcore.runtime.streams import open_stream


@inlined
def open_streams(state: State) -> None:
    hidden, turn = state.hidden, state.public.status.turn
    for side in range(2):
        open_stream(hidden.rolls[side], hidden.luck, Luck.ROLL + side, turn)
        open_stream(hidden.shuffles[side], hidden.luck, Luck.SHUFFLE + side, turn)
    open_stream(hidden.chance, hidden.luck, Luck.CHANCE, turn)


@inlined
def _begin_turn(state: State, tables: Tables, log: Log) -> None:
    public = state.public
    if log.on:
        save_record(state, log.turn_end)
    public.status.turn += 1
    public.starter = public.last_victor
    open_streams(state)
    note(log, EventKind.TURN, public.starter, NOBODY, public.status.turn, 0)
    cards = 1
    for owner in range(2):
        cards += count(public.players[owner].live & tables.traits[Trait.EXTRA_DRAW][owner])
    draw(state, public.starter, cards, log)
    draw(state, 1 - public.starter, cards, log)


@inlined
def _brawl(state: State, tables: Tables, log: Log) -> None:
    public = state.public
    side = public.turn.victor = find_victor(state, tables, log)
    if side == NOBODY:
        public.stage = Stage.END_WINDOW
        return
    public.last_victor = side
    public.players[side].tally.brawls_won += 1
    note(log, EventKind.VICTOR, side, public.top[public.players[side].active], 0, 0)
    if tables.options.retract_before_damage:
        retract(public, 1 << public.players[1 - side].active, log)
    fire(public, tables, Trigger.VICTOR, side, public.players[side].active, NOBODY, 0)


@kernel
def _end_effects(public: Public, tables: Tables, recharges: bool, log: Log) -> None:
    for side in range(2):
        player, idle = public.players[side], energy_at_hand(public, tables, side)
        player.tally.energy_idle += idle
        note(log, EventKind.IDLE, side, NOBODY, idle, 0)
        if recharges:
            player.charged = player.energy - public.turn.sides[side].frozen
    public.turn = tables.blank_turn
    end_delayed(public, tables)


@kernel
def cut_turn_short(state: State, tables: Tables, side: int, log: Log) -> None:
    """B10.4."""
    public = state.public
    note(log, EventKind.END_TURN, side, NOBODY, 0, 0)
    for place in range(public.attack_count):
        cancel(public, public.attacks[place], log)
    for place in range(public.batch_count):
        if public.batch[place].holds_card:
            put_in_discards(public, public.batch[place].card)
    for place in range(public.frame_count):
        if public.frames[place].holds_card:
            put_in_discards(public, public.frames[place].card)
    public.attack_count = public.batch_count = public.frame_count = public.waiting_count = 0
    _end_effects(public, tables, False, log)
    public.stage = Stage.TURN_OVER


@kernel
def work_stage(state: State, tables: Tables, log: Log) -> None:
    public, stage, starter = state.public, state.public.stage, state.public.starter
    public.stage += 1
    public.priority, public.passes = starter, 0
    if stage == Stage.DRAW:
        _begin_turn(state, tables, log)
    elif stage == Stage.FIRST_ENERGIZES or stage == Stage.SECOND_ENERGIZES:
        side = starter ^ (stage == Stage.SECOND_ENERGIZES)
        if not (public.status.is_void and stage_position(state, tables, side, log)):
            ask(public, Ask.ENERGIZE, side)
    elif stage == Stage.FIRST_SELECTS or stage == Stage.SECOND_SELECTS:
        side = starter ^ (stage == Stage.SECOND_SELECTS)
        if not team_of(side) & ~public.open:
            retract(public, team_of(side), log)
        ask(public, Ask.SELECT, side)
    elif stage == Stage.ROLL:
        begin_roll(public, BOTH_ROLL, False)
    elif stage == Stage.ROLLED:
        both_open = is_open(public, public.players[0].active) and is_open(public, public.players[1].active)
        public.stage += tables.options.lone_open_wins and not both_open
    elif stage == Stage.BRAWL:
        _brawl(state, tables, log)
    elif stage == Stage.ATTACK:
        begin_victor_s_attack(public, tables, log)
    elif stage == Stage.RETRACT:
        victor = public.turn.victor
        retract(public, 1 << public.players[1 - victor].active | team_of(victor) * public.turn.team_attack, log)
    elif stage == Stage.END_TRIGGERS:
        fire(public, tables, Trigger.END, starter, NOBODY, NOBODY, 0)
        fire(public, tables, Trigger.END, 1 - starter, NOBODY, NOBODY, 0)
        public.stage += not public.waiting_count
    elif stage == Stage.RECHARGE:
        _end_effects(public, tables, True, log)
    elif stage == Stage.FIRST_DISCARDS or stage == Stage.SECOND_DISCARDS:
        side = starter ^ (stage == Stage.SECOND_DISCARDS)
        if 0 < tables.options.hand_limit < public.players[side].hand_count:
            public.stage = stage
            ask(public, Ask.HAND_LIMIT, side)
    elif public.status.turn >= tables.options.turn_limit:
        public.status.outcome, public.status.end = Outcome.TIMEOUT, Ending.TURN_LIMIT
    else:
        public.stage = Stage.DRAW
