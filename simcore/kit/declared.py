"""Checks what a user's class declares, and turns its rules into options."""

import inspect
import keyword
import re
from collections.abc import Iterator, Mapping
from string import Formatter
from typing import Any

import numpy as np

from simcore.contract.declarations import Game as UserGame
from simcore.contract.declarations import UserPolicy
from simcore.contract.rules import RuleOption
from simcore.contract.values import TRUE_OR_FALSE, Real, Whole
from simcore.errors import Problems, did_you_mean, fold, unknown
from simcore.kit.card_pool import LARGEST, MOST_CARDS, TEXT, CardPool, Kind, kinds_of
from simcore.kit.decks.rules import deck_rule_faults
from simcore.kit.named_actions import MOST_NAMES, wordings_of
from simcore.kit.pile_fields import PARTS, PileFields, numbers_in
from simcore.kit.piles import MOST_IN_A_PILE

MOST_BARRED = 256
_MOST_PILES = 200
_ARGUMENTS = {"setup": 1, "legal_actions": 1, "apply": 2, "margin": 1, "redeal": 2}
_NEEDED = ("setup", "legal_actions", "apply")
_TABLES = ("rules", "public", "private", "hidden", "weights", "events", "cards", "lists", "mechanics", "deck_rules")
_NOT_FOR_CARDS = ("playable", "aliases")
_KINDS_OF_FIELD = (
    "a number, a list of numbers, a pile such as [], or a list of piles. Lists within a list must be equally long"
)
_MOST_NUMBERS = 100_000


def members(declared: Any) -> dict[str, Any]:
    return {name: getattr(declared, name) for name in dir(declared) if not name.startswith("__")}


def methods_of(declared: Any) -> dict[str, Any]:
    return {name: value for name, value in members(declared).items() if inspect.isfunction(value)}


def policies_of(declared: Any) -> dict[str, UserPolicy]:
    return {name: value for name, value in members(declared).items() if isinstance(value, UserPolicy)}


def setting(declared: Any, name: str) -> Any:
    """A game from before the name had a meaning may have a method of that name."""
    value = getattr(declared, name)
    return getattr(UserGame, name) if inspect.isfunction(value) or isinstance(value, UserPolicy) else value


def names_its_actions(declared: Any) -> bool:
    return bool(setting(declared, "actions") or PileFields(declared).fields)


def has_secret_numbers(declared: Any) -> bool:
    return bool(numbers_in(declared, "private") or numbers_in(declared, "hidden"))


def check_declaration(declared: Any, place: str) -> None:
    faults = [f"{name} must be a dict" for name in _TABLES if not isinstance(setting(declared, name), Mapping)]
    faults = faults or [
        *_method_faults(declared),
        *_field_faults(declared),
        *_word_faults(declared),
        *(action_faults := [*_action_faults(declared)]),
        *(card_faults := [*_card_faults(declared)]),
        *(() if card_faults or action_faults else _faults_in_names_of_cards(declared)),
    ]
    Problems(f"{place}: {fault}" for fault in faults).raise_any()


def _method_faults(declared: Any) -> Iterator[str]:
    methods = methods_of(declared)
    yield from (f"it needs a method {name}" for name in _NEEDED if name not in methods)
    if has_secret_numbers(declared) and "redeal" not in methods:
        yield (
            "it has secrets, so it needs redeal(self, side), which invents what that side cannot see. "
            "Only secrets that are in piles are dealt for you"
        )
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
        if not (isinstance(name, str) and name.isidentifier() and name == name.lower() and name[0] != "_"):
            yield f"{table}: {name!r} must be of small letters, digits and _"
        elif name in ("dtype", "fields") or keyword.iskeyword(name):
            yield f"{table}: the name {name!r} is taken. Choose another"


def _field_faults(declared: Any) -> Iterator[str]:
    for table in ("rules", "weights", "public", "private", "hidden"):
        yield from _name_faults(table, getattr(declared, table))
        for name, value in (numbers_in(declared, table) if table in PARTS else getattr(declared, table)).items():
            try:
                numbers = np.asarray(value)
            except ValueError:
                numbers = np.asarray(None)
            is_single = table in ("rules", "weights")
            if numbers.dtype.kind not in "bif" or not 0 < numbers.size <= _MOST_NUMBERS or (is_single and numbers.ndim):
                wanted = "a number" if is_single else _KINDS_OF_FIELD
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
        if kind == "turn" or not _has_only(sentence, "side", "card", "target", "amount"):
            yield (
                f"events: {kind!r} needs a kind other than 'turn', "
                "and a sentence with only {side}, {card}, {target} and {amount}"
            )
    if (pace := setting(declared, "pace")) is not None and not (type(pace) is int and 0 < pace <= LARGEST):
        yield "pace must be a whole number of games a second"


