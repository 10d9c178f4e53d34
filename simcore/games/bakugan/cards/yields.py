"""Sums a card's text up by what it gives and what it needs, so that a learner can compare cards that read unalike."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice
from operator import or_
from typing import Any

from simcore.games.bakugan.cards.hints import IN_DAMAGE
from simcore.games.bakugan.cards.notation.program import Clause, Instruction, Program
from simcore.games.bakugan.records.tables import MOST_TERMS, YIELDED_THEMES, Card, Theme, Timing, Yields
from simcore.games.bakugan.records.terms import CardType, Counter, Family, Op, Stat, Trait, Trigger, Who, Zone

_IF_IT_COMES_TO_IT = 0.6
_ALL_THERE_ARE = 3
"""For a step that takes any number of cards."""
_CHEAP = 1
_FREE_PLAY = 3
"""In Energy."""
_EACH_TURN = (Trigger.OPENING, Trigger.OPEN, Trigger.SELECT, Trigger.END)
_THEMES_OF_OPS = {
    **dict.fromkeys((Op.DRAW, Op.SEARCH, Op.COPY, Op.RETURN), Theme.CARDS),
    **dict.fromkeys((Op.DESTROY, Op.CONTROL, Op.NEGATE), Theme.ENEMY_CARDS),
    **dict.fromkeys((Op.ENERGIZE_TOP, Op.ENERGIZE), Theme.ENERGY_CARDS),
    **dict.fromkeys((Op.GAIN, Op.RECHARGE, Op.CHEAPEN_NEXT, Op.DISCOUNT), Theme.SAVINGS),
    **dict.fromkeys((Op.BURN, Op.BURN_DOWN, Op.FREEZE), Theme.ENEMY_ENERGY),
    **dict.fromkeys((Op.DETACH, Op.SWAP), Theme.ENEMY_CORES),
    Op.ATTACK: Theme.ATTACKS,
    Op.ATTACH: Theme.CORES,
}
_NEEDS = {
    **dict.fromkeys(
        (Counter.FLOW, Counter.CARDS_PLAYED, Counter.OTHER_CARDS_PLAYED, Counter.FACTIONS_PLAYED), Theme.NEEDS_PLAYS
    ),
    **dict.fromkeys((Counter.HAND, Counter.HAND_DEFICIT), Theme.NEEDS_EMPTY_HAND),
    **dict.fromkeys((Counter.ENERGY, Counter.TURBO, Counter.X), Theme.NEEDS_ENERGY),
    **dict.fromkeys((Counter.DOMINATION, Counter.TEAM_CORES, Counter.CORES), Theme.NEEDS_CORES),
    **dict.fromkeys((Counter.HEROES, Counter.CONTROL), Theme.NEEDS_HEROES),
    **dict.fromkeys((Counter.DISCARDS, Counter.DISCARDED_FLIPS), Theme.NEEDS_DISCARDS),
}


def _given_by(step: Instruction, whose: Who, cost: int) -> Iterator[tuple[Theme, float]]:
    """`whose` is who carries the step out, or NOBODY for the card's own player."""
    amount = min(abs(step.amount), _ALL_THERE_ARE) if step.family == Family.CARDS else abs(step.amount)
    if step.op == Op.CHANGE:
        yield (Theme.POWER, amount) if step.stat == Stat.POWER else (Theme.DAMAGE, amount * IN_DAMAGE[step.stat])
    elif step.op == Op.DISCARD:
        if whose != Who.NOBODY or step.zone == Zone.ENEMY_HAND:
            yield Theme.ENEMY_CARDS, amount
        if whose in (Who.NOBODY, Who.EACH_PLAYER) and step.zone == Zone.HAND:
            yield Theme.DISCARDS, amount
    elif step.op in (Op.PLAY, Op.FREE, Op.FREE_BY_DISCARDING, Op.FREE_EVOS):
        yield Theme.SAVINGS, cost if step.op in (Op.FREE, Op.FREE_BY_DISCARDING) else _FREE_PLAY
        if step.zone in (Zone.TOP, Zone.ENEMY_HAND, Zone.THIS):
            yield Theme.CARDS, amount
    elif step.op in _THEMES_OF_OPS and whose != Who.OPPONENT and (step.op, step.zone) != (Op.DESTROY, Zone.THIS):
        yield _THEMES_OF_OPS[step.op], amount


