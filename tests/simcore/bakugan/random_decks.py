"""Random legal decks that between them hold every card."""

import random
from itertools import product

from analysis.files.assignments import as_strings
from analysis.files.cards.tables import shipped_cards
from analysis.files.changes import read_rules
from simcore.contract.cards import CardList, Entry
from simcore.contract.values import Choice
from simcore.games.bakugan.cards.decks import MAIN, part_of
from simcore.games.bakugan.cards.names import CORE, character_under
from simcore.runtime.engine import Match, engine_for
from tests.simcore.bakugan.table import GAME, policy_named

CARDS = shipped_cards(GAME)
CHARACTERS = [card for card in CARDS if card["type"] == "Character"]
CORES = [card for card in CARDS if card["type"] == CORE]
UNDER = {card.id: character_under(card, CARDS).id for card in CARDS if card["type"] == "Evo"}
PAIRS = list(product(("random", "default"), repeat=2))


def random_deck(dice, wanted=(), cards=CARDS):
    """It holds as many of the wanted ids as it can, and only Evos that fit its team."""

    def wanted_first(pool, ids):
        return sorted(dice.sample(pool, len(pool)), key=lambda card: card.id not in ids)

    needed = {UNDER.get(card_id, card_id) for card_id in wanted}
    factions = {cards.with_id(card_id)["faction"] for card_id in wanted}
    fitting = sorted(dice.sample(CHARACTERS, len(CHARACTERS)), key=lambda card: card["faction"] not in factions)
    team = sorted(fitting, key=lambda card: card.id not in needed)[:3]
    if all(member["faction"] == "Aurelus" for member in team):
        # That faction alone has too few cards for a deck.
        team[2] = next(card for card in fitting if card["faction"] != "Aurelus")
    symbols = [symbol for card in team for symbol in card["cores"].split("+")]
    cores = [wanted_first([core for core in CORES if core["cores"] == symbol], wanted)[0] for symbol in symbols]
    pool = [
        card
        for card in cards
        if part_of(card) == MAIN
        and card["faction"] in {member["faction"] for member in team}
        and UNDER.get(card.id, team[0].id) in {member.id for member in team}
    ]
    main = [card for card in wanted_first(pool, wanted) for _ in range(dice.choice((1, 1, 1, 2, 3)))][:40]
    entries = tuple(Entry("", 1, card.id) for card in (*team, *cores, *main))
    return GAME.read_list(CardList("random", "", entries), cards, read_rules(GAME, ()), None)


def random_rules(dice):
    choices = {each.name: dice.choice(each.kind.words) for each in GAME.options if isinstance(each.kind, Choice)}
    numbers = {
        "open_chance": dice.choice((0.95, 0.5)),
        "double_core_chance": dice.choice((0.05, 0.9)),
        "hand_size": dice.choice((5, 5, 0, 20)),
        "hand_limit": dice.choice((7, 0, 2)),
    }
    return choices | numbers if dice.random() < 0.6 else {}


def random_match(seed, wanted=(), policies=("random", "random"), cards=CARDS):
    """The match, and its two decks."""
    dice, engine = random.Random(seed), engine_for(GAME.kernel())
    decks = [random_deck(dice, wanted, cards) for _ in range(2)]
    rules = read_rules(GAME, as_strings(random_rules(dice)))
    players = tuple(policy_named(name) for name in policies)
    return Match(engine, GAME.pack(decks, rules), players, seed), decks
