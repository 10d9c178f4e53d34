"""Courses over the whole game: random and strong lists, every reading of the rules, and changed cards."""

import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from analysis.execution.context import RunContext
from analysis.experiments.field import can_meet, legal_shipped
from analysis.experiments.training.courses import Course, Pair, favouring_close_pairs
from analysis.experiments.training.lists import ListMaker
from analysis.files.changes import read_rules, rule_name
from analysis.specs.setup import Setup
from simcore.contract.cards import EFFECT, Card, Lineup
from simcore.contract.game import Game
from simcore.contract.values import Whole
from simcore.errors import InputError

_LISTS_A_SIDE = 10
_PAIRS_A_COURSE = 60
_ATTEMPTS = 20
_STRONG_SHARE, _OTHER_WORLDS_SHARE = 0.2, 0.5
"""Of the courses."""
_OTHER_RULES_SHARE, _CHANGED_CARDS_SHARE, _NEW_EFFECTS_SHARE = 0.5, 0.4, 0.2
"""Of the courses in other worlds."""
_WELL_MADE_SHARE = 0.9
"""Of the courses whose lists are not bred."""
_MIRROR_SHARE = 0.1
"""Of the pairs, where a list can meet itself."""
_OTHER_READING_SHARE = 0.3
"""Of the open rules in a course with other rules. There, any way to decide the winner is as likely as any other."""
_CHANGED_SHARE, _REWRITTEN_SHARE = 0.3, 0.2
"""Of the cards in a course that changes any."""
_LARGEST_CHANGE = 0.3


def broad_courses(setup: Setup, count: int, dice: random.Random, breeding: RunContext | None) -> list[Course]:
    """No shipped list is among them. With a context, the set-up's players find strong lists and close pairs."""
    maker, courses, strong = ListMaker(setup, dice), list[Course](), None
    shipped = {_contents(lineup) for lineup in legal_shipped(setup)}
    if breeding and setup.game.default_lists:
        maker.rate_cards(breeding)
        strong = maker.strong(breeding)
    for _ in range(count * _ATTEMPTS):
        sides = range(len(setup.game.default_lists))
        if strong and dice.random() < _STRONG_SHARE:
            lists = [dice.sample(strong[side], _LISTS_A_SIDE) for side in sides]
        else:
            make = maker.well_made if dice.random() < _WELL_MADE_SHARE else maker.at_random
            lists = [[make(side) for _ in range(_LISTS_A_SIDE)] for side in sides]
        if any(_contents(lineup) in shipped for lineups in lists for lineup in lineups):
            continue
        # A reading or a change may make a list illegal.
        with suppress(InputError):
            world = _in_another_world(setup, lists, dice) if dice.random() < _OTHER_WORLDS_SHARE else setup
            courses.append(_course(world, lists, dice))
        if len(courses) == count:
            return favouring_close_pairs(courses, breeding) if breeding and strong else courses
    raise InputError("--broad: too few of the random matches are legal with these cards and rules")


def _contents(lineup: Lineup) -> tuple[str, ...]:
    return tuple(sorted(card.id for card in lineup.cards))


def _course(setup: Setup, lists: Sequence[Sequence[Lineup]], dice: random.Random) -> Course:
    read = [
        [setup.game.read_list(lineup.source, setup.cards.table, setup.rules, side) for lineup in lineups]
        for side, lineups in enumerate(lists)
    ]
    return Course.of(setup, [_pair(read, dice) for _ in range(_PAIRS_A_COURSE)] if read else [setup.lineups])


def _pair(lists: Sequence[Sequence[Lineup]], dice: random.Random) -> Pair:
    first, second = map(dice.choice, lists)
    return first, first if can_meet(first, first) and dice.random() < _MIRROR_SHARE else second


def _in_another_world(setup: Setup, lists: Sequence[Sequence[Lineup]], dice: random.Random) -> Setup:
    game, table = setup.game, setup.cards.table
    readings = _readings(setup, dice) if dice.random() < _OTHER_RULES_SHARE else []
    cards = {card.id: card for lineups in lists for lineup in lineups for card in lineup.cards}
    changed = dict[str, Card]()
    if dice.random() < _CHANGED_CARDS_SHARE:
        changed |= {key: _changed(game, card, dice) for key, card in cards.items() if dice.random() < _CHANGED_SHARE}
    if dice.random() < _NEW_EFFECTS_SHARE:
        for key, card in cards.items():
            if dice.random() < _REWRITTEN_SHARE and (effects := game.practice_effects(card)):
                changed[key] = changed.get(key, card).with_values(**{EFFECT: dice.choice(effects)})
    rules = read_rules(game, [*readings, *setup.rule_changes])
    return replace(setup, rules=rules, cards=replace(setup.cards, table=table.with_cards(changed.values())))


def _readings(setup: Setup, dice: random.Random) -> list[str]:
    """A rule that the user gave stays as it is."""
    given, readings = {rule_name(change.partition("=")[0]) for change in setup.rule_changes}, []
    for option in setup.game.options:
        if option.plausible and option.name not in given and (option.readings or dice.random() < _OTHER_READING_SHARE):
            low, *_, high = values = option.plausible
            is_a_range = isinstance(low, float) and isinstance(high, float)
            readings.append(f"{option.name}={round(dice.uniform(low, high), 3) if is_a_range else dice.choice(values)}")  # type: ignore[arg-type]
    return readings


def _changed(game: Game, card: Card, dice: random.Random) -> Card:
    columns = [each for each in game.columns if each.step and isinstance(card[each.name], int) and card[each.name] > 0]
    if not columns:
        return card
    column = dice.choice(columns)
    assert isinstance(column.kind, Whole)
    steps = dice.randint(1, max(1, round(_LARGEST_CHANGE * card[column.name] / column.step)))
    value = card[column.name] + dice.choice((-1, 1)) * steps * column.step
    return card.with_values(**{column.name: min(max(value, column.kind.low, 1), column.kind.high)})
