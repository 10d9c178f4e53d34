"""Refuses effects that parse, but that the kernel would not play as they read."""

from collections.abc import Iterator

from simcore.cards.notation import error_at
from simcore.games.bakugan.cards.notation.program import CardFilter, Clause, Instruction, Program
from simcore.games.bakugan.records.terms import (
    BAKUGAN_TYPES,
    EVERY,
    MOST_STEPS,
    OWN_TRIGGERS,
    STAYING_TYPES,
    CardType,
    Counter,
    Family,
    Op,
    Stat,
    Trait,
    Trigger,
    Who,
    Zone,
)

Faults = Iterator[tuple[Instruction, str]]

_CONDITIONS = (Op.TEST, Op.ELSE)
_CONTINUOUS = (Op.CHANGE, Op.DISCOUNT, Op.WIN)
_PRICING = (Op.DISCOUNT, Op.FREE, Op.FREE_BY_DISCARDING)
_AT_ONCE = (Op.ON, Op.MAY, Op.ATTACH, Op.CHANGE)
_UNSHOWN = (Op.ENERGIZE, Op.SHUFFLE, Op.BOTTOM, Op.SEARCH, Op.REORDER)
_OF_A_BAKUGAN = (Trait.ALL_FACTIONS, Trait.SHARES_CORES, Trait.REROLL_ONCE, Trait.REROLL_ALWAYS)


def trait_fault(trait: Trait, card_type: CardType) -> str | None:
    if trait == Trait.PLAYABLE_FROM_DISCARDS:
        return "this type of card is not played from hand" if card_type in (CardType.FLIP, CardType.CHARACTER) else None
    if trait in _OF_A_BAKUGAN and card_type not in BAKUGAN_TYPES:
        return "this fits only a Character or an Evo"
    return None if card_type in STAYING_TYPES else "this fits only a card that stays in play"


def check_program(text: str, card_type: CardType, program: Program) -> None:
    if sum(len(clause) + 1 for clause in program.clauses()) >= MOST_STEPS:
        raise error_at(text, 0, "the effect has too many steps")
    for step, cause in _faults(card_type, program):
        raise error_at(text, step.position, cause)


def _faults(card_type: CardType, program: Program) -> Faults:
    yield from _continuous(program.standing, _CONTINUOUS, "continuous text. Put it after a trigger, such as 'on play:'")
    yield from _continuous(program.price, _PRICING, "a price")
    for trigger, (head, *steps) in program.triggers.items():
        if card_type not in STAYING_TYPES and trigger not in OWN_TRIGGERS:
            yield head, "an Action or a Flip does not stay in play. Use 'once' or 'whenever'"
        if card_type == CardType.CHARACTER and trigger in OWN_TRIGGERS:
            yield head, "a Character is never played or discarded"
        for step in steps if trigger == Trigger.OPENING else ():
            if step.op not in (*_CONDITIONS, *_AT_ONCE):
                yield step, "'on opening' can only attach cores and change numbers. Use 'on open'"
    if card_type == CardType.CHARACTER and (program.resolution or program.price):
        yield (program.resolution or program.price)[0], "a Character is never played"
    for clause in (program.resolution, *program.triggers.values()):
        yield from _resolving(clause, clause is program.resolution)
    for step in program:
        if cause := _step_fault(step):
            yield step, cause


def _continuous(clause: Clause, allowed: tuple[Op, ...], what: str) -> Faults:
    for step in clause:
        if step.op not in (*_CONDITIONS, *allowed):
            yield step, f"this step cannot be part of {what}"
        if step.counts_on_resolving:
            yield step, f"this condition or count cannot be part of {what}"
        if step.selects:
            yield step, "continuous text selects nothing. Say whom it changes, as in 'to all friendly bakugan'"
        if allowed is _PRICING and step.op == Op.DISCOUNT and step.cards != CardFilter():
            yield step, "a price is about this card alone, so it takes no 'for'"


def _resolving(clause: Clause, is_played: bool) -> Faults:
    for step in [step for step in clause if step.op == Op.EITHER][1:]:
        yield step, "a clause has at most one choice of modes"
    actor, is_secret = Who.NOBODY, False
    for step in clause:
        if is_secret and (step.counter == Counter.COST or step.zone == Zone.IT):
            yield step, "the last card taken is not shown, so nothing can depend on it"
        if step.family == Family.CARDS or step.op == Op.REVEAL_TOP:
            is_secret = step.op in _UNSHOWN and step.zone not in (Zone.THIS, Zone.PLAY)
        actor = step.who if step.op == Op.AS else Who.NOBODY if step.op == Op.END_AS else actor
        if step.family == Family.CONTINUOUS:
            yield step, "this step belongs in continuous text, or after 'price:'"
        if step.op == Op.SPLIT and not is_played:
            yield step, "'split' shares out X, which only a card being played has"
        if actor and step.zone == Zone.THIS:
            yield step, "only the card's own player can move 'this'"
        if actor == Who.EACH_PLAYER and (step.selects or step.op == Op.EITHER):
            yield step, "'each player' cannot select, or choose a mode"


def _step_fault(step: Instruction) -> str | None:
    if step.who == Who.ATTACKS and not (step.op == Op.CHANGE and step.stat == Stat.DAMAGE and step.amount > 0):
        return "attacks can only gain damage"
    if step.op == Op.SET_POWER and step.amount < 0:
        return "B-Power cannot be set below 0"
    if step.op == Op.ATTACH and step.who == Who.ALL:
        return "a core is attached to one Bakugan"
    if step.uncharged and step.op not in (Op.ENERGIZE, Op.ENERGIZE_TOP):
        return "only an energized card can be uncharged"
    if step.op in (Op.ON, Op.LATER, Op.DISCOUNT) and (step.enemy or step.older or step.other or step.for_it):
        return "here a card can be described only by its faction, type, cost and name"
    return _taking_fault(step) if step.family == Family.CARDS else None


def _taking_fault(step: Instruction) -> str | None:
    on_table, only_actions = step.zone in (Zone.PLAY, Zone.BATCH), step.cards.types == (CardType.ACTION,)
    if on_table and (step.optional or step.amount not in (1, EVERY) or step.counter != Counter.ONE):
        return "cards in play or on the batch are taken as '1' or 'all'"
    if (step.enemy and not on_table) or ((step.older or step.other) and step.zone != Zone.PLAY):
        return "'enemy', 'older' and 'other' describe cards in play"
    if step.older and step.cards.types != (CardType.EVO,):
        return "'older' describes Evos"
    if step.for_it and step.op != Op.PLAY:
        return "'for it' describes an Evo to play"
    if not only_actions and (step.op == Op.COPY or (step.op, step.zone) == (Op.PLAY, Zone.ENEMY_HAND)):
        return "only an Action can be copied, or played from the opponent's hand"
    if step.op == Op.CONTROL and step.cards.types != (CardType.HERO,):
        return "only a Hero can change control"
    if step.op in (Op.PLAY, Op.COPY) and (step.amount, step.counter) != (1, Counter.ONE):
        return "cards are played and copied one at a time"
    if step.op == Op.REORDER and (step.amount != EVERY or step.optional or step.cards != CardFilter()):
        return "write it as 'reorder all from top 3'"
    return None
