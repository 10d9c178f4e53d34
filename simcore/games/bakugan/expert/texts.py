"""Features of what a card's text does."""

import numpy as np

from simcore.compiler.bits import lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.features import Features
from simcore.games.bakugan.expert.features import POWER_STEP, Feature, Forecast, Lying, Seen
from simcore.games.bakugan.records.tables import YIELDED_THEMES, YIELDS, Role, Tables, Theme
from simcore.games.bakugan.records.terms import Counter, Family, Op, Trait, Trigger
from simcore.games.bakugan.rules.reading import bit_of, card_has, owner_of
from simcore.players.learned.noting import note_as, note_each_as, note_kind_as, note_signed, root

_ROLES, _TRIGGERS, _TRAITS = len(Role), len(Trigger), len(Trait)
_WORTH_A_CARD = {Theme.POWER.value: 200, Theme.DAMAGE.value: 2, Theme.ATTACKS.value: 2}
_YIELD_STEPS = np.array([6 / _WORTH_A_CARD.get(each % YIELDED_THEMES, 1) for each in range(YIELDS)])
"""In one of each yield, before the root is taken."""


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


@kernel
def note_forecast(features: Features, role: int, forecast: Forecast) -> None:
    rest = forecast.given
    while rest:
        each, rest = lowest(rest), without_lowest(rest)
        note_as(
            features, Feature.LIKELY_YIELDS, role * YIELDS + each, root(_YIELD_STEPS[each] * forecast.amounts[each])
        )
    note_as(features, Feature.LIKELY_POWER, role, int(forecast.power / POWER_STEP + 0.5))
    note_as(features, Feature.LIKELY_DAMAGE, role, int(forecast.damage + 0.5))


@inlined
def note_as_the_action(tables: Tables, features: Features, card: int, forecast: Forecast) -> None:
    note_text(tables, features, Seen.ACTION, card)
    note_forecast(features, Lying.ACTION, forecast)
    # Some other features come from `default`, and this says how far to trust them.
    potential = tables.hints.potentials[card]
    excess = (potential.power - forecast.power) / POWER_STEP + (potential.damage - forecast.damage) / 2
    note_signed(features, Feature.OVERRATED, root(2 * excess))


@inlined
def roles_of(tables: Tables, card: int) -> int:
    roles = 0
    for role in range(_ROLES):
        roles |= (tables.hints.roles[role][owner_of(card)] & bit_of(card) != 0) << role
    return roles