def _timed_clauses(printed: Card, program: Program) -> Iterator[tuple[Timing, int, Clause]]:
    """Each with the place of its first step."""
    yield Timing.AT_ONCE, printed.resolution, program.resolution
    yield Timing.AT_ONCE, printed.price, program.price
    yield Timing.EACH_TURN if printed.stays_in_play else Timing.AT_ONCE, printed.standing, program.standing
    for trigger, clause in program.triggers.items():
        later = Timing.EACH_TURN if trigger in _EACH_TURN else Timing.ON_EVENT
        yield Timing.AT_ONCE if trigger == Trigger.PLAY else later, printed.triggers[trigger], clause


def _conditions(clause: Clause, index: int) -> tuple[int, int, float]:
    """The `needs` and the `unless` of a step, and the share of it that is left by its modes and by a delay."""
    needs, unless, share = 0, 0, 1.0
    for place, step in enumerate(clause[:index]):
        if step.op == Op.ON:
            needs |= (1 << step.jump) - 1
        elif step.op == Op.TEST and step.jump > index:
            needs |= 1 << place
        elif step.op == Op.TEST and step.jump and clause[step.jump - 1].op == Op.ELSE:
            unless |= (clause[step.jump - 1].jump > index) << place
        elif step.op in (Op.EITHER, Op.OR, Op.LATER) and step.jump > index:
            share *= _IF_IT_COMES_TO_IT
    return needs, unless, share


def _terms(printed: Card, program: Program) -> Iterator[tuple[int, int, float, int, int]]:
    """In the order of the fields of `Term`."""
    if Trait.EXTRA_DRAW in program.traits:
        yield 0, 0, 1, 0, Timing.EACH_TURN * YIELDED_THEMES + Theme.CARDS
    for timing, first, clause in _timed_clauses(printed, program):
        whose, start = Who.NOBODY, int(first)
        for index, step in enumerate(clause):
            whose = step.who if step.op == Op.AS else Who.NOBODY if step.op == Op.END_AS else whose
            for theme, amount in _given_by(step, whose, int(printed.cost)):
                needs, unless, share = _conditions(clause, index)
                if amount:
                    yield (
                        needs << start,
                        unless << start,
                        amount * share,
                        start + index,
                        timing * YIELDED_THEMES + theme,
                    )


def write_yields(yields: Any, printed: Card, program: Program) -> None:
    """A card that gives still more is described by its first terms."""
    terms = list(islice(_terms(printed, program), MOST_TERMS))
    yields.term_count, yields["terms"][: len(terms)] = len(terms), terms


def themes_of(printed: Card, program: Program, yields: Yields) -> Iterator[Theme]:
    yield from (Theme(yields.terms[place].gives % YIELDED_THEMES) for place in range(yields.term_count))
    yield from (_NEEDS[step.counter] for step in program if step.counter in _NEEDS)
    holds = {
        Theme.NEEDS_DISCARDS: bool(program.triggers.keys() & {Trigger.DISCARD, Trigger.DISCARDED}),
        Theme.IS_CHEAP: printed.type == CardType.ACTION and printed.cost <= _CHEAP,
        Theme.IS_HERO: printed.type == CardType.HERO,
        Theme.IS_EVO: printed.type == CardType.EVO,
    }
    yield from filter(holds.get, holds)


def wanted_cores(program: Program) -> int:
    """The set of the types that it asks about."""
    held = (step.counted for step in program if step.counter in (Counter.HOLDING, Counter.TEAM_HOLDING))
    return reduce(or_, [*held, *(step.cores for step in program if step.op == Op.STOP)], 0)
