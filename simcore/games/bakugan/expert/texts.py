"""Features of what a card's text does."""

from simcore.compiler.bits import lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.features import Features
from simcore.games.bakugan.expert.features import POWER_STEP, Feature, Forecast, Lying, Notes, Seen
from simcore.games.bakugan.records.tables import YIELDS, Role, Tables
from simcore.games.bakugan.records.terms import Counter, Family, Op, Trait, Trigger
from simcore.games.bakugan.rules.reading import bit_of, card_has, owner_of
from simcore.players.learned.noting import Description, add_each, note_as, note_description, note_signed, root

_ROLES, _TRIGGERS, _TRAITS = len(Role), len(Trigger), len(Trait)


@kernel
def _read_clause(tables: Tables, text: Description, index: int) -> None:
    ops = counters = gains = losses = 0
    while tables.steps[index].op != Op.END:
        step, index = tables.steps[index], index + 1
        counters |= (step.counter != Counter.ONE) << step.counter
        if step.op == Op.CHANGE:
            gains, losses = gains | (step.amount > 0) << step.stat, losses | (step.amount < 0) << step.stat
        elif step.family != Family.STEERING or step.op == Op.LATER or step.op == Op.AS:
            ops |= 1 << step.op
    add_each(text, Feature.OPS, ops)
    add_each(text, Feature.COUNTERS, counters)
    add_each(text, Feature.GAINS, gains)
    add_each(text, Feature.LOSSES, losses)


@kernel
def _read_text(tables: Tables, text: Description, card: int) -> None:
    printed, text.count = tables.cards[card], 0
    for start in (printed.resolution, printed.standing, printed.price):
        if start:
            _read_clause(tables, text, start)
    for trigger in range(_TRIGGERS):
        if printed.triggers[trigger]:
            add_each(text, Feature.TRIGGERS, 1 << trigger)
            _read_clause(tables, text, printed.triggers[trigger])
    for trait in range(_TRAITS if printed.stays_in_play else 0):
        if card_has(tables, card, trait):
            add_each(text, Feature.TRAITS, 1 << trait)


@inlined
def note_text(tables: Tables, notes: Notes, features: Features, role: int, card: int) -> None:
    if not notes.read[owner_of(card)] & bit_of(card):
        notes.read[owner_of(card)] |= bit_of(card)
        _read_text(tables, notes.texts[card], card)
    note_description(features, notes.texts[card], role)


@kernel
def note_forecast(features: Features, role: int, forecast: Forecast) -> None:
    rest = forecast.given
    while rest:
        each, rest = lowest(rest), without_lowest(rest)
        note_as(features, Feature.LIKELY_YIELDS, role * YIELDS + each, forecast.steps[each])
    note_as(features, Feature.LIKELY_POWER, role, int(forecast.power / POWER_STEP + 0.5))
    note_as(features, Feature.LIKELY_DAMAGE, role, int(forecast.damage + 0.5))


@inlined
def note_as_the_action(tables: Tables, notes: Notes, features: Features, card: int) -> None:
    """Its forecast must be up to date."""
    forecast = notes.forecasts[card]
    note_text(tables, notes, features, Seen.ACTION, card)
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
