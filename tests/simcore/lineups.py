"""Lists as a game holds them once they are read."""

from analysis.files.card_tables import shipped_cards
from analysis.files.changes import read_rules
from analysis.files.lists import open_lists, parse_list


def lineups_of(game, lists=None):
    """One for each side in turn, with the shipped cards and the usual rules. Without `lists`, the game's defaults."""
    cards, rules = shipped_cards(game), read_rules(game, ())
    return [
        game.read_list(parse_list(game, file, cards), cards, rules, side)
        for side, file in enumerate(open_lists(game, lists))
    ]
