"""The card table, the notation, and cards that a user invents."""

import re
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest

import analysis
from simcore.compiler.cache import on_first_compile
from simcore.games.bakugan.cards.notation.compiler import compile_effect
from simcore.games.bakugan.records.terms import FAMILY_OF, CardType, Op
from simcore.games.bakugan.text.english import describe
from tests.simcore.bakugan.random_decks import CARDS
from tests.simcore.bakugan.table import GAME
from tests.support import ROOT


def test_the_table_has_every_card_of_the_four_sets_and_each_has_english():
    assert Counter(card.id.split("-")[0] for card in CARDS) == {"BB": 374, "BR": 249, "AA": 220, "EX": 2, "CORE": 52}
    for row in analysis.cards("bakugan").to_dict()["cards"]:
        assert row["playable"] and bool(row["text"]) == bool(row["effect"]) and "{" not in row["text"]


def test_the_cards_of_a_faction_with_no_character_are_not_playable():
    aurelus = [card for card in CARDS if card["faction"] == "Aurelus"]
    moved = [card.id for card in aurelus if card["type"] == "Character"]
    changes = [change for each in moved for change in (f"{each}.faction=Pyrus", f"{each}.name=Once {each}")]
    changes += [f"{card.id}.evolves_from=BB-364" for card in aurelus if card["type"] == "Evo"]
    frame = analysis.cards("bakugan", set=changes).frame
    assert set(frame.id[~frame.playable]) == {card.id for card in aurelus if card["type"] != "Character"}


def documented_effects():
    text = (ROOT / "docs" / "bakugan-effects.md").read_text(encoding="utf-8")
    return re.findall(r"^\| (Action|Flip|Hero|Evo|Character) \| `(.+?)` \| (.+?) \|$", text, re.MULTILINE)


def test_the_manual_s_examples_mean_what_it_says():
    assert len(documented_effects()) > 10
    for kind, effect, english in documented_effects():
        assert describe(compile_effect(effect, CardType[kind.upper()]), CardType[kind.upper()]) == english


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("BB-16.effect=pwer +300", "Did you mean 'power'"),
        ("BB-16.effect=power +300,", "at character 12: the effect stops"),
        ("BB-16.effect=power +99999", "out of range"),
        ("BB-16.effect=on victor: draw 1", "does not stay in play"),
        ("BB-16.effect=power +100 per x", "needs a cost of X"),
        ("BB-16.effect=power +100 to this", "only a Character or an Evo"),
        ('BB-16.effect=if control "Dan Kuozo" then draw 1', "Did you mean 'Dan Kouzo'"),
        ("BB-193.effect=draw 1", "cannot be part of continuous text"),
        ("BB-193.effect=power +100", "selects nothing"),
        ("CORE-1.effect=on open: draw 1", "no triggers"),
        ("BB-16.b_power=100", "has no b_power"),
        ("BB-16.cost=", "needs a value for cost"),
        ("BB-270.evolves_from=Dragonoid", "fits several Characters"),
        ("BB-282.cores=Fist", "two core symbols"),
    ],
)
def test_a_card_that_could_not_be_played_as_written_is_refused(change, cause):
    with pytest.raises(analysis.InputError, match=re.escape(change.split("=")[0])) as error:
        analysis.cards("bakugan", set=change)
    assert cause in str(error.value)


def test_a_card_invented_in_a_spreadsheet_plays_with_no_compile(tmp_path):
    meteor = {"id": "MY-1", "name": "Метеор", "faction": "Pyrus", "type": "Action", "cost": 0}
    pd.DataFrame([meteor | {"effect": "if hand >= 1 then attack pyrus 99"}]).to_excel(
        tmp_path / "mine.xlsx", index=False
    )
    lines = Path(GAME.lists_folder, "pyrus-rush.txt").read_text(encoding="utf-8")
    (tmp_path / "mine.txt").write_text(f"{lines}\n20 Метеор", encoding="utf-8")
    lists, rules = [tmp_path / "mine.txt"] * 2, {"deck_size": 60, "copy_limit": 20}
    analysis.play("bakugan", games=1)
    with on_first_compile(lambda: pytest.fail("it compiled")):
        result = analysis.play("bakugan", lists, games=2000, cards=tmp_path / "mine.xlsx", rule=rules)
    # One of twelve opening cards is a Meteor in 99.2% of games, and only a rare Flip outlives one.
    assert (result.frame.turns == 1).mean() > 0.8
    assert result.cards.query("id == 'MY-1'").played.sum() >= 1900


def test_every_opcode_has_a_family():
    assert set(FAMILY_OF) == set(Op)
