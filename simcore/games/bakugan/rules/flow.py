"""The course of a game: set-up (B2), priority (B6.1), and what each answer does.

Nothing here recurses. A roll, an attack and an item each wait on a stack in the state while what they began goes on.
"""

from simcore.compiler.bits import contains, count, either, nth, set_of, without_lowest
from simcore.compiler.jit import inlined, kernel, with_short_loops
from simcore.contract.status import NOBODY, Outcome
from simcore.games.bakugan.records.actions import Act, Action
from simcore.games.bakugan.records.log import EventKind, Log, note
from simcore.games.bakugan.records.metrics import Metrics
from simcore.games.bakugan.records.state import (
    CORES,
    CORES_A_SIDE,
    Ask,
    Ending,
    Item,
    Origin,
    Progress,
    Public,
    RollStage,
    Stage,
    State,
)
from simcore.games.bakugan.records.tables import Tables
from simcore.games.bakugan.records.terms import Op, Trait, Trigger
from simcore.games.bakugan.rules.actions import may_energize_now, playable_among
from simcore.games.bakugan.rules.combat import continue_attack
from simcore.games.bakugan.rules.effects import run
from simcore.games.bakugan.rules.playing import announce, begin_play, select
from simcore.games.bakugan.rules.prices import sorted_for_priority, terms_of
from simcore.games.bakugan.rules.reading import (
    ask,
    card_has,
    controlled,
    energy_at_hand,
    first_card,
    in_turn,
    is_before,
    win,
)
from simcore.games.bakugan.rules.rolling import begin_reroll, continue_roll, may_reroll_a_miss, turn_core_up
from simcore.games.bakugan.rules.standing import says
from simcore.games.bakugan.rules.steps.cards import take_card
from simcore.games.bakugan.rules.steps.cores import take_core
from simcore.games.bakugan.rules.timing import timely_cards
from simcore.games.bakugan.rules.triggers import fire, push_frame, stack_triggers
from simcore.games.bakugan.rules.turn import open_streams, work_stage
from simcore.games.bakugan.rules.zones import (
    discard,
    draw,
    put_in_discards,
    put_in_energy,
    put_in_play,
    shuffle,
    take_from_hand,
    turn_discards_up,
)
from simcore.runtime.streams import Stream, below

_WINDOWS = set_of(*(stage for stage in Stage if stage.name.endswith("_WINDOW")))


@inlined
def _check_winning_text(public: Public, tables: Tables) -> None:
    """B8.3."""
    for side in in_turn(1 - public.starter):
        for owner in range(2):
            cards = controlled(public, side, owner) & tables.traits[Trait.WINS][owner]
            while cards:
                if says(public, tables, first_card(cards, owner), Op.WIN, NOBODY):
                    win(public, side, Ending.CARD_TEXT)
                cards = without_lowest(cards)


@inlined
def _finish(state: State, tables: Tables, item: Item, log: Log) -> None:
    public = state.public
    public.frame_count -= 1
    if item.origin == Origin.AT_ONCE:
        return
    if item.holds_card and tables.cards[item.card].stays_in_play:
        put_in_play(state, tables, item.card, item.side, log)
    elif item.holds_card:
        put_in_discards(public, item.card)
    # B7.2: while a Flip interrupts an attack, the defender takes the starting player's place.
    public.priority = public.attacks[public.attack_count - 1].defender if public.attack_count else public.starter
    public.passes = 0
    if tables.traits[Trait.WINS][0] | tables.traits[Trait.WINS][1]:
        _check_winning_text(public, tables)


@inlined
def _count_unasked_pass(state: State, tables: Tables, side: int, playable: int, doubtful: int, log: Log) -> None:
    """Leaves the marks on the game's row that the side's own pass would."""
    public, private = state.public, state.private[side]
    may_energize = may_energize_now(public, tables, side)
    public.status.to_move = either(playable | doubtful != 0 or may_energize, side, public.status.to_move)
    # Once it is known to be a decision, only the cards that were never playable before need a closer look.
    playable |= playable_among(public, private, tables, doubtful & ~private.uses.playable if playable else doubtful)
    private.uses.playable |= playable
    log.unasked_decisions += playable != 0 or (may_energize and private.hand != 0)


