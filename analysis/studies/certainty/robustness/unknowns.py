"""What is not known about a match: readings of its rules, and values that we assumed."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import combinations, product
from statistics import mean
from typing import Any

from analysis.files.changes import apply_changes, read_rules, rule_name
from analysis.files.ranges import Axis, refuse_if_not_in_play
from analysis.specs.setup import Setup
from simcore.contract.cards import Card, Column
from simcore.contract.game import Game
from simcore.contract.values import Choice, Whole
from simcore.errors import InputError, Problems, quoted

_CLASS_ERROR = 0.2
"""Of its mean: how far all of a class may be out together. Each card may be out by one step more."""
_MOST_VALUES = 1000


@dataclass(frozen=True, eq=False)
class Unknown:
    name: str
    kind: str
    """`rule`, `class` or `card`."""
    values: Sequence[Any]
    """Those that a world may give it. Two fractions are the ends of a range."""
    tried: Sequence[Any]
    """Those that it takes when it alone is changed."""
    present: Any = None
    shifts: Sequence[Card] = ()
    column: str = ""
    """If there are any such cards, its value is added to theirs in this column."""

    @property
    def is_range(self) -> bool:
        return isinstance(self.values[0], float)

    def draws(self, count: int, dice: random.Random) -> list[Any]:
        """One from each of `count` equal parts of its values, in a random order: a side of a Latin hypercube."""
        places = [(part + dice.random()) / count for part in dice.sample(range(count), count)]
        if self.is_range:
            return [round(self.values[0] + place * (self.values[1] - self.values[0]), 4) for place in places]
        return [self.values[int(place * len(self.values))] for place in places]

    def spelled(self, value: Any) -> str:
        return (
            f"{self.name}{'-' if value < 0 else '+'}={abs(value)}"
            if self.shifts
            else f"{self.name.rstrip('=')}={value}"
        )


World = Mapping[Unknown, Any]


def draw_worlds(unknowns: Sequence[Unknown], count: int, dice: random.Random) -> list[World]:
    columns = [each.draws(count, dice) for each in unknowns]
    return [dict(zip(unknowns, values, strict=True)) for values in zip(*columns, strict=True)]


def in_world(setup: Setup, world: World) -> Setup:
    game, rules, changes = setup.game, list(setup.rule_changes), list[str]()
    shifts = defaultdict[str, dict[str, int]](dict)
    for unknown, value in world.items():
        for card in unknown.shifts:
            by_column = shifts[card.id]
            by_column[unknown.column] = by_column.get(unknown.column, 0) + value
        if not unknown.shifts:
            (rules if unknown.kind == "rule" else changes).append(unknown.spelled(value))
    table = setup.cards.table
    if changes:
        table = apply_changes(game, table, changes, setup.listed, option="")
        game.check_cards(table)
    base = replace(setup, rules=read_rules(game, rules), cards=replace(setup.cards, table=table))
    return base.with_cards(_shifted(game, table.find(card_id), tuple(by.items())) for card_id, by in shifts.items())


@lru_cache(maxsize=4096)
def _shifted(game: Game, card: Card, shifts: tuple[tuple[str, int], ...]) -> Card:
    """Many worlds hold the same card, and all that is worked out from a card is kept with it."""
    kinds: dict[str, Any] = {column.name: column.kind for column in game.columns}
    values = {}
    for column, shift in shifts:
        # A warrior that cannot strike or move at all is another card, not a wrong guess at this one.
        lowest = max(kinds[column].low, min(card[column], 1))
        values[column] = min(max(card[column] + shift, lowest), kinds[column].high)
    return card.with_values(**values)


@dataclass
class Unknowns:
    varied: list[Unknown] = field(default_factory=list)
    supplied: list[str] = field(default_factory=list)
    """What is left alone because the user gave it."""
    as_shipped: int = 0
    """How many of those are card values that equal our assumptions."""
    illegal: list[str] = field(default_factory=list)
    """Readings under which the lists could not be played."""


def unknowns_of(setup: Setup, axes: Sequence[Axis], with_supplied: bool) -> Unknowns:
    found = Unknowns([*_asked_for(setup, axes)])
    _add_rules(found, setup, with_supplied)
    for column in (column for column in setup.game.columns if column.assumed and column.step):
        asked = {card.id for axis in axes if axis.column is column for card in axis.cards}
        cards = [card for card in setup.cards_in_play() if isinstance(card[column.name], int) and card.id not in asked]
        given = [] if with_supplied else [card for card in cards if column.name in card.changed_at or not card.shipped]
        found.supplied += (f"{card.name}.{column.name}" for card in given)
        found.as_shipped += sum((card.shipped or {}).get(column.name) == card[column.name] for card in given)
        found.varied += _card_values(setup, column, [card for card in cards if card not in given])
    return found


def _asked_for(setup: Setup, axes: Sequence[Axis]) -> list[Unknown]:
    refuse_if_not_in_play(axes, setup.cards_in_play())
    problems, unknowns = Problems(), []
    for axis in axes:
        with problems.at(f"--vary {quoted(axis.label)}"):
            if axis.size > _MOST_VALUES:
                raise InputError(f"it has over {_MOST_VALUES:,} values. Take longer steps, as in 4..4000:100")
            values = axis.values()
            is_ordered = len(axis.parts) == 1 and not isinstance(axis.kind, Choice)
            tried = list(dict.fromkeys([values[0], values[-1]])) if is_ordered else values
            kind = "rule" if axis.column is None else "class" if len(axis.cards) > 1 else "card"
            unknowns.append(Unknown(axis.label, kind, values, tried, _present(setup, axis)))
            for value in tried:
                in_world(setup, {unknowns[-1]: value})
    problems.raise_any()
    for first, second in combinations(unknowns, 2):
        with problems.at(f"--vary {quoted(first.name)} with {quoted(second.name)}"):
            for ends in product(*((each.tried[0], each.tried[-1]) for each in (first, second))):
                in_world(setup, dict(zip((first, second), ends, strict=True)))
    problems.raise_any()
    return unknowns


def _present(setup: Setup, axis: Axis) -> str | None:
    if axis.column is None:
        return str(setup.rules[axis.key])
    values = {"0"} if axis.label != axis.key else {str(card[axis.column.name]) for card in axis.cards}
    return values.pop() if len(values) == 1 else None


def _add_rules(found: Unknowns, setup: Setup, with_supplied: bool) -> None:
    given = {rule_name(change.partition("=")[0]) for change in setup.rule_changes}
    asked = {unknown.name for unknown in found.varied}
    for option in (option for option in setup.game.options if option.plausible and option.name not in asked):
        present = setup.rules[option.name]
        if option.name in given and not with_supplied:
            found.supplied.append(option.name)
            continue
        values: list[Any] = list(dict.fromkeys([present, *option.plausible]))
        if isinstance(present, float):
            values = [min(values), max(values)]
        for value in list(values):
            try:
                setup.with_rule(option.name, value).with_cards([])
            except InputError:
                values.remove(value)
                found.illegal.append(f"{option.name}={value}")
        if tried := [value for value in values if value != present]:
            found.varied.append(Unknown(option.name, "rule", values, tried, present))


def _card_values(setup: Setup, column: Column, cards: Sequence[Card]) -> Iterator[Unknown]:
    def shifting(name: str, kind: str, members: Sequence[Card], steps: int) -> Unknown:
        assert isinstance(column.kind, Whole)
        values = range(-steps * column.step, steps * column.step + 1, column.step)
        can_fall = any(card[column.name] > max(column.kind.low, 1) for card in members)
        tried = [values[0], values[-1]][not can_fall :]
        return Unknown(f"{name}.{column.name}", kind, values, tried, 0, members, column.name)

    classes: dict[str, list[Card]] = {}
    for card in cards:
        classes.setdefault(card[setup.game.class_column], []).append(card)
    for name, members in classes.items():
        steps = max(1, round(_CLASS_ERROR * mean(card[column.name] for card in members) / column.step))
        if len(members) > 1:
            yield shifting(name, "class", members, steps)
        for card in members:
            is_unique = len(setup.game.cards_called(card.name, setup.cards.table)) == 1
            yield shifting(card.name if is_unique else card.id, "card", [card], 1 + steps if len(members) == 1 else 1)
