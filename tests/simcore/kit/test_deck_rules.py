"""Declared deck rules: what `check` says of a deck, and the decks that studies build."""

import random
from collections import Counter

import pytest

import analysis
from analysis.experiments.whole_game.random_lists import RandomLists
from simcore.cards.editing import CardPool
from tests.support import setup_of

ROWS = {
    "Scout": ("unit", None, 1, 4),
    "Guard": ("unit", None, 2, 4),
    "Spark": ("spell", "fire", 1, 3),
    "Egg": ("unit", "fire", 1, 3),
    "Dragon": ("hero", "fire", 6, 2),
    "Wave": ("spell", "water", 2, 3),
    "Whale": ("hero", "water", 5, 2),
    "Sun": ("spell", None, 3, 1),
    "Moon": ("spell", None, 3, 1),
    "Token": ("unit", None, 0, 0),
}
LEGAL = ["Scout", "Scout", "Guard", "Spark", "Egg", "Sun"]


class Ruled(analysis.Game):
    cards = {name: dict(zip(("type", "faction", "points", "limit"), row, strict=True)) for name, row in ROWS.items()}
    lists = {"legal": LEGAL}
    deck_rules = {
        "size": (6, 7),
        "copies": "limit",
        "at_least": {"unit": 3},
        "at_most": {"hero": 1},
        "different": {"faction": 1},
        "total": {"points": 16},
        "apart": [["Sun", "Moon"]],
        "needs": {"Dragon": "Egg"},
    }

    def setup(self):
        self.tie()

    def legal_actions(self):
        self.offer(0)

    def apply(self, action):
        pass


@pytest.mark.parametrize(
    ("deck", "problem"),
    [
        (LEGAL[1:], "it must have from 6 to 7 cards, and has 5"),
        ([*LEGAL, "Sun"], "it may have at most 1 of Sun, and has 2"),
        ([*LEGAL, "Token"], "it may have no Token, and has 1"),
        (["Scout", "Egg", *["Spark"] * 3, "Sun"], "it needs at least 3 of 'unit', and has 2"),
        ([*["Scout"] * 4, "Whale", "Whale"], "it may have at most 1 of 'hero', and has 2"),
        ([*LEGAL, "Wave"], "its cards may have at most 1 faction, and have fire, water"),
        ([*["Guard"] * 4, "Whale", "Sun", "Wave"], "its cards' points may add up to 16, and add up to 18"),
        ([*LEGAL, "Moon"], "'Sun' and 'Moon' may not be in one deck"),
        ([*["Scout"] * 4, "Spark", "Dragon"], "Dragon needs 'Egg' in the deck too"),
    ],
)
def test_check_names_the_one_rule_that_a_deck_breaks(tmp_path, deck, problem):
    (tmp_path / "deck.txt").write_text("\n".join(deck), encoding="utf-8")
    assert analysis.check(Ruled, tmp_path / "deck.txt").to_dict()["problems"] == [f"{tmp_path / 'deck.txt'}: {problem}"]


def is_legal(names):
    held, (types, factions, points, _) = Counter(names), zip(*map(ROWS.get, names), strict=True)
    counts = len(names) == 6 and all(copies <= ROWS[name][3] for name, copies in held.items())
    kinds = types.count("unit") >= 3 and types.count("hero") <= 1 and len({*factions} - {None}) <= 1
    together = not (held["Sun"] and held["Moon"]) and (held["Egg"] or not held["Dragon"])
    return counts and kinds and together and sum(points) <= 16


def test_random_decks_are_legal_and_reach_every_card_that_a_deck_may_have():
    setup, dice = setup_of(Ruled), random.Random(1)
    lists, table = RandomLists(setup), setup.cards.table
    decks = [[card.name for card in lists.drawn(0, dice).cards] for _ in range(200)]
    assert all(map(is_legal, decks)) and {name for deck in decks for name in deck} == ROWS.keys() - {"Token"}
    with_a_dragon = [card.name for card in lists.holding([table.find("Dragon")], 0, dice).cards]
    assert is_legal(with_a_dragon) and "Dragon" in with_a_dragon


def test_a_deck_is_mended_to_hold_a_locked_card_of_another_faction():
    setup = setup_of(Ruled)
    editor, deck = setup.editor(), setup.lineups[0]
    lines = editor.mended(deck, CardPool(editor.stock(deck, None), Counter(["Whale"]), random.Random(1)))
    assert is_legal(lines) and Counter(lines) >= Counter(["Whale", "Scout", "Scout", "Guard", "Sun"])
