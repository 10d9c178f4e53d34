"""Turns a parsed clause into the kernel's record."""

from collections.abc import Callable, Iterable

from simcore.games.bionicle.notation import parsed
from simcore.games.bionicle.records.clauses import Clause, Condition, Selector, Stat, Step, Verb

CardsNamed = Callable[[tuple[str, ...]], int]
"""The set of the match's cards that have any of these names or classes."""

_EVERY_CARD = -1
_TRAVELLING = (Verb.SWAP, Verb.JUMP, Verb.REVIVE)


def record_of(clause: parsed.Clause, cards_named: CardsNamed) -> Clause:
    record = Clause.new()
    _copy(clause, record, ("timing", "role", "cost", "uses", "pause", "tokens", "repeats", "distinct", "leads_on"))
    verbs = [step.verb for step in clause.steps if not step.subject]
    record.step_count, record.rolls = len(clause.steps), any(each.pips for each in clause.conditions())
    record.travels = any(verb in _TRAVELLING for verb in verbs)
    record.changes = _set_of(clause.changes)
    record.only_looks = verbs == [Verb.LOOK]
    _fill_selector(record.target, clause.target, cards_named)
    _fill_selector(record.watched, clause.watched, cards_named)
    _fill_condition(record.condition, clause.condition, cards_named)
    for index, step in enumerate(clause.steps):
        _fill_step(record.steps[index], step, cards_named)
    return record


def _copy(source: object, record: object, fields: Iterable[str]) -> None:
    for field in fields:
        setattr(record, field, getattr(source, field))


def _fill_step(record: Step, step: parsed.Step, cards_named: CardsNamed) -> None:
    _copy(step, record, ("verb", "stat", "amount", "dice", "faces", "of_printed", "largest", "rounds", "is_simple"))
    _copy(step, record, ("blockable", "piercing", "lasting", "next_turn", "until", "per_token"))
    record.on_self = step.subject == parsed.SELF
    record.may_be_negative = step.verb == Verb.BOOST and (step.stat <= Stat.RANGE or step.stat == Stat.TOKENS)
    record.summoned = cards_named(step.summoned)
    _fill_selector(record.subject, step.subject, cards_named)
    _fill_selector(record.for_each, step.for_each, cards_named)
    _fill_condition(record.against, step.against, cards_named)
    _fill_condition(record.condition, step.condition, cards_named)


def _fill_condition(record: Condition, condition: parsed.Condition | None, cards_named: CardsNamed) -> None:
    if condition:
        record.least = condition.least if condition.counted else 0
        record.is_about_step = condition.is_about_step
        record.negated, record.pips = condition.negated, _set_of(condition.pips)
        _fill_selector(record.counted, condition.counted, cards_named)


def _fill_selector(record: Selector, selector: parsed.Selector | None, cards_named: CardsNamed) -> None:
    if selector:
        _copy(selector, record, ("aim", "pick", "most", "distance", "centre", "in_sight", "with_self"))
        record.rows, record.least_tokens = _set_of(selector.rows), selector.tokens
        record.pattern, record.qualities = selector.shape, _set_of(selector.qualities)
        record.least_life, record.most_life = selector.life
        record.cards = cards_named(selector.names) if selector.names else _EVERY_CARD


def _set_of(members: Iterable[int]) -> int:
    return sum(1 << member for member in members)
