"""The lists that the card games make for the studies."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from analysis.experiments.whole_game.edits import Edit, counted, listed, with_edits
from analysis.experiments.whole_game.pool import with_random_lists
from analysis.experiments.whole_game.random_lists import RandomLists
from analysis.specs.card_sets import load_cards
from analysis.specs.options import MatchOptions
from simcore.cards.editing import CardPool, entry_for
from simcore.contract.cards import CardList
from simcore.errors import InputError
from simcore.games.bakugan.cards.decks import read_deck
from simcore.games.bakugan.cards.ids import DeckIds
from tests.support import setup_of

SEATS = [("bakugan", 0), ("bionicle", 0), ("bionicle", 1)]


def editor_and_list(game, side):
    setup = setup_of(game)
    return setup.editor(), setup.lineups[side]


@pytest.mark.parametrize(("game", "side"), SEATS)
def test_most_changes_are_legal_and_each_list_reads_back_from_its_text(game, side, tmp_path):
    (editor, lineup), legal = editor_and_list(game, side), 0
    pool = CardPool(editor.stock(lineup, None), Counter(), random.Random(1))
    for step in range(200):
        try:
            card = pool.dice.choice(editor.newcomers(lineup, pool))
            lineup = editor.build(
                editor.shake(lineup, pool) if step % 2 else editor.bring_in(lineup, card, pool), lineup
            )
        except InputError:
            continue
        legal += 1
        assert step % 2 or card in lineup.cards
    (tmp_path / "list.txt").write_text(editor.text(lineup), encoding="utf-8")
    lists = [tmp_path / "list.txt" if seat == side else name for seat, name in enumerate(editor.game.default_lists)]
    assert legal > 150 and editor.lines(setup_of(game, lists).lineups[side]) == editor.lines(lineup)


@pytest.mark.parametrize(("game", "side"), SEATS)
def test_the_quick_check_of_several_edits_refuses_only_illegal_lists_and_most_of_those(game, side):
    builder, lineup = setup_of(game).builder(), setup_of(game).lineups[side]
    editor, lines, seen = builder.editor, counted(builder.editor.lines(lineup)), Counter()
    pool = CardPool(editor.stock(lineup, None), Counter(), random.Random(2))
    for _ in range(300):
        card = pool.dice.choice(editor.newcomers(lineup, pool))
        drafts = [editor.bring_in(lineup, card, pool), editor.bring_in(lineup, card, pool), editor.shake(lineup, pool)]
        edits = [Edit.between(lines, draft) for draft in pool.shuffled(drafts)]
        edited = with_edits(lines, edits, 2, lambda *_: True)
        try:
            is_legal = bool(editor.read(listed(edited), lineup))
        except InputError:
            is_legal = False
        seen[is_legal, builder.has_room(edited, edited)] += 1
    assert not seen[True, False] and seen[True, True] > 50 and seen[False, False] > 2 * seen[False, True]


@pytest.mark.parametrize("rules", [[], ["copy_limit=1", "deck_size=30"], ["copy_limit=5", "deck_size=1"]])
def test_the_quick_reader_of_decks_agrees_with_the_reader_of_files(rules):
    setup, dice, seen = with_random_lists(setup_of("bakugan").with_rule_changes(rules)), random.Random(4), Counter()
    lists, cards = RandomLists(setup), setup.cards.table
    by_id = {card.id: card for card in cards}
    for _ in range(400):
        lines = [card.id for card in lists.drawn(0, dice).cards]
        # The first nine lines are the team and its cores, which have most of the ways to go wrong.
        place = dice.randrange(dice.choice([9, len(lines)]))
        alike = [card.id for card in cards if card["type"] == by_id[lines[place]]["type"]]
        lines[place : place + dice.choice([0, 1, 1, 1, 1, 2])] = [dice.choice(dice.choice([lines, alike, [*by_id]]))]
        dice.shuffle(lines)
        source = CardList("deck", "the deck", tuple(map(entry_for, lines)))
        try:
            expected = read_deck(source, cards, setup.rules)
        except InputError:
            expected = None
        assert DeckIds.of(cards).legal_deck(source, lines, by_id, setup.rules) == expected
        seen[expected is None] += 1
    assert min(seen[True], seen[False]) > 20


def test_edits_are_skipped_if_they_take_out_the_same_copy_or_are_refused():
    lines = {"a": 2, "b": 1, "c": 1}
    drafts = ("aaxc", "aayc", "zzbc", "awbc", "aabv")
    edits = [Edit.between(lines, list(draft)) for draft in drafts]
    assert with_edits(lines, edits, 2, lambda _, edited: "z" not in edited) == {"a": 1, "x": 1, "c": 1, "w": 1}


def test_a_new_character_brings_its_evos_to_fill_the_gaps_that_the_old_one_leaves():
    builder, deck = setup_of("bakugan").builder(), setup_of("bakugan").lineups[0]
    editor, with_gaps = builder.editor, 0
    pool = CardPool(editor.stock(deck, None), Counter(), random.Random(3))
    for character in (card for card in editor.newcomers(deck, pool) if card["type"] == "Character"):
        new = editor.build(editor.bring_in(deck, character, pool), deck)
        coming = list((Counter(new.main) - Counter(deck.main)).elements())
        evos = [card for card in builder.cards if builder.needs(card) == character]
        assert sum(card in evos for card in coming) == min(len(coming), 3 * len(evos))
        assert all(card.id in new.evolves for card in new.main if card["type"] == "Evo")
        with_gaps += bool(coming and evos)
    assert with_gaps


def of_kind(lineup, column, *kinds):
    return [sum(card[column] == kind for card in lineup.cards) for kind in kinds]


@pytest.mark.parametrize(
    ("game", "side", "by", "mix", "measure", "expected"),
    [
        ("bakugan", 0, "flips", "11", lambda deck: of_kind(deck, "type", "Flip"), [11]),
        (
            "bakugan",
            1,
            "types",
            "20/8/5/7",
            lambda deck: of_kind(deck, "type", "Action", "Flip", "Hero", "Evo"),
            [20, 8, 5, 7],
        ),
        ("bakugan", 0, "curve", "25/10/5", lambda deck: sum(card["cost"] in (3, 4) for card in deck.main), 10),
        (
            "bakugan",
            0,
            "factions",
            "haos+Darkus",
            lambda deck: {card["faction"] for card in deck.team},
            {"Haos", "Darkus"},
        ),
        (
            "bionicle",
            1,
            "classes",
            "5/2/3",
            lambda squad: of_kind(squad, "class", "bohrok", "bohrok-va", "rahi", "queens"),
            [5, 2, 3, 1],
        ),
        ("bionicle", 0, "size", "7", lambda squad: len(squad.members), 7),
        ("bionicle", 1, "masks", "50%", lambda squad: sum(bool(each.mask) for each in squad.members), 7),
        ("bionicle", 1, "formation", "key units behind", lambda squad: squad.members[0].cell // 5, 5),
    ],
)
def test_the_lists_of_a_mix_have_that_mix_and_differ(game, side, by, mix, measure, expected):
    editor, like = editor_and_list(game, side)
    sample = editor.dimensions(like)[by].sample
    lineups = [editor.build(sample(mix, random.Random(seed)), like) for seed in range(20)]
    assert all(measure(each) == expected for each in lineups) and len({editor.text(each) for each in lineups}) == 20


def test_a_table_with_other_numbers_or_names_gives_its_own_cards_to_the_same_lines():
    setup = setup_of("bionicle")
    tahu = setup.cards.table.find("Tahu")
    tougher = setup.with_cards([tahu.with_values(life=77)])
    renamed = tougher.with_cards([tahu.with_values(name="Ember", life=55)])
    for each, name, life in ((tougher, "Tahu", 77), (renamed, "Ember", 55), (setup, "Tahu", tahu["life"])):
        assert each.cards.table.find(name)["life"] == life
        assert [card["life"] for card in each.lineups[0].cards if card.id == tahu.id] == [life]


@pytest.mark.parametrize("game", ["bionicle", "bakugan"])
def test_every_card_can_be_had_in_a_random_list_that_can_play_it(game):
    lists, dice = RandomLists(setup_of(game)), random.Random(1)
    for card in lists.setup.cards.table:
        lineup = lists.holding([card], lists.side_with(card), dice)
        assert card in lineup.cards and not lists.setup.game.never_played(lineup, lists.setup.cards.table)


def test_a_deck_is_picked_in_the_order_of_preference():
    setup, dice, noise = setup_of("bakugan"), random.Random(3), np.random.default_rng(3)
    builder, table, like = setup.builder(), setup.cards.table, setup.lineups[0]
    offer = builder.on_offer(like)
    for _ in range(40):
        order = dice.sample(offer, len(offer))
        lines = builder.picked([table.ranks[card.id] for card in order], [], like, noise)
        team = [card for card in order if card["type"] == "Character" and card.id in lines]
        assert len(team) == 3 and team[0] is next(card for card in order if card["type"] == "Character")
        for symbol, count in Counter("+".join(card["cores"] for card in team).split("+")).items():
            cores = [card.id for card in order if card["type"] == "Core" and card["cores"] == symbol]
            assert Counter(line for line in lines if line in cores) == Counter(cores[:count])
        factions = {card["faction"] for card in team}
        plain = [c.id for c in order if c["type"] in ("Action", "Flip", "Hero") and c["faction"] in factions]
        taken = set(lines).intersection(plain)
        assert taken == set(plain[: len(taken)]) and max(map(lines.count, taken)) <= 3
        early = [card for card in order[: len(order) // 2] if card["type"] == "Evo" and builder.needs(card) in team]
        assert all(card.id in lines for card in early)


@pytest.mark.parametrize("changes", [["Kopaka.copies=9"], ["Tahu.mask=Akaku", "Gali.mask=Akaku", "Lewa.mask=Akaku"]])
def test_no_random_squad_has_more_warriors_that_name_a_mask_than_there_are_of_it(changes):
    setup, dice, noise = setup_of("bionicle"), random.Random(5), np.random.default_rng(5)
    setup = replace(setup, cards=load_cards(setup.game, MatchOptions.read(game="bionicle", set=changes)))
    builder, like, kopaka = setup.builder(), setup.lineups[0], setup.cards.table.find("Kopaka")
    offer = [builder.cards.ranks[card.id] for card in builder.on_offer(like)]
    for holding in [[], [kopaka]] * 20:
        squad = builder.editor.read(builder.picked(dice.sample(offer, len(offer)), holding, like, noise), like)
        assert len(squad.members) == setup.rules["squad_size"] and all(card in squad.cards for card in holding)
    assert builder.set_size(kopaka) == 1


def test_the_mixes_of_squads_take_no_more_copies_of_a_warrior_than_of_its_mask():
    setup = setup_of("bionicle")
    setup = setup.with_cards([setup.cards.table.find("Kopaka").with_values(copies=9)])
    editor, like = setup.editor(), setup.lineups[0]
    for dimension in editor.dimensions(like).values():
        for seed, mix in enumerate(dimension.mixes):
            squad = editor.build(dimension.sample(mix, random.Random(seed)), like)
            assert sum(card.name == "Kopaka" for card in squad.cards) <= 1


@pytest.mark.parametrize("absent", ["Onewa", "Komau"])
def test_parting_warriors_from_their_masks_brings_in_no_card_that_could_not_be_played(absent):
    setup = setup_of("bionicle")
    builder = setup.with_cards([setup.cards.table.find(absent).with_values(copies=0)], ()).builder()
    tied, untied = ({card.name for card in each.on_offer(setup.lineups[0])} for each in (builder, builder.untied()))
    assert tied == untied and not tied & {"Onewa", "Komau"}


def test_a_formation_s_image_is_the_same_squad_turned_left_for_right():
    builder = (setup := setup_of("bionicle")).builder()
    squad = builder.editor.build(["TOA-1 @ a1", "TUR-1 @ c3", "TUR-2"], setup.lineups[0])
    assert builder.editor.lines(builder.images(squad)[1]) == ["TOA-1 @ e1", "TUR-1 @ c3", "TUR-2"]
    assert builder.images(setup.lineups[0]) == [setup.lineups[0]]
