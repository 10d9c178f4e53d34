"""Checks what a user's class declares, and turns it into options, cards and lists."""

import inspect
import keyword
import re
from collections.abc import Iterator, Mapping
from string import Formatter
from typing import Any

import numpy as np

from simcore.contract.cards import Column
from simcore.contract.declarations import Game as UserGame
from simcore.contract.declarations import UserPolicy
from simcore.contract.rules import RuleOption
from simcore.contract.values import TRUE_OR_FALSE, Real, Text, Whole
from simcore.errors import Problems, did_you_mean

LARGEST = 10**9
MOST_BARRED = 256
CLASS = "class"
_ARGUMENTS = {"setup": 1, "legal_actions": 1, "apply": 2, "margin": 1, "redeal": 2}
_NEEDED = ("setup", "legal_actions", "apply")
_TABLES = ("rules", "public", "private", "hidden", "weights", "events", "cards", "lists", "mechanics")
_NOT_FOR_CARDS = ("id", "name", "tag", "text", "playable", "copies", "aliases", "effect")
_MOST_NUMBERS = 100_000


def members(declared: Any) -> dict[str, Any]:
    return {name: getattr(declared, name) for name in dir(declared) if not name.startswith("__")}


def methods_of(declared: Any) -> dict[str, Any]:
    return {name: value for name, value in members(declared).items() if inspect.isfunction(value)}


def policies_of(declared: Any) -> dict[str, UserPolicy]:
    return {name: value for name, value in members(declared).items() if isinstance(value, UserPolicy)}


def check_declaration(declared: Any, place: str) -> None:
    shapeless = [f"{name} must be a dict" for name in _TABLES if not isinstance(getattr(declared, name), Mapping)]
    faults = shapeless or [
        *_method_faults(declared),
        *_field_faults(declared),
        *_word_faults(declared),
        *_card_faults(declared),
        *_mechanic_faults(declared),
    ]
    Problems(f"{place}: {fault}" for fault in faults).raise_any()


def _method_faults(declared: Any) -> Iterator[str]:
    methods = methods_of(declared)
    yield from (f"it needs a method {name}" for name in _NEEDED if name not in methods)
    if (declared.private or declared.hidden) and "redeal" not in methods:
        yield "it has secrets, so it needs redeal(self, side), which invents what that side cannot see"
    for name, method in methods.items():
        parameters = list(inspect.signature(method).parameters)
        if parameters[:1] == ["view"]:
            yield f"{name} looks like a policy. Put @analysis.policy on the line above it"
        elif parameters[:1] != ["self"] or len(parameters) != _ARGUMENTS.get(name, len(parameters)):
            wanted = "self and one more argument" if _ARGUMENTS.get(name) == 2 else "self"
            yield f"{name} must take {wanted}"
    known = [*members(UserGame), *_ARGUMENTS]
    for name in members(declared).keys() - {*known, *methods, *policies_of(declared)}:
        yield f"{name} means nothing here.{did_you_mean(name, known)} Put a constant outside the class"


def _name_faults(table: str, names: Any) -> Iterator[str]:
    for name in names:
        if not (isinstance(name, str) and re.fullmatch("[a-z][a-z0-9_]*", name)):
            yield f"{table}: {name!r} must be of small letters, digits and _"
        elif name in ("dtype", "fields") or keyword.iskeyword(name):
            yield f"{table}: the name {name!r} is taken. Choose another"


def _field_faults(declared: Any) -> Iterator[str]:
    for table in ("rules", "weights", "public", "private", "hidden"):
        yield from _name_faults(table, getattr(declared, table))
        for name, value in getattr(declared, table).items():
            try:
                numbers = np.asarray(value)
            except ValueError:
                numbers = np.asarray(None)
            is_single = table in ("rules", "weights")
            if numbers.dtype.kind not in "bif" or not 0 < numbers.size <= _MOST_NUMBERS or (is_single and numbers.ndim):
                wanted = "a number" if is_single else "a number, or a list of numbers that is not empty"
                yield f"{table}: {name} must be {wanted}"
            elif is_single and not abs(value) <= LARGEST:
                yield f"{table}: {name} must lie between {-LARGEST:,} and {LARGEST:,}"
    if isinstance(declared.metrics, str):
        yield f"metrics must be a list of names, such as [{declared.metrics!r}]"
    else:
        yield from _name_faults("metrics", declared.metrics)
        if "cards" in declared.metrics:
            yield "metrics: the name 'cards' is taken"