@inlined
def _must_be_asked(public: Public, tables: Tables, side: int, candidates: int, log: Log) -> bool:
    """`candidates` are the cards that it may be able to play."""
    if contains(log.predictable_sides, side):
        return candidates & timely_cards(public, tables, side) != 0 or may_reroll_a_miss(public, tables, side)
    return candidates != 0 or may_reroll_a_miss(public, tables, side) or may_energize_now(public, tables, side)


@inlined
def _give_priority(state: State, tables: Tables, log: Log) -> None:
    public = state.public
    if public.waiting_count:
        stack_triggers(public, tables)
    # With the log on every pass is a step of its own, so that no step outgrows the log.
    while public.passes < 2 and not log.on:
        side = public.priority
        playable, doubtful = sorted_for_priority(public, state.private[side], tables, side)
        if _must_be_asked(public, tables, side, playable | doubtful, log):
            break
        if contains(log.predictable_sides, side) and not log.in_search:
            _count_unasked_pass(state, tables, side, playable, doubtful, log)
        public.priority, public.passes = 1 - side, public.passes + 1
    if public.passes < 2:
        ask(public, Ask.PRIORITY, public.priority)
    elif not public.batch_count:
        public.stage += 1
    else:
        public.batch_count -= 1
        item = push_frame(public, public.batch[public.batch_count])
        if item.origin == Origin.TRIGGER:
            note(log, EventKind.TRIGGER, item.side, item.card, 0, 0)
        if card_has(tables, item.card, Trait.READS_DISCARDS):
            turn_discards_up(state, item.side)


@with_short_loops
def advance(state: State, tables: Tables, log: Log) -> None:
    """Plays on to the next decision, always with whatever was begun last."""
    public = state.public
    while public.ask == Ask.NOTHING and public.status.outcome == Outcome.PLAYING:
        attack = public.attacks[max(0, public.attack_count - 1)]
        is_attacking = public.attack_count and attack.depth == public.frame_count
        if public.roll.stage != RollStage.IDLE and public.roll.depth == public.frame_count:
            continue_roll(state, tables, log)
        elif is_attacking and not NOBODY < attack.floor < public.batch_count:
            continue_attack(state, tables, attack, log)
            if not public.attack_count:
                public.priority, public.passes = public.starter, 0
        elif public.frame_count and not is_attacking:
            item = public.frames[public.frame_count - 1]
            if item.progress != Progress.ANNOUNCED:
                announce(state, tables, item, log)
            elif run(state, tables, item, log):
                _finish(state, tables, item, log)
        elif is_attacking or contains(_WINDOWS, public.stage):
            _give_priority(state, tables, log)
        else:
            work_stage(state, tables, log)


@kernel
def mix_cores(state: State, tables: Tables, side: int, dice: Stream) -> None:
    """Deals a side's unknown cores anew among the places that look alike."""
    cores, known, first = state.private[side].cores, state.public.known_cores, side * CORES_A_SIDE
    for place in range(CORES_A_SIDE):
        alike = 0
        for other in range(place + 1):
            is_unknown = known[first + place] == NOBODY and known[first + other] == NOBODY
            alike |= (is_unknown and tables.cores[first + other].type == tables.cores[first + place].type) << other
        if count(alike) > 1:
            other = nth(alike, below(dice, count(alike)))
            cores[place], cores[other] = cores[other], cores[place]


@kernel
def setup(state: State, tables: Tables, luck: int, log: Log) -> None:
    public = state.public
    state.hidden.luck = luck
    open_streams(state)
    public.status.first = public.last_victor = below(state.hidden.chance, 2)
    for side in range(2):
        shuffle(state, side, state.hidden.shuffles[side])
        mix_cores(state, tables, side, state.hidden.rolls[side])
        draw(state, side, tables.options.hand_size, log)
    for place in range(CORES * tables.options.cores_known):
        turn_core_up(state, place)
    advance(state, tables, log)


@inlined
def _energize(state: State, card: int, side: int, log: Log) -> None:
    state.public.turn.sides[side].energized = True
    take_from_hand(state, card, True)
    put_in_energy(state, card, side, True, False, log)


