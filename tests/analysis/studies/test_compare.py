import math
import re

import pytest

import analysis
from analysis.specs.variants import Variants
from simcore.compiler.cache import on_first_compile
from tests.support import setup_of


@pytest.mark.parametrize(
    ("game", "same"), [("pig", "target=100"), ("bionicle", "Tahu.life+=0"), ("bakugan", "list=pyrus-rush")]
)
def test_a_variant_equal_to_its_baseline_differs_by_exactly_0(game, same):
    baseline, variant = analysis.compare(game, variant=same, games=2000).to_dict()["rows"]
    assert variant["diff"] == 0 and variant["win_rate"] == baseline["win_rate"] and "diff" not in baseline
    assert baseline["win_rate"] == analysis.play(game, games=2000).to_dict()["sides"][0]["win_rate"]


@pytest.mark.parametrize(
    ("game", "change"), [("pig", "first.policy=hold:21"), ("bionicle", "Jala.life+=1"), ("bakugan", "BB-91.cost+=1")]
)
def test_a_small_change_has_a_narrower_interval_paired_than_unpaired(game, change):
    baseline, variant = analysis.compare(game, variant=change, games=4000).to_dict()["rows"]
    unpaired = math.hypot(baseline["high"] - baseline["low"], variant["high"] - variant["low"])
    assert variant["diff"] != 0 and variant["diff_high"] - variant["diff_low"] < 0.8 * unpaired


@pytest.mark.parametrize("game", ["bakugan"])
def test_a_deck_with_one_card_swapped_stays_on_the_same_luck(game, tmp_path):
    analysis.lists(game, out=tmp_path)
    deck = tmp_path / "pyrus-rush.txt"
    deck.write_text(re.sub(r"(\d) BB-87 .*", r"\1 BB-109", deck.read_text(encoding="utf-8")), encoding="utf-8")
    baseline, variant = analysis.compare(game, variant=f"list={deck}", games=4000).to_dict()["rows"]
    assert variant["diff_high"] - variant["diff_low"] < 0.6 * math.sqrt(2) * (baseline["high"] - baseline["low"])


def test_each_variant_is_the_match_that_its_options_would_make_and_compiles_nothing():
    variants = {
        "toa.life-=1; victory=leaders": {"set": "toa.life-=1", "rule": "victory=leaders"},
        "list=rahi-stampede, spirit.policy=assassin": {
            "lists": ["toa-and-turaga", "rahi-stampede"],
            "policy": ["assassin", "default"],
        },
    }
    expected = [
        analysis.play("bionicle", games=500, **each).to_dict()["sides"][0]["win_rate"] for each in variants.values()
    ]
    with on_first_compile(lambda: pytest.fail("it compiled")):
        assert (
            list(analysis.compare("bionicle", variant=list(variants), games=500, threads=3).frame.win_rate[1:])
            == expected
        )


def test_more_variants_widen_each_interval_by_bonferroni_s_rule():
    one, ten = (
        analysis.compare("pig", variant=["first.policy=hold:10"] * n, games=20_000).frame.iloc[1] for n in (1, 10)
    )
    assert (ten.diff_high - ten.diff_low) / (one.diff_high - one.diff_low) == pytest.approx(2.807 / 1.960, abs=0.005)


def test_commas_inside_an_effect_do_not_split_a_variant_and_a_preset_still_sets_its_options():
    setup = Variants(setup_of("bakugan", rule="hand_limit=3")).setup(
        "BB-91.effect=draw 1, if hand = 2 then draw 1, ruleset=short"
    )
    assert setup.cards.table.find("BB-91")["effect"] == "draw 1, if hand = 2 then draw 1"
    assert (setup.rules["team_attack"], setup.rules["hand_limit"]) == ("false", 3)


def test_every_bad_variant_is_refused_at_once():
    with pytest.raises(analysis.InputError) as error:
        analysis.compare(
            "bionicle", variant=["Tahoo.life=9", "victroy=leaders", "blue.policy=random", "squad_size=4", "more"]
        )
    for words in ("mean 'Tahu'", "mean 'victory'", "unknown side 'blue'", "holds at most 4", "write it as"):
        assert words in str(error.value)


def test_a_lopsided_baseline_and_a_card_out_of_play_are_pointed_out():
    text = str(analysis.compare("bionicle", variant="Fikou.life=3", policy=["default", "random"], games=200))
    assert "hides most effects" in text and "Nothing that is in play is changed by Fikou.life=3" in text
