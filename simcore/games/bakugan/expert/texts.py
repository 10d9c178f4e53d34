"""Features of what a card's text does."""

from simcore.compiler.bits import contains, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.features import Features
from simcore.games.bakugan.expert.features import Feature
from simcore.games.bakugan.records.tables import YIELDS, Role, Tables
from simcore.games.bakugan.records.terms import Counter, Family, Op, Trait, Trigger
from simcore.games.bakugan.rules.reading import bit_of, card_has, owner_of
from simcore.players.learned.noting import note_as, note_each_as, note_kind_as

_ROLES, _TRIGGERS, _TRAITS = len(Role), len(Trigger), len(Trait)


@kernel
def _note_clause(tables: Tables, features: Features, role: int, index: int) -> None:
    ops = counters = gains = losses = 0
    while tables.steps[index].op != Op.END:
        step, index = tables.steps[index], index + 1
        counters |= (step.counter != Counter.ONE) << step.counter
        if step.op == Op.CHANGE:
            gains, losses = gains | (step.amount > 0) << step.stat, losses | (step.amount < 0) << step.stat
        elif step.family != Family.STEERING or step.op == Op.LATER or step.op == Op.AS:
            ops |= 1 << step.op
    note_each_as(features, Feature.OPS, role, ops)
    note_each_as(features, Feature.COUNTERS, role, counters)
    note_each_as(features, Feature.GAINS, role, gains)
    note_each_as(features, Feature.LOSSES, role, losses)


@kernel
def note_text(tables: Tables, features: Features, role: int, card: int) -> None:
    printed = tables.cards[card]
    for start in (printed.resolution, printed.standing, printed.price):
        if start:
            _note_clause(tables, features, role, start)
    for trigger in range(_TRIGGERS):
        if printed.triggers[trigger]:
            note_kind_as(features, Feature.TRIGGERS, role, trigger)
            _note_clause(tables, features, role, printed.triggers[trigger])
    for trait in range(_TRAITS if printed.stays_in_play else 0):
        if card_has(tables, card, trait):
            note_kind_as(features, Feature.TRAITS, role, trait)


@inlined
def note_yields(tables: Tables, features: Features, role: int, card: int) -> None:
    yields = tables.hints.yields[card]
    rest, middling, large = yields.small, yields.middling, yields.large
    while rest:
        each, rest = lowest(rest), without_lowest(rest)
        note_as(features, Feature.GIVES, role * YIELDS + each, 1 + contains(middling, each) + contains(large, each))


@inlined
def roles_of(tables: Tables, card: int) -> int:
    roles = 0
    for role in range(_ROLES):
        roles |= (tables.hints.roles[role][owner_of(card)] & bit_of(card) != 0) << role
    return roles