@inlined
def _use_priority(state: State, tables: Tables, action: Action, side: int, log: Log) -> None:
    public = state.public
    if action.kind == Act.PASS:
        public.priority, public.passes = 1 - side, public.passes + 1
        return
    public.passes = 0
    if action.kind == Act.CHOOSE:
        begin_play(state, tables, action.value, side, False)
    elif action.kind == Act.ENERGIZE:
        _energize(state, action.value, side, log)
    else:
        public.turn.sides[side].rerolled = True
        begin_reroll(public, side, False, log)


@kernel
def _answer_item(state: State, tables: Tables, question: int, action: Action, item: Item, log: Log) -> None:
    step, value, declined = tables.steps[item.step], action.value, action.kind == Act.PASS
    if question == Ask.MAY:
        item.done, item.step = not declined, step.jump if declined else item.step + 1
    elif declined:
        item.left = item.left if question == Ask.PAYMENT else 0
    elif question == Ask.PAYMENT:
        item.left = terms_of(state.public, tables, item.card, item.side)[2]
        item.free, item.progress = True, Progress.SACRIFICE
    elif question == Ask.SACRIFICE:
        item.left -= 1
        discard(state, tables, value, log)
    elif question == Ask.X:
        item.x = value
    elif question == Ask.MODE:
        item.mode = value
    elif question == Ask.SPLIT:
        item.first_share = value
    elif question == Ask.SELECTION:
        select(item, step, value)
    elif question == Ask.CARD:
        take_card(state, tables, step, item, value, log)
    else:
        take_core(state, tables, step, item, value, log)


@kernel
def apply(state: State, tables: Tables, action: Action, log: Log) -> None:
    public, side, value = state.public, state.public.status.to_move, action.value
    question, public.ask = public.ask, Ask.NOTHING
    state.private[side].uses.playable |= action.playable
    if question == Ask.PRIORITY:
        _use_priority(state, tables, action, side, log)
    elif question == Ask.SELECT:
        public.players[side].active = value
        note(log, EventKind.SELECT, side, public.top[value], 0, 0)
        fire(public, tables, Trigger.SELECT, side, value, NOBODY, 0)
    elif question == Ask.AIM:
        state.private[side].aim = value
        note(log, EventKind.AIM, side, NOBODY, 0, state.private[value // CORES_A_SIDE].cores[value % CORES_A_SIDE])
    elif question == Ask.HAND_LIMIT:
        take_from_hand(state, value, False)
        put_in_discards(public, value)
        note(log, EventKind.DISCARD, side, value, 0, 0)
    elif question == Ask.FLIP:
        attack = public.attacks[public.attack_count - 1]
        state.private[side].flip = attack.flip = NOBODY
        if action.kind == Act.CHOOSE:
            attack.floor, public.priority, public.passes = public.batch_count, side, 0
            begin_play(state, tables, value, side, False)
    elif question == Ask.ENERGIZE:
        if action.kind == Act.CHOOSE:
            _energize(state, value, side, log)
    else:
        _answer_item(state, tables, question, action, public.frames[public.frame_count - 1], log)
    advance(state, tables, log)


@kernel
def margin(state: State, tables: Tables) -> float:
    """The lead in cards left, as a share of a whole deck."""
    return (state.public.players[0].deck_count - state.public.players[1].deck_count) / count(tables.decks[0])


@kernel
def measure(state: State, tables: Tables, side: int, metrics: Metrics) -> None:
    public, player, tally = state.public, state.public.players[side], state.public.players[side].tally
    turn_is_counted = not is_before(public, Stage.FIRST_DISCARDS)
    metrics.energy_idle = tally.energy_idle + (0 if turn_is_counted else energy_at_hand(public, tables, side))
    metrics.energy_spent, metrics.energy_made = tally.energy_spent, tally.energy_spent + metrics.energy_idle
    metrics.energy_cards, metrics.cards_played, metrics.cards_left = (
        player.energy,
        tally.cards_played,
        player.deck_count,
    )
    metrics.brawls_won, metrics.team_attacks = tally.brawls_won, tally.team_attacks
    metrics.damage_dealt, metrics.damage_stopped = tally.damage_dealt, tally.damage_stopped
    metrics.cards = state.private[side].uses
