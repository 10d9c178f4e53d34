"""Reads `--set` and `--rule`: changes to card values and to rule options."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from analysis.files.cards.tables import read_cell
from simcore.contract.cards import Card, CardTable, Column
from simcore.contract.game import Game
from simcore.contract.rules import Rules
from simcore.contract.values import Value, Whole
from simcore.errors import InputError, Problems, fold, nearest, quoted, unknown

_CHANGE = re.compile(r"(?P<cards>[^=]+)\.(?P<field>[^.=]+?)\s*(?P<sign>[+-]?)=(?P<value>.*)", re.DOTALL)


def rule_name(text: str) -> str:
    return fold(text).replace("-", "_")


def read_rules(game: Game, assignments: Iterable[str]) -> Rules:
    options = {option.name: option for option in game.options}
    given: dict[str, Value] = {}
    problems = Problems()
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        name = rule_name(key)
        with problems.at(f"--rule {quoted(assignment)}"):
            if name not in options:
                raise unknown("rule", key.strip(), options)
            if not equals:
                raise InputError(f"write it as KEY=VALUE, such as {name}={options[name].default}")
            given[name] = options[name].kind.read(value.strip())
    problems.raise_any()
    return {**default_rules(game, given), **given}


def default_rules(game: Game, given: Rules) -> Rules:
    """Each option's default, under the presets that `given` picks."""
    defaults = {option.name: option.default for option in game.options}
    for option in game.options:
        defaults |= option.presets.get(given.get(option.name, option.default), {})
    return defaults


def apply_changes(
    game: Game, cards: CardTable, changes: Iterable[str], listed: Collection[str], option: str = "--set "
) -> CardTable:
    """In their order, so a change to one card can follow one to its class."""
    problems = Problems()
    for change in changes:
        place = f"{option}{quoted(change)}"
        with problems.at(place):
            cards = _apply(game, cards, change, place, listed)
    problems.raise_any()
    return cards


def _apply(game: Game, cards: CardTable, change: str, place: str, listed: Collection[str]) -> CardTable:
    if not game.columns:
        raise InputError(f"{game.name} has no cards")
    parts = _CHANGE.fullmatch(change)
    if parts is None:
        raise InputError("write it as CARD.FIELD=VALUE, or with += or -=")
    column = column_named(game, parts["field"])
    changed = {}
    for card in cards_meant(game, cards, parts["cards"].strip(), listed):
        values = {**card.values, column.name: _new_value(card, column, parts["sign"], parts["value"].strip())}
        changed[card.id] = replace(card, values=values, changed_at={**card.changed_at, column.name: place})
    return cards.with_cards(changed.values())


def column_named(game: Game, text: str) -> Column:
    columns = [column for column in game.columns if column.name != "id"]
    column = next(
        (each for each in columns if fold(text) in map(fold, (each.name, *each.headers, *each.synonyms))), None
    )
    if column is None:
        raise unknown("field", text, (each.name for each in columns))
    return column


def cards_meant(game: Game, cards: CardTable, text: str, listed: Collection[str] = ()) -> list[Card]:
    """`listed` holds the ids of the cards in play, which go before their namesakes."""
    class_column = next(column for column in game.columns if column.name == game.class_column)
    try:
        wanted = class_column.kind.read(text)
    except InputError:
        wanted = None
    members = [card for card in cards if wanted is not None and card[game.class_column] == wanted]
    if members and cards.matching(text) not in ([], members):
        raise InputError(f"{quoted(text)} is both a class and a card. Rename the card, or use its id")
    if members or game.cards_called(text, cards):
        return members or [game.card_meant(text, cards, listed)]
    for column in (each.name for each in game.columns if each.name not in ("id", "name", game.class_column)):
        if any(isinstance(card[column], str) and fold(card[column]) == fold(text) for card in cards):
            raise InputError(
                f"{quoted(text)} is a value of {column}, and not a card or a {game.class_column}. "
                "Name each card, or edit a card table and give it with --cards"
            )
    classes = dict.fromkeys(card[game.class_column] for card in cards if card[game.class_column])
    if nearest(text, [*classes, *cards.spellings()]) in classes:
        raise unknown("card or class", text, classes)
    raise InputError(str(game.no_such_card(text, cards)).replace("unknown card", "unknown card or class", 1))


def _new_value(card: Card, column: Column, sign: str, text: str) -> object:
    if column.name == "name" and not text:
        raise InputError("a card needs a name")
    if not sign and text.startswith("+") and isinstance(column.kind, Whole):
        raise InputError(f"{quoted(text)} could be a value or a change. Write ={text[1:]} or +={text[1:]}")
    if not sign:
        return read_cell(column, text)
    current = card[column.name]
    if not isinstance(current, int):
        raise InputError(f"{card.name} has no number in {column.name} to add to or take from")
    step = Whole(-(10**9), 10**9).number(text)
    try:
        return column.kind.read(str(current + step if sign == "+" else current - step))
    except InputError as error:
        raise InputError(f"the {column.name} of {card.name}: {error}") from None
