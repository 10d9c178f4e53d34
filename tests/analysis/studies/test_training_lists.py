"""The lists that `train --broad` practises on."""

import random
from collections import Counter

import pytest

from analysis.execution.context import RunContext
from analysis.execution.playing import seated
from analysis.experiments.training import lists
from analysis.experiments.training.broad import broad_courses
from analysis.experiments.training.courses import Course, favouring_close_pairs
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


def well_made_squads(side, favour):
    setup = setup_of("bionicle")
    editor, like = setup.editor(), setup.lineups[side]
    return [editor.build(editor.well_made(like, favour, random.Random(seed)), like) for seed in range(200)]


@pytest.mark.parametrize(("side", "strong", "weak"), [(0, "toa", "matoran"), (1, "rahi", "bohrok")])
def test_well_made_squads_are_legal_and_some_are_a_few_strong_warriors(side, strong, weak):
    classes = [Counter(member.warrior["class"] for member in squad.members) for squad in well_made_squads(side, {})]
    assert {each.total() for each in classes} == set(range(7, 16))
    assert any(each[strong] >= 5 and not each[weak] for each in classes)
    assert any(each[weak] >= 10 for each in classes)


def test_a_well_made_squad_takes_the_favourite_of_a_class_and_its_favourite_mask():
    jala, hau = "MAT-1", "MK-1"
    for squad in well_made_squads(0, {jala: 60, hau: 30}):
        masks = {each.warrior.id: each.mask.id for each in squad.members if each.warrior["class"] == "matoran"}
        assert not masks or masks[jala] == hau


def test_no_course_holds_a_shipped_list(monkeypatch):
    setup, met = setup_of("bionicle"), []
    at_random = lists.ListMaker.at_random

    def sometimes_shipped(maker, side):
        return setup.lineups[side] if maker._dice.random() < 0.05 else at_random(maker, side)

    monkeypatch.setattr(lists.ListMaker, "well_made", sometimes_shipped)
    monkeypatch.setattr(Course, "of", lambda _, pairs: met.extend(lineup for pair in pairs for lineup in pair))
    broad_courses(setup, 8, random.Random(1), None)
    shipped = [[card.id for card in lineup.cards] for lineup in setup.lineups]
    assert met and not [lineup for lineup in met if [card.id for card in lineup.cards] in shipped]


def test_a_pair_that_cannot_turn_is_practised_less():
    """A deck wins half its games against itself, and the second deck's Bakugan deal no damage."""
    setup = setup_of("bakugan", lists=["pyrus-rush", "pyrus-rush"])
    deck = setup.lineups[0]
    harmless = setup.with_cards(
        [card.with_values(damage=0, b_power=0, effect=None) for card in deck.cards if card["type"] != "Core"], [1]
    ).lineups[1]
    (course,) = favouring_close_pairs([Course.of(setup, [(deck, deck), (deck, harmless)] * 40)], RunContext())
    # Four games of an even pair all end alike one time in eight.
    assert set(course.weights[1::2]) == {1} and 28 <= course.weights[::2].count(10) < 40
    drawn = course.match(seated(setup).policies, range(700), random.Random(1)).series.drafts.matches
    assert 500 < sum(each == course.drafts.matches[0] for each in drawn) < 650


@pytest.mark.parametrize("game", ["bionicle", "bakugan"])
def test_rated_and_bred_lists_give_the_same_courses_for_a_seed(game, monkeypatch):
    for name, value in {"_RATING_GAMES": 600, "_POPULATION": 20, "_GENERATIONS": 2}.items():
        monkeypatch.setattr(lists, name, value)

    def drafted(seed):
        courses = broad_courses(setup_of(game), 6, random.Random(seed), RunContext())
        return [(course.drafts.matches.tobytes(), *course.weights) for course in courses]

    first = drafted(1)
    assert len(set(first)) == 6 and drafted(1) == first
