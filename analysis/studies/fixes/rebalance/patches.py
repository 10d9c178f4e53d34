"""The whole numbers on the cards in play and the rule options, and what it costs to change them."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from analysis.files.changes import cards_meant, column_named
from analysis.specs.setup import Setup
from simcore.contract.cards import EFFECT, Card, CardTable, Column, EffectNumber
from simcore.contract.game import Game
from simcore.contract.values import Choice, Value, Whole
from simcore.errors import InputError, Problems, fold, quoted, succeeds, unknown

_CARD_COST, _SUSPECT_COST, VALUE_COST = 1.0, 0.25, 0.25
"""Against a size of about 0.7 for doubling a value."""
_RULE_COST = 1.0
_ODDNESS_COST = 1.5
_LEAST_COST = 0.1
_USUAL_SLACK = 1.5
_STEPS_AT_LEAST = 3
_ROUND_STEP = 100


@dataclass(frozen=True, eq=False)
class TunableValue:
    card: Card
    column: str
    present: int
    step: int
    limits: tuple[int, int]
    usual: tuple[float, float]
    """What such a number tends to be. A change back towards it is cheap, and one beyond it is dear."""
    span: tuple[int, int] | None = None
    """For a number inside an effect: where it is written."""
    is_suspect: bool = False
    """Its card is new or changed, and on the side that wins. That is the first place to look."""

    @property
    def owner(self) -> str:
        return self.card.id

    def values_towards(self, direction: int) -> range:
        """The values that it may take, nearest first: up to double, or down to nothing."""
        reach = max(abs(self.present), _STEPS_AT_LEAST * self.step)
        if direction > 0:
            end = min(self.limits[1], max(self.present + reach, int(self.usual[1] / _USUAL_SLACK)))
        else:
            end = max(self.limits[0], 0 if self.present >= 0 else self.present - reach)
        return range(self.present + direction * self.step, end + direction, direction * self.step)

    def _scale(self, value: float) -> float:
        return math.copysign(math.log1p(abs(value) / self.step), value)

    def _oddness(self, value: int) -> float:
        low, high = map(self._scale, self.usual)
        return max(0.0, low - self._scale(value), self._scale(value) - high)

    def cost(self, value: int) -> float:
        size = abs(self._scale(value) - self._scale(self.present))
        return max(_LEAST_COST * size, size + _ODDNESS_COST * (self._oddness(value) - self._oddness(self.present)))


@dataclass(frozen=True, eq=False)
class TunableRule:
    """In a patch, its value is a place among `values`."""

    name: str
    values: Sequence[Value]
    present: int
    is_suspect: bool = False

    @property
    def owner(self) -> str:
        return f"the rule {self.name}"

    @property
    def usual(self) -> tuple[float, float]:
        return 0, len(self.values)

    def values_towards(self, direction: int) -> range:
        return range(self.present + direction, len(self.values) if direction > 0 else -1, direction)

    def cost(self, value: int) -> float:
        return _RULE_COST * abs(value - self.present) / len(self.values)


Tunable: TypeAlias = TunableValue | TunableRule
Patch: TypeAlias = Mapping[Tunable, int]


def touched(patch: Patch) -> frozenset[str]:
    return frozenset(tunable.owner for tunable in patch)


def is_free(tunable: Tunable, patch: Patch) -> bool:
    """The patch does not set it yet. A rule may have several tunables, one for each of its words."""
    return tunable not in patch and not (isinstance(tunable, TunableRule) and tunable.owner in touched(patch))


def cost_of(patch: Patch) -> float:
    owners = {tunable.owner: _SUSPECT_COST if tunable.is_suspect else _CARD_COST for tunable in patch}
    return sum(owners.values()) + sum(VALUE_COST + tunable.cost(value) for tunable, value in patch.items())


def patched_cards(patch: Patch, table: CardTable) -> list[Card]:
    numbers = [tunable for tunable in patch if isinstance(tunable, TunableValue)]
    cards = {tunable.card.id: table.find(tunable.card.id) for tunable in numbers}
    # From the end of an effect, so that the places of the earlier numbers hold.
    for tunable in sorted(numbers, key=lambda tunable: tunable.span or (0, 0), reverse=True):
        card, value = cards[tunable.card.id], patch[tunable]
        text = tunable.span and f"{card[EFFECT][: tunable.span[0]]}{value}{card[EFFECT][tunable.span[1] :]}"
        cards[card.id] = card.with_values(**{tunable.column: text or value})
    return list(cards.values())


def patched_rules(patch: Patch) -> dict[str, Value]:
    return {each.name: each.values[place] for each, place in patch.items() if isinstance(each, TunableRule)}


def rule_strings(patch: Patch) -> list[str]:
    return [f"{name}={value}" for name, value in patched_rules(patch).items()]


def with_patch(setup: Setup, patch: Patch, reads_lists: bool = True) -> Setup:
    """Raises an InputError if it reads the lists again and the patch has made one illegal."""
    changed = setup.with_rule_changes(rule_strings(patch)) if patched_rules(patch) else setup
    return changed.with_cards(patched_cards(patch, setup.cards.table), (0, 1) if reads_lists else ())


def allowed_values(setup: Setup, tunable: Tunable, values: Sequence[int], reads_lists: bool = False) -> int:
    """How many of the first ones the game allows on the card. If it reads the lists again, they must stay legal too."""

    def is_refused(value: int) -> bool:
        patch, table = {tunable: value}, setup.cards.table
        is_sound = succeeds(setup.game.check_cards, table.with_cards(patched_cards(patch, table)))
        return not is_sound or (reads_lists and not succeeds(with_patch, setup, patch))

    return bisect_left(values, True, key=is_refused) if is_refused(values[-1]) else len(values)


@dataclass(frozen=True)
class Change:
    card: str
    column: str
    before: int | str
    after: int | str

    def __str__(self) -> str:
        return f"{self.card}.{self.column}={self.after}"


def changes_of(patch: Patch, setup: Setup) -> list[Change]:
    table = setup.cards.table
    return [
        Change(_name_for_set(setup, card), column, table.find(card.id)[column], value)
        for card in patched_cards(patch, table)
        for column, value in card.values.items()
        if value != table.find(card.id)[column]
    ]


def _name_for_set(setup: Setup, card: Card) -> str:
    try:
        is_clear = [each.id for each in cards_meant(setup.game, setup.cards.table, card.name)] == [card.id]
    except InputError:
        is_clear = False
    return card.name if is_clear and "=" not in card.name else card.id


def rules_of(setup: Setup) -> Iterator[TunableRule]:
    """Each other word that an option takes, and each number that has steps. An assumed chance is no rule."""
    for option in (each for each in setup.game.options if not each.assumed):
        present = setup.rules[option.name]
        if isinstance(option.kind, Choice):
            yield from (TunableRule(option.name, (present, word), 0) for word in option.kind.words if word != present)
        elif option.steps:
            values = sorted({*option.steps, present}, key=lambda value: (isinstance(value, str), value))
            yield TunableRule(option.name, values, values.index(present))


def tunables_of(setup: Setup, locks: Iterable[str], cards: Iterable[Card] | None = None) -> list[TunableValue]:
    """Of those cards, or else of the cards in play."""
    problems, locked = Problems(), set[tuple[str, str]]()
    for text in locks:
        with problems.at(f"--lock {quoted(text)}"):
            named, columns = _locked(setup, text.strip())
            locked |= {(card.id, column.name) for card in named for column in columns}
    problems.raise_any()
    table, found = setup.cards.table, list[TunableValue]()
    in_effects = [(card.id, number) for card in table for number in setup.game.effect_numbers(card)]
    for card in setup.cards_in_play() if cards is None else cards:
        found += (
            _of_column(card, column, table, setup.game.class_column)
            for column in setup.game.columns
            if column.step and isinstance(card[column.name], int)
        )
        found += _of_effect(setup.game, card, in_effects)
    return [tunable for tunable in found if (tunable.card.id, tunable.column) not in locked]


def suspects_in(cards: Iterable[Card]) -> list[Card]:
    """Those that the user has added or changed."""
    return list({card.id: card for card in cards if card.values != card.shipped}.values())


def with_suspects(tunables: Iterable[Tunable], suspects: Iterable[Card]) -> list[Tunable]:
    ids = {card.id for card in suspects}
    return [replace(tunable, is_suspect=tunable.owner in ids) for tunable in tunables]


def _locked(setup: Setup, text: str) -> tuple[Sequence[Card], Sequence[Column]]:
    game, table = setup.game, setup.cards.table
    if not game.columns:
        raise InputError(f"{game.name} has no cards")
    fields = {fold(name) for column in game.columns for name in (column.name, *column.headers, *column.synonyms)}
    whose, _, field = text.rpartition(".")
    if fold(field) in fields and not table.matching(text):
        return cards_meant(game, table, whose.strip(), setup.listed) if whose else list(table), [
            column_named(game, field)
        ]
    if table.matching(whose) and not table.matching(text):
        column_named(game, field)
    classes = {card[game.class_column] for card in table}
    try:
        return cards_meant(game, table, text, setup.listed), game.columns
    except InputError:
        if game.cards_called(text, table):
            raise
        raise unknown("card, class or field", text, [*sorted(fields | classes), *table.spellings()]) from None


def _usual(peers: Sequence[int], shipped: int | None, present: int, step: int, is_assumed: bool) -> tuple[float, float]:
    """The printed value of a card that was changed. Otherwise the range of its peers, with some slack."""
    if shipped is not None and shipped != present and not is_assumed:
        return shipped, shipped
    values = peers or [present if shipped is None else shipped]
    low, high = min(values), max(values)
    return min(low / _USUAL_SLACK, low - step), max(high * _USUAL_SLACK, high + step)


def _of_column(card: Card, column: Column, table: CardTable, class_column: str) -> TunableValue:
    assert isinstance(column.kind, Whole)
    values = (each[column.name] for each in table if each.id != card.id and each[class_column] == card[class_column])
    present, shipped = card[column.name], (card.shipped or {}).get(column.name)
    peers = [value for value in values if isinstance(value, int)]
    usual = _usual(peers, shipped if isinstance(shipped, int) else None, present, column.step, column.assumed)
    return TunableValue(card, column.name, present, column.step, (column.kind.low, column.kind.high), usual)


def _of_effect(game: Game, card: Card, in_effects: Sequence[tuple[str, EffectNumber]]) -> Iterator[TunableValue]:
    """A number's peers are those of the same meaning on other cards."""
    is_assumed = any(column.assumed for column in game.columns if column.name == EFFECT)
    numbers = game.effect_numbers(card)
    as_shipped = game.effect_numbers(card.with_values(**card.shipped)) if card.shipped else ()
    is_same_shape = [each.meaning for each in numbers] == [each.meaning for each in as_shipped]
    for place, number in enumerate(numbers):
        present, shipped = number.value, as_shipped[place].value if is_same_shape else None
        step = _ROUND_STEP if present and present % _ROUND_STEP == 0 else 1
        peers = [each.value for owner, each in in_effects if each.meaning == number.meaning and owner != card.id]
        usual = _usual(peers, shipped, present, step, is_assumed)
        yield TunableValue(card, EFFECT, present, step, (step, number.largest), usual, number.span)
