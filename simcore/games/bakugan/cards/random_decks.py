"""Decks of every kind, from a heap of any cards to one that is built around an idea."""

import random
from collections.abc import Callable
from dataclasses import replace

from simcore.cards.editing import Lines
from simcore.contract.cards import Card
from simcore.contract.rules import Rules
from simcore.games.bakugan.cards.decks import Deck
from simcore.games.bakugan.cards.mixes import DeckParts, dimensions_of
from simcore.games.bakugan.cards.table import printed_cost, program_of
from simcore.games.bakugan.records.state import TEAM_SIZE
from simcore.games.bakugan.records.terms import FAMILY_OF, Counter, Family

_POWER_A_DAMAGE = 50
_CORES_TRIED = (1, 4, 12)
_THEMED_SHARE = 0.5
_TEAMS_TRIED = 4
_FAVOUR = 8
_STEEPEST_CURVE = 0.5
"""By how much less often a card is taken for each Energy that it costs, at the most."""


def core_worth(core: Card) -> int:
    return int((core["b_power"] or 0) + _POWER_A_DAMAGE * (core["damage"] or 0))


def random_deck(
    like: Deck, parts: DeckParts, rules: Rules, build: Callable[[Lines], Deck], dice: random.Random
) -> Lines:
    """Of one to three factions, and with poor cores or good ones."""
    factions, tried = sorted({card["faction"] for card in parts.characters}), dice.choice(_CORES_TRIED)
    mix = "+".join(dict.fromkeys(dice.choices(factions, k=dice.randint(1, TEAM_SIZE))))
    cores = (max(dice.choices(alike, k=tried), key=core_worth) for alike in [*parts.cores_by_symbol.values()] * 2)
    teams = dimensions_of(replace(like, cores=tuple(cores)), parts, rules)["factions"]
    if dice.random() < _THEMED_SHARE:
        decks = [build(teams.sample(mix, dice)) for _ in range(_TEAMS_TRIED)]
        return _themed(max(decks, key=lambda deck: _evos_for(deck, parts)), parts, rules, dice)
    lines = teams.sample(mix, dice)
    name, dimension = dice.choice(list(dimensions_of(build(lines), parts, rules).items()))
    return lines if name == "factions" else dimension.sample(dice.choice(dimension.mixes), dice)


def _evos_for(deck: Deck, parts: DeckParts) -> int:
    team = {card.id for card in deck.team}
    return sum(character in team for character in parts.under.values())


def _themes_of(card: Card) -> list[str]:
    """What its text counts, and what it does besides changing numbers."""
    steps = list(program_of(card))
    counted = [f"counts {step.counter.name}" for step in steps if step.counter != Counter.ONE]
    return counted + [step.op.name for step in steps if FAMILY_OF[step.op] not in (Family.STEERING, Family.NUMBERS)]


def _themed(deck: Deck, parts: DeckParts, rules: Rules, dice: random.Random) -> Lines:
    """With full sets of its cards. It favours its team's Evos, cheap cards, and those that share a theme or two."""
    playable = parts.playable_by(deck.team)
    themes = {card.id: _themes_of(card) for card in playable}
    chosen = set(dice.choices([theme for each in themes.values() for theme in each] or [""], k=2))
    curve = 1 - _STEEPEST_CURVE * dice.random()

    def place(card: Card) -> float:
        favour = _FAVOUR if card["type"] == "Evo" or chosen.intersection(themes[card.id]) else 1
        return dice.random() / (favour * curve ** printed_cost(card))

    copies = [card.id for card in sorted(playable, key=place) for _ in range(rules["copy_limit"])]
    return [card.id for card in (*deck.team, *deck.cores)] + copies[: rules["deck_size"]]