def _word_faults(declared: Any) -> Iterator[str]:
    sides = declared.sides
    if (
        isinstance(sides, str)
        or len(sides) != 2
        or len({side for side in sides if isinstance(side, str) and side}) != 2
    ):
        yield "sides must be two different names"
    for kind, sentence in declared.events.items():
        try:
            is_sound = {name for _, name, _, _ in Formatter().parse(sentence)} <= {"side", "amount", None}
        except (TypeError, ValueError):
            is_sound = False
        if not is_sound or kind == "turn":
            yield f"events: {kind!r} needs a kind other than 'turn', and a sentence with only {{side}} and {{amount}}"


def _card_faults(declared: Any) -> Iterator[str]:
    if not all(isinstance(name, str) and isinstance(values, Mapping) for name, values in declared.cards.items()):
        yield "cards must give a dict of values for each name"
        return
    columns = _value_names(declared)
    yield from _name_faults("cards", columns)
    yield from (f"cards: the name {name!r} is taken" for name in columns if name in _NOT_FOR_CARDS)
    for card, values in declared.cards.items():
        for name in columns:
            if type(values.get(name)) is not int or abs(values[name]) > LARGEST:
                yield f"cards: {card} needs a whole number for {name}"
    if bool(declared.cards) != bool(declared.lists):
        yield "cards and lists go together"
    for name, cards in declared.lists.items():
        if not (isinstance(name, str) and re.fullmatch(r"[\w-]+", name) and name == name.lower()) or isinstance(
            cards, str
        ):
            yield f"lists: {name!r} needs a name of small letters, digits and -, and a list of cards"


def _mechanic_faults(declared: Any) -> Iterator[str]:
    for name, actions in declared.mechanics.items():
        is_list = isinstance(actions, list | tuple | range) and 0 < len(actions) <= MOST_BARRED
        if not (isinstance(name, str) and is_list and all(isinstance(a, int) and abs(a) <= LARGEST for a in actions)):
            yield f"mechanics: {name!r} needs a list of 1 to {MOST_BARRED} actions' numbers"


def _value_names(declared: Any) -> list[str]:
    return list(dict.fromkeys(name for values in declared.cards.values() for name in values if name != CLASS))


def columns_of(declared: Any) -> tuple[Column, ...]:
    if not declared.cards:
        return ()
    numbers = (Column(name, Whole(-LARGEST, LARGEST), step=1) for name in _value_names(declared))
    return (Column("id", Text()), Column("name", Text()), Column(CLASS, Text(), default="cards"), *numbers)


_LEAST_REACH, _MOST_STEPS = 3, 50
"""A patch may take a whole number down to nothing or up to double, or else this far."""


def options_of(declared: Any) -> tuple[RuleOption, ...]:
    def option(name: str, default: Any) -> RuleOption:
        if isinstance(default, bool):
            return RuleOption(name, str(default).lower(), TRUE_OR_FALSE)
        if name == "turn_limit":
            return RuleOption(name, default, Whole(1, LARGEST))
        if not isinstance(default, int):
            return RuleOption(name, default, Real(-LARGEST, LARGEST))
        reach = max(abs(default), _LEAST_REACH)
        steps = {default + reach * step // _MOST_STEPS for step in range(-_MOST_STEPS, _MOST_STEPS + 1)}
        return RuleOption(
            name, default, Whole(-LARGEST, LARGEST), steps=tuple(sorted(n for n in steps if abs(n) <= LARGEST))
        )

    return tuple(option(*each) for each in {"turn_limit": 1000, **declared.rules}.items())