def _has_only(sentence: Any, *blanks: str) -> bool:
    try:
        found = [(name, form) for _, name, form, _ in Formatter().parse(sentence) if name is not None]
    except (TypeError, ValueError):
        return False
    return all(name in blanks and (not form or name in ("side", "amount")) for name, form in found)


def _action_faults(declared: Any) -> Iterator[str]:
    actions = setting(declared, "actions")
    if not isinstance(actions, list | tuple | Mapping) or not all(isinstance(each, str) and each for each in actions):
        yield 'actions must be a list of names, such as ["play", "end turn"]'
    elif len(actions) > MOST_NAMES:
        yield f"actions may have at most {MOST_NAMES} names"
    else:
        for name, wording in wordings_of(declared).items():
            if not _has_only(wording, "card", "target", "number"):
                yield f"actions: {name!r} needs a wording with only {{card}}, {{target}} and {{number}}"


def _card_faults(declared: Any) -> Iterator[str]:
    cards = declared.cards
    if not all(isinstance(name, str) and isinstance(values, Mapping) for name, values in cards.items()):
        yield "cards must give a dict of values for each name"
        return
    kinds = kinds_of(cards)
    yield from _name_faults("cards", (name for name in kinds if name != "class"))
    yield from (f"cards: the name {name!r} is taken" for name in kinds if name in _NOT_FOR_CARDS)
    kinds |= {name: Kind.WORD for name in ("id", "class", TEXT) if any(name in values for values in cards.values())}
    for card, values in cards.items():
        for name, kind in kinds.items():
            if not _is_of(kind, values.get(name)):
                yield f"cards: {card} needs {kind.value} for {name}"
    if len(cards) > MOST_CARDS:
        yield f"cards: there may be at most {MOST_CARDS:,}"
    if not cards and (declared.lists or setting(declared, "deck_rules") or PileFields(declared).fields):
        yield 'lists, deck_rules and piles need cards. Give them as a dict, or as a file: cards = "cards.csv"'
    for name, held in declared.lists.items():
        is_a_name = isinstance(name, str) and re.fullmatch(r"[\w-]+", name) and name == name.lower()
        if not is_a_name or isinstance(held, str):
            yield f"lists: {name!r} needs a name of small letters, digits and -, and a list of cards"


def _is_of(kind: Kind, value: Any) -> bool:
    if kind in (Kind.WORD, Kind.FLAG):
        return value is None or isinstance(value, str if kind == Kind.WORD else bool)
    return type(value) in ((int,) if kind == Kind.WHOLE else (int, float)) and abs(value) <= LARGEST


def _faults_in_names_of_cards(declared: Any) -> Iterator[str]:
    pool, piles = CardPool(declared.cards), PileFields(declared)
    yield from deck_rule_faults(setting(declared, "deck_rules"), pool)
    if setting(declared, "deck_rules") and not declared.lists:
        yield "deck_rules need at least one legal deck in lists"
    if len(piles.places) > _MOST_PILES:
        yield f"there may be at most {_MOST_PILES} piles"
    known = set(map(fold, pool.entries))
    for field in piles.fields:
        names = dict.fromkeys(name for pile in field.contents for name in pile if fold(name) not in known)
        yield from (f"{field.part}: {field.name}: {unknown('card', name, pool.entries)}" for name in names)
        if max(map(len, field.contents)) > MOST_IN_A_PILE:
            yield f"{field.part}: {field.name}: a pile holds at most {MOST_IN_A_PILE} cards"
    words = [*wordings_of(declared), *pool.entries] if names_its_actions(declared) else []
    for name, actions in declared.mechanics.items():
        is_list = isinstance(actions, list | tuple | range) and 0 < len(actions) <= MOST_BARRED
        if not (isinstance(name, str) and is_list and all(_is_barrable(each, words) for each in actions)):
            wanted = "names of actions or of cards" if words else "actions' numbers"
            yield f"mechanics: {name!r} needs a list of 1 to {MOST_BARRED} {wanted}"


def _is_barrable(action: Any, words: list[str]) -> bool:
    return abs(action) <= LARGEST if isinstance(action, int) else isinstance(action, str) and action in words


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
