"""Decks of every kind, from a heap of any cards to one that is built around an idea."""

import math
import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import cycle, islice

from simcore.cards.editing import Lines
from simcore.contract.cards import Card
from simcore.contract.rules import Rules
from simcore.games.bakugan.cards.decks import Deck
from simcore.games.bakugan.cards.mixes import DeckParts, dimensions_of
from simcore.games.bakugan.cards.table import core_of, faction_set, printed_cost, program_of
from simcore.games.bakugan.records import terms
from simcore.games.bakugan.records.state import TEAM_SIZE
from simcore.games.bakugan.records.terms import FAMILY_OF, Family

_POWER_A_DAMAGE = 50
_CORES_TRIED = (1, 4, 12)
_THEMED_SHARE = 0.5
_TEAMS_TRIED = 4
_FAVOUR = 8
_STEEPEST_CURVE = 0.5
"""By how much less often a card is taken for each Energy that it costs, at the most."""
_FACTION_COUNTS, _CHARACTERS_TRIED = (1, 1, 2, 3), (2, 4, 8)
_POWER_FOR_AN_EVO, _POWER_A_FAVOUR = 600, 100
_USUAL_SHARES = {"Evo": (0.1, 0.3), "Flip": (0.08, 0.25), "Hero": (0.0, 0.2)}
"""Of a well-made deck, from the least to the most. The rest are Actions."""
_SHORT_SET_SHARE = 0.3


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
    return sum(len(parts.ids.evos_by_character.get(card.id, ())) for card in deck.team)


def _themes_of(card: Card) -> list[str]:
    """What its text counts, and what it does besides changing numbers."""
    steps = list(program_of(card))
    counted = [f"counts {step.counter.name}" for step in steps if step.counter != terms.Counter.ONE]
    return counted + [step.op.name for step in steps if FAMILY_OF[step.op] not in (Family.STEERING, Family.NUMBERS)]


def _in_order_of_favour(
    team: Sequence[Card], parts: DeckParts, favour: Mapping[str, float], dice: random.Random
) -> list[Card]:
    """It favours the team's Evos, cheap cards, and those that share a theme or two."""
    playable = parts.playable_by(team)
    themes = {card.id: _themes_of(card) for card in playable}
    chosen = set(dice.choices([theme for each in themes.values() for theme in each] or [""], k=2))
    curve = 1 - _STEEPEST_CURVE * dice.random()

    def place(card: Card) -> float:
        fit = _FAVOUR if card["type"] == "Evo" or chosen.intersection(themes[card.id]) else 1
        return dice.random() / (fit * math.exp(favour.get(card.id, 0)) * curve ** printed_cost(card))

    return sorted(playable, key=place)


def _themed(deck: Deck, parts: DeckParts, rules: Rules, dice: random.Random) -> Lines:
    """With full sets of its cards."""
    copies = [card.id for card in _in_order_of_favour(deck.team, parts, {}, dice) for _ in range(rules["copy_limit"])]
    return [card.id for card in (*deck.team, *deck.cores)] + copies[: rules["deck_size"]]


def well_made_deck(parts: DeckParts, rules: Rules, favour: Mapping[str, float], dice: random.Random) -> Lines:
    """A team that can evolve, with good cores, and a themed deck that has a fair share of each type of card."""
    team, size, limit = _good_team(parts, favour, dice), rules["deck_size"], rules["copy_limit"]
    order = _in_order_of_favour(team, parts, favour, dice)
    room = {kind: round(size * dice.uniform(*shares)) for kind, shares in _USUAL_SHARES.items()}
    room["Action"], held = size - sum(room.values()), Counter[str]()
    for card in order:
        held[card.id] = min(room[card["type"]], max(1, limit - (dice.random() < _SHORT_SET_SHARE)))
        room[card["type"]] -= held[card.id]
    spare = [
        card.id
        for card in sorted(order, key=lambda card: card["type"] != "Action")
        for _ in range(limit - held[card.id])
    ]
    cores = [core for character in team for core in _good_cores(character, parts, dice)]
    return [card.id for card in (*team, *cores)] + [*held.elements(), *spare][:size]


def _good_cores(character: Card, parts: DeckParts, dice: random.Random) -> list[Card]:
    def worth(card: Card) -> float:
        core = core_of(card)
        bonus = core.bonus_power + _POWER_A_DAMAGE * core.bonus_damage
        return core_worth(card) + float(bonus if core.bonus_factions & faction_set(character) else 0)

    offers = (parts.cores_by_symbol.get(symbol, parts.cores) for symbol in character["cores"].split("+"))
    return [max(dice.choices(alike, k=2 * len(alike)), key=worth) for alike in offers]


def _good_team(parts: DeckParts, favour: Mapping[str, float], dice: random.Random) -> list[Card]:
    factions, evolving = sorted({card["faction"] for card in parts.characters}), set(parts.ids.under.values())

    def worth(card: Card) -> float:
        cores = sum(map(core_worth, _good_cores(card, parts, dice)))
        return (
            core_worth(card)
            + cores
            + _POWER_FOR_AN_EVO * (card.id in evolving)
            + _POWER_A_FAVOUR * favour.get(card.id, 0)
        )

    team, mix = list[Card](), dice.choices(factions, k=dice.choice(_FACTION_COUNTS))
    for faction in islice(cycle(mix), TEAM_SIZE):
        free = [card for card in parts.characters if card not in team]
        alike = [card for card in free if card["faction"] == faction] or free or parts.characters
        team.append(max(dice.choices(alike, k=dice.choice(_CHARACTERS_TRIED)), key=worth))
    return team
