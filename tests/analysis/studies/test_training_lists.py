"""The lists that `train --broad` practises on."""

import random
from collections import Counter

import pytest

from analysis.execution.context import RunContext
from analysis.experiments.training import lists
from analysis.experiments.training.broad import broad_courses
from tests.support import setup_of


def well_made_decks(favour):
    setup = setup_of("bakugan")
    editor, like = setup.editor(), setup.lineups[0]
    drafts = (editor.well_made(like, favour, random.Random(seed)) for seed in range(60))
    # A team of Aurelus alone has too few cards to fill a deck.
    return [editor.build(lines, like) for lines in drafts if len(lines) == len(like.cards)]


def test_a_well_made_deck_is_legal_and_has_no_evo_that_it_cannot_play():
    for deck in well_made_decks({}):
        types = Counter(card["type"] for card in deck.main)
        assert types["Action"] >= 10 and types["Flip"] >= 3
        assert {card.id for card in deck.main if card["type"] == "Evo"} == set(deck.evolves)


def test_a_well_made_deck_holds_a_favourite_card_whenever_its_team_can_play_it():
    fireball = "BB-93"
    decks = well_made_decks({fireball: 30})
    can_play = [any(card["faction"] == "Pyrus" for card in deck.team) for deck in decks]
    assert any(can_play) and [fireball in {card.id for card in deck.main} for deck in decks] == can_play


@pytest.mark.parametrize("game", ["bionicle", "bakugan"])
def test_rated_and_bred_lists_give_the_same_courses_for_a_seed(game, monkeypatch):
    for name, value in {"_RATING_GAMES": 600, "_POPULATION": 20, "_GENERATIONS": 2}.items():
        monkeypatch.setattr(lists, name, value)

    def drafted(seed):
        courses = broad_courses(setup_of(game), 6, random.Random(seed), RunContext())
        return [course.drafts.matches.tobytes() for course in courses]

    first = drafted(1)
    assert len(set(first)) == 6 and drafted(1) == first
