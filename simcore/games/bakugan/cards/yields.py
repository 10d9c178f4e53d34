"""Sums a card's text up by what it gives and what it needs, so that a learner can compare cards that read unalike."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import reduce
from operator import or_

from simcore.games.bakugan.cards.hints import IN_DAMAGE, likely_amount, with_conditions
from simcore.games.bakugan.cards.notation.program import Clause, Instruction, Program
from simcore.games.bakugan.records.tables import YIELDED_THEMES, Theme, Timing
from simcore.games.bakugan.records.terms import STAYING_TYPES, CardType, Counter, Op, Stat, Trait, Trigger, Who, Zone

_SIZES = {Theme.POWER: (200, 500), Theme.DAMAGE: (2, 5), Theme.ATTACKS: (2, 4), Theme.SAVINGS: (1, 3)}
_USUAL_SIZES = (1, 2)
"""The most that counts as small, and as middling."""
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


def _given_by(step: Instruction, amount: float, whose: Who) -> Iterator[tuple[Theme, float]]:
    """`whose` is who carries the step out, or NOBODY for the card's own player."""
    if step.op == Op.CHANGE:
        yield (Theme.POWER, amount) if step.stat == Stat.POWER else (Theme.DAMAGE, amount * IN_DAMAGE[step.stat])
    elif step.op == Op.DISCARD:
        if whose != Who.NOBODY or step.zone == Zone.ENEMY_HAND:
            yield Theme.ENEMY_CARDS, amount
        if whose in (Who.NOBODY, Who.EACH_PLAYER) and step.zone == Zone.HAND:
            yield Theme.DISCARDS, amount
    elif step.op in (Op.PLAY, Op.FREE, Op.FREE_BY_DISCARDING, Op.FREE_EVOS):
        yield Theme.SAVINGS, _FREE_PLAY
        if step.zone in (Zone.TOP, Zone.ENEMY_HAND):
            yield Theme.CARDS, amount
    elif step.op in _THEMES_OF_OPS and whose != Who.OPPONENT and (step.op, step.zone) != (Op.DESTROY, Zone.THIS):
        yield _THEMES_OF_OPS[step.op], amount


def _timed_clauses(kind: CardType, program: Program) -> Iterator[tuple[Timing, Clause]]:
    yield from ((Timing.AT_ONCE, program.resolution), (Timing.AT_ONCE, program.price))
    yield Timing.EACH_TURN if kind in STAYING_TYPES else Timing.AT_ONCE, program.standing
    for trigger, clause in program.triggers.items():
        later = Timing.EACH_TURN if trigger in _EACH_TURN else Timing.ON_EVENT
        yield Timing.AT_ONCE if trigger == Trigger.PLAY else later, clause


def yields_of(kind: CardType, program: Program) -> dict[int, int]:
    """The size of each that it has, from 1 up."""
    amounts = defaultdict[tuple[Timing, Theme], float](float)
    amounts[Timing.EACH_TURN, Theme.CARDS] += Trait.EXTRA_DRAW in program.traits
    for timing, clause in _timed_clauses(kind, program):
        whose = Who.NOBODY
        for step, tests in with_conditions(clause):
            whose = step.who if step.op == Op.AS else Who.NOBODY if step.op == Op.END_AS else whose
            for theme, amount in _given_by(step, likely_amount(step, tests), whose):
                amounts[timing, theme] += amount
    return {
        timing * YIELDED_THEMES + theme: 1 + bisect_left(_SIZES.get(theme, _USUAL_SIZES), amount)
        for (timing, theme), amount in amounts.items()
        if amount
    }


def themes_of(kind: CardType, cost: int, program: Program, yields: Mapping[int, int]) -> Iterator[Theme]:
    yield from (Theme(each % YIELDED_THEMES) for each in yields)
    yield from (_NEEDS[step.counter] for step in program if step.counter in _NEEDS)
    holds = {
        Theme.NEEDS_DISCARDS: bool(program.triggers.keys() & {Trigger.DISCARD, Trigger.DISCARDED}),
        Theme.IS_CHEAP: kind == CardType.ACTION and cost <= _CHEAP,
        Theme.IS_HERO: kind == CardType.HERO,
        Theme.IS_EVO: kind == CardType.EVO,
    }
    yield from filter(holds.get, holds)


def wanted_cores(program: Program) -> int:
    """The set of the types that it asks about."""
    held = (step.counted for step in program if step.counter in (Counter.HOLDING, Counter.TEAM_HOLDING))
    return reduce(or_, [*held, *(step.cores for step in program if step.op == Op.STOP)], 0)
